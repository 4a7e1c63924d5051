/* The values of a text whose format is not known, found by the habits that most formats share. */
#include <limits.h>

#include "base/buffer.h"
#include "base/unicode.h"
#include "syntax/strings_scanner.h"
#include "syntax/xml.h"

/* Bounds every look ahead and back, so that one long line is not scanned again for each word. */
enum {
    LONGEST_VALUE = 4096
};

struct keyed {
    struct str key;
    unsigned argument;
};

struct plain {
    const struct strings_scanner *s;
    struct str text;
    size_t at;
    bool is_markup;
    bool has_escapes; /* anywhere in the text */
    struct keyed now;
    struct keyed outer[DEEPEST_KEY]; /* what `now` was when each open bracket was met */
    size_t depth;
    struct str tag;     /* of the element whose start tag is being read */
    size_t field_start; /* of the words since the last key or sign; NOT_FOUND if there are none */
    bool starts_line;
    bool expects_head;  /* the next word is the first of a line, or follows a `(` */
    bool expects_value; /* a key and its `=` or `:` came last, so blanks may be part of the value */
};

static bool ends_word(const struct plain *p, char c)
{
    static const bool signs[UCHAR_MAX + 1] = {
        ['='] = true, [','] = true, ['('] = true, [')'] = true, ['['] = true, [']'] = true,
        ['{'] = true, ['}'] = true, ['<'] = true, ['>'] = true, ['"'] = true,
    };

    return (unsigned char)c <= ' ' || signs[(unsigned char)c] || (c == ';' && !p->is_markup);
}

static void skip_past(struct plain *p, struct str closer)
{
    size_t end = str_find(p->text, p->at + 2, closer);

    p->at = end == NOT_FOUND ? p->text.len : end + closer.len;
}

static bool starts_line_comment(const struct plain *p, size_t at, bool starts_line)
{
    struct str rest = str_skip(p->text, at);

    if (p->is_markup || !(starts_line || is_blank(p->text.ptr[at - 1])))
        return false;
    if (rest.ptr[0] == '#')
        return starts_line ? !str_starts(rest, STR("#include")) && !str_starts(rest, STR("#define"))
                           : is_blank(str_at(rest, 1));
    return rest.ptr[0] == ';' || str_starts(rest, STR("//")) ||
           (starts_line && str_starts(rest, STR("--")));
}

static bool skip_comment(struct plain *p)
{
    struct str rest = str_skip(p->text, p->at);

    if (str_starts(rest, STR("<!--"))) {
        skip_past(p, STR("-->"));
    } else if (str_starts(rest, STR("/*")) && !p->is_markup && str_at(rest, 2) != '.') {
        skip_past(p, STR("*/"));
    } else if (starts_line_comment(p, p->at, p->starts_line)) {
        while (p->at < p->text.len && !ends_line(p->text.ptr[p->at]))
            p->at++;
    } else {
        return false;
    }
    return true;
}

static struct str escape_of(const struct plain *p)
{
    return p->is_markup ? STR("&") : STR("\\\\");
}

/* Other backslashes stay, since they are more often those of a Windows path than escapes. */
static struct str unescaped(const struct plain *p, struct str text)
{
    struct buffer out = {0};

    if (!p->has_escapes || !str_contains(text, escape_of(p)))
        return text;
    while (text.len) {
        if (p->is_markup && text.ptr[0] == '&') {
            utf8_add(&out, xml_take_character(&text));
            continue;
        }
        buffer_add_char(&out, text.ptr[0]);
        text = str_skip(text, !p->is_markup && str_starts(text, STR("\\\\")) ? 2 : 1);
    }
    return buffer_finish(&out, p->s->arena);
}

static void offer(struct plain *p, size_t end, bool is_quoted, bool is_key)
{
    struct string_token value = {
        .text = unescaped(p, str_slice(p->text, p->at + is_quoted, end - is_quoted)),
        .span = span_of(p->at, end),
        .is_quoted = is_quoted,
        .is_exact = true,
    };

    if (!is_quoted && p->field_start < p->at && end - p->field_start < LONGEST_VALUE)
        value.wider = str_slice(p->text, p->field_start, end);
    if (is_key) {
        p->now = (struct keyed){strings_is_number(value.text) ? STR("") : value.text};
    } else {
        value.key = value.qualified_key = p->now.key;
        value.argument = ++p->now.argument;
    }
    strings_offer(p->s, &value);
    p->field_start = is_quoted ? NOT_FOUND : p->field_start < p->at ? p->field_start : p->at;
    p->at = end;
    p->expects_head = p->expects_value = false;
}

/* Whether the `=` or `:` of a key follows. */
static bool is_key_end(const struct plain *p, size_t at)
{
    while (str_at(p->text, at) == ' ' || str_at(p->text, at) == '\t')
        at++;
    return str_at(p->text, at) == '=' || str_at(p->text, at) == ':';
}

