/* The string literals of each language: where one ends, and what its value is. */
#include "base/lanes.h"
#include "base/unicode.h"
#include "syntax/code_internal.h"

/* How one string literal is written. */
struct quoting {
    struct str closer;
    bool keeps_backslashes;  /* they are part of the value */
    bool backslash_protects; /* a quote after one does not close the string */
    bool doubles_quotes;     /* "" stands for one quote */
    bool spans_lines, is_template;
};

/* Whether '...' is one character rather than a string. */
static bool has_character_literals(const struct lexer *l)
{
    return l->language == LANGUAGE_C || l->language == LANGUAGE_CSHARP ||
           l->language == LANGUAGE_JAVA;
}

static void add_escape(struct buffer *out, struct str *text)
{
    static const char letters[] = "abfnrtv0";
    static const char meanings[] = "\a\b\f\n\r\t\v";
    char c = str_at(*text, 0);
    const char *letter = c ? strchr(letters, c) : NULL;
    int32_t value = 0;

    *text = str_skip(*text, 1);
    if (c != 'x') {
        if (c != '\n')
            buffer_add_char(out, (char)(letter ? meanings[letter - letters] : c));
        return;
    }
    for (int left = 2; left && hex_value(str_at(*text, 0)) >= 0; left--) {
        value = value * 16 + hex_value(text->ptr[0]);
        *text = str_skip(*text, 1);
    }
    buffer_add_char(out, (char)value);
}

static struct str string_value(struct arena *arena, struct str text, const struct quoting *quoting)
{
    char special = quoting->doubles_quotes ? '"' : '\\';
    struct buffer out = {0};

    if ((quoting->keeps_backslashes && !quoting->doubles_quotes) ||
        str_find_char(text, 0, special) == NOT_FOUND)
        return text;
    while (text.len) {
        int32_t code_point = special == '\\' ? unicode_take_escape(&text) : -1;

        if (code_point >= 0) {
            utf8_add(&out, code_point);
        } else if (str_take_prefix(&text, (struct str){&special, 1})) {
            add_escape(&out, &text);
        } else {
            buffer_add_char(&out, text.ptr[0]);
            text = str_skip(text, 1);
        }
    }
    return buffer_finish(&out, arena);
}

static bool has_letter(struct str prefix, char letter)
{
    return to_lower(str_at(prefix, 0)) == letter || to_lower(str_at(prefix, 1)) == letter;
}

/* Takes the opening quote, which the lexer is at. */
static struct quoting open_string(struct lexer *l, struct str prefix)
{
    struct str rest = rest_of(l);
    bool is_raw = l->language == LANGUAGE_C && str_ends(prefix, STR("R"));
    size_t delimiter_end = is_raw ? str_find_char(str_slice(rest, 0, 18), 0, '(') : NOT_FOUND;
    struct quoting quoting = {.closer = str_slice(rest, 0, 1), .backslash_protects = true};

    if (delimiter_end != NOT_FOUND) {
        l->at += delimiter_end + 1;
        return (struct quoting){
            .closer = str_format(l->arena, ")%.*s\"", STR_ARG(str_slice(rest, 1, delimiter_end))),
            .keeps_backslashes = true,
            .spans_lines = true,
        };
    }
    if (has_letter(prefix, '@')) {
        quoting.doubles_quotes = quoting.keeps_backslashes = quoting.spans_lines = true;
        quoting.backslash_protects = false;
    } else if (l->language != LANGUAGE_C && l->language != LANGUAGE_LUA &&
               l->language != LANGUAGE_JAVASCRIPT && str_at(rest, 1) == rest.ptr[0] &&
               str_at(rest, 2) == rest.ptr[0]) {
        quoting.closer = str_slice(rest, 0, 3);
        quoting.spans_lines = true;
        quoting.keeps_backslashes = l->language == LANGUAGE_CSHARP;
        quoting.backslash_protects = !quoting.keeps_backslashes;
    }
    quoting.keeps_backslashes |= has_letter(prefix, 'r');
    quoting.spans_lines |= l->language == LANGUAGE_GDSCRIPT || rest.ptr[0] == '`';
    quoting.is_template = has_letter(prefix, '$') || has_letter(prefix, 'f');
    l->at += quoting.closer.len;
    return quoting;
}

