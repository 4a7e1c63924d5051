/*
 * Hash tables in an arena. A zeroed table is empty. Threads may share one that nobody changes.
 *
 * A map borrows its string keys. An index files values under a hash alone, for keys of several
 * parts: the caller says what is equal.
 */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/str.h"

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) ((void)(address))
#endif

/* How many items ahead a loop prefetches. */
enum {
    PREFETCH_DISTANCE = 8
};

struct index {
    struct index_slot *slots;
    size_t count, capacity;
};

typedef bool index_matches(const void *value, const void *key);

/* Null if absent. Without `matches`, an equal hash is a match. */
void *index_get(const struct index *index, uint64_t hash, index_matches *matches, const void *key);
/* The value's place. If it holds null the key is new, and the caller must store a value there. */
void **index_place(struct arena *arena, struct index *index, uint64_t hash, index_matches *matches,
                   const void *key);
/* For an index that is used as a set of hashes: adds `hash`, and says whether it was new. */
bool index_add(struct arena *arena, struct index *index, uint64_t hash);
bool index_has(const struct index *index, uint64_t hash);
/* Starts to fetch the slot of a hash that is needed soon: most of the cost in a large table. */
void index_prefetch(const struct index *index, uint64_t hash);
/* Spares the table from growing until it holds `count` values. */
void index_reserve(struct arena *arena, struct index *index, size_t count);

/* One to one, so equal hashes mean equal numbers. */
static inline uint64_t hash_number(uint64_t number)
{
    uint64_t mixed = number * UINT64_C(0x9E3779B97F4A7C15);

    return mixed ^ mixed >> 32;
}

static inline uint64_t hash_pointer(const void *pointer)
{
    return hash_number((uintptr_t)pointer);
}

struct map {
    struct index index;
};

void *map_get(const struct map *map, struct str key);
/* Whether some key has this str_hash, with the seed 0. */
bool map_has_hash(const struct map *map, uint64_t hash);
/* The value's place, which holds null for a new key and never moves. */
void **map_place(struct arena *arena, struct map *map, struct str key);
/* For a map that is used as a set: adds `key`, and says whether it was new. */
bool map_add(struct arena *arena, struct map *map, struct str key);

#endif
