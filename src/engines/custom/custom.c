#include "engines/engine.h"

static const void *configure(struct plan *plan)
{
    (void)plan;
    return NULL;
}

const struct engine custom_engine = {.name = "custom", .title = "custom", .configure = configure};
