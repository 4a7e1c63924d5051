#include "base/path.h"
#include "os/paths.h"

struct str os_path_from(struct arena *arena, struct str written, struct str folder)
{
    struct str path = os_own_path(arena, written);

    return str_starts(path, STR("/")) ? path : path_join(arena, folder, path);
}

struct str os_absolute_path(struct arena *arena, struct str written, struct str folder)
{
    return path_tidy(arena, os_path_from(arena, written, folder));
}
