/* "Did you mean": what a reference that leads nowhere was probably meant to name. */
#ifndef RULES_ADVICE_H
#define RULES_ADVICE_H

#include "graph/graph.h"

struct suggestion {
    struct str written; /* as it would be written at the reference; empty if it cannot be */
    struct str help;    /* empty if there is no suggestion */
    struct related place;
};

/*
 * The work that a graph spends on this is bounded, so after some thousands of distinct misses the
 * rest get no suggestion.
 */
struct suggestion suggest_for(struct graph *graph, const struct link *link);

/* The shared finding for a link that leads nowhere, for an engine's pass to adjust and report. */
struct finding describe_miss(struct graph *graph, const struct link *link);

#endif
