/* One of a mirror's trees: the source behind it, and what that remembers of each entry. */
#ifndef LSP_SNAPSHOT_H
#define LSP_SNAPSHOT_H

#include "base/map.h"
#include "lsp/documents.h"
#include "os/watch.h"
#include "tree/tree.h"

struct shadow {
    _Atomic uint64_t status; /* its stamp on disk; 0 until that is asked for */
    uint64_t writes;         /* that were reported, which the clock may be too coarse to show */
    const struct document *document;
    os_watch watch;
    atomic_bool is_needed; /* something depends on its bytes */
    atomic_bool is_marked;
    bool is_stale;   /* a folder that must be listed again */
    bool is_unsaved; /* only a document makes it exist */
};

struct snapshot {
    struct document *const *documents;
    os_handle watcher;
    struct snapshot *before; /* to copy from, or null */
    bool is_marking;

    struct tree *tree;
    struct tree *disk; /* null if the root cannot be opened */
    os_handle root;
    struct shadow root_shadow;
    struct os_lock *lock; /* guards the rest */
    struct arena arena;
    struct index watched;              /* folders, by their watch */
    LIST(const struct entry *) polled; /* the other folders, and absent submodules */
};

struct snapshot *snapshot_open(struct str root, struct document *const *documents,
                               os_handle watcher, struct snapshot *before);
/* Accepts null. */
void snapshot_free(struct snapshot *snapshot);

static inline struct shadow *shadow_of(const struct entry *entry)
{
    return (struct shadow *)entry->origin;
}

/* The entry at `path`, else the last one on the way there. It lists no folder. */
const struct entry *snapshot_nearest(const struct snapshot *snapshot, struct str path);
/* What the disk says of an entry now; never 0. */
uint64_t snapshot_status(const struct snapshot *snapshot, const struct entry *entry);

#endif