static void take_quoted(struct plain *p)
{
    struct str rest = str_slice(p->text, p->at, p->at + LONGEST_VALUE);
    size_t end = 1;

    for (; end < rest.len && rest.ptr[end] != rest.ptr[0] && !ends_line(rest.ptr[end]); end++)
        end += rest.ptr[end] == '\\' && !p->is_markup && str_at(rest, end + 1) == '"';
    if (str_at(rest, end) != rest.ptr[0]) {
        p->at++;
        return;
    }
    end += p->at + 1;
    offer(p, end, true, is_key_end(p, end) || (p->expects_head && !p->depth && p->starts_line));
}

/* A colon ends a key in "icon: a.png" and "icon:a.png", but not in "res://a" or "mod:stone". */
static size_t word_end(const struct plain *p, size_t at)
{
    for (; at < p->text.len && !ends_word(p, p->text.ptr[at]); at++) {
        if (p->text.ptr[at] != ':')
            continue;
        char next = str_at(p->text, at + 1);
        if (is_blank(next) || (p->starts_line && !p->is_markup && !is_one_of(next, "/\\")))
            break;
    }
    return at;
}

/* The end of a value whose words are not in quotes. It stops before the next key or comment. */
static size_t value_end(const struct plain *p, size_t end)
{
    while (end - p->at < LONGEST_VALUE && str_at(p->text, end) == ' ') {
        size_t next = word_end(p, end + 1);

        if (next == end + 1 || is_key_end(p, next) || starts_line_comment(p, end + 1, false))
            break;
        end = next;
    }
    return end;
}

static void take_word(struct plain *p)
{
    size_t end = word_end(p, p->at + 1);

    if (p->expects_value && str_at(p->text, end) != '=')
        offer(p, value_end(p, end), false, false);
    else
        offer(p, end, false, p->expects_head || is_key_end(p, end) || str_at(p->text, end) == '(');
}

static void take_tag(struct plain *p)
{
    size_t end = word_end(p, p->at + 1);

    p->tag = str_slice(p->text, p->at + 1, end);
    if (str_starts(p->tag, STR("/")))
        p->tag = STR("");
    p->now = (struct keyed){p->tag};
    p->at = end;
}

static void take_sign(struct plain *p)
{
    char c = p->text.ptr[p->at];
    char previous = (char)(p->at ? p->text.ptr[p->at - 1] : ' ');

    p->expects_value = c == '=' || c == ':' || (c == '>' && p->tag.len && previous != '/');
    p->expects_head = c == '(' && !is_word_byte(previous) && (p->starts_line || p->depth);
    if (c != '(' && c != ')' && c != '[' && c != ']')
        p->field_start = NOT_FOUND;
    if (c == '<') {
        take_tag(p);
        return;
    }
    if (c == '>') {
        p->now = (struct keyed){p->expects_value ? p->tag : STR("")};
        p->tag = STR("");
    } else if (c == '(' || c == '[') {
        if (p->depth < DEEPEST_KEY)
            p->outer[p->depth] = p->now;
        p->depth++;
    } else if ((c == ')' || c == ']') && p->depth && --p->depth < DEEPEST_KEY) {
        p->now = p->outer[p->depth];
    }
    p->expects_head |= c == '{' || c == ';';
    p->at++;
}

/* The key holds for the next line inside brackets and elements, and for the items of a list. */
static void take_line_end(struct plain *p)
{
    p->at++;
    p->starts_line = true;
    p->field_start = NOT_FOUND;
    if (p->is_markup)
        return;
    char first = str_at(p->text, p->at);
    /* A word that is not indented ends what a stray bracket opened, and a heading ends a key. */
    if (is_letter(first))
        p->depth = 0;
    if (first == '[' && !p->depth && p->now.argument)
        p->now = (struct keyed){0};
    p->expects_value = false;
    p->expects_head = !p->depth;
}

void strings_scan_plain(const struct strings_scanner *s)
{
    struct plain p = {s,
                      s->source,
                      str_starts(s->source, UTF8_BOM) ? UTF8_BOM.len : 0,
                      strings_is_markup(s->source),
                      .field_start = NOT_FOUND,
                      .starts_line = true,
                      .expects_head = true};

    p.has_escapes = str_contains(p.text, escape_of(&p));
    while (p.at < p.text.len) {
        char c = p.text.ptr[p.at];

        if (ends_line(c)) {
            take_line_end(&p);
        } else if ((unsigned char)c <= ' ') {
            p.field_start = c == ' ' ? p.field_start : NOT_FOUND;
            p.at++;
        } else if (is_word_byte(c) || !skip_comment(&p)) {
            if (c == '"' || c == '\'') {
                take_quoted(&p);
            } else if (c == '-' && p.starts_line && str_at(p.text, p.at + 1) == ' ') {
                p.expects_value = true;
                p.at++;
            } else if (c == ':' || ends_word(&p, c) ||
                       str_starts(str_skip(p.text, p.at), STR("/>"))) {
                take_sign(&p);
            } else {
                take_word(&p);
            }
            p.starts_line = false;
        }
    }
}
