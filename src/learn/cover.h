/* Chooses the few templates that lead from most of a field's values to files. */
#ifndef LEARN_COVER_H
#define LEARN_COVER_H

#include "learn/templates.h"

/* One value under test. */
struct trial {
    struct occurrence *occurrence;
    struct str name; /* the value less its prefix */
    lead_list leads;
    struct sample *target; /* under the chosen templates */
};

typedef LIST(struct trial *) trial_list;

/* Sets each trial's target. `field` is the name of the key or function, which settles ties. */
str_list cover_with_templates(struct arena *arena, const trial_list *trials, struct str field);

#endif
