#include "lsp/snapshot.h"

#include <stdlib.h>

#include "base/path.h"
#include "git/marker.h"
#include "os/threads.h"
#include "tree/checkout.h"
#include "tree/source.h"

/* One folder while it is being listed. */
struct folder_scan {
    struct snapshot *snapshot;
    struct arena *scratch;
    const struct entry *folder;
    const struct entry *before; /* that folder in the previous snapshot, if it was listed there */
    struct str location;
    source_item_list *items;
};

const struct entry *snapshot_nearest(const struct snapshot *snapshot, struct str path)
{
    const struct entry *entry = tree_root(snapshot->tree);

    for (const struct entry *child;
         path.len && entry->listing &&
         (child = tree_child(snapshot->tree, entry, str_split(&path, '/')));)
        entry = child;
    return entry;
}

uint64_t snapshot_status(const struct snapshot *snapshot, const struct entry *entry)
{
    struct os_status status;

    return os_status(snapshot->root, entry->path.ptr, &status) ? 1 : status.stamp;
}

static struct entry_state *new_states(struct snapshot *snapshot, size_t count)
{
    os_lock(snapshot->lock);
    struct entry_state *infos = ARENA_ARRAY(&snapshot->arena, struct entry_state, count);
    os_unlock(snapshot->lock);
    return infos;
}

static void watch_folder(struct snapshot *snapshot, const struct entry *folder, os_watch watch)
{
    os_lock(snapshot->lock);
    state_of(folder)->watch = watch;
    if (watch)
        *index_place(&snapshot->arena, &snapshot->watched, (uint64_t)watch, NULL, NULL) =
            (void *)folder;
    else
        LIST_ADD(&snapshot->arena, &snapshot->polled, folder);
    os_unlock(snapshot->lock);
}

static const char *copy_listing(const struct folder_scan *scan)
{
    const struct listing *listing = scan->before->listing;
    struct entry_state *info = new_states(scan->snapshot, listing->count);

    state_of(scan->folder)->status = state_of(scan->before)->status;
    watch_folder(scan->snapshot, scan->folder, state_of(scan->before)->watch);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++, info++) {
        if (state_of(e)->is_unsaved)
            continue;
        info->status = state_of(e)->status;
        info->writes = state_of(e)->writes;
        info->is_left_out = state_of(e)->is_left_out;
        LIST_ADD(scan->scratch, scan->items, (struct source_item){e->name, e->type, info});
    }
    return listing->problem;
}

/* The watch and the stamp come first, so that no change falls between them and the listing. */
static const char *list_disk(const struct folder_scan *scan)
{
    struct snapshot *snapshot = scan->snapshot;
    os_watch watch = os_watch_add(snapshot->watcher, scan->location.ptr);

    watch_folder(snapshot, scan->folder, watch);
    if (!watch)
        state_of(scan->folder)->status = snapshot_status(snapshot, scan->folder);
    if (!snapshot->disk)
        return "It cannot be opened";
    const struct listing *listing =
        tree_list(snapshot->disk, tree_find(snapshot->disk, scan->folder->path));
    struct entry_state *info = new_states(snapshot, listing->count);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++, info++) {
        const struct entry *before =
            scan->before ? tree_child(snapshot->before->tree, scan->before, e->name) : NULL;

        info->writes = before ? state_of(before)->writes : 0;
        info->is_left_out =
            snapshot->checkout && str_eq(checkout_left_out(snapshot->checkout, e->path), e->path);
        LIST_ADD(scan->scratch, scan->items, (struct source_item){e->name, e->type, info});
    }
    return listing->problem;
}

static void add_document(const struct folder_scan *scan, const struct document *document)
{
    struct str rest = path_below(document->path, scan->location);
    struct str name = str_split(&rest, '/');
    size_t at = 0;

    if (!name.len || str_is(name, ".git"))
        return;
    while (at < scan->items->count && !str_eq(scan->items->items[at].name, name))
        at++;
    if (at == scan->items->count) {
        struct entry_state *info = new_states(scan->snapshot, 1);

        info->is_unsaved = true;
        LIST_ADD(scan->scratch, scan->items,
                 (struct source_item){name, rest.len ? ENTRY_FOLDER : ENTRY_FILE, info});
    }
    if (!rest.len)
        ((struct entry_state *)scan->items->items[at].origin)->document = document;
}

/* An absent submodule is never listed, so it is polled to notice when it is checked out. */
static void watch_submodules(const struct folder_scan *scan)
{
    for (size_t i = 0; i < scan->items->count; i++) {
        const struct source_item *item = &scan->items->items[i];

        if (item->type != ENTRY_SUBMODULE)
            continue;
        os_lock(scan->snapshot->lock);
        struct entry *stand_in = ARENA_NEW(&scan->snapshot->arena, struct entry);
        stand_in->path = path_join(&scan->snapshot->arena, scan->folder->path, item->name);
        os_unlock(scan->snapshot->lock);
        stand_in->parent = scan->folder;
        stand_in->origin = item->origin;
        stand_in->type = item->type;
        if (!state_of(stand_in)->status)
            state_of(stand_in)->status = snapshot_status(scan->snapshot, stand_in);
        watch_folder(scan->snapshot, stand_in, 0);
    }
}

