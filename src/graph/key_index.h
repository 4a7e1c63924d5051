/*
 * What a full analysis learnt about who defines and who uses each key, in a form that outlives its
 * graph. It says which files a slice must take in: see graph/slice.h.
 *
 * It holds only hashes. A row too many makes a slice larger and never makes it wrong, so rows are
 * added and never taken away, and one index can serve several versions of a project.
 */
#ifndef GRAPH_KEY_INDEX_H
#define GRAPH_KEY_INDEX_H

#include "base/buffer.h"
#include "graph/graph.h"

/* An asset and its sidecar have one id, and so have paths that differ only in case. */
typedef uint64_t file_id;

/* Each leads from a key or a file to files. */
enum relation {
    KEY_DEFINED_BY,
    KEY_USED_BY,
    KEY_NOTED_IN,  /* the file whose note stands for all uses of the key */
    KEY_MISSED,    /* some reference does not simply find it; it leads to 0 */
    KEY_LOOKED_UP, /* by an engine, for a file that does not name the key; it leads to 0 */
    FILE_FOLDER,
    FILE_REACHED_FROM, /* an entry point leads to itself, and an unreached file to nothing */
    FILES_ALWAYS,      /* from 0, to those that bear on the whole project */
};

struct key_row {
    uint64_t from; /* a hash of the relation and of what it leads from */
    file_id to;
};

struct key_rows {
    const struct key_row *items;
    size_t count;
};

/* A zeroed one is empty. */
struct key_index {
    struct buffer rows; /* an array of struct key_row */
    size_t sorted_count;
};

/* The same in every run of one program. */
uint64_t key_id(struct key key);
uint64_t path_key_id(struct str path);
file_id id_of_file(const struct file *file);
/* Whether other files can find a definition by its key alone, without going through its file. */
bool is_exported(const struct file *file, const struct definition *definition);

void key_index_add(struct key_index *index, enum relation relation, uint64_t from, file_id to);
/* Leaves out the files that are the same in `known`, which may be null. */
void key_index_add_graph(struct key_index *index, const struct graph *graph,
                         const struct graph *known);
/* Call this after adding rows, which key_index_find does not see until then. */
void key_index_sort(struct key_index *index);
struct key_rows key_index_find(const struct key_index *index, enum relation relation,
                               uint64_t from);
bool key_index_has(const struct key_index *index, enum relation relation, uint64_t from);

#endif
