/* Finds nodes through the scenes that a scene instances or inherits, and those that instance it. */
#include "engines/godot/scene_tree.h"

#include "base/path.h"
#include "engines/godot/resolve.h"

/* Scenes may contain themselves, or double at each level. Past these limits we say nothing. */
enum {
    DEEPEST_INSTANCE = 128,
    MOST_STEPS_FOR_A_QUESTION = 4096,
    MOST_STEPS = 20000000
};

struct scene_tree *scenes_of(const struct view *view)
{
    struct godot_cache *cache = view->cache;

    if (!cache->scenes) {
        cache->scenes = ARENA_NEW(view->arena, struct scene_tree);
        *cache->scenes = (struct scene_tree){
            view, ARENA_ARRAY(view->arena, struct indexed_scene *, view->graph->files.count)};
    }
    return cache->scenes;
}

struct scene_tree *scenes_of_base(const struct scene_tree *tree)
{
    const struct graph *base = tree->view->graph->base;
    const struct view *view = base ? base->views[tree->view->part] : NULL;

    return view ? scenes_of(view) : NULL;
}

struct scene_tree *scenes_in_base(const struct scene_tree *tree, struct node_place *place)
{
    const struct view *view = tree->view;

    place->scene = graph_former_file(view->graph, place->scene);
    if (!godot_facts_of(view, place->scene)->scene)
        return NULL;
    struct scene_tree *base = scenes_of_base(tree);
    scenes_begin(base);
    return base;
}

void scenes_begin(struct scene_tree *tree)
{
    tree->limit = tree->steps < MOST_STEPS ? tree->steps + MOST_STEPS_FOR_A_QUESTION : 0;
}

bool scenes_is_spent(struct scene_tree *tree)
{
    return ++tree->steps > tree->limit;
}

bool scenes_is_unique(const struct scene_tree *tree, const struct file *scene,
                      const struct scene_node *node)
{
    for (unsigned depth = 0; !node->sets_unique && node->instance >= 0 && depth < DEEPEST_INSTANCE;
         depth++) {
        scene = file_reading(scene, tree->view->part)->links[node->instance].to;
        const struct scene *inner = scene ? godot_facts_of(tree->view, scene)->scene : NULL;

        if (!inner || !inner->node_count || inner->nodes[0].path.len)
            return false;
        node = &inner->nodes[0];
    }
    return node->is_unique;
}

struct indexed_scene *scenes_index(struct scene_tree *tree, const struct file *file)
{
    const struct scene *scene = file ? godot_facts_of(tree->view, file)->scene : NULL;
    struct arena *arena = tree->view->arena;

    if (!scene)
        return NULL;
    if (tree->scenes[file->index])
        return tree->scenes[file->index];
    struct indexed_scene *indexed = ARENA_NEW(arena, struct indexed_scene);
    indexed->scene = scene;
    indexed->links = file_reading(file, tree->view->part)->links;
    for (size_t i = 0; i < scene->node_count; i++) {
        const struct scene_node *node = &scene->nodes[i];
        void **place =
            map_place(arena, node->is_new ? &indexed->nodes : &indexed->changes, node->path);

        if (!*place || node->instance != NO_INSTANCE)
            *place = (void *)node;
        if (scenes_is_unique(tree, file, node))
            *map_place(arena, &indexed->unique, path_name(node->path)) = (void *)node;
    }
    return tree->scenes[file->index] = indexed;
}

const struct file *scenes_instanced_by(const struct indexed_scene *scene,
                                       const struct scene_node *node)
{
    return node->instance < 0 ? NULL : scene->links[node->instance].to;
}

static struct str parent_of(struct str path)
{
    return str_is(path, "/") ? STR("") : path_folder(path);
}

static struct str joined(struct arena *arena, struct str above, struct str below)
{
    if (!above.len || !below.len)
        return above.len ? above : below;
    return path_join(arena, above, below);
}

static struct found_node find_node(struct scene_tree *tree, struct node_place place,
                                   unsigned depth);

static struct found_node unknown_node(struct scene_tree *tree)
{
    return (struct found_node){UNKNOWN, .script = scenes_class(tree, NULL, NULL)};
}

