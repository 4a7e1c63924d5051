#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>

/* Blocks start small because many arenas only ever hold a name or two. */
enum {
    FIRST_BLOCK = 320,
    LARGEST_BLOCK = 256 << 10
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

void arena_reserve(struct arena *arena, size_t size)
{
    if (size < arena->left)
        return;
    size_t usual = arena->block ? arena->block->size * 2 : FIRST_BLOCK;
    if (usual > LARGEST_BLOCK)
        usual = LARGEST_BLOCK;
    if (size < usual)
        size = usual;
    struct arena_block *block =
        must_have(size < SIZE_MAX / 2 ? malloc(sizeof *block + size) : NULL);
    block->previous = arena->block;
    block->size = size;
    *arena = (struct arena){block, block->bytes, size, arena->adopted};
}

void *arena_room_in_new_block(struct arena *arena, size_t count, size_t size)
{
    size_t total;

    if (__builtin_mul_overflow(count, size, &total))
        total = SIZE_MAX;
    arena->left = 0;
    arena_reserve(arena, total);
    arena->next += total;
    arena->left -= total;
    return arena->next - total;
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
