#include "query/web.h"

#include "base/path.h"

static struct web_node *add_node(struct web *web, struct web_node model)
{
    struct web_node *node = arena_copy(&web->arena, &model, 1, sizeof model);

    node->index = (uint32_t)web->nodes.count;
    LIST_ADD(&web->arena, &web->nodes, node);
    return node;
}

struct web_node *web_find(const struct web *web, const struct entry *entry)
{
    return index_get(&web->by_entry, hash_pointer(entry), NULL, NULL);
}

struct web_node *web_find_missing(const struct web *web, const struct link *link)
{
    return index_get(&web->missing_by_link, hash_pointer(link), NULL, NULL);
}

struct web_node *web_node(struct web *web, struct tree *tree, const struct entry *entry)
{
    void **place = index_place(&web->arena, &web->by_entry, hash_pointer(entry), NULL, NULL);

    if (!*place) {
        unsigned kind = tree_is_folder(tree, entry) ? KIND_FOLDER : 0;

        *place = add_node(web, (struct web_node){.entry = entry, .tree = tree, .kind = kind});
    }
    return *place;
}

struct str web_show_path(struct web *web, struct tree *tree, struct str path)
{
    struct str working_folder = web->run->working_folder;

    if (path.len && str_eq(tree_location(tree), working_folder))
        return path;
    return path_relative(&web->arena, path_join(&web->arena, tree_location(tree), path),
                         working_folder);
}

struct str node_name(struct web *web, struct web_node *node)
{
    if (!node->name.len && node->entry)
        node->name = web_show_path(web, node->tree, node->entry->path);
    return node->name;
}

bool node_is_file(const struct web_node *node)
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
    const struct site *site = link->reference->site;
    bool names_folder = link->to && link->to->entry->type == ENTRY_FOLDER && !site->takes_folder;
    return site->is_weak || names_folder ? EDGE_WEAK : EDGE_WRITTEN;
}

struct fallback link_wording(const struct link *link)
{
    const struct reference *reference = link->reference;
    const struct fallback *other = link->fallback;

    if (!other && reference->key.space->is_opaque)
        other = reference->fallback;
    if (other && !other->key.space->is_opaque)
        return *other;
    return first_key(reference);
}

static void index_faults(struct web *web, struct web_project *project)
{
    const finding_list *findings = &project->graph->findings;

    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];

        if (!finding->link || finding->severity < SEVERITY_WARNING)
            continue;
        void **place =
            index_place(&web->arena, &project->faults, hash_pointer(finding->link), NULL, NULL);
        if (!*place || ((struct finding *)*place)->severity < finding->severity)
            *place = finding;
    }
}

static void gather_nodes(struct web *web, struct web_project *project)
{
    const struct graph *graph = project->graph;

    index_reserve(&web->arena, &web->by_entry, graph->files.count);
    project->nodes = ARENA_ARRAY(&web->arena, struct web_node *, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->asset)
            continue;
        struct web_node *node = project->nodes[i] = web_node(web, graph->tree, file->entry);
        node->memberships =
            arena_copy(&web->arena, &(struct membership){project, file, node->memberships}, 1,
                       sizeof(struct membership));
        node->is_entry_point |= file->is_entry_point;
        if (!node->kind)
            node->kind = file->kind ? file->kind : kind_by_extension(file->entry->name);
    }
    for (size_t i = 0; i < graph->files.count; i++)
        if (graph->files.items[i]->asset)
            project->nodes[i] = web_node(web, graph->tree, graph->files.items[i]->asset->entry);
}

/* A node's edges are added in one go, so an equal edge is its target's latest. */
static struct edge *join(struct web *web, struct web_node *from, struct web_node *to)
{
    if (to->users && to->users->from == from)
        return to->users;
    struct edge *edge = ARENA_NEW(&web->arena, struct edge);
    *edge = (struct edge){.from = from, .to = to, .next_user = to->users};
    if (from->uses)
        from->last_use->next_use = edge;
    else
        from->uses = edge;
    to->users = from->last_use = edge;
    return edge;
}

static void stand_for(struct web *web, struct web_node *from, struct web_node *to)
{
    struct edge *edge = to && to != from ? join(web, from, to) : NULL;

    if (edge && !edge_is_use(edge)) {
        edge->type = EDGE_STANDS_FOR;
        edge->link = NULL;
    }
}

static void spread_folder(struct web *web, struct web_node *folder)
{
    if (folder->is_spread || folder->kind != KIND_FOLDER)
        return;
    folder->is_spread = true;

    const struct listing *listing = tree_list(folder->tree, folder->entry);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++) {
        struct web_node *node =
            e->type == ENTRY_FOLDER ? web_node(web, folder->tree, e) : web_find(web, e);

        stand_for(web, folder, node);
        if (e->type == ENTRY_FOLDER)
            spread_folder(web, node);
    }
}

