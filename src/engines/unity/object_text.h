/* The text of single objects of a document, for a check that needs more than the scanner keeps. */
#ifndef ENGINES_UNITY_OBJECT_TEXT_H
#define ENGINES_UNITY_OBJECT_TEXT_H

#include "engines/unity/document.h"
#include "tree/content.h"

/* The file is opened on first need. Close `content` when done. */
struct object_reader {
    const struct view *view;
    const struct file *file;
    struct content content;
    bool is_open;
};

/* Empty if it cannot be read. */
struct str unity_object_text(struct arena *arena, struct object_reader *reader,
                             const struct unity_object *object);

#endif