static struct found_node find_in_instances(struct scene_tree *tree,
                                           const struct indexed_scene *scene, struct str path,
                                           unsigned depth)
{
    struct found_node best = {ABSENT};

    for (struct str above = path; above.len && best.presence != PRESENT;) {
        if (scenes_is_spent(tree))
            return unknown_node(tree);
        above = parent_of(above);
        const struct scene_node *node = map_get(&scene->nodes, above);
        if (!node || node->instance == NO_INSTANCE)
            continue;
        struct found_node found = find_node(
            tree, (struct node_place){scenes_instanced_by(scene, node), path_below(path, above)},
            depth + 1);
        if (found.presence > best.presence)
            best = found;
    }
    return best;
}

/* Lays what one scene sets on a node over what the scenes inside it have set. */
static void overlay(struct scene_tree *tree, struct found_node *found, const struct file *scene,
                    const struct scene_node *node)
{
    if (node->script)
        found->script = scenes_attached_class(tree, scene, node->script);
    if (node->animations) {
        found->has_changed_animations |= found->animated.node != NULL;
        found->animated.scene = scene;
        found->animated.node = node;
    }
    if (node->tile_set) {
        found->tiled.scene = scene;
        found->tiled.use = node->tile_set;
    }
}

static struct found_node find_node(struct scene_tree *tree, struct node_place place, unsigned depth)
{
    const struct indexed_scene *scene = scenes_index(tree, place.scene);

    if (!scene && model_has_lost_node(tree->view, place.scene, place.path))
        return (struct found_node){ABSENT};
    if (!scene || depth > DEEPEST_INSTANCE)
        return unknown_node(tree);
    const struct scene_node *node = map_get(&scene->nodes, place.path);
    const struct scene_node *change = map_get(&scene->changes, place.path);
    struct found_node found = {PRESENT, place.scene, node};

    if (!node) {
        found = find_in_instances(tree, scene, place.path, depth);
    } else if (node->instance == NO_INSTANCE) {
        found.type = node->type;
    } else {
        found = find_node(tree, (struct node_place){scenes_instanced_by(scene, node)}, depth + 1);
        found.presence = PRESENT;
        found.scene = place.scene;
        found.node = node;
    }
    if (node)
        overlay(tree, &found, place.scene, node);
    if (change)
        overlay(tree, &found, place.scene, change);
    return found;
}

struct found_node scenes_find_node(struct scene_tree *tree, struct node_place place)
{
    return path_escapes(place.path) ? unknown_node(tree) : find_node(tree, place, 0);
}

enum presence scenes_find_in_instances(struct scene_tree *tree, struct node_place place)
{
    return find_in_instances(tree, scenes_index(tree, place.scene), place.path, 0).presence;
}

/* The engine looks among the nodes that the start owns, and then among those of its owner. */
static enum presence find_unique(struct scene_tree *tree, struct node_place *place, struct str name,
                                 unsigned depth)
{
    const struct indexed_scene *scene = scenes_index(tree, place->scene);
    enum presence best = ABSENT;

    if (!scene || depth > DEEPEST_INSTANCE)
        return UNKNOWN;
    const struct scene_node *own = map_get(&scene->unique, name);
    for (struct str above = place->path;; above = parent_of(above)) {
        const struct scene_node *node = map_get(&scene->nodes, above);

        if (scenes_is_spent(tree))
            return UNKNOWN;
        if (node && node->instance != NO_INSTANCE && (above.len || !own)) {
            struct node_place inner = {scenes_instanced_by(scene, node),
                                       path_below(place->path, above)};
            enum presence found = find_unique(tree, &inner, name, depth + 1);

            if (found == PRESENT) {
                place->path = joined(tree->view->arena, above, inner.path);
                return PRESENT;
            }
            best = found > best ? found : best;
        }
        if (!above.len)
            break;
    }
    if (own)
        place->path = own->path;
    return own ? PRESENT : best;
}

enum presence scenes_find_unique(struct scene_tree *tree, struct node_place *place, struct str name)
{
    return find_unique(tree, place, name, 0);
}

struct node_walk {
    struct scene_tree *tree;
    struct arena scratch;
    node_visitor *visit;
    void *context;
};

