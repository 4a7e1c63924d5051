/* Which definition a name means where it is used. */
#include "engines/sosage/world.h"

enum {
    /* Once a definition fits, this many more are tried for one that the engine prefers. */
    LOOKAHEAD = SECTION_COUNT,
    /* So many of a file's rooms are asked for a definition of their own, before all others. */
    FIRST_ROOMS = 12
};

/* One to one, so that equal hashes are equal pairs. */
static uint64_t hash_pair(const struct file *room, const struct file *listed)
{
    uint64_t hash = ((uint64_t)room->index << 32 | listed->index) * 0x9E3779B97F4A7C15U;

    return hash ^ hash >> 32;
}

void sosage_add_listing(struct world *world, const struct file *room, const struct file *listed)
{
    if (index_add(world->view->arena, &world->internal.listings, hash_pair(room, listed)))
        LIST_ADD(world->view->arena, &info_of(world, listed)->rooms, room);
}

static bool share_a_room(const struct world *world, const struct file *a, const struct file *b)
{
    const file_list *rooms = &info_of(world, a)->rooms;

    if (rooms->count > info_of(world, b)->rooms.count)
        return share_a_room(world, b, a);
    for (size_t i = 0; i < rooms->count; i++)
        if (index_has(&world->internal.listings, hash_pair(rooms->items[i], b)))
            return true;
    return false;
}

bool sosage_roams(const struct world *world, const struct file *file, const struct item *item)
{
    const struct file_info *info = info_of(world, file);

    /* The engine reads an item that nothing lists only because it is carried or in the phone. */
    if (info->is_global || (file->is_reached && !info->rooms.count))
        return true;
    return item && (item->is_carried || sosage_is_capitalized(item->id) ||
                    (item->section == SECTION_ACTIONS && map_get(&world->phone_numbers, item->id)));
}

struct viewpoint sosage_viewpoint(const struct world *world, const struct file *file,
                                  const struct item *item, enum reach reach)
{
    return (struct viewpoint){
        .file = file,
        .sees_all_rooms =
            reach >= REACH_VISITED || (reach == REACH_ROOM && sosage_roams(world, file, item)),
        .sees_unused = reach == REACH_PROJECT,
    };
}

bool sosage_is_visible(const struct world *world, const struct symbol *definition,
                       struct viewpoint from)
{
    const struct file *home = definition->file;
    /* Rooms that nothing loads yet may still count on each other. */
    bool is_in_play = home->is_reached || from.sees_unused ||
                      (!from.file->is_reached && info_of(world, home)->rooms.count);

    if (home == from.file)
        return true;
    if (is_in_play &&
        (from.sees_all_rooms || sosage_roams(world, home, meaning_of(definition)->item)))
        return true;
    return share_a_room(world, home, from.file);
}

struct inline_key {
    const struct file *room;
    const struct symbol *first;
};

struct inline_run {
    struct inline_key key;
    const struct symbol *start; /* those of one file follow each other */
};

static uint64_t hash_inline(const struct inline_key *key)
{
    return str_hash((struct str){(const char *)key, sizeof *key}, 0);
}

static bool has_inline_key(const void *run, const void *key)
{
    const struct inline_key *a = &((const struct inline_run *)run)->key;
    const struct inline_key *b = key;

    return a->room == b->room && a->first == b->first;
}

/* Every room may call its own origin `enter`, and none should have to look through the others'. */
void sosage_index_rivals(struct world *world)
{
    for (size_t i = 0; i < world->graph->symbols.count; i++) {
        const struct symbol *first = world->graph->symbols.items[i];

        for (const struct symbol *symbol = first; first->next && symbol; symbol = symbol->next) {
            struct inline_run run = {{symbol->file, first}, symbol};

            if (info_of(world, symbol->file)->role != ROLE_ROOM)
                continue;
            void **place = index_place(world->view->arena, &world->internal.inline_symbols,
                                       hash_inline(&run.key), has_inline_key, &run.key);
            if (!*place)
                *place = arena_copy(world->view->arena, &run, 1, sizeof run);
        }
    }
}

/* With `only_in`, the search ends with the definitions of that file. */
static const struct symbol *best_from(const struct world *world, const struct symbol *symbol,
                                      unsigned traits, struct viewpoint from,
                                      const struct file *only_in)
{
    const struct symbol *best = NULL;

    for (size_t tried = 0; symbol && traits && tried < LOOKAHEAD; symbol = symbol->next) {
        unsigned fit = first_trait(meaning_of(symbol)->traits & traits);

        if (only_in && symbol->file != only_in)
            break;
        if (fit && sosage_is_visible(world, symbol, from)) {
            best = symbol;
            traits &= fit - 1; /* only an earlier trait is better */
        }
        tried += best != NULL;
    }
    return best;
}

/* The best of what the file's own rooms define inline. */
static const struct symbol *best_nearby(const struct world *world, const struct symbol *first,
                                        unsigned traits, struct viewpoint from)
{
    const file_list *rooms = &info_of(world, from.file)->rooms;
    const struct symbol *found = NULL;

    for (size_t i = 0; !found && i < rooms->count && i < FIRST_ROOMS; i++) {
        struct inline_key wanted = {rooms->items[i], first};
        const struct inline_run *run = index_get(&world->internal.inline_symbols,
                                                 hash_inline(&wanted), has_inline_key, &wanted);

        if (run)
            found = best_from(world, run->start, traits, from, wanted.room);
    }
    return found;
}

const struct symbol *sosage_find_among(const struct world *world, const struct symbol *first,
                                       unsigned traits, struct viewpoint from)
{
    const struct symbol *nearby =
        first && first->next ? best_nearby(world, first, traits, from) : NULL;

    return nearby ? nearby : best_from(world, first, traits, from, NULL);
}

const struct symbol *sosage_find(const struct world *world, struct key key, unsigned traits,
                                 struct viewpoint from)
{
    return sosage_find_among(world, graph_lookup(world->graph, key), traits, from);
}

bool sosage_may_player_have(const struct world *world, const struct file *from, unsigned traits)
{
    struct viewpoint viewpoint = sosage_viewpoint(world, from, NULL, REACH_VISITED);

    for (size_t i = 0; i < world->players.count; i++) {
        const struct symbol *player =
            sosage_find(world, item_key(world->players.items[i]), TRAIT_CHARACTER, viewpoint);

        if (!player || meaning_of(player)->item->is_vague || meaning_of(player)->traits & traits)
            return true;
    }
    return world->has_lost_player;
}

const struct symbol *sosage_find_player_pose(const struct world *world, struct str name,
                                             const struct file *from)
{
    const file_list *rooms = &info_of(world, from)->rooms;
    struct viewpoint viewpoint = sosage_viewpoint(world, from, NULL, REACH_VISITED);
    struct key key = {.space = &sosage_poses, .text = name};
    const struct symbol *found = NULL;

    if (rooms->count) {
        key.scope = info_of(world, rooms->items[0])->player;
        found = sosage_find(world, key, TRAIT_POSE, viewpoint);
    }
    for (size_t i = 0; !found && i < world->players.count; i++) {
        key.scope = world->players.items[i];
        found = sosage_find(world, key, TRAIT_POSE, viewpoint);
    }
    return found;
}
