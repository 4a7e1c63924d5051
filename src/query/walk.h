/* A breadth-first search of the web, so the way to each node is a shortest one. */
#ifndef QUERY_WALK_H
#define QUERY_WALK_H

#include "query/web.h"

/* Set the first fields, call walk_begin, add starts, and walk_on. It lives in the web's arena. */
struct walk {
    bool (*follows)(const struct edge *edge); /* null for every edge */
    bool is_backward;                         /* from an asset to its users */
    uint32_t most_steps;                      /* 0 for no limit */

    web_node_list order;
    size_t next;
    /* By the index of a node. */
    bool *is_seen;
    const struct edge **way; /* null for a start */
    uint32_t *steps;
};

void walk_begin(struct web *web, struct walk *walk);
/* Does nothing if the node was seen. */
void walk_add(struct walk *walk, struct web_node *start);
/* More starts may be added afterwards, and the walk taken up again. */
void walk_on(struct walk *walk);
/* All three in one. */
void walk_from(struct web *web, struct walk *walk, const web_node_list *starts);
/* What the entry points lead to. */
struct walk walk_from_entry_points(struct web *web);

#endif
