/* The search is breadth first, so `reached_by` gives a shortest way. */
#include "graph/reach.h"

struct reach_item {
    struct graph *graph;
    const struct file *file;
};

struct reach_search {
    const struct asset_graph *assets; /* null within one project */
    struct arena arena;
    struct reach_item *queue;
    size_t count;
    struct index expanded; /* the folders and shared ids whose members are all reached */
};

static bool is_use(const struct link *link)
{
    return link->to && !link->site->is_weak;
}

const struct symbol *next_claimant(const struct symbol *taken, const struct symbol *previous)
{
    const struct symbol *other = previous->next;

    if (!other || !taken->file->scheme || !taken->definition->key.space->duplicate_rule)
        return NULL;
    while (other && (!other->asset || other->definition->rank != taken->definition->rank))
        other = other->next;
    return other;
}

static void enqueue(struct reach_search *search, struct graph *graph, const struct file *file,
                    const struct link *way)
{
    if (!file || file->is_reached)
        return;
    struct file *reached = graph_edit_file(graph, file);
    reached->is_named = reached->is_reached = true;
    reached->reached_by = way;
    search->queue[search->count++] = (struct reach_item){graph, file};
}

/* Reaches the entry's file in every project of the search. */
static void reach_entry(struct reach_search *search, struct graph *graph, const struct entry *entry,
                        const struct link *way)
{
    const struct asset_node *node = search->assets ? assets_find(search->assets, entry) : NULL;

    if (!node)
        enqueue(search, graph, graph_find_file(graph, entry), way);
    for (const struct asset_file *f = node ? node->files : NULL; f; f = f->next)
        enqueue(search, f->project->graph, f->file, way);
}

static void reach_file(struct reach_search *search, struct graph *graph, const struct file *file,
                       const struct link *way)
{
    if (search->assets && !file->is_reached)
        reach_entry(search, graph, file->entry, way);
    enqueue(search, graph, file, way);
}

static void reach_folder(struct reach_search *search, struct graph *graph,
                         const struct entry *folder, const struct link *way)
{
    if (!index_add(&search->arena, &search->expanded, hash_pointer(folder)))
        return;
    const struct listing *listing = tree_list(graph->tree, folder);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++) {
        reach_entry(search, graph, e, way);
        if (e->type == ENTRY_FOLDER)
            reach_folder(search, graph, e, way);
    }
}

static void follow_link(struct reach_search *search, struct graph *graph, const struct link *link)
{
    const struct symbol *taken = link->symbol;

    reach_file(search, graph, link->to, link);
    if (link->to->asset)
        reach_file(search, graph, link->to->asset, link);
    if (taken && next_claimant(taken, taken) &&
        index_add(&search->arena, &search->expanded, hash_pointer(taken)))
        for (const struct symbol *other = taken; (other = next_claimant(taken, other));)
            reach_file(search, graph, other->asset, link);
    if (link->site->takes_folder && tree_is_folder(graph->tree, link->to->entry))
        reach_folder(search, graph, link->to->entry, link);
}

static void visit(struct reach_search *search, struct graph *graph, const struct file *file)
{
    if (file_hides_references(file) &&
        (!graph->reached_opaque || file->index < graph->reached_opaque->index))
        graph->reached_opaque = file;
    if (file->entry->type == ENTRY_LINK)
        reach_entry(search, graph, tree_follow(graph->tree, file->entry), file->reached_by);
    for (const struct file *sidecar = file->sidecars; sidecar; sidecar = sidecar->next_sidecar)
        enqueue(search, graph, sidecar, file->reached_by);
    for (const struct link *link = file->links; link; link = next_link(link))
        if (is_use(link))
            follow_link(search, graph, link);
}

static void forget(struct graph *graph)
{
    graph->reached_opaque = NULL;
    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph_edit_file(graph, graph->files.items[i]);

        file->is_named = file->is_reached = false;
        file->reached_by = NULL;
    }
}

static void reach_entry_points(struct reach_search *search, struct graph *graph)
{
    for (size_t i = 0; i < graph->files.count; i++)
        if (graph->files.items[i]->is_entry_point)
            reach_file(search, graph, graph->files.items[i], NULL);
}

static void mark_named_by_unreached(struct graph *graph)
{
    for (size_t i = 0; i < graph->files.count; i++) {
        if (graph->files.items[i]->is_reached)
            continue;
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (is_use(link) && link->to != link->from)
                graph_edit_file(graph, link->to)->is_named = true;
    }
}

static void search_projects(const struct asset_graph *assets, const struct asset_project *projects,
                            size_t count)
{
    struct reach_search search = {.assets = assets};
    size_t files = 0;

    for (size_t i = 0; i < count; i++) {
        forget(projects[i].graph);
        files += projects[i].graph->files.count;
    }
    search.queue = arena_room(&search.arena, files, sizeof *search.queue);
    for (size_t i = 0; i < count; i++)
        reach_entry_points(&search, projects[i].graph);
    for (size_t next = 0; next < search.count; next++)
        visit(&search, search.queue[next].graph, search.queue[next].file);
    for (size_t i = 0; i < count; i++)
        mark_named_by_unreached(projects[i].graph);
    arena_free(&search.arena);
}

void graph_reach(struct graph *graph)
{
    search_projects(NULL, &(struct asset_project){graph}, 1);
}

void reach_across_projects(const struct asset_graph *assets)
{
    if (assets->projects.count > 1)
        search_projects(assets, assets->projects.items, assets->projects.count);
}
