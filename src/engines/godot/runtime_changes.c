/* What the project's code, taken together, may add to what its scenes and settings declare. */
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* A name with a longer fixed start is looked up by this much of it. */
enum {
    LONGEST_NAME_START = 32
};

struct runtime_changes {
    unsigned effects, effects_of_game; /* the second leaves out add-ons */
    bool has_unseen_classes;
    struct map names, name_starts;
    struct map spawned; /* the root names of scenes */
    struct index assigned;
};

static void take_script(struct arena *arena, struct runtime_changes *changes,
                        const struct godot_script *script, bool is_add_on)
{
    changes->effects |= script->effects;
    changes->effects_of_game |= is_add_on ? 0 : script->effects;
    for (size_t i = 0; i < script->assigned_count; i++)
        index_add(arena, &changes->assigned, script->assigned[i]);
    for (size_t i = 0; i < script->given_names.count; i++) {
        struct given_name name = script->given_names.items[i];

        if (name.is_start)
            map_add(arena, &changes->name_starts, str_slice(name.text, 0, LONGEST_NAME_START));
        else
            map_add(arena, &changes->names, name.text);
    }
}

static bool is_instance_link(const struct reading *reading, const struct scene *scene,
                             const struct link *link)
{
    for (size_t i = 0; scene && i < scene->node_count; i++)
        if (scene->nodes[i].instance == link - reading->links)
            return true;
    return false;
}

/* An enabled plug-in that is not there is installed apart, and brings its classes along. */
static void take_links(struct scene_tree *tree, struct runtime_changes *changes,
                       const struct reading *reading)
{
    const struct view *view = tree->view;

    for (size_t i = 0; i < reading->facts->reference_count; i++) {
        const struct link *link = &reading->links[i];
        const struct scene *target = godot_facts_of(view, link->to)->scene;

        if (target && !map_get(&changes->spawned, target->root_name) &&
            !is_instance_link(reading, godot_facts_of(view, reading->file)->scene, link))
            map_add(view->arena, &changes->spawned, target->root_name);
        changes->has_unseen_classes |=
            reading->role == GODOT_SETTINGS && !link->to && link->site->is_made_elsewhere;
    }
}

static const struct runtime_changes *changes_of(struct scene_tree *tree)
{
    const struct view *view = tree->view;
    const struct godot_settings *settings = view->settings;

    if (tree->changes)
        return tree->changes;
    struct runtime_changes *changes = tree->changes =
        ARENA_NEW(view->arena, struct runtime_changes);
    scenes_gather(tree);
    changes->has_unseen_classes = settings->has_blind_spot;
    for (size_t i = 0; i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];
        const struct godot_facts *facts = godot_facts_of(view, reading->file);

        if (reading->part != view->part)
            continue;
        changes->has_unseen_classes |= reading->role == GODOT_EXTENSION ||
                                       reading->role == GODOT_NATIVE_LIBRARY ||
                                       (reading->role == GODOT_SCRIPT && !facts->script);
        for (const struct godot_script *script = facts->script; script; script = script->next)
            take_script(view->arena, changes, script,
                        godot_is_in_add_ons(settings, reading->file->entry->path));
        if (reading->facts)
            take_links(tree, changes, reading);
        /* No scene instances it, so code may load it by a path that it computes. */
        if (facts->scene && !tree->instances[reading->file->index].count)
            map_add(view->arena, &changes->spawned, facts->scene->root_name);
    }
    return changes;
}

unsigned project_effects(struct scene_tree *tree, bool skips_add_ons)
{
    return skips_add_ons ? changes_of(tree)->effects_of_game : changes_of(tree)->effects;
}

bool project_sets_scripts_in(struct scene_tree *tree, const struct file *file)
{
    return project_effects(tree, !godot_is_in_add_ons(tree->view->settings, file->entry->path)) &
           SETS_SCRIPTS;
}

bool project_assigns(struct scene_tree *tree, uint32_t name)
{
    return index_has(&changes_of(tree)->assigned, name);
}

struct effect_sum {
    struct scene_tree *tree;
    unsigned effects;
};

static void add_effects(void *context, struct str path, const struct file *scene,
                        const struct scene_node *node)
{
    struct effect_sum *sum = context;
    const struct script_class *class =
        node->script ? scenes_attached_class(sum->tree, scene, node->script) : NULL;

    (void)path;
    sum->effects |= class ? class->effects : 0;
}

unsigned scenes_effects_in(struct scene_tree *tree, const struct file *scene)
{
    scenes_begin(tree);
    const struct script_class *root = scenes_find_node(tree, (struct node_place){scene}).script;
    struct effect_sum sum = {tree, root ? root->effects : 0};

    scenes_visit_nodes(tree, scene, add_effects, &sum);
    return scenes_is_spent(tree) ? project_effects(tree, false) : sum.effects;
}

bool project_has_unseen_classes(struct scene_tree *tree)
{
    return changes_of(tree)->has_unseen_classes;
}

bool code_gives_name(struct scene_tree *tree, struct str name)
{
    const struct runtime_changes *changes = changes_of(tree);

    for (size_t length = 1; length <= name.len && length <= LONGEST_NAME_START; length++)
        if (map_get(&changes->name_starts, str_slice(name, 0, length)))
            return true;
    return map_get(&changes->names, name);
}

bool code_may_spawn(struct scene_tree *tree, struct str name)
{
    return map_get(&changes_of(tree)->spawned, name);
}
