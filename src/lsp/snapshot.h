/* One tree of the virtual file system: its source, and the cached state of each entry. */
#ifndef LSP_SNAPSHOT_H
#define LSP_SNAPSHOT_H

#include "base/map.h"
#include "lsp/documents.h"
#include "os/watch.h"
#include "tree/tree.h"

struct entry_state {
    _Atomic uint64_t status; /* its stamp on disk; 0 until that is asked for */
    uint64_t writes; /* how many the watcher reported; the clock may be too coarse to show them */
    const struct document *document;
    os_watch watch;
    atomic_bool was_read; /* an analysis depends on its bytes */
    atomic_bool affects_discovery;
    bool is_stale;    /* a folder that must be listed again */
    bool is_left_out; /* a file that only git has, in a sparse checkout */
    bool is_unsaved;  /* it exists only as an open document */
};

struct snapshot {
    struct document *const *documents;
    struct os_watcher *watcher;
    struct snapshot *before; /* to copy from, or null */
    bool is_discovering;

    struct tree *tree;
    /* The disk, with what a sparse checkout leaves out. Null if the root cannot be opened. */
    struct tree *disk;
    struct checkout *checkout; /* null if git would not answer about a sparse checkout */
    uint64_t sparse_stamp;
    os_handle root;
    struct entry_state root_state;
    struct os_lock *lock; /* guards the rest */
    struct arena arena;
    struct index watched;              /* folders, by their watch */
    LIST(const struct entry *) polled; /* the other folders, and absent submodules */
};

struct snapshot *snapshot_open(struct str root, struct document *const *documents,
                               struct os_watcher *watcher, struct snapshot *before);
/* Accepts null. */
void snapshot_free(struct snapshot *snapshot);

static inline struct entry_state *state_of(const struct entry *entry)
{
    return (struct entry_state *)entry->origin;
}

/* The entry at `path`, or else its deepest known ancestor. This lists no new folder. */
const struct entry *snapshot_nearest(const struct snapshot *snapshot, struct str path);
/* The entry's stamp on disk at this moment; never 0. */
uint64_t snapshot_status(const struct snapshot *snapshot, const struct entry *entry);

#endif
