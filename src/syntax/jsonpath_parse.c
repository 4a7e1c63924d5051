/* The grammar of RFC 9535, a function for each rule. A name after a dot may also hold hyphens. */
#include "base/buffer.h"
#include "syntax/json.h"
#include "syntax/jsonpath_steps.h"

/* The parser and the walk both recurse on these. */
enum {
    DEEPEST_FILTER = 16,
    MOST_SEGMENTS = 64
};

#define LARGEST_INDEX ((int64_t)1 << 53)

struct parser {
    struct arena *arena;
    struct str source;
    size_t at;
    unsigned depth, segments;
    struct jsonpath_fault fault;
};

static void fail(struct parser *p, const char *message)
{
    if (!p->fault.message)
        p->fault = (struct jsonpath_fault){message, p->at};
    p->at = p->source.len;
}

static char peek(struct parser *p)
{
    while (is_blank(str_at(p->source, p->at)))
        p->at++;
    return str_at(p->source, p->at);
}

static bool take(struct parser *p, const char *sign)
{
    peek(p);
    if (!str_starts(str_skip(p->source, p->at), str_from(sign)))
        return false;
    p->at += strlen(sign);
    return true;
}

static bool is_name_byte(char c)
{
    return is_word_byte(c) || c == '-' || (unsigned char)c >= 0x80;
}

static struct str word(struct parser *p)
{
    size_t start = p->at;

    while (is_name_byte(str_at(p->source, p->at)))
        p->at++;
    return str_slice(p->source, start, p->at);
}

/* Its escapes are JSON's, so it is rewritten as a JSON string. */
static struct str quoted(struct parser *p)
{
    char quote = p->source.ptr[p->at];
    struct buffer json = {0};
    size_t at = p->at + 1;

    buffer_add_char(&json, '"');
    for (; at < p->source.len && p->source.ptr[at] != quote; at++) {
        bool is_escaped = p->source.ptr[at] == '\\';
        char c = str_at(p->source, at += is_escaped);

        if (c == '"' || (is_escaped && c != '\''))
            buffer_add_char(&json, '\\');
        buffer_add_char(&json, c);
    }
    buffer_add_char(&json, '"');
    const struct node *text = json_parse(p->arena, buffer_finish(&json, p->arena), 0).root;
    if (at >= p->source.len)
        fail(p, "a quote is never closed");
    else if (!text)
        fail(p, "a backslash here starts no known escape");
    else
        p->at = at + 1;
    return node_string(text);
}

static bool integer(struct parser *p, int64_t *value)
{
    if (!is_digit(peek(p)) && peek(p) != '-')
        return false;
    if (!str_to_int(word(p), value) || *value > LARGEST_INDEX || *value < -LARGEST_INDEX) {
        *value = 0;
        fail(p, "an index must be a whole number");
    }
    return true;
}

static const struct node *literal(struct parser *p)
{
    size_t start = p->at;

    if (peek(p) == '\'' || peek(p) == '"')
        return arena_copy(p->arena, &(struct node){NODE_STRING, true, .text = quoted(p)}, 1,
                          sizeof(struct node));
    while (word(p).len && (str_at(p->source, p->at) == '.' || str_at(p->source, p->at) == '+'))
        p->at++;
    const struct node *value =
        json_parse(p->arena, str_slice(p->source, start, p->at), JSON_STRICT).root;
    if (!value) {
        bool is_call = peek(p) == '(';

        p->at = start;
        fail(p, is_call ? "functions are not supported; 'regex' can test the selected value"
                        : "expected '@', a number, true, false, null, or text in quotes");
    }
    return value;
}

static const struct jsonpath *query(struct parser *p);
static const struct test *any_of(struct parser *p);

static struct operand operand(struct parser *p)
{
    if (peek(p) == '@' || peek(p) == '$')
        return (struct operand){.query = query(p)};
    return (struct operand){.literal = literal(p)};
}

static bool is_single(struct operand side)
{
    for (size_t i = 0; side.query && i < side.query->segments.count; i++)
        if (!segment_is_singular(&side.query->segments.items[i]))
            return false;
    return true;
}

