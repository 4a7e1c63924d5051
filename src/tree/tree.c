#include "tree/tree.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/unicode.h"
#include "os/progress.h"
#include "os/threads.h"
#include "tree/source.h"

enum {
    MOST_LINKS_FOLLOWED = 40,
    DEEPEST_FOLDER = 1024
};

struct tree {
    const struct source *source;
    void *state;
    struct str location;
    struct entry root;
    atomic_uint size;
    struct progress *progress;
    struct os_lock *lock; /* guards the arena */
    struct arena arena;
};

static const struct listing no_entries = {0};

struct tree *tree_new(const struct source *source, void *state, struct str location,
                      const void *root_origin)
{
    struct tree *tree = must_have(calloc(1, sizeof *tree));

    tree->source = source;
    tree->state = state;
    tree->location = str_copy(&tree->arena, location);
    tree->root.path = tree->root.name = STR("");
    tree->root.type = ENTRY_FOLDER;
    tree->root.origin = root_origin;
    tree->size = 1;
    tree->lock = os_lock_new();
    return tree;
}

void tree_free(struct tree *tree)
{
    if (!tree)
        return;
    tree->source->close(tree->state);
    os_lock_free(tree->lock);
    arena_free(&tree->arena);
    free(tree);
}

void tree_count_reads(struct tree *tree, struct progress *progress)
{
    tree->progress = progress;
}

const struct entry *tree_root(const struct tree *tree)
{
    return &tree->root;
}

struct str tree_location(const struct tree *tree)
{
    return tree->location;
}

size_t tree_size(const struct tree *tree)
{
    return tree->size;
}

static int compare_items(const void *a, const void *b)
{
    return str_compare(((const struct source_item *)a)->name,
                       ((const struct source_item *)b)->name);
}

static uint64_t folded_hash(struct arena *scratch, const struct entry *folder, struct str name)
{
    return str_hash(text_fold(scratch, name), folder->folded_hash);
}

static size_t depth_of(const struct entry *entry)
{
    size_t depth = 0;

    while ((entry = entry->parent))
        depth++;
    return depth;
}

static struct listing *make_listing(struct tree *tree, struct arena *scratch,
                                    const struct entry *folder)
{
    source_item_list items = {0};
    const char *problem = depth_of(folder) < DEEPEST_FOLDER
                              ? tree->source->list(tree->state, scratch, folder, &items)
                              : "Folders are nested too deep";
    size_t prefix = folder->path.len ? folder->path.len + 1 : 0;
    size_t path_bytes = 0;

    LIST_SORT(&items, compare_items);
    for (size_t i = 0; i < items.count; i++)
        path_bytes += prefix + items.items[i].name.len + 1;

    os_lock(tree->lock);
    struct listing *listing = ARENA_NEW(&tree->arena, struct listing);
    struct entry *entries = ARENA_ARRAY(&tree->arena, struct entry, items.count);
    char *path = arena_bytes(&tree->arena, path_bytes);
    *listing = (struct listing){entries, items.count,
                                problem ? str_copy(&tree->arena, str_from(problem)).ptr : NULL};
    os_unlock(tree->lock);

    uint32_t first_id = atomic_fetch_add(&tree->size, (unsigned)items.count);
    for (size_t i = 0; i < items.count; i++) {
        const struct source_item *item = &items.items[i];

        memcpy(path, folder->path.ptr, folder->path.len);
        path[folder->path.len] = '/';
        memcpy(path + prefix, item->name.ptr, item->name.len);
        path[prefix + item->name.len] = '\0';
        entries[i].path = (struct str){path, prefix + item->name.len};
        entries[i].name = str_skip(entries[i].path, prefix);
        entries[i].parent = folder;
        entries[i].folded_hash = folded_hash(scratch, folder, item->name);
        entries[i].origin = item->origin;
        entries[i].id = first_id + (uint32_t)i;
        entries[i].type = item->type;
        path += entries[i].path.len + 1;
    }
    return listing;
}

const struct listing *tree_list(struct tree *tree, const struct entry *folder)
{
    folder = tree_follow(tree, folder);
    if (!folder || folder->type != ENTRY_FOLDER)
        return &no_entries;
    const struct listing *listing = folder->listing;
    if (listing)
        return listing;

    /* Two threads may list one folder at once. Both then use the first listing to arrive. */
    struct arena scratch = {0};
    const struct listing *made = make_listing(tree, &scratch, folder);
    arena_free(&scratch);
    return atomic_compare_exchange_strong(&((struct entry *)folder)->listing, &listing, made)
               ? made
               : listing;
}

