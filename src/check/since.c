#include "check/since.h"

#include "base/path.h"
#include "check/tally.h"
#include "graph/graph.h"
#include "tree/content.h"

/* One side's results as claims, and the text of the file that was last looked into. */
struct compared_side {
    struct side side;
    struct claim *claims;
    uint64_t *identities; /* the claims' keys, before any surroundings are mixed in */
    struct str path, text;
    struct arena text_arena;
};

/* How many bytes on each side of a finding are compared. */
struct surroundings {
    size_t before, after;
};

/* The file that a result's target names, if that exists: when it is renamed, the target changes. */
static struct str subject_of(const struct result *result)
{
    const struct link *link = result->finding ? result->finding->link : NULL;

    if (result->rule == RULE_MISSING_META || result->rule == RULE_ORPHAN_META)
        return result->place.path;
    if (result->rule == RULE_FORBIDDEN_DEPENDENCY && result->finding)
        return result->finding->subject;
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

/* Like a fingerprint. A `renamed_subject`, by today's path, takes the place of the target. */
static uint64_t identity_of(const struct result *result, struct str path,
                            struct str renamed_subject)
{
    if (str_eq(result->place.path, result->project->root))
        path = STR("");
    return str_hash(renamed_subject.len ? renamed_subject : result->target,
                    str_hash(path, result->rule));
}

static uint64_t identity_in_base(struct arena *arena, const struct result *result,
                                 const struct renames *renames)
{
    struct str subject = subject_of(result);
    struct str today = renamed_to(renames, subject);
    bool is_renamed = subject.len && !str_eq(subject, today);

    return identity_of(result, path_today(arena, result, renames), is_renamed ? today : STR(""));
}

static uint64_t identity_today(const struct result *result, const struct renames *renames)
{
    struct str subject = subject_of(result);
    bool is_renamed = !str_eq(subject, renamed_from(renames, subject));

    return identity_of(result, result->place.path, is_renamed ? subject : STR(""));
}

/* Where a path is today if it, or a folder above it, was renamed. It need not exist. */
static struct str carried_along(struct arena *arena, const struct renames *renames, struct str path)
{
    for (struct str above = path; above.len; above = path_folder(above)) {
        struct str today = renamed_to(renames, above);

        if (!str_eq(today, above))
            return path_join(arena, today, path_below(path, above));
    }
    return path;
}

/* The path in the tree that a result's target spells, whether or not it exists. */
static struct str path_in_target(struct arena *arena, const struct result *result)
{
    if (result->rule == RULE_STALE_META)
        return path_join(arena, result->project->root, result->target);
    return result->rule == RULE_MISSING_ASSET && result->finding ? result->finding->subject
                                                                 : STR("");
}

/* It equals no identity by target, since a target as written may spell another path. */
static uint64_t identity_by_path(const struct result *result, struct str path, struct str subject)
{
    return ~identity_of(result, path, subject);
}

static struct compared_side make_party(struct arena *arena, struct side side)
{
    struct compared_side compared = {side, ARENA_ARRAY(arena, struct claim, side.count),
                                     ARENA_ARRAY(arena, uint64_t, side.count)};

    for (size_t i = 0; i < side.count; i++)
        compared.claims[i].severity = side.results[i].severity;
    return compared;
}

static void identify(struct compared_side *compared, size_t i, uint64_t identity)
{
    compared->claims[i].key = compared->identities[i] = identity;
}

/* Covers today's claims with those of the base. Those that are used up count as covered too. */
static void pair_off(struct compared_side *base, struct compared_side *today)
{
    struct arena scratch = {0};
    struct tally tally = {0};

    for (size_t i = 0; i < base->side.count; i++)
        if (!base->claims[i].covered_by)
            tally_add(&scratch, &tally, base->claims[i].key, base->claims[i].severity, 1);
    tally_cover(&tally, today->claims, today->side.count);
    for (size_t i = base->side.count; i-- > 0;) {
        struct claim *claim = &base->claims[i];

        if (!claim->covered_by && !tally_take(&tally, claim->key, claim->severity))
            claim->covered_by = claim->severity;
    }
    arena_free(&scratch);
}

/* A move rewrites a constant or a field that was wrong already, and so changes an old target. */
static void pair_off_rewritten(struct arena *arena, struct compared_side *base,
                               struct compared_side *today, const struct renames *renames)
{
    if (!renames || !renames->by_old.index.count)
        return;
    for (size_t i = 0; i < base->side.count; i++) {
        const struct result *result = &base->side.results[i];
        struct str old = base->claims[i].covered_by ? STR("") : path_in_target(arena, result);
        struct str now = carried_along(arena, renames, old);

        if (!str_eq(old, now) && !tree_find(base->side.tree, now))
            base->claims[i].key = identity_by_path(result, path_today(arena, result, renames), now);
    }
    for (size_t i = 0; i < today->side.count; i++) {
        const struct result *result = &today->side.results[i];
        struct str now = today->claims[i].covered_by ? STR("") : path_in_target(arena, result);

        if (now.len)
            today->claims[i].key = identity_by_path(result, result->place.path, now);
    }
    pair_off(base, today);
}

/* The keys that have both old and new findings. */
static struct index find_contested(struct arena *arena, const struct compared_side *base,
                                   const struct compared_side *today)
{
    struct index surplus = {0};
    struct index contested = {0};

    for (size_t i = 0; i < today->side.count; i++)
        if (!today->claims[i].covered_by)
            index_add(arena, &surplus, today->identities[i]);
    for (size_t i = 0; i < base->side.count; i++)
        if (base->claims[i].covered_by && index_has(&surplus, base->identities[i]))
            index_add(arena, &contested, base->identities[i]);
    return contested;
}

static struct str surroundings(struct compared_side *compared, const struct place *place,
                               struct surroundings reach)
{
    struct span span = place->location.span;

