#include "engines/engine.h"

static const void *configure(struct plan *plan)
{
    (void)plan;
    return NULL;
}

const struct engine unity_engine = {.name = "unity", .title = "Unity", .configure = configure};
