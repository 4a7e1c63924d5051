/* Colour on a terminal. */
#ifndef REPORT_PAINT_H
#define REPORT_PAINT_H

#include "base/buffer.h"
#include "graph/finding.h"

enum paint {
    PAINT_NONE,
    PAINT_BOLD,
    PAINT_FRAME,
    PAINT_NOTE,
    PAINT_WARNING,
    PAINT_ERROR
};

enum paint paint_for(enum severity severity);
/* Adds `text` made printable, in colour if `has_color` and there is one. */
void paint(struct buffer *out, bool has_color, enum paint color, struct str text);

#endif
