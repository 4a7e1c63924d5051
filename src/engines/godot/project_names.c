/* The names of members and nodes that the project has anywhere. */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* Each set is made when it is first asked for, and most projects need only the first. */
struct project_names {
    struct map members, nodes;
    struct index attachable;     /* a set of scripts */
    struct index children;       /* the hash_child of each node */
    struct map roots, instances; /* a place_list for each name */
    struct map emissions;        /* the emitters of each signal */
    bool has_members, has_emissions, has_nodes, has_attachable;
    bool has_unread_scene, has_model;
    bool has_losses, has_lost_scene, has_lost_script;
};

static struct project_names *names_of(struct scene_tree *tree)
{
    if (!tree->names)
        tree->names = ARENA_NEW(tree->view->arena, struct project_names);
    return tree->names;
}

static void add_members(struct arena *arena, struct map *members, const struct file *file,
                        const struct godot_script *script)
{
    for (size_t i = 0; i < script->members.count; i++) {
        void **first = map_place(arena, members, script->members.items[i].name);
        struct declarer declarer = {file, script, script->members.items[i].kind, *first};

        *first = arena_copy(arena, &declarer, 1, sizeof declarer);
    }
}

static const struct map *members_of(struct scene_tree *tree)
{
    struct project_names *names = names_of(tree);
    const struct view *view = tree->view;

    for (size_t i = 0; !names->has_members && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        for (const struct godot_script *script = godot_facts_of(view, file)->script; script;
             script = script->next)
            add_members(view->arena, &names->members, file, script);
    }
    names->has_members = true;
    return &names->members;
}

const struct declarer *project_declarers(struct scene_tree *tree, struct str name)
{
    return map_get(members_of(tree), name);
}

bool project_declares_hash(struct scene_tree *tree, uint64_t hash)
{
    return map_has_hash(members_of(tree), hash);
}

/* A name that the script's class does not declare is a parameter's, or that of a signal it adds. */
static void add_emissions(struct scene_tree *tree, struct map *emissions, const struct file *file,
                          const struct godot_script *script)
{
    struct arena *arena = tree->view->arena;

    for (size_t i = 0; i < script->emissions.count; i++) {
        const struct emission *emission = &script->emissions.items[i];

        if (emission->is_on_self &&
            !class_declaring(scenes_class(tree, file, script), emission->signal, SCRIPT_SIGNAL))
            continue;
        void **first = map_place(arena, emissions, emission->signal);
        const struct emitter *known = *first;

        while (known && known->emission->argument_count != emission->argument_count)
            known = known->next;
        if (!known)
            *first = arena_copy(arena, &(struct emitter){file, emission, *first}, 1, sizeof *known);
    }
}

const struct emitter *project_emitters(struct scene_tree *tree, struct str signal)
{
    struct project_names *names = names_of(tree);
    const struct view *view = tree->view;

    for (size_t i = 0; !names->has_emissions && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        for (const struct godot_script *script = godot_facts_of(view, file)->script; script;
             script = script->next)
            add_emissions(tree, &names->emissions, file, script);
    }
    names->has_emissions = true;
    return map_get(&names->emissions, signal);
}

static void note_loss(struct project_names *names, const struct link *link)
{
    if (link->state != LINK_MISSING || link_is_inner(link) ||
        link->site->missing != SEVERITY_DEFAULT || link->site->is_mention)
        return;
    struct fallback first = first_key(link->reference);
    for (const struct fallback *key = &first; key; key = key->next) {
        names->has_lost_scene |= path_has_extension(key->key.text, ".tscn .scn");
        names->has_lost_script |= path_has_extension(key->key.text, ".gd .cs");
    }
}

