#include "lsp/session.h"

#include "base/path.h"
#include "check/workspace.h"
#include "lsp/lookup.h"
#include "lsp/uri.h"

/* A place to search for projects from, and the root of its tree. */
struct search_start {
    struct str root, path;
};

typedef LIST(struct search_start) start_list;

static void unlink_folder(struct workspace_folder **place)
{
    struct arena arena = (*place)->arena;

    *place = (*place)->next;
    arena_free(&arena);
}

static void unlink_tree(struct checked_tree **place)
{
    struct checked_tree *checked = *place;

    *place = checked->next;
    checked_tree_free(checked);
}

void session_free(struct session *session)
{
    while (session->trees)
        unlink_tree(&session->trees);
    while (session->documents)
        session_remove_document(session, session->documents);
    while (session->folders)
        unlink_folder(&session->folders);
    arena_free(&session->published.arena);
    arena_free(&session->arena);
}

void session_remove_folder(struct session *session, struct str uri)
{
    struct arena scratch = {0};
    struct str path = uri_to_real_path(&scratch, uri);
    struct workspace_folder **place = &session->folders;

    while (*place && !str_eq((*place)->path, path) && !str_eq((*place)->uri, uri))
        place = &(*place)->next;
    if (*place)
        unlink_folder(place);
    session->has_current_trees = false;
    arena_free(&scratch);
}

void session_add_folder(struct session *session, struct str uri)
{
    struct arena arena = {0};
    struct workspace_folder *folder = ARENA_NEW(&arena, struct workspace_folder);

    session_remove_folder(session, uri);
    folder->uri = str_copy(&arena, uri);
    folder->path = uri_to_real_path(&arena, uri);
    folder->arena = arena;
    folder->next = session->folders;
    session->folders = folder;
    if (!folder->path.len)
        unlink_folder(&session->folders);
}

static const struct workspace_folder *folder_around(const struct session *session, struct str path)
{
    const struct workspace_folder *best = NULL;

    for (const struct workspace_folder *folder = session->folders; folder; folder = folder->next)
        if (path_is_within(path, folder->path) && (!best || folder->path.len > best->path.len))
            best = folder;
    return best;
}

struct str session_uri(const struct session *session, struct arena *arena, struct str path)
{
    const struct document *document = document_at(session->documents, path);
    const struct workspace_folder *folder = folder_around(session, path);

    if (document)
        return str_copy(arena, document->uri);
    return folder ? uri_below(arena, folder->uri, path_below(path, folder->path))
                  : uri_from_path(arena, path);
}

void session_note_change(struct session *session, const struct document *document)
{
    for (struct checked_tree *checked = session->trees; checked; checked = checked->next)
        vfs_document_changed(checked->vfs, document->path);
    session->has_changes = true;
}

static void note_open_or_close(struct session *session, const struct document *document)
{
    session_note_change(session, document);
    if (!folder_around(session, document->path))
        session->has_current_trees = false;
}

void session_add_document(struct session *session, struct document *document)
{
    struct document *other = document_at(session->documents, document->path);

    if (other)
        session_remove_document(session, other);
    document->next = session->documents;
    session->documents = document;
    note_open_or_close(session, document);
}

void session_remove_document(struct session *session, struct document *document)
{
    struct document **place = &session->documents;

    while (*place != document)
        place = &(*place)->next;
    *place = document->next;
    note_open_or_close(session, document);
    document_free(document);
}

static int compare_starts(const void *a, const void *b)
{
    return str_compare(((const struct search_start *)a)->path,
                       ((const struct search_start *)b)->path);
}

/* Discovery starts in each workspace folder, and at each open file that is outside them all. */
static start_list find_starts(const struct session *session, struct arena *arena)
{
    const struct engine *engine = session->options.engine;
    start_list starts = {0};

    for (const struct workspace_folder *f = session->folders; f; f = f->next)
        LIST_ADD(arena, &starts,
                 (struct search_start){find_tree_root(arena, f->path, f->path, engine), f->path});
    for (const struct document *d = session->documents; d; d = d->next)
        if (!folder_around(session, d->path))
            LIST_ADD(arena, &starts,
                     (struct search_start){
                         find_tree_root(arena, d->path, path_folder(d->path), engine), d->path});
    LIST_SORT(&starts, compare_starts);
    return starts;
}

static void open_tree(struct session *session, struct str root)
{
    struct checked_tree **place = &session->trees;

    while (*place && !str_eq(tree_location(current_tree(*place)), root))
        place = &(*place)->next;
    if (!*place)
        *place = checked_tree_open(root, &session->documents, &session->options);
}

static struct buffer starts_within(const start_list *starts, struct str root)
{
    struct buffer paths = {0};

    for (size_t i = 0; i < starts->count; i++) {
        if (str_eq(starts->items[i].root, root)) {
            buffer_add(&paths, path_below(starts->items[i].path, root));
            buffer_add_char(&paths, '\0');
        }
    }
    return paths;
}

static void assign_trees(struct session *session)
{
    struct arena scratch = {0};
    start_list starts = find_starts(session, &scratch);

    for (size_t i = 0; i < starts.count; i++)
        open_tree(session, starts.items[i].root);
    for (struct checked_tree **place = &session->trees; *place;) {
        checked_tree_set_starts(*place,
                                starts_within(&starts, tree_location(current_tree(*place))));
        if ((*place)->starts.len)
            place = &(*place)->next;
        else
            unlink_tree(place);
    }
    session->has_current_trees = session->has_changes = true;
    arena_free(&scratch);
}

void session_update(struct session *session)
{
    if (!session->has_current_trees)
        assign_trees(session);
    for (struct checked_tree *checked = session->trees; checked; checked = checked->next)
        session->has_changes |= checked_tree_update(checked);
    for (struct document *d = session->documents; d && session->has_changes; d = d->next) {
        d->is_edited = false;
        if (d->good_stamp != d->stamp && file_parses(find_project_file(session, d->path).file))
            document_keep_as_good(d);
    }
}
