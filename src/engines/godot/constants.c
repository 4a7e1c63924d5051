/* The string constants that a script declares, which the sums of any script may use. */
#include "base/path.h"
#include "engines/godot/sums.h"

enum {
    DEEPEST_BRACES = 32
};

static struct constant *find_constant(struct reader *r, struct str name)
{
    return r->facts.detail ? map_get(&godot_facts(r)->constants, name) : NULL;
}

const struct constant *godot_own_constant(struct reader *r, struct str name)
{
    return find_constant(r, name);
}

static const struct constant *keep_constant(struct reader *r, struct constant constant)
{
    constant.name = str_copy(r->keep, constant.name);
    return *map_place(r->keep, &godot_facts(r)->constants, constant.name) =
               arena_copy(r->keep, &constant, 1, sizeof constant);
}

void godot_shadow_constant(struct reader *r, struct str name)
{
    struct constant *constant = find_constant(r, name);

    if (constant)
        *constant = (struct constant){constant->name};
    else if (godot_is_capitalised(name))
        keep_constant(r, (struct constant){name});
}

/* We know no scopes, so a name that is declared twice could mean either. */
static const struct constant *declare(struct reader *r, struct constant constant)
{
    if (find_constant(r, constant.name)) {
        godot_shadow_constant(r, constant.name);
        return find_constant(r, constant.name);
    }
    return keep_constant(r, constant);
}

static struct sum read_value(struct reader *r, const struct token *first)
{
    struct parsed_sum parsed;

    godot_parse_sum(r, first, &parsed);
    return parsed.is_open ? (struct sum){0} : godot_keep_sum(r, &parsed);
}

void godot_read_constant(struct reader *r, const struct token *name)
{
    const struct token *token = name + 1;
    struct constant constant = {name->text};

    if (token_is(token, ":"))
        token += token[1].type == TOKEN_WORD ? 2 : 1;
    if (!token_is(token++, "=") || is_digit(str_at(token->text, 0)))
        return;
    const struct token *path = token_is(token, "preload") ? call_literal(token + 1, 0) : NULL;
    if (path && !token_is(path + 2, "."))
        constant.script = str_copy(
            r->keep, godot_tree_path(r->arena, r->settings, path->text, path_folder(r->path)));
    else
        constant.value = read_value(r, token);
    declare(r, constant);
}

/* `type` is the word `string` in `const string NAME =` or `static readonly string NAME =`. */
static bool is_csharp_constant(struct code code, const struct token *type)
{
    return type - code.tokens >= 2 && str_among(type->text, "string String") &&
           (token_is(type - 1, "const") ||
            (token_is(type - 1, "readonly") && token_is(type - 2, "static"))) &&
           type[1].type == TOKEN_WORD && token_is(type + 2, "=");
}

static void read_csharp_constant(struct reader *r, struct str owner, const struct token *name)
{
    struct constant constant = {name->text, read_value(r, name + 2)};

    declare(r, constant);
    constant.name = str_format(r->arena, "%.*s.%.*s", STR_ARG(owner), STR_ARG(name->text));
    LIST_ADD(r->keep, &godot_facts(r)->shared_constants, declare(r, constant));
}

void godot_read_csharp_constants(struct reader *r, struct code code)
{
    struct str classes[DEEPEST_BRACES] = {0}; /* of which each open brace is the body, if any */
    struct str next_class = {0};
    size_t depth = 0;

    for (const struct token *token = code.tokens; token->type != TOKEN_END; token++) {
        if (token->type == TOKEN_SIGN && token->text.ptr[0] == '{') {
            if (++depth < DEEPEST_BRACES)
                classes[depth] = next_class;
            next_class = STR("");
        } else if (token->type == TOKEN_SIGN) {
            depth -= depth && token->text.ptr[0] == '}';
        } else if (token->type != TOKEN_WORD || token->text.len > strlen("string")) {
            continue;
        } else if (str_eq(token->text, STR("class")) && token[1].type == TOKEN_WORD) {
            next_class = token[1].text;
        } else if (depth < DEEPEST_BRACES && to_lower(token->text.ptr[0]) == 's' &&
                   is_csharp_constant(code, token)) {
            read_csharp_constant(r, classes[depth], token + 1);
        }
    }
}
