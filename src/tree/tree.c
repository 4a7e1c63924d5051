/* The listing: each folder is asked of the source once, when it is first needed. */
#include "tree/tree.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "os/progress.h"
#include "os/threads.h"
#include "tree/source.h"

enum {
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

uint64_t tree_hash_without(const struct entry *entry, struct str suffix)
{
    struct str name = entry->name;

    if (!suffix.len || !str_take_suffix(&name, suffix))
        return entry->folded_hash;
    struct arena scratch = {0};
    uint64_t hash = folded_hash(&scratch, entry->parent, name);
    arena_free(&scratch);
    return hash;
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
    listing->entries = entries;
    listing->count = items.count;
    listing->problem = problem ? str_copy(&tree->arena, str_from(problem)).ptr : NULL;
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

static int compare_folded(const void *a, const void *b)
{
    const struct entry *x = *(const struct entry *const *)a;
    const struct entry *y = *(const struct entry *const *)b;

    return x->folded_hash == y->folded_hash ? ORDER_OF(x, y)
                                            : ORDER_OF(x->folded_hash, y->folded_hash);
}

/* Made on first need, since in a healthy project nearly every name is found as it is written. */
static const struct entry *const *folded_order(struct tree *tree, const struct listing *listing)
{
    const struct entry **order = listing->folded_order;

    if (order)
        return order;
    os_lock(tree->lock);
    order = ARENA_ARRAY(&tree->arena, const struct entry *, listing->count);
    os_unlock(tree->lock);
    for (size_t i = 0; i < listing->count; i++)
        order[i] = &listing->entries[i];
    sort_items(order, listing->count, sizeof(const struct entry *), compare_folded);
    ((struct listing *)listing)->folded_order = order;
    return order;
}

struct entry_range tree_namesakes(struct tree *tree, const struct entry *folder, struct str name)
{
    const struct listing *listing = tree_list(tree, folder);

    if (!listing->count)
        return (struct entry_range){0};
    struct arena scratch = {0};
    uint64_t hash = folded_hash(&scratch, listing->entries->parent, name);
    const struct entry *const *order = folded_order(tree, listing);
    size_t first = 0;

    arena_free(&scratch);
    for (size_t high = listing->count; first < high;) {
        size_t middle = first + (high - first) / 2;

        if (order[middle]->folded_hash < hash)
            first = middle + 1;
        else
            high = middle;
    }
    size_t end = first;
    while (end < listing->count && order[end]->folded_hash == hash)
        end++;
    return (struct entry_range){order + first, end - first};
}

uint64_t tree_stamp(struct tree *tree, const struct entry *file)
{
    file = tree->source->stamp ? tree_follow(tree, file) : NULL;
    if (!file || (file->type != ENTRY_FILE && file->type != ENTRY_SUBMODULE))
        return 0;
    return tree->source->stamp(tree->state, file);
}

bool tree_file_size(struct tree *tree, const struct entry *file, struct file_size *size)
{
    return tree->source->size && tree->source->size(tree->state, file, size);
}

enum storage tree_storage(struct tree *tree, const struct entry *file)
{
    return tree->source->storage ? tree->source->storage(tree->state, file) : STORED_UNKNOWN;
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
