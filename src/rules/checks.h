/* The steps that the pipeline calls by name. All other checks run from the rule table. */
#ifndef RULES_CHECKS_H
#define RULES_CHECKS_H

#include "graph/graph.h"

/*
 * Runs `work`, and reads the headers that some fact asks about once that is done, but for those
 * that `previous`, if given, knows. `work` keeps to one thread, so the others read ahead meanwhile.
 */
void probe_media(struct graph *graph, const struct graph *previous, void (*work)(void *context),
                 void *context);

/* The check of the rules in reference_rules.c. */
void check_references(struct graph *graph);

#endif
