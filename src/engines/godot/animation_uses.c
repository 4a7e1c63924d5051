/*
 * An animation's name where we do not know which player is meant: in an AnimationTree, and in code
 * whose object is out of sight. It is looked for in all the players of a scene.
 */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/resource.h"
#include "engines/godot/scene_tree.h"

enum {
    MOST_POOLED_NODES = 20000000
};

/* The animations of a scene with its instances, or of the whole project. */
struct animation_pool {
    struct map names;
    LIST(const struct model_names *) models;
    bool has_unread; /* so it may have any name */
};

struct gathering {
    struct scene_tree *tree;
    struct animation_pool *pool;
    struct arena scratch;
    LIST(const struct file *) scenes;
    struct index seen;
};

static void add_name(void *context, struct str name, const struct symbol *symbol)
{
    struct gathering *g = context;

    (void)symbol;
    map_add(g->tree->view->arena, &g->pool->names, name);
}

/* Accepts a null file, for a scene that is gone. */
static void add_scene(struct gathering *g, const struct file *file)
{
    const struct model_names *model = godot_facts_of(g->tree->view, file)->model_names;

    if (!index_add(&g->scratch, &g->seen, hash_pointer(file)))
        return;
    if (scenes_index(g->tree, file))
        LIST_ADD(&g->scratch, &g->scenes, file);
    else if (model)
        LIST_ADD(g->tree->view->arena, &g->pool->models, model);
    else
        g->pool->has_unread = true;
}

static struct animation_pool *gather(struct gathering *g)
{
    for (size_t next = 0; next < g->scenes.count; next++) {
        const struct file *file = g->scenes.items[next];
        const struct indexed_scene *scene = scenes_index(g->tree, file);

        /* Each scene's pool goes through all that it instances, so the sum needs a bound. */
        g->tree->pooled_nodes += scene->scene->node_count;
        if (g->tree->pooled_nodes > MOST_POOLED_NODES) {
            g->pool->has_unread = true;
            break;
        }
        for (size_t i = 0; i < scene->scene->node_count; i++) {
            const struct scene_node *node = &scene->scene->nodes[i];
            struct found_node found = {PRESENT, .animated = {file, node}};

            scenes_begin(g->tree);
            if (node->instance != NO_INSTANCE)
                add_scene(g, scenes_instanced_by(scene, node));
            if (node->animations && !scenes_list_animations(g->tree, found, add_name, g))
                g->pool->has_unread = true;
        }
    }
    arena_free(&g->scratch);
    return g->pool;
}

static const struct animation_pool *pool_of_scene(struct scene_tree *tree, const struct file *file)
{
    struct indexed_scene *scene = scenes_index(tree, file);

    if (!scene->animations) {
        struct gathering g = {tree, ARENA_NEW(tree->view->arena, struct animation_pool)};

        add_scene(&g, file);
        scene->animations = gather(&g);
    }
    return scene->animations;
}

static const struct animation_pool *pool_of_project(struct scene_tree *tree)
{
    const struct graph *graph = tree->view->graph;

    if (tree->animations)
        return tree->animations;
    struct gathering g = {tree, ARENA_NEW(tree->view->arena, struct animation_pool)};
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const str_list *names = godot_facts_of(tree->view, file)->animation_names;

        for (size_t k = 0; names && k < names->count; k++)
            add_name(&g, names->items[k], NULL);
        if (!file->scheme && file->kind & (KIND_SCENE | KIND_MODEL) &&
            !path_has_extension(file->entry->name, ".obj"))
            add_scene(&g, file);
    }
    return tree->animations = gather(&g);
}

static bool pool_has(const struct animation_pool *pool, struct str name)
{
    for (size_t i = 0; i < pool->models.count; i++)
        if (model_has_animation(pool->models.items[i], name))
            return true;
    return map_get(&pool->names, name);
}

/* A model's importer can be told to cut further animations out of one. */
static bool is_whole(const struct animation_pool *pool)
{
    return !pool->has_unread && !pool->models.count;
}

static struct explanation explain(const struct view *view, const char *where, struct str name)
{
    return (struct explanation){
        .message =
            str_format(view->arena, "nothing in %s has an animation '%.*s', so nothing plays",
                       where, STR_ARG(name)),
        .help = STR("write the animation's present name, or add the animation again"),
    };
}

static bool has_animation(struct scene_tree *tree, place_list places, struct str name)
{
    for (size_t i = 0; i < places.count; i++)
        if (pool_has(pool_of_scene(tree, places.items[i].scene), name))
            return true;
    return false;
}

