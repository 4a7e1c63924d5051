/* `$Path` and `%Name`, which GDScript has for get_node. */
#include "engines/godot/calls.h"

static bool touches_next(const struct token *token)
{
    return token[1].type != TOKEN_END && token->span.end == token[1].span.start;
}

/* A `%` after a value is the operator. */
static bool follows_value(const struct call_reader *c, const struct token *token)
{
    if (token == c->first)
        return false;
    token--;
    if (token->type == TOKEN_SIGN)
        return is_one_of(token->text.ptr[0], ")]}.");
    return token->type != TOKEN_WORD ||
           !str_among(token->text, "return if elif else and or not in await while match");
}

static void add_shorthand(struct call_reader *c, const struct token *sign, const struct token *last,
                          struct literal path, struct node_lookup lookup)
{
    struct arena *arena = c->r->arena;
    struct shorthand found = {sign, lookup.starts_unique ? str_concat(arena, STR("%"), path.text)
                                                         : path.text};

    lookup.type = calls_type_around(c, sign, last);
    calls_add_lookup(c, sign, path, lookup);
    *index_place(arena, &c->shorthands, hash_pointer(last), NULL, NULL) =
        arena_copy(arena, &found, 1, sizeof found);
    names_read_member_after(c, last);
    if (str_starts(path.text, STR("/")) && last->type == TOKEN_STRING)
        names_add_path(c, last);
}

/* `$A/B`, `%A/B`, `$"A B"` or `%"A B"`. Returns its last token. */
static const struct token *read_shorthand(struct call_reader *c, const struct token *sign)
{
    bool is_unique = token_is(sign, "%");
    const struct token *first = is_unique ? sign : sign + 1;
    const struct token *last = sign;

    if (sign[1].type == TOKEN_STRING) {
        if (!token_is(sign + 2, "/"))
            add_shorthand(c, sign, sign + 1, literal_at(sign + 1),
                          (struct node_lookup){LOOKUP_BY_CODE, .starts_unique = is_unique});
        return sign + 1;
    }
    while (touches_next(last) && (last[1].type == TOKEN_WORD || token_is(last + 1, "/") ||
                                  (token_is(last + 1, "%") && last->type == TOKEN_SIGN)))
        last++;
    if (last->type == TOKEN_WORD && !token_is(last + 1, "/")) {
        struct str text = {first->text.ptr,
                           (size_t)(last->text.ptr - first->text.ptr) + last->text.len};

        add_shorthand(c, sign, last,
                      (struct literal){text, span_of(first->span.start, last->span.end)},
                      (struct node_lookup){LOOKUP_BY_CODE, .is_unquoted = true});
    }
    return last;
}

void shorthands_read(struct call_reader *c, const struct token *sign, bool starts_statement)
{
    if (token_is(sign, "$") ||
        (token_is(sign, "%") && godot_settings(c->r)->major >= 4 && touches_next(sign) &&
         (starts_statement || !follows_value(c, sign))))
        c->taken_until = read_shorthand(c, sign) + 1;
}
