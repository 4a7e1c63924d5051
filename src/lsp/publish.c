/* session_publish: tells the client of each file whose diagnostics have changed. */
#include "lsp/diagnostics.h"

/* What was last sent to the client for one file. */
struct published_file {
    struct str path; /* as a shown path */
    struct str uri;
    uint64_t digest;
    bool is_empty;
};

struct publisher {
    struct session *session;
    struct text_cache texts;
    struct published now;
    struct buffer lists; /* sent after old URIs are cleared, since one may name the same file */
};

static struct tree *tree_of(const struct session *session, const struct result *result)
{
    const struct checked_tree *checked = session->trees;

    while (!str_eq(tree_location(current_tree(checked)), result->project->tree_location))
        checked = checked->next;
    return current_tree(checked);
}

static uint64_t digest_numbers(uint64_t digest, uint64_t first, uint64_t second)
{
    const uint64_t numbers[] = {first, second};

    return str_hash((struct str){(const char *)numbers, sizeof numbers}, digest);
}

/* A span keeps its lines and columns for as long as its file keeps its stamp. */
static uint64_t digest_place(uint64_t digest, struct tree *tree, const struct place *place)
{
    struct span span = place->location.span;

    digest = str_hash(place->message, str_hash(place->path, digest));
    return digest_numbers(digest, (uint64_t)span.start << 32 | span.end,
                          span_is_set(span) ? tree_stamp(tree, tree_find(tree, place->path)) : 0);
}

static uint64_t digest_result(uint64_t digest, struct tree *tree, const struct result *result)
{
    digest = digest_numbers(digest, result->rule, result->severity);
    digest = str_hash(result->message, str_hash(result->label, str_hash(result->help, digest)));
    for (size_t i = 0; i < result->related_count; i++)
        digest = digest_place(digest, tree, &result->related[i]);
    return digest_place(digest, tree, &result->place);
}

static void open_list(struct buffer *params, struct str uri, const struct document *document)
{
    json_open_object(params, NULL);
    json_put_text(params, "uri", uri);
    if (document)
        json_put_integer(params, "version", document->version);
    json_open_array(params, "diagnostics");
}

static void send_list(struct buffer *out, struct buffer *params)
{
    json_close_array(params);
    json_close_object(params);
    send_notification(out, "textDocument/publishDiagnostics", buffer_str(params));
    buffer_free(params);
}

static const struct document *document_shown_as(const struct session *session, struct str path)
{
    const struct document *document = session->documents;

    while (document && !str_eq(str_skip(document->path, 1), path))
        document = document->next;
    return document;
}

static void publish_file(struct publisher *p, struct str path, const struct result *results,
                         size_t count)
{
    struct arena *arena = &p->now.arena;
    const struct document *document = document_shown_as(p->session, path);
    const struct published_file *before = map_get(&p->session->published.by_path, path);
    struct published_file *file = ARENA_NEW(arena, struct published_file);

    *file = (struct published_file){.path = str_copy(arena, path), .is_empty = !count};
    /* Every version of a document gets its list, so that a client can tell it has been checked. */
    if (document)
        file->digest = str_hash(document->uri,
                                digest_numbers(0, (uint64_t)document->version, document->stamp));
    for (size_t i = 0; i < count; i++)
        file->digest = digest_result(file->digest, tree_of(p->session, &results[i]), &results[i]);
    *map_place(arena, &p->now.by_path, file->path) = file;
    LIST_ADD(arena, &p->now.files, file);
    if (before && before->digest == file->digest) {
        file->uri = str_copy(arena, before->uri);
        return;
    }

    struct buffer params = {0};
    file->uri = session_uri(p->session, arena, str_concat(arena, STR("/"), path));
    open_list(&params, file->uri, p->session->client.takes_diagnostic_versions ? document : NULL);
    for (size_t i = 0; i < count; i++)
        add_diagnostic(&p->texts, &params, tree_of(p->session, &results[i]), &results[i]);
    send_list(&p->lists, &params);
    texts_trim(&p->texts);
}

static void publish_results(struct publisher *p)
{
    struct arena scratch = {0};
    result_list all = {0};

    for (const struct checked_tree *checked = p->session->trees; checked; checked = checked->next)
        for (size_t i = 0; i < checked->report.results.count; i++)
            LIST_ADD(&scratch, &all, checked->report.results.items[i]);
    results_sort(&all);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        struct str path = all.items[first].place.shown_path;

        while (end < all.count && str_eq(all.items[end].place.shown_path, path))
            end++;
        publish_file(p, path, all.items + first, end - first);
    }
    arena_free(&scratch);
}

static void clear_old(const struct publisher *p, struct buffer *out)
{
    const struct published *before = &p->session->published;

    for (size_t i = 0; i < before->files.count; i++) {
        const struct published_file *old = before->files.items[i];
        const struct published_file *file = map_get(&p->now.by_path, old->path);
        struct buffer params = {0};

        /* A preview leaves the record that it replaces in the list. */
        if (old != map_get(&before->by_path, old->path))
            continue;
        if (!old->is_empty && (!file || !str_eq(file->uri, old->uri))) {
            open_list(&params, old->uri, NULL);
            send_list(out, &params);
        }
    }
}

void session_publish(struct session *session, struct buffer *out)
{
    struct publisher p = {.session = session, .texts.session = session};

    if (!session->has_changes)
        return;
    publish_results(&p);
    for (const struct document *d = session->documents; d; d = d->next)
        if (!map_get(&p.now.by_path, str_skip(d->path, 1)))
            publish_file(&p, str_skip(d->path, 1), NULL, 0);
    clear_old(&p, out);
    buffer_add(out, buffer_str(&p.lists));

    arena_free(&session->published.arena);
    session->published = p.now;
    session->has_changes = false;
    buffer_free(&p.lists);
    texts_free(&p.texts);
}

void session_publish_file(struct session *session, struct str path, const result_list *results,
                          struct buffer *out)
{
    struct publisher p = {.session = session, .texts.session = session, .now = session->published};
    struct str shown = str_skip(path, 1);
    size_t first = 0;
    size_t count = 0;

    while (first < results->count && !str_eq(results->items[first].place.shown_path, shown))
        first++;
    while (first + count < results->count &&
           str_eq(results->items[first + count].place.shown_path, shown))
        count++;
    publish_file(&p, shown, count ? &results->items[first] : NULL, count);
    buffer_add(out, buffer_str(&p.lists));
    session->published = p.now;
    buffer_free(&p.lists);
    texts_free(&p.texts);
}
