/*
 * The nodes and methods that a scene's own animations drive, after animation_mixer.cpp. A track's
 * path starts at the `root_node` of the player that has the animation.
 */
#include "base/path.h"
#include "engines/godot/resource.h"
#include "engines/godot/script.h"

static const struct site animated_uniform = {.missing = SEVERITY_WARNING};

struct track {
    struct str prefix; /* of its keys: "tracks/0" */
    struct literal path;
    LIST(struct literal) methods;
    bool is_disabled, calls_methods, sets_property;
};

/* An Animation has tracks, and an AnimationLibrary has animations. */
struct animation {
    LIST(struct track) tracks;
    LIST(struct named_animation) members;
    struct player *player;
    struct str name;
    bool has_several_players;
    const struct declaration *external; /* if it is in a file of its own */
};

struct named_animation {
    struct str name;
    struct animation *animation;
};

struct player {
    struct str path, root;
    struct map reported; /* the paths that a track has asked for */
    bool is_root_known;
};

static struct animation *animation_of(struct resource *resource, struct declaration *declaration)
{
    if (!declaration->animation) {
        declaration->animation = ARENA_NEW(resource->r->arena, struct animation);
        LIST_ADD(resource->r->arena, &resource->animations, declaration->animation);
    }
    return declaration->animation;
}

static struct animation *animation_used(struct resource *resource, struct value use)
{
    bool is_external = use.type == VALUE_EXTERNAL;
    struct declaration *declared =
        is_external || use.type == VALUE_INTERNAL ? resource_declaration(resource, use) : NULL;

    if (declared && is_external && declared->reference >= 0)
        animation_of(resource, declared)->external = declared;
    return declared ? declared->animation : NULL;
}

static void read_track(struct resource *resource, struct animation *animation)
{
    const struct statement *s = &resource->text.statement;
    struct arena *arena = resource->r->arena;
    struct str prefix = path_folder(s->name);
    struct str field = path_name(s->name);

    if (!animation->tracks.count ||
        !str_eq(animation->tracks.items[animation->tracks.count - 1].prefix, prefix))
        LIST_ADD(arena, &animation->tracks, (struct track){prefix});
    struct track *track = &animation->tracks.items[animation->tracks.count - 1];
    if (str_is(field, "type")) {
        track->calls_methods = str_is(s->value.text, "method");
        track->sets_property = str_among(s->value.text, "value bezier");
    } else if (str_is(field, "enabled")) {
        track->is_disabled = str_is(s->value.text, "false");
    } else if (str_is(field, "path") && s->leaves.count == 1) {
        track->path = literal_of(s->leaves.items[0]);
    }
    for (size_t i = 1; track->calls_methods && i < s->leaves.count; i++)
        if (s->leaves.items[i - 1].is_key && str_is(s->leaves.items[i - 1].text, "method") &&
            !s->leaves.items[i].is_key)
            LIST_ADD(arena, &track->methods, literal_of(s->leaves.items[i]));
}

void animations_read_resource(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    struct declaration *own = resource->internal ? resource->internal : &resource->main;

    if (str_starts(s->name, STR("tracks/")))
        read_track(resource, animation_of(resource, own));
    for (size_t i = 1; str_is(s->name, "_data") && i < s->leaves.count; i++) {
        struct named_animation member = {s->leaves.items[i - 1].text,
                                         animation_used(resource, s->leaves.items[i])};

        if (member.animation) {
            struct animation *library = animation_of(resource, own);

            LIST_ADD(resource->r->arena, &library->members, member);
        }
    }
}

static void give_to(struct player *player, struct animation *animation, struct str name)
{
    animation->has_several_players |= animation->player && animation->player != player;
    animation->player = player;
    animation->name = name;
}

/* A player that this scene only changes has its `root_node` in the scene that makes it. */
static struct player *player_at(struct resource *resource, const struct scene_node *node)
{
    struct arena *arena = resource->r->arena;

    if (!resource->player || !str_eq(resource->player->path, node->path)) {
        resource->player = ARENA_NEW(arena, struct player);
        *resource->player =
            (struct player){node->path, scene_path_from(arena, node->path, STR("..")),
                            .is_root_known = node->is_new && node->instance == NO_INSTANCE};
    }
    return resource->player;
}

