/*
 * Turns byte offsets into the lines and columns that people see.
 *
 * The file is read in pieces, so its size does not matter. Offsets in a UTF-16 file are those of
 * its text after text_decode. Lines end at LF, CRLF or a lone CR.
 */
#ifndef TREE_LOCATE_H
#define TREE_LOCATE_H

#include "base/span.h"
#include "tree/tree.h"

/* From 1. Columns count code points: an invalid byte is one, and a BOM is none. */
struct position {
    uint32_t line, column;
};

struct location {
    struct span span; /* the caller sets this, and the rest is worked out */
    struct position start, end;
    /* The first line of the span, in three parts; a long one is cut short at either end. */
    struct str before, marked, after;
    bool is_cut_before, is_cut_after;
};

/* A span past the end stands at the end. */
struct location locate_in_text(struct arena *arena, struct str text, struct span span);
struct location locate_in_file(struct arena *arena, struct tree *tree, const struct entry *file,
                               struct span span);
/* Fills in several locations, which may come in any order, in one pass. */
void locate_each(struct arena *arena, struct tree *tree, const struct entry *file,
                 struct location **locations, size_t count);

/* One span to locate, among many in many files. */
struct bookmark {
    struct tree *tree;
    const struct entry *file;
    struct location *location;
};

typedef LIST(struct bookmark) bookmark_list;

/* Reads each file once, on up to `jobs` threads. It reorders `bookmarks`. */
void locate_all(struct arena *arena, bookmark_list *bookmarks, unsigned jobs);

#endif
