/* The client's notifications about its buffers and the disk. A malformed one is ignored. */
#include "lsp/request.h"
#include "lsp/uri.h"

static struct document *document_of(const struct request *request)
{
    return document_named(request->session->documents,
                          param_text(request->params, "textDocument.uri"));
}

static void note_path(const struct session *session, struct str path)
{
    for (const struct checked_tree *checked = session->trees; checked; checked = checked->next)
        vfs_path_changed(checked->vfs, path);
}

void handle_open(struct request *request)
{
    const struct node *text = param(request->params, "textDocument.text");
    struct document *document =
        node_is(text, NODE_STRING)
            ? document_open(param_text(request->params, "textDocument.uri"), text->text)
            : NULL;

    if (!document)
        return;
    param_integer(request->params, "textDocument.version", &document->version);
    session_add_document(request->session, document);
}

void handle_change(struct request *request)
{
    struct document *document = document_of(request);
    const struct node *changes = param(request->params, "contentChanges");

    if (!document)
        return;
    param_integer(request->params, "textDocument.version", &document->version);
    for (size_t i = 0; i < node_length(changes); i++)
        document_change(document, node_item(changes, i), request->session->client.encoding);
    document->is_edited = true;
    session_note_change(request->session, document);
}

void handle_save(struct request *request)
{
    struct document *document = document_of(request);

    if (!document)
        return;
    uint64_t stamp = document->stamp;
    document_saved(document);
    if (document->stamp != stamp) {
        document->is_edited = true;
        session_note_change(request->session, document);
    }
    note_path(request->session, document->path);
}

void handle_close(struct request *request)
{
    struct document *document = document_of(request);

    if (!document)
        return;
    note_path(request->session, document->path);
    session_remove_document(request->session, document);
}

void handle_files_change(struct request *request)
{
    const struct node *changes = param(request->params, "changes");

    for (size_t i = 0; i < node_length(changes); i++)
        note_path(request->session,
                  uri_to_real_path(&request->arena, param_text(node_item(changes, i), "uri")));
}
