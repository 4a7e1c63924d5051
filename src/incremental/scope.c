#include "incremental/scope.h"

#include "graph/lookups.h"
#include "incremental/difference.h"

enum {
    /* A slice is analysed several times as it grows, so a large one saves nothing. */
    PARTS_OF_A_PROJECT = 20,
    FILES_ALWAYS_WORTH_IT = 300,
    MOST_ROUNDS = 24,
    /* A few users are enough to show that a file is still named. */
    WITNESS_COUNT = 4,
};

struct growth {
    struct scope *scope;
    const struct change_rules *rules;
    struct arena arena;
    /* Sets of file_id. */
    struct index changed;
    struct index altered; /* their users see something else in them than before */
    struct index exposed; /* their findings may change, so they need their context */
};

bool scope_suits(const struct project *project)
{
    return project->part_count == 1 && project->parts[0].engine->change_rules &&
           !project->config->policy.count;
}

static struct key_rows rows_of(const struct growth *g, enum relation relation, uint64_t key)
{
    return key_index_find(g->scope->index, relation, key);
}

static void expose(struct growth *g, struct key_rows files)
{
    slice_add_all(&g->scope->slice, files);
    for (size_t i = 0; i < files.count; i++)
        index_add(&g->arena, &g->exposed, files.items[i].to);
}

typedef void key_visitor(struct growth *g, uint64_t key);

/* Visits each key by which another file can refer to this one. */
static void for_each_name(struct growth *g, const struct file *file, key_visitor *visit)
{
    const struct facts *facts = file->readings ? file->readings->facts : NULL;

    visit(g, path_key_id(file->entry->path));
    for (size_t i = 0; facts && i < facts->definition_count; i++)
        if (is_exported(file, &facts->definitions[i]))
            visit(g, key_id(facts->definitions[i].key));
}

static void expose_users(struct growth *g, uint64_t key)
{
    expose(g, rows_of(g, KEY_USED_BY, key));
}

static void add_definers(struct growth *g, uint64_t key)
{
    slice_add_all(&g->scope->slice, rows_of(g, KEY_DEFINED_BY, key));
}

static void add_witnesses(struct growth *g, uint64_t key)
{
    struct key_rows users = rows_of(g, KEY_USED_BY, key);

    if (users.count > WITNESS_COUNT)
        users.count = WITNESS_COUNT;
    slice_add_all(&g->scope->slice, users);
}

static void add_targets(struct growth *g, const struct link *link, bool is_changed)
{
    struct fallback first = first_key(link->reference);
    bool is_coupled = g->rules->coupling(link) != COUPLING_DIRECT;

    for (const struct fallback *key = &first; key; key = key->next) {
        uint64_t id = key_id(key->key);

        if (is_coupled)
            expose(g, rows_of(g, KEY_DEFINED_BY, id));
        if (is_changed || key_index_has(g->scope->index, KEY_MISSED, id))
            add_definers(g, id);
        if (is_changed)
            slice_add_all(&g->scope->slice, rows_of(g, KEY_NOTED_IN, id));
    }
    if (link->to && (is_changed || is_coupled))
        slice_add_entry(&g->scope->slice, link->to->entry);
    if (link->to && is_coupled)
        index_add(&g->arena, &g->exposed, id_of_file(link->to));
}

static void follow_coupling(struct growth *g, const struct link *link, file_id user)
{
    enum coupling coupling = g->rules->coupling(link);

    if (coupling == COUPLING_DIRECT || !link->to)
        return;
    if (index_has(&g->altered, id_of_file(link->to)))
        index_add(&g->arena, &g->altered, user);
    if (index_has(&g->altered, user) ||
        (coupling == COUPLING_MUTUAL && index_has(&g->exposed, id_of_file(link->to))))
        index_add(&g->arena, &g->exposed, user);
}

static void grow_from_file(struct growth *g, const struct file *file)
{
    file_id id = id_of_file(file);
    bool is_changed = index_has(&g->changed, id);

    /* The engine adds a few files to every slice, such as its settings. */
    if (file->readings)
        slice_add_entry(&g->scope->slice, file->entry);
    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->reference && !link_is_inner(link))
            follow_coupling(g, link, id);
    for (const struct link *link = index_has(&g->exposed, id) ? file->links : NULL; link;
         link = next_link(link))
        if (link->reference && !link_is_inner(link))
            add_targets(g, link, is_changed);
    if (is_changed)
        for_each_name(g, file, add_definers);
    if (index_has(&g->altered, id))
        for_each_name(g, file, expose_users);
}

