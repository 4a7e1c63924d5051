/* What the tree's own .gitignore files exclude. It needs no git, and knows no per-user rules. */
#ifndef TREE_GITIGNORE_H
#define TREE_GITIGNORE_H

#include "base/map.h"
#include "tree/tree.h"

/* Set `arena` and `tree`. Each file is read once, when first needed. For one thread. */
struct gitignore {
    struct arena *arena;
    struct tree *tree;
    struct map by_folder;
    struct map excluded, kept; /* the folders that have been judged */
};

/* The path need not exist. */
bool gitignore_excludes(struct gitignore *rules, struct str path, bool is_folder);

#endif
