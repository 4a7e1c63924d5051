/*
 * The nodes and animations inside a glTF model. The importer may rename them or add others, so a
 * name that the model lacks proves nothing, unless the model had it in the base.
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* By str_hash_unmarked, since versions of the importer differ in the marks that they replace. */
struct model_names {
    struct index nodes, animations;
};

/* A last word such as "-col" or "_loop" is a hint for the importer, which takes it off. */
static void add_names(struct arena *arena, struct index *index, str_list names)
{
    for (size_t i = 0; i < names.count; i++) {
        struct str stem = names.items[i];

        index_add(arena, index, str_hash_unmarked(stem));
        while (stem.len && is_letter(stem.ptr[stem.len - 1]))
            stem.len--;
        if (stem.len && is_one_of(stem.ptr[stem.len - 1], "-_$"))
            index_add(arena, index, str_hash_unmarked(stem));
    }
}

void godot_keep_model_names(struct reader *r, const struct named_files *found)
{
    if (!found->nodes.count)
        return;
    struct model_names *names = ARENA_NEW(r->keep, struct model_names);
    add_names(r->keep, &names->nodes, found->nodes);
    add_names(r->keep, &names->animations, found->animations);
    godot_facts(r)->model_names = names;
}

bool model_has_animation(const struct model_names *names, struct str name)
{
    return index_has(&names->animations, str_hash_unmarked(path_name(name)));
}

bool model_has_lost_node(const struct view *view, const struct file *model, struct str path)
{
    const struct graph *graph = view->graph;
    const struct model_names *now = graph->base ? godot_facts_of(view, model)->model_names : NULL;

    if (!now)
        return false;
    const struct model_names *then =
        godot_facts_of(view, graph_former_file(graph, model))->model_names;
    while (then && then != now && path.len) {
        struct str name = str_split(&path, '/');

        /* The importer calls the nodes that it adds after their class. */
        if (index_has(&then->nodes, str_hash_unmarked(name)) &&
            !index_has(&now->nodes, str_hash_unmarked(name)) &&
            !engine_class_named(view->settings, name).name.len)
            return true;
    }
    return false;
}
