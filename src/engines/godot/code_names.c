/*
 * The signals, methods and nodes that code names in a string. Its receiver could be any object, so
 * a name is at fault only if nothing in the project or the engine has it.
 */
#include "engines/godot/classes.h"
#include "engines/godot/scene_tree.h"

/* The table has the methods of nodes only, and no other class has one that starts so. */
static bool may_be_unlisted_method(struct scene_tree *tree, const struct link *link)
{
    const struct code_name *use = link->reference->detail;
    const struct godot_settings *settings = tree->view->settings;
    struct str name = link->reference->key.text;

    if (str_starts(name, HANDLER_START) || str_starts(name, STR("on_")))
        return false;
    const struct script_class *class = scenes_class(tree, link->from, use->script);
    return !use->is_on_self || class->is_open ||
           !engine_class_is(settings, class->native, STR("Node"));
}

static bool may_exist(struct scene_tree *tree, const struct link *link)
{
    const struct code_name *use = link->reference->detail;
    struct str name = link->reference->key.text;

    if (use->kind == NAME_OF_NODE)
        return project_may_have_node(tree, name);
    if (project_has_unseen_classes(tree) || !engine_classes_are_current(tree->view->settings) ||
        project_declares(tree, name) || engine_has_member(tree, name))
        return true;
    if (use->kind == NAME_OF_SIGNAL)
        return project_effects(tree, false) & (ADDS_SIGNALS | USES_NATIVE_CLASSES);
    return may_be_unlisted_method(tree, link);
}

static struct resolution resolve_code_name(const struct view *view, const struct link *link)
{
    static const struct {
        const char *fault, *effect, *help;
    } wordings[] = {
        [NAME_OF_SIGNAL] = {"neither a script nor the engine has a signal", "this call fails",
                            "write the signal's present name, or declare it again"},
        [NAME_OF_METHOD] = {"neither a script nor the engine has a method", "nothing is called",
                            "write the method's present name, or write the method again"},
        [NAME_OF_NODE] = {"no scene has a node", "this variable is null",
                          "write the node's present name"},
    };
    const struct code_name *use = link->reference->detail;

    if (may_exist(scenes_of(view), link))
        return (struct resolution){LINK_PROVIDED};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(view->arena, "%s '%.*s', so %s", wordings[use->kind].fault,
                                  STR_ARG(link->reference->key.text), wordings[use->kind].effect),
            .help = str_from(wordings[use->kind].help),
        });
}

/* What the script's own class has is the likeliest to be meant. */
static bool list_own_members(const struct view *view, const struct link *link, name_taker *take,
                             void *context)
{
    const struct code_name *use = link->reference->detail;
    unsigned kind = use->kind == NAME_OF_SIGNAL ? SCRIPT_SIGNAL : SCRIPT_METHOD;

    (void)view;
    for (size_t i = 0; use->kind != NAME_OF_NODE && i < use->script->members.count; i++)
        if (use->script->members.items[i].kind & kind)
            take(context, use->script->members.items[i].name, NULL);
    return true;
}

const struct space godot_code_names = {
    .noun = "member",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_code_name,
    .resolves_last = true,
    .list_names = list_own_members,
};
