/* Code that makes a connection which its scene has already made. The engine refuses the second. */
#include "engines/godot/scene_tree.h"

static bool is_same_connection(struct scene_tree *tree, const struct link *in_scene,
                               const struct link *in_code, struct node_place sender)
{
    const struct code_name *use = in_code->reference->detail;

    if (!in_scene->reference || in_scene->reference->key.space != &godot_members ||
        !str_eq(in_scene->reference->key.text, use->handler))
        return false;
    const struct member_need *need = in_scene->reference->detail;
    if (!need || need->use != MEMBER_AS_HANDLER || !need->is_unbound ||
        !str_eq(need->user, in_code->reference->key.text) || !str_eq(need->other_end, sender.path))
        return false;
    /* The receiver must be a node from which the code's path leads to this sender. */
    scenes_begin(tree);
    const struct script_class *class =
        scenes_find_node(tree, (struct node_place){sender.scene, need->node}).script;
    return class && class->script == use->script &&
           str_eq(sender.path,
                  use->receiver.path.len
                      ? scene_path_from(tree->view->arena, need->node, use->receiver.path)
                      : need->node);
}

bool scenes_is_connected_twice(struct scene_tree *tree, const struct link *link,
                               struct node_place sender, struct explanation *why)
{
    const struct code_name *use = link->reference->detail;

    if (!use->is_sure_to_connect || use->receiver.kind != RECEIVER_OWN || use->receiver.member.len)
        return false;
    const struct link *first = sender.scene->links;
    while (first && !is_same_connection(tree, first, link, sender))
        first = first->next;
    if (!first)
        return false;
    *why = (struct explanation){
        .rule = RULE_DUPLICATE_ID,
        .message = str_format(tree->view->arena,
                              "'%s' already connects the signal '%.*s' to '%.*s', so this call "
                              "fails with an error",
                              sender.scene->entry->name.ptr, STR_ARG(link->reference->key.text),
                              STR_ARG(use->handler)),
        .help = STR("remove one of the two, or test with is_connected first"),
        .related = {{sender.scene->entry->path, first->reference->span, STR("the first")}},
        .has_known_cause = true,
    };
    return true;
}
