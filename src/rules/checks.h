/* The checks that hold for every engine. Each reads a linked graph and reports to it. */
#ifndef RULES_CHECKS_H
#define RULES_CHECKS_H

#include "graph/graph.h"

/* Reads the headers that some fact asks about, but for those that `previous`, if given, knows. */
void probe_media(struct graph *graph, const struct graph *previous);

/* missing-asset, undefined-id, case-mismatch, type-mismatch, stale- and unverified-reference. */
void check_references(struct graph *graph);
/* guid-collision, name-collision and duplicate-id. */
void check_duplicates(struct graph *graph);
/* missing-meta, orphan-meta, and a sidecar's case-mismatch. */
void check_sidecars(struct graph *graph);
/* reference-cycle. */
void check_cycles(struct graph *graph);
/* corrupt-asset, out-of-bounds, lfs-pointer, and a pointer's merge-conflict. */
void check_media(struct graph *graph);
/* case-collision, unportable-path, unreadable and unused-asset. */
void check_files(struct graph *graph);

#endif
