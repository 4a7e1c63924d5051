#include "lsp/workspace_edit.h"

#include "base/path.h"

bool client_can_apply(const struct client *client, const struct edit *edit)
{
    return (client->creates_files || !edit->creations.count) &&
           (client->renames_files || !edit->moves.count) &&
           (client->deletes_files || !edit->removals.count);
}

static void add_text_edit(cJSON *list, struct lines *lines, struct text_edit edit)
{
    cJSON *item = json_add_object(list, NULL);

    json_add_range(item, "range", lines, edit.span);
    json_add_text(item, "newText", edit.text);
}

static void add_text_edits(struct texts *texts, cJSON *list, const struct edit *edit,
                           const struct file_edit *file)
{
    for (size_t i = 0; i < file->edits.count; i++)
        add_text_edit(list, texts_lines(texts, edit->tree, file->path), file->edits.items[i]);
    texts_trim(texts);
}

/* Returns the list for its edits. The version keeps them from being applied to another text. */
static cJSON *add_document_edit(struct texts *texts, cJSON *changes, struct tree *tree,
                                struct str path)
{
    const struct document *document =
        document_at(texts->session->documents, path_join(&texts->arena, tree_location(tree), path));
    cJSON *change = json_add_object(changes, NULL);
    cJSON *identity = json_add_object(change, "textDocument");

    json_add_text(identity, "uri", texts_uri(texts, tree, path));
    if (document)
        json_add_integer(identity, "version", document->version);
    else
        must_have(cJSON_AddNullToObject(identity, "version"));
    return json_add_array(change, "edits");
}

static cJSON *add_operation(cJSON *changes, const char *kind, const char *key, struct str uri)
{
    cJSON *operation = json_add_object(changes, NULL);

    json_add_word(operation, "kind", kind);
    json_add_text(operation, key, uri);
    return operation;
}

static void add_operations(struct texts *texts, cJSON *changes, const struct edit *edit)
{
    const struct client *client = &texts->session->client;
    struct tree *tree = edit->tree;

    for (size_t i = 0; client->deletes_files && i < edit->removals.count; i++)
        add_operation(changes, "delete", "uri",
                      texts_uri(texts, tree, edit->removals.items[i].path));
    /*
     * Backwards, and so sidecars first. VS Code asks willRenameFiles about each of these moves, and
     * must not then be told to move a sidecar that is still on this list.
     */
    for (size_t i = client->renames_files ? edit->moves.count : 0; i-- > 0;) {
        struct move move = edit->moves.items[i];

        json_add_text(add_operation(changes, "rename", "oldUri", texts_uri(texts, tree, move.from)),
                      "newUri", texts_uri(texts, tree, move.to));
    }
    for (size_t i = 0; client->creates_files && i < edit->creations.count; i++) {
        struct whole_file file = edit->creations.items[i];

        add_operation(changes, "create", "uri", texts_uri(texts, tree, file.path));
        add_text_edit(add_document_edit(texts, changes, tree, file.path), NULL,
                      (struct text_edit){WHOLE_FILE, file.bytes});
    }
    for (size_t i = 0; client->deletes_files && i < edit->emptied_folders.count; i++)
        add_operation(changes, "delete", "uri",
                      texts_uri(texts, tree, edit->emptied_folders.items[i]));
}

void add_workspace_edit(struct texts *texts, cJSON *parent, const char *key,
                        const struct edit *edit)
{
    cJSON *result = json_add_object(parent, key);
    bool is_list = texts->session->client.takes_document_changes;
    cJSON *changes =
        is_list ? json_add_array(result, "documentChanges") : json_add_object(result, "changes");

    for (size_t i = 0; i < edit->files.count; i++) {
        const struct file_edit *file = edit->files.items[i];
        cJSON *list = is_list ? add_document_edit(texts, changes, edit->tree, file->path)
                              : must_have(cJSON_AddArrayToObject(
                                    changes, texts_uri(texts, edit->tree, file->path).ptr));

        add_text_edits(texts, list, edit, file);
    }
    add_operations(texts, changes, edit);
}
