/*
 * A signal's arguments against the parameters of its handler. The connection is made, and the call
 * fails later.
 */
#include "engines/godot/classes.h"
#include "engines/godot/scene_tree.h"

static bool takes(const struct script_member *method, int count)
{
    return count >= method->required_count && count <= method->parameter_count;
}

/* A variable of that name may hold any signal, and an inner class may have one of its own. */
static bool is_name_of_one_signal(struct scene_tree *tree, struct str name)
{
    size_t count = 0;

    for (const struct declarer *d = project_declarers(tree, name); d && count < 2; d = d->next)
        count += d->kind != SCRIPT_METHOD;
    return count == 1 && !engine_has_member(tree->view->settings, name);
}

/*
 * Nothing holds code to a signal's declaration, so its emissions decide. They are known by name
 * alone. If several signals share the name, all emissions must keep to this one's declaration.
 */
static const struct emitter *find_unfit_emitter(struct scene_tree *tree,
                                                const struct script_member *signal,
                                                const struct script_member *method)
{
    const struct emitter *first = project_emitters(tree, signal->name);
    const struct emitter *unfit = first;

    while (unfit && takes(method, unfit->emission->argument_count))
        unfit = unfit->next;
    if (unfit && !first->next && unfit->emission->argument_count == signal->parameter_count)
        return unfit;
    return unfit && is_name_of_one_signal(tree, signal->name) ? unfit : NULL;
}

static struct explanation explain(struct arena *arena, struct str signal, int count,
                                  const struct script_member *method, const char *outcome)
{
    int taken = count < method->required_count ? method->required_count : method->parameter_count;

    return (struct explanation){
        .rule = RULE_TYPE_MISMATCH,
        .message = str_format(
            arena, "the signal '%.*s' passes %d argument%s, but '%.*s' takes %d, so %s",
            STR_ARG(signal), count, plural((size_t)count), STR_ARG(method->name), taken, outcome),
        .help = STR("give the method the signal's parameters, or bind or unbind the difference"),
        .has_known_cause = true,
    };
}

static bool is_unfit_for_own_signal(struct scene_tree *tree, const struct script_member *signal,
                                    const struct script_member *method, struct explanation *why)
{
    const struct emitter *unfit = find_unfit_emitter(tree, signal, method);

    if (!unfit)
        return false;
    bool is_always = !project_emitters(tree, signal->name)->next;
    *why = explain(tree->view->arena, signal->name, unfit->emission->argument_count, method,
                   is_always ? "it is never called" : "some emissions do not call it");
    why->related[0] = (struct related){unfit->file->entry->path, unfit->emission->span,
                                       STR("it is emitted so here")};
    if (takes(method, signal->parameter_count))
        why->help = STR("emit the signal with the arguments that it declares");
    return true;
}

bool scenes_is_handler_unfit(struct scene_tree *tree, struct found_node sender, struct str signal,
                             const struct script_class *receiver, struct str method,
                             struct explanation *why)
{
    const struct script_class *class = class_declaring(receiver, method, SCRIPT_METHOD);

    if (!class || class->script->is_csharp || class->script->is_malformed)
        return false;
    const struct script_member *member = script_member_named(class->script, method, SCRIPT_METHOD);
    const struct script_class *owner = class_declaring(sender.script, signal, SCRIPT_SIGNAL);
    if (owner)
        return !owner->script->is_csharp &&
               is_unfit_for_own_signal(
                   tree, script_member_named(owner->script, signal, SCRIPT_SIGNAL), member, why);
    int count = engine_signal_arguments(tree->view->settings, sender.type, signal);
    if (count < 0 || takes(member, count))
        return false;
    *why = explain(tree->view->arena, signal, count, member, "it is never called");
    return true;
}
