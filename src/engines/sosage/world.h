/*
 * What is loaded where (clean_content and read_room), worked out from the linked graph.
 *
 * A room loads what it lists, and leaving it drops all but what roams: the globals, what is
 * carried, phone numbers and ids with a capital. Where that depends on how the game is played we
 * assume that the name is there, so that a miss is a miss for every player.
 */
#ifndef ENGINES_SOSAGE_WORLD_H
#define ENGINES_SOSAGE_WORLD_H

#include "engines/sosage/conversions.h"

/* What is known of one file. */
struct file_info {
    const struct notes *notes; /* null unless it parsed */
    unsigned role;
    file_list rooms;   /* that list it; of a room, itself */
    struct str player; /* of a room: the first character in it that the player ever controls */
    bool is_global;
    bool
        is_behind_link; /* the game lists it by a path through a linked folder, so it has no role */
};

struct world {
    const struct view *view;
    const struct graph *graph;
    const struct settings *settings;
    struct file_info *files; /* by the index of the file */
    const struct translations *translations;
    struct map phone_numbers, player_ids;
    str_list players;
    LIST(const struct link *) suspects; /* names that were found, and may not suit their step */
    struct map unplaced; /* the origins that were reported for not moving the player */

    /* What a fault that was reported may hide, so that it does not bring more. */
    struct map lost_items; /* the ids of listed files that are missing or were not read */
    bool has_lost_globals, has_lost_player, has_lost_rooms, has_lost_steps;

    size_t visits; /* spent on the order of rooms */
    struct {
        struct index listings, inline_symbols;
        bool *follows_roaming; /* by file: what roams can lead to it */
        size_t *marks, mark;   /* by file: the last search that got there; and the current one */
    } internal;
};

/* Where a name is looked up from. */
struct viewpoint {
    const struct file *file;
    bool sees_all_rooms, sees_unused;
};

/* The engine's `prepare`. It returns a `struct world`, or null for a game from before 1.2. */
void *sosage_build_world(const struct view *view);

/* For sosage_build_world: these fill the tables that keep each look-up short. */
void sosage_add_listing(struct world *world, const struct file *room, const struct file *listed);
void sosage_index_rivals(struct world *world);

static inline struct file_info *info_of(const struct world *world, const struct file *file)
{
    return &world->files[file->index];
}

static inline const struct meaning *meaning_of(const struct symbol *symbol)
{
    return symbol->definition->detail;
}

static inline struct related place_of(const struct symbol *symbol, struct str message)
{
    return (struct related){symbol->file->entry->path, symbol->definition->span, message};
}

/* Null if the reference has no detail, or is another engine's. */
const struct use *sosage_use_of(const struct view *view, const struct link *link);

/* Whether the item, which is written in `file`, is loaded in every room. It may be null. */
bool sosage_roams(const struct world *world, const struct file *file, const struct item *item);
/* That of a reference in `file`. For REACH_NEW_ROOM, `file` is the room that is loaded. */
struct viewpoint sosage_viewpoint(const struct world *world, const struct file *file,
                                  const struct item *item, enum reach reach);
bool sosage_is_visible(const struct world *world, const struct symbol *definition,
                       struct viewpoint from);
/* The visible definition with one of the traits that the engine would take, or null. */
const struct symbol *sosage_find(const struct world *world, struct key key, unsigned traits,
                                 struct viewpoint from);
/* The same for a key whose first definition is at hand. It may be null. */
const struct symbol *sosage_find_among(const struct world *world, const struct symbol *first,
                                       unsigned traits, struct viewpoint from);
/* Whether a player has one of the traits, or a fault hides what some player is or has. */
bool sosage_may_player_have(const struct world *world, const struct file *from, unsigned traits);
/* That of a pose which a player has, or null. */
const struct symbol *sosage_find_player_pose(const struct world *world, struct str name,
                                             const struct file *from);

/* False only if no way through the game enters the room of `item` before it gets to `file`. */
bool sosage_may_precede(struct world *world, const struct symbol *item, const struct file *file);

#endif
