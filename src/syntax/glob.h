/* Globs as in .gitignore. Paths are relative to the folder that the globs belong to. */
#ifndef SYNTAX_GLOB_H
#define SYNTAX_GLOB_H

#include "base/span.h"
#include "base/str.h"

struct glob {
    struct str source, pattern;
    struct span span;  /* where it was written; the caller's to set */
    bool is_negated;   /* it starts with `!` */
    bool is_anchored;  /* it has a `/` before its end, so it starts at the root */
    bool wants_folder; /* it ends with `/` */
};

typedef LIST(struct glob) glob_list;

/* Borrows `source`. Returns null, or what is wrong with the pattern. */
const char *glob_compile(struct str source, struct glob *glob);

/* Whether the pattern matches the path or a folder above it. Negation plays no part. */
bool glob_matches(const struct glob *glob, struct str path, bool is_folder);
/* Whether the pattern matches the path itself. */
bool glob_matches_exactly(const struct glob *glob, struct str path, bool is_folder);
/* The last glob that matches decides: it includes the file, unless it is negated. */
bool globs_match(const glob_list *globs, struct str path);

#endif
