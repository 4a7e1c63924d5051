#include "lsp/snapshot.h"

#include <stdlib.h>

#include "base/path.h"
#include "os/threads.h"
#include "tree/source.h"

/* One folder while it is being listed. */
struct draft {
    struct snapshot *snapshot;
    struct arena *scratch;
    const struct entry *folder;
    const struct entry *before; /* the same in the last snapshot, if it was listed there */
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

static struct shadow *new_shadows(struct snapshot *snapshot, size_t count)
{
    os_lock(snapshot->lock);
    struct shadow *shadows = ARENA_ARRAY(&snapshot->arena, struct shadow, count);
    os_unlock(snapshot->lock);
    return shadows;
}

static void follow_folder(struct snapshot *snapshot, const struct entry *folder, os_watch watch)
{
    os_lock(snapshot->lock);
    shadow_of(folder)->watch = watch;
    if (watch)
        *index_place(&snapshot->arena, &snapshot->watched, (uint64_t)watch, NULL, NULL) =
            (void *)folder;
    else
        LIST_ADD(&snapshot->arena, &snapshot->polled, folder);
    os_unlock(snapshot->lock);
}

static const char *copy_listing(const struct draft *d)
{
    const struct listing *listing = d->before->listing;
    struct shadow *shadow = new_shadows(d->snapshot, listing->count);

    shadow_of(d->folder)->status = shadow_of(d->before)->status;
    follow_folder(d->snapshot, d->folder, shadow_of(d->before)->watch);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++, shadow++) {
        if (shadow_of(e)->is_unsaved)
            continue;
        shadow->status = shadow_of(e)->status;
        shadow->writes = shadow_of(e)->writes;
        LIST_ADD(d->scratch, d->items, (struct source_item){e->name, e->type, shadow});
    }
    return listing->problem;
}

/* The watch and the stamp come first, so that no change falls between them and the listing. */
static const char *list_disk(const struct draft *d)
{
    struct snapshot *snapshot = d->snapshot;
    os_watch watch = os_watch_add(snapshot->watcher, d->location.ptr);

    follow_folder(snapshot, d->folder, watch);
    if (!watch)
        shadow_of(d->folder)->status = snapshot_status(snapshot, d->folder);
    if (!snapshot->disk)
        return "It cannot be opened";
    const struct listing *listing =
        tree_list(snapshot->disk, tree_find(snapshot->disk, d->folder->path));
    struct shadow *shadow = new_shadows(snapshot, listing->count);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++, shadow++) {
        const struct entry *before =
            d->before ? tree_child(snapshot->before->tree, d->before, e->name) : NULL;

        shadow->writes = before ? shadow_of(before)->writes : 0;
        LIST_ADD(d->scratch, d->items, (struct source_item){e->name, e->type, shadow});
    }
    return listing->problem;
}

static void add_document(const struct draft *d, const struct document *document)
{
    struct str rest = path_below(document->path, d->location);
    struct str name = str_split(&rest, '/');
    size_t at = 0;

    if (!name.len || str_is(name, ".git"))
        return;
    while (at < d->items->count && !str_eq(d->items->items[at].name, name))
        at++;
    if (at == d->items->count) {
        struct shadow *shadow = new_shadows(d->snapshot, 1);

        shadow->is_unsaved = true;
        LIST_ADD(d->scratch, d->items,
                 (struct source_item){name, rest.len ? ENTRY_FOLDER : ENTRY_FILE, shadow});
    }
    if (!rest.len)
        ((struct shadow *)d->items->items[at].origin)->document = document;
}

