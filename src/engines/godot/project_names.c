/* The names of members and nodes that the project has anywhere. */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* Each set is made when it is first asked for, and most projects need only the first. */
struct project_names {
    struct map members, nodes, attachable, engine_answers;
    bool has_members, has_nodes, has_attachable;
    bool has_unseen_nodes;
};

static struct project_names *names_of(struct scene_tree *tree)
{
    if (!tree->names)
        tree->names = ARENA_NEW(tree->view->arena, struct project_names);
    return tree->names;
}

static void add_members(struct arena *arena, struct map *names, const struct godot_script *script)
{
    for (size_t i = 0; i < script->members.count; i++)
        map_add(arena, names, script->members.items[i].name);
}

bool project_declares(struct scene_tree *tree, struct str name)
{
    struct project_names *names = names_of(tree);
    const struct view *view = tree->view;

    for (size_t i = 0; !names->has_members && i < view->graph->files.count; i++)
        for (const struct godot_script *script =
                 godot_facts_of(view, view->graph->files.items[i])->script;
             script; script = script->next)
            add_members(view->arena, &names->members, script);
    names->has_members = true;
    return map_get(&names->members, name);
}

/* A search of the table is slow, and a game asks about the same few names many times. */
bool engine_has_member(struct scene_tree *tree, struct str name)
{
    static const bool answers[] = {false, true};
    void **place = map_place(tree->view->arena, &names_of(tree)->engine_answers, name);

    if (!*place)
        *place = (void *)&answers[engine_knows_name(tree->view->settings, name)];
    return *(const bool *)*place;
}

static void add_nodes(const struct view *view, struct project_names *names, const struct file *file)
{
    const struct scene *scene = godot_facts_of(view, file)->scene;

    if (!scene) {
        names->has_unseen_nodes |= !file->scheme && file->kind & (KIND_SCENE | KIND_MODEL);
        return;
    }
    map_add(view->arena, &names->nodes, scene->root_name);
    for (size_t i = 0; i < scene->node_count; i++)
        map_add(view->arena, &names->nodes, path_name(scene->nodes[i].path));
}

/* A node that code makes and does not name is called after its class. */
bool project_may_have_node(struct scene_tree *tree, struct str name)
{
    struct project_names *names = names_of(tree);
    const struct view *view = tree->view;

    for (size_t i = 0; !names->has_nodes && i < view->graph->files.count; i++)
        add_nodes(view, names, view->graph->files.items[i]);
    names->has_nodes = true;
    return names->has_unseen_nodes || map_get(&names->nodes, name) || code_gives_name(tree, name) ||
           graph_lookup(view->graph, (struct key){&godot_autoloads, .text = name}) ||
           engine_class_named(view->settings, name).name.len;
}

static void add_attachable(struct scene_tree *tree, const struct file *file)
{
    for (const struct script_class *class = scenes_class_of_file(tree, file);
         class && class->script; class = class->base)
        for (const struct script_class *part = class; part; part = part->part)
            add_members(tree->view->arena, &tree->names->attachable, part->script);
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
        for (const struct link *link = file->links; link; link = link->next)
            if (link->to && link->to->kind == KIND_SCRIPT &&
                !(link->reference && spans_equal(link->reference->span, script->base_path)))
                add_attachable(tree, link->to);
    }
    names->has_attachable = true;
    return map_get(&names->attachable, member);
}
