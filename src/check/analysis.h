/* The pipeline for one project in one tree: configure, read, link and check. */
#ifndef CHECK_ANALYSIS_H
#define CHECK_ANALYSIS_H

#include "check/project.h"
#include "tree/renames.h"

/* It borrows the project and the tree. Its graph holds findings as the checks stated them. */
struct analysis {
    const struct project *project;
    struct graph *graph;
    struct view views[MOST_PARTS];
    uint64_t digests[MOST_PARTS];
    const struct measurements *measurements; /* of the policy; may be null */
    bool has_inner_names, has_folded_repeats;
};

struct analysis_options {
    unsigned jobs;
    /* For a query: no header is read and no other rule checked. It cannot be a `previous`. */
    bool stops_at_references;
    /* Those define nothing and leave no scope open, and only misses are found. */
    bool drops_unread_files;
    /*
     * Nodes, objects and members become symbols: for an editor, or for a query about `asked_name`.
     * A check does without most of them. It is implied if `previous` has them.
     */
    bool inner_names;
    struct str asked_name;
    bool folds_repeats;           /* see struct reader */
    const struct map *open_files; /* a set of paths in the tree; if null, those of `previous` */
    /* The same project, earlier or in another tree: files with equal stamps are not read again. */
    const struct analysis *previous;
    const struct analysis *spare; /* a further source of facts, like `previous` */
    /* The facts of those two serve whatever the stamps say, which shows the tree as it then was. */
    bool ignores_stamps;
    bool records_lookups;
    /* See struct graph. */
    const struct slice *slice;
    const struct graph *base;
    struct tree *work_tree;
    const struct past *past;
    const struct renames *renames; /* since `base`, or null */
    /* See struct policy_options. */
    bool judges_storage;
    struct tree *other_side;
};

/* Null if the tree has no folder at the project's root. */
struct analysis *analyse(const struct project *project, struct tree *tree,
                         const struct analysis_options *options);
void analysis_free(struct analysis *analysis);

#endif
