/* JSON to a document. cJSON parses but keeps no positions, so a scanner walks beside it. */
#ifndef SYNTAX_JSON_H
#define SYNTAX_JSON_H

#include "syntax/document.h"

/* Without flags: a BOM, `01`, `1.`, invalid UTF-8 and raw control characters in strings pass. */
enum json_flags {
    JSON_STRICT = 1,          /* of those, only the BOM passes */
    JSON_COMMENTS = 2,        /* comments and trailing commas pass */
    JSON_RAW_UNICODE = 4,     /* \uXXXX stays those six characters */
    JSON_TEXT_MAY_FOLLOW = 8, /* text after the root value passes, and sets `trailing` */
    /*
     * Half of a surrogate pair passes, as U+FFFD, and \u0000 does not end a string, but is U+0001.
     * The grammar allows both, but the parsers of some engines do not.
     */
    JSON_ANY_ESCAPE = 16,
    JSON_HASH_COMMENTS = 32, /* with JSON_COMMENTS: a `#` starts a comment too */
    /* For json_diagnose alone: trailing commas pass, but comments do not. */
    JSON_TRAILING_COMMAS = 64,
    JSON_ESCAPED_APOSTROPHE = 128, /* \' passes */
    /* Text in single quotes or in none is not parsed, but its fault `is_tolerated`. */
    JSON_BARE_TEXT = 256,
    JSON_ANY_CASE = 512 /* of true, false and null */
};

struct json_document {
    const struct node *root; /* null if there is a fault */
    struct syntax_fault fault;
    struct span trailing;
};

/* Spares json_parse a call to malloc for each value. Optional; call it before any thread starts. */
void json_tune_allocator(void);

struct json_document json_parse(struct arena *arena, struct str text, unsigned flags);

/*
 * The first token at or after `offset`: one of `[]{},:`, a string, or a run of other bytes. It is
 * empty at the end of the text, and a string that is never closed runs to that end.
 */
struct span json_token(struct str text, size_t offset);

/* The first fault by the grammar, in words. cJSON says only that there is one. */
struct syntax_fault json_diagnose(struct arena *arena, struct str text, unsigned flags);

#endif
