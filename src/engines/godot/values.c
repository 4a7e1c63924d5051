/* The values of Godot's text syntax. */
#include "base/lanes.h"
#include "base/unicode.h"
#include "engines/godot/text.h"

static const struct {
    struct str name;
    size_t count;
} tuples[] = {
    {STR_INIT("Vector2"), 2},    {STR_INIT("Color"), 4},       {STR_INIT("Vector3"), 3},
    {STR_INIT("Rect2"), 4},      {STR_INIT("Vector2i"), 2},    {STR_INIT("Transform3D"), 12},
    {STR_INIT("Transform"), 12}, {STR_INIT("Transform2D"), 6}, {STR_INIT("Quaternion"), 4},
    {STR_INIT("Quat"), 4},       {STR_INIT("Rect2i"), 4},      {STR_INIT("Vector3i"), 3},
    {STR_INIT("Vector4"), 4},    {STR_INIT("Vector4i"), 4},    {STR_INIT("Plane"), 4},
    {STR_INIT("AABB"), 6},       {STR_INIT("Basis"), 9},       {STR_INIT("Projection"), 16},
};

static char peek(const struct godot_text *t)
{
    return str_at(t->source, t->at);
}

static inline bool take_sign(struct godot_text *t, char sign)
{
    if (peek(t) != sign && (!godot_skip_blanks(t) || peek(t) != sign))
        return false;
    t->at++;
    return true;
}

bool godot_unexpected(struct godot_text *t, const char *expected)
{
    if (!godot_skip_blanks(t)) {
        struct str text = str_trim(t->source);
        size_t end = text.len ? (size_t)(text.ptr - t->source.ptr) + text.len : 0;

        return godot_text_fail(
            t, end ? span_of(end - 1, end) : WHOLE_FILE,
            str_format(t->arena, "the file ends where the engine expects %s", expected),
            "it may have been cut short: restore it from version control");
    }
    struct str rest = str_skip(t->source, t->at);
    struct str found = utf8_clip(str_trim(str_split(&rest, '\n')), 24);
    return godot_text_fail(t, span_of(t->at, t->at + (found.len ? found.len : 1)),
                           str_format(t->arena, "the engine expects %s here, and not '%.*s'",
                                      expected, STR_ARG(found)),
                           str_starts(found, STR("#")) ? "a comment starts with ';' here" : NULL);
}

bool godot_expect(struct godot_text *t, char sign)
{
    return take_sign(t, sign) || godot_unexpected(t, str_format(t->arena, "'%c'", sign).ptr);
}

struct str godot_take_word(struct godot_text *t)
{
    const struct str source = t->source;
    size_t start = t->at;
    size_t at = start;

    if (is_digit(peek(t)))
        return STR("");
    if (source.len - at >= sizeof(lanes))
        at += lanes_leading(lanes_word_bytes(lanes_load(source.ptr + at)));
    while (at < source.len && is_word_byte(source.ptr[at]))
        at++;
    t->at = at;
    return str_slice(source, start, at);
}

/* The first quote from `at` on that no backslash escapes, or NOT_FOUND. */
static size_t find_closing_quote(struct str source, size_t at)
{
    for (; (at = str_find_char(source, at, '"')) != NOT_FOUND; at++) {
        size_t backslashes = 0;

        while (source.ptr[at - 1 - backslashes] == '\\') /* the opening quote stops this */
            backslashes++;
        if (backslashes % 2 == 0)
            break;
    }
    return at;
}

bool godot_take_string(struct godot_text *t, struct value *value)
{
    size_t start = t->at;
    size_t at = find_closing_quote(t->source, start + 1);

    if (at == NOT_FOUND)
        return godot_text_fail(t, span_of(start, start + 1), STR("this quote is never closed"),
                               "close it, or look above for a text that lacks a quote");
    t->at = at + 1;
    *value = (struct value){VALUE_STRING, false, str_slice(t->source, start + 1, at),
                            span_of(start, t->at)};
    return str_find_char(value->text, 0, '\\') == NOT_FOUND ||
           godot_unescape(t->arena, &value->text) ||
           godot_text_fail(t, value->span, STR("this text has a '\\u' without four hex digits"),
                           "write a backslash as '\\\\'");
}

static size_t past_digits(struct str source, size_t at)
{
    while (is_digit(str_at(source, at)))
        at++;
    return at;
}

/* Takes nothing unless a number is next. */
static bool take_number(struct godot_text *t)
{
    size_t start = t->at;
    size_t digits = start + (peek(t) == '-');
    size_t at = past_digits(t->source, digits);

    if (at == digits && is_letter(str_at(t->source, at))) {
        if (t->source.ptr[at] != 'i' && t->source.ptr[at] != 'n')
            return false;
        t->at = at;
        if (!str_among(godot_take_word(t), "inf inf_neg nan"))
            t->at = start;
        return t->at > start;
    }
    if (at == start)
        return false;
    if (str_at(t->source, at) == '.')
        at = past_digits(t->source, at + 1);
    if (to_lower(str_at(t->source, at)) == 'e') {
        char sign = str_at(t->source, at + 1);

        at = past_digits(t->source, at + 1 + (sign == '-' || sign == '+'));
    }
    t->at = at;
    return true;
}

