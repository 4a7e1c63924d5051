/* What the client and the server can do, and the folders that they work in. */
#include "lsp/request.h"
#include "lsp/uri.h"
#include "os/session.h"

enum {
    SYNC_INCREMENTAL = 2
};

static const char *const encoding_names[] = {
    [ENCODING_UTF16] = "utf-16",
    [ENCODING_UTF8] = "utf-8",
    [ENCODING_UTF32] = "utf-32",
};

/* The client lists them by preference, and every client knows UTF-16. */
static enum encoding choose_encoding(const struct node *offered)
{
    for (size_t i = 0; i < node_length(offered); i++)
        for (size_t k = 0; k < COUNT_OF(encoding_names); k++)
            if (str_is(node_string(node_item(offered, i)), encoding_names[k]))
                return (enum encoding)k;
    return ENCODING_UTF16;
}

static struct client read_client(const struct node *params)
{
    const struct node *can = param(params, "capabilities");
    const struct node *edits = param(can, "workspace.workspaceEdit");
    struct client client = {
        .encoding = choose_encoding(param(can, "general.positionEncodings")),
        .shows_markdown = param_lists(can, "textDocument.hover.contentFormat", "markdown") ||
                          !param(can, "textDocument.hover.contentFormat"),
        .creates_files = param_lists(edits, "resourceOperations", "create"),
        .renames_files = param_lists(edits, "resourceOperations", "rename"),
        .deletes_files = param_lists(edits, "resourceOperations", "delete"),
    };

    /* Neovim lists operations on files, which only that form can hold, and omits the flag. */
    client.takes_document_changes = param_is_true(edits, "documentChanges") ||
                                    client.creates_files || client.renames_files ||
                                    client.deletes_files;
    /* From within a container, the client's process cannot be seen even while it lives. */
    if (!param_integer(params, "processId", &client.process) || !os_process_exists(client.process))
        client.process = 0;
    return client;
}

static void add_folders(struct session *session, const struct node *folders)
{
    for (size_t i = 0; i < node_length(folders); i++)
        session_add_folder(session, param_text(node_item(folders, i), "uri"));
}

static void add_first_folders(struct request *request)
{
    struct str root_path = param_text(request->params, "rootPath");

    add_folders(request->session, param(request->params, "workspaceFolders"));
    if (!request->session->folders)
        session_add_folder(request->session, param_text(request->params, "rootUri"));
    if (!request->session->folders && str_starts(root_path, STR("/")))
        session_add_folder(request->session, uri_from_path(&request->arena, root_path));
}

static void add_workspace_capabilities(cJSON *workspace)
{
    cJSON *folders = json_add_object(workspace, "workspaceFolders");
    cJSON *moves = json_add_object(json_add_object(workspace, "fileOperations"), "willRename");
    cJSON *filter = json_add_object(json_add_array(moves, "filters"), NULL);

    json_add_word(filter, "scheme", "file");
    json_add_word(json_add_object(filter, "pattern"), "glob", "**");
    json_add_bool(folders, "supported", true);
    json_add_bool(folders, "changeNotifications", true);
}

static void add_capabilities(cJSON *can, const struct client *client)
{
    cJSON *sync = json_add_object(can, "textDocumentSync");
    cJSON *triggers =
        json_add_array(json_add_object(can, "completionProvider"), "triggerCharacters");

    json_add_word(can, "positionEncoding", encoding_names[client->encoding]);
    json_add_bool(sync, "openClose", true);
    json_add_count(sync, "change", SYNC_INCREMENTAL);
    json_add_bool(json_add_object(sync, "save"), "includeText", false);
    json_add_word(triggers, NULL, "\"");
    json_add_word(triggers, NULL, "'");
    json_add_word(triggers, NULL, "/");
    json_add_bool(can, "definitionProvider", true);
    json_add_bool(can, "referencesProvider", true);
    json_add_bool(can, "hoverProvider", true);
    json_add_bool(json_add_object(can, "documentLinkProvider"), "resolveProvider", false);
    json_add_bool(json_add_object(can, "renameProvider"), "prepareProvider", true);
    json_add_word(json_add_array(json_add_object(can, "codeActionProvider"), "codeActionKinds"),
                  NULL, "quickfix");
    add_workspace_capabilities(json_add_object(can, "workspace"));
}

void handle_initialize(struct request *request)
{
    cJSON *result = json_add_object(request->answer, "result");
    cJSON *about = json_add_object(result, "serverInfo");

    request->session->client = read_client(request->params);
    add_first_folders(request);
    json_add_word(about, "name", PACKAGE_NAME);
    json_add_word(about, "version", PACKAGE_VERSION);
    add_capabilities(json_add_object(result, "capabilities"), &request->session->client);
}

void handle_folders_change(struct request *request)
{
    const struct node *removed = param(request->params, "event.removed");

    for (size_t i = 0; i < node_length(removed); i++)
        session_remove_folder(request->session, param_text(node_item(removed, i), "uri"));
    add_folders(request->session, param(request->params, "event.added"));
}