static void comparison(struct parser *p, struct test *test)
{
    static const struct {
        const char *sign;
        unsigned standings;
    } signs[] = {
        {"==", IS_EQUAL},
        {"!=", IS_LESS | IS_GREATER | IS_UNRELATED},
        {"<=", IS_LESS | IS_EQUAL},
        {">=", IS_GREATER | IS_EQUAL},
        {"<", IS_LESS},
        {">", IS_GREATER},
    };

    test->left = operand(p);
    for (size_t i = 0; i < COUNT_OF(signs) && !test->standings; i++)
        if (take(p, signs[i].sign))
            test->standings = signs[i].standings;
    test->type = test->standings ? TEST_COMPARES : TEST_EXISTS;
    if (!test->standings) {
        if (!test->left.query || peek(p) == '=')
            fail(p, "expected a comparison, such as '=='");
        return;
    }
    test->right = operand(p);
    if (!is_single(test->left) || !is_single(test->right))
        fail(p, "only a single value can be compared, not '*' or '..'");
}

static const struct test *basic_test(struct parser *p)
{
    struct test *test = ARENA_NEW(p->arena, struct test);

    test->is_negated = take(p, "!");
    if (!take(p, "(")) {
        comparison(p, test);
        return test;
    }
    const struct test *inner = any_of(p);
    LIST_ADD(p->arena, &test->parts, inner);
    if (!take(p, ")"))
        fail(p, "expected ')'");
    return test;
}

static const struct test *all_of(struct parser *p)
{
    struct test *test = ARENA_NEW(p->arena, struct test);

    test->type = TEST_ALL;
    do {
        const struct test *part = basic_test(p);

        LIST_ADD(p->arena, &test->parts, part);
    } while (take(p, "&&"));
    return test;
}

static const struct test *any_of(struct parser *p)
{
    struct test *test = ARENA_NEW(p->arena, struct test);

    if (++p->depth > DEEPEST_FILTER)
        fail(p, "its filters are nested too deeply");
    do {
        const struct test *part = all_of(p);

        LIST_ADD(p->arena, &test->parts, part);
    } while (take(p, "||"));
    p->depth--;
    return test;
}

static struct selector bracketed_selector(struct parser *p)
{
    struct selector selector = {.type = SELECT_INDEX, .step = 1};

    if (peek(p) == '\'' || peek(p) == '"')
        return (struct selector){SELECT_NAME, quoted(p)};
    if (take(p, "*"))
        return (struct selector){SELECT_ALL};
    if (take(p, "?"))
        return (struct selector){SELECT_FILTER, .filter = any_of(p)};
    selector.has_start = integer(p, &selector.start);
    if (take(p, ":")) {
        selector.type = SELECT_SLICE;
        selector.has_end = integer(p, &selector.end);
        if (take(p, ":"))
            integer(p, &selector.step);
    } else if (!selector.has_start) {
        fail(p, "expected '*', an index, a '?' filter, or a name in quotes");
    }
    return selector;
}

static struct selector dotted_selector(struct parser *p)
{
    struct str name = word(p);

    if (name.len)
        return (struct selector){SELECT_NAME, name};
    if (!take(p, "*"))
        fail(p, "expected a name or '*' after the dot");
    return (struct selector){SELECT_ALL};
}

static struct segment segment(struct parser *p)
{
    struct segment segment = {.descends = take(p, "..")};
    bool is_bracketed = take(p, "[");

    if (!is_bracketed && !segment.descends)
        take(p, ".");
    do {
        struct selector selector = is_bracketed ? bracketed_selector(p) : dotted_selector(p);

        LIST_ADD(p->arena, &segment.selectors, selector);
    } while (is_bracketed && take(p, ","));
    if (is_bracketed && !take(p, "]"))
        fail(p, "expected ']'");
    if (++p->segments > MOST_SEGMENTS)
        fail(p, "it has too many steps");
    return segment;
}

static const struct jsonpath *query(struct parser *p)
{
    struct jsonpath *path = ARENA_NEW(p->arena, struct jsonpath);

    path->is_relative = p->depth && take(p, "@");
    if (!path->is_relative && !take(p, "$"))
        fail(p, "it must start with '$'");
    while (peek(p) == '.' || peek(p) == '[') {
        struct segment next = segment(p);

        LIST_ADD(p->arena, &path->segments, next);
    }
    return path;
}

const struct jsonpath *jsonpath_compile(struct arena *arena, struct str source,
                                        struct jsonpath_fault *fault)
{
    struct parser p = {.arena = arena, .source = source};
    const struct jsonpath *path = query(&p);

    if (p.at < source.len)
        fail(&p, "expected '.' or '['; a name with other signs is written ['like this']");
    *fault = p.fault;
    return fault->message ? NULL : path;
}
