#include "lsp/mirror.h"

#include <stdlib.h>

#include "base/path.h"
#include "lsp/snapshot.h"

/* A few milliseconds. Git and most tools replace a file, which shows in its folder at once. */
enum {
    FILES_PER_POLL = 5000
};

struct mirror {
    struct snapshot *now;
    enum mirror_change change;
    size_t next_polled; /* the folder whose files have their turn */
};

struct mirror *mirror_open(struct str root, struct document *const *documents, bool only_polls)
{
    struct mirror *mirror = must_have(calloc(1, sizeof *mirror));

    mirror->now = snapshot_open(root, documents, only_polls ? -1 : os_watcher_open(), NULL);
    return mirror;
}

void mirror_free(struct mirror *mirror)
{
    os_watcher_close(mirror->now->watcher);
    snapshot_free(mirror->now);
    free(mirror);
}

struct tree *mirror_tree(const struct mirror *mirror)
{
    return mirror->now->tree;
}

void mirror_mark_reads(struct mirror *mirror, bool is_marking)
{
    mirror->now->is_marking = is_marking;
}

void mirror_outdate(struct mirror *mirror)
{
    mirror->change = MIRROR_RENEWED;
}

static void note_edit(struct mirror *mirror, const struct entry *file)
{
    if (shadow_of(file)->is_marked)
        mirror_outdate(mirror);
    else if (shadow_of(file)->is_needed && !mirror->change)
        mirror->change = MIRROR_EDITED;
}

static void note_write(struct mirror *mirror, const struct entry *file)
{
    struct shadow *shadow = shadow_of(file);

    if (!shadow->document)
        note_edit(mirror, file);
    shadow->status = 0;
    shadow->writes++;
}

static void note_stale(struct mirror *mirror, const struct entry *folder)
{
    shadow_of(folder)->is_stale = true;
    mirror_outdate(mirror);
}

static void note_stale_below(struct mirror *mirror, const struct entry *folder)
{
    const struct listing *listing = folder->listing;

    if (!listing)
        return;
    note_stale(mirror, folder);
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        note_stale_below(mirror, e);
}

/* Null if the path lies outside the tree. */
static const struct entry *nearest_entry(const struct mirror *mirror, struct str path,
                                         bool *is_exact)
{
    struct str root = tree_location(mirror->now->tree);

    if (!path_is_within(path, root))
        return NULL;
    const struct entry *entry = snapshot_nearest(mirror->now, path_below(path, root));
    *is_exact = str_eq(entry->path, path_below(path, root));
    return entry;
}

void mirror_note_document(struct mirror *mirror, struct str path)
{
    bool is_exact;
    const struct entry *entry = nearest_entry(mirror, path, &is_exact);

    if (entry && is_exact) {
        struct shadow *shadow = shadow_of(entry);

        shadow->document = document_at(*mirror->now->documents, path);
        note_edit(mirror, entry);
        if (shadow->is_unsaved && !shadow->document)
            mirror_outdate(mirror);
    } else if (entry && entry->listing) {
        mirror_outdate(mirror);
    }
}

static void poll_folder(struct mirror *mirror, const struct entry *folder)
{
    if (shadow_of(folder)->status != snapshot_status(mirror->now, folder))
        note_stale(mirror, folder->type == ENTRY_SUBMODULE ? folder->parent : folder);
}

/* Returns whether the file had to be looked at. */
static bool poll_file(struct mirror *mirror, const struct entry *file)
{
    uint64_t status = file->type == ENTRY_FILE ? shadow_of(file)->status : 0;

    if (status && status != snapshot_status(mirror->now, file))
        note_write(mirror, file);
    return status;
}

void mirror_note_path(struct mirror *mirror, struct str path)
{
    bool is_exact;
    const struct entry *entry = nearest_entry(mirror, path, &is_exact);

    if (entry)
        poll_file(mirror, entry);
    for (; entry; entry = entry->parent)
        if (entry->listing && !shadow_of(entry)->watch && !shadow_of(entry)->is_unsaved)
            poll_folder(mirror, entry);
}

/* We hold the root open, so the system would not tell that another folder has taken its place. */
static void poll_root(struct mirror *mirror)
{
    const struct snapshot *snapshot = mirror->now;
    struct os_status held;
    struct os_status named;

    os_status(snapshot->root, "", &held);
    os_status(snapshot->root, tree_location(snapshot->tree).ptr, &named);
    if (held.stamp != named.stamp)
        note_stale_below(mirror, tree_root(snapshot->tree));
}

void mirror_poll(struct mirror *mirror)
{
    const struct snapshot *now = mirror->now;
    size_t files = 0;

    poll_root(mirror);
    for (size_t i = 0; i < now->polled.count; i++)
        poll_folder(mirror, now->polled.items[i]);
    for (size_t i = 0; i < now->polled.count && files < FILES_PER_POLL; i++) {
        const struct listing *listing =
            now->polled.items[mirror->next_polled++ % now->polled.count]->listing;

        for (size_t k = 0; listing && k < listing->count; k++)
            files += poll_file(mirror, &listing->entries[k]);
    }
}

static void take_news(void *context, struct os_change change)
{
    struct mirror *mirror = context;
    struct snapshot *now = mirror->now;
    const struct entry *folder = index_get(&now->watched, (uint64_t)change.watch, NULL, NULL);

    if (!change.watch) {
        note_stale_below(mirror, tree_root(now->tree));
        return;
    }
    if (!folder) {
        os_watch_remove(now->watcher, change.watch);
        return;
    }
    const struct entry *entry = tree_child(now->tree, folder, change.name);
    if (change.is_listing)
        note_stale(mirror, folder);
    /* It decides which of the folders below are absent submodules. */
    if (str_is(change.name, ".gitmodules"))
        note_stale_below(mirror, folder);
    if (entry && entry->type == ENTRY_FOLDER)
        note_stale_below(mirror, entry);
    else if (entry && entry->type == ENTRY_FILE)
        note_write(mirror, entry);
}

enum mirror_change mirror_update(struct mirror *mirror)
{
    struct snapshot *now = mirror->now;

    os_watcher_drain(now->watcher, take_news, mirror);
    if (mirror->change == MIRROR_RENEWED)
        poll_root(mirror);
    enum mirror_change change = mirror->change;
    mirror->change = MIRROR_UNCHANGED;
    if (change == MIRROR_RENEWED)
        mirror->now = snapshot_open(tree_location(now->tree), now->documents, now->watcher, now);
    return change;
}

void mirror_forget(struct mirror *mirror)
{
    snapshot_free(mirror->now->before);
    mirror->now->before = NULL;
}
