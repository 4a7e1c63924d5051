/*
 * The tokens of any text that could name a file, with the name under which each stands.
 *
 * Source code goes through the lexer, and only its string literals count. Any other text is split
 * by the habits that most formats share: `key = value`, `key: value`, `<tag>value</tag>`,
 * `(head value)` and `command value`. Comments are passed over. A value that lists several files,
 * as "a.png^b.png" and "a.png|W" do, gives a token for each part.
 */
#ifndef SYNTAX_STRINGS_H
#define SYNTAX_STRINGS_H

#include "syntax/code.h"

/* In the order of their enum. */
#define STRINGS_SYNTAX_NAMES "plain csv c csharp python gdscript lua java javascript"

enum strings_syntax {
    STRINGS_PLAIN,
    STRINGS_CSV,
    STRINGS_C,
    STRINGS_CSHARP,
    STRINGS_PYTHON,
    STRINGS_GDSCRIPT,
    STRINGS_LUA,
    STRINGS_JAVA,
    STRINGS_JAVASCRIPT,
    STRINGS_SYNTAX_COUNT
};

struct string_token {
    struct str text;
    struct span span;
    /* The callee, field, tag, first word of the line or heading of the column; may be empty. */
    struct str key;
    struct str qualified_key; /* with what leads to it in code: "love.graphics.newImage" */
    /* For a name with an extension: `text` with the words before it, which may be part of it. */
    struct str wider;
    unsigned argument; /* its place among the values of the key, from 1 */
    bool is_quoted;    /* the span has the quotes in it */
    bool is_exact;     /* the span holds this token and no more */
    bool is_tail;      /* code appends it to something, so it may be only the end of a name */
    bool is_number;    /* or several, as in "1 -2.5" */
    bool is_partial;   /* it is the start of a name, a format string, a pattern or a sentence */
};

typedef void string_visit(void *context, const struct string_token *token);

bool strings_is_number(struct str text);

/* By the file's extension. Markup is plain whatever its extension. */
enum strings_syntax strings_syntax_of(struct str path, struct str text);

/*
 * Visits the tokens in order. Their text lives in `arena` or in `text`. False if the text is code
 * of more than MOST_TOKENS tokens.
 */
bool strings_scan(struct arena *arena, struct str text, enum strings_syntax syntax,
                  string_visit *visit, void *context);

#endif
