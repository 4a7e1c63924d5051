#include "query/target.h"

#include "base/nearest.h"
#include "base/path.h"
#include "os/files.h"
#include "os/paths.h"

struct finder {
    struct asset_graph *assets;
    struct target *target;
    struct str path;     /* absolute */
    struct str bare;     /* as a GUID: without dashes and braces */
    struct map is_added; /* by name */
    asset_list definers; /* of ids */
};

struct str target_path(struct arena *arena, struct str given, struct str working_folder)
{
    struct str path = os_absolute_path(arena, given, working_folder);
    struct str real;

    /* Where the disk ignores case, the tree has the disk's spelling and not the user's. */
    if (!os_real_path(arena, path.ptr, &real) && str_eq_nocase(real, path))
        return real;
    /* A commit's names must not be led astray by links that only the disk has. */
    if (path_is_within(path, working_folder))
        return path;
    for (struct str folder = path_folder(path); folder.len > 1; folder = path_folder(folder))
        if (!os_real_path(arena, str_copy(arena, folder).ptr, &real))
            return path_join(arena, real, path_below(path, folder));
    return path;
}

static void add(struct finder *f, asset_list *nodes, struct asset_node *node)
{
    if (node && map_add(&f->assets->arena, &f->is_added, asset_name(f->assets, node)))
        LIST_ADD(&f->assets->arena, nodes, node);
}

static void add_folder(struct finder *f, struct tree *tree, const struct entry *folder)
{
    add(f, &f->target->nodes, assets_find(f->assets, folder));
    for (size_t i = 0; i < f->assets->nodes.count; i++) {
        struct asset_node *node = f->assets->nodes.items[i];

        if (node->tree == tree && path_is_within(node->entry->path, folder->path))
            add(f, &f->target->nodes, node);
    }
    for (size_t i = 0; i < f->assets->gaps.count; i++) {
        const struct asset_gap *gap = &f->assets->gaps.items[i];

        if (gap->gap->is_folder && gap->project->graph->tree == tree &&
            path_is_within(gap->gap->path, folder->path))
            add(f, &f->target->nodes,
                assets_node(f->assets, tree, tree_find(tree, gap->gap->path)));
    }
}

/* The file's node or its asset's. A file that no engine counts gets one, which nothing uses. */
static void add_entry(struct finder *f, struct tree *tree, const struct entry *entry)
{
    for (size_t i = 0; i < f->assets->projects.count; i++) {
        const struct asset_project *project = &f->assets->projects.items[i];
        const struct file *file =
            project->graph->tree == tree ? graph_find_file(project->graph, entry) : NULL;

        if (file)
            add(f, &f->target->nodes, project->nodes[file->index]);
    }
    if (tree_is_folder(tree, entry))
        add_folder(f, tree, tree_follow(tree, entry));
    if (!f->target->nodes.count)
        add(f, &f->target->nodes, assets_node(f->assets, tree, entry));
}

/* Where the path lies in a project's tree. It escapes if it lies elsewhere. */
static struct str path_in(const struct finder *f, const struct asset_project *project)
{
    return path_below(f->path, tree_location(project->graph->tree));
}

static bool find_path(struct finder *f)
{
    for (size_t i = 0; i < f->assets->projects.count && !f->target->nodes.count; i++) {
        const struct asset_project *project = &f->assets->projects.items[i];
        struct str path = path_in(f, project);
        const struct entry *entry =
            path_escapes(path) ? NULL : tree_find(project->graph->tree, path);

        if (entry)
            add_entry(f, project->graph->tree, entry);
    }
    return f->target->nodes.count;
}

static bool is_guid_mark(char c)
{
    return is_one_of(c, "-{}");
}

static bool is_same_guid(struct str text, struct str bare)
{
    size_t at = 0;

    for (size_t i = 0; i < text.len; i++)
        if (!is_guid_mark(text.ptr[i]) && to_lower(text.ptr[i]) != str_at(bare, at++))
            return false;
    return at && at == bare.len;
}

static struct str bare_guid(struct arena *arena, struct str text)
{
    struct buffer bare = {0};

    for (size_t i = 0; i < text.len; i++)
        if (!is_guid_mark(text.ptr[i]))
            buffer_add_char(&bare, to_lower(text.ptr[i]));
    return buffer_finish(&bare, arena);
}

static bool is_asked_for(const struct finder *f, struct str path, struct key key,
                         struct str written)
{
    if (str_eq(written, f->target->given))
        return true;
    if (key.space == &path_space)
        return str_eq(key.text, path);
    return key.space->is_opaque && !key.space->is_inner ? is_same_guid(key.text, f->bare)
                                                        : str_eq(key.text, f->target->given);
}

bool symbol_names_asset(const struct symbol *symbol)
{
    const struct key *key = &symbol->definition->key;

    return symbol->asset != symbol->file || key->space->missing_rule == RULE_MISSING_ASSET ||
           (key->space->is_opaque && !key->scope.len);
}

