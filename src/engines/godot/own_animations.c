/* The animation that a player or an animated sprite is saved with, or is to start by itself. */
#include "engines/godot/resolve.h"
#include "engines/godot/resource.h"
#include "engines/godot/scene_tree.h"

struct own_animation {
    struct str node;
    bool is_autoplay;
};

static struct node_place place_of(const struct link *link)
{
    const struct own_animation *own = link->reference->detail;

    return (struct node_place){link->from, own->node};
}

static bool list_animations(const struct view *view, const struct link *link, name_taker *take,
                            void *context)
{
    struct scene_tree *tree = scenes_of(view);

    scenes_begin(tree);
    struct found_node node = scenes_find_node(tree, place_of(link));
    return node_plays_animations(node) && scenes_list_animations(tree, node, take, context);
}

static enum presence ask_outer_scene(struct scene_tree *tree, struct node_place place, void *scene)
{
    return scenes_find_node(tree, place).animated.scene == scene ? ABSENT : UNKNOWN;
}

/* Autoplay waits until the node is ready, and code or an outer scene may bring it by then. */
static bool may_be_supplied(struct scene_tree *tree, struct node_place place,
                            const struct file *setter)
{
    if (scenes_effects_in(tree, place.scene) & (ADDS_ANIMATIONS | SETS_FRAMES))
        return true;
    scenes_begin(tree);
    return scenes_test_outer_scenes(tree, place, ask_outer_scene, (void *)setter) != ABSENT;
}

static struct resolution resolve(const struct view *view, const struct link *link)
{
    const struct own_animation *own = link->reference->detail;
    struct scene_tree *tree = scenes_of(view);
    struct str name = link->reference->key.text;
    bool is_found = false;

    scenes_begin(tree);
    struct found_node found = scenes_find_node(tree, place_of(link));
    if (!scenes_seek_animation(tree, found, name, &is_found))
        return (struct resolution){LINK_PROVIDED};
    if (is_found)
        return (struct resolution){LINK_FOUND};
    struct str node = scene_node_label(godot_facts_of(view, link->from)->scene, own->node);
    struct explanation why = {
        .message = str_format(view->arena, "the node '%.*s' has no animation '%.*s', so %s",
                              STR_ARG(node), STR_ARG(name),
                              own->is_autoplay ? "nothing plays when it starts"
                                               : "the engine logs an error when it loads"),
        .help = STR("pick the animation again in the editor, and save the scene"),
    };
    return own->is_autoplay && may_be_supplied(tree, place_of(link), found.animated.scene)
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

static const struct space own_animations = {
    .noun = "animation",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve,
    .resolves_last = true,
    .list_names = list_animations,
};

void own_animations_read_node(struct resource *resource, const struct scene_node *node)
{
    static const struct site site = {.missing = SEVERITY_WARNING};
    const struct statement *s = &resource->text.statement;
    struct reader *r = resource->r;
    bool is_autoplay = str_is(s->name, "autoplay");

    if (s->value.type != VALUE_STRING || !s->value.text.len ||
        (!is_autoplay && !str_is(s->name, "animation")))
        return;
    struct own_animation own = {str_copy(r->keep, node->path), is_autoplay};
    emit_reference(r, &(struct reference){&site,
                                          {&own_animations, r->path, s->value.text},
                                          s->value.span,
                                          .detail = arena_copy(r->keep, &own, 1, sizeof own)});
}
