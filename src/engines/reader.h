/*
 * What an engine's `read` step works with.
 *
 * Allocate from `arena`, which is reset after each file: the emit functions copy all that they
 * keep, but for a `detail`, which the engine itself puts in `keep`.
 */
#ifndef ENGINES_READER_H
#define ENGINES_READER_H

#include "graph/facts.h"
#include "syntax/code.h"
#include "syntax/json.h"
#include "syntax/yaml.h"
#include "tree/content.h"

/* Past this a file is not content gone wrong, and more findings would only cost memory. */
enum {
    MOST_FINDINGS_IN_A_FILE = 10000
};

enum {
    RECENT_SPELLINGS = 64
};

struct reader {
    struct str path; /* in the tree */
    unsigned role;
    const void *settings;
    bool only_links; /* for a query: the reader may skip what decides no reference */
    /*
     * Someone will look at the inner names (see struct space), so the reader also states those that
     * decide no finding. A reader of huge files keeps to those that are open or asked for.
     */
    bool inner_names;
    /* Only findings will be shown, so one reference may stand for its repeats. */
    bool folds_repeats;
    bool is_open;          /* in an editor */
    struct str asked_name; /* by a query */
    struct arena *arena, *keep;
    struct facts facts; /* set its kind, flags and detail directly */

    struct {
        struct tree *tree;
        const struct entry *entry;
        struct arena scratch;
        struct buffer text, piece;
        struct buffer definitions, references, findings, open_scopes;
        const struct spelling *spellings[RECENT_SPELLINGS]; /* in the store, by a hash */
        struct str last_scope;
    } internal;
};

/* For the pipeline: one reader serves one thread, file after file. A zeroed one is ready. */
void reader_begin(struct reader *r, struct tree *tree, const struct entry *file);
/* The caller owns the facts. Null if nothing was said. */
const struct facts *reader_end(struct reader *r);
void reader_free(struct reader *r);

void emit_definition(struct reader *r, const struct definition *definition);
void emit_reference(struct reader *r, const struct reference *reference);
void emit_open_scope(struct reader *r, const struct space *space, struct str scope);
/*
 * A string literal in code, which counts as a use if it happens to be a path under `spelling`,
 * and is never a finding. Does nothing for any other token.
 */
void emit_path_mention(struct reader *r, const struct code *code, const struct token *token,
                       const struct spelling *spelling);
/* The path is this file's unless it is set. */
void emit_finding(struct reader *r, const struct finding *finding);
/* syntax-error, or too-large for a limit. It sets `facts.unread`. */
void emit_syntax_fault(struct reader *r, const struct syntax_fault *fault);
/* The document's fault, or a warning for the text that follows its root. */
void emit_json_faults(struct reader *r, const struct json_document *document);
void emit_merge_conflict(struct reader *r, struct span marker);
/* A pointer that two branches changed holds conflict markers, and then is no pointer to git. */
void emit_lfs_pointer(struct reader *r, struct str pointer);
void emit_too_large(struct reader *r, struct span span, struct str reason);

/* The key of the path that `written` leads to. It is tidied only if the spelling may climb. */
struct key path_key(struct arena *arena, const struct spelling *spelling, struct str written);

/*
 * Each of these gives false or null for a file that cannot be read, is too large, is an LFS pointer
 * or does not parse. It has then reported why and set `facts.unread`, and the engine opens the
 * scopes that the file may define.
 */
bool read_bytes(struct reader *r, struct str *bytes);
/* Also refuses conflict markers. UTF-16 is decoded, as spans must be; `*was_utf16` is optional. */
bool read_text(struct reader *r, struct str *text, bool *was_utf16);
const struct node *read_json(struct reader *r, unsigned json_flags);
/* `documents` is null on failure. */
struct yaml_stream read_yaml(struct reader *r);
/* `tokens` is null on failure. It refuses conflict markers outside comments and strings. */
struct code read_code(struct reader *r, enum language language);
/* The same for a text that has been read and decoded already. */
struct code read_code_in(struct reader *r, struct str text, enum language language);

/* For a file that is scanned in pieces. If read_open succeeds, call read_close. */
bool read_open(struct reader *r, struct content *content);
/* The same for a file of which only a header is needed: see content_open_start. */
bool read_open_start(struct reader *r, struct content *content);
/* For a file that adds to a check if it can be read. A failure is no finding. Use content_close. */
bool read_open_quietly(struct reader *r, struct content *content);
/* Reports a read that failed on the way, and returns whether none did. */
bool read_close(struct reader *r, struct content *content);
/* Room for one piece, which the thread keeps from file to file. */
char *read_buffer(struct reader *r, size_t size);

#endif
