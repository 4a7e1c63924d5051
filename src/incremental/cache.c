/*
 * The file holds the index's rows, the known trees, the paths with a NUL after each, and a trailer.
 */
#include "incremental/cache.h"

#include <inttypes.h>

#include "base/path.h"
#include "os/change.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/process.h"
#include "os/terminal.h"

#define CACHE_SUFFIX ".cache"

enum {
    MOST_FILES = 32,
    MOST_BYTES = 256 << 20 /* of all files together */
};

struct trailer {
    uint64_t row_count, tree_count, root_count, pointer_stamps;
    uint64_t checksum; /* of all before it */
};

static struct str cache_home(struct arena *arena)
{
    static const struct {
        const char *variable, *below;
    } homes[] = {{"XDG_CACHE_HOME", ""}, {"LOCALAPPDATA", ""}, {"HOME", ".cache"}};

    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        struct str home = os_own_path(arena, os_environment(homes[i].variable));

        if (str_starts(home, STR("/")))
            return path_tidy(arena, path_join(arena, home, str_from(homes[i].below)));
    }
    return STR("");
}

/* The folder need not exist yet, so this follows the links of the nearest one that does. */
static bool lies_within(struct arena *arena, struct str folder, struct str work_tree)
{
    struct str real = folder;

    while (os_real_path(arena, str_copy(arena, folder).ptr, &real) && !os_is_top_folder(folder))
        folder = path_folder(folder);
    return path_is_within(real, work_tree);
}

void cache_locate(struct hook_cache *cache, struct str work_tree, struct str question)
{
    struct arena *arena = &cache->arena;
    struct str home = cache_home(arena);
    struct str program = os_program_path(arena);
    struct str folder = path_join(arena, home, STR("assetlint/hook"));
    uint64_t name = str_hash(question, str_hash(work_tree, 0));
    struct os_status build;

    if (!home.len || !program.len || os_status(OS_NO_FOLDER, program.ptr, &build) ||
        lies_within(arena, folder, work_tree))
        return;
    cache->path = str_format(arena, "%s/%016" PRIx64 CACHE_SUFFIX, folder.ptr, name);
    cache->seed = name ^ build.stamp;
}

static bool read_whole(const char *path, struct buffer *bytes)
{
    os_handle file;
    uint64_t size;

    if (os_open_file(OS_NO_FOLDER, path, &file))
        return false;
    bool is_read =
        !os_file_size(file, &size) && size >= sizeof(struct trailer) && size <= MOST_BYTES &&
        !os_read_at(file, 0, buffer_reserve(bytes, (size_t)size), (size_t)size, &bytes->len) &&
        bytes->len == size;
    os_close(file);
    return is_read;
}

static void take_lists(struct hook_cache *cache, const struct trailer *trailer, struct str rest)
{
    for (size_t i = 0; i < trailer->tree_count; i++) {
        struct known_tree tree;

        memcpy(&tree, rest.ptr, sizeof tree);
        tree.commit[COMMIT_ID_SIZE - 1] = '\0';
        LIST_ADD(&cache->arena, &cache->trees, tree);
        rest = str_skip(rest, sizeof tree);
    }
    for (size_t i = 0; rest.len; i++) {
        str_list *list = i < trailer->root_count ? &cache->roots : &cache->pointers;
        struct str path = str_copy(&cache->arena, str_split(&rest, '\0'));

        LIST_ADD(&cache->arena, list, path);
    }
    cache->pointer_stamps = trailer->pointer_stamps;
}

bool cache_load(struct hook_cache *cache)
{
    struct buffer *bytes = &cache->index.rows;
    struct trailer trailer;

    if (!cache->path.len || !read_whole(cache->path.ptr, bytes))
        return false;
    struct str all = buffer_str(bytes);
    struct str body = str_slice(all, 0, all.len - sizeof trailer);
    memcpy(&trailer, body.ptr + body.len, sizeof trailer);
    if (trailer.checksum !=
            str_hash(str_slice(all, 0, all.len - sizeof trailer.checksum), cache->seed) ||
        trailer.row_count > body.len / sizeof(struct key_row) ||
        trailer.tree_count > MOST_KNOWN_TREES)
        return false;
    cache->index.sorted_count = (size_t)trailer.row_count;
    bytes->len = cache->index.sorted_count * sizeof(struct key_row);
    if (body.len - bytes->len < trailer.tree_count * sizeof(struct known_tree))
        return false;
    take_lists(cache, &trailer, str_skip(body, bytes->len));
    return true;
}

