/* Inlay hints: the name of the asset behind each GUID or UID. */
#include "base/path.h"
#include "lsp/request.h"

/* A path that is written beside the id says it already. */
static bool needs_hint(const struct link *link)
{
    const struct reference *reference = link->reference;

    if (!reference || !link->to || !reference->key.space->is_guid || !span_is_set(reference->span))
        return false;
    const struct fallback *path = reference->fallback;
    return !path || !span_is_set(path->span) || !str_eq(path->key.text, link->to->entry->path);
}

static void add_hint(struct request *request, const struct cursor *cursor, const struct link *link)
{
    const struct entry *asset = link->to->entry;
    struct point end = lines_point(cursor->lines, link->reference->span.end);
    struct buffer *out = &request->result;

    json_open_object(out, NULL);
    json_open_object(out, "position");
    json_put_count(out, "line", end.line);
    json_put_count(out, "character", end.character);
    json_close_object(out);
    json_put_text(out, "label", asset->name);
    json_put_text(
        out, "tooltip",
        path_relative(&request->arena, asset->path, cursor->source.analysis->graph->root->path));
    json_put_bool(out, "paddingLeft", true);
    json_close_object(out);
}

void handle_inlay_hints(struct request *request)
{
    struct cursor cursor;
    struct span asked;

    if (!request_document(request, &cursor))
        return;
    if (!lines_read_range(cursor.lines, param(request->params, "range"), &asked)) {
        request_fail(request, RPC_INVALID_PARAMS, "the request has no range");
        return;
    }
    json_open_array(&request->result, NULL);
    for (const struct link *link = cursor.source.file->links; link; link = next_link(link))
        if (needs_hint(link) && link->reference->span.end >= asked.start &&
            link->reference->span.start <= asked.end)
            add_hint(request, &cursor, link);
    json_close_array(&request->result);
}