static bool add_leaf(struct godot_text *t, struct value leaf)
{
    if (t->statement.leaves.count >= MOST_VALUES) {
        t->fault = too_many_values(t->arena);
        return false;
    }
    LIST_ADD(t->arena, &t->statement.leaves, leaf);
    return true;
}

/* The items of an array, or the arguments of a constructor that we need not know. */
static bool take_items(struct godot_text *t, char closer, unsigned depth)
{
    struct value item;

    while (!take_sign(t, closer)) {
        if (!godot_take_value(t, &item, depth))
            return false;
        if (!take_sign(t, ',') && peek(t) != closer)
            return godot_unexpected(t, closer == ']' ? "',' or ']'" : "',' or ')'");
    }
    return true;
}

static bool take_members(struct godot_text *t, char closer, unsigned depth)
{
    struct value item;

    while (!take_sign(t, closer)) {
        if (!godot_take_value(t, &item, depth))
            return false;
        if (item.type == VALUE_STRING)
            t->statement.leaves.items[t->statement.leaves.count - 1].is_key = true;
        if (!godot_expect(t, ':') || !godot_take_value(t, &item, depth))
            return false;
        if (!take_sign(t, ',') && peek(t) != closer)
            return godot_unexpected(t, closer == '}' ? "',' or '}'" : "',' or ')'");
    }
    return true;
}

static size_t tuple_size(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(tuples); i++)
        if (str_eq(name, tuples[i].name))
            return tuples[i].count;
    return 0;
}

/* Each mask has one bit for a byte, the first lowest. */
struct number_bytes {
    uint64_t digits, commas, spaces, signs, dots;
};

static inline struct number_bytes classify_numbers(const char *text, unsigned width)
{
    struct number_bytes found = {0};

#pragma GCC unroll 4
    for (unsigned at = 0; at < width; at += sizeof(lanes)) {
        lanes bytes = lanes_load(text + at);

        found.digits |= (uint64_t)lanes_bits((bytes > '0' - 1) & (bytes < '9' + 1)) << at;
        found.commas |= (uint64_t)lanes_bits(bytes == ',') << at;
        found.spaces |= (uint64_t)lanes_bits(bytes == ' ') << at;
        found.signs |= (uint64_t)lanes_bits(bytes == '-') << at;
        found.dots |= (uint64_t)lanes_bits(bytes == '.') << at;
    }
    return found;
}

/*
 * Tile maps and meshes are long rows of "12, -3.5, ". This takes the whole numbers of that very
 * form in the next `width` bytes, each with its comma and space. It returns how many there were.
 */
static inline size_t take_plain_numbers(struct godot_text *t, unsigned width)
{
    if (t->source.len - t->at < width)
        return 0;
    struct number_bytes found = classify_numbers(t->source.ptr + t->at, width);
    uint64_t digits = found.digits;
    uint64_t commas = found.commas & digits << 1;
    uint64_t spaces = found.spaces & commas << 1;
    uint64_t signs = found.signs & (spaces << 1 | 1) & digits >> 1;
    /* The carry from a dot runs through the digits after it, and so lands on a second dot. */
    uint64_t first_dots = found.dots & digits << 1 & digits >> 1 & ~((found.dots << 1) + digits);
    uint64_t fitting = digits | (commas & spaces >> 1) | spaces | signs | first_dots;
    uint64_t ends = spaces & (fitting ^ (fitting + 1));

    if (!ends)
        return 0;
    t->at += (size_t)(64 - __builtin_clzll(ends));
    return (size_t)__builtin_popcountll(ends);
}

/* Counts the numbers that come next. `*wants_more` is false if the last has no comma after it. */
static size_t take_numbers(struct godot_text *t, bool *wants_more)
{
    enum {
        LONG_ROW = 16 /* numbers, which is more than any vector or matrix has */
    };
    size_t count = 0;

    *wants_more = true;
    while (*wants_more && godot_skip_blanks(t)) {
        size_t plain = count > LONG_ROW ? take_plain_numbers(t, 4 * sizeof(lanes))
                                        : take_plain_numbers(t, sizeof(lanes));

        if (!plain && !take_number(t))
            break;
        count += plain ? plain : 1;
        *wants_more = plain || take_sign(t, ',');
    }
    return count;
}

