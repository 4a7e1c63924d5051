/* Reading the formats that many engines share: glTF, GLB, OBJ, MTL and bitmap fonts. */
#ifndef ENGINES_SHARED_FORMATS_H
#define ENGINES_SHARED_FORMATS_H

#include "engines/reader.h"
#include "syntax/named_files.h"

/* The extensions of those formats, for path_has_extension. */
#define SHARED_FORMATS ".gltf .glb .obj .mtl .fnt"

/* How an engine treats those formats. */
struct shared_format_policy {
    /* The site of a name, or null if the engine has dealt with the name itself. */
    const struct site *(*site_of)(struct reader *r, const struct named_file *name);
    const char *parsed; /* the extensions of the files that are sure to fail if they are damaged */
    /* Optional. It is given a file that was read whole, for the names of what is inside. */
    void (*look_inside)(struct reader *r, const struct named_files *found);
};

/*
 * Reads the file by its extension, and emits a reference for each file that it names. Of an OBJ
 * model it reads only the first 64 KiB, where exporters put `mtllib`. False if the file could not
 * be read; `facts.unread` then says why.
 */
bool read_shared_format(struct reader *r, const struct shared_format_policy *policy);

#endif
