#include "graph/assets.h"

#include "base/path.h"
#include "graph/reach.h"

static struct asset_node *add_node(struct asset_graph *assets, struct asset_node model)
{
    struct asset_node *node = arena_copy(&assets->arena, &model, 1, sizeof model);

    node->index = (uint32_t)assets->nodes.count;
    LIST_ADD(&assets->arena, &assets->nodes, node);
    return node;
}

struct asset_node *assets_find(const struct asset_graph *assets, const struct entry *entry)
{
    return index_get(&assets->by_entry, hash_pointer(entry), NULL, NULL);
}

struct asset_node *assets_find_missing(const struct asset_graph *assets, const struct link *link)
{
    return index_get(&assets->missing_by_link, hash_pointer(link), NULL, NULL);
}

struct asset_node *assets_node(struct asset_graph *assets, struct tree *tree,
                               const struct entry *entry)
{
    void **place = index_place(&assets->arena, &assets->by_entry, hash_pointer(entry), NULL, NULL);

    if (!*place) {
        unsigned kind = tree_is_folder(tree, entry) ? KIND_FOLDER : 0;

        *place = add_node(assets, (struct asset_node){.entry = entry, .tree = tree, .kind = kind});
    }
    return *place;
}

struct str assets_show_path(struct asset_graph *assets, struct tree *tree, struct str path)
{
    struct str working_folder = assets->working_folder;

    if (path.len && str_eq(tree_location(tree), working_folder))
        return path;
    return path_relative(&assets->arena, path_join(&assets->arena, tree_location(tree), path),
                         working_folder);
}

struct str asset_name(struct asset_graph *assets, struct asset_node *node)
{
    if (!node->name.len && node->entry)
        node->name = assets_show_path(assets, node->tree, node->entry->path);
    return node->name;
}

bool asset_is_file(const struct asset_node *node)
{
    return node->entry && node->kind != KIND_FOLDER;
}

bool edge_is_use(const struct edge *edge)
{
    return edge->type != EDGE_WEAK;
}

enum edge_type link_type(const struct link *link)
{
    if (!link->reference)
        return EDGE_IMPLIED;
    const struct site *site = link->site;
    bool names_folder = link->to && link->to->entry->type == ENTRY_FOLDER && !site->takes_folder;
    return site->is_weak || names_folder ? EDGE_WEAK : EDGE_WRITTEN;
}

struct fallback link_shown_key(const struct link *link)
{
    const struct reference *reference = link->reference;
    const struct fallback *other = link->fallback;

    if (!other && reference->key.space->is_opaque)
        other = reference->fallback;
    if (other && !other->key.space->is_opaque)
        return *other;
    return first_key(reference);
}

static void index_faults(struct asset_graph *assets, struct asset_project *project)
{
    const finding_list *findings = &project->graph->findings;

    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];

        if (!finding->link || finding->severity < SEVERITY_WARNING)
            continue;
        void **place =
            index_place(&assets->arena, &project->faults, hash_pointer(finding->link), NULL, NULL);
        if (!*place || ((struct finding *)*place)->severity < finding->severity)
            *place = finding;
    }
}

static void gather_nodes(struct asset_graph *assets, struct asset_project *project)
{
    const struct graph *graph = project->graph;

    project->nodes = ARENA_ARRAY(&assets->arena, struct asset_node *, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->asset)
            continue;
        struct asset_node *node = project->nodes[i] = assets_node(assets, graph->tree, file->entry);
        node->files = arena_copy(&assets->arena, &(struct asset_file){project, file, node->files},
                                 1, sizeof(struct asset_file));
        node->is_entry_point |= file->is_entry_point;
        if (!node->kind)
            node->kind = file->kind ? file->kind : kind_by_extension(file->entry->name);
    }
    for (size_t i = 0; i < graph->files.count; i++)
        if (graph->files.items[i]->asset)
            project->nodes[i] =
                assets_node(assets, graph->tree, graph->files.items[i]->asset->entry);
}

/* All of a node's edges are added together, so a repeated edge is the latest of its target. */
static struct edge *edge_between(struct asset_graph *assets, struct asset_node *from,
                                 struct asset_node *to)
{
    if (to->users && to->users->from == from)
        return to->users;
    struct edge *edge = ARENA_NEW(&assets->arena, struct edge);
    *edge = (struct edge){.from = from, .to = to, .next_user = to->users};
    if (from->uses)
        from->last_use->next_use = edge;
    else
        from->uses = edge;
    to->users = from->last_use = edge;
    return edge;
}

static void add_alias(struct asset_graph *assets, struct asset_node *from, struct asset_node *to)
{
    struct edge *edge = to && to != from ? edge_between(assets, from, to) : NULL;

    if (edge && !edge_is_use(edge)) {
        edge->type = EDGE_ALIAS;
        edge->link = NULL;
    }
}

static void expand_folder(struct asset_graph *assets, struct asset_node *folder)
{
    if (folder->is_expanded || folder->kind != KIND_FOLDER)
        return;
    folder->is_expanded = true;

    const struct listing *listing = tree_list(folder->tree, folder->entry);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++) {
        struct asset_node *node =
            e->type == ENTRY_FOLDER ? assets_node(assets, folder->tree, e) : assets_find(assets, e);

        add_alias(assets, folder, node);
        if (e->type == ENTRY_FOLDER)
            expand_folder(assets, node);
    }
}