const struct entry *tree_child(struct tree *tree, const struct entry *folder, struct str name)
{
    const struct listing *listing = tree_list(tree, folder);

    for (size_t low = 0, high = listing->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = str_compare(name, listing->entries[middle].name);

        if (!order)
            return &listing->entries[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static const struct entry *follow(struct tree *tree, const struct entry *entry, unsigned *budget)
{
    if (!entry || entry->type != ENTRY_LINK)
        return entry;
    if (!*budget)
        return NULL;
    --*budget;

    struct arena scratch = {0};
    struct str target = {0};
    const struct entry *place = entry->parent;
    if (tree->source->read_link(tree->state, &scratch, entry, &target)) {
        place = NULL;
    } else if (str_starts(target, STR("/"))) {
        place = path_is_within(target, tree->location) ? &tree->root : NULL;
        target = path_below(target, tree->location);
    }
    while (place && target.len) {
        struct str name = str_split(&target, '/');

        if (str_is(name, ".."))
            place = place->parent;
        else if (name.len && !str_is(name, "."))
            place = follow(tree, tree_child(tree, place, name), budget);
    }
    arena_free(&scratch);
    return place;
}

const struct entry *tree_follow(struct tree *tree, const struct entry *entry)
{
    unsigned budget = MOST_LINKS_FOLLOWED;

    return follow(tree, entry, &budget);
}

bool tree_is_file(struct tree *tree, const struct entry *entry)
{
    entry = tree_follow(tree, entry);
    return entry && entry->type == ENTRY_FILE;
}

bool tree_is_folder(struct tree *tree, const struct entry *entry)
{
    entry = tree_follow(tree, entry);
    return entry && entry->type == ENTRY_FOLDER;
}

const struct entry *tree_below(struct tree *tree, const struct entry *folder, struct str path)
{
    while (folder && path.len)
        folder = tree_child(tree, folder, str_split(&path, '/'));
    return folder;
}

const struct entry *tree_find(struct tree *tree, struct str path)
{
    return tree_below(tree, &tree->root, path);
}

static const struct entry *find_folded(struct tree *tree, struct arena *scratch,
                                       const struct entry *folder, struct str path,
                                       unsigned *budget)
{
    if (!path.len)
        return folder;
    folder = tree_follow(tree, folder);
    if (!folder || !*budget)
        return NULL;
    --*budget;

    struct str name = str_split(&path, '/');
    const struct entry *exact = tree_child(tree, folder, name);
    const struct entry *found = exact ? find_folded(tree, scratch, exact, path, budget) : NULL;
    const struct listing *listing = tree_list(tree, folder);
    uint64_t hash = folded_hash(scratch, folder, name);
    for (size_t i = 0; !found && i < listing->count; i++)
        if (listing->entries[i].folded_hash == hash && &listing->entries[i] != exact)
            found = find_folded(tree, scratch, &listing->entries[i], path, budget);
    return found;
}

const struct entry *tree_find_folded(struct tree *tree, struct str path)
{
    struct arena scratch = {0};
    unsigned budget = DEEPEST_FOLDER;
    const struct entry *found = find_folded(tree, &scratch, &tree->root, path, &budget);

    arena_free(&scratch);
    return found;
}

const struct entry *tree_find_obstacle(struct tree *tree, struct str path)
{
    for (const struct entry *entry = &tree->root; entry && path.len;) {
        const struct entry *target = tree_follow(tree, entry);

        if (!target || target->type == ENTRY_SUBMODULE || tree_list(tree, target)->problem)
            return entry;
        entry = tree_child(tree, target, str_split(&path, '/'));
    }
    return NULL;
}

uint64_t tree_stamp(struct tree *tree, const struct entry *file)
{
    file = tree->source->stamp ? tree_follow(tree, file) : NULL;
    if (!file || (file->type != ENTRY_FILE && file->type != ENTRY_SUBMODULE))
        return 0;
    return tree->source->stamp(tree->state, file);
}

const char *tree_open_file(struct tree *tree, const struct entry *file, struct content *content)
{
    progress_count_file(tree->progress);
    return tree->source->open(tree->state, file, content);
}

const char *tree_read_link(struct tree *tree, struct arena *arena, const struct entry *link,
                           struct str *target)
{
    return tree->source->read_link(tree->state, arena, link, target);
}
