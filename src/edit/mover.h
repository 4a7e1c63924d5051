/* What the parts of plan_moves share. */
#ifndef EDIT_MOVER_H
#define EDIT_MOVER_H

#include "edit/planning.h"

struct mover {
    struct edit *edit;
    const struct planning *planning;
    LIST(const struct analysis *) touched;
    LIST(const struct sidecar_scheme *) schemes;
};

/* For the folders that the move makes, and for assets that come to where they need one. */
void add_new_sidecars(const struct mover *m, const struct analysis *before,
                      const struct analysis *moved);
/* `folder` and those above it, for as long as the move leaves them empty and nothing needs them. */
void remove_emptied_folders(const struct mover *m, const struct entry *folder);

#endif
