#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Blocks start small because every file's facts have an arena of their own. */
enum {
    ALIGNMENT = 8,
    FIRST_BLOCK = 320,
    LARGEST_BLOCK = 1 << 20
};

struct arena_block {
    struct arena_block *previous;
    size_t size;
    char bytes[];
};

struct arena_adoption {
    struct arena_adoption *previous;
    void *object;
    void (*release)(void *object);
};

void *must_have(void *allocation)
{
    if (!allocation) {
        fputs("assetlint: out of memory\n", stderr);
        _Exit(2);
    }
    return allocation;
}

static void add_exact_block(struct arena *arena, size_t size)
{
    struct arena_block *block =
        must_have(size < SIZE_MAX / 2 ? malloc(sizeof *block + size) : NULL);
    block->previous = arena->block;
    block->size = size;
    *arena = (struct arena){block, block->bytes, size, arena->adopted};
}

static void add_block(struct arena *arena, size_t needed)
{
    size_t size = arena->block ? arena->block->size * 2 : FIRST_BLOCK;

    if (size > LARGEST_BLOCK)
        size = LARGEST_BLOCK;
    add_exact_block(arena, size < needed ? needed : size);
}

void arena_reserve(struct arena *arena, size_t size)
{
    if (size + -(uintptr_t)arena->next % ALIGNMENT > arena->left)
        add_exact_block(arena, size);
}

char *arena_bytes(struct arena *arena, size_t size)
{
    if (size > arena->left || !arena->block)
        add_block(arena, size);
    char *bytes = arena->next;
    arena->next += size;
    arena->left -= size;
    return bytes;
}

/* Too much for malloc, if the product would overflow. Small numbers are spared the division. */
static size_t product(size_t count, size_t size)
{
    bool is_small = (count | size) < 1 << 15;

    return is_small || !size || count <= SIZE_MAX / 2 / size ? count * size : SIZE_MAX / 2;
}

void *arena_room(struct arena *arena, size_t count, size_t size)
{
    size_t padding = -(uintptr_t)arena->next % ALIGNMENT;
    size_t total = product(count, size);

    if (padding + total > arena->left || !arena->block) {
        add_block(arena, total);
        padding = 0;
    }
    char *room = arena->next + padding;
    arena->next = room + total;
    arena->left -= padding + total;
    return room;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    void *memory = arena_room(arena, count, size);

    return memset(memory, 0, count * size);
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    return count ? memcpy(arena_room(arena, count, size), items, count * size) : NULL;
}

void arena_adopt(struct arena *arena, void *object, void (*release)(void *object))
{
    struct arena_adoption adoption = {arena->adopted, object, release};

    arena->adopted = arena_copy(arena, &adoption, 1, sizeof adoption);
}

void arena_reset(struct arena *arena)
{
    struct arena_block *kept = arena->block;

    if (!kept || kept->size > LARGEST_BLOCK) {
        arena_free(arena);
        return;
    }
    arena->block = kept->previous;
    arena_free(arena);
    kept->previous = NULL;
    *arena = (struct arena){kept, kept->bytes, kept->size, NULL};
}

void arena_free(struct arena *arena)
{
    for (const struct arena_adoption *a = arena->adopted; a; a = a->previous)
        a->release(a->object);
    for (struct arena_block *block = arena->block, *previous; block; block = previous) {
        previous = block->previous;
        free(block);
    }
    *arena = (struct arena){0};
}
