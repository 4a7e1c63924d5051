/* Dispatches messages to their handlers, in the order that the protocol's life cycle allows. */
#include <stdlib.h>

#include "base/unicode.h"
#include "lsp/frames.h"
#include "lsp/preview.h"
#include "lsp/request.h"
#include "lsp/startup.h"
#include "os/session.h"

enum {
    TICKS_PER_POLL = 3,
    LONGEST_METHOD = 100
};

enum phase {
    PHASE_NEW,
    PHASE_SERVING,
    PHASE_SHUT_DOWN
};

struct server {
    struct session session;
    struct frames frames;
    enum phase phase;
    enum startup startup;
    enum server_state state;
    unsigned ticks;
    enum preview preview; /* the latest, if there has been one since the last tick */
};

struct method {
    const char *name;
    void (*handle)(struct request *request);
};

/* Messages that arrived together. */
typedef LIST(struct message) batch;

static const struct method requests[] = {
    {"textDocument/definition", handle_definition},
    {"textDocument/references", handle_references},
    {"textDocument/documentLink", handle_links},
    {"textDocument/hover", handle_hover},
    {"textDocument/completion", handle_completion},
    {"textDocument/prepareRename", handle_prepare_rename},
    {"textDocument/rename", handle_rename},
    {"textDocument/codeAction", handle_code_action},
    {"textDocument/inlayHint", handle_inlay_hints},
    {"workspace/willRenameFiles", handle_will_rename},
    {"workspace/willDeleteFiles", handle_will_delete},
    {NULL},
};

static const struct method notifications[] = {
    {"textDocument/didOpen", handle_open},
    {"textDocument/didChange", handle_change},
    {"textDocument/didSave", handle_save},
    {"textDocument/didClose", handle_close},
    {"workspace/didChangeWatchedFiles", handle_files_change},
    {"workspace/didChangeWorkspaceFolders", handle_folders_change},
    {NULL},
};

struct server *server_new(const struct server_options *options)
{
    struct server *server = must_have(calloc(1, sizeof *server));

    server->session.options = *options;
    return server;
}

void server_free(struct server *server)
{
    session_free(&server->session);
    frames_free(&server->frames);
    free(server);
}

enum server_state server_state(const struct server *server)
{
    return server->state;
}

bool server_is_due(const struct server *server)
{
    return (server->startup == STARTUP_SHOWING || server->preview == PREVIEW_PARTIAL) &&
           server->phase == PHASE_SERVING;
}

void server_hang_up(struct server *server)
{
    if (server->state == SERVER_RUNNING)
        server->state = server->phase == PHASE_SHUT_DOWN ? SERVER_EXITED : SERVER_ABORTED;
}

static const struct method *method_named(const struct method *table, struct str name)
{
    while (table->name && !str_is(name, table->name))
        table++;
    return table->name ? table : NULL;
}

static void refresh(struct server *server, struct buffer *out)
{
    if (server->phase != PHASE_SERVING || server->state != SERVER_RUNNING)
        return;
    server->preview = PREVIEW_NONE;
    session_update(&server->session);
    session_publish(&server->session, out);
    startup_end(&server->startup, &server->session, out);
}

static void preview_or_refresh(struct server *server, struct buffer *out)
{
    if (server->phase == PHASE_SERVING && server->state == SERVER_RUNNING)
        server->preview = session_preview(&server->session, out);
    if (!server->preview)
        refresh(server, out);
}

static void take_notification(struct server *server, struct str name, struct request *request)
{
    const struct method *method = method_named(notifications, name);

    if (str_is(name, "exit"))
        server_hang_up(server);
    else if (str_is(name, "initialized") && server->phase == PHASE_SERVING)
        startup_begin(&server->startup, &server->session, request->out);
    else if (method && server->phase == PHASE_SERVING)
        method->handle(request);
}