static void grow_from_graph(struct growth *g, const struct graph *graph)
{
    for (size_t i = 0; i < graph->files.count; i++)
        grow_from_file(g, graph->files.items[i]);
    for (size_t i = 0; i < graph->lookups->keys.count; i++)
        add_definers(g, graph->lookups->keys.items[i]);
}

/* What shows that the target of a link that came or went is in use all the same. */
static bool add_other_uses(void *context, const struct link *link)
{
    struct growth *g = context;

    if (!link->to)
        return true;
    const struct file *target = file_subject(link->to);
    slice_add_way(&g->scope->slice, id_of_file(target));
    for_each_name(g, target, add_witnesses);
    if (target->sidecars)
        for_each_name(g, target->sidecars, add_witnesses);
    return true;
}

static bool weigh_change(struct growth *g, struct str path)
{
    struct scope *scope = g->scope;
    const struct file *before = graph_file_at(scope->sides[THEN]->graph, path);
    const struct file *after = graph_file_at(scope->sides[NOW]->graph, path);
    file_id id = slice_id_of(&scope->slice, tree_find(scope->trees[NOW], path));
    struct change_effect effect =
        g->rules->effect(scope->sides[THEN]->views, scope->sides[NOW]->views, path);

    scope->may_mend_any |= effect.may_mend_any;
    if (!effect.spares_users) {
        index_add(&g->arena, &g->altered, id);
        expose_users(g, path_key_id(path));
        slice_add_way(&scope->slice, id);
    }
    all_differing_links(before, after, add_other_uses, g);
    return !effect.is_global;
}

static bool start(struct growth *g)
{
    struct scope *scope = g->scope;
    struct key_rows always = rows_of(g, FILES_ALWAYS, 0);

    scope->slice = (struct slice){scope->index, g->rules->sidecar_suffix};
    for (size_t i = 0; i < always.count; i++)
        slice_add_way(&scope->slice, always.items[i].to);
    for (size_t i = 0; i < scope->paths.count; i++) {
        const struct entry *entry = tree_find(scope->trees[NOW], scope->paths.items[i]);

        if (!entry || entry->type != ENTRY_FILE)
            return false;
        slice_add_entry(&scope->slice, entry);
        index_add(&g->arena, &g->changed, slice_id_of(&scope->slice, entry));
        index_add(&g->arena, &g->exposed, slice_id_of(&scope->slice, entry));
    }
    return true;
}

static bool analyse_sides(struct scope *scope)
{
    struct analysis *earlier[] = {scope->sides[THEN], scope->sides[NOW]};
    struct analysis_options options = scope->options;

    options.slice = &scope->slice;
    options.records_lookups = true;
    for (enum version version = THEN; version < VERSION_COUNT; version++) {
        const struct analysis *then = version == NOW ? scope->sides[THEN] : NULL;

        options.previous = then ? then : earlier[THEN];
        options.spare = then ? earlier[NOW] : scope->whole;
        options.base = then && !scope->whole ? then->graph : NULL;
        options.other_side = scope->trees[version == THEN ? NOW : THEN];
        options.ignores_stamps = !then && scope->whole;
        scope->sides[version] = analyse(scope->project, scope->trees[version], &options);
    }
    analysis_free(earlier[NOW]);
    analysis_free(earlier[THEN]);
    return scope->sides[THEN] && scope->sides[NOW] &&
           scope->sides[THEN]->digests[0] == scope->sides[NOW]->digests[0];
}

static size_t count_marks(const struct growth *g)
{
    return g->altered.count + g->exposed.count;
}

/* Takes in all that the graphs at hand lead to. */
static bool grow(struct growth *g)
{
    struct scope *scope = g->scope;
    size_t marks;

    for (size_t i = 0; i < scope->paths.count; i++)
        if (!weigh_change(g, scope->paths.items[i]))
            return false;
    do {
        marks = count_marks(g);
        grow_from_graph(g, scope->sides[THEN]->graph);
        grow_from_graph(g, scope->sides[NOW]->graph);
    } while (count_marks(g) > marks);
    return true;
}

bool scope_analyse(struct scope *scope)
{
    struct growth g = {scope, scope->project->parts[0].engine->change_rules};
    size_t budget = FILES_ALWAYS_WORTH_IT + scope->file_count / PARTS_OF_A_PROJECT;
    bool is_near = start(&g);

    for (size_t round = 0, size = SIZE_MAX; is_near && size != scope->slice.members.count;
         round++) {
        size = scope->slice.members.count;
        is_near = size <= budget && round < MOST_ROUNDS && analyse_sides(scope) && grow(&g);
    }
    arena_free(&g.arena);
    return is_near;
}

void scope_free(struct scope *scope)
{
    analysis_free(scope->sides[NOW]);
    analysis_free(scope->sides[THEN]);
    arena_free(&scope->slice.arena);
}