static void visit_nodes(struct node_walk *walk, const struct file *file, struct str above,
                        unsigned depth)
{
    const struct indexed_scene *scene = scenes_index(walk->tree, file);

    for (size_t i = 0; scene && i < scene->scene->node_count && !scenes_is_spent(walk->tree); i++) {
        const struct scene_node *node = &scene->scene->nodes[i];
        struct str path = joined(&walk->scratch, above, node->path);

        if (node->path.len && (node->is_new || node->is_unique))
            walk->visit(walk->context, path, file, node);
        if (node->instance >= 0 && depth < DEEPEST_INSTANCE && path.len < LONGEST_NODE_PATH)
            visit_nodes(walk, scenes_instanced_by(scene, node), path, depth + 1);
    }
}

void scenes_visit_nodes(struct scene_tree *tree, const struct file *scene, node_visitor *visit,
                        void *context)
{
    struct node_walk walk = {tree, .visit = visit, .context = context};

    scenes_begin(tree);
    visit_nodes(&walk, scene, STR(""), 0);
    arena_free(&walk.scratch);
}

static void gather_node(struct scene_tree *tree, const struct reading *reading,
                        const struct scene_node *node)
{
    struct node_place place = {reading->file, node->path};
    const struct file *inner = node->instance < 0 ? NULL : reading->links[node->instance].to;
    struct script_class *class =
        node->script ? scenes_attached_class(tree, reading->file, node->script) : NULL;

    if (inner)
        LIST_ADD(tree->view->arena, &tree->instances[inner->index], place);
    for (; class && class->script; class = class->base)
        LIST_ADD(tree->view->arena, &class->places, place);
}

static void gather_autoload(struct scene_tree *tree, const struct symbol *autoload)
{
    scenes_begin(tree);
    const struct file *file = scenes_autoload_file(tree, autoload);
    struct script_class *class =
        file && file->kind == KIND_SCRIPT ? scenes_class_of_file(tree, file) : NULL;

    for (; class && class->script; class = class->base)
        class->autoload = autoload;
}

void scenes_gather(struct scene_tree *tree)
{
    const struct graph *graph = tree->view->graph;

    if (tree->instances)
        return;
    tree->instances = ARENA_ARRAY(tree->view->arena, place_list, graph->files.count);
    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];
        bool is_text = reading->part == tree->view->part && reading->role == GODOT_TEXT_RESOURCE;
        const struct scene *scene =
            is_text ? godot_facts_of(tree->view, reading->file)->scene : NULL;

        for (size_t k = 0; scene && k < scene->node_count; k++)
            gather_node(tree, reading, &scene->nodes[k]);
    }
    for (size_t i = 0; i < graph->symbols.count; i++)
        if (graph->symbols.items[i]->definition->key.space == &godot_autoloads)
            gather_autoload(tree, graph->symbols.items[i]);
}

struct node_place scenes_place_in_instance(struct arena *arena, struct node_place instance,
                                           struct str path)
{
    return (struct node_place){instance.scene, joined(arena, instance.path, path)};
}

static enum presence test_outer(struct scene_tree *tree, struct node_place place, place_test *test,
                                void *context, unsigned depth)
{
    const place_list *instances = &tree->instances[place.scene->index];
    enum presence best = ABSENT;
    struct arena scratch = {0};

    for (size_t i = 0; i < instances->count && best == ABSENT; i++) {
        struct node_place outer =
            scenes_place_in_instance(&scratch, instances->items[i], place.path);

        if (depth > DEEPEST_INSTANCE || outer.path.len > LONGEST_NODE_PATH || scenes_is_spent(tree))
            best = UNKNOWN;
        else if ((best = test(tree, outer, context)) == ABSENT)
            best = test_outer(tree, outer, test, context, depth + 1);
    }
    arena_free(&scratch);
    return best;
}

enum presence scenes_test_outer_scenes(struct scene_tree *tree, struct node_place place,
                                       place_test *test, void *context)
{
    scenes_gather(tree);
    return test_outer(tree, place, test, context, 0);
}

const struct symbol *scenes_node_symbol(const struct scene_tree *tree, const struct file *scene,
                                        const struct scene_node *node)
{
    if (!node)
        return NULL;
    return graph_lookup(tree->view->graph, (struct key){&godot_nodes, scene->entry->path,
                                                        node->path.len ? node->path : STR(".")});
}
