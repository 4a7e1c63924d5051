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
/* For a check that needs headers of its own. They come in the order of the files. */
const struct probe *probe_files(struct arena *arena, const struct graph *graph,
                                const struct file *const *files, size_t count);

/* The check of the rules in reference_rules.c. */
void check_references(struct graph *graph);

#endif
