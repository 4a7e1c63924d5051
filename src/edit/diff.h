/* An edit as a unified diff in git's dialect, with paths from the tree's root. */
#ifndef EDIT_DIFF_H
#define EDIT_DIFF_H

#include "base/buffer.h"
#include "edit/edit.h"

/* `git apply` takes the result, unless `is_for_terminal` has made it printable. */
void write_diff(struct buffer *out, const struct edit *edit, bool is_for_terminal, bool has_color);

#endif
