#include "graph/graph.h"

#include <stdlib.h>

#include "base/path.h"
#include "tree/renames.h"

enum {
    FILES_PER_PAGE = 512
};

struct graph *graph_new(struct tree *tree, const struct entry *root, unsigned jobs)
{
    struct graph *graph = must_have(calloc(1, sizeof *graph));

    graph->tree = tree;
    graph->root = graph->main_file = root;
    graph->jobs = jobs;
    return graph;
}

void graph_free(struct graph *graph)
{
    if (!graph)
        return;
    for (size_t i = 0; i < graph->readings.count; i++) {
        if (i + PREFETCH_DISTANCE < graph->readings.count)
            PREFETCH(graph->readings.items[i + PREFETCH_DISTANCE]->facts);
        facts_release(graph->readings.items[i]->facts);
    }
    arena_free(&graph->arena);
    free(graph);
}

const struct file *graph_find_file(const struct graph *graph, const struct entry *entry)
{
    size_t page = entry ? entry->id / FILES_PER_PAGE : SIZE_MAX;

    if (page >= graph->internal.pages.count || !graph->internal.pages.items[page])
        return NULL;
    return graph->internal.pages.items[page][entry->id % FILES_PER_PAGE];
}

const struct file *graph_file_at(const struct graph *graph, struct str path)
{
    return graph ? graph_find_file(graph, tree_find(graph->tree, path)) : NULL;
}

const struct file *graph_former_file(const struct graph *graph, const struct file *file)
{
    return graph_file_at(graph->base, renamed_from(graph->renames, file->entry->path));
}

const struct file *graph_counterpart(const struct graph *graph, const struct tree *tree,
                                     const struct entry *entry)
{
    return graph && graph->tree == tree ? graph_find_file(graph, entry)
                                        : graph_file_at(graph, entry->path);
}

bool graph_is_generated(const struct graph *graph, struct str path)
{
    struct str root = graph->root->path;

    return graph->generated && path_is_within(path, root) &&
           globs_match(graph->generated, path_below(path, root));
}

/* A project has pages only for its own part of the tree, which may hold thousands of projects. */
static struct file **place_of(struct graph *graph, const struct entry *entry)
{
    size_t page = entry->id / FILES_PER_PAGE;

    while (graph->internal.pages.count <= page)
        LIST_ADD(&graph->arena, &graph->internal.pages, NULL);
    if (!graph->internal.pages.items[page])
        graph->internal.pages.items[page] =
            ARENA_ARRAY(&graph->arena, struct file *, FILES_PER_PAGE);
    return &graph->internal.pages.items[page][entry->id % FILES_PER_PAGE];
}

struct file *graph_file(struct graph *graph, const struct entry *entry)
{
    struct file **place = place_of(graph, entry);

    if (!*place) {
        *place = ARENA_NEW(&graph->arena, struct file);
        (*place)->entry = entry;
        (*place)->index = (uint32_t)graph->files.count;
        LIST_ADD(&graph->arena, &graph->files, *place);
    }
    return *place;
}

void graph_add_traits(struct graph *graph, const struct file *file, struct file_traits traits)
{
    struct file *changed = graph_edit_file(graph, file);

    if (traits.kind)
        changed->kind = traits.kind;
    if (traits.formats || traits.takes_any_format)
        changed->formats = traits.formats;
    if (traits.unread && !file->unread)
        changed->unread = traits.unread;
    changed->is_entry_point |= traits.is_entry_point;
    changed->can_be_unused |= traits.can_be_unused;
}

void graph_add_reading(struct graph *graph, const struct file *file, unsigned part, unsigned role)
{
    struct reading *reading = ARENA_NEW(&graph->arena, struct reading);

    *reading = (struct reading){.file = file, .part = part, .role = role, .next = file->readings};
    graph_edit_file(graph, file)->readings = reading;
    LIST_ADD(&graph->arena, &graph->readings, reading);
}

const struct file *file_subject(const struct file *file)
{
    return file->asset ? file->asset : file;
}

void graph_report(struct graph *graph, const struct finding *finding)
{
    LIST_ADD(&graph->arena, &graph->findings, *finding);
}

struct finding finding_at(const struct link *link, enum rule rule, enum severity severity)
{
    return (struct finding){
        .rule = rule,
        .severity = severity,
        .is_severity_chosen = link->site->is_severity_chosen,
        .path = link->from->entry->path,
        .span = link->reference->span,
        .target = link->reference->written,
        .link = link,
    };
}

struct str graph_show_path(struct graph *graph, struct str path)
{
    if (str_starts(path, STR("/")))
        return path;
    return path_relative(&graph->arena, path, graph->root->path);
}
