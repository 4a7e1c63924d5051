/*
 * The files that models, materials, bitmap fonts and shaders name. Many engines share these
 * formats, so each has one reader here. A reader finds names and checks nothing else.
 */
#ifndef SYNTAX_NAMED_FILES_H
#define SYNTAX_NAMED_FILES_H

#include "syntax/code.h"
#include "syntax/document.h"
#include "syntax/media.h"
#include "syntax/quoting.h"

enum named_role {
    NAMED_BUFFER,    /* the geometry of a glTF model */
    NAMED_IMAGE,     /* of a glTF model */
    NAMED_MATERIALS, /* the .mtl file of an OBJ model */
    NAMED_TEXTURE,   /* of a material in an .mtl file */
    NAMED_PAGE,      /* the glyphs of a bitmap font */
    NAMED_INCLUDE
};

/* A path that starts at the folder of the file that holds it, unless it is absolute. */
struct named_file {
    enum named_role role;
    struct str text;     /* with the format's escapes undone, but not a URI's */
    struct span span;    /* with its quotes; unset in a binary file, which cannot be rewritten */
    struct str keyword;  /* of a texture, its statement as written: "map_Kd" */
    bool is_uri;         /* with %20 for a space */
    bool is_conditional; /* an include under #if, other than a guard around the whole file */
};

/* All of it lives in the reader's arena, or borrows the text. */
struct named_files {
    LIST(struct named_file) names;
    str_list nodes, animations; /* the names of those in a glTF model */
    enum quoting quoting;
    struct syntax_fault fault; /* if it has a message, there may be more names */
    struct span conflict;      /* for glTF alone, which is never held whole: the first marker */
};

/*
 * glTF and GLB. It reads 64 KiB at a time, and never reads the binary part of a GLB file. Embedded
 * data is passed over, as is a URI of more than 4 KiB.
 */
struct named_files gltf_names(struct arena *arena, media_read *read, void *source);

/* `mtllib` in an OBJ model, and textures in its MTL file. The text may be just the first lines. */
struct named_files wavefront_names(struct arena *arena, struct str text);

/* The pages of a BMFont file, in its text, XML or binary form. */
struct named_files bitmap_font_names(struct arena *arena, struct str bytes);

/*
 * Each #include "NAME". A backslash there is no escape, so a name is taken from `source`. That may
 * be empty if the tokens' spans lie in another text.
 */
struct named_files shader_includes(struct arena *arena, struct code code, struct str source);

#endif
