/*
 * Finds the fields whose values nearly always name files. Values with different prefixes, such as
 * "mod:" and "base:", are judged apart, and a field that fails is tried again folder by folder.
 */
#include "base/path.h"
#include "engines/custom/kinds.h"
#include "learn/cover.h"
#include "learn/spell.h"

/* A wildcard is for a mapping whose keys are data. With few keys it is more likely a record. */
enum {
    FEWEST_KEYS = 4,
    MOST_PREFIXES = 16
};

#define ANY_PREFIX "^([\\w.-]+:|[#@$])"
/* A thing is often named like its picture, though nothing loads the picture by that name. */
#define NAMING_KEYS "name id identifier type title label key tag"

struct inquiry {
    struct study *study;
    struct finder finder;
    struct arena scratch;
    LIST(struct insight *) proposals;

    const struct candidate *candidate;
    struct str prefix;
    bool has_other_prefixes;
};

/* What ANY_PREFIX matches, with the slashes of "res://". */
static struct str prefix_of(struct str value)
{
    size_t length = 0;

    if (value.len && value.ptr[0] && strchr("#@$", value.ptr[0]))
        return str_slice(value, 0, 1);
    for (char c; (c = str_at(value, length)) && (is_letter(c) || is_digit(c) || strchr("_.-", c));)
        length++;
    if (!length || str_at(value, length) != ':')
        return STR("");
    return str_slice(value, 0, length + (str_starts(str_skip(value, length), STR("://")) ? 3 : 1));
}

static struct str first_folder(struct str name)
{
    size_t slash = str_find_char(name, 1, '/');

    return slash == NOT_FOUND || name.ptr[0] == '.' ? STR("") : str_slice(name, 0, slash + 1);
}

/* A folder that many values name and that is nowhere in the game holds the engine's own assets. */
static struct str built_in_folder(struct inquiry *q, const trial_list *trials)
{
    struct map misses = {0};

    for (size_t i = 0; i < trials->count; i++) {
        struct str folder = first_folder(trials->items[i]->name);
        bool is_here = false;

        if (trials->items[i]->target || !folder.len || map_add(&q->scratch, &misses, folder))
            continue;
        struct str name = path_name(str_slice(folder, 0, folder.len - 1));
        for (size_t k = 0; k < q->study->folders.count && !is_here; k++)
            is_here = str_eq_nocase(q->study->folders.items[k]->entry->name, name);
        return is_here || !is_plain_text(folder) ? STR("") : folder;
    }
    return STR("");
}

struct score {
    size_t named, unnamed; /* distinct values */
    bool has_extension, has_folder, has_media;
    bool has_stray; /* an exception is the name of a file in some other folder */
    size_t templates;
};

static struct score count_hits(struct inquiry *q, const trial_list *trials, struct str built_in,
                               struct insight *insight)
{
    struct map named = {0};
    struct map unnamed = {0};
    struct score score = {0};
    int64_t number;

    for (size_t i = 0; i < trials->count; i++) {
        const struct trial *trial = trials->items[i];

        if (built_in.len && str_starts(trial->name, built_in)) {
            insight->skipped++;
        } else if (trial->target) {
            insight->hits++;
            /* Any size or count may happen to be the name of a numbered file. */
            if (!str_to_int(trial->name, &number))
                score.named += map_add(&q->scratch, &named, trial->target->path);
            score.has_extension |= str_ends(trial->name, trial->target->family->extension);
            score.has_media |= (kind_by_extension(trial->target->path) & MEDIA_KINDS) != 0;
            score.has_folder |= str_contains(trial->name, STR("/"));
        } else {
            score.unnamed += map_add(&q->scratch, &unnamed, trial->name);
            score.has_stray |= trial->leads.count > 0;
            insight->exception = trial->occurrence->text;
        }
    }
    insight->total = trials->count;
    return score;
}

/* Says whether the evidence is enough, and notes a doubt if it is not enough for an error. */
static bool judge(const struct inquiry *q, struct score score, bool is_part,
                  struct insight *insight)
{
    size_t total = insight->total - insight->skipped;
    size_t distinct = score.named + score.unnamed;
    bool is_bare = !score.has_extension && !score.has_folder;
    size_t fewest = (score.has_extension ? 1U : 2U) + (is_part ? 1U + 2U * is_bare : 0U);

    if (score.named < fewest || insight->hits * 10 < total * 7 || score.named * 10 < distinct * 6)
        return false;
    bool has_many_exceptions =
        score.unnamed * 10 > distinct && !(score.unnamed == 1 && score.named >= 4);
    if (is_bare && (str_among(q->candidate->name, NAMING_KEYS) ||
                    (!score.has_media && (score.unnamed || score.templates > 1))))
        insight->doubt = "a thing and its file may share a name by habit alone";
    else if (score.has_stray && !score.has_extension)
        insight->doubt = "the engine may look in more folders than these";
    else if (has_many_exceptions)
        insight->doubt = "that leaves many exceptions";
    /* A mere word that is in doubt is more likely chance than a reference. */
    return !is_bare || !insight->doubt || (score.named >= 3 && !has_many_exceptions);
}

