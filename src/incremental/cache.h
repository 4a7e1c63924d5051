/*
 * What the hook keeps from one commit to the next, in a file of the user's cache folder.
 *
 * It speaks of trees by their content, so it cannot go stale. A file that is damaged, or that
 * another build or another command wrote, does not load. Nothing here reports a failure, since the
 * hook can always do without.
 */
#ifndef INCREMENTAL_CACHE_H
#define INCREMENTAL_CACHE_H

#include "graph/key_index.h"

enum {
    MOST_KNOWN_TREES = 8,
    COMMIT_ID_SIZE = 72 /* holds a SHA-256 in hex, and its NUL */
};

/* A tree that the index covers, and what a report on it counts. */
struct known_tree {
    uint64_t digest; /* of its paths and their object ids */
    uint64_t files, references, unread_files, unread_folders, lfs_pointers;
    char commit[COMMIT_ID_SIZE]; /* empty for one that was only staged */
};

/* A zeroed one is empty. */
struct hook_cache {
    struct arena arena;
    struct str path; /* empty if there is no place for the file */
    uint64_t seed;   /* of its checksum */
    struct key_index index;
    LIST(struct known_tree) trees; /* the latest comes last */
    str_list roots;                /* of the projects */
    /* Git LFS can fill these in with no change to a tree, so the disk's stamps of them are kept. */
    str_list pointers;
    uint64_t pointer_stamps;
};

/* Chooses the file for `question`, which is all that decides an answer besides the trees. */
void cache_locate(struct hook_cache *cache, struct str work_tree, struct str question);
bool cache_load(struct hook_cache *cache);
void cache_store(struct hook_cache *cache);
/* Forgets all but the place of the file. */
void cache_clear(struct hook_cache *cache);
void cache_free(struct hook_cache *cache);

/* Null if the tree is not known. */
const struct known_tree *cache_find_tree(const struct hook_cache *cache, uint64_t digest);
void cache_add_tree(struct hook_cache *cache, struct known_tree tree);

#endif
