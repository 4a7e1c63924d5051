/*
 * A signal's arguments against the parameters of its handler. The connection is made, and the call
 * fails later. A script may emit its own signals with any arguments, so only the engine's count.
 */
#include "engines/godot/classes.h"
#include "engines/godot/scene_tree.h"

bool scenes_is_handler_unfit(struct scene_tree *tree, struct found_node sender, struct str signal,
                             const struct script_class *receiver, struct str method,
                             struct explanation *why)
{
    const struct view *view = tree->view;
    const struct script_class *class = class_declaring(receiver, method, SCRIPT_METHOD);
    int count = engine_signal_arguments(view->settings, sender.type, signal);

    if (!class || class->script->is_csharp || class->script->is_malformed || count < 0 ||
        !engine_classes_are_current(view->settings))
        return false;
    const struct script_member *member = script_member_named(class->script, method, SCRIPT_METHOD);
    if (count >= member->required_count && count <= member->parameter_count)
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
