/* Looks each reference up by its keys. Resolvers come after this. */
#include "base/path.h"
#include "graph/slice.h"
#include "os/heap.h"
#include "os/threads.h"

enum {
    MOST_PREFETCHES = 256,
    READINGS_PER_TURN = 32,
    TURNS_PER_THREAD = 8
};

struct linker {
    struct graph *graph;
    struct link *links;
    /* By link, the target that is not yet a file of the graph: threads may not add files. */
    const struct entry **new_targets;
    size_t *counts; /* by reading, its share of `reference_count` */
};

struct key link_key(const struct link *link)
{
    return link->fallback ? link->fallback->key : link->reference->key;
}

bool link_is_inner(const struct link *link)
{
    return link->reference && link->reference->key.space->is_inner;
}

bool link_is_computed(const struct link *link)
{
    return link->fallback && !link->reference->fallback && link->fallback->key.space == &path_space;
}

static const struct entry *acceptable(struct tree *tree, const struct site *site,
                                      const struct entry *entry)
{
    return site->takes_folder || !tree_is_folder(tree, entry) ? entry : NULL;
}

static const struct entry *find_loosely(struct tree *tree, const struct site *site, struct str path)
{
    struct arena scratch = {0};

    if (site->backslash_is_case)
        path = path_tidy(&scratch, str_replace_char(&scratch, path, '\\', '/'));
    const struct entry *entry = acceptable(tree, site, tree_find_folded(tree, path));
    arena_free(&scratch);
    return entry;
}

enum link_state graph_try_path(const struct graph *graph, const struct site *site, struct str path,
                               const struct entry **target)
{
    if (path_escapes(path))
        return LINK_UNVERIFIED;
    if ((*target = acceptable(graph->tree, site, tree_find(graph->tree, path))))
        return LINK_FOUND;
    if (graph_is_generated(graph, path))
        return LINK_GENERATED;
    if ((*target = find_loosely(graph->tree, site, path)))
        return LINK_WRONG_CASE;
    return tree_find_obstacle(graph->tree, path) ? LINK_UNVERIFIED : LINK_MISSING;
}

static void try_key(const struct graph *graph, struct link *link, const struct entry **target)
{
    struct key key = link_key(link);

    if (key.space == &path_space) {
        link->state = graph_try_path(graph, link->site, key.text, target);
        return;
    }
    if (slice_lacks(graph->slice, key)) {
        link->state = LINK_OPEN;
        return;
    }
    const struct symbol *symbol = graph_peek(graph, key);
    if (!symbol) {
        link->state = graph_is_open(graph, key.space, key.scope) ? LINK_OPEN : LINK_MISSING;
        return;
    }
    link->symbol = symbol;
    link->to = key.space->is_inner ? NULL : symbol->asset;
    link->state = symbol->asset ? LINK_FOUND : LINK_GONE;
    if (link->state == LINK_GONE && symbol->file->scheme) {
        struct str asset = symbol->file->entry->path;

        if (str_take_suffix(&asset, symbol->file->scheme->suffix) &&
            graph_is_generated(graph, asset))
            link->state = LINK_GENERATED;
    }
}

/* Of several keys, the best outcome counts: doubt about one outweighs the failure of another. */
static int merit(enum link_state state)
{
    static const int merits[] = {
        [LINK_MISSING] = 0,    [LINK_GONE] = 1,      [LINK_UNVERIFIED] = 2, [LINK_OPEN] = 3,
        [LINK_WRONG_CASE] = 4, [LINK_GENERATED] = 5, [LINK_FOUND] = 6,
    };

    return merits[state];
}

/* Returns the entry that a path leads to. */
static const struct entry *look_up(const struct graph *graph, struct link *link)
{
    const struct link unresolved = *link;
    const struct entry *best = NULL;

    try_key(graph, link, &best);
    for (const struct fallback *fallback = link->reference->fallback;
         fallback && link->state != LINK_FOUND; fallback = fallback->next) {
        struct link attempt = unresolved;
        const struct entry *target = NULL;

        attempt.fallback = fallback;
        try_key(graph, &attempt, &target);
        if (merit(attempt.state) > merit(link->state)) {
            *link = attempt;
            best = target;
        }
    }
    return best;
}

static size_t count_references(const struct reading *reading)
{
    return reading->facts ? reading->facts->reference_count : 0;
}

static void link_reading(void *context, unsigned worker, size_t index)
{
    const struct linker *linker = context;
    const struct reading *reading = linker->graph->readings.items[index];
    size_t count = count_references(reading);

    (void)worker;
    for (size_t i = 0; i < count && count <= MOST_PREFETCHES; i++)
        graph_prefetch(linker->graph, reading->facts->references[i].key);
    for (size_t i = 0; i < count; i++) {
        const struct reference *reference = &reading->facts->references[i];
        struct link *link = graph_edit_link(linker->graph, &reading->links[i]);

        *link = (struct link){.reference = reference,
                              .site = reference->site,
                              .from = reading->file,
                              .next = link + 1,
                              .part = (uint8_t)reading->part,
                              .has_region = reference->region};
        const struct entry *target = look_up(linker->graph, link);
        if (target)
            link->to = graph_find_file(linker->graph, target);
        linker->new_targets[link - linker->links] = link->to ? NULL : target;
        graph_note_reference(linker->graph, link->symbol);
        linker->counts[index] +=
            !link_is_inner(link) + (reference->repeats ? reference->repeats->count : 0);
    }
}

/* Backwards, so that the list of a file with two readings comes out in the order written. */
static void chain_links(struct graph *graph)
{
    for (size_t i = graph->readings.count; i-- > 0;) {
        const struct reading *reading = graph->readings.items[i];
        size_t count = count_references(reading);

        if (!count)
            continue;
        graph_edit_link(graph, &reading->links[count - 1])->next = reading->file->links;
        graph_edit_file(graph, reading->file)->links = reading->links;
    }
}

void graph_link(struct graph *graph)
{
    struct arena scratch = {0};
    size_t count = 0;

    for (size_t i = 0; i < graph->readings.count; i++)
        count += count_references(graph->readings.items[i]);
    os_reserve_large(&graph->arena, count * sizeof(struct link));
    os_reserve_large(&scratch, count * sizeof(struct entry *));
    struct linker linker = {graph, arena_room(&graph->arena, count, sizeof(struct link)),
                            arena_room(&scratch, count, sizeof(struct entry *)),
                            ARENA_ARRAY(&scratch, size_t, graph->readings.count)};
    for (size_t i = 0, first = 0; i < graph->readings.count; i++) {
        struct reading *reading = graph_edit_reading(graph, graph->readings.items[i]);

        reading->links = count_references(reading) ? &linker.links[first] : NULL;
        first += count_references(reading);
    }
    /* Threads that write to one fresh page at once would each have the system clear one. */
    os_parallel(graph->jobs, graph->readings.count,
                READINGS_PER_TURN + graph->readings.count / graph->jobs / TURNS_PER_THREAD,
                link_reading, &linker);
    graph->internal.end_of_links = linker.links + count;
    chain_links(graph);
    for (size_t i = 0; i < graph->readings.count; i++)
        graph->reference_count += linker.counts[i];
    for (size_t i = 0; i < count; i++)
        if (linker.new_targets[i])
            linker.links[i].to = graph_file(graph, linker.new_targets[i]);
    arena_free(&scratch);
}