static struct asset_node *missing_node(struct asset_graph *assets,
                                       const struct asset_project *project, const struct link *link)
{
    struct fallback shown = link_shown_key(link);
    struct str id = str_format(&assets->arena, "%p %p %.*s %.*s", (const void *)project,
                               (const void *)shown.key.space, STR_ARG(shown.key.scope),
                               STR_ARG(shown.key.text));
    void **place = map_place(&assets->arena, &assets->missing_by_key, id);

    if (!*place)
        *place = add_node(assets, (struct asset_node){.name = shown.written});
    *index_place(&assets->arena, &assets->missing_by_link, hash_pointer(link), NULL, NULL) = *place;
    return *place;
}

static struct edge *add_reference(struct asset_graph *assets, struct asset_node *from,
                                  struct asset_node *to, const struct link *link,
                                  enum edge_type type)
{
    struct edge *edge = edge_between(assets, from, to);
    const struct site *site = link->reference ? link->site : NULL;

    if (!edge->link || (link->reference && (type > edge->type || !edge->link->reference)))
        edge->link = link;
    if (type > edge->type)
        edge->type = type;
    edge->count += link->reference != NULL;
    edge->is_required |= site && !site->is_mention &&
                         (site->missing == SEVERITY_DEFAULT || site->missing == SEVERITY_ERROR);
    return edge;
}

static void connect_link(struct asset_graph *assets, const struct asset_project *project,
                         struct asset_node *from, const struct link *link)
{
    const struct finding *fault = index_get(&project->faults, hash_pointer(link), NULL, NULL);
    struct asset_node *to = link->to ? project->nodes[link->to->index] : NULL;
    enum edge_type type = link_type(link);

    if (link->relies_on && project->nodes[link->relies_on->index] != from)
        add_reference(assets, from, project->nodes[link->relies_on->index], link, EDGE_WEAK);
    if (!to && fault && link->reference && !link_is_inner(link))
        to = missing_node(assets, project, link);
    if (!to || to == from)
        return;
    struct edge *edge = add_reference(assets, from, to, link, type);
    if (fault && fault->severity > edge->fault)
        edge->fault = fault->severity;
    if (type == EDGE_WRITTEN && link->site->takes_folder)
        expand_folder(assets, to);
}

static void connect_node(struct asset_graph *assets, struct asset_node *node)
{
    for (const struct asset_file *m = node->files; m; m = m->next) {
        for (const struct link *link = m->file->links; link; link = next_link(link))
            connect_link(assets, m->project, node, link);
        for (const struct file *side = m->file->sidecars; side; side = side->next_sidecar)
            for (const struct link *link = side->links; link; link = next_link(link))
                connect_link(assets, m->project, node, link);
    }
    if (node->entry && node->entry->type == ENTRY_LINK)
        add_alias(assets, node, assets_find(assets, tree_follow(node->tree, node->entry)));
}

static void connect_claimants(struct asset_graph *assets, const struct asset_project *project)
{
    for (size_t i = 0; i < project->graph->symbols.count; i++) {
        const struct symbol *taken = project->graph->symbols.items[i];

        if (!taken->is_referenced || !taken->asset)
            continue;
        for (const struct symbol *other = taken; (other = next_claimant(taken, other));)
            add_alias(assets, project->nodes[taken->asset->index],
                      project->nodes[other->asset->index]);
    }
}

static void gather_gaps(struct asset_graph *assets, const struct asset_project *project)
{
    for (size_t i = 0; i < project->graph->gaps.count; i++) {
        const struct gap *gap = &project->graph->gaps.items[i];
        struct asset_node *node = gap->file ? project->nodes[gap->file->index] : NULL;

        if (node && !node->gap && !(gap->hides_little && gap->file->scheme))
            node->gap = gap->reason;
        LIST_ADD(&assets->arena, &assets->gaps, (struct asset_gap){gap, project, node});
    }
}

/* A missing asset, or a folder that no engine counts, is reached if one of its users is. */
static bool is_reached(const struct asset_node *node)
{
    if (node->files)
        return node->files->file->is_reached;
    for (const struct edge *edge = node->users; edge; edge = edge->next_user)
        if (edge_is_use(edge) && edge->from->is_reached)
            return true;
    return false;
}

void assets_add_project(struct asset_graph *assets, struct graph *graph, const glob_list *exclude)
{
    LIST_ADD(&assets->arena, &assets->projects, (struct asset_project){graph, exclude});
}

void assets_build(struct asset_graph *assets)
{
    struct asset_project *projects = assets->projects.items;
    size_t files = 0;

    for (size_t i = 0; i < assets->projects.count; i++)
        files += projects[i].graph->files.count;
    index_reserve(&assets->arena, &assets->by_entry, files);
    for (size_t i = 0; i < assets->projects.count; i++) {
        index_faults(assets, &projects[i]);
        gather_nodes(assets, &projects[i]);
        gather_gaps(assets, &projects[i]);
    }
    reach_across_projects(assets);
    for (size_t i = 0; i < assets->nodes.count; i++)
        connect_node(assets, assets->nodes.items[i]);
    for (size_t i = 0; i < assets->projects.count; i++)
        connect_claimants(assets, &projects[i]);
    for (size_t i = 0; i < assets->nodes.count; i++)
        assets->nodes.items[i]->is_reached = is_reached(assets->nodes.items[i]);
}
