/* The local store of Git LFS, which is read without running git-lfs. */
#ifndef GIT_LFS_H
#define GIT_LFS_H

#include "base/str.h"

/* Git LFS takes no file of more bytes than this for a pointer. */
enum {
    LARGEST_POINTER = 1024
};

/* Where a store keeps the content that `bytes` point to. Empty if they are no pointer. */
struct str lfs_object_below_store(struct arena *arena, struct str bytes);
/*
 * The store of the work tree that holds the absolute `path`, found without running git; empty if
 * there is no work tree. It does not know of a store that `lfs.storage` has moved.
 */
struct str lfs_default_store(struct arena *arena, struct str path);

#endif
