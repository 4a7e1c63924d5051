/* Where a GDScript uses its own methods and signals, or inherited ones. No finding needs these. */
#include "engines/godot/script.h"

static const struct site member_use = {.missing = SEVERITY_OFF};

/* The names that the script binds as variables or parameters, which may hide a member. */
static struct map find_locals(struct arena *arena, const struct token *token)
{
    struct map locals = {0};
    bool is_in_heading = false;

    for (size_t depth = 0; token->type != TOKEN_END; token++) {
        if (token[1].type == TOKEN_WORD &&
            (token_is(token, "var") || token_is(token, "const") || token_is(token, "for") ||
             (is_in_heading && depth == 1 && (token_is(token, "(") || token_is(token, ",")))))
            map_add(arena, &locals, token[1].text);
        if (token_is(token, "func") || token_is(token, "set"))
            is_in_heading = true, depth = 0;
        if (token_is(token + 1, "("))
            depth++;
        if (token_is(token, ")") && depth && !--depth)
            is_in_heading = false;
    }
    return locals;
}

/* Whether a word surely stands for a member of the script itself, if it has one of that name. */
static bool is_own_member(const struct token *first, const struct token *word)
{
    if (word - first < 2 || (token_is(word + 1, "=") && !token_is(word + 2, "=")) ||
        token_is(word + 1, "}"))
        return false;
    if (token_follows_dot(first, word))
        return token_is(word - 2, "self");
    if (word[-1].type == TOKEN_STRING)
        return true;
    return !str_among(word[-1].text, "func signal $ % / @") &&
           !(token_is(word + 1, ",") && word->starts_line);
}

static bool names_own_member_in_string(const struct token *first, const struct token *string)
{
    return string - first > 3 && token_is(string - 1, "(") &&
           str_among(string[-2].text, "emit_signal call call_deferred rpc") &&
           (!token_follows_dot(first, string - 2) || token_is(string - 4, "self"));
}

void script_name_member_uses(struct reader *r, const struct godot_script *script, struct code code)
{
    struct map locals = find_locals(r->arena, code.tokens);
    struct map own = {0};
    bool is_in_inner_class = false;

    for (size_t i = 0; i < script->members.count; i++)
        if (script->members.items[i].kind & (SCRIPT_METHOD | SCRIPT_SIGNAL))
            map_add(r->arena, &own, script->members.items[i].name);
    for (const struct token *token = code.tokens + 1; token < code.tokens + code.count; token++) {
        if (token->type == TOKEN_WORD && token->starts_line && ends_line(token->text.ptr[-1]))
            is_in_inner_class = token_is(token, "class");
        bool is_use =
            token->type == TOKEN_STRING
                ? names_own_member_in_string(code.tokens, token)
                : token->type == TOKEN_WORD && !map_get(&locals, token->text) &&
                      (map_get(&own, token->text) || token_is(token + 1, "(") ||
                       (token_is(token + 1, ".") && str_among(token[2].text, "emit connect"))) &&
                      is_own_member(code.tokens, token);
        if (is_use && !is_in_inner_class)
            emit_reference(r, &(struct reference){.site = &member_use,
                                                  .key = {&godot_members, r->path, token->text},
                                                  .span = token->span});
    }
}
