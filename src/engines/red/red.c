#include "engines/engine.h"

static const void *configure(struct plan *plan)
{
    (void)plan;
    return NULL;
}

const struct engine red_engine = {.name = "red", .title = "Red", .configure = configure};
