#include "base/list.h"

#include <stdlib.h>
#include <string.h>

void *list_grow(struct arena *arena, const void *items, size_t count, size_t *capacity,
                size_t extra, size_t item_size)
{
    size_t doubled = count ? count * 2 : 4;

    *capacity = count + extra > doubled ? count + extra : doubled;
    void *grown = arena_room(arena, *capacity, item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    const char *bytes = items;
    size_t sorted = 1;

    while (sorted < count && compare(bytes + (sorted - 1) * size, bytes + sorted * size) <= 0)
        sorted++;
    if (sorted < count)
        qsort(items, count, size, compare);
}
