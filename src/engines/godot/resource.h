/* A text scene or resource while it is read, after scene/resources/resource_format_text.cpp. */
#ifndef ENGINES_GODOT_RESOURCE_H
#define ENGINES_GODOT_RESOURCE_H

#include "engines/godot/scene.h"

/* What an id stands for. */
struct declaration {
    struct span span;
    struct str path;                   /* as written; empty for an internal resource */
    unsigned kind;                     /* by its declared class */
    int32_t reference;                 /* its place in the facts, or UNSEEN_INSTANCE */
    const struct godot_script *script; /* of a script that is built in */
    struct animation *animation;       /* of an Animation or an AnimationLibrary */
    const str_list *animation_names;   /* of an AnimationLibrary or a SpriteFrames */
    struct tile_set *tile_set;
    struct tile_source *tiles; /* of a source of a TileSet */
    struct replication *replication;
};

struct resource {
    struct reader *r;
    struct godot_text text;
    struct map external_ids, internal_ids;
    LIST(struct value) undeclared;
    struct scene_builder scene;
    bool is_scene;
    struct str main_class;
    LIST(struct animation *) animations;
    LIST(struct replication *) replications;
    struct declaration main; /* of the [resource] */
    struct player *player;   /* the last node that had animations */

    /* Of the node or resource whose properties are being read. */
    struct str class_name;
    struct declaration *internal; /* of a [sub_resource]; else null */
    struct str internal_id;
    struct str node_paths; /* as written: the list of a node's properties that hold nodes */
    const struct declaration *atlas;
    struct span atlas_span;
    struct value region;
    struct scripted_resource *scripted; /* once its script is known */
    struct scripted_resource *shaded;   /* once a material's shader is known */
    size_t value_count;
    bool has_known_cell_format;      /* of a TileMap */
    struct replication *replication; /* of a MultiplayerSynchronizer */
    struct value root_path;
};

/* Null unless the id of ExtResource(...) or SubResource(...) is declared by now. */
struct declaration *resource_declaration(const struct resource *resource, struct value use);
/* The same, and an id that is not declared is noted. */
const struct declaration *resource_use_id(struct resource *resource, struct value use);
void resource_read_property(struct resource *resource);
/* After the last property of a node or resource. */
void resource_end_object(struct resource *resource);

/* node_properties.c: call it after resource_read_property. */
void resource_read_scene_property(struct resource *resource);

/* exported_values.c. Each takes one property: of a node, and of a resource. */
void resource_read_node_value(struct resource *resource, struct scene_node *node);
void resource_read_own_value(struct resource *resource);

/* resource_names.c: takes one property of a resource. */
void resource_define_names(struct resource *resource);

/* animations.c. The first two take one property. */
void animations_read_resource(struct resource *resource);
void animations_read_player(struct resource *resource, const struct scene_node *node);
void animations_finish(struct resource *resource);

/* animation_uses.c: takes one property of a resource. */
void animation_uses_read_resource(struct resource *resource);

/* own_animations.c: takes one property of a node. */
void own_animations_read_node(struct resource *resource, const struct scene_node *node);

/* replication.c. The first two take one property. */
void replication_read_resource(struct resource *resource);
void replication_read_node(struct resource *resource, const struct scene_node *node);
void replication_finish(struct resource *resource);

/* themes.c: the first takes one property. */
void themes_read_resource(struct resource *resource);
void themes_refer_to_type(struct reader *r, struct literal name);

/* tiles.c. Each takes one property. */
void tiles_read_resource(struct resource *resource);
void tiles_read_node(struct resource *resource, struct scene_node *node);

/* animation_names.c. Each takes one property. */
void animation_names_read_resource(struct resource *resource);
void animation_names_read_node(struct resource *resource, struct scene_node *node);

#endif
