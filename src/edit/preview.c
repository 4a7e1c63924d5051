/* A tree source that shows another tree as an edit would leave it. */
#include <stdlib.h>

#include "base/path.h"
#include "edit/edit.h"
#include "tree/source.h"

/* An entry's `origin` is its entry in the tree below, or null if the edit makes it. */
struct preview {
    struct tree *below;
    struct arena arena;
    struct map gone;     /* by old path */
    struct map arrivals; /* a source_item_list for each folder, by its new path */
    struct map contents; /* the bytes that differ, by new path */
};

static const char *list(void *state, struct arena *scratch, const struct entry *folder,
                        source_item_list *items)
{
    const struct preview *preview = state;
    const struct listing *listing = tree_list(preview->below, folder->origin);
    const source_item_list *arrivals = map_get(&preview->arrivals, folder->path);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (!map_get(&preview->gone, e->path))
            LIST_ADD(scratch, items, (struct source_item){e->name, e->type, e});
    for (size_t i = 0; arrivals && i < arrivals->count; i++)
        LIST_ADD(scratch, items, arrivals->items[i]);
    return listing->problem;
}

static const char *read_link(void *state, struct arena *scratch, const struct entry *link,
                             struct str *target)
{
    const struct preview *preview = state;

    return tree_read_link(preview->below, scratch, link->origin, target);
}

static const char *open_file(void *state, const struct entry *file, struct content *content)
{
    const struct preview *preview = state;
    const struct str *bytes = map_get(&preview->contents, file->path);

    if (!bytes)
        return tree_open_file(preview->below, file->origin, content);
    content->bytes = *bytes;
    return NULL;
}

/* Previews of one tree take its files for unchanged: applying an edit checks those it writes. */
static uint64_t stamp(void *state, const struct entry *file)
{
    const struct preview *preview = state;
    const struct str *bytes = map_get(&preview->contents, file->path);
    const struct entry *origin = file->origin;

    if (bytes)
        return str_hash(*bytes, 0) | 1;
    uint64_t known = tree_stamp(preview->below, origin);
    return known ? known : str_hash(origin->path, 1) | 1;
}

static void close_preview(void *state)
{
    struct preview *preview = state;

    arena_free(&preview->arena);
    free(preview);
}

static void *kept(struct preview *preview, struct str text)
{
    struct str copy = str_copy(&preview->arena, text);

    return arena_copy(&preview->arena, &copy, 1, sizeof copy);
}

static void **place_in(struct preview *preview, struct map *map, struct str path)
{
    return map_place(&preview->arena, map, str_copy(&preview->arena, path));
}

static void add_arrival(struct preview *preview, struct str path, enum entry_type type,
                        const struct entry *origin)
{
    void **place = place_in(preview, &preview->arrivals, path_folder(path));

    if (!*place)
        *place = ARENA_NEW(&preview->arena, source_item_list);
    source_item_list *items = *place;
    LIST_ADD(&preview->arena, items,
             (struct source_item){str_copy(&preview->arena, path_name(path)), type, origin});
}

struct tree *edit_preview(const struct edit *edit)
{
    static const struct source source = {list, read_link, open_file, stamp, close_preview};
    struct preview *preview = must_have(calloc(1, sizeof *preview));
    struct arena *arena = &preview->arena;
    str_list folders = edit_new_folders(arena, edit);

    preview->below = edit->tree;
    for (size_t i = 0; i < edit->files.count; i++) {
        const struct file_edit *file = edit->files.items[i];
        struct str bytes = edited_bytes(arena, file);

        *place_in(preview, &preview->contents, edit_new_path(arena, edit, file->path)) =
            arena_copy(arena, &bytes, 1, sizeof bytes);
    }
    for (size_t i = 0; i < edit->removals.count; i++)
        *place_in(preview, &preview->gone, edit->removals.items[i].path) = preview;
    for (size_t i = 0; i < edit->emptied_folders.count; i++)
        *place_in(preview, &preview->gone, edit->emptied_folders.items[i]) = preview;
    for (size_t i = 0; i < folders.count; i++)
        add_arrival(preview, folders.items[i], ENTRY_FOLDER, NULL);
    for (size_t i = 0; i < edit->moves.count; i++) {
        const struct entry *origin = tree_find(edit->tree, edit->moves.items[i].from);

        *place_in(preview, &preview->gone, origin->path) = preview;
        add_arrival(preview, edit->moves.items[i].to, origin->type, origin);
    }
    for (size_t i = 0; i < edit->creations.count; i++) {
        const struct whole_file *file = &edit->creations.items[i];

        add_arrival(preview, file->path, ENTRY_FILE, NULL);
        *place_in(preview, &preview->contents, file->path) = kept(preview, file->bytes);
    }
    return tree_new(&source, preview, tree_location(edit->tree), tree_root(edit->tree));
}
