#include "lsp/session.h"

#include "base/path.h"
#include "check/workspace.h"
#include "lsp/subject.h"
#include "lsp/uri.h"

/* A place to search for projects from, and the root of its tree. */
struct start {
    struct str root, path;
};

typedef LIST(struct start) start_list;

static void unlink_folder(struct folder **place)
{
    struct arena arena = (*place)->arena;

    *place = (*place)->next;
    arena_free(&arena);
}

static void unlink_domain(struct domain **place)
{
    struct domain *domain = *place;

    *place = domain->next;
    domain_free(domain);
}

void session_free(struct session *session)
{
    while (session->domains)
        unlink_domain(&session->domains);
    while (session->documents)
        session_remove_document(session, session->documents);
    while (session->folders)
        unlink_folder(&session->folders);
    arena_free(&session->published.arena);
}

void session_remove_folder(struct session *session, struct str uri)
{
    struct arena scratch = {0};
    struct str path = uri_to_real_path(&scratch, uri);
    struct folder **place = &session->folders;

    while (*place && !str_eq((*place)->path, path) && !str_eq((*place)->uri, uri))
        place = &(*place)->next;
    if (*place)
        unlink_folder(place);
    session->is_arranged = false;
    arena_free(&scratch);
}

void session_add_folder(struct session *session, struct str uri)
{
    struct arena arena = {0};
    struct folder *folder = ARENA_NEW(&arena, struct folder);

    session_remove_folder(session, uri);
    folder->uri = str_copy(&arena, uri);
    folder->path = uri_to_real_path(&arena, uri);
    folder->arena = arena;
    folder->next = session->folders;
    session->folders = folder;
    if (!folder->path.len)
        unlink_folder(&session->folders);
}

static const struct folder *folder_around(const struct session *session, struct str path)
{
    const struct folder *best = NULL;

    for (const struct folder *folder = session->folders; folder; folder = folder->next)
        if (path_is_within(path, folder->path) && (!best || folder->path.len > best->path.len))
            best = folder;
    return best;
}

struct str session_uri(const struct session *session, struct arena *arena, struct str path)
{
    const struct document *document = document_at(session->documents, path);
    const struct folder *folder = folder_around(session, path);

    if (document)
        return str_copy(arena, document->uri);
    return folder ? uri_below(arena, folder->uri, path_below(path, folder->path))
                  : uri_from_path(arena, path);
}

void session_note_change(struct session *session, const struct document *document)
{
    for (struct domain *domain = session->domains; domain; domain = domain->next)
        mirror_note_document(domain->mirror, document->path);
    session->has_news = true;
}

static void note_coming_or_going(struct session *session, const struct document *document)
{
    session_note_change(session, document);
    if (!folder_around(session, document->path))
        session->is_arranged = false;
}

void session_add_document(struct session *session, struct document *document)
{
    struct document *other = document_at(session->documents, document->path);

    if (other)
        session_remove_document(session, other);
    document->next = session->documents;
    session->documents = document;
    note_coming_or_going(session, document);
}

void session_remove_document(struct session *session, struct document *document)
{
    struct document **place = &session->documents;

    while (*place != document)
        place = &(*place)->next;
    *place = document->next;
    note_coming_or_going(session, document);
    document_free(document);
}

static int compare_starts(const void *a, const void *b)
{
    return str_compare(((const struct start *)a)->path, ((const struct start *)b)->path);
}

/* As `assetlint check` in each folder. A file that is in none brings the project around it. */
static start_list find_starts(const struct session *session, struct arena *arena)
{
    const struct engine *engine = session->options.engine;
    start_list starts = {0};

    for (const struct folder *f = session->folders; f; f = f->next)
        LIST_ADD(arena, &starts,
                 (struct start){find_tree_root(arena, f->path, f->path, engine), f->path});
    for (const struct document *d = session->documents; d; d = d->next)
        if (!folder_around(session, d->path))
            LIST_ADD(arena, &starts,
                     (struct start){find_tree_root(arena, d->path, path_folder(d->path), engine),
                                    d->path});
    LIST_SORT(&starts, compare_starts);
    return starts;
}

static void open_domain(struct session *session, struct str root)
{
    struct domain **place = &session->domains;

    while (*place && !str_eq(tree_location(domain_tree(*place)), root))
        place = &(*place)->next;
    if (!*place)
        *place = domain_open(root, &session->documents, &session->options);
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

static void arrange(struct session *session)
{
    struct arena scratch = {0};
    start_list starts = find_starts(session, &scratch);

    for (size_t i = 0; i < starts.count; i++)
        open_domain(session, starts.items[i].root);
    for (struct domain **place = &session->domains; *place;) {
        domain_set_starts(*place, starts_within(&starts, tree_location(domain_tree(*place))));
        if ((*place)->starts.len)
            place = &(*place)->next;
        else
            unlink_domain(place);
    }
    session->is_arranged = session->has_news = true;
    arena_free(&scratch);
}

void session_update(struct session *session)
{
    if (!session->is_arranged)
        arrange(session);
    for (struct domain *domain = session->domains; domain; domain = domain->next)
        session->has_news |= domain_update(domain);
    for (struct document *d = session->documents; d && session->has_news; d = d->next)
        if (d->good_stamp != d->stamp && file_parses(subject_at(session, d->path).file))
            document_keep_as_good(d);
}
