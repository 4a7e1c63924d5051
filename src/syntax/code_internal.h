/* What the parts of the lexer share. code.h is for everyone else. */
#ifndef SYNTAX_CODE_INTERNAL_H
#define SYNTAX_CODE_INTERNAL_H

#include "syntax/code.h"

/* Bounds the search for an argument, which unclosed brackets would make quadratic. */
enum {
    LONGEST_CALL = 4096
};

static inline bool has_hash_comments(const struct lexer *l)
{
    return l->language == LANGUAGE_PYTHON || l->language == LANGUAGE_GDSCRIPT;
}

static inline struct str rest_of(const struct lexer *l)
{
    return str_skip(l->source, l->at);
}

/* code.c: the slow way, which knows every language. */
void lexer_take_any_token(struct lexer *l, struct token *token);

/* code_strings.c */
/* The length of the prefix of the string that starts here, or NOT_FOUND if none does. */
size_t lexer_string_prefix_length(const struct lexer *l);
/* For these two the lexer is at the opening quote. */
void lexer_take_string(struct lexer *l, struct token *token, struct str prefix);
void lexer_skip_csharp_string(struct lexer *l);

#endif
