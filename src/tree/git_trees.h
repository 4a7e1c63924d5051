/* Trees of what git holds. Each borrows its repository, and a failure is the repository's. */
#ifndef TREE_GIT_TREES_H
#define TREE_GIT_TREES_H

#include "git/listing.h"
#include "tree/tree.h"

/* The index or a commit. */
struct tree *tree_open_snapshot(struct repository *repository, const struct git_listing *listing);
/*
 * The same for a tree that another is compared with. Here it is a failure if a partial clone lacks
 * a file that differs from `today`, since the file's old findings would pass for new.
 */
struct tree *tree_open_base(struct repository *repository, const struct git_listing *listing,
                            const struct git_listing *today);
/* The files on disk. Those that git knows to be unchanged have the stamps of a snapshot's. */
struct tree *tree_open_work_tree(struct repository *repository);

#endif
