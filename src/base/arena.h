/*
 * Memory that is freed in bulk.
 *
 * A zeroed arena is ready for use, by one thread at a time. No allocation fails: when memory runs
 * out, the process ends with status 2.
 */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

struct arena {
    struct arena_block *block;
    char *next;
    size_t left;
    struct arena_adoption *adopted;
};

/* Zeroed, and aligned for pointers and 64-bit numbers. */
void *arena_alloc(struct arena *arena, size_t count, size_t size);
/* Aligned but not zeroed, so that room which stays unused costs no memory. */
void *arena_room(struct arena *arena, size_t count, size_t size);
/* Neither zeroed nor aligned. */
char *arena_bytes(struct arena *arena, size_t size);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);
/* Makes room for `size` more bytes at once. A block that this adds has none to spare. */
void arena_reserve(struct arena *arena, size_t size);
/* Has `release` called on a library's object when the arena is reset or freed. */
void arena_adopt(struct arena *arena, void *object, void (*release)(void *object));
/* Forgets every allocation, and keeps one block of modest size for the next ones. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns `allocation`, or ends the process if it is null. For memory from libc and libraries. */
void *must_have(void *allocation);

#endif
