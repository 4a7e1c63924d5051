/* The names in a binary FBX file, of version 7. Its geometry and curves are never read. */
#ifndef SYNTAX_FBX_H
#define SYNTAX_FBX_H

#include "syntax/media.h"

struct fbx_node {
    struct str name;
    const struct fbx_node *parent; /* null at the top. In a damaged file these may form a cycle */
    bool is_mesh;
};

struct fbx_scene {
    LIST(struct fbx_node *) nodes;
    str_list materials, takes;
};

/* The result lives in `keep`. Null for another format, or a file that is cut short or is huge. */
const struct fbx_scene *fbx_read(struct arena *keep, struct arena *scratch, media_read *read,
                                 void *source);

#endif
