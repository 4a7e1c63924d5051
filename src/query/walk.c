#include "query/walk.h"

void walk_begin(struct web *web, struct walk *walk)
{
    size_t count = web->nodes.count;

    walk->order = (web_node_list){ARENA_ARRAY(&web->arena, struct web_node *, count), 0, count};
    walk->is_seen = ARENA_ARRAY(&web->arena, bool, count);
    walk->way = ARENA_ARRAY(&web->arena, const struct edge *, count);
    walk->steps = ARENA_ARRAY(&web->arena, uint32_t, count);
}

void walk_add(struct walk *walk, struct web_node *start)
{
    if (!walk->is_seen[start->index])
        walk->order.items[walk->order.count++] = start;
    walk->is_seen[start->index] = true;
}

void walk_on(struct walk *walk)
{
    bool is_backward = walk->is_backward;

    for (; walk->next < walk->order.count; walk->next++) {
        const struct web_node *node = walk->order.items[walk->next];
        uint32_t steps = walk->steps[node->index] + 1;

        if (walk->most_steps && steps > walk->most_steps)
            continue;
        for (const struct edge *edge = is_backward ? node->users : node->uses; edge;
             edge = is_backward ? edge->next_user : edge->next_use) {
            struct web_node *other = is_backward ? edge->from : edge->to;

            if (walk->is_seen[other->index] || (walk->follows && !walk->follows(edge)))
                continue;
            walk_add(walk, other);
            walk->way[other->index] = edge;
            walk->steps[other->index] = steps;
        }
    }
}

void walk_from(struct web *web, struct walk *walk, const web_node_list *starts)
{
    walk_begin(web, walk);
    for (size_t i = 0; i < starts->count; i++)
        walk_add(walk, starts->items[i]);
    walk_on(walk);
}

struct walk walk_from_entry_points(struct web *web)
{
    struct walk walk = {.follows = edge_is_use};

    walk_begin(web, &walk);
    for (size_t i = 0; i < web->nodes.count; i++)
        if (web->nodes.items[i]->is_entry_point)
            walk_add(&walk, web->nodes.items[i]);
    walk_on(&walk);
    return walk;
}