/* The script may have named it on a known object elsewhere, which may still have it. */
static bool was_in_scenes_of_script(struct scene_tree *tree, const struct link *link)
{
    struct scene_tree *base = scenes_of_base(tree);
    const struct file *former = graph_former_file(tree->view->graph, link->from);

    if (!base)
        return false;
    scenes_gather(base);
    for (const struct godot_script *script = godot_facts_of(tree->view, former)->script; script;
         script = script->next)
        if (has_animation(base, scenes_class(base, former, script)->places,
                          link->reference->key.text))
            return true;
    return false;
}

/* Any class can have a method `play`, so only a declared type shows that this is an animation. */
struct resolution scenes_resolve_loose_animation(struct scene_tree *tree, const struct link *link)
{
    const struct view *view = tree->view;
    const struct code_name *use = link->reference->detail;
    struct str name = link->reference->key.text;
    place_list places = scenes_class(tree, link->from, use->script)->places;
    bool has_unread = false;

    if (has_animation(tree, places, name))
        return (struct resolution){LINK_FOUND};
    for (size_t i = 0; i < places.count; i++)
        has_unread |= pool_of_scene(tree, places.items[i].scene)->has_unread;
    if (use->receiver.kind == RECEIVER_TYPED &&
        str_among(use->receiver.name,
                  "AnimationPlayer AnimatedSprite AnimatedSprite2D AnimatedSprite3D") &&
        !godot_is_from_add_on(view, link) && is_whole(pool_of_project(tree)) &&
        !pool_has(pool_of_project(tree), name) && !project_has_unread_scene(tree) &&
        !(project_effects(tree, true) & ADDS_ANIMATIONS)) {
        struct explanation why = explain(view, "the project", name);

        return resolved_as(view, link, LINK_MISSING, &why);
    }
    if (has_unread || !places.count || (view->graph->base && !was_in_scenes_of_script(tree, link)))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = explain(view, "this script's scenes", name);
    return resolved_in_doubt(view, &why);
}

static enum presence ask_outer_scene(struct scene_tree *tree, struct node_place place, void *name)
{
    const struct animation_pool *pool = pool_of_scene(tree, place.scene);

    return pool_has(pool, *(struct str *)name) || !is_whole(pool) ? UNKNOWN : ABSENT;
}

/* A scene that has this one may bring the player, or give it further animations. */
static struct resolution resolve_in_tree(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);
    struct str name = link->reference->key.text;

    if (!scenes_index(tree, link->from))
        return (struct resolution){LINK_PROVIDED};
    const struct animation_pool *pool = pool_of_scene(tree, link->from);
    if (pool_has(pool, name))
        return (struct resolution){LINK_FOUND};
    if (pool->has_unread)
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = explain(view, "this scene", name);
    why.help = STR("pick the animation again in the AnimationTree, or remove this node of it");
    bool may_be_supplied = !is_whole(pool) || !pool->names.index.count ||
                           project_effects(tree, true) & ADDS_ANIMATIONS;
    scenes_begin(tree);
    return may_be_supplied || scenes_test_outer_scenes(tree, (struct node_place){link->from},
                                                       ask_outer_scene, &name) != ABSENT
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

static bool list_in_tree(const struct view *view, const struct link *link, name_taker *take,
                         void *context)
{
    struct scene_tree *tree = scenes_of(view);
    const struct indexed_scene *scene = scenes_index(tree, link->from);

    scenes_begin(tree);
    for (size_t i = 0; scene && i < scene->scene->node_count; i++)
        if (scene->scene->nodes[i].animations)
            scenes_list_animations(
                tree,
                (struct found_node){PRESENT, .animated = {link->from, &scene->scene->nodes[i]}},
                take, context);
    return true;
}

static const struct space tree_animations = {
    .noun = "animation",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_in_tree,
    .resolves_last = true,
    .list_names = list_in_tree,
};

void animation_uses_read_resource(struct resource *resource)
{
    static const struct site site = {.missing = SEVERITY_WARNING};
    const struct statement *s = &resource->text.statement;

    if (resource->is_scene && str_is(s->name, "animation") && s->value.text.len &&
        str_is(resource->class_name, "AnimationNodeAnimation"))
        emit_reference(resource->r,
                       &(struct reference){&site,
                                           {&tree_animations, resource->r->path, s->value.text},
                                           s->value.span});
}