void animations_read_player(struct resource *resource, const struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;

    if (str_eq(s->name, STR("root_node"))) {
        struct player *player = player_at(resource, node);
        struct str written = s->leaves.items[0].text;

        player->root = scene_path_from(resource->r->arena, node->path, written);
        player->is_root_known = node_path_is_plain(written);
    }
    if (!str_starts(s->name, STR("libraries")) && !str_starts(s->name, STR("anims/")))
        return;
    for (size_t i = 0; i < s->leaves.count; i++) {
        struct animation *used = animation_used(resource, s->leaves.items[i]);

        if (!used || used->has_several_players || used->player == player_at(resource, node))
            continue;
        give_to(resource->player, used, path_name(s->name));
        for (size_t k = 0; k < used->members.count; k++)
            give_to(resource->player, used->members.items[k].animation,
                    used->members.items[k].name);
    }
}

/* A lost node usually has many tracks, and the first stands for them all. */
static void emit_track(struct reader *r, const struct animation *animation,
                       const struct track *track)
{
    struct player *player = animation->player;
    struct str rest = track->path.text;
    struct str nodes = str_split(&rest, ':');

    scene_look_up(
        r, track->path,
        (struct node_lookup){LOOKUP_BY_TRACK, .from = player->root, .user = animation->name,
                             .is_optional = track->is_disabled ||
                                            !map_add(r->arena, &player->reported, nodes)});
    struct literal uniform = godot_uniform_in_path(track->path);
    if (uniform.text.len && !track->is_disabled && map_add(r->arena, &player->reported, rest))
        emit_reference(r, &(struct reference){&animated_uniform,
                                              {&godot_uniforms, .text = uniform.text},
                                              uniform.span});
    if (track->is_disabled || !nodes.len || str_contains(nodes, STR("%")))
        return;
    struct str node = scene_path_from(r->arena, player->root, nodes);
    struct str property = str_slice(rest, 0, str_find_char(rest, 0, ':'));
    /* The engine makes up the properties that have a slash, such as a theme's and a shader's. */
    if (track->sets_property && !str_contains(property, STR("/")) &&
        map_add(r->arena, &player->reported, track->path.text) && property.len)
        scene_need_member(r, literal_part(track->path, nodes.len + 1, nodes.len + 1 + property.len),
                          (struct member_need){MEMBER_AS_ANIMATED, node, node, animation->name});
    for (size_t i = 0; !rest.len && i < track->methods.count; i++)
        scene_need_member(r, track->methods.items[i],
                          (struct member_need){MEMBER_IN_TRACK, node, node, animation->name});
}

static void refer_to_saved(struct reader *r, const struct animation *animation)
{
    static const struct site site = {.missing = SEVERITY_WARNING};
    const struct declaration *declared = animation->external;
    struct saved_animation use = {declared->reference, str_copy(r->keep, animation->player->root)};

    emit_reference(r, &(struct reference){.site = &site,
                                          .key = {&godot_saved_animations, r->path, declared->path},
                                          .span = declared->span,
                                          .detail = arena_copy(r->keep, &use, 1, sizeof use)});
}

/* For the players in other files: see saved_animations.c. */
static void keep_animated_nodes(struct resource *resource)
{
    struct reader *r = resource->r;
    struct map seen = {0};

    for (size_t i = 0; i < resource->animations.count; i++) {
        const struct animation *animation = resource->animations.items[i];

        for (size_t k = 0; k < animation->tracks.count; k++) {
            const struct track *track = &animation->tracks.items[k];
            struct str rest = track->path.text;
            struct str nodes = str_split(&rest, ':');

            if (!track->is_disabled && nodes.len && nodes.len <= LONGEST_NODE_PATH &&
                nodes.ptr[0] != '/' && map_add(r->arena, &seen, nodes))
                LIST_ADD(r->keep, &godot_facts(r)->animated_nodes,
                         (struct literal){str_copy(r->keep, nodes), track->path.span});
        }
    }
}

void animations_finish(struct resource *resource)
{
    if (!resource->is_scene && str_among(resource->main_class, "Animation AnimationLibrary"))
        keep_animated_nodes(resource);
    for (size_t i = 0; i < resource->animations.count; i++) {
        const struct animation *animation = resource->animations.items[i];

        if (!animation->player || animation->has_several_players ||
            !animation->player->is_root_known || path_escapes(animation->player->root))
            continue;
        if (animation->external)
            refer_to_saved(resource->r, animation);
        for (size_t k = 0; k < animation->tracks.count; k++)
            emit_track(resource->r, animation, &animation->tracks.items[k]);
    }
}
