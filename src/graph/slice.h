/*
 * The part of a project that one analysis takes in, so that a change costs what it touches.
 * incremental/scope.h decides which files those are.
 *
 * The tree stays whole, so paths resolve as ever. A key that only a file outside the slice defines
 * gives LINK_OPEN.
 */
#ifndef GRAPH_SLICE_H
#define GRAPH_SLICE_H

#include "graph/key_index.h"

struct slice {
    const struct key_index *index;
    struct str sidecar_suffix;
    struct arena arena;
    struct index members; /* a set of file_id, with the folders above each */
    struct index ways;    /* the members whose way from an entry point is in the slice too */
};

file_id slice_id_of(const struct slice *slice, const struct entry *entry);
/* A null slice is the whole project. */
bool slice_has(const struct slice *slice, const struct entry *entry);
/* Whether a file outside the slice may define the key. Accepts a null slice. */
bool slice_lacks(const struct slice *slice, struct key key);

void slice_add_entry(struct slice *slice, const struct entry *entry);
void slice_add_file(struct slice *slice, file_id file);
void slice_add_all(struct slice *slice, struct key_rows rows);
/* Adds the file, and those by which the index last saw it reached from an entry point. */
void slice_add_way(struct slice *slice, file_id file);

#endif
