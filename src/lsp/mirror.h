/*
 * A tree of the files on disk with the editor's buffers over them, which follows both.
 *
 * Listings and stamps are kept, so an unchanged file costs no system call. A tree never changes its
 * listing: when files come or go, the next tree copies the folders that are as they were. Paths
 * here are absolute, and those outside the tree are ignored.
 */
#ifndef LSP_MIRROR_H
#define LSP_MIRROR_H

#include "lsp/documents.h"
#include "tree/tree.h"

enum mirror_change {
    MIRROR_UNCHANGED,
    MIRROR_EDITED,  /* the same tree, in which some stamps differ */
    MIRROR_RENEWED, /* another tree */
};

/* Borrows the list of documents. If it `only_polls`, it asks the system for no news. */
struct mirror *mirror_open(struct str root, struct document *const *documents, bool only_polls);
void mirror_free(struct mirror *mirror);
struct tree *mirror_tree(const struct mirror *mirror);

/* Call when a document has been opened, changed or closed. */
void mirror_note_document(struct mirror *mirror, struct str path);
/* For when the client says that something happened on disk. */
void mirror_note_path(struct mirror *mirror, struct str path);
/* Looks at what the system gives no news of: every such folder, and the next share of files. */
void mirror_poll(struct mirror *mirror);
/* A change to a file that is read while this is set renews the tree. */
void mirror_mark_reads(struct mirror *mirror, bool is_marking);
/* Has the next update renew the tree. */
void mirror_outdate(struct mirror *mirror);

/* Takes in all changes. The tree before a renewal lives until mirror_forget, which must follow. */
enum mirror_change mirror_update(struct mirror *mirror);
void mirror_forget(struct mirror *mirror);

#endif
