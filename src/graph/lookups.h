/*
 * A record of the keys that engines and rules look up, such as the name of a base class. No
 * reference shows that a file depends on these. Threads may add to it at once.
 */
#ifndef GRAPH_LOOKUPS_H
#define GRAPH_LOOKUPS_H

#include "graph/key_index.h"

struct lookups {
    LIST(uint64_t) keys; /* each once; see key_id */
    struct index seen;
    struct arena arena;
    struct os_lock *lock;
};

/* It lives as long as `owner`. */
struct lookups *lookups_new(struct arena *owner);
/* These two accept null, and then do nothing. */
void lookups_add(struct lookups *lookups, struct key key);
void lookups_store(const struct lookups *lookups, struct key_index *index);

#endif
