/*
 * An animation or a library in a file of its own, against each player that has it. The editor
 * rewrites such tracks for a renamed node only in the scene that is open.
 */
#include "engines/godot/node_walk.h"
#include "engines/godot/resolve.h"
#include "engines/godot/resource.h"

struct lost_track {
    const struct file *file;
    struct literal path;
};

static bool find_lost_track(struct scene_tree *tree, struct node_place root,
                            const struct file *file, struct lost_track *lost)
{
    const struct godot_facts *facts = godot_facts_of(tree->view, file);

    for (size_t i = 0; i < facts->animated_nodes.count; i++) {
        struct walk walk = {facts->animated_nodes.items[i].text};
        enum presence presence = walk_follow_anywhere(tree, root, &walk);

        if (walk_is_lost(tree, root, &walk, presence)) {
            *lost = (struct lost_track){file, facts->animated_nodes.items[i]};
            return true;
        }
        if (scenes_is_spent(tree))
            break;
    }
    return false;
}

/* A library's animations may be in further files. */
static struct resolution resolve(const struct view *view, const struct link *link)
{
    const struct saved_animation *use = link->reference->detail;
    struct scene_tree *tree = scenes_of(view);
    const struct indexed_scene *scene = scenes_index(tree, link->from);
    const struct file *file = scene ? scene->links[use->reference].to : NULL;
    struct node_place root = {link->from, use->root};
    struct lost_track lost;

    if (!file || file->kind & (KIND_SCENE | KIND_MODEL))
        return (struct resolution){LINK_PROVIDED};
    bool is_lost = find_lost_track(tree, root, file, &lost);
    for (const struct link *member = file->links; member && !is_lost; member = next_link(member))
        is_lost = find_lost_track(tree, root, member->to, &lost);
    if (!is_lost)
        return (struct resolution){LINK_FOUND};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(
                view->arena, "there is no node '%.*s', so its tracks in '%.*s' do nothing here",
                STR_ARG(lost.path.text), STR_ARG(lost.file->entry->name)),
            .help = STR("change the path of the node's tracks in the animation editor, or give "
                        "this scene such a node"),
            .related[0] = {lost.file->entry->path, lost.path.span, STR("the first such track")},
            .has_known_cause = true,
        });
}

/*
 * A key's scope is a scene's file, and its text is the path of the animation. Nothing defines one.
 */
const struct space godot_saved_animations = {
    .noun = "animation",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .is_opaque = true,
    .resolve = resolve,
    .resolves_last = true,
};
