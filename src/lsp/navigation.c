/* Go to definition, find references, and document links. */
#include "base/path.h"
#include "lsp/request.h"

static void add_place(struct request *request, cJSON *list, const struct cursor *cursor,
                      const struct file *file, struct span span)
{
    texts_add_location(&request->texts, list, NULL, cursor->tree, file->entry->path, span);
}

static void add_definition(struct request *request, cJSON *list, const struct cursor *cursor,
                           const struct symbol *symbol, const struct file *asset)
{
    if (asset)
        add_place(request, list, cursor, asset, WHOLE_FILE);
    else if (symbol) /* of an asset that is gone, the sidecar is all that is left */
        add_place(request, list, cursor, symbol->file, symbol->definition->span);
}

void handle_definition(struct request *request)
{
    struct cursor cursor;

    if (request_position(request, &cursor) && (cursor.spot.symbol || spot_asset(cursor.spot)))
        add_definition(request, json_add_array(request->answer, "result"), &cursor,
                       cursor.spot.symbol, spot_asset(cursor.spot));
}

/* Away from any name, the question is about the file itself. */
void handle_references(struct request *request)
{
    struct cursor cursor;

    if (!request_position(request, &cursor))
        return;
    const struct symbol *symbol = cursor.spot.symbol;
    const struct file *asset =
        span_is_set(cursor.spot.span) ? spot_asset(cursor.spot) : file_subject(cursor.subject.file);
    if (!asset && !symbol)
        return;
    link_list uses = asset
                         ? uses_of_file(&request->arena, cursor.subject.domain, asset->entry)
                         : uses_of_symbol(&request->arena, cursor.subject.analysis->graph, symbol);
    cJSON *list = json_add_array(request->answer, "result");
    if (param_is_true(request->params, "context.includeDeclaration"))
        add_definition(request, list, &cursor, symbol, asset);
    for (size_t i = 0; i < uses.count; i++) {
        if (i && uses.items[i]->from != uses.items[i - 1]->from)
            texts_trim(&request->texts);
        add_place(request, list, &cursor, uses.items[i]->from, link_span(uses.items[i]));
    }
}

static void add_link(struct request *request, cJSON *list, const struct cursor *cursor,
                     const struct link *link, struct span span)
{
    struct graph *graph = cursor->subject.analysis->graph;
    cJSON *item = json_add_object(list, NULL);
    struct str path = link->to->entry->path;

    json_add_range(item, "range", cursor->lines, span_within_quotes(cursor->lines->text, span));
    json_add_text(item, "target", texts_uri(&request->texts, cursor->tree, path));
    json_add_text(item, "tooltip", path_relative(&request->arena, path, graph->root->path));
}

void handle_links(struct request *request)
{
    struct cursor cursor;
    struct index seen = {0};

    if (!request_document(request, &cursor))
        return;
    cJSON *list = json_add_array(request->answer, "result");
    for (const struct link *link = cursor.subject.file->links; link; link = link->next) {
        if (!link->reference || !link->to || is_inner_name(link->symbol))
            continue;
        struct fallback first = first_key(link->reference);
        for (const struct fallback *key = &first; key; key = key->next)
            if (span_is_set(key->span) && index_add(&request->arena, &seen, key->span.start))
                add_link(request, list, &cursor, link, key->span);
    }
}
