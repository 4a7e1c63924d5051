/* Whether one room can come before another. A state exists only once its room has been entered. */
#include "engines/sosage/world.h"

/* Links followed for one game. Past this, any order counts as possible. */
enum {
    MOST_VISITS = 4000000
};

struct room_search {
    struct world *world;
    struct arena arena;
    file_list waiting;
};

static void arrive(struct room_search *search, const struct file *file)
{
    struct world *world = search->world;

    if (!file || world->internal.marks[file->index] == world->internal.mark)
        return;
    world->internal.marks[file->index] = world->internal.mark;
    LIST_ADD(&search->arena, &search->waiting, file);
}

static bool has_arrived(const struct world *world, const struct file *file)
{
    return world->internal.marks[file->index] == world->internal.mark;
}

/* From a room to what it lists, and from there to the rooms that are loaded. */
static void travel(struct room_search *search, const struct file *goal)
{
    for (size_t i = 0; i < search->waiting.count; i++) {
        if (goal && has_arrived(search->world, goal))
            break;
        for (const struct link *link = search->waiting.items[i]->links; link;
             link = next_link(link)) {
            search->world->visits++;
            if (link->site == &sosage_listing_site || link->site == &sosage_room_site)
                arrive(search, link->to);
        }
    }
    arena_free(&search->arena);
}

/* What a roaming item loads can follow any room. The start in init.yaml follows none. */
static void mark_after_roaming(struct world *world)
{
    size_t count = world->graph->files.count;
    struct room_search search = {.world = world};

    world->internal.marks = ARENA_ARRAY(world->view->arena, size_t, count);
    world->internal.mark++;
    for (size_t i = 0; i < count; i++) {
        const struct file *file = world->graph->files.items[i];

        for (const struct link *link = file->links; link; link = next_link(link)) {
            const struct use *use = sosage_use_of(world->view, link);

            if (use && use->item && link->site == &sosage_room_site &&
                sosage_roams(world, file, use->item))
                arrive(&search, link->to);
        }
    }
    travel(&search, NULL);
    world->internal.follows_roaming = ARENA_ARRAY(world->view->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        world->internal.follows_roaming[i] = has_arrived(world, world->graph->files.items[i]);
}

bool sosage_may_precede(struct world *world, const struct symbol *item, const struct file *file)
{
    struct room_search search = {.world = world};

    if (!world->internal.marks)
        mark_after_roaming(world);
    if (world->visits > MOST_VISITS || world->internal.follows_roaming[file->index])
        return true;
    world->internal.mark++;
    for (item = graph_lookup(world->graph, item->definition->key); item; item = item->next) {
        const file_list *rooms = &info_of(world, item->file)->rooms;

        world->visits += rooms->count;
        for (size_t i = 0; i < rooms->count; i++)
            arrive(&search, rooms->items[i]);
    }
    travel(&search, file);
    return has_arrived(world, file);
}
