/* What the parts of plan_moves share. */
#ifndef EDIT_MOVER_H
#define EDIT_MOVER_H

#include "base/path.h"
#include "edit/planning.h"

struct mover {
    struct edit *edit;
    const struct planning *planning;
    LIST(const struct analysis *) touched;
    LIST(const struct sidecar_scheme *) schemes;
};

static inline struct str less_extension(struct str path)
{
    return str_slice(path, 0, path.len - path_extension(path).len);
}

/* For the folders that the move makes, and for assets that come to where they need one. */
void add_new_sidecars(const struct mover *m, const struct analysis *before,
                      const struct analysis *moved);
/* `folder` and those above it, for as long as the move leaves them empty and nothing needs them. */
void remove_emptied_folders(const struct mover *m, const struct entry *folder);
void warn_of_move(const struct mover *m);

/* What follows the stem of `owner` in the path of its companion; empty if it is not so named. */
struct str companion_ending(struct str owner, struct str companion);

#endif
