/* The file that a request is about, and the name at a place in it. */
#ifndef LSP_SUBJECT_H
#define LSP_SUBJECT_H

#include "lsp/session.h"

/* All is null unless a project has the file. */
struct subject {
    struct domain *domain;
    const struct analysis *analysis;
    struct file *file;
};

/* A name in a text: a reference or a definition. Both are null if there is none. */
struct spot {
    const struct link *link;
    const struct symbol *symbol; /* that is defined here, or that the link leads to */
    struct span span;
};

typedef LIST(const struct link *) link_list;

/* By absolute path. Of several projects, one that reads the file is preferred. */
struct subject subject_at(const struct session *session, struct str path);
/* Whether an engine read the file and could parse it. Accepts null. */
bool file_parses(const struct file *file);
/* What the engine takes the entry for, else what its name suggests. `file` may be null. */
unsigned kind_of_entry(const struct entry *entry, const struct file *file);

/* The narrowest name that holds the offset or ends at it. */
struct spot spot_at(const struct graph *graph, const struct file *file, size_t offset);
/* The key that is written at a spot which has a name, be it a definition's. */
struct fallback spot_key(struct spot spot);
/* Where just the name stands in `text`: a span may hold quotes too, or a prefix. */
struct span spot_name(struct str text, struct spot spot);
/* Whether the symbol is a name inside content, rather than one for a whole asset. Accepts null. */
bool is_inner_name(const struct symbol *symbol);
/* The asset that the spot stands for, or null. */
struct file *spot_asset(struct spot spot);

/* The references to an inner name, in the order of their files and each place once. */
link_list uses_of_symbol(struct arena *arena, const struct graph *graph,
                         const struct symbol *symbol);
/* The same for a file, in all of a domain's projects. */
link_list uses_of_file(struct arena *arena, const struct domain *domain, const struct entry *file);
/* Where the key that resolved is written. */
struct span link_span(const struct link *link);

#endif
