/* A file that does not parse gives the graph no references, so an edit looks at its bare text. */
#ifndef EDIT_BROKEN_H
#define EDIT_BROKEN_H

#include "graph/graph.h"

/* Each gives the fault of the first such file that seems to mean it, or null. */
const struct finding *broken_user_of(const struct graph *graph, const struct entry *entry);
const struct finding *broken_user_of_orphan(const struct graph *graph, const struct file *orphan);

#endif
