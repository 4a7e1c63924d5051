#include "engines/engine.h"

static const void *configure(struct plan *plan)
{
    (void)plan;
    return NULL;
}

const struct engine sosage_engine = {.name = "sosage", .title = "Sosage", .configure = configure};
