/* What the halves of follow_moves share: follow.c has the names, and follow_paths.c the paths. */
#ifndef EDIT_FOLLOWER_H
#define EDIT_FOLLOWER_H

#include "edit/follow.h"

struct follower {
    struct edit *edit;
    const struct graph *before, *moved;
    struct arena arena;
    struct index links; /* those of the moved graph, by take_place */
};

/* `moved` is the same reference as `link`, in the moved graph. */
void follow_paths(struct follower *f, const struct link *link, const struct link *moved);
/* `path` with the habits of `old`, such as a leading "./", so that moving back restores it. */
struct str in_style_of(struct arena *arena, struct str old, struct str path);

#endif
