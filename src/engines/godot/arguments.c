/*
 * A signal's arguments against the parameters of its handler. The connection is made, and the call
 * fails later.
 */
#include "engines/godot/classes.h"
#include "engines/godot/scene_tree.h"

/* Nothing holds code to a signal's declaration, so that counts only if every emission keeps to it.
 */
static int count_arguments(struct scene_tree *tree, struct found_node sender, struct str signal)
{
    const struct script_class *class = class_declaring(sender.script, signal, SCRIPT_SIGNAL);

    if (!class)
        return engine_signal_arguments(tree->view->settings, sender.type, signal);
    int count = script_member_named(class->script, signal, SCRIPT_SIGNAL)->parameter_count;
    return !class->script->is_csharp && project_always_emits(tree, signal, count) ? count : -1;
}

bool scenes_is_handler_unfit(struct scene_tree *tree, struct found_node sender, struct str signal,
                             const struct script_class *receiver, struct str method,
                             struct explanation *why)
{
    const struct view *view = tree->view;
    const struct script_class *class = class_declaring(receiver, method, SCRIPT_METHOD);

    if (!class || class->script->is_csharp || class->script->is_malformed)
        return false;
    const struct script_member *member = script_member_named(class->script, method, SCRIPT_METHOD);
    int count = count_arguments(tree, sender, signal);
    if (count < 0 || (count >= member->required_count && count <= member->parameter_count))
        return false;
    int taken = count < member->required_count ? member->required_count : member->parameter_count;
    *why = (struct explanation){
        .rule = RULE_TYPE_MISMATCH,
        .message =
            str_format(view->arena,
                       "the signal '%.*s' passes %d argument%s, but '%.*s' takes %d, so it "
                       "is never called",
                       STR_ARG(signal), count, plural((size_t)count), STR_ARG(method), taken),
        .help = STR("give the method the signal's parameters, or bind or unbind the difference"),
        .has_known_cause = true,
    };
    return true;
}