static void add_symbol(struct finder *f, const struct asset_project *project,
                       const struct symbol *symbol)
{
    if (symbol->asset)
        add(f, symbol_names_asset(symbol) ? &f->target->nodes : &f->definers,
            project->nodes[symbol->asset->index]);
}

/* Whether a sidecar that is left over says that the key belongs to the absent file at `path`. */
static bool is_gone_from(const struct link *link, struct str path)
{
    const struct symbol *symbol = link->symbol;

    if (link->to || !symbol)
        return false;
    const struct sidecar_scheme *scheme = symbol->file->scheme;
    struct str asset = symbol->file->entry->path;
    return str_eq(symbol->definition->asset, path) ||
           (scheme && str_take_suffix(&asset, scheme->suffix) && str_eq(asset, path));
}

static bool asks_for_target(const struct finder *f, struct str path, const struct link *link)
{
    const struct reference *reference = link->reference;

    if (!reference)
        return false;
    if (link_is_inner(link) && link->symbol)
        return is_asked_for(f, path, link->symbol->definition->key,
                            link->symbol->definition->written);
    if (link_is_inner(link) && link->state != LINK_MISSING)
        return false;
    for (const struct fallback *other = reference->fallback; other; other = other->next) {
        /* A place that the engine would search, had it not found the file elsewhere, is none. */
        bool is_passed_over =
            link->to && other != link->fallback && other->span.start == reference->span.start;

        if (!is_passed_over && is_asked_for(f, path, other->key, other->written))
            return true;
    }
    return is_asked_for(f, path, reference->key, reference->written) || is_gone_from(link, path);
}

static void find_name(struct finder *f, const struct asset_project *project)
{
    const struct graph *graph = project->graph;
    struct str path = path_in(f, project);

    for (size_t i = 0; i < graph->symbols.count; i++)
        for (const struct symbol *s = graph->symbols.items[i]; s; s = s->next)
            if (is_asked_for(f, path, s->definition->key, s->definition->written))
                add_symbol(f, project, s);
    for (size_t i = 0; i < graph->files.count; i++) {
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link)) {
            if (!asks_for_target(f, path, link))
                continue;
            LIST_ADD(&f->assets->arena, &f->target->referrers,
                     (struct referrer){link, project->nodes[i]});
            if (link->symbol)
                add_symbol(f, project, link->symbol);
            else if (link->to)
                add(f, &f->target->nodes, project->nodes[link->to->index]);
        }
    }
}

/* A path from a project's root, which may follow a scheme such as "res://". */
static bool find_from_root(struct finder *f)
{
    size_t scheme = str_find(f->target->given, 0, STR("://"));
    struct str path = str_skip(f->target->given, scheme == NOT_FOUND ? 0 : scheme + strlen("://"));

    for (size_t i = 0; path.len && i < f->assets->projects.count; i++) {
        const struct graph *graph = f->assets->projects.items[i].graph;
        const struct entry *entry = tree_below(graph->tree, graph->root, path);

        if (entry)
            add_entry(f, graph->tree, entry);
    }
    return f->target->nodes.count;
}

/* The end of a path, down to the bare file name. */
static bool find_tail(struct finder *f)
{
    struct str given = f->target->given;

    for (size_t i = 0; i < f->assets->nodes.count; i++) {
        struct asset_node *node = f->assets->nodes.items[i];
        struct str start = asset_is_file(node) ? node->entry->path : STR("");

        if (start.len && str_take_suffix(&start, given) &&
            (!start.len || str_ends(start, STR("/"))))
            add(f, &f->target->nodes, node);
    }
    return f->target->nodes.count;
}

struct asset_node *target_nearest(const struct asset_graph *assets, struct str given)
{
    struct nearest nearest = {.wanted = path_name(given)};

    for (size_t i = 0; i < assets->nodes.count; i++)
        if (asset_is_file(assets->nodes.items[i]))
            nearest_offer(&nearest, assets->nodes.items[i]->entry->name, assets->nodes.items[i]);
    return (struct asset_node *)nearest.owner;
}

bool target_find(struct asset_graph *assets, struct str given, struct target *target)
{
    struct finder f = {assets, target, target_path(&assets->arena, given, assets->working_folder),
                       bare_guid(&assets->arena, given)};

    *target = (struct target){given};
    if (find_path(&f))
        return true;
    for (size_t i = 0; i < assets->projects.count; i++)
        find_name(&f, &assets->projects.items[i]);
    target->is_id = !target->nodes.count && f.definers.count;
    if (target->is_id)
        target->nodes = f.definers;
    return target->nodes.count || target->referrers.count || find_from_root(&f) || find_tail(&f);
}

asset_list target_starts(struct asset_graph *assets, const struct target *target)
{
    asset_list starts = target->nodes;

    for (size_t i = 0; !target->nodes.count && i < target->referrers.count; i++) {
        const struct referrer *referrer = &target->referrers.items[i];
        struct asset_node *missing = assets_find_missing(assets, referrer->link);

        LIST_ADD(&assets->arena, &starts, missing ? missing : referrer->from);
    }
    return starts;
}
