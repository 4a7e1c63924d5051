/* The graph, or the part around a target, for other programs. */
#include <inttypes.h>

#include "base/unicode.h"
#include "query/answer.h"
#include "query/walk.h"

/* To some engines every folder is an asset, but few take part in a reference. */
static bool is_worth_showing(const struct web_node *node)
{
    return node->kind != KIND_FOLDER || node->uses || node->users;
}

/* The target, all that it leads to and all that leads to it; with no target, everything. */
static bool *choose_nodes(const struct question *q)
{
    struct web *web = q->web;
    bool *is_chosen = ARENA_ARRAY(&web->arena, bool, web->nodes.count);
    struct walk needs = {.follows = edge_is_use, .most_steps = q->depth};
    struct walk users = {.follows = edge_is_use, .most_steps = q->depth, .is_backward = true};

    if (!q->target) {
        for (size_t i = 0; i < web->nodes.count; i++)
            is_chosen[i] = is_worth_showing(web->nodes.items[i]);
        return is_chosen;
    }
    web_node_list starts = target_starts(web, q->target);
    walk_from(web, &needs, &starts);
    walk_from(web, &users, &starts);
    for (size_t i = 0; i < web->nodes.count; i++)
        is_chosen[i] =
            (needs.is_seen[i] || users.is_seen[i]) && is_worth_showing(web->nodes.items[i]);
    /* A weak reference leads no further, but is worth seeing next to the target. */
    for (size_t i = 0; i < starts.count; i++) {
        for (const struct edge *edge = starts.items[i]->uses; edge; edge = edge->next_use)
            is_chosen[edge->to->index] = true;
        for (const struct edge *edge = starts.items[i]->users; edge; edge = edge->next_user)
            is_chosen[edge->from->index] = true;
    }
    return is_chosen;
}

static void add_edges(const struct question *q, const bool *is_chosen, const struct str *quoted,
                      bool are_broken)
{
    for (size_t i = 0; i < q->web->nodes.count; i++) {
        const struct edge *edge = is_chosen[i] ? q->web->nodes.items[i]->uses : NULL;

        for (; edge; edge = edge->next_use) {
            bool is_broken = !edge->to->entry;

            if (!is_chosen[edge->to->index] || is_broken != are_broken)
                continue;
            add_json_item(q->out);
            buffer_add(q->out, STR("{\"from\":"));
            buffer_add(q->out, quoted[i]);
            buffer_add(q->out, are_broken ? STR(",\"target\":") : STR(",\"to\":"));
            buffer_add(q->out, quoted[edge->to->index]);
            buffer_add(q->out, edge_is_use(edge) ? STR("}") : STR(",\"weak\":true}"));
        }
    }
}

void graph_as_json(const struct question *q)
{
    struct web *web = q->web;
    const bool *is_chosen = choose_nodes(q);
    struct str *quoted = ARENA_ARRAY(&web->arena, struct str, web->nodes.count);
    struct buffer name = {0};

    begin_json(q);
    buffer_add(q->out, STR(",\n\"nodes\":["));
    for (size_t i = 0; i < web->nodes.count; i++) {
        struct web_node *node = web->nodes.items[i];

        if (!is_chosen[i])
            continue;
        name.len = 0;
        add_json_text(&name, node_name(web, node));
        quoted[i] = str_copy(&web->arena, buffer_str(&name));
        if (!node->entry)
            continue;
        add_json_item(q->out);
        buffer_add(q->out, STR("{\"path\":"));
        buffer_add(q->out, quoted[i]);
        buffer_add(q->out, STR(",\"kind\":"));
        add_json_text(q->out, str_from(node_kind_name(node)));
        buffer_add(q->out, node->is_entry_point ? STR(",\"entry_point\":true}") : STR("}"));
    }
    buffer_free(&name);
    buffer_add(q->out, STR("],\n\"edges\":["));
    add_edges(q, is_chosen, quoted, false);
    buffer_add(q->out, STR("],\n\"broken\":["));
    add_edges(q, is_chosen, quoted, true);
    buffer_add(q->out, STR("]}\n"));
}

/* In a label Graphviz reads escapes such as \N, and entities such as &amp;. */
static void add_dot_text(struct buffer *out, struct str text)
{
    struct buffer printable = {0};

    text_add_printable(&printable, text);
    buffer_add_char(out, '"');
    for (size_t i = 0; i < printable.len; i++) {
        char c = printable.bytes[i];

        if (c == '"' || c == '\\')
            buffer_add_char(out, '\\');
        buffer_add_char(out, c);
        if (c == '&')
            buffer_add(out, STR("amp;"));
    }
    buffer_add_char(out, '"');
    buffer_free(&printable);
}

static void add_dot_node(const struct question *q, struct web_node *node)
{
    buffer_format(q->out, "  n%" PRIu32 " [label=", node->index);
    add_dot_text(q->out, node_name(q->web, node));
    if (!node->entry)
        buffer_add(q->out, STR(", color=red, fontcolor=red, style=dashed"));
    else if (node->kind == KIND_FOLDER)
        buffer_add(q->out, STR(", shape=folder"));
    buffer_add(q->out, node->is_entry_point ? STR(", peripheries=2];\n") : STR("];\n"));
}

void graph_as_dot(const struct question *q)
{
    static const char *const styles[2][2] = {{" [style=dashed]", " [style=dashed, color=red]"},
                                             {"", " [color=red]"}};
    const web_node_list *nodes = &q->web->nodes;
    const bool *is_chosen = choose_nodes(q);

    buffer_add(q->out, STR("digraph assets {\n  rankdir=LR;\n  node [shape=box];\n"));
    for (size_t i = 0; i < nodes->count; i++)
        if (is_chosen[i])
            add_dot_node(q, nodes->items[i]);
    for (size_t i = 0; i < nodes->count; i++)
        for (const struct edge *edge = nodes->items[i]->uses; edge; edge = edge->next_use)
            if (is_chosen[i] && is_chosen[edge->to->index])
                buffer_format(q->out, "  n%zu -> n%" PRIu32 "%s;\n", i, edge->to->index,
                              styles[edge_is_use(edge)][edge->fault != 0]);
    buffer_add(q->out, STR("}\n"));
}
