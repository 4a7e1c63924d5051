/* The string literals of source code, each with the call or the field that it belongs to. */
#include "syntax/strings_scanner.h"

/* Bounds the search back from a bracket for the name before it. */
enum {
    LONGEST_CALLEE = 32
};

/* What the values inside one pair of brackets stand under. */
struct frame {
    const struct token *key; /* null if they have none */
    unsigned argument;
};

struct literals {
    const struct strings_scanner *s;
    const struct token *first;
    enum language language;
    struct frame frames[DEEPEST_KEY];
    size_t depth;
};

static const struct token *before(const struct literals *l, const struct token *token)
{
    return token && token > l->first ? token - 1 : NULL;
}

static bool is_word(const struct token *token)
{
    return token && token->type == TOKEN_WORD;
}

/* The name that a `(` calls, with type arguments passed over: `Load<Texture2D>(`. */
static const struct token *callee_of(const struct literals *l, const struct token *open)
{
    const struct token *token = before(l, open);
    int depth = 0;

    for (; token && open - token < LONGEST_CALLEE; token = before(l, token)) {
        if (!depth && token_sign(token) != '>')
            return is_word(token) ? token : NULL;
        depth += (token_sign(token) == '>') - (token_sign(token) == '<');
    }
    return NULL;
}

/* The name in `name = VALUE`, `name: VALUE`, `["name"] = VALUE` or `name VALUE`. */
static const struct token *field_of(const struct literals *l, const struct token *value)
{
    const struct token *token = before(l, value);

    if (is_word(token))
        return value->starts_line ? NULL : token;
    if (token_sign(token) != '=' && token_sign(token) != ':')
        return NULL;
    token = before(l, token);
    if (token_sign(token) == ':')
        token = before(l, token);
    if (token_sign(token) == ']')
        token = before(l, token);
    if (token_sign(token) == '[')
        token = before(l, token);
    return is_word(token) || (token && token->type == TOKEN_STRING) ? token : NULL;
}

static struct str qualified(const struct literals *l, const struct token *key)
{
    const struct token *first = key;

    for (const struct token *token = before(l, key);
         token && key - token < LONGEST_CALLEE && token->span.end == token[1].span.start &&
         (is_word(token) || is_one_of(token_sign(token), ".:->"));
         token = before(l, token))
        first = is_word(token) ? token : first;
    return first == key || !is_word(key)
               ? key->text
               : str_slice(l->s->source, first->span.start, key->span.end);
}

/* Whether `token`, which is `step` away from a string, joins something to that string. */
static bool joins(const struct literals *l, const struct token *token, int step)
{
    const struct token *further = step < 0 ? before(l, token) : token + 1;
    char sign = token_sign(token);

    if (token && (token->type == TOKEN_STRING || token->type == TOKEN_TEMPLATE))
        return l->language == LANGUAGE_C || l->language == LANGUAGE_PYTHON;
    if (is_word(token)) /* a macro in C, such as DATA_DIR "a.png" */
        return l->language == LANGUAGE_C && !(step > 0 && token->starts_line) &&
               !str_among(token->text, "return include import") &&
               !(step < 0 && further && token_is(further, "define"));
    if (sign == '.')
        return token_sign(further) == '.' || (step > 0 && token_is(further, "format"));
    if (sign == '<')
        return token_sign(further) == '<';
    return sign == '+' || sign == '/' || (step > 0 && sign == '%') ||
           (step < 0 && sign == '=' && token_sign(further) == '+');
}

static void offer_literal(const struct literals *l, const struct token *token)
{
    static const struct frame none = {0};
    const struct frame *frame = l->depth < DEEPEST_KEY ? &l->frames[l->depth] : &none;
    const struct token *field = field_of(l, token);
    struct string_token value = {.text = token->text, .span = token->span, .is_exact = true};

    value.is_tail = joins(l, before(l, token), -1);
    value.is_partial = joins(l, token + 1, 1) ||
                       (token->type == TOKEN_TEMPLATE && str_contains(token->text, STR("{")));
    value.is_quoted = is_one_of(l->s->source.ptr[token->span.start], "\"'`") &&
                      token->span.end - token->span.start >= 2;
    /* A member's name stands under no key, and neither does what a value is compared with. */
    bool is_name = token_sign(token + 1) == ':' && is_one_of(token_sign(before(l, token)), "{,");
    bool is_compared = !field && token_sign(before(l, token)) == '=';
    const struct token *key = field || is_name || is_compared ? field : frame->key;
    if (key) {
        value.key = key->text;
        value.qualified_key = qualified(l, key);
    }
    value.argument = field ? 1 : frame->argument + 1;
    strings_offer(l->s, &value);
}

static void open_frame(struct literals *l, const struct token *open)
{
    const struct token *key = token_sign(open) == '(' ? callee_of(l, open) : NULL;

    if (!key && !(token_sign(open) == '[' && is_word(before(l, open))))
        key = field_of(l, open);
    /* A list that is an argument, or an item of a list, stands under the same key. */
    if (!key && l->depth < DEEPEST_KEY && is_one_of(token_sign(before(l, open)), "([{,"))
        key = l->frames[l->depth].key;
    if (++l->depth < DEEPEST_KEY)
        l->frames[l->depth] = (struct frame){key};
}

bool strings_scan_code(const struct strings_scanner *s, enum language language)
{
    struct code code = code_scan(s->arena, s->source, language);
    struct literals l = {s, code.tokens, language};

    for (size_t i = 0; i < code.count; i++) {
        const struct token *token = &code.tokens[i];
        char sign = token_sign(token);

        if (token->type == TOKEN_STRING || token->type == TOKEN_TEMPLATE)
            offer_literal(&l, token);
        else if (sign == '(' || sign == '[' || sign == '{')
            open_frame(&l, token);
        else if (sign == ')' || sign == ']' || sign == '}')
            l.depth -= l.depth > 0;
        else if (sign == ',' && l.depth < DEEPEST_KEY)
            l.frames[l.depth].argument++;
        else if (sign == ';' && l.depth < DEEPEST_KEY)
            l.frames[l.depth].key = NULL;
    }
    return code.tokens;
}
