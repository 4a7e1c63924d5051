/* The scenes that a change reaches, how their weights moved, and what moved them. */
#include "graph/closure.h"
#include "graph/weight.h"
#include "query/change_sides.h"

/* The way from each asset to its nearest changed one. */
struct spread {
    struct asset_walk walk;
    struct asset_node **origins; /* by the index of a node */
};

static struct spread spread_change(struct change_side *side)
{
    struct asset_graph *assets = &side->graph.assets;
    struct spread spread = {{.follows = edge_is_use, .is_backward = true},
                            ARENA_ARRAY(&assets->arena, struct asset_node *, assets->nodes.count)};

    walk_begin(assets, &spread.walk);
    for (size_t i = 0; i < assets->nodes.count; i++)
        if (side->is_changed[i])
            walk_add(&spread.walk, assets->nodes.items[i]);
    walk_continue(&spread.walk);
    for (size_t i = 0; i < spread.walk.order.count; i++) {
        struct asset_node *node = spread.walk.order.items[i];
        const struct edge *way = spread.walk.way[node->index];

        spread.origins[node->index] = way ? spread.origins[way->to->index] : node;
    }
    return spread;
}

static bool has_scenes(const struct graph *graph)
{
    for (size_t i = 0; i < graph->files.count; i++)
        if (graph->files.items[i]->kind == KIND_SCENE)
            return true;
    return false;
}

/*
 * Where an engine has no kind of file that is a scene, the content that it starts from is played.
 */
static bool is_played(const struct asset_graph *assets, const bool *knows_scenes,
                      const struct asset_node *node)
{
    for (const struct asset_file *f = node->files; f; f = f->next)
        if (!knows_scenes[f->project - assets->projects.items] && f->file->is_entry_point &&
            f->file->readings)
            return true;
    return node->kind == KIND_SCENE;
}

/* A removed asset is found through the base, where scenes still lead to it. */
static asset_list list_affected(struct change_sides *sides)
{
    struct asset_graph *assets = &sides->today.graph.assets;
    struct spread now = spread_change(&sides->today);
    struct spread then = spread_change(&sides->base);
    bool *knows_scenes = ARENA_ARRAY(&assets->arena, bool, assets->projects.count);
    asset_list scenes = {0};

    for (size_t i = 0; i < assets->projects.count; i++)
        knows_scenes[i] = has_scenes(assets->projects.items[i].graph);
    for (size_t i = 0; i < assets->nodes.count; i++) {
        struct asset_node *node = assets->nodes.items[i];
        const struct asset_node *twin = sides->today.twins[i];
        struct asset_node *removed = twin ? then.origins[twin->index] : NULL;

        if ((!now.origins[i] && !removed) || !is_played(assets, knows_scenes, node))
            continue;
        struct affected_scene scene = {changed_name(sides, &sides->today, node), .is_new = !twin};
        if (removed && (!now.origins[i] || then.walk.steps[twin->index] < now.walk.steps[i])) {
            scene.via = changed_name(sides, &sides->base, removed);
            scene.steps = then.walk.steps[twin->index];
        } else {
            scene.via = changed_name(sides, &sides->today, now.origins[i]);
            scene.steps = now.walk.steps[i];
        }
        LIST_ADD(&sides->change->arena, &sides->change->affected, scene);
        LIST_ADD(&assets->arena, &scenes, node);
    }
    return scenes;
}

/* One side's scenes with their weights, and the room to search one scene at a time. */
struct scales {
    struct change_side *side;
    struct asset_walk walk;
    uint64_t *weights;
    int64_t *gains; /* by the index of a node */
};

/* Weighs all that the scenes pull in. `other` has been weighed, and spares a look at each twin. */
static struct scales weigh_scenes(struct change_side *side, const asset_list *scenes,
                                  const struct change_side *other)
{
    struct asset_graph *assets = &side->graph.assets;
    struct scales scales = {side,
                            {.follows = edge_is_use},
                            .gains = ARENA_ARRAY(&assets->arena, int64_t, assets->nodes.count)};

    walk_from(assets, &scales.walk, scenes);
    for (size_t i = 0; other && i < scales.walk.order.count; i++) {
        struct asset_node *node = scales.walk.order.items[i];
        const struct asset_node *twin = side->twins[node->index];

        if (twin && !other->is_changed[twin->index])
            node->bytes = twin->bytes;
    }
    assets_weigh(assets, &scales.walk.order);
    scales.weights = weigh_closures(assets, scenes);
    return scales;
}

static struct asset_node *twin_within(const struct scales *own, const struct scales *other,
                                      const struct asset_node *node)
{
    struct asset_node *twin = own->side->twins[node->index];

    return twin && other->walk.is_seen[twin->index] ? twin : NULL;
}

