/*
 * The virtual file system: a tree of the files on disk, overlaid with the editor's buffers.
 *
 * Listings and stamps are cached, so an unchanged file costs no system call. A tree's listing never
 * changes. When files are added or removed, a new tree is built, which copies the unchanged folders
 * from the previous one. Paths here are absolute, and those outside the tree are ignored.
 */
#ifndef LSP_VFS_H
#define LSP_VFS_H

#include "lsp/documents.h"
#include "tree/tree.h"

enum vfs_change {
    VFS_UNCHANGED,
    VFS_TYPED,   /* only the text of documents that were open already */
    VFS_EDITED,  /* the same tree, in which some stamps differ */
    VFS_REBUILT, /* a new tree */
};

/* Borrows the list of documents. With `only_polls` it uses no file watcher. */
struct vfs *vfs_open(struct str root, struct document *const *documents, bool only_polls);
void vfs_free(struct vfs *vfs);
struct tree *vfs_tree(const struct vfs *vfs);
/* What git knows about that tree. Null if git would not say what a sparse checkout leaves out. */
struct checkout *vfs_checkout(const struct vfs *vfs);

/* Call when a document has been opened, changed or closed. */
void vfs_document_changed(struct vfs *vfs, struct str path);
/* Call when the client reports a change on disk. */
void vfs_path_changed(struct vfs *vfs, struct str path);
/* Polls every folder that the watcher does not cover, and the next batch of their files. */
void vfs_poll(struct vfs *vfs);
/* Set during discovery. A later change to a file that discovery read rebuilds the tree. */
void vfs_set_discovering(struct vfs *vfs, bool is_discovering);
/* Makes the next update rebuild the tree. */
void vfs_invalidate(struct vfs *vfs);

/* What vfs_update would return at this moment. */
enum vfs_change vfs_pending_change(struct vfs *vfs);
/* Applies all changes. Call vfs_drop_previous afterwards, once nothing uses the previous tree. */
enum vfs_change vfs_update(struct vfs *vfs);
void vfs_drop_previous(struct vfs *vfs);

#endif
