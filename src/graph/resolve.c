#include "graph/resolve.h"

#include "graph/losses.h"

static void store(struct graph *graph, const struct link *asked, struct resolution answer)
{
    struct link *link = graph_edit_link(graph, asked);

    link->state = answer.state;
    link->to = answer.to;
    link->symbol = answer.symbol;
    link->fallback = answer.fallback;
    link->relies_on = answer.relies_on;
    link->is_companion = answer.is_companion;
    link->is_doubtful = answer.is_doubtful;
    link->explanation = answer.explanation;
    graph->has_dependents |= answer.explanation && answer.explanation->blamed.len;
    graph_note_reference(graph, answer.symbol);
}

/*
 * Fetches what resolvers read. Each step needs what the one before has fetched, so they run at
 * several distances from `link`. Unless it is inlined, GCC drops the call as having no effect.
 */
__attribute__((always_inline)) static inline void prefetch_after(const struct link *link,
                                                                 const struct link *end)
{
    enum {
        TO_LINK = 24,
        TO_SYMBOL = 16,
        TO_DEFINITION = 8,
        TO_DETAIL = 4
    };

    if (end - link <= TO_LINK)
        return;
    PREFETCH(&link[TO_LINK]);
    PREFETCH(link[TO_SYMBOL].symbol);
    PREFETCH(link[TO_SYMBOL].reference);
    PREFETCH(&link[TO_SYMBOL].reference->detail);
    PREFETCH(link[TO_DEFINITION].reference->detail);
    if (link[TO_DEFINITION].symbol) {
        PREFETCH(link[TO_DEFINITION].symbol->definition);
        PREFETCH(&link[TO_DEFINITION].symbol->definition->detail);
    }
    if (link[TO_DETAIL].symbol)
        PREFETCH(link[TO_DETAIL].symbol->definition->detail);
}

/* Returns whether it passed over a link that belongs to the other round. */
static bool resolve_round(struct graph *graph, const struct view *view, resolver *resolve_path,
                          bool is_last)
{
    bool has_others = false;

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];

        if (reading->part != view->part || !reading->facts)
            continue;
        for (size_t k = 0; k < reading->facts->reference_count; k++) {
            const struct space *space = reading->facts->references[k].key.space;
            resolver *resolve = space == &path_space ? resolve_path : space->resolve;

            prefetch_after(&reading->links[k], graph->internal.end_of_links);
            if (space->resolves_last != is_last)
                has_others = true;
            else if (resolve)
                store(graph, &reading->links[k], resolve(view, &reading->links[k]));
        }
    }
    return has_others;
}

static bool has_doubtful_link(const struct reading *reading)
{
    for (size_t k = 0; reading->facts && k < reading->facts->reference_count; k++)
        if (reading->links[k].is_doubtful)
            return true;
    return false;
}

void graph_resolve(struct graph *graph, const struct view *view, resolver *resolve_path)
{
    if (resolve_round(graph, view, resolve_path, false))
        resolve_round(graph, view, resolve_path, true);
    for (size_t i = 0; graph->base && i < graph->readings.count; i++)
        if (graph->readings.items[i]->part == view->part &&
            has_doubtful_link(graph->readings.items[i]))
            graph_confirm_losses(graph, graph->readings.items[i]->file);
}

static void add_edge(struct graph *graph, struct implied_use use)
{
    static const struct site implied;
    struct link *link = ARENA_NEW(&graph->arena, struct link);

    *link = (struct link){.site = &implied,
                          .from = use.from,
                          .to = use.to,
                          .next = use.from->links,
                          .state = LINK_FOUND,
                          .is_companion = use.is_companion};
    graph_edit_file(graph, use.from)->links = link;
}

static void ignore_reading(struct graph *graph, const struct reading *reading)
{
    graph_edit_reading(graph, reading)->is_ignored = true;
    if (reading->file->readings == reading && !reading->next)
        graph_edit_file(graph, reading->file)->unread = GAP_NONE;
}

void graph_apply_derivation(struct graph *graph, const struct derivation *derivation)
{
    for (size_t i = 0; i < derivation->uses.count; i++)
        add_edge(graph, derivation->uses.items[i]);
    for (size_t i = 0; i < derivation->files.count; i++)
        graph_add_traits(graph, derivation->files.items[i].file, derivation->files.items[i].traits);
    for (size_t i = 0; i < derivation->assets.count; i++)
        graph_edit_symbol(graph, derivation->assets.items[i].symbol)->asset =
            derivation->assets.items[i].asset;
    for (size_t i = 0; i < derivation->ignored.count; i++)
        ignore_reading(graph, derivation->ignored.items[i]);
    for (size_t i = 0; i < derivation->gaps.count; i++)
        graph_add_gap(graph, derivation->gaps.items[i]);
    for (size_t i = 0; i < derivation->tallies.count; i++)
        LIST_ADD(&graph->arena, &graph->tallies, derivation->tallies.items[i]);
}