static struct web_node *missing_node(struct web *web, const struct web_project *project,
                                     const struct link *link)
{
    struct fallback wording = link_wording(link);
    struct str id = str_format(&web->arena, "%p %p %.*s %.*s", (const void *)project,
                               (const void *)wording.key.space, STR_ARG(wording.key.scope),
                               STR_ARG(wording.key.text));
    void **place = map_place(&web->arena, &web->missing_by_key, id);

    if (!*place)
        *place = add_node(web, (struct web_node){.name = wording.written});
    *index_place(&web->arena, &web->missing_by_link, hash_pointer(link), NULL, NULL) = *place;
    return *place;
}

static struct edge *add_reference(struct web *web, struct web_node *from, struct web_node *to,
                                  const struct link *link, enum edge_type type)
{
    struct edge *edge = join(web, from, to);
    enum severity missing = link->reference ? link->reference->site->missing : SEVERITY_OFF;

    if (!edge->link || (link->reference && (type > edge->type || !edge->link->reference)))
        edge->link = link;
    if (type > edge->type)
        edge->type = type;
    edge->count += link->reference != NULL;
    edge->is_vital |= missing == SEVERITY_DEFAULT || missing == SEVERITY_ERROR;
    return edge;
}

static void connect_link(struct web *web, const struct web_project *project, struct web_node *from,
                         const struct link *link)
{
    const struct finding *fault = index_get(&project->faults, hash_pointer(link), NULL, NULL);
    struct web_node *to = link->to ? project->nodes[link->to->index] : NULL;
    enum edge_type type = link_type(link);

    if (link->relies_on && project->nodes[link->relies_on->index] != from)
        add_reference(web, from, project->nodes[link->relies_on->index], link, EDGE_WEAK);
    if (!to && fault && link->reference)
        to = missing_node(web, project, link);
    if (!to || to == from)
        return;
    struct edge *edge = add_reference(web, from, to, link, type);
    if (fault && fault->severity > edge->fault)
        edge->fault = fault->severity;
    if (type == EDGE_WRITTEN && link->reference->site->takes_folder)
        spread_folder(web, to);
}

static void connect_node(struct web *web, struct web_node *node)
{
    for (const struct membership *m = node->memberships; m; m = m->next) {
        for (const struct link *link = m->file->links; link; link = link->next)
            connect_link(web, m->project, node, link);
        for (const struct file *side = m->file->sidecars; side; side = side->next_sidecar)
            for (const struct link *link = side->links; link; link = link->next)
                connect_link(web, m->project, node, link);
    }
    if (node->entry && node->entry->type == ENTRY_LINK)
        stand_for(web, node, web_find(web, tree_follow(node->tree, node->entry)));
}

/* Of assets that claim one key the engine may take any, as in graph_reach. */
static void connect_rivals(struct web *web, const struct web_project *project)
{
    for (size_t i = 0; i < project->graph->symbols.count; i++) {
        const struct symbol *taken = project->graph->symbols.items[i];

        if (!taken->next || !taken->is_referenced || !taken->asset || !taken->file->scheme ||
            !taken->definition->key.space->duplicate_rule)
            continue;
        for (const struct symbol *rival = taken->next; rival; rival = rival->next)
            if (rival->asset && rival->definition->rank == taken->definition->rank)
                stand_for(web, project->nodes[taken->asset->index],
                          project->nodes[rival->asset->index]);
    }
}

void web_open(struct web *web, struct run *run, bool has_all_rules)
{
    struct analysis_options options = {.jobs = run->options.jobs,
                                       .stops_at_references = !has_all_rules};

    web->run = run;
    for (size_t i = 0; i < run->workspaces.count; i++) {
        const struct workspace *workspace = &run->workspaces.items[i];

        for (size_t k = 0; k < workspace->projects.count; k++) {
            struct analysis *analysis =
                analyse(workspace->projects.items[k], workspace->tree, &options);

            if (analysis)
                LIST_ADD(&web->arena, &web->projects,
                         (struct web_project){analysis, analysis->graph});
        }
    }
    for (size_t i = 0; i < web->projects.count; i++) {
        index_faults(web, &web->projects.items[i]);
        gather_nodes(web, &web->projects.items[i]);
    }
    for (size_t i = 0; i < web->nodes.count; i++)
        connect_node(web, web->nodes.items[i]);
    for (size_t i = 0; i < web->projects.count; i++)
        connect_rivals(web, &web->projects.items[i]);
}

void web_close(struct web *web)
{
    for (size_t i = 0; i < web->projects.count; i++)
        analysis_free(web->projects.items[i].analysis);
    arena_free(&web->arena);
}
