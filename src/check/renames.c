#include "check/renames.h"

#include "base/path.h"

/* The first claim on a path stands. */
static void note(struct arena *arena, struct map *map, struct str key, struct str value)
{
    void **place = map_place(arena, map, key);

    if (!*place)
        *place = arena_copy(arena, &value, 1, sizeof value);
}

struct renames renames_find(struct arena *arena, const git_change_list *changes, struct tree *base,
                            struct tree *today)
{
    struct renames renames = {0};

    for (size_t i = 0; i < changes->count; i++) {
        struct str old = changes->items[i].before.path;
        struct str new = changes->items[i].path;

        /* A folder has moved if it is gone, and its file is in one that was not there. */
        for (bool is_file = true; !str_eq(old, new); is_file = false) {
            bool is_gone = is_file || !tree_find(today, old);
            bool is_new = is_file || !tree_find(base, new);

            /* The root is in both trees, but a whole project may move into it or out of it. */
            if (!(is_gone || !old.len) || !(is_new || !new.len))
                break;
            note(arena, &renames.by_old, old, new);
            note(arena, &renames.by_new, new, old);
            old = path_folder(old);
            new = path_folder(new);
        }
    }
    return renames;
}

static struct str look_up(const struct map *map, struct str path)
{
    const struct str *other = map_get(map, path);

    return other ? *other : path;
}

struct str renamed_to(const struct renames *renames, struct str path)
{
    return renames ? look_up(&renames->by_old, path) : path;
}

struct str renamed_from(const struct renames *renames, struct str path)
{
    return renames ? look_up(&renames->by_new, path) : path;
}
