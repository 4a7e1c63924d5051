/* The #include directives of GLSL, HLSL and their kin, from the lexer's tokens. */
#include "syntax/named_files.h"

static bool is_directive(const struct token *token, const char *names)
{
    return token->starts_line && token_is(token, "#") && token[1].type == TOKEN_WORD &&
           str_among(token[1].text, names);
}

/* Whether the file opens with "#ifndef NAME" and "#define NAME", which holds at the first use. */
static bool opens_with_guard(const struct token *first)
{
    return is_directive(first, "ifndef") && first[2].type == TOKEN_WORD &&
           is_directive(first + 3, "define") && str_eq(first[5].text, first[2].text);
}

struct named_files shader_includes(struct arena *arena, struct code code, struct str source)
{
    struct named_files found = {.quoting = QUOTING_NONE};
    size_t conditions = 0;
    bool is_in_guard = opens_with_guard(code.tokens);

    for (const struct token *token = code.tokens; token->type != TOKEN_END; token++) {
        if (!token->starts_line || token_sign(token) != '#')
            continue;
        if (is_directive(token, "if ifdef ifndef")) {
            conditions++;
        } else if (is_directive(token, "else elif endif")) {
            is_in_guard &= conditions > 1;
            conditions -= conditions && token_is(token + 1, "endif");
        } else if (is_directive(token, "include include_with_pragmas") &&
                   token[2].type == TOKEN_STRING) {
            struct span span = token[2].span;

            LIST_ADD(arena, &found.names,
                     (struct named_file){NAMED_INCLUDE,
                                         source.len
                                             ? str_slice(source, span.start + 1, span.end - 1)
                                             : token[2].text,
                                         span, .is_conditional = conditions > is_in_guard});
        }
    }
    return found;
}