    if (!str_eq(compared->path, place->path)) {
        arena_reset(&compared->text_arena);
        compared->path = place->path;
        compared->text = content_text(&compared->text_arena, compared->side.tree,
                                      tree_find(compared->side.tree, place->path));
    }
    return str_slice(compared->text, span.start > reach.before ? span.start - reach.before : 0,
                     span.end + reach.after);
}

/* With no reach at all, the key is the bare identity again. */
static void key_by_surroundings(struct compared_side *compared, const struct index *contested,
                                struct surroundings reach)
{
    for (size_t i = 0; i < compared->side.count; i++) {
        struct claim *claim = &compared->claims[i];

        if (claim->covered_by || !index_has(contested, compared->identities[i]))
            continue;
        claim->key = compared->identities[i];
        if (reach.before || reach.after)
            claim->key = str_hash(surroundings(compared, &compared->side.results[i].place, reach),
                                  claim->key);
    }
}

static void reopen(struct compared_side *compared, const struct index *contested)
{
    for (size_t i = 0; i < compared->side.count; i++)
        if (index_has(contested, compared->identities[i]))
            compared->claims[i].covered_by = SEVERITY_DEFAULT;
}

/* Which of three uses of a missing texture is the new one? The one whose neighbourhood is new. */
static void settle(struct compared_side *base, struct compared_side *today,
                   const struct index *contested)
{
    static const struct surroundings reaches[] = {{256, 256}, {256, 0}, {0, 256}, {48, 48},
                                                  {48, 0},    {0, 48},  {12, 12}, {0, 0}};

    reopen(base, contested);
    reopen(today, contested);
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        key_by_surroundings(base, contested, reaches[i]);
        key_by_surroundings(today, contested, reaches[i]);
        pair_off(base, today);
    }
    arena_free(&base->text_arena);
    arena_free(&today->text_arena);
}

/*
 * A parser stops at a file's first syntax error, so an old one and a new one have the same
 * identity. The error is old only if the base has the text at its place.
 */
static bool is_syntax_error_in_new_text(struct side base, struct side today,
                                        const struct result *result, const struct renames *renames)
{
    enum {
        CONTEXT = 12
    };
    struct span span = result->place.location.span;

    if (result->rule != RULE_SYNTAX_ERROR || result->severity != SEVERITY_ERROR ||
        !span_is_set(span))
        return false;
    struct arena scratch = {0};
    struct str path = result->place.path;
    struct str text = content_text(&scratch, today.tree, tree_find(today.tree, path));
    struct str old_text =
        content_text(&scratch, base.tree, tree_find(base.tree, renamed_from(renames, path)));
    size_t start = span.start;
    size_t end = span.start;

    while (start && span.start - start < CONTEXT && !ends_line(str_at(text, start - 1)))
        start--;
    while (end - span.start < CONTEXT && !ends_line(str_at(text, end)))
        end++;
    struct str context = str_trim(str_slice(text, start, end));
    bool is_new = old_text.len && context.len && !str_contains(old_text, context);
    arena_free(&scratch);
    return is_new;
}

void mark_old_results(struct side base, struct side today, const struct renames *renames,
                      bool *is_old)
{
    struct arena arena = {0};
    struct compared_side before = make_party(&arena, base);
    struct compared_side now = make_party(&arena, today);

    for (size_t i = 0; i < base.count; i++)
        identify(&before, i, identity_in_base(&arena, &base.results[i], renames));
    for (size_t i = 0; i < today.count; i++)
        identify(&now, i, identity_today(&today.results[i], renames));
    pair_off(&before, &now);
    struct index contested = find_contested(&arena, &before, &now);
    if (contested.count)
        settle(&before, &now, &contested);
    pair_off_rewritten(&arena, &before, &now, renames);
    for (size_t i = 0; i < today.count; i++)
        is_old[i] |= now.claims[i].covered_by != SEVERITY_DEFAULT &&
                     !is_syntax_error_in_new_text(base, today, &today.results[i], renames);
    arena_free(&arena);
}
