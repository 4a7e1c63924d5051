/* Names that lead back to themselves through references with `acyclic: true`. */
#include "base/buffer.h"
#include "engines/custom/custom.h"

struct vertex {
    const struct symbol *symbol;
    LIST(const struct link *) edges;
    size_t taken; /* how many of the edges have been followed */
    size_t depth; /* from 1 while it is on the stack */
};

struct id_graph {
    const struct view *view;
    struct index by_symbol;
    LIST(struct vertex *) vertices, stack;
};

static struct vertex *vertex_of(struct id_graph *g, const struct symbol *symbol)
{
    void **place = index_place(g->view->arena, &g->by_symbol, hash_pointer(symbol), NULL, NULL);

    if (!*place) {
        *place = arena_copy(g->view->arena, &(struct vertex){symbol}, 1, sizeof(struct vertex));
        LIST_ADD(g->view->arena, &g->vertices, *place);
    }
    return *place;
}

/* Such a reference has the key of the definition that holds it as its `detail`. */
static void add_edge(struct id_graph *g, const struct link *link)
{
    const struct key *owner = link->symbol ? link->reference->detail : NULL;
    const struct symbol *from = owner ? graph_lookup(g->view->graph, *owner) : NULL;

    /* A name that is defined again may well build on its earlier self. */
    if (!from || from->next)
        return;
    struct vertex *vertex = vertex_of(g, from);
    LIST_ADD(g->view->arena, &vertex->edges, link);
}

static void report_cycle(const struct id_graph *g, const struct link *closing, size_t first)
{
    struct finding finding = finding_at(closing, RULE_REFERENCE_CYCLE, SEVERITY_DEFAULT);
    struct str name = written_name(g->stack.items[g->stack.count - 1]->symbol->definition);
    struct buffer text = {0};

    buffer_format(&text, "the %s '%.*s' depends on itself: %.*s",
                  closing->reference->key.space->noun, STR_ARG(name), STR_ARG(name));
    for (size_t i = first; i + 1 < g->stack.count && i - first < MOST_RELATED; i++) {
        const struct symbol *symbol = g->stack.items[i]->symbol;

        buffer_format(&text, " -> %.*s", STR_ARG(written_name(symbol->definition)));
        finding_relate(g->view->arena, &finding,
                       (struct related){symbol->file->entry->path, symbol->definition->span,
                                        STR("the cycle goes on here")});
    }
    buffer_format(&text, "%s -> %.*s", g->stack.count - first > MOST_RELATED + 1 ? " -> ..." : "",
                  STR_ARG(name));
    finding.message = buffer_finish(&text, g->view->arena);
    view_report(g->view, &finding);
}

static void push(struct id_graph *g, struct vertex *vertex)
{
    LIST_ADD(g->view->arena, &g->stack, vertex);
    vertex->depth = g->stack.count;
}

static void search_from(struct id_graph *g, struct vertex *start)
{
    for (push(g, start); g->stack.count;) {
        struct vertex *top = g->stack.items[g->stack.count - 1];

        if (top->taken == top->edges.count) {
            top->depth = 0;
            g->stack.count--;
            continue;
        }
        const struct link *edge = top->edges.items[top->taken++];
        struct vertex *target = vertex_of(g, edge->symbol);
        if (target->depth)
            report_cycle(g, edge, target->depth - 1);
        else
            push(g, target);
    }
}

void custom_check_id_cycles(const struct view *view)
{
    const struct custom_settings *settings = view->settings;
    struct id_graph g = {view};

    for (size_t i = 0; settings->lessons->has_acyclic_ids && i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];
        const struct facts *facts = reading->part == view->part ? reading->facts : NULL;

        for (size_t k = 0; facts && k < facts->reference_count; k++)
            add_edge(&g, &reading->links[k]);
    }
    for (size_t i = 0; i < g.vertices.count; i++)
        search_from(&g, g.vertices.items[i]);
}
