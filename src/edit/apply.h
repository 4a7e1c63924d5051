/* Carrying out an edit on the disk, whole or not at all. */
#ifndef EDIT_APPLY_H
#define EDIT_APPLY_H

#include "check/run.h"
#include "edit/edit.h"

/*
 * The edit must be of the files on disk in `workspace`. Returns false with the run's failure, whose
 * help says in what state the files are.
 */
bool edit_apply(const struct edit *edit, struct run *run, const struct workspace *workspace);

#endif
