/* What is kept of a text scene, after scene/resources/packed_scene.cpp. */
#ifndef ENGINES_GODOT_SCENE_H
#define ENGINES_GODOT_SCENE_H

#include "engines/godot/godot.h"

/* A node's `instance` is one of these, or the place of the scene's reference in the facts. */
enum {
    NO_INSTANCE = -1,
    UNSEEN_INSTANCE = -2
};

/* No tree of nodes is this deep, and each level costs a look-up. */
enum {
    LONGEST_NODE_PATH = 1024
};

/* The `script` property of a node. */
struct attachment {
    int32_t reference; /* as for an instance; NO_INSTANCE if the script is built in, or null */
    const struct godot_script *built_in;
    struct span span;
};

/* A node that the scene makes or changes. Paths start at the root, which is the empty path. */
struct scene_node {
    struct str path;
    int32_t instance;
    int32_t id; /* its unique_id, or 0 */
    struct str type;
    const struct attachment *script;           /* null if this scene does not set it */
    const struct animation_source *animations; /* likewise */
    const struct tile_set_use *tile_set;       /* likewise */
    const struct exported_value *values;       /* see exported_values.h */
    struct span span;                          /* of its name */
    bool is_new;                               /* it is made here, and not just changed */
    bool sets_unique, is_unique;               /* see scenes_is_unique */
};

enum node_use {
    NODE_AS_PARENT,
    NODE_AS_OVERRIDE,
    NODE_AS_SENDER,
    NODE_AS_RECEIVER,
};

/* A node that the scene needs and does not make. It is the `detail` of the reference to it. */
struct node_need {
    enum node_use use;
    struct str path;
    struct str user; /* the child, or the signal */
    struct span span;
    int32_t id;          /* by which a newer engine finds it under another name, or 0 */
    uint32_t connection; /* its number from 1, which both ends of a connection have */
    bool is_below_instance;
};

enum lookup_source {
    LOOKUP_BY_CODE,
    LOOKUP_BY_PROPERTY,
    LOOKUP_BY_TRACK,
    LOOKUP_BY_REPLICATION,
};

/* A node path that is followed while the game runs: the `detail` of a reference in
 * godot_node_paths. */
struct node_lookup {
    enum lookup_source source;
    const struct godot_script *script; /* for code, which starts at each node that has the script */
    struct str from;      /* for a property or a track: where it starts in this scene */
    struct str user;      /* the property, the animation or the synchronizer */
    struct str type;      /* the class that code takes the node for, if it says */
    bool starts_unique;   /* the `%` of its first name stands before the quote */
    bool is_unquoted;     /* it follows a `$`, so its names can only be words */
    bool exports_node;    /* the engine follows the path, and gives the script the node */
    bool is_optional;     /* a miss is no fault */
    bool always_runs;     /* it is followed on every node that has the script */
    bool is_run_by_ready; /* likewise but later, and only where no heir replaces `_ready` */
};

enum member_use {
    MEMBER_AS_SIGNAL,
    MEMBER_AS_HANDLER,
    MEMBER_IN_TRACK,
    MEMBER_AS_ANIMATED, /* the property that a track sets */
    MEMBER_AS_REPLICATED,
    MEMBER_AS_PROPERTY,
};

/* The `detail` of a scene's reference to a signal, a method or an exported variable. */
struct member_need {
    enum member_use use;
    struct str node;
    struct str other_end; /* of a connection */
    struct str user;      /* the connection's other name, the animation or the synchronizer */
    bool is_unbound;      /* the handler gets just the signal's arguments */
};

/* The `detail` of a player's reference to an animation or a library in a file of its own. */
struct saved_animation {
    int32_t reference; /* to that file, as for an instance */
    struct str root;   /* where the paths of its tracks start */
};

struct scene {
    const struct scene_node *nodes;
    const struct node_need *needs;
    size_t node_count, need_count;
    struct str root_name;
};

/* Gathers a scene while its file is read. A zeroed one is ready. */
struct scene_builder {
    struct map known; /* by path */
    LIST(struct scene_node) nodes;
    LIST(struct node_need) needs, connections;
    struct str root_name;
    bool has_root;
    bool is_in_node; /* the properties that come next are those of the last of `nodes` */
};

/* A key's scope is a scene's file, and its text is a path from the scene's root. */
extern const struct space godot_nodes;
/*
 * Nothing defines its keys, which are relative paths. They resolve to the symbols of godot_nodes.
 */
extern const struct space godot_node_paths;
extern const struct space godot_tiles, godot_saved_animations;

/* One name of a path, without the `%` of a unique name. */
static inline struct str node_name_of(struct str segment)
{
    str_take_prefix(&segment, STR("%"));
    return segment;
}

/* What a message calls the node at `path`. The root's path is empty, so it goes by its name. */
static inline struct str scene_node_label(const struct scene *scene, struct str path)
{
    return path.len ? path : scene->root_name;
}

/* Whether the text alone says where a node path leads, with no unique name or absolute start. */
static inline bool node_path_is_plain(struct str written)
{
    return written.len && written.ptr[0] != '/' && !str_contains(written, STR("%"));
}

/* The tidy path that `written` leads to from the node at `from`. It may climb above the root. */
struct str scene_path_from(struct arena *arena, struct str from, struct str written);
/* For the editor and `refs`: a reference for each name in a node path that starts at `from`. */
void scene_name_nodes(struct reader *r, struct str from, struct literal path);
/* What follows a colon in the path names a property, and is left out. */
void scene_look_up(struct reader *r, struct literal path, struct node_lookup lookup);
void scene_need_member(struct reader *r, struct literal name, struct member_need need);
void scene_add_node(struct reader *r, struct scene_builder *builder, const struct statement *header,
                    int32_t instance);
void scene_add_connection(struct reader *r, struct scene_builder *builder,
                          const struct statement *header);
const struct scene *scene_finish(struct reader *r, struct scene_builder *builder);

#endif
