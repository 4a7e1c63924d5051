/* One tree in which the editor has a folder or a file open, with its projects and their results. */
#ifndef LSP_CHECKED_TREE_H
#define LSP_CHECKED_TREE_H

#include "check/analysis.h"
#include "graph/key_index.h"
#include "lsp/server.h"
#include "lsp/vfs.h"
#include "report/report.h"

/* The projects that one discovery found. */
struct project_set {
    struct arena arena;
    project_list projects;
    struct analysis **analyses; /* of each project; null if its folder is gone */
    struct key_index *indexes;  /* of each; empty unless its edits get previews */
};

struct checked_tree {
    const struct server_options *options;
    struct vfs *vfs;
    struct document *const *documents;
    struct buffer starts;          /* the paths in the tree to search from, each ending in NUL */
    struct project_set discovered; /* the last good set, while a configuration is broken */
    struct arena fault_arena;
    struct finding fault; /* of the broken configuration; its message is empty if there is none */
    /*
     * Its results are neither sorted nor located. A shown path is absolute, without the first
     * slash.
     */
    struct report report;
    struct checked_tree *next;
};

struct checked_tree *checked_tree_open(struct str root, struct document *const *documents,
                                       const struct server_options *options);
void checked_tree_free(struct checked_tree *checked);
struct tree *current_tree(const struct checked_tree *checked);
/* Takes ownership of the buffer. */
void checked_tree_set_starts(struct checked_tree *checked, struct buffer starts);
/* Brings the analyses and the report up to date. Returns false if nothing had changed. */
bool checked_tree_update(struct checked_tree *checked);
/* The set of the open documents' paths in the tree. */
struct map checked_tree_open_files(const struct checked_tree *checked, struct arena *arena);
/* Adds the results of projects that share a root to the report, less those in their baseline. */
void select_results(struct report *report, struct tree *tree, struct analysis *const *analyses,
                    size_t count, struct str root);

#endif