static void take_request(struct server *server, struct str name, struct request *request)
{
    const struct method *method = method_named(requests, name);
    bool is_initialize = str_is(name, "initialize");

    if (server->phase == PHASE_NEW && is_initialize) {
        handle_initialize(request);
        server->phase = PHASE_SERVING;
    } else if (server->phase == PHASE_NEW) {
        request_fail(request, RPC_NOT_INITIALIZED, "the first request must be 'initialize'");
    } else if (server->phase == PHASE_SHUT_DOWN || is_initialize) {
        request_fail(request, RPC_INVALID_REQUEST, "the server has been %s",
                     server->phase == PHASE_SHUT_DOWN ? "shut down" : "initialized already");
    } else if (str_is(name, "shutdown")) {
        refresh(server, request->out);
        server->phase = PHASE_SHUT_DOWN;
    } else {
        refresh(server, request->out);
        if (method)
            method->handle(request);
        else
            request_fail(request, RPC_METHOD_NOT_FOUND, "there is no method '%.*s'",
                         STR_ARG(utf8_clip(name, LONGEST_METHOD)));
    }
}

static void take_message(struct server *server, const struct message *message, struct buffer *out)
{
    struct request request = {
        .session = &server->session,
        .params = message->params,
        .texts.session = &server->session,
        .out = out,
        .error = message->error,
        .reason = message->reason,
    };
    bool is_request = message->id && message->method.len;

    if (!request.error && is_request)
        take_request(server, message->method, &request);
    else if (!request.error && !message->method.len)
        startup_take_answer(&server->startup, message, out);
    else if (!request.error)
        take_notification(server, message->method, &request);

    if (request.error)
        send_error(out, message->id, request.error, request.reason);
    if (is_request && !request.error)
        send_answer(out, message->id, buffer_str(&request.result));
    buffer_free(&request.result);
    texts_free(&request.texts);
    arena_free(&request.arena);
}

/* A request runs to its end once it has begun, so only a waiting one can be cancelled. */
static void cancel(const batch *waiting, const struct node *id)
{
    for (size_t i = waiting->count; i-- > 0;) {
        struct message *message = &waiting->items[i];

        if (message_has_id(message, id) && method_named(requests, message->method)) {
            message->error = RPC_CANCELLED;
            message->reason = STR("the request was cancelled");
            return;
        }
    }
}

void server_receive(struct server *server, struct str bytes, struct buffer *out)
{
    struct arena arena = {0};
    batch messages = {0};
    bool was_serving = server->phase == PHASE_SERVING;

    frames_add(&server->frames, bytes);
    for (struct str body; frames_take(&server->frames, &body);) {
        struct message message = message_read(&arena, body);

        if (str_is(message.method, "$/cancelRequest") && !message.id)
            cancel(&messages, param(message.params, "id"));
        else
            LIST_ADD(&arena, &messages, message);
    }
    for (size_t i = 0; i < messages.count && server->state == SERVER_RUNNING; i++)
        take_message(server, &messages.items[i], out);
    /* The answer to `initialize` does not wait for the first check. */
    bool is_only_initialize = !was_serving && messages.count == 1;
    bool waits_for_progress =
        server->startup == STARTUP_ASKING || server->startup == STARTUP_SHOWING;
    if (messages.count && !is_only_initialize && !waits_for_progress)
        preview_or_refresh(server, out);
    arena_free(&arena);
}

void server_tick(struct server *server, struct buffer *out)
{
    const struct session *session = &server->session;

    if (session->client.process && !os_process_exists(session->client.process))
        server_hang_up(server);
    if (++server->ticks % TICKS_PER_POLL == 0)
        for (const struct checked_tree *checked = session->trees; checked; checked = checked->next)
            vfs_poll(checked->vfs);
    /* A whole analysis would hold up the next keystroke, so it waits for a tick with none. */
    if (server->preview == PREVIEW_SENT)
        server->preview = PREVIEW_NONE;
    else
        refresh(server, out);
}