static bool take_arguments(struct godot_text *t, struct str name, struct value *value,
                           unsigned depth)
{
    size_t start = t->at;
    size_t size = tuple_size(name);
    bool wants_more;
    size_t count = take_numbers(t, &wants_more);
    bool is_closed = peek(t) == ')';

    /* A comma may follow the last of any items, but not the last of mere numbers. */
    if (wants_more && !size && !(count && is_closed))
        return take_items(t, ')', depth);
    if (wants_more && (count || !is_closed))
        return godot_unexpected(t, "a number");
    value->type = VALUE_NUMBERS;
    value->text = str_slice(t->source, start, t->at);
    if (!take_sign(t, ')'))
        return godot_unexpected(t, "',' or ')'");
    return !size || count == size ||
           godot_text_fail(t, span_of(value->span.start, t->at),
                           str_format(t->arena, "%.*s takes %zu numbers, but this one has %zu",
                                      STR_ARG(name), size, count),
                           NULL);
}

static bool take_id(struct godot_text *t, struct value *value, enum value_type type)
{
    struct value id = {0};

    godot_skip_blanks(t);
    size_t start = t->at;
    if (take_number(t))
        id.text = str_slice(t->source, start, t->at);
    else if (peek(t) != '"')
        return godot_unexpected(t, "an id");
    else if (!godot_take_string(t, &id))
        return false;
    if (!godot_expect(t, ')'))
        return false;
    *value = (struct value){type, false, id.text, span_of(value->span.start, t->at)};
    return add_leaf(t, *value);
}

static bool take_object(struct godot_text *t, unsigned depth)
{
    if (!godot_skip_blanks(t) || !godot_take_word(t).len)
        return godot_unexpected(t, "the name of a class");
    take_sign(t, ',');
    return take_members(t, ')', depth);
}

static bool take_call(struct godot_text *t, struct str name, struct value *value, unsigned depth)
{
    size_t first_leaf = t->statement.leaves.count;

    if (str_eq(name, STR("ExtResource")))
        return take_id(t, value, VALUE_EXTERNAL);
    if (str_eq(name, STR("SubResource")))
        return take_id(t, value, VALUE_INTERNAL);
    if (str_eq(name, STR("Object")))
        return take_object(t, depth);
    if (!take_arguments(t, name, value, depth))
        return false;
    if (str_eq(name, STR("Resource")))
        for (size_t i = first_leaf; i < t->statement.leaves.count; i++)
            t->statement.leaves.items[i].type = VALUE_LOADED;
    return true;
}

/* The `T]` of Array[T], or the `K, V]` of a dictionary. */
static bool take_types(struct godot_text *t, unsigned depth)
{
    do {
        godot_skip_blanks(t);
        size_t start = t->at;
        struct value script;

        if (!godot_take_word(t).len)
            return godot_unexpected(t, "a type");
        if (take_sign(t, '(')) {
            t->at = start;
            if (!godot_take_value(t, &script, depth))
                return false;
        }
    } while (take_sign(t, ','));
    return godot_expect(t, ']');
}

static bool take_named(struct godot_text *t, struct value *value, unsigned depth)
{
    struct str name = godot_take_word(t);

    if (peek(t) != '(' && (str_is(name, "true") || str_is(name, "false") || str_is(name, "null") ||
                           str_is(name, "nil"))) {
        value->type = VALUE_WORD;
        value->text = name;
        return true;
    }
    if (peek(t) != '(' && str_among(name, "Array Dictionary") && take_sign(t, '[') &&
        !take_types(t, depth))
        return false;
    if (name.len && take_sign(t, '('))
        return take_call(t, name, value, depth);
    t->at = value->span.start;
    return godot_unexpected(t, "a value");
}

static bool take_unspanned(struct godot_text *t, struct value *value, unsigned depth)
{
    char first = peek(t);

    if (first == '[' || first == '{') {
        t->at++;
        return first == '[' ? take_items(t, ']', depth) : take_members(t, '}', depth);
    }
    if (first == '#') {
        for (t->at++; hex_value(peek(t)) >= 0;)
            t->at++;
        return true;
    }
    if (!take_number(t))
        return take_named(t, value, depth);
    value->type = VALUE_NUMBER;
    value->text = str_slice(t->source, value->span.start, t->at);
    return true;
}

bool godot_take_value(struct godot_text *t, struct value *value, unsigned depth)
{
    godot_skip_blanks(t);
    if (depth > DEEPEST_NESTING) {
        t->fault = too_deep_at(t->arena, span_of(t->at - 1, t->at));
        return false;
    }
    if ((peek(t) == '&' || peek(t) == '@') && str_at(t->source, t->at + 1) == '"')
        t->at++;
    if (peek(t) == '"')
        return godot_take_string(t, value) && add_leaf(t, *value);
    *value = (struct value){.type = VALUE_OTHER, .span = span_of(t->at, t->at)};
    if (!take_unspanned(t, value, depth + 1))
        return false;
    value->span.end = (uint32_t)t->at;
    return true;
}
