/* The repairs that only git can show to be right. Finding them costs too much for every check. */
#ifndef EDIT_HISTORY_H
#define EDIT_HISTORY_H

#include "check/run.h"

/* Sets or betters the `repair` of the graph's findings. A failure is the repository's. */
void add_repairs_from_git(struct graph *graph, const struct workspace *workspace);

#endif
