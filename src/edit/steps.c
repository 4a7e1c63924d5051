#include "edit/steps.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/path.h"

struct str steps_print(struct arena *arena, const step_list *steps)
{
    struct buffer list = {0};

    for (size_t i = 0; i < steps->count; i++) {
        const struct step *step = &steps->items[i];

        buffer_format(&list, "%s%c%s%c%" PRIx64 "%c", step->from.ptr, 0, step->to.ptr, 0,
                      step->hash, 0);
    }
    return buffer_finish(&list, arena);
}

static bool is_safe(struct arena *arena, struct str path)
{
    if (!path.len || path_escapes(path) || !str_eq(path, path_tidy(arena, path)))
        return false;
    while (path.len)
        if (str_eq_nocase(str_split(&path, '/'), STR(".git")))
            return false;
    return true;
}

bool steps_parse(struct arena *arena, struct str bytes, step_list *steps)
{
    bytes = str_copy(arena, bytes); /* so that even a damaged list ends in NUL */
    while (bytes.len) {
        struct str from = str_split(&bytes, '\0');
        struct str to = str_split(&bytes, '\0');
        struct str hash = str_split(&bytes, '\0');

        if (!hash.len || !is_safe(arena, from) || !is_safe(arena, to))
            return false;
        LIST_ADD(arena, steps, (struct step){from, to, strtoull(hash.ptr, NULL, 16)});
    }
    return true;
}
