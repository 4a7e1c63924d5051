/* The buffers that are open in the editor. */
#ifndef LSP_DOCUMENTS_H
#define LSP_DOCUMENTS_H

#include "lsp/lines.h"

struct document {
    struct arena arena;   /* holds the struct and its names */
    struct str uri, path; /* the client's spelling, and the absolute path without links */
    struct buffer text;
    size_t hidden; /* the bytes of a byte order mark that the file has and the editor leaves out */
    struct str utf16_mark; /* the first two bytes of a file that is saved as UTF-16, or empty */
    int64_t version;
    uint64_t stamp; /* for tree_stamp */
    bool is_edited; /* since the last whole analysis */
    /* The latest text that the engine could parse; the stamp is 0 until there has been one. */
    struct buffer last_good;
    uint64_t good_stamp;
    struct document *next;
};

/* Null if the URI names no local file, or a binary one, whose bytes an editor would garble. */
struct document *document_open(struct str uri, struct str text);
void document_free(struct document *document);
/* Applies a TextDocumentContentChangeEvent, unless it is malformed. */
void document_change(struct document *document, const struct node *change, enum encoding encoding);
/* Adds or removes the byte order mark, to match the file that was saved. */
void document_saved(struct document *document);
/* The text in the encoding that it will be saved in. It may point into `storage`. */
struct str document_bytes(const struct document *document, struct buffer *storage);
void document_keep_as_good(struct document *document);
/* Call after changing `text`. */
void document_restamp(struct document *document);

/* These search a list by path and by URI. They return null if there is no such document. */
struct document *document_at(struct document *first, struct str path);
struct document *document_named(struct document *first, struct str uri);

#endif
