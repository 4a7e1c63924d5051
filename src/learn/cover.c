#include "learn/cover.h"

#include "base/path.h"

enum {
    MOST_TEMPLATES = 4
};

struct ballot {
    struct str template;
    size_t votes;
    struct map names; /* the distinct values that voted */
    bool is_media;
};

typedef LIST(struct ballot *) ballot_list;

static ballot_list count_votes(struct arena *arena, const trial_list *trials)
{
    struct map by_template = {0};
    ballot_list ballots = {0};

    for (size_t i = 0; i < trials->count; i++) {
        const struct trial *trial = trials->items[i];

        for (size_t k = 0; !trial->target && k < trial->leads.count; k++) {
            const struct lead *lead = &trial->leads.items[k];
            void **place = map_place(arena, &by_template, lead->template);

            if (!*place) {
                *place = ARENA_NEW(arena, struct ballot);
                LIST_ADD(arena, &ballots, *place);
            }
            struct ballot *ballot = *place;
            ballot->template = lead->template;
            ballot->is_media = kind_by_extension(lead->target->path);
            ballot->votes++;
            map_add(arena, &ballot->names, trial->name);
        }
    }
    return ballots;
}

static struct str suffix_of(struct str template)
{
    return str_skip(template, str_find(template, 0, STR("{}")) + 2);
}

static struct str start_of(struct str template)
{
    return str_slice(template, 0, str_find(template, 0, STR("{}")));
}

/* With enough templates anything names a file, so a further one must be akin to the first. */
static bool may_follow(const struct ballot *ballot, const str_list *chosen)
{
    if (!chosen->count)
        return true;
    struct str first = chosen->items[0];
    if (str_eq(start_of(first), start_of(ballot->template)))
        return ballot->is_media || ballot->names.index.count >= 2;
    /* Two roots that a build merges have folders of the same names. */
    bool is_twin = str_eq(path_name(path_folder(first)), path_name(path_folder(ballot->template)));
    return str_eq(suffix_of(first), suffix_of(ballot->template)) &&
           (is_twin || ballot->names.index.count >= 2);
}

/* Settles a tie of votes. Each sign outweighs all that follow it. */
static unsigned plausibility(struct arena *arena, const struct ballot *ballot, struct str field)
{
    struct str template = ballot->template;
    bool is_named_so =
        field.len > 2 && str_contains(str_lower(arena, template), str_lower(arena, field));
    bool is_direct = str_starts(template, STR("{dir}/{}")) || str_starts(template, STR("{}"));

    return is_direct * 8U + is_named_so * 4U + ballot->is_media * 2U +
           !str_starts(template, STR("{dir}"));
}

static const struct ballot *winner_of(struct arena *arena, const ballot_list *ballots,
                                      const str_list *chosen, struct str field)
{
    const struct ballot *best = NULL;

    for (size_t i = 0; i < ballots->count; i++) {
        const struct ballot *ballot = ballots->items[i];

        if (may_follow(ballot, chosen) &&
            (!best || ballot->votes > best->votes ||
             (ballot->votes == best->votes &&
              plausibility(arena, ballot, field) > plausibility(arena, best, field))))
            best = ballot;
    }
    return best;
}

static void apply(const trial_list *trials, struct str template)
{
    for (size_t i = 0; i < trials->count; i++) {
        struct trial *trial = trials->items[i];

        for (size_t k = 0; !trial->target && k < trial->leads.count; k++)
            if (str_eq(trial->leads.items[k].template, template))
                trial->target = trial->leads.items[k].target;
    }
}

/* In files at the root, a path from the root and one from the file look the same. */
static void keep_both_starts(struct arena *arena, const ballot_list *ballots,
                             const struct ballot *best, str_list *chosen)
{
    struct str twin = str_concat(arena, STR("{dir}/"), best->template);

    for (size_t i = 0; i < ballots->count; i++)
        if (ballots->items[i]->votes == best->votes && str_starts(best->template, STR("{}")) &&
            str_eq(ballots->items[i]->template, twin))
            LIST_ADD(arena, chosen, twin);
}

str_list cover_with_templates(struct arena *arena, const trial_list *trials, struct str field)
{
    str_list chosen = {0};

    for (size_t i = 0; i < trials->count; i++)
        trials->items[i]->target = NULL;
    while (chosen.count < MOST_TEMPLATES) {
        ballot_list ballots = count_votes(arena, trials);
        const struct ballot *best = winner_of(arena, &ballots, &chosen, field);

        if (!best)
            break;
        LIST_ADD(arena, &chosen, best->template);
        if (trials->items[0]->occurrence->file->family->format != FORMAT_TEXT)
            keep_both_starts(arena, &ballots, best, &chosen);
        apply(trials, best->template);
    }
    return chosen;
}