static void word_patterns(struct inquiry *q, struct str built_in, struct insight *insight)
{
    struct arena *arena = q->study->arena;
    struct str prefix = regex_literal(arena, q->prefix);
    struct str folder = regex_literal(arena, built_in);
    bool skips_prefixes = !prefix.len && q->has_other_prefixes;

    if (prefix.len && q->candidate->family->format == FORMAT_TEXT)
        insight->regex = pattern_with_prefix(arena, q->candidate->selector, prefix);
    else if (prefix.len)
        insight->regex = str_format(arena, "^%.*s(.+)", STR_ARG(prefix));
    insight->skip =
        str_format(arena, "%s%s%s%.*s", skips_prefixes ? ANY_PREFIX : "",
                   skips_prefixes && folder.len ? "|" : "", folder.len ? "^" : "", STR_ARG(folder));
}

static bool propose(struct inquiry *q, const trial_list *trials, struct str glob, bool is_part)
{
    struct arena *arena = q->study->arena;
    struct insight insight = {.candidate = q->candidate, .order = q->proposals.count};
    str_list templates = cover_with_templates(&q->scratch, trials, q->candidate->name);
    struct str built_in = templates.count ? built_in_folder(q, trials) : STR("");
    struct score score = count_hits(q, trials, built_in, &insight);

    score.templates = templates.count;
    if (!judge(q, score, is_part, &insight))
        return false;
    insight.glob = str_copy(arena, glob);
    word_patterns(q, built_in, &insight);
    for (size_t i = 0; i < templates.count; i++)
        LIST_ADD(arena, &insight.templates, str_copy(arena, templates.items[i]));
    for (size_t i = 0; i < trials->count; i++) {
        if (trials->items[i]->target) {
            LIST_ADD(arena, &insight.explained, trials->items[i]->occurrence);
            LIST_ADD(arena, &insight.targets, trials->items[i]->target);
        }
    }
    LIST_ADD(arena, &q->proposals, arena_copy(arena, &insight, 1, sizeof insight));
    return true;
}

static struct str path_of(const struct trial *trial)
{
    return trial->occurrence->file->path;
}

/* `scope` is the file or folder that holds the trials; it is empty at the first attempt. */
static void inquire(struct inquiry *q, const trial_list *trials, struct str scope)
{
    struct str shared = path_of(trials->items[0]);

    for (size_t i = 0; i < trials->count; i++)
        shared = folder_around(shared, path_of(trials->items[i]));
    struct str extension = q->candidate->family->extension;
    bool is_one_file = str_eq(shared, path_of(trials->items[0]));
    struct str folder = scope.len ? scope : top_folder(is_one_file ? path_folder(shared) : shared);
    struct str glob = is_one_file && str_eq(scope, shared)
                          ? glob_exactly(&q->scratch, scope)
                          : glob_below(&q->scratch, folder, extension);

    if (propose(q, trials, glob, scope.len) || is_one_file)
        return;
    for (size_t start = 0, end = 0; start < trials->count; start = end) {
        struct str path = path_of(trials->items[start]);
        struct str part = str_slice(path, 0, str_find_char(path, shared.len + 1, '/'));

        while (end < trials->count && path_is_within(path_of(trials->items[end]), part))
            end++;
        inquire(q, &(trial_list){trials->items + start, end - start}, part);
    }
}

static void try_prefix(struct inquiry *q)
{
    const occurrence_list *values = &q->candidate->values;
    trial_list trials = {0};

    q->has_other_prefixes = false;
    for (size_t i = 0; i < values->count; i++) {
        struct occurrence *value = values->items[i];

        if (!str_eq(prefix_of(value->text), q->prefix)) {
            q->has_other_prefixes = true;
            continue;
        }
        struct trial *trial = ARENA_NEW(&q->scratch, struct trial);
        *trial = (struct trial){value, str_skip(value->text, q->prefix.len)};
        trial->leads = finder_leads(&q->finder, &q->scratch, value->file, trial->name);
        LIST_ADD(&q->scratch, &trials, trial);
    }
    if (trials.count)
        inquire(q, &trials, STR(""));
    arena_reset(&q->scratch);
}

static void consider(struct inquiry *q, const struct candidate *candidate)
{
    struct map tried = {0};

    if (candidate->keys.index.count && candidate->keys.index.count < FEWEST_KEYS)
        return;
    q->candidate = candidate;
    for (size_t i = 0; i < candidate->values.count && tried.index.count < MOST_PREFIXES; i++) {
        struct str value = candidate->values.items[i]->text;

        q->prefix = prefix_of(value);
        if (finder_knows(&q->finder, str_skip(value, q->prefix.len)) &&
            map_add(q->study->arena, &tried, q->prefix))
            try_prefix(q);
    }
}

static int compare_merit(const void *a, const void *b)
{
    const struct insight *x = *(const struct insight *const *)a;
    const struct insight *y = *(const struct insight *const *)b;
    int order = ORDER_OF(x->doubt != NULL, y->doubt != NULL);

    if (!order)
        order = ORDER_OF(y->hits, x->hits);
    if (!order)
        order = ORDER_OF(x->total, y->total);
    if (!order)
        order = ORDER_OF(x->candidate->narrowness, y->candidate->narrowness);
    return order ? order : ORDER_OF(x->order, y->order);
}

void study_find_paths(struct study *study)
{
    struct inquiry q = {.study = study, .finder.study = study};

    finder_fill(&q.finder);
    for (size_t i = 0; i < study->candidates.count; i++)
        consider(&q, study->candidates.items[i]);
    LIST_SORT(&q.proposals, compare_merit);
    for (size_t i = 0; i < q.proposals.count; i++)
        study_accept(study, q.proposals.items[i]);
    arena_free(&q.scratch);
}
