#include "tree/git_base.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/path.h"
#include "tree/source.h"

/* An entry's `origin` is its entry in one of the two trees. */
struct blend {
    struct tree *base, *disk;
    struct arena arena;
    struct map ignored; /* a str_list of paths for each folder */
};

static struct tree *home_of(const struct blend *blend, const struct entry *entry)
{
    const struct entry *root = entry->origin;

    while (root->parent)
        root = root->parent;
    return root == tree_root(blend->base) ? blend->base : blend->disk;
}

static const char *list(void *state, struct arena *scratch, const struct entry *folder,
                        source_item_list *items)
{
    const struct blend *blend = state;
    struct tree *home = home_of(blend, folder);
    const struct listing *listing = tree_list(home, folder->origin);
    const str_list *ignored = map_get(&blend->ignored, folder->path);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        LIST_ADD(scratch, items, (struct source_item){e->name, e->type, e});
    for (size_t i = 0; ignored && i < ignored->count; i++) {
        const struct entry *e = tree_find(blend->disk, ignored->items[i]);

        if (e && !tree_child(home, folder->origin, e->name))
            LIST_ADD(scratch, items, (struct source_item){e->name, e->type, e});
    }
    return listing->problem;
}

static const char *read_link(void *state, struct arena *scratch, const struct entry *link,
                             struct str *target)
{
    return tree_read_link(home_of(state, link), scratch, link->origin, target);
}

static const char *open_file(void *state, const struct entry *file, struct content *content)
{
    return tree_open_file(home_of(state, file), file->origin, content);
}

static uint64_t stamp(void *state, const struct entry *file)
{
    return tree_stamp(home_of(state, file), file->origin);
}

static void close_blend(void *state)
{
    struct blend *blend = state;

    tree_free(blend->base);
    arena_free(&blend->arena);
    free(blend);
}

struct tree *tree_with_ignored(struct tree *base, struct tree *disk, const str_list *ignored)
{
    static const struct source source = {list, read_link, open_file, stamp, close_blend};

    if (!ignored->count)
        return base;
    struct blend *blend = must_have(malloc(sizeof *blend));
    *blend = (struct blend){base, disk};
    for (size_t i = 0; i < ignored->count; i++) {
        void **place = map_place(&blend->arena, &blend->ignored, path_folder(ignored->items[i]));

        if (!*place)
            *place = ARENA_NEW(&blend->arena, str_list);
        str_list *paths = *place;
        LIST_ADD(&blend->arena, paths, ignored->items[i]);
    }
    return tree_new(&source, blend, tree_location(base), tree_root(base));
}
