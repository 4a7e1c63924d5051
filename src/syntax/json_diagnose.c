/* Finds the first fault in a JSON text and puts it in words. It builds nothing. */
#include "base/unicode.h"
#include "syntax/json.h"

struct checker {
    struct arena *arena;
    struct str text;
    bool is_strict, takes_trailing_commas;
    bool tolerates_bare_text;
    struct span token, previous;
    struct syntax_fault fault;
};

static void advance(struct checker *c)
{
    c->previous = c->token;
    c->token = json_token(c->text, c->token.end);
}

static struct str token_text(const struct checker *c)
{
    return str_slice(c->text, c->token.start, c->token.end);
}

static bool at(const struct checker *c, char first)
{
    return str_at(token_text(c), 0) == first;
}

static bool fail(struct checker *c, struct span span, struct str message, const char *help)
{
    c->fault = (struct syntax_fault){span, message, str_from(help), false};
    return false;
}

static bool fail_expecting(struct checker *c, const char *expected, const char *help)
{
    struct str found = token_text(c);

    if (!found.len)
        return fail(c, c->previous,
                    str_format(c->arena, "the file ends where %s should follow", expected),
                    "close every open bracket; if the file was cut short, restore it");
    if (str_starts(found, STR("//")) || str_starts(found, STR("/*")) || at(c, '#'))
        return fail(c, c->token, STR("JSON has no comments"), "remove the comment");
    fail(c, c->token,
         str_format(c->arena, "expected %s, but found '%.*s'", expected,
                    STR_ARG(utf8_clip(found, 30))),
         help);
    c->fault.is_tolerated = c->tolerates_bare_text && !is_one_of(found.ptr[0], "\"{}[],:");
    return false;
}

/* Returns the length of the escape at `at` in the current token, or 0 after a fault. */
static size_t check_escape(struct checker *c, size_t at)
{
    struct str text = token_text(c);
    struct str rest = str_skip(text, at);
    struct span here = span_of(c->token.start + at, c->token.start + at + 1);

    if (is_one_of(str_at(rest, 1), "\"\\/bfnrt"))
        return 2;
    int32_t code_point = unicode_take_escape(&rest);
    if (code_point < 0)
        return fail(c, here, STR("this backslash starts no escape"),
                    "write / in paths, or \\\\ for one backslash");
    if (is_surrogate(code_point))
        return fail(c, here, STR("this escape is only half of a character"),
                    "remove it, or write the whole character");
    return text.len - rest.len - at;
}

static bool check_string(struct checker *c)
{
    struct str text = token_text(c);
    size_t start = c->token.start;
    size_t invalid = c->is_strict ? utf8_find_invalid(text) : NOT_FOUND;

    for (size_t i = 1; i < text.len; i++) {
        struct span here = span_of(start + i, start + i + 1);

        if (text.ptr[i] == '"')
            return true;
        if (i == invalid)
            return fail(c, here, STR("this text is not valid UTF-8"), "save the file as UTF-8");
        if (c->is_strict && (unsigned char)text.ptr[i] < ' ')
            return fail(c, here, STR("a string holds a raw line break, tab or control character"),
                        "close the quote, or write \\n or \\t");
        if (text.ptr[i] != '\\')
            continue;
        size_t length = check_escape(c, i);
        if (!length)
            return false;
        i += length - 1;
    }
    return fail(c, span_of(start, start + 1), STR("this quote is never closed"),
                "add the closing quote");
}

static size_t take_digits(struct str *text)
{
    size_t count = 0;

    while (is_digit(str_at(*text, count)))
        count++;
    *text = str_skip(*text, count);
    return count;
}

static bool is_number(struct str text, bool is_strict)
{
    bool is_negative = str_take_prefix(&text, STR("-"));
    bool may_start_at_point = is_negative && !is_strict && is_digit(str_at(text, 1));

    if (is_strict && str_at(text, 0) == '0' && is_digit(str_at(text, 1)))
        return false;
    if (!take_digits(&text) && !may_start_at_point)
        return false;
    if (str_take_prefix(&text, STR(".")) && !take_digits(&text) && is_strict)
        return false;
    if (to_lower(str_at(text, 0)) != 'e')
        return !text.len;
    text = str_skip(text, str_at(text, 1) == '+' || str_at(text, 1) == '-' ? 2 : 1);
    return take_digits(&text) && !text.len;
}

static bool check_value(struct checker *c, unsigned depth);

static bool check_key(struct checker *c)
{
    if (!at(c, '"'))
        return fail_expecting(c, "a key", "put the key in double quotes");
    if (!check_string(c))
        return false;
    advance(c);
    if (!at(c, ':'))
        return fail_expecting(c, "':'", "put a colon between the key and its value");
    advance(c);
    return true;
}

static bool check_members(struct checker *c, char closer, unsigned depth)
{
    if (depth >= DEEPEST_NESTING) {
        c->fault = too_deep_at(c->arena, c->token);
        return false;
    }
    for (advance(c); !at(c, closer);) {
        if ((closer == '}' && !check_key(c)) || !check_value(c, depth + 1))
            return false;
        if (at(c, closer))
            break;
        if (!at(c, ','))
            return fail_expecting(c, closer == '}' ? "',' or '}'" : "',' or ']'",
                                  "look for a missing comma, quote or bracket before this");
        advance(c);
        if (at(c, closer) && !c->takes_trailing_commas)
            return fail(c, c->previous, str_format(c->arena, "a comma stands before '%c'", closer),
                        "remove the comma");
    }
    return true;
}

static bool check_value(struct checker *c, unsigned depth)
{
    struct str text = token_text(c);
    bool is_good;

    if (at(c, '{') || at(c, '['))
        is_good = check_members(c, at(c, '{') ? '}' : ']', depth);
    else if (at(c, '"'))
        is_good = check_string(c);
    else
        is_good =
            str_among(text, "true false null") || is_number(text, c->is_strict) ||
            fail_expecting(c, "a value", "write text in double quotes, and numbers like 1 or 0.5");
    advance(c);
    return is_good;
}

struct syntax_fault json_diagnose(struct arena *arena, struct str text, unsigned flags)
{
    struct checker c = {.arena = arena,
                        .text = text,
                        .is_strict = flags & JSON_STRICT,
                        .takes_trailing_commas = flags & JSON_TRAILING_COMMAS,
                        .tolerates_bare_text = flags & JSON_BARE_TEXT};

    c.token = json_token(text, str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0);
    if (is_utf16(text))
        fail(&c, span_of(0, 1), STR("the file is saved as UTF-16"), "save it as UTF-8");
    else if (!token_text(&c).len)
        fail(&c, WHOLE_FILE, STR("the file is empty"), "restore it from version control");
    else if (check_value(&c, 0) && token_text(&c).len && !(flags & JSON_TEXT_MAY_FOLLOW))
        fail_expecting(&c, "the end of the file", "remove what follows the last bracket");
    return c.fault;
}
