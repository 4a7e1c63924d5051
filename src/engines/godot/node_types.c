/* A variable with a type takes only a node of that type, whether a scene or code gives it one. */
#include "engines/godot/classes.h"
#include "engines/godot/node_walk.h"

struct wanted_type {
    struct str name;
    const struct file *script; /* of a class_name */
    bool is_csharp;            /* with neither, it is a class of the engine */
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
    if (!wanted->script && !wanted->is_csharp)
        return engine_class_is(settings, found.type, wanted->name) ? PRESENT : ABSENT;
    for (const struct script_class *class = found.script; class; class = class->base)
        if (wanted->is_csharp ? str_eq(class->script->name, wanted->name)
                              : class->file == wanted->script)
            return PRESENT;
    return ABSENT;
}

/* False if the name is no class that we know of, or may mean either of two. */
static bool find_type(struct scene_tree *tree, struct wanted_type *wanted)
{
    const struct view *view = tree->view;
    const struct symbol *named =
        graph_lookup(view->graph, (struct key){&godot_classes, .text = wanted->name});
    struct str native = engine_class_named(view->settings, wanted->name).name;

    wanted->script = named ? named->file : NULL;
    wanted->is_csharp = project_has_csharp_class(tree, wanted->name);
    if (named || wanted->is_csharp)
        return !native.len && !(named && (named->next || wanted->is_csharp));
    wanted->name = native;
    return engine_class_is(view->settings, native, STR("Node"));
}

/* A later Godot may add classes, which we then do not know, but it leaves the bases of these. */
static bool is_unfit(struct scene_tree *tree, struct node_place place, struct wanted_type *wanted)
{
    return wanted->name.len && find_type(tree, wanted) &&
           ask_for_type(tree, place, wanted) == ABSENT &&
           scenes_test_outer_scenes(tree, place, ask_for_type, wanted) == ABSENT;
}

struct resolution scenes_check_exported_node(struct scene_tree *tree, const struct link *link,
                                             struct node_place target)
{
    const struct view *view = tree->view;
    const struct node_lookup *lookup = link->reference->detail;
    struct node_place owner = {link->from, lookup->from};

    scenes_begin(tree);
    struct wanted_type wanted = {declared_type(scenes_find_node(tree, owner).script, lookup->user)};
    if (!is_unfit(tree, target, &wanted))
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

/*
 * A constant of the script may stand for another class of that name, and code may attach a script.
 */
bool scenes_is_unfit_for_code(struct scene_tree *tree, const struct link *link,
                              struct node_place target)
{
    const struct node_lookup *lookup = link->reference->detail;
    const struct script_class *user = scenes_class(tree, link->from, lookup->script);
    struct wanted_type wanted = {lookup->type};

    return is_unfit(tree, target, &wanted) && !user->is_open &&
           !class_declaring(user, lookup->type, SCRIPT_CONSTANT) &&
           !((wanted.script || wanted.is_csharp) && project_sets_scripts_in(tree, link->from));
}

struct explanation scenes_explain_unfit(struct scene_tree *tree, const struct link *link,
                                        struct node_place target)
{
    const struct node_lookup *lookup = link->reference->detail;
    struct arena *arena = tree->view->arena;

    scenes_begin(tree);
    struct found_node found = scenes_find_node(tree, target);
    return (struct explanation){
        .rule = RULE_TYPE_MISMATCH,
        .message = str_format(
            arena, "the %.*s '%.*s' in '%s' is no %.*s, so this line cannot take it as one",
            STR_ARG(found.type), STR_ARG(link->reference->key.text), target.scene->entry->name.ptr,
            STR_ARG(lookup->type)),
        .help =
            STR("write the node's present type here, or give the node back its type or its script"),
        .has_known_cause = true,
        .related = {{found.scene->entry->path, found.node->span, STR("the node")}},
    };
}
