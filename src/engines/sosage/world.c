/* Gathers who lists what, who plays and what was lost, for the look-ups of scope.c. */
#include "engines/sosage/world.h"
#include "rules/suggestions.h"

/* A file may also be read for assetlint.yaml, so the reference must be one of ours. */
const struct use *sosage_use_of(const struct view *view, const struct link *link)
{
    return link->reference && link->part == view->part ? link->reference->detail : NULL;
}

static void note_reading(struct world *world, const struct reading *reading)
{
    struct file_info *info = info_of(world, reading->file);
    const struct notes *notes =
        reading->facts && !reading->file->unread ? reading->facts->detail : NULL;

    info->notes = notes;
    info->role = reading->role;
    /* Besides init.yaml, that is what the user says is loaded by a computed name. */
    info->is_global = reading->file->is_entry_point && reading->role != ROLE_ROOM;
    if (reading->role == ROLE_ROOM)
        sosage_add_listing(world, reading->file, reading->file);
    if (notes && notes->translations)
        world->translations = notes->translations;
    if (!reading->facts || !reading->file->is_reached || reading->role == ROLE_LOCALE)
        return;
    bool hides_items = !notes || notes->hides_items;
    world->has_lost_steps |= hides_items || notes->hides_steps;
    world->has_lost_rooms |= hides_items && reading->role == ROLE_ROOM;
    world->has_lost_globals |= hides_items && reading->role < ROLE_ROOM;
}

static bool was_read(const struct world *world, const struct link *link)
{
    return link->to && info_of(world, link->to)->notes;
}

/* A link to a folder can lead to a file whose place does not say what it is. */
static void note_if_unread(struct world *world, const struct link *link)
{
    if (link->state == LINK_FOUND && !info_of(world, link->to)->role && !link->to->unread)
        info_of(world, link->to)->is_behind_link = true;
}

static void note_listing(struct world *world, const struct link *link)
{
    if (link->to && info_of(world, link->from)->role == ROLE_INIT)
        info_of(world, link->to)->is_global = true;
    else if (link->to)
        sosage_add_listing(world, link->from, link->to);
    if (was_read(world, link) && link->state == LINK_FOUND)
        return;
    map_add(world->view->arena, &world->lost_items, link->reference->written);
    if (link->state == LINK_MISSING)
        map_add(world->view->arena, &world->lost_items, view_suggestion(world->view, link).written);
    world->has_lost_steps |= link->from->is_reached && !was_read(world, link);
}

/* Such a room is still there to be looked into: it has a near name, and the step's origin. */
static bool is_misspelt(struct world *world, const struct link *load)
{
    const struct link *origin = load->next;

    return load->state == LINK_MISSING && origin && origin->symbol &&
           view_suggestion(world->view, load).written.len;
}

static void note_load(struct world *world, const struct link *link)
{
    if (was_read(world, link) || !link->from->is_reached)
        return;
    world->has_lost_steps = true;
    world->has_lost_rooms |= !is_misspelt(world, link);
}

static void note_requirement(struct world *world, const struct link *link,
                             enum requirement requirement)
{
    struct str id = link->reference->key.text;

    if (requirement == REQUIRES_PHONE_NUMBER)
        map_add(world->view->arena, &world->phone_numbers, id);
    if (requirement == REQUIRES_PLAYER && map_add(world->view->arena, &world->player_ids, id))
        LIST_ADD(world->view->arena, &world->players, id);
}

static void note_links(struct world *world, const struct file *file)
{
    for (const struct link *link = file->links; link; link = next_link(link)) {
        const struct site *site = link->site;
        const struct use *use = site == &sosage_demanding_site ? link->reference->detail : NULL;

        if (site == &sosage_listing_site || site == &sosage_room_site)
            note_if_unread(world, link);
        if (site == &sosage_listing_site)
            note_listing(world, link);
        else if (site == &sosage_room_site)
            note_load(world, link);
        else if (use && !use->is_idle && file->is_reached)
            note_requirement(world, link, use->sense->requirement);
    }
}

/* If no `control` step names anyone, any character may have been meant. */
static void assume_players(struct world *world)
{
    for (size_t i = 0; i < world->graph->symbols.count; i++) {
        const struct symbol *symbol = world->graph->symbols.items[i];
        struct key key = symbol->definition->key;

        if (key.space == &sosage_poses &&
            map_add(world->view->arena, &world->player_ids, key.scope))
            LIST_ADD(world->view->arena, &world->players, key.scope);
    }
}

static void place_player(struct world *world, struct str id)
{
    const struct symbol *symbol = graph_lookup(world->graph, item_key(id));

    world->has_lost_player |= !symbol || map_get(&world->lost_items, id);
    for (; symbol; symbol = symbol->next) {
        const file_list *rooms = &info_of(world, symbol->file)->rooms;

        for (size_t i = 0; meaning_of(symbol)->traits & TRAIT_CHARACTER && i < rooms->count; i++)
            if (!info_of(world, rooms->items[i])->player.len)
                info_of(world, rooms->items[i])->player = id;
    }
}

static bool has_hints(const struct world *world)
{
    for (size_t i = 0; i < world->graph->files.count; i++)
        if (world->files[i].role == ROLE_HINTS)
            return true;
    return false;
}

void *sosage_build_world(const struct view *view)
{
    const struct graph *graph = view->graph;
    const struct settings *settings = view->settings;

    if (settings->layout < LAYOUT_1_2)
        return NULL;
    struct world *world = ARENA_NEW(view->arena, struct world);
    *world = (struct world){view, graph, settings};
    world->files = ARENA_ARRAY(view->arena, struct file_info, graph->files.count);
    for (size_t i = 0; i < graph->readings.count; i++)
        if (graph->readings.items[i]->part == view->part)
            note_reading(world, graph->readings.items[i]);
    for (size_t i = 0; i < graph->files.count; i++)
        note_links(world, graph->files.items[i]);
    if (!world->players.count)
        assume_players(world);
    for (size_t i = 0; i < world->players.count; i++)
        place_player(world, world->players.items[i]);
    world->has_lost_player |= world->has_lost_rooms;
    world->has_lost_globals |= world->settings->layout == LAYOUT_1_2 && !has_hints(world);
    sosage_index_rivals(world);
    return world;
}
