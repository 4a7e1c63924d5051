/* The viewer: viewer/page.html with its style, its scripts and the data. model.js reads that. */
#include <inttypes.h>

#include "base/path.h"
#include "check/select.h"
#include "query/answer.h"
#include "query/spare.h"
#include "query/weight.h"
#include "rules/table.h"

static const struct {
    const char *name;
    const unsigned char *text; /* it ends in NUL */
} parts[] = {
#include "src/query/viewer.inc"
};

static struct str part_named(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (str_is(name, parts[i].name))
            return str_from((const char *)parts[i].text);
    return STR("");
}

static void add_nodes(const struct question *q)
{
    struct web *web = q->web;
    const uint64_t *kept = weigh_kept(web);
    struct walk live = walk_from_entry_points(web);

    buffer_add(q->out, STR(",\n\"nodes\":["));
    for (size_t i = 0; i < web->nodes.count; i++) {
        struct web_node *node = web->nodes.items[i];
        int64_t reached_from = live.way[i] ? (int64_t)live.way[i]->from->index : -1;

        add_json_item(q->out);
        buffer_add_char(q->out, '[');
        add_json_text(q->out, node_name(web, node));
        buffer_format(q->out, ",\"%s\",%" PRIu64 ",%" PRIu64 ",%d,%" PRId64 "]",
                      node_kind_name(node), node->bytes, kept[i], node->is_entry_point,
                      reached_from);
    }
    buffer_add_char(q->out, ']');
}

static void add_edges(const struct question *q)
{
    const web_node_list *nodes = &q->web->nodes;
    mention_list mentions = {0};
    size_t next = 0;

    for (size_t i = 0; i < nodes->count; i++)
        for (const struct edge *edge = nodes->items[i]->uses; edge; edge = edge->next_use)
            if (edge->link)
                LIST_ADD(&q->web->arena, &mentions, (struct mention){edge->link, edge->from});
    locate_mentions(q->web, &mentions);
    buffer_add(q->out, STR(",\n\"edges\":["));
    for (size_t i = 0; i < nodes->count; i++) {
        for (const struct edge *edge = nodes->items[i]->uses; edge; edge = edge->next_use) {
            const struct place *place = edge->link ? &mentions.items[next++].place : NULL;
            bool is_in_asset = place && edge->link->from->entry == edge->from->entry;

            add_json_item(q->out);
            buffer_format(q->out, "[%zu,%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%d,%d]", i,
                          edge->to->index, is_in_asset ? place->location.start.line : 0,
                          edge->count, !edge_is_use(edge), edge->fault != 0);
        }
    }
    buffer_add_char(q->out, ']');
}

/* The findings of the projects from `first` on that share its root. Returns the one after them. */
static size_t select_root(struct web *web, size_t first, struct report *report)
{
    const struct web_project *projects = web->projects.items;
    LIST(struct analysis *) analyses = {0};
    size_t end = first;

    for (; end < web->projects.count && projects[end].graph->root == projects[first].graph->root;
         end++)
        LIST_ADD(&web->arena, &analyses, projects[end].analysis);
    report->results =
        select_shared_findings(report, analyses.items, analyses.count, web->run->working_folder);
    results_locate(&report->arena, &report->results, projects[first].graph->tree, SEVERITY_NOTE,
                   web->run->options.jobs);
    return end;
}

static void add_finding(const struct question *q, const struct result *result)
{
    struct file *file = graph_file_at(result->graph, result->place.path);
    const struct web_node *node = file ? web_find(q->web, file_subject(file)->entry) : NULL;

    add_json_item(q->out);
    buffer_format(q->out, "[\"%s\",\"%s\",%" PRId64 ",%" PRIu32 ",",
                  severity_name(result->severity), rule_row(result->rule)->name,
                  node ? (int64_t)node->index : -1, result->place.location.start.line);
    add_json_text(q->out, result->place.shown_path);
    buffer_add_char(q->out, ',');
    add_json_text(q->out, result_sentence(&q->web->arena, result));
    buffer_add_char(q->out, ',');
    add_json_text(q->out, result->help);
    buffer_add_char(q->out, ']');
}

/* Unused assets have a list of their own. */
static void add_findings(const struct question *q)
{
    buffer_add(q->out, STR(",\n\"findings\":["));
    for (size_t next = 0; next < q->web->projects.count;) {
        struct report report = {0};

        next = select_root(q->web, next, &report);
        for (size_t i = 0; i < report.results.count; i++) {
            const struct result *result = &report.results.items[i];

            if (result->rule != RULE_UNUSED_ASSET || result->severity != SEVERITY_NOTE)
                add_finding(q, result);
        }
        arena_free(&report.arena);
    }
    buffer_add_char(q->out, ']');
}

static void add_spares(const struct question *q)
{
    struct spares spares = find_spares(q->web);
    const spare_list *lists[] = {&spares.unused, &spares.withheld};

    buffer_format(q->out, ",\n\"trust\":\"%s\",\"caveats\":", spares.trust);
    add_json_texts(q->out, &spares.caveats);
    buffer_add(q->out, STR(",\n\"spares\":["));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t k = 0; k < lists[i]->count; k++) {
            add_json_item(q->out);
            buffer_format(q->out, "[%" PRIu32 ",", lists[i]->items[k].node->index);
            add_json_text(q->out, lists[i]->items[k].reason);
            buffer_add_char(q->out, ']');
        }
    }
    buffer_add_char(q->out, ']');
}

static void add_data(const struct question *q)
{
    struct web *web = q->web;
    web_node_list starts = q->target ? target_starts(web, q->target) : (web_node_list){0};
    struct str title = web->run->working_folder;

    if (web->projects.count == 1) {
        const struct graph *graph = web->projects.items[0].graph;

        title = graph->root->path.len ? graph->root->path : tree_location(graph->tree);
    }
    web_weigh(web, &web->nodes);
    buffer_add(q->out, STR("{\"title\":"));
    add_json_text(q->out, path_name(title));
    buffer_format(q->out, ",\"start\":%" PRId64,
                  starts.count ? (int64_t)starts.items[0]->index : -1);
    add_nodes(q);
    add_edges(q);
    add_findings(q);
    add_spares(q);
    buffer_add_char(q->out, '}');
}

/* In the page, {{data}} stands for the data and {{NAME}} for the file of that name. */
void graph_as_html(const struct question *q)
{
    struct str rest = part_named(STR("page.html"));

    for (size_t open; (open = str_find(rest, 0, STR("{{"))) != NOT_FOUND;) {
        size_t close = str_find(rest, open, STR("}}"));
        struct str name = str_slice(rest, open + 2, close);

        buffer_add(q->out, str_slice(rest, 0, open));
        if (str_is(name, "data"))
            add_data(q);
        else
            buffer_add(q->out, part_named(name));
        rest = str_skip(rest, close + 2);
    }
    buffer_add(q->out, rest);
}
