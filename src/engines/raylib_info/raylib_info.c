#include "engines/engine.h"

static const void *configure(struct plan *plan)
{
    (void)plan;
    return NULL;
}

const struct engine raylib_info_engine = {
    .name = "raylib-info", .title = "raylib", .configure = configure};
