#include "check/since.h"

#include "check/tally.h"
#include "graph/graph.h"
#include "tree/content.h"

/* One side's results as claims, and the text of the file that was last looked into. */
struct party {
    struct side side;
    struct claim *claims;
    struct str path, text;
    struct arena text_arena;
};

/* How many bytes on each side of a finding are compared. */
struct reach {
    size_t before, after;
};

/* The file that a result's target names, if that exists: when it is renamed, the target changes. */
static struct str subject_of(const struct result *result)
{
    const struct link *link = result->finding ? result->finding->link : NULL;

    if (result->rule == RULE_MISSING_META || result->rule == RULE_ORPHAN_META)
        return result->place.path;
    return link && link->to ? link->to->entry->path : STR("");
}

/* Sidecars look so alike that git pairs them at random, so one goes where its asset went. */
static struct str path_today(struct arena *arena, const struct result *result,
                             const struct renames *renames)
{
    const struct file *file = graph_file_at(result->graph, result->place.path);

    if (file && file->asset) {
        struct str asset = renamed_to(renames, file->asset->entry->path);

        if (!str_eq(asset, file->asset->entry->path))
            return str_concat(arena, asset, file->scheme->suffix);
    }
    return renamed_to(renames, result->place.path);
}

/* Like a fingerprint, but in today's names. */
static uint64_t identity_of(struct arena *arena, const struct result *result,
                            const struct renames *renames, bool is_base)
{
    struct str subject = subject_of(result);
    struct str other = is_base ? renamed_to(renames, subject) : renamed_from(renames, subject);
    struct str target = result->target;
    struct str path = is_base ? path_today(arena, result, renames) : result->place.path;

    if (subject.len && !str_eq(subject, other))
        target = is_base ? other : subject;
    if (str_eq(result->place.path, result->project->root))
        path = STR("");
    return str_hash(target, str_hash(path, result->rule));
}

static struct party make_party(struct arena *arena, struct side side, const struct renames *renames,
                               bool is_base)
{
    struct party party = {side, ARENA_ARRAY(arena, struct claim, side.count)};

    for (size_t i = 0; i < side.count; i++)
        party.claims[i] = (struct claim){identity_of(arena, &side.results[i], renames, is_base),
                                         side.results[i].severity};
    return party;
}

/* Known findings come from `base`. Afterwards those of them that were used count as covered too. */
static void pair_off(struct claim *base, size_t base_count, struct claim *today, size_t today_count)
{
    struct arena scratch = {0};
    struct tally tally = {0};

    for (size_t i = 0; i < base_count; i++)
        tally_add(&scratch, &tally, base[i].key, base[i].severity, !base[i].covered_by);
    tally_cover(&tally, today, today_count);
    for (size_t i = base_count; i-- > 0;) {
        struct claim spare = {base[i].key, base[i].severity};

        if (base[i].covered_by)
            continue;
        if (tally_left(&tally, spare.key, spare.severity))
            tally_cover(&tally, &spare, 1);
        else
            base[i].covered_by = base[i].severity;
    }
    arena_free(&scratch);
}

/* The keys that have both old and new findings. */
static struct index find_contested(struct arena *arena, const struct party *base,
                                   const struct party *today)
{
    struct index surplus = {0};
    struct index contested = {0};

    for (size_t i = 0; i < today->side.count; i++)
        if (!today->claims[i].covered_by)
            *index_place(arena, &surplus, today->claims[i].key, NULL, NULL) = arena;
    for (size_t i = 0; i < base->side.count; i++)
        if (base->claims[i].covered_by && index_get(&surplus, base->claims[i].key, NULL, NULL))
            *index_place(arena, &contested, base->claims[i].key, NULL, NULL) = arena;
    return contested;
}

static struct str surroundings(struct party *party, const struct place *place, struct reach reach)
{
    struct span span = place->location.span;

    if (!str_eq(party->path, place->path)) {
        arena_reset(&party->text_arena);
        party->path = place->path;
        party->text = content_text(&party->text_arena, party->side.tree,
                                   tree_find(party->side.tree, place->path));
    }
    return str_slice(party->text, span.start > reach.before ? span.start - reach.before : 0,
                     span.end + reach.after);
}

static void key_by_surroundings(struct party *party, const uint64_t *identities,
                                const struct index *contested, struct reach reach)
{
    for (size_t i = 0; i < party->side.count; i++)
        if (index_get(contested, identities[i], NULL, NULL) && !party->claims[i].covered_by)
            party->claims[i].key =
                reach.before || reach.after
                    ? str_hash(surroundings(party, &party->side.results[i].place, reach),
                               identities[i])
                    : identities[i];
}

static const uint64_t *reopen(struct arena *arena, struct party *party,
                              const struct index *contested)
{
    uint64_t *identities = ARENA_ARRAY(arena, uint64_t, party->side.count);

    for (size_t i = 0; i < party->side.count; i++) {
        identities[i] = party->claims[i].key;
        if (index_get(contested, identities[i], NULL, NULL))
            party->claims[i].covered_by = SEVERITY_DEFAULT;
    }
    return identities;
}

/* Which of three uses of a missing texture is the new one? The one whose neighbourhood is new. */
static void settle(struct arena *arena, struct party *base, struct party *today,
                   const struct index *contested)
{
    static const struct reach reaches[] = {{256, 256}, {256, 0}, {0, 256}, {48, 48},
                                           {48, 0},    {0, 48},  {12, 12}, {0, 0}};
    const uint64_t *base_identities = reopen(arena, base, contested);
    const uint64_t *today_identities = reopen(arena, today, contested);

    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        key_by_surroundings(base, base_identities, contested, reaches[i]);
        key_by_surroundings(today, today_identities, contested, reaches[i]);
        pair_off(base->claims, base->side.count, today->claims, today->side.count);
    }
    arena_free(&base->text_arena);
    arena_free(&today->text_arena);
}

void mark_old_results(struct side base, struct side today, const struct renames *renames,
                      bool *is_old)
{
    struct arena arena = {0};
    struct party before = make_party(&arena, base, renames, true);
    struct party now = make_party(&arena, today, renames, false);

    pair_off(before.claims, base.count, now.claims, today.count);
    struct index contested = find_contested(&arena, &before, &now);
    if (contested.count)
        settle(&arena, &before, &now, &contested);
    for (size_t i = 0; i < today.count; i++)
        is_old[i] |= now.claims[i].covered_by != SEVERITY_DEFAULT;
    arena_free(&arena);
}
