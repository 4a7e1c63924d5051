/* The list of renames that a journal records: for each, two paths and a hash, all ending in NUL. */
#ifndef EDIT_STEPS_H
#define EDIT_STEPS_H

#include "base/str.h"

struct step {
    struct str from, to;      /* from the journal's home, and ending in NUL */
    uint64_t hash;            /* of a new file, so that undoing never discards later work; else 0 */
    const struct str *expect; /* what an old file must still hold; not recorded */
};

typedef LIST(struct step) step_list;

struct str steps_print(struct arena *arena, const step_list *steps);
/* False if the list is damaged, or has a path that leaves the home or enters `.git`. */
bool steps_parse(struct arena *arena, struct str bytes, step_list *steps);

#endif
