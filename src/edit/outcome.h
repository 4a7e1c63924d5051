/* A project as an edit would leave it, and whether that is as sound as it is now. */
#ifndef EDIT_OUTCOME_H
#define EDIT_OUTCOME_H

#include "check/analysis.h"
#include "edit/edit.h"

/* The project in a preview of `edit`, which must outlive the result. Null, and refused, if lost. */
struct analysis *analyse_preview(struct edit *edit, struct tree *preview,
                                 const struct analysis *before, const struct analysis *previous);

/* Refuses the edit for each reference that it would break and each finding that it would add. */
void check_outcome(struct edit *edit, const struct analysis *before, const struct analysis *after);
/* Rewrites the entries of the project's baseline whose path or target the edit changes. */
void follow_baseline(struct edit *edit, const struct analysis *before,
                     const struct analysis *after);

#endif
