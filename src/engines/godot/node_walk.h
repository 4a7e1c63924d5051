/* Follows a node path through the scenes, after Node::get_node_or_null. */
#ifndef ENGINES_GODOT_NODE_WALK_H
#define ENGINES_GODOT_NODE_WALK_H

#include "engines/godot/scene_tree.h"

/* The doubt about a name that a script's other scenes still have, or that code may supply. */
#define LOST_BY_ONE_SCENE "this scene had it before the change, though it may not need it"

/* One path, followed from one node. Set the first three fields. */
struct walk {
    struct str path;
    bool starts_unique;
    bool is_late; /* it is followed after `_ready` has begun, when code may have added nodes */

    struct node_place end;
    struct found_node found;
    struct str lost; /* the first name that is not there, with its `%` */
    bool leaves_scene;
};

/* Moves `place` on by one name of a path. */
enum presence walk_step(struct scene_tree *tree, struct walk *walk, struct node_place *place,
                        struct str segment, bool is_unique);
/* Within the one scene. */
enum presence walk_follow(struct scene_tree *tree, struct node_place place, struct walk *walk);
/* A scene that instances or inherits this one may add the node, or be where `..` leads. */
enum presence walk_follow_anywhere(struct scene_tree *tree, struct node_place place,
                                   struct walk *walk);
/* Whether code may put the scene below a node of its choice. */
bool walk_may_leave_to_anywhere(struct scene_tree *tree, const struct file *scene);
/* Whether code may add the node that is lost. `effects` are those of further scripts in play. */
bool walk_may_be_mended_by_code(struct scene_tree *tree, struct node_place place,
                                const struct walk *walk, unsigned effects);
/* For a walk from `place` that gave `presence`: whether it lacks a node that no code may add. */
bool walk_is_lost(struct scene_tree *tree, struct node_place place, const struct walk *walk,
                  enum presence presence);
bool scene_has_node_named(struct scene_tree *tree, const struct file *scene, struct str name);

/* node_types.c. In each, `link` is a path that leads to `target`. */
struct resolution scenes_check_exported_node(struct scene_tree *tree, const struct link *link,
                                             struct node_place target);
/* Whether code takes the node for a class that it is not. */
bool scenes_is_unfit_for_code(struct scene_tree *tree, const struct link *link,
                              struct node_place target);
struct explanation scenes_explain_unfit(struct scene_tree *tree, const struct link *link,
                                        struct node_place target);

/* objects.c */
/* `place.scene` is a script, for a class or an autoload that has no scene. */
typedef enum presence object_test(struct scene_tree *tree, struct node_place place,
                                  struct found_node node, void *context);
/*
 * ABSENT only if the test says so of every node that the receiver may be, and there is one. `link`
 * is the use, in godot_code_names.
 */
enum presence scenes_ask_receiver(struct scene_tree *tree, const struct link *link,
                                  struct receiver receiver, object_test *test, void *context);
/* A receiver with a `member` becomes the class that this variable is declared with. */
struct receiver scenes_follow_member(struct scene_tree *tree, const struct link *link,
                                     struct receiver receiver);

#endif