/*
 * The asset through which the heavier side of a scene gains the most: a file that is larger there,
 * or the top of a branch that the lighter side lacks. Both walks are those of the scene.
 */
static struct asset_node *find_largest_gain(const struct scales *heavy, const struct scales *light,
                                            uint64_t *bytes)
{
    const asset_list *order = &heavy->walk.order;
    struct asset_node *best = NULL;
    int64_t most = 0;

    for (size_t i = order->count; i-- > 0;) {
        struct asset_node *node = order->items[i];
        const struct asset_node *twin = twin_within(heavy, light, node);
        const struct edge *way = heavy->walk.way[node->index];
        int64_t gain =
            heavy->gains[node->index] + (int64_t)node->bytes - (int64_t)(twin ? twin->bytes : 0);

        heavy->gains[node->index] = 0;
        if (!twin && way && heavy->walk.way[way->from->index] &&
            (!way->link || !twin_within(heavy, light, way->from))) {
            heavy->gains[way->from->index] += gain;
        } else if (!best || gain >= most) {
            best = node;
            most = gain;
        }
    }
    *bytes = (uint64_t)most;
    return best;
}

static void explain(struct change_sides *sides, struct weight_change *weight,
                    const struct scales *now, const struct scales *then)
{
    bool has_grown = weight->after > weight->before;
    const struct scales *heavy = has_grown ? now : then;
    const struct scales *light = has_grown ? then : now;
    struct asset_node *asset = find_largest_gain(heavy, light, &weight->cause_bytes);
    struct asset_node *twin = twin_within(heavy, light, asset);
    const struct edge *way = twin ? NULL : heavy->walk.way[asset->index];

    weight->asset = changed_name(sides, heavy->side, asset);
    if (!way) {
        weight->cause.shown_path =
            has_grown || !twin ? weight->asset : changed_name(sides, light->side, twin);
    } else if (has_grown) {
        const struct entry *file = way->link ? way->link->from->entry : way->from->entry;
        struct arena *arena = &sides->change->arena;

        weight->cause_type = CAUSE_NEW_REFERENCE;
        weight->cause.path = str_copy(arena, file->path);
        weight->cause.shown_path = str_copy(
            arena, assets_show_path(&sides->today.graph.assets, sides->today.tree, file->path));
        if (way->link && way->link->reference)
            weight->cause.location.span = way->link->reference->span;
    } else {
        struct asset_node *user = sides->base.twins[way->from->index];

        weight->cause_type = CAUSE_LOST_REFERENCE;
        weight->cause.shown_path = user ? changed_name(sides, &sides->today, user)
                                        : changed_name(sides, &sides->base, way->from);
    }
}

static void locate_causes(struct change_sides *sides, size_t first)
{
    struct change *change = sides->change;
    struct asset_graph *assets = &sides->today.graph.assets;
    struct tree *tree = sides->today.tree;
    bookmark_list bookmarks = {0};

    for (size_t i = first; i < change->weights.count; i++) {
        struct place *cause = &change->weights.items[i].cause;

        if (span_is_set(cause->location.span))
            LIST_ADD(&assets->arena, &bookmarks,
                     (struct bookmark){tree, tree_find(tree, cause->path), &cause->location});
    }
    locate_all(&change->arena, &bookmarks, assets->jobs);
}

void find_affected_scenes(struct change_sides *sides)
{
    struct change *change = sides->change;
    asset_list scenes = list_affected(sides);
    asset_list old_scenes = {0};
    size_t first = change->weights.count;

    for (size_t i = 0; i < scenes.count; i++)
        if (sides->today.twins[scenes.items[i]->index])
            LIST_ADD(&sides->base.graph.assets.arena, &old_scenes,
                     sides->today.twins[scenes.items[i]->index]);
    struct scales now = weigh_scenes(&sides->today, &scenes, NULL);
    struct scales then = weigh_scenes(&sides->base, &old_scenes, &sides->today);
    for (size_t i = 0, old = 0; i < scenes.count; i++) {
        struct asset_node *twin = sides->today.twins[scenes.items[i]->index];
        struct weight_change weight = {.before = twin ? then.weights[old++] : 0,
                                       .after = now.weights[i]};

        if (weight.before == weight.after)
            continue;
        weight.path = changed_name(sides, &sides->today, scenes.items[i]);
        walk_again(&now.walk, scenes.items[i]);
        walk_again(&then.walk, twin);
        explain(sides, &weight, &now, &then);
        LIST_ADD(&change->arena, &change->weights, weight);
    }
    locate_causes(sides, first);
}
