#include "engines/engine.h"

static const void *configure(struct plan *plan)
{
    (void)plan;
    return NULL;
}

const struct engine ampere_engine = {.name = "ampere", .title = "Ampere", .configure = configure};