static const char *list(void *state, struct arena *scratch, const struct entry *folder,
                        source_item_list *items)
{
    struct snapshot *snapshot = state;
    const struct entry *before =
        snapshot->before ? snapshot_nearest(snapshot->before, folder->path) : NULL;
    struct folder_scan scan = {
        .snapshot = snapshot,
        .scratch = scratch,
        .folder = folder,
        .location = path_join(scratch, tree_location(snapshot->tree), folder->path),
        .items = items,
    };
    const char *problem = NULL;

    if (before && before->listing && str_eq(before->path, folder->path) &&
        !state_of(before)->is_unsaved)
        scan.before = before;
    if (!state_of(folder)->is_unsaved)
        problem =
            scan.before && !state_of(before)->is_stale ? copy_listing(&scan) : list_disk(&scan);
    watch_submodules(&scan);
    for (const struct document *document = *snapshot->documents; document;
         document = document->next)
        if (path_is_within(document->path, scan.location))
            add_document(&scan, document);
    return problem;
}

/* Null unless git has the file and the disk does not. */
static const struct entry *find_left_out(const struct snapshot *snapshot, const struct entry *file)
{
    return state_of(file)->is_left_out && snapshot->disk ? tree_find(snapshot->disk, file->path)
                                                         : NULL;
}

static const char *read_link(void *state, struct arena *scratch, const struct entry *link,
                             struct str *target)
{
    const struct snapshot *snapshot = state;
    const struct entry *left_out = find_left_out(snapshot, link);

    if (left_out)
        return tree_read_link(snapshot->disk, scratch, left_out, target);
    int error = os_read_link(scratch, snapshot->root, link->path.ptr, target);
    return error ? os_error_text(error) : NULL;
}

static uint64_t stamp(void *state, const struct entry *file)
{
    const struct snapshot *snapshot = state;
    struct entry_state *info = state_of(file);

    if (!info->was_read)
        info->was_read = true;
    if (info->document)
        return info->document->stamp;
    const struct entry *left_out = find_left_out(snapshot, file);
    if (left_out)
        return tree_stamp(snapshot->disk, left_out);
    if (!info->status)
        info->status = snapshot_status(snapshot, file);
    return info->status + 2 * info->writes; /* odd, and so never 0 */
}

static const char *open_file(void *state, const struct entry *file, struct content *content)
{
    struct snapshot *snapshot = state;
    struct entry_state *info = state_of(file);

    stamp(snapshot, file);
    if (snapshot->is_discovering)
        info->affects_discovery = true;
    if (info->document) {
        content->bytes = document_bytes(info->document, &content->owned);
        return NULL;
    }
    const struct entry *left_out = find_left_out(snapshot, file);
    if (left_out)
        return tree_open_file(snapshot->disk, left_out, content);
    int error = os_open_file(snapshot->root, file->path.ptr, &content->handle);
    content->has_handle = !error;
    return error ? os_error_text(error) : NULL;
}

static void close_snapshot(void *state)
{
    struct snapshot *snapshot = state;

    tree_free(snapshot->disk);
    checkout_free(snapshot->checkout);
    if (snapshot->root >= 0)
        os_close(snapshot->root);
    os_lock_free(snapshot->lock);
    arena_free(&snapshot->arena);
    free(snapshot);
}

/* If git cannot be asked about a sparse checkout, the files on disk are all that can be checked. */
static struct tree *open_disk(struct snapshot *snapshot, struct str root)
{
    const char *problem;
    struct tree *disk = tree_open_disk(root, &problem);
    struct tree *whole = disk ? checkout_complete(snapshot->checkout, disk) : NULL;

    if (whole)
        return whole;
    checkout_free(snapshot->checkout);
    snapshot->checkout = NULL;
    return tree_open_disk(root, &problem);
}

struct snapshot *snapshot_open(struct str root, struct document *const *documents,
                               struct os_watcher *watcher, struct snapshot *before)
{
    static const struct source source = {list, read_link, open_file, stamp, close_snapshot};
    struct snapshot *snapshot = must_have(calloc(1, sizeof *snapshot));

    snapshot->documents = documents;
    snapshot->watcher = watcher;
    snapshot->before = before;
    snapshot->lock = os_lock_new();
    snapshot->tree = tree_new(&source, snapshot, root, &snapshot->root_state);
    if (os_open_folder(tree_location(snapshot->tree).ptr, &snapshot->root))
        snapshot->root = -1;
    snapshot->sparse_stamp = work_tree_sparse_stamp(root);
    snapshot->checkout = checkout_new(root);
    snapshot->disk = open_disk(snapshot, root);
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    if (snapshot)
        tree_free(snapshot->tree);
}
