/* What git and Git LFS leave in a file's place. */
#ifndef SYNTAX_MARKERS_H
#define SYNTAX_MARKERS_H

#include "base/span.h"
#include "base/str.h"

/* With room for the markers of a conflict in it. */
enum {
    LONGEST_LFS_POINTER = 512
};

/* The opening marker of the first merge conflict; unset if there is none. */
struct span find_conflict_marker(struct str text);

/* Whether the first bytes of a file are those of a Git LFS pointer. */
bool is_lfs_pointer(struct str head);

#endif
