/* A breadth-first walk along the edges of an asset graph, so the way to each node is a shortest
 * one. */
#ifndef GRAPH_WALK_H
#define GRAPH_WALK_H

#include "graph/assets.h"

/*
 * Set the first fields, call walk_begin, add starts, and walk_continue. It uses the graph's arena.
 */
struct asset_walk {
    bool (*follows)(const struct edge *edge); /* null for every edge */
    bool is_backward;                         /* from an asset to its users */
    uint32_t max_depth;                       /* 0 for no limit */

    asset_list order;
    size_t next;
    /* By the index of a node. */
    bool *is_seen;
    const struct edge **way; /* null for a start */
    uint32_t *steps;
};

void walk_begin(struct asset_graph *assets, struct asset_walk *walk);
/* Does nothing if the node was seen. */
void walk_add(struct asset_walk *walk, struct asset_node *start);
/* More starts may be added afterwards, and the walk taken up again. */
void walk_continue(struct asset_walk *walk);
/* Forgets the walk so far, at the cost of what it saw, and walks from `start`, if there is one. */
void walk_again(struct asset_walk *walk, struct asset_node *start);
/* walk_begin, walk_add and walk_continue in one. */
void walk_from(struct asset_graph *assets, struct asset_walk *walk, const asset_list *starts);
/* The shortest chain from an entry point to each node that has one. */
struct asset_walk walk_from_entry_points(struct asset_graph *assets);

#endif
