/* Which path templates would lead from a value to a file of the game. */
#ifndef LEARN_TEMPLATES_H
#define LEARN_TEMPLATES_H

#include "learn/study.h"

struct lead {
    struct str template;
    struct sample *target;
};

typedef LIST(struct lead) lead_list;

/* Files by their name, with and without the extension. Set `study`, then call finder_fill. */
struct finder {
    struct study *study;
    struct map by_name;
};

void finder_fill(struct finder *finder);
/* Whether some file has the last name of `value`, which is quick to tell. */
bool finder_knows(const struct finder *finder, struct str value);
lead_list finder_leads(const struct finder *finder, struct arena *arena, const struct sample *from,
                       struct str value);

#endif
