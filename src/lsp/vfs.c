#include "lsp/vfs.h"

#include <stdlib.h>

#include "base/path.h"
#include "git/marker.h"
#include "lsp/snapshot.h"

/*
 * This many take a few milliseconds. Most tools replace a file rather than overwrite it, and that
 * shows in its folder at the next poll.
 */
enum {
    FILES_PER_POLL = 5000
};

struct vfs {
    struct snapshot *now;
    enum vfs_change change;
    size_t next_polled; /* the folder whose files are polled next */
};

struct vfs *vfs_open(struct str root, struct document *const *documents, bool only_polls)
{
    struct vfs *vfs = must_have(calloc(1, sizeof *vfs));

    vfs->now = snapshot_open(root, documents, only_polls ? NULL : os_watcher_open(), NULL);
    return vfs;
}

void vfs_free(struct vfs *vfs)
{
    os_watcher_close(vfs->now->watcher);
    snapshot_free(vfs->now);
    free(vfs);
}

struct tree *vfs_tree(const struct vfs *vfs)
{
    return vfs->now->tree;
}

struct checkout *vfs_checkout(const struct vfs *vfs)
{
    return vfs->now->checkout;
}

void vfs_set_discovering(struct vfs *vfs, bool is_discovering)
{
    vfs->now->is_discovering = is_discovering;
}

void vfs_invalidate(struct vfs *vfs)
{
    vfs->change = VFS_REBUILT;
}

static void note_edit(struct vfs *vfs, const struct entry *file, enum vfs_change change)
{
    if (state_of(file)->affects_discovery)
        vfs_invalidate(vfs);
    else if (state_of(file)->was_read && vfs->change < change)
        vfs->change = change;
}

static void note_write(struct vfs *vfs, const struct entry *file)
{
    struct entry_state *info = state_of(file);

    if (!info->document)
        note_edit(vfs, file, VFS_EDITED);
    info->status = 0;
    info->writes++;
}

static void note_stale(struct vfs *vfs, const struct entry *folder)
{
    state_of(folder)->is_stale = true;
    vfs_invalidate(vfs);
}

static void note_stale_below(struct vfs *vfs, const struct entry *folder)
{
    const struct listing *listing = folder->listing;

    if (!listing)
        return;
    note_stale(vfs, folder);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        note_stale_below(vfs, e);
}

/* Null if the path lies outside the tree. */
static const struct entry *nearest_entry(const struct vfs *vfs, struct str path, bool *is_exact)
{
    struct str root = tree_location(vfs->now->tree);

    if (!path_is_within(path, root))
        return NULL;
    const struct entry *entry = snapshot_nearest(vfs->now, path_below(path, root));
    *is_exact = str_eq(entry->path, path_below(path, root));
    return entry;
}

void vfs_document_changed(struct vfs *vfs, struct str path)
{
    bool is_exact;
    const struct entry *entry = nearest_entry(vfs, path, &is_exact);

    if (entry && is_exact) {
        struct entry_state *info = state_of(entry);
        const struct document *before = info->document;

        info->document = document_at(*vfs->now->documents, path);
        note_edit(vfs, entry, before && before == info->document ? VFS_TYPED : VFS_EDITED);
        if (info->is_unsaved && !info->document)
            vfs_invalidate(vfs);
    } else if (entry && entry->listing) {
        vfs_invalidate(vfs);
    }
}

static void poll_folder(struct vfs *vfs, const struct entry *folder)
{
    if (state_of(folder)->status != snapshot_status(vfs->now, folder))
        note_stale(vfs, folder->type == ENTRY_SUBMODULE ? folder->parent : folder);
}

/* Returns whether the file had to be looked at. */
static bool poll_file(struct vfs *vfs, const struct entry *file)
{
    uint64_t status = file->type == ENTRY_FILE ? state_of(file)->status : 0;

    if (status && status != snapshot_status(vfs->now, file))
        note_write(vfs, file);
    return status;
}

void vfs_path_changed(struct vfs *vfs, struct str path)
{
    bool is_exact;
    const struct entry *entry = nearest_entry(vfs, path, &is_exact);

    if (entry)
        poll_file(vfs, entry);
    for (; entry; entry = entry->parent)
        if (entry->listing && !state_of(entry)->watch && !state_of(entry)->is_unsaved)
            poll_folder(vfs, entry);
}

/*
 * The watcher reports neither that another folder has replaced the root, which is held open, nor a
 * change to the files that a sparse checkout leaves out.
 */
static void poll_root(struct vfs *vfs)
{
    const struct snapshot *snapshot = vfs->now;
    struct os_status held;
    struct os_status named;

    os_status(snapshot->root, "", &held);
    os_status(snapshot->root, tree_location(snapshot->tree).ptr, &named);
    if (held.stamp != named.stamp ||
        snapshot->sparse_stamp != work_tree_sparse_stamp(tree_location(snapshot->tree)))
        note_stale_below(vfs, tree_root(snapshot->tree));
}

void vfs_poll(struct vfs *vfs)
{
    const struct snapshot *now = vfs->now;
    size_t files = 0;

    poll_root(vfs);
    for (size_t i = 0; i < now->polled.count; i++)
        poll_folder(vfs, now->polled.items[i]);
    for (size_t i = 0; i < now->polled.count && files < FILES_PER_POLL; i++) {
        const struct listing *listing =
            now->polled.items[vfs->next_polled++ % now->polled.count]->listing;

        for (size_t k = 0; listing && k < listing->count; k++)
            files += poll_file(vfs, &listing->entries[k]);
    }
}

static void handle_disk_change(void *context, struct os_change change)
{
    struct vfs *vfs = context;
    struct snapshot *now = vfs->now;
    const struct entry *folder = index_get(&now->watched, (uint64_t)change.watch, NULL, NULL);

    if (!change.watch) {
        note_stale_below(vfs, tree_root(now->tree));
        return;
    }
    if (!folder) {
        os_watch_remove(now->watcher, change.watch);
        return;
    }
    const struct entry *entry = tree_child(now->tree, folder, change.name);
    if (change.is_listing)
        note_stale(vfs, folder);
    /* That file says which of the folders below are submodules. */
    if (str_is(change.name, ".gitmodules"))
        note_stale_below(vfs, folder);
    if (entry && entry->type == ENTRY_FOLDER)
        note_stale_below(vfs, entry);
    else if (entry && entry->type == ENTRY_FILE)
        note_write(vfs, entry);
}

enum vfs_change vfs_pending_change(struct vfs *vfs)
{
    os_watcher_drain(vfs->now->watcher, handle_disk_change, vfs);
    return vfs->change;
}

enum vfs_change vfs_update(struct vfs *vfs)
{
    struct snapshot *now = vfs->now;

    if (vfs_pending_change(vfs) == VFS_REBUILT)
        poll_root(vfs);
    enum vfs_change change = vfs->change;
    vfs->change = VFS_UNCHANGED;
    if (change == VFS_REBUILT)
        vfs->now = snapshot_open(tree_location(now->tree), now->documents, now->watcher, now);
    return change;
}

void vfs_drop_previous(struct vfs *vfs)
{
    snapshot_free(vfs->now->before);
    vfs->now->before = NULL;
}
