/* Finding the projects in a tree, each with its engine and configuration. */
#ifndef CHECK_PROJECT_H
#define CHECK_PROJECT_H

#include "engines/engine.h"

/* It names its places by path, so the same project can be analysed in another tree. */
struct project {
    struct str root, anchor; /* in the tree */
    bool has_anchor;
    const struct config *config; /* never null */
    struct {
        const struct engine *engine;
        const void *lessons;
    } parts[MOST_PARTS];
    unsigned part_count;
};

typedef LIST(const struct project *) project_list;

/* How many projects from `first` on share its root. Discovery lists such projects together. */
size_t count_with_root(const project_list *projects, size_t first);

struct discovery {
    struct arena *arena; /* projects live here, and borrow nothing from the tree */
    struct tree *tree;
    const struct engine *engine; /* the user's choice, or null */
    unsigned jobs;
    project_list projects;
    /* A bad assetlint.yaml ends the search. */
    struct syntax_fault fault;
    struct str fault_path;
};

/*
 * Adds the nearest project at or above `path` and all below it, unless they are there already. A
 * path that the tree lacks has only those above it. Returns false on a fault.
 */
bool discover_projects(struct discovery *discovery, struct str path);
/* Adds the projects whose root is `folder`, and searches no further. */
bool discover_at(struct discovery *discovery, const struct entry *folder);
/* The root of the nearest project at or above `path`, or null. Reads no configuration. */
const struct entry *nearest_root(struct tree *tree, struct str path, const struct engine *engine);
/* Whether nearest_root gives `path` itself. */
bool is_project_root(struct tree *tree, struct str path, const struct engine *engine);
/* Whether it is a dot folder or an engine's cache. The context is the tree. */
tree_filter is_passed_over;
/* Lists what lies below `folder` on all threads, but for those folders. */
void list_ahead(struct tree *tree, const struct entry *folder, unsigned jobs);

#endif
