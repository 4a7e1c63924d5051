/* The bytes of one file of a tree. A function that returns text gives null, or why it failed. */
#ifndef TREE_CONTENT_H
#define TREE_CONTENT_H

#include "base/buffer.h"
#include "os/files.h"
#include "syntax/media.h"
#include "tree/tree.h"

/* A file that is read whole may be this large. Larger ones can only be scanned in pieces. */
enum {
    LARGEST_TEXT = 64 << 20
};

/* An open file on disk, or bytes in memory. */
struct content {
    bool has_handle;
    os_handle handle;
    struct str bytes;
    struct buffer owned; /* what `bytes` points into, if the content must free it */
    const char *problem; /* set once a read has failed */
    /* Set by content_open_start. A source may then keep only the first bytes in memory. */
    struct {
        struct tree *tree;
        const struct entry *file;
        size_t dropped; /* how many bytes follow `bytes` */
    } start;
};

/* Follows a link. Close the content whether or not this succeeds. */
const char *content_open(struct tree *tree, const struct entry *file, struct content *content);
/*
 * The same for a reader of headers. Of a large file that git holds, only the start is kept, and a
 * read past that is slow.
 */
const char *content_open_start(struct tree *tree, const struct entry *file,
                               struct content *content);
/*
 * Reads the first bytes. If content_open_start opened a Git LFS pointer whose content is in the
 * local store, that content takes the file's place, for this read and all later ones.
 */
size_t content_read_start(struct content *content, char *bytes, size_t size);
/* Returns how many bytes were read: less than `size` at the end, or with `problem` set. */
size_t content_read(struct content *content, uint64_t offset, char *bytes, size_t size);
/* The same, for a reader in syntax/ whose source is the content. */
media_read content_read_piece;
uint64_t content_size(struct content *content);
void content_close(struct content *content);

/* What the header of an open file says. */
struct media content_probe(struct content *content);

struct file_size {
    uint64_t bytes;  /* for a Git LFS pointer, those of the file that it stands for */
    bool is_pointer; /* only the pointer is here */
    const char *problem;
};

/* Follows a link. A caller who knows that the file is no pointer spares it from being opened. */
struct file_size content_weigh(struct tree *tree, const struct entry *file, bool may_be_pointer);

enum storage {
    STORED_UNKNOWN,
    STORED_WHOLE,
    STORED_IN_LFS
};

/* How git holds a regular file. Only a tree of git's knows. */
enum storage tree_storage(struct tree *tree, const struct entry *file);

struct loaded {
    struct str bytes; /* in the caller's buffer */
    const char *problem;
    bool is_too_large; /* then `bytes` is only the start */
};

/* Replaces what `buffer` holds with the whole file, if that is within `limit`. */
struct loaded content_load(struct tree *tree, const struct entry *file, size_t limit,
                           struct buffer *buffer);
/* The file's text in `arena`, UTF-16 decoded; empty if `file` is null, unreadable or too large. */
struct str content_text(struct arena *arena, struct tree *tree, const struct entry *file);

#endif
