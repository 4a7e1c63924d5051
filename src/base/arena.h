/*
 * Memory that is freed in bulk.
 *
 * A zeroed arena is ready for use, by one thread at a time. No allocation fails: when memory runs
 * out, the process ends with status 2.
 */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct arena {
    struct arena_block *block;
    char *next;
    size_t left;
    struct arena_adoption *adopted;
};

enum {
    ARENA_ALIGNMENT = 8
};

/* Nearly every allocation fits in the present block, so only this slow path is not inline. */
void *arena_room_in_new_block(struct arena *arena, size_t count, size_t size);

/* Neither zeroed nor aligned. */
static inline char *arena_bytes(struct arena *arena, size_t size)
{
    if (size >= arena->left)
        return arena_room_in_new_block(arena, size, 1);
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

/* Aligned for pointers and 64-bit numbers. Not zeroed, so that unused room costs no memory. */
static inline void *arena_room(struct arena *arena, size_t count, size_t size)
{
    size_t padding = -(uintptr_t)arena->next % ARENA_ALIGNMENT;
    size_t total;

    if (__builtin_mul_overflow(count, size, &total) || total >= arena->left ||
        padding >= arena->left - total)
        return arena_room_in_new_block(arena, count, size);
    return arena_bytes(arena, padding + total) + padding;
}

/* Aligned and zeroed. */
static inline void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    return memset(arena_room(arena, count, size), 0, count * size);
}

static inline void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    return count ? memcpy(arena_room(arena, count, size), items, count * size) : NULL;
}

/* Makes room for `size` more bytes at once. */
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
