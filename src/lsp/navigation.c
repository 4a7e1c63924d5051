/* Go to definition, find references, and document links. */
#include "base/path.h"
#include "lsp/request.h"

static void add_place(struct request *request, const struct cursor *cursor, const struct file *file,
                      struct span span)
{
    texts_add_location(&request->texts, &request->result, NULL, cursor->tree, file->entry->path,
                       span);
}

static void add_definition(struct request *request, const struct cursor *cursor,
                           const struct symbol *symbol, const struct file *asset)
{
    if (asset)
        add_place(request, cursor, asset, WHOLE_FILE);
    else if (symbol) /* a deleted asset is defined only by its sidecar */
        add_place(request, cursor, symbol->file, symbol->definition->span);
}

void handle_definition(struct request *request)
{
    struct cursor cursor;

    if (!request_position(request, &cursor) || !(cursor.token.symbol || token_asset(cursor.token)))
        return;
    json_open_array(&request->result, NULL);
    add_definition(request, &cursor, cursor.token.symbol, token_asset(cursor.token));
    json_close_array(&request->result);
}

/* If the cursor is on no name, this lists the uses of the file itself. */
void handle_references(struct request *request)
{
    struct cursor cursor;

    if (!request_position(request, &cursor))
        return;
    const struct symbol *symbol = cursor.token.symbol;
    const struct file *asset = span_is_set(cursor.token.span) ? token_asset(cursor.token)
                                                              : file_subject(cursor.source.file);
    if (!asset && !symbol)
        return;
    link_list uses = asset ? uses_of_file(&request->arena, cursor.source.checked, asset->entry)
                           : uses_of_symbol(&request->arena, cursor.source.analysis->graph, symbol);
    json_open_array(&request->result, NULL);
    if (param_is_true(request->params, "context.includeDeclaration"))
        add_definition(request, &cursor, symbol, asset);
    for (size_t i = 0; i < uses.count; i++) {
        if (i && uses.items[i]->from != uses.items[i - 1]->from)
            texts_trim(&request->texts);
        add_place(request, &cursor, uses.items[i]->from, link_span(uses.items[i]));
    }
    json_close_array(&request->result);
}

static void add_link(struct request *request, const struct cursor *cursor, const struct link *link,
                     struct span span)
{
    struct graph *graph = cursor->source.analysis->graph;
    struct buffer *out = &request->result;
    struct str path = link->to->entry->path;

    json_open_object(out, NULL);
    json_put_range(out, "range", cursor->lines, span_within_quotes(cursor->lines->text, span));
    json_put_text(out, "target", texts_uri(&request->texts, cursor->tree, path));
    if (request->session->client.shows_link_tooltips)
        json_put_text(out, "tooltip", path_relative(&request->arena, path, graph->root->path));
    json_close_object(out);
}

void handle_links(struct request *request)
{
    struct cursor cursor;
    struct index seen = {0};

    if (!request_document(request, &cursor))
        return;
    json_open_array(&request->result, NULL);
    for (const struct link *link = cursor.source.file->links; link; link = next_link(link)) {
        if (!link->reference || !link->to || is_inner_name(link->symbol))
            continue;
        struct fallback first = first_key(link->reference);
        for (const struct fallback *key = &first; key; key = key->next)
            if (span_is_set(key->span) && index_add(&request->arena, &seen, key->span.start))
                add_link(request, &cursor, link, key->span);
    }
    json_close_array(&request->result);
}
