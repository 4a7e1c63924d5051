#include "engines/engine.h"

static const void *configure(struct plan *plan)
{
    (void)plan;
    return NULL;
}

const struct engine godot_engine = {.name = "godot", .title = "Godot", .configure = configure};
