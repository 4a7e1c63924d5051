/*
 * A base for the files on disk. What git ignores is in no commit and part of no change, so the base
 * is given the disk's.
 */
#ifndef TREE_GIT_BASE_H
#define TREE_GIT_BASE_H

#include "tree/tree.h"

/* `base` with those of the `ignored` paths that it lacks. Owns `base`, and borrows the rest. */
struct tree *tree_with_ignored(struct tree *base, struct tree *disk, const str_list *ignored);

#endif
