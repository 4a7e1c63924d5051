/* An exported variable with a type takes only a node of that type, and is left null by any other.
 */
#include "engines/godot/classes.h"
#include "engines/godot/node_walk.h"

struct wanted_type {
    struct str name;
    const struct file *script; /* null for a class of the engine */
};

static struct str declared_type(const struct script_class *owner, struct str variable)
{
    const struct script_class *class = class_declaring(owner, variable, SCRIPT_EXPORT);

    return class ? script_type_of(class->script, variable) : STR("");
}

static enum presence ask_for_type(struct scene_tree *tree, struct node_place place, void *context)
{
    const struct wanted_type *wanted = context;
    const struct godot_settings *settings = tree->view->settings;
    struct found_node found = scenes_find_node(tree, place);

    if (found.presence != PRESENT || (found.script && found.script->is_open) ||
        !engine_class_is(settings, found.type, STR("Node")))
        return UNKNOWN;
    if (!wanted->script)
        return engine_class_is(settings, found.type, wanted->name) ? PRESENT : ABSENT;
    for (const struct script_class *class = found.script; class; class = class->base)
        if (class->file == wanted->script)
            return PRESENT;
    return ABSENT;
}

struct resolution scenes_check_exported_node(struct scene_tree *tree, const struct link *link,
                                             struct node_place target)
{
    const struct view *view = tree->view;
    const struct node_lookup *lookup = link->reference->detail;
    struct node_place owner = {link->from, lookup->from};

    scenes_begin(tree);
    struct wanted_type wanted = {declared_type(scenes_find_node(tree, owner).script, lookup->user)};
    const struct symbol *named =
        graph_lookup(view->graph, (struct key){&godot_classes, .text = wanted.name});
    bool is_known =
        named ? !named->next : engine_class_is(view->settings, wanted.name, STR("Node"));

    wanted.script = named ? named->file : NULL;
    if (!is_known || !engine_classes_are_current(view->settings) ||
        ask_for_type(tree, target, &wanted) != ABSENT ||
        scenes_test_outer_scenes(tree, target, ask_for_type, &wanted) != ABSENT)
        return (struct resolution){LINK_FOUND};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .rule = RULE_TYPE_MISMATCH,
            .message = str_format(
                view->arena, "the node '%.*s' is no %.*s, so the property '%.*s' stays null",
                STR_ARG(link->reference->key.text), STR_ARG(wanted.name), STR_ARG(lookup->user)),
            .help = STR("pick the node again in the Inspector, or give it back its script"),
            .has_known_cause = true,
        });
}
