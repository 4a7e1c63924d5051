#include "base/map.h"

enum {
    SMALL_TABLE = 1024
};

struct index_slot {
    uint64_t hash;
    void *value;
};

struct pair {
    struct str key;
    void *value;
};

static inline struct index_slot *probe(const struct index *index, uint64_t hash,
                                       index_matches *matches, const void *key)
{
    size_t mask = index->capacity - 1;

    for (size_t at = (size_t)hash & mask;; at = (at + 1) & mask) {
        struct index_slot *slot = &index->slots[at];

        if (!slot->value || (slot->hash == hash && (!matches || matches(slot->value, key))))
            return slot;
    }
}

static bool matches_nothing(const void *value, const void *key)
{
    (void)value;
    (void)key;
    return false;
}

void index_reserve(struct arena *arena, struct index *index, size_t count)
{
    if (count * 3 < index->capacity * 2)
        return;
    /* Each step moves all the values, so a table that is still cheap takes longer steps. */
    struct index grown = {
        .count = index->count,
        .capacity = index->capacity && index->capacity < SMALL_TABLE ? index->capacity * 4 : 16};
    while (count * 3 >= grown.capacity * 2)
        grown.capacity *= 2;
    grown.slots = ARENA_ARRAY(arena, struct index_slot, grown.capacity);
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].value)
            *probe(&grown, index->slots[i].hash, matches_nothing, NULL) = index->slots[i];
    *index = grown;
}

bool index_add(struct arena *arena, struct index *index, uint64_t hash)
{
    void **place = index_place(arena, index, hash, NULL, NULL);
    bool is_new = !*place;

    *place = place;
    return is_new;
}

bool index_has(const struct index *index, uint64_t hash)
{
    return index_get(index, hash, NULL, NULL);
}

void index_prefetch(const struct index *index, uint64_t hash)
{
    if (index->slots)
        PREFETCH(&index->slots[(size_t)hash & (index->capacity - 1)]);
}

void *index_get(const struct index *index, uint64_t hash, index_matches *matches, const void *key)
{
    return index->count ? probe(index, hash, matches, key)->value : NULL;
}

void **index_place(struct arena *arena, struct index *index, uint64_t hash, index_matches *matches,
                   const void *key)
{
    index_reserve(arena, index, index->count + 1);
    struct index_slot *slot = probe(index, hash, matches, key);
    if (!slot->value) {
        slot->hash = hash;
        index->count++;
    }
    return &slot->value;
}

static bool pair_has_key(const void *pair, const void *key)
{
    return str_eq(((const struct pair *)pair)->key, *(const struct str *)key);
}

void *map_get(const struct map *map, struct str key)
{
    const struct pair *pair = index_get(&map->index, str_hash(key, 0), pair_has_key, &key);

    return pair ? pair->value : NULL;
}

bool map_has_hash(const struct map *map, uint64_t hash)
{
    return index_has(&map->index, hash);
}

void **map_place(struct arena *arena, struct map *map, struct str key)
{
    void **place = index_place(arena, &map->index, str_hash(key, 0), pair_has_key, &key);

    if (!*place)
        *place = arena_copy(arena, &(struct pair){key, NULL}, 1, sizeof(struct pair));
    return &((struct pair *)*place)->value;
}

bool map_add(struct arena *arena, struct map *map, struct str key)
{
    void **place = map_place(arena, map, key);
    bool is_new = !*place;

    *place = place;
    return is_new;
}