/* A file that is gone has its own error, and may have had any name that now seems to be nowhere. */
static const struct project_names *with_losses(struct scene_tree *tree)
{
    struct project_names *names = names_of(tree);
    const struct graph *graph = tree->view->graph;

    for (size_t i = 0; !names->has_losses && i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            note_loss(names, link);
    names->has_losses = true;
    return names;
}

bool project_has_lost_script(struct scene_tree *tree)
{
    return with_losses(tree)->has_lost_script;
}

static uint64_t hash_child(struct str parent, struct str child)
{
    return str_hash(child, str_hash(parent, 0));
}

static void add_place(struct arena *arena, struct map *places, struct str name,
                      struct node_place place)
{
    void **list = map_place(arena, places, name);

    if (!*list)
        *list = ARENA_NEW(arena, place_list);
    LIST_ADD(arena, (place_list *)*list, place);
}

static void add_nodes(const struct view *view, struct project_names *names, const struct file *file)
{
    const struct scene *scene = godot_facts_of(view, file)->scene;

    if (!scene) {
        names->has_unread_scene |= !file->scheme && file->kind & KIND_SCENE;
        names->has_model |= !file->scheme && file->kind & KIND_MODEL;
        return;
    }
    add_place(view->arena, &names->roots, scene->root_name, (struct node_place){file});
    for (size_t i = 0; i < scene->node_count; i++) {
        struct str path = scene->nodes[i].path;
        struct str name = path_name(path);

        map_add(view->arena, &names->nodes, name);
        if (scene->nodes[i].instance != NO_INSTANCE)
            add_place(view->arena, &names->instances, name, (struct node_place){file, path});
        index_add(view->arena, &names->children, hash_child(path_name(path_folder(path)), name));
    }
}

static const struct project_names *with_nodes(struct scene_tree *tree)
{
    struct project_names *names = names_of(tree);

    for (size_t i = 0; !names->has_nodes && i < tree->view->graph->files.count; i++)
        add_nodes(tree->view, names, tree->view->graph->files.items[i]);
    names->has_nodes = true;
    return names;
}

place_list project_scenes_named(struct scene_tree *tree, struct str name)
{
    const place_list *roots = map_get(&with_nodes(tree)->roots, name);

    return roots && !with_nodes(tree)->has_unread_scene ? *roots : (place_list){0};
}

bool project_has_unread_scene(struct scene_tree *tree)
{
    return with_nodes(tree)->has_unread_scene || with_losses(tree)->has_lost_scene;
}

static bool is_named_at_run_time(struct scene_tree *tree, struct str name)
{
    return code_gives_name(tree, name) ||
           graph_lookup(tree->view->graph, (struct key){&godot_autoloads, .text = name});
}

static bool may_be_placed_by_code(struct scene_tree *tree, struct str name)
{
    return map_get(&with_nodes(tree)->roots, name) || is_named_at_run_time(tree, name);
}

/* A node that code makes and does not name is called after its class. */
bool project_has_node(struct scene_tree *tree, struct str name)
{
    return map_get(&with_nodes(tree)->nodes, name) || may_be_placed_by_code(tree, name) ||
           engine_class_named(tree->view->settings, name).name.len;
}

static bool any_may_have_child(struct scene_tree *tree, const place_list *places, struct str child)
{
    for (size_t i = 0; places && i < places->count; i++) {
        struct node_place place = places->items[i];

        place.path = scene_path_from(tree->view->arena, place.path, child);
        if (scenes_is_spent(tree) || scenes_find_node(tree, place).presence != ABSENT)
            return true;
    }
    return false;
}

bool project_has_child(struct scene_tree *tree, struct str parent, struct str child)
{
    const struct project_names *names = with_nodes(tree);

    if (index_has(&names->children, hash_child(parent, child)) || !map_get(&names->nodes, child) ||
        may_be_placed_by_code(tree, child) || is_named_at_run_time(tree, parent))
        return true;
    scenes_begin(tree);
    return any_may_have_child(tree, map_get(&names->instances, parent), child) ||
           any_may_have_child(tree, map_get(&names->roots, parent), child);
}

bool project_has_model(struct scene_tree *tree)
{
    return with_nodes(tree)->has_model;
}

static void add_attachable(struct scene_tree *tree, const struct file *file)
{
    for (const struct script_class *class = scenes_class_of_file(tree, file);
         class && class->script; class = class->base)
        for (const struct script_class *part = class; part; part = part->part)
            index_add(tree->view->arena, &tree->names->attachable, hash_pointer(part->script));
}

/* Code gets at a script by its class_name or its path. One that no node has may be found by a
 * pattern. */
bool code_may_attach(struct scene_tree *tree, struct str member)
{
    struct project_names *names = names_of(tree);
    const struct view *view = tree->view;

    scenes_gather(tree);
    for (size_t i = 0; !names->has_attachable && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct godot_script *script = godot_facts_of(view, file)->script;

        if (!script)
            continue;
        if (file->kind == KIND_SCRIPT &&
            (file->is_entry_point || !scenes_class_of_file(tree, file)->places.count))
            add_attachable(tree, file);
        for (const struct link *link = file->links; link; link = next_link(link))
            if (link->to && link->to->kind == KIND_SCRIPT &&
                !(link->reference && spans_equal(link->reference->span, script->base_path)))
                add_attachable(tree, link->to);
    }
    names->has_attachable = true;
    for (const struct declarer *one = project_declarers(tree, member); one; one = one->next)
        if (index_has(&names->attachable, hash_pointer(one->script)))
            return true;
    return false;
}
