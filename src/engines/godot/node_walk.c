#include "engines/godot/node_walk.h"

#include "base/path.h"
#include "engines/godot/classes.h"

/* The engine's nodes make children of their own, whose names start with `_` or hold an `@`. */
static bool may_be_internal(struct str name)
{
    return str_starts(name, STR("_")) || str_contains(name, STR("@"));
}

enum presence walk_step(struct scene_tree *tree, struct walk *walk, struct node_place *place,
                        struct str segment, bool is_unique)
{
    if (!segment.len || str_eq(segment, STR(".")))
        return PRESENT;
    if (str_eq(segment, STR(".."))) {
        walk->leaves_scene = !place->path.len;
        place->path = path_folder(place->path);
        return walk->leaves_scene ? ABSENT : PRESENT;
    }
    if (is_unique || segment.ptr[0] == '%')
        return scenes_find_unique(tree, place, node_name_of(segment));
    place->path = place->path.len ? path_join(tree->view->arena, place->path, segment) : segment;
    enum presence presence = scenes_find_node(tree, *place).presence;
    return presence == ABSENT && may_be_internal(segment) ? UNKNOWN : presence;
}

/* No node inside a model is known to be there, but one further down may be known to be lost. */
static bool is_lost_below(struct scene_tree *tree, struct node_place place, struct str segment,
                          struct str rest)
{
    if (!rest.len || !str_ends(place.path, segment) || may_be_internal(segment) ||
        str_contains(rest, STR("%")) || str_contains(rest, STR(".")))
        return false;
    place.path = path_join(tree->view->arena, place.path, rest);
    return scenes_find_node(tree, place).presence == ABSENT;
}

enum presence walk_follow(struct scene_tree *tree, struct node_place place, struct walk *walk)
{
    bool is_unique = walk->starts_unique;

    walk->leaves_scene = false;
    for (struct str rest = walk->path; rest.len; is_unique = false) {
        struct str segment = str_split(&rest, '/');
        enum presence presence = walk_step(tree, walk, &place, segment, is_unique);

        if (presence == UNKNOWN && !is_unique && is_lost_below(tree, place, segment, rest)) {
            presence = ABSENT;
            segment = path_name(rest);
        }
        if (presence == ABSENT && !walk->leaves_scene && !walk->lost.len)
            walk->lost = segment;
        if (presence != PRESENT)
            return presence;
    }
    walk->end = place;
    walk->found = scenes_find_node(tree, place);
    return PRESENT;
}

/* The same, where a path that leaves the outermost scene may find anything. */
static enum presence follow_within(struct scene_tree *tree, struct node_place place, void *context)
{
    const struct walk *walk = context;
    enum presence presence = walk_follow(tree, place, context);

    scenes_gather(tree);
    return walk->leaves_scene && !tree->instances[place.scene->index].count ? UNKNOWN : presence;
}

enum presence walk_follow_anywhere(struct scene_tree *tree, struct node_place place,
                                   struct walk *walk)
{
    scenes_begin(tree);
    enum presence presence = follow_within(tree, place, walk);
    if (presence != ABSENT)
        return presence;
    if (walk->leaves_scene && walk->is_late)
        presence = UNKNOWN;
    enum presence outer = scenes_test_outer_scenes(tree, place, follow_within, walk);
    return outer > presence ? outer : presence;
}

bool walk_may_leave_to_anywhere(struct scene_tree *tree, const struct file *scene)
{
    return code_may_spawn(tree, scenes_index(tree, scene)->scene->root_name);
}

struct namesake_search {
    struct str name;
    bool is_found;
};

static void find_namesake(void *context, struct str path, const struct file *scene,
                          const struct scene_node *node)
{
    struct namesake_search *search = context;

    (void)scene, (void)node;
    search->is_found |= str_eq(path_name(path), search->name);
}

bool scene_has_node_named(struct scene_tree *tree, const struct file *scene, struct str name)
{
    struct namesake_search search = {name};

    scenes_visit_nodes(tree, scene, find_namesake, &search);
    return search.is_found;
}

/* `@onready` comes so early that only the node's own script could have added a child by then. */
bool walk_may_be_mended_by_code(struct scene_tree *tree, struct node_place place,
                                const struct walk *walk, unsigned effects)
{
    struct str name = node_name_of(walk->lost);

    scenes_begin(tree);
    const struct script_class *class = scenes_find_node(tree, place).script;
    effects |= class ? class->effects : 0;
    if (code_gives_name(tree, name) ||
        ((walk->is_late || effects & ADDS_CHILDREN) && code_may_spawn(tree, name)))
        return true;
    if (!walk->is_late || !(effects & ADDS_CHILDREN))
        return false;
    return effects & COMPUTES_NODE_NAMES ||
           engine_class_named(tree->view->settings, name).name.len ||
           (effects & MOVES_NODES && scene_has_node_named(tree, place.scene, name));
}

bool walk_is_lost(struct scene_tree *tree, struct node_place place, const struct walk *walk,
                  enum presence presence)
{
    return presence == ABSENT && walk->lost.len &&
           !walk_may_be_mended_by_code(tree, place, walk, 0);
}
