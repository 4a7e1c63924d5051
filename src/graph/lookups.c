#include "graph/lookups.h"

#include "os/threads.h"

static void release(void *object)
{
    struct lookups *lookups = object;

    os_lock_free(lookups->lock);
    arena_free(&lookups->arena);
}

struct lookups *lookups_new(struct arena *owner)
{
    struct lookups *lookups = ARENA_NEW(owner, struct lookups);

    lookups->lock = os_lock_new();
    arena_adopt(owner, lookups, release);
    return lookups;
}

void lookups_add(struct lookups *lookups, struct key key)
{
    /* A file that depends on a GUID or a scoped name refers to it, or embeds a file that does. */
    if (!lookups || key.space->is_guid || key.space->is_opaque || key.scope.len)
        return;
    uint64_t id = key_id(key);
    os_lock(lookups->lock);
    if (index_add(&lookups->arena, &lookups->seen, id))
        LIST_ADD(&lookups->arena, &lookups->keys, id);
    os_unlock(lookups->lock);
}

void lookups_store(const struct lookups *lookups, struct key_index *index)
{
    for (size_t i = 0; lookups && i < lookups->keys.count; i++)
        key_index_add(index, KEY_LOOKED_UP, lookups->keys.items[i], 0);
}