/* In C#, the value between a template's braces may hold strings of its own. */
static void skip_hole(struct lexer *l)
{
    struct str rest = str_slice(rest_of(l), 0, LONGEST_CALL);
    bool is_in_string = false;

    if (str_at(rest, 1) == '{') {
        l->at++;
        return;
    }
    for (size_t i = 1; i < rest.len && rest.ptr[i] != '\n' && (is_in_string || rest.ptr[i] != '{');
         i++) {
        is_in_string ^= rest.ptr[i] == '"' && rest.ptr[i - 1] != '\\';
        if (rest.ptr[i] == '}' && !is_in_string) {
            l->at += i;
            return;
        }
    }
}

/* From `at`, passes over most of the bytes that can neither end a string nor change its reading. */
static size_t skip_plain_content(struct str source, size_t at, char closer)
{
    for (unsigned run = sizeof(lanes); run == sizeof(lanes) && at + run < source.len; at += run) {
        lanes bytes = lanes_load(source.ptr + at);

        run = lanes_leading((bytes != (signed char)closer) & (bytes != '"') & (bytes != '\\') &
                            (bytes != '\n') & (bytes != '{'));
    }
    return at;
}

/* Moves to the string's closing quote, or to where it breaks off. Returns whether it is closed. */
static bool skip_string_content(struct lexer *l, const struct quoting *quoting)
{
    for (; l->at < l->source.len; l->at++) {
        l->at = skip_plain_content(l->source, l->at, quoting->closer.ptr[0]);
        char c = l->source.ptr[l->at];

        if ((c == '\\' && quoting->backslash_protects) ||
            (quoting->doubles_quotes && str_starts(rest_of(l), STR("\"\"")))) {
            l->at += l->at + 1 < l->source.len;
            continue;
        }
        if (c == quoting->closer.ptr[0] && str_starts(rest_of(l), quoting->closer))
            return true;
        if (c == '\n' && !quoting->spans_lines)
            break;
        if (c == '{' && quoting->is_template && l->language == LANGUAGE_CSHARP)
            skip_hole(l);
    }
    return false;
}

void lexer_take_string(struct lexer *l, struct token *token, struct str prefix)
{
    bool is_character = has_character_literals(l) && l->source.ptr[l->at] == '\'';
    struct quoting quoting = open_string(l, prefix);
    size_t start = l->at;
    bool is_closed = skip_string_content(l, &quoting);

    token->text = string_value(l->arena, str_slice(l->source, start, l->at), &quoting);
    l->at += is_closed ? quoting.closer.len : 0;
    quoting.is_template |= quoting.closer.ptr[0] == '`' && str_contains(token->text, STR("${"));
    /* The value of a string that is never closed is not known either. */
    token->type = quoting.is_template || !is_closed ? TOKEN_TEMPLATE : TOKEN_STRING;
    if (is_character)
        token->type = TOKEN_CHARACTER;
}

size_t lexer_string_prefix_length(const struct lexer *l)
{
    static const char *const prefixes[] = {
        [LANGUAGE_C] = "L u U u8 R LR uR UR u8R",
        [LANGUAGE_CSHARP] = "@ $ $@ @$ $$",
        [LANGUAGE_PYTHON] = "r b u f R B U F rb br rf fr Rb bR RB BR Rf fR RF FR",
        [LANGUAGE_GDSCRIPT] = "r & ^",
        [LANGUAGE_LUA] = "",
        [LANGUAGE_JAVA] = "",
        [LANGUAGE_JAVASCRIPT] = "",
    };
    struct str rest = rest_of(l);

    if (l->language == LANGUAGE_JAVASCRIPT && str_at(rest, 0) == '`')
        return 0;
    for (size_t length = 0; length <= 3; length++)
        if (str_at(rest, length) == '"' || str_at(rest, length) == '\'')
            return !length || str_among(str_slice(rest, 0, length), prefixes[l->language])
                       ? length
                       : NOT_FOUND;
    return NOT_FOUND;
}

void lexer_skip_csharp_string(struct lexer *l)
{
    size_t start = l->at;

    while (start && l->at - start < 2 && is_one_of(l->source.ptr[start - 1], "@$"))
        start--;
    struct quoting quoting = open_string(l, str_slice(l->source, start, l->at));
    if (skip_string_content(l, &quoting))
        l->at += quoting.closer.len;
}
