/*
 * A resolver often cannot tell whether a name is lost, since code may supply it while the game
 * runs. It then marks its answer as doubtful. If the same name led somewhere in the base, the
 * change took it away, and that is enough for a warning. Unless the resolver gives a doubt of its
 * own, the message says so.
 */
#ifndef GRAPH_LOSSES_H
#define GRAPH_LOSSES_H

#include "graph/graph.h"

/* Turns such links of the file into misses. The graph must have a base. */
void graph_confirm_losses(struct graph *graph, const struct file *file);

#endif