/* Nobody lists an absent submodule, so checking it out would go unnoticed. */
static void follow_submodules(const struct draft *d)
{
    for (size_t i = 0; i < d->items->count; i++) {
        const struct source_item *item = &d->items->items[i];

        if (item->type != ENTRY_SUBMODULE)
            continue;
        os_lock(d->snapshot->lock);
        struct entry *stand_in = ARENA_NEW(&d->snapshot->arena, struct entry);
        stand_in->path = path_join(&d->snapshot->arena, d->folder->path, item->name);
        os_unlock(d->snapshot->lock);
        stand_in->parent = d->folder;
        stand_in->origin = item->origin;
        stand_in->type = item->type;
        if (!shadow_of(stand_in)->status)
            shadow_of(stand_in)->status = snapshot_status(d->snapshot, stand_in);
        follow_folder(d->snapshot, stand_in, 0);
    }
}

static const char *list(void *state, struct arena *scratch, const struct entry *folder,
                        source_item_list *items)
{
    struct snapshot *snapshot = state;
    const struct entry *before =
        snapshot->before ? snapshot_nearest(snapshot->before, folder->path) : NULL;
    struct draft d = {
        .snapshot = snapshot,
        .scratch = scratch,
        .folder = folder,
        .location = path_join(scratch, tree_location(snapshot->tree), folder->path),
        .items = items,
    };
    const char *problem = NULL;

    if (before && before->listing && str_eq(before->path, folder->path) &&
        !shadow_of(before)->is_unsaved)
        d.before = before;
    if (!shadow_of(folder)->is_unsaved)
        problem = d.before && !shadow_of(before)->is_stale ? copy_listing(&d) : list_disk(&d);
    follow_submodules(&d);
    for (const struct document *document = *snapshot->documents; document;
         document = document->next)
        if (path_is_within(document->path, d.location))
            add_document(&d, document);
    return problem;
}

static const char *read_link(void *state, struct arena *scratch, const struct entry *link,
                             struct str *target)
{
    const struct snapshot *snapshot = state;
    int error = os_read_link(scratch, snapshot->root, link->path.ptr, target);

    return error ? os_error_text(error) : NULL;
}

static uint64_t stamp(void *state, const struct entry *file)
{
    struct shadow *shadow = shadow_of(file);

    if (!shadow->is_needed)
        shadow->is_needed = true;
    if (shadow->document)
        return shadow->document->stamp;
    if (!shadow->status)
        shadow->status = snapshot_status(state, file);
    return shadow->status + 2 * shadow->writes; /* odd, and so never 0 */
}

static const char *open_file(void *state, const struct entry *file, struct content *content)
{
    struct snapshot *snapshot = state;
    struct shadow *shadow = shadow_of(file);

    stamp(snapshot, file);
    if (snapshot->is_marking)
        shadow->is_marked = true;
    if (shadow->document) {
        content->bytes = buffer_str(&shadow->document->text);
        return NULL;
    }
    int error = os_open_file(snapshot->root, file->path.ptr, &content->handle);
    content->has_handle = !error;
    return error ? os_error_text(error) : NULL;
}

static void close_snapshot(void *state)
{
    struct snapshot *snapshot = state;

    tree_free(snapshot->disk);
    if (snapshot->root >= 0)
        os_close(snapshot->root);
    os_lock_free(snapshot->lock);
    arena_free(&snapshot->arena);
    free(snapshot);
}

struct snapshot *snapshot_open(struct str root, struct document *const *documents,
                               os_handle watcher, struct snapshot *before)
{
    static const struct source source = {list, read_link, open_file, stamp, close_snapshot};
    struct snapshot *snapshot = must_have(calloc(1, sizeof *snapshot));
    const char *problem;

    snapshot->documents = documents;
    snapshot->watcher = watcher;
    snapshot->before = before;
    snapshot->lock = os_lock_new();
    snapshot->tree = tree_new(&source, snapshot, root, &snapshot->root_shadow);
    if (os_open_folder(tree_location(snapshot->tree).ptr, &snapshot->root))
        snapshot->root = -1;
    snapshot->disk = tree_open_disk(root, &problem);
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    if (snapshot)
        tree_free(snapshot->tree);
}
