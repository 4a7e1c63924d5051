#include "learn/evidence.h"

#include "base/path.h"
#include "engines/custom/kinds.h"

enum {
    MOST_EXAMPLES = 8
};

/* A thing is often named like its picture, though nothing loads the picture by that name. */
#define NAMING_KEYS "name id identifier type title label key tag"

/* Whether `name` is `stem` but for words before or after it, as "fan" is of "fan_16x12". */
static bool is_core_of(struct str name, struct str stem)
{
    size_t at = str_find(stem, 0, name);

    return at != NOT_FOUND && (!at || is_one_of(stem.ptr[at - 1], "_-")) &&
           (at + name.len == stem.len || is_one_of(stem.ptr[at + name.len], "_-"));
}

static bool has_longer_name_beside(const struct study *study, const struct sample *hit,
                                   struct str name)
{
    const struct listing *listing = tree_list(study->tree, hit->entry->parent);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (str_ends(e->name, hit->family->extension) && is_core_of(name, path_stem(e->name)))
            return true;
    return false;
}

/* Whether the engine may find an exception after all: as a folder of variants, or with a suffix. */
static bool is_found_otherwise(const struct study *study, struct arena *scratch,
                               const trial_list *trials, struct str exception)
{
    struct map searched = {0};

    for (size_t i = 0; i < trials->count; i++) {
        const struct sample *hit = trials->items[i]->target;

        if (!hit || !map_add(scratch, &searched, path_folder(hit->path)))
            continue;
        if (map_get(&study->by_path, path_join(scratch, path_folder(hit->path), exception)) ||
            has_longer_name_beside(study, hit, path_name(exception)))
            return true;
    }
    return false;
}

struct score {
    size_t named, unnamed; /* distinct values */
    bool has_extension, has_folder, has_media;
    bool has_word;     /* a hit has no folder in it */
    bool has_stray;    /* an exception is the name of a file in some other folder */
    str_list examples; /* the first few exceptions */
};

static struct score count_hits(struct arena *scratch, const struct hypothesis *h,
                               struct insight *insight)
{
    const trial_list *trials = h->trials;
    struct map named = {0};
    struct map unnamed = {0};
    struct score score = {0};
    int64_t number;

    for (size_t i = 0; i < trials->count; i++) {
        const struct trial *trial = trials->items[i];

        if (h->built_in.len && str_starts(trial->name, h->built_in)) {
            insight->skipped++;
        } else if (trial->target) {
            insight->hits++;
            /* Any size or count may happen to be the name of a numbered file. */
            if (!str_to_int(trial->name, &number))
                score.named += map_add(scratch, &named, trial->target->path);
            score.has_extension |= str_ends(trial->name, trial->target->family->extension);
            score.has_media |= (kind_by_extension(trial->target->path) & MEDIA_KINDS) != 0;
            score.has_folder |= str_contains(trial->name, STR("/"));
            score.has_word |= !str_contains(trial->name, STR("/"));
        } else {
            if (map_add(scratch, &unnamed, trial->name) && score.unnamed++ < MOST_EXAMPLES)
                LIST_ADD(scratch, &score.examples, trial->name);
            score.has_stray |= trial->leads.count > 0;
            insight->exception = trial->occurrence->text;
        }
    }
    insight->total = trials->count;
    return score;
}

/* The values are mere words, with nothing of a path about them. */
static bool is_bare(const struct score *score)
{
    return !score->has_extension && !score->has_folder;
}

static bool has_many_exceptions(const struct score *score)
{
    return score->unnamed * 10 > score->named + score->unnamed &&
           !(score->unnamed == 1 && score->named >= 4);
}

/* Chance does more in a part of the files than in all, and more with mere words. */
static size_t fewest_names(const struct score *score, bool is_part)
{
    if (score->has_extension)
        return is_part ? 2 : 1;
    if (!is_part)
        return 2;
    return is_bare(score) ? 5 : 3;
}

static bool has_evidence(const struct score *score, bool is_part, const struct insight *insight)
{
    return score->named >= fewest_names(score, is_part) &&
           insight->hits * 10 >= (insight->total - insight->skipped) * 7 &&
           score->named * 10 >= (score->named + score->unnamed) * 6;
}

/* Why a miss should not be an error, or null. */
static const char *doubt_about(const struct study *study, struct arena *scratch,
                               const struct hypothesis *h, const struct score *score,
                               struct str key)
{
    bool is_naming_key = str_among(str_lower(scratch, key), NAMING_KEYS);

    if ((is_naming_key && !score->has_extension && score->has_word) ||
        (is_bare(score) && !score->has_media && (score->unnamed || h->templates > 1)))
        return "a thing and its file may share a name by habit alone";
    if (score->has_stray)
        return "the engine may look in more folders than these";
    if (has_many_exceptions(score))
        return "that leaves many exceptions";
    for (size_t i = 0; !score->has_extension && i < score->examples.count; i++)
        if (is_found_otherwise(study, scratch, h->trials, score->examples.items[i]))
            return "the engine may add to these names, or take a folder";
    return NULL;
}

/* A mere word that is in doubt is more likely chance than a reference, above all in one file. */
static bool is_worth_a_warning(const struct score *score, enum extent extent)
{
    if (!is_bare(score))
        return true;
    return extent != ONE_FILE && score->named >= 3 && !has_many_exceptions(score);
}

bool weigh_evidence(const struct study *study, struct arena *scratch, const struct hypothesis *h,
                    struct insight *insight)
{
    struct score score = count_hits(scratch, h, insight);

    if (!has_evidence(&score, h->extent != ALL_FILES, insight))
        return false;
    insight->doubt = doubt_about(study, scratch, h, &score, insight->candidate->name);
    return !insight->doubt || is_worth_a_warning(&score, h->extent);
}
