#include "tree/git_trees.h"

#include "git/blobs.h"
#include "tree/disk.h"

struct snapshot {
    struct repository *repository;
    struct git_listing listing;
    const struct git_listing *today; /* null unless it is a base */
    bool has_disk;
    os_handle disk;
};

/* A folder's items follow each other in the listing, and its origin is the first of them. */
static const char *list(void *state, struct arena *scratch, const struct entry *folder,
                        source_item_list *items)
{
    static const enum entry_type types[] = {
        [GIT_ABSENT] = ENTRY_SPECIAL,
        [GIT_FILE] = ENTRY_FILE,
        [GIT_LINK] = ENTRY_LINK,
        [GIT_SUBMODULE] = ENTRY_SUBMODULE,
    };
    const struct git_listing *listing = &((const struct snapshot *)state)->listing;
    struct str prefix = folder->parent ? str_concat(scratch, folder->path, STR("/")) : STR("");
    size_t at =
        folder->parent ? (size_t)((const struct git_item *)folder->origin - listing->items) : 0;

    while (at < listing->count && str_starts(listing->items[at].path, prefix)) {
        const struct git_item *item = &listing->items[at];
        size_t slash = str_find_char(item->path, prefix.len, '/');
        struct str name = str_slice(item->path, prefix.len, slash);

        /* Git would refuse to check out such a name. */
        if (name.len && (name.ptr[0] != '.' || !str_among(name, ". .. .git")))
            LIST_ADD(scratch, items,
                     (struct source_item){
                         name, slash == NOT_FOUND ? types[item->mode] : ENTRY_FOLDER, item});
        /* '0' is the byte after '/'. */
        at =
            slash == NOT_FOUND
                ? at + 1
                : git_seek(listing, str_concat(scratch, str_slice(item->path, 0, slash), STR("0")));
    }
    return NULL;
}

static const char *read_blob(const struct snapshot *snapshot, const struct git_item *item,
                             struct buffer *buffer, struct str *bytes)
{
    const struct git_item *today = snapshot->today ? git_find(snapshot->today, item->path) : item;
    bool is_needed =
        item->repository == snapshot->repository && (!today || !str_eq(today->id, item->id));
    enum blob_state state = git_read_blob(item->repository, item->id, is_needed, buffer, bytes);

    if (state == BLOB_NOT_FETCHED)
        return "This partial clone has not fetched it";
    return state == BLOB_FAILED ? "Git could not give it" : NULL;
}

static const char *read_link(void *state, struct arena *scratch, const struct entry *link,
                             struct str *target)
{
    const struct snapshot *snapshot = state;
    const struct git_item *item = link->origin;
    struct buffer buffer = {0};

    if (item->is_on_disk && snapshot->has_disk &&
        !os_read_link(scratch, snapshot->disk, link->path.ptr, target))
        return NULL;
    const char *problem = read_blob(snapshot, item, &buffer, target);
    *target = str_copy(scratch, *target);
    buffer_free(&buffer);
    return problem;
}

/* So a file gives the same findings whether it is read from the disk or from git. */
static void open_lfs_object(const struct snapshot *snapshot, const struct git_item *item,
                            struct content *content)
{
    struct arena scratch = {0};
    struct str path = git_lfs_object(&scratch, item->repository, content->bytes);

    if (path.len && snapshot->has_disk && os_kind_of(path.ptr) == OS_FILE)
        content->has_handle = !os_open_file(snapshot->disk, path.ptr, &content->handle);
    arena_free(&scratch);
}

/* An unmerged file is read from the disk too, where its conflict markers are. */
static const char *open_file(void *state, const struct entry *file, struct content *content)
{
    const struct snapshot *snapshot = state;
    const struct git_item *item = file->origin;

    content->has_handle = (item->is_on_disk || item->is_unmerged) && snapshot->has_disk &&
                          !os_open_file(snapshot->disk, file->path.ptr, &content->handle);
    if (content->has_handle)
        return NULL;
    const char *problem = read_blob(snapshot, item, &content->owned, &content->bytes);
    open_lfs_object(snapshot, item, content);
    return problem;
}

static uint64_t stamp_of(const struct git_item *item)
{
    return item->is_unmerged ? 0 : str_hash(item->id, 0) | 1;
}

static uint64_t stamp(void *state, const struct entry *file)
{
    (void)state;
    return stamp_of(file->origin);
}

static void close_snapshot(void *state)
{
    const struct snapshot *snapshot = state;

    if (snapshot->has_disk)
        os_close(snapshot->disk);
}

struct tree *tree_open_base(struct repository *repository, const struct git_listing *listing,
                            const struct git_listing *today)
{
    static const struct source source = {list, read_link, open_file, stamp, close_snapshot};
    struct snapshot *snapshot = ARENA_NEW(&repository->arena, struct snapshot);

    *snapshot = (struct snapshot){repository, git_with_submodules(repository, listing), today};
    snapshot->has_disk = !os_open_folder(repository->top.ptr, &snapshot->disk);
    return tree_new(&source, snapshot, repository->top, NULL);
}

struct tree *tree_open_snapshot(struct repository *repository, const struct git_listing *listing)
{
    return tree_open_base(repository, listing, NULL);
}

static uint64_t stamp_on_disk(const void *index, struct str path)
{
    const struct git_item *item = git_find(index, path);

    return item && (item->is_on_disk || item->mode == GIT_SUBMODULE) ? stamp_of(item) : 0;
}

struct tree *tree_open_work_tree(struct repository *repository)
{
    struct git_listing *index = ARENA_NEW(&repository->arena, struct git_listing);
    const char *problem;

    *index = git_with_submodules(repository, git_index(repository));
    struct tree *tree = tree_open_stamped(repository->top, stamp_on_disk, index, &problem);
    if (!tree)
        git_fail(repository, STR(""), "cannot open '%s': %s", repository->top.ptr, problem);
    return tree;
}
