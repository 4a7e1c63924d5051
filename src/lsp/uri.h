/* Between `file:` URIs and absolute paths. */
#ifndef LSP_URI_H
#define LSP_URI_H

#include "base/str.h"

/* Tidy; empty unless the URI names a file of this machine. */
struct str uri_to_path(struct arena *arena, struct str uri);
/* The same with every link resolved, as far as the path exists. */
struct str uri_to_real_path(struct arena *arena, struct str uri);
/* Its second step alone, for a path that is absolute and tidy. */
struct str with_links_resolved(struct arena *arena, struct str path);
/* The URI of `path`, which is relative, below that of a folder. */
struct str uri_below(struct arena *arena, struct str folder_uri, struct str path);
struct str uri_from_path(struct arena *arena, struct str path);

#endif
