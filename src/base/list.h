/* Growing arrays in an arena. A zeroed list is empty. Adding an item may move the others. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include "base/arena.h"

#define LIST(type)              \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* `list` is evaluated several times; the item must not mention the list's count. */
#define LIST_ADD(arena, list, ...)                                               \
    (LIST_RESERVE(arena, list, 1), (list)->items[(list)->count] = (__VA_ARGS__), \
     (void)(list)->count++)

/* Makes room for `extra` more items. */
#define LIST_RESERVE(arena, list, extra)                                                     \
    ((list)->items = (list)->count + (extra) <= (list)->capacity                             \
                         ? (list)->items                                                     \
                         : list_grow(arena, (list)->items, (list)->count, &(list)->capacity, \
                                     extra, sizeof *(list)->items))

#define LIST_SORT(list, compare) \
    sort_items((list)->items, (list)->count, sizeof *(list)->items, compare)

void *list_grow(struct arena *arena, const void *items, size_t count, size_t *capacity,
                size_t extra, size_t item_size);
/* qsort that accepts a null array of no items, and is quick on what is sorted already. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* -1, 0 or 1, for comparison functions. */
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

#endif
