/*
 * A listing of files, and their bytes.
 *
 * Names resolve against this listing and never by asking the file system, so every platform and
 * every source gives the same answer, and no name leads outside. Folders are listed when first
 * asked for. Threads may share a tree. Entries live as long as it does.
 */
#ifndef TREE_TREE_H
#define TREE_TREE_H

#include <stdatomic.h>

#include "base/str.h"

struct progress;

enum entry_type {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,
    ENTRY_SPECIAL,  /* a pipe, socket or device */
    ENTRY_SUBMODULE /* one whose content is not here */
};

struct entry {
    struct str path, name; /* both end in NUL */
    const struct entry *parent;
    uint64_t folded_hash; /* of the path, ignoring case and Unicode form */
    const void *origin;   /* whatever the source wants to remember */
    uint32_t id;          /* unique in the tree and below tree_size; differs from run to run */
    enum entry_type type;
    _Atomic(const struct listing *) listing; /* use tree_list */
};

struct listing {
    const struct entry *entries; /* sorted by the bytes of their names */
    size_t count;
    const char *problem;                         /* why the folder could not be listed, or null */
    _Atomic(const struct entry **) folded_order; /* use tree_namesakes */
};

struct entry_range {
    const struct entry *const *items;
    size_t count;
};

static inline const struct entry *listing_end(const struct listing *listing)
{
    return listing->count ? listing->entries + listing->count : listing->entries;
}

/* A tree of the files on disk below `root`, an absolute path. Null, with `*problem`, on failure. */
struct tree *tree_open_disk(struct str root, const char **problem);
void tree_free(struct tree *tree);
/* Has each file that is opened counted. `progress` must outlive the reading. */
void tree_count_reads(struct tree *tree, struct progress *progress);

const struct entry *tree_root(const struct tree *tree);
/* The absolute path that the root stands for. */
struct str tree_location(const struct tree *tree);
/* How many entries have been listed so far. */
size_t tree_size(const struct tree *tree);

/* Follows a link. Anything but a folder has no entries. */
const struct listing *tree_list(struct tree *tree, const struct entry *folder);
/* Lists all below `folder` on `jobs` threads, but for the folders that `skip` declines. */
typedef bool tree_filter(void *context, const struct entry *entry);
void tree_list_below(struct tree *tree, const struct entry *folder, unsigned jobs,
                     tree_filter *skip, void *context);
/* Visits all below `folder` in order. Enters a folder if `visit` returns true, and never a link. */
void tree_walk(struct tree *tree, const struct entry *folder, tree_filter *visit, void *context);

/* Where a link leads; null if that is nowhere in the tree. Any other entry is itself. */
const struct entry *tree_follow(struct tree *tree, const struct entry *entry);
/* Whether it is a link to a place in the tree where nothing is, rather than out of the tree. */
bool tree_is_dangling(struct tree *tree, const struct entry *entry);
/* Whether it is a link to a place in a submodule that is not checked out. */
bool tree_leads_into_submodule(struct tree *tree, const struct entry *entry);
/* These follow links, and accept null. */
bool tree_is_file(struct tree *tree, const struct entry *entry);
bool tree_is_folder(struct tree *tree, const struct entry *entry);

/* Exact look-ups, which give null for what is absent and accept a null `folder`. */
const struct entry *tree_child(struct tree *tree, const struct entry *folder, struct str name);
const struct entry *tree_below(struct tree *tree, const struct entry *folder, struct str path);
const struct entry *tree_find(struct tree *tree, struct str path);
/* The same from the root, ignoring case and Unicode form. An exact name is preferred. */
const struct entry *tree_find_folded(struct tree *tree, struct str path);
/* The entries of `folder` that have this name where case and Unicode form are ignored, in order. */
struct entry_range tree_namesakes(struct tree *tree, const struct entry *folder, struct str name);
/* The link, submodule or unlisted folder that hides whether `path` exists, or null. */
const struct entry *tree_find_obstacle(struct tree *tree, struct str path);

/* The `folded_hash` that the entry would have if its name lacked that suffix. */
uint64_t tree_hash_without(const struct entry *entry, struct str suffix);

/*
 * Equal stamps mean equal bytes, or a submodule at one commit, also between trees. 0 if the source
 * cannot tell cheaply.
 */
uint64_t tree_stamp(struct tree *tree, const struct entry *file);

#endif