/* Any of the files is quickly made again, so all others go once the folder is too full. */
static void make_room(struct hook_cache *cache, struct str folder, uint64_t needed)
{
    struct arena *arena = &cache->arena;
    os_item_list items = {0};
    str_list others = {0};

    os_list(arena, OS_NO_FOLDER, folder.ptr, &items);
    for (size_t i = 0; i < items.count; i++) {
        struct str path = path_join(arena, folder, items.items[i].name);
        struct os_status status;

        /* That includes the draft of a run that was killed. */
        if (str_contains(items.items[i].name, STR(CACHE_SUFFIX)) && !str_eq(path, cache->path) &&
            !os_status(OS_NO_FOLDER, path.ptr, &status) && status.kind == OS_FILE) {
            LIST_ADD(arena, &others, path);
            needed += status.size;
        }
    }
    for (size_t i = 0; i < others.count && (others.count >= MOST_FILES || needed > MOST_BYTES); i++)
        os_remove_file(others.items[i].ptr);
}

static void add_paths(struct buffer *bytes, const str_list *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        buffer_add(bytes, paths->items[i]);
        buffer_add_char(bytes, '\0');
    }
}

void cache_store(struct hook_cache *cache)
{
    struct buffer *bytes = &cache->index.rows;
    struct str folder = str_copy(&cache->arena, path_folder(cache->path));

    key_index_sort(&cache->index);
    struct trailer trailer = {cache->index.sorted_count, cache->trees.count, cache->roots.count,
                              cache->pointer_stamps};
    size_t rows_size = bytes->len;
    buffer_add(bytes, (struct str){(const char *)cache->trees.items,
                                   cache->trees.count * sizeof *cache->trees.items});
    add_paths(bytes, &cache->roots);
    add_paths(bytes, &cache->pointers);
    buffer_add(bytes,
               (struct str){(const char *)&trailer, sizeof trailer - sizeof trailer.checksum});
    trailer.checksum = str_hash(buffer_str(bytes), cache->seed);
    buffer_add(bytes, (struct str){(const char *)&trailer.checksum, sizeof trailer.checksum});
    if (bytes->len <= MOST_BYTES && !os_make_folders(folder.ptr)) {
        make_room(cache, folder, bytes->len);
        os_write_file(cache->path.ptr, buffer_str(bytes), OS_WRITE_UNSYNCED);
    }
    bytes->len = rows_size;
}

void cache_clear(struct hook_cache *cache)
{
    buffer_free(&cache->index.rows);
    cache->index = (struct key_index){0};
    cache->trees.count = cache->roots.count = cache->pointers.count = 0;
}

void cache_free(struct hook_cache *cache)
{
    buffer_free(&cache->index.rows);
    arena_free(&cache->arena);
}

const struct known_tree *cache_find_tree(const struct hook_cache *cache, uint64_t digest)
{
    for (size_t i = 0; i < cache->trees.count; i++)
        if (cache->trees.items[i].digest == digest)
            return &cache->trees.items[i];
    return NULL;
}

void cache_add_tree(struct hook_cache *cache, struct known_tree tree)
{
    const struct known_tree *same = cache_find_tree(cache, tree.digest);
    struct known_tree *trees = cache->trees.items;

    if (same && !tree.commit[0])
        memcpy(tree.commit, same->commit, sizeof tree.commit);
    if (same || cache->trees.count == MOST_KNOWN_TREES) {
        size_t dropped = same ? (size_t)(same - trees) : 0;

        memmove(trees + dropped, trees + dropped + 1,
                (--cache->trees.count - dropped) * sizeof tree);
    }
    LIST_ADD(&cache->arena, &cache->trees, tree);
}
