/* The server's state: its client, the open folders and documents, and their trees. */
#ifndef LSP_SESSION_H
#define LSP_SESSION_H

#include "lsp/checked_tree.h"

/* The capabilities that the client announced. The server sends it nothing else that is optional. */
struct client {
    enum encoding encoding;
    int64_t process; /* its process id; 0 if that process is not visible to us */
    bool shows_markdown, shows_related_places, shows_link_tooltips, knows_all_completion_kinds;
    bool shows_rule_links, shows_inlay_hints, shows_progress;
    bool takes_diagnostic_versions, takes_code_actions, takes_preferred_actions, prepares_renames;
    bool takes_document_changes, creates_files, renames_files, deletes_files;
};

struct workspace_folder {
    struct arena arena;
    struct str uri, path;
    struct workspace_folder *next;
};

/* A zeroed session with its options set is ready. */
struct session {
    struct server_options options;
    struct client client;
    struct arena arena;
    const struct str *rule_links; /* null if the client shows none, or the manual is not found */
    struct workspace_folder *folders;
    struct document *documents;
    struct checked_tree *trees;
    bool has_current_trees; /* `trees` matches the open folders and documents */
    bool has_changes;       /* since the diagnostics were last sent */
    struct published {
        struct arena arena;
        LIST(struct published_file *) files;
        struct map by_path;
    } published;
};

void session_free(struct session *session);

void session_add_folder(struct session *session, struct str uri);
void session_remove_folder(struct session *session, struct str uri);
/* Takes ownership of the document, which replaces any other document of the same file. */
void session_add_document(struct session *session, struct document *document);
void session_remove_document(struct session *session, struct document *document);
void session_note_change(struct session *session, const struct document *document);

/* Brings every tree and its results up to date. */
void session_update(struct session *session);
/* Sends the diagnostics of each file for which they differ from what the client has. */
void session_publish(struct session *session, struct buffer *out);
/* The same for one file, by its absolute path. Its results are among the sorted `results`. */
void session_publish_file(struct session *session, struct str path, const result_list *results,
                          struct buffer *out);

/* The URI of an absolute path, spelt as the client spells it. */
struct str session_uri(const struct session *session, struct arena *arena, struct str path);

#endif
