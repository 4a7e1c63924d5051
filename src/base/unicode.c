#include "base/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>

#include "base/lanes.h"

enum {
    REPLACEMENT = 0xFFFD,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 0x3FF,
    FIRST_PAIRED = 0x10000
};

int32_t utf8_take(struct str *text)
{
    int32_t code_point = (unsigned char)text->ptr[0];
    utf8proc_ssize_t length = 1;

    if (code_point >= 0x80)
        length =
            utf8proc_iterate((const uint8_t *)text->ptr, (utf8proc_ssize_t)text->len, &code_point);
    *text = str_skip(*text, length > 0 ? (size_t)length : 1);
    return length > 0 ? code_point : -1;
}

void utf8_add(struct buffer *out, int32_t code_point)
{
    if (code_point < 0 || !utf8proc_codepoint_valid(code_point))
        code_point = REPLACEMENT;
    uint8_t *place = (uint8_t *)buffer_reserve(out, 4);
    out->len += (size_t)utf8proc_encode_char(code_point, place);
}

size_t utf8_find_invalid(struct str text)
{
    for (size_t at = 0; at < text.len;) {
        if (at + sizeof(lanes) <= text.len && !lanes_bits(lanes_load(text.ptr + at) < 0)) {
            at += sizeof(lanes);
            continue;
        }
        if ((unsigned char)text.ptr[at] < 0x80) {
            at++;
            continue;
        }
        struct str rest = str_skip(text, at);
        if (utf8_take(&rest) < 0)
            return at;
        at = text.len - rest.len;
    }
    return NOT_FOUND;
}

bool is_ascii(struct str text)
{
    uint64_t bits = 0;
    size_t at = 0;

    for (uint64_t word; at + sizeof word <= text.len; at += sizeof word) {
        memcpy(&word, text.ptr + at, sizeof word);
        bits |= word;
    }
    for (; at < text.len; at++)
        bits |= (unsigned char)text.ptr[at];
    return !(bits & UINT64_C(0x8080808080808080));
}

struct str utf8_mended(struct arena *arena, struct str text)
{
    struct buffer out = {0};

    if (is_ascii(text) && str_find_char(text, 0, '\0') == NOT_FOUND)
        return str_copy(arena, text);
    while (text.len) {
        int32_t code_point = utf8_take(&text);

        utf8_add(&out, code_point ? code_point : REPLACEMENT);
    }
    return buffer_finish(&out, arena);
}

struct str utf8_clip(struct str text, size_t limit)
{
    for (int back = 0; back < 3 && limit && (str_at(text, limit) & 0xC0) == 0x80; back++)
        limit--;
    return str_slice(text, 0, limit);
}

bool is_utf16(struct str bytes)
{
    return str_starts(bytes, STR("\xFF\xFE")) || str_starts(bytes, STR("\xFE\xFF"));
}

bool is_surrogate(int32_t code_point)
{
    return code_point >= HIGH_SURROGATE && code_point <= (LOW_SURROGATE | SURROGATE_BITS);
}

/* The code point of two UTF-16 units, or -1 if they are not a surrogate pair. */
static int32_t join_surrogates(int32_t high, int32_t low)
{
    if ((high & ~SURROGATE_BITS) != HIGH_SURROGATE || (low & ~SURROGATE_BITS) != LOW_SURROGATE)
        return -1;
    return FIRST_PAIRED + ((high & SURROGATE_BITS) << 10) + (low & SURROGATE_BITS);
}

/* Returns how many UTF-16 units the code point takes. */
static size_t split_into_units(int32_t code_point, int32_t units[2])
{
    units[0] = code_point < 0 ? REPLACEMENT : code_point;
    if (code_point < FIRST_PAIRED)
        return 1;
    units[0] = HIGH_SURROGATE | (code_point - FIRST_PAIRED) >> 10;
    units[1] = LOW_SURROGATE | (code_point & SURROGATE_BITS);
    return 2;
}

static int32_t take_escaped_unit(struct str *text)
{
    struct str digits = *text;
    int32_t unit = 0;

    if (!str_take_prefix(&digits, STR("\\u")))
        return -1;
    for (size_t i = 0; i < 4; i++) {
        int digit = hex_value(str_at(digits, i));

        if (digit < 0)
            return -1;
        unit = unit * 16 + digit;
    }
    *text = str_skip(digits, 4);
    return unit;
}

int32_t unicode_take_escape(struct str *text)
{
    int32_t unit = take_escaped_unit(text);
    struct str after_pair = *text;
    int32_t joined = join_surrogates(unit, take_escaped_unit(&after_pair));

    if (joined < 0)
        return unit;
    *text = after_pair;
    return joined;
}

void unicode_add_escape(struct buffer *out, int32_t code_point)
{
    int32_t units[2];

    for (size_t i = 0, count = split_into_units(code_point, units); i < count; i++)
        buffer_format(out, "\\u%04x", (unsigned)units[i]);
}

static int32_t utf16_unit(struct str bytes, size_t at)
{
    size_t high = bytes.ptr[0] == '\xFF';

    return (unsigned char)str_at(bytes, at + high) << 8 | (unsigned char)str_at(bytes, at + !high);
}

struct str text_decode(struct arena *arena, struct str bytes)
{
    struct buffer out = {0};

    if (!is_utf16(bytes))
        return bytes;
    for (size_t at = 0; at < bytes.len; at += 2) {
        int32_t unit = utf16_unit(bytes, at);
        int32_t joined = join_surrogates(unit, utf16_unit(bytes, at + 2));

        utf8_add(&out, joined < 0 ? unit : joined);
        at += joined < 0 ? 0 : 2;
    }
    return buffer_finish(&out, arena);
}

struct str text_encode_like(struct arena *arena, struct str text, struct str original)
{
    int first_shift = str_at(original, 0) == '\xFE' ? 8 : 0;
    struct buffer out = {0};

    if (!is_utf16(original))
        return text;
    while (text.len) {
        int32_t units[2];

        for (size_t i = 0, count = split_into_units(utf8_take(&text), units); i < count; i++) {
            buffer_add_char(&out, (char)(units[i] >> first_shift));
            buffer_add_char(&out, (char)(units[i] >> (8 - first_shift)));
        }
    }
    return buffer_finish(&out, arena);
}

/* Invalid UTF-8 is left as it is. */
static struct str composed(struct arena *arena, struct str text, utf8proc_option_t extra)
{
    uint8_t *mapped = NULL;
    utf8proc_ssize_t length = utf8proc_map((const uint8_t *)text.ptr, (utf8proc_ssize_t)text.len,
                                           &mapped, UTF8PROC_STABLE | UTF8PROC_COMPOSE | extra);

    if (length >= 0)
        text = str_copy(arena, (struct str){(const char *)mapped, (size_t)length});
    free(mapped);
    return text;
}

struct str text_composed(struct arena *arena, struct str text)
{
    return is_ascii(text) ? text : composed(arena, text, 0);
}

struct str text_fold(struct arena *arena, struct str text)
{
    struct str lower = str_lower(arena, text);

    return is_ascii(text) ? lower : composed(arena, lower, UTF8PROC_CASEFOLD);
}

bool text_differs_in_form_only(struct str a, struct str b)
{
    struct arena arena = {0};
    bool alike = !str_eq(a, b) && str_eq(composed(&arena, a, 0), composed(&arena, b, 0));

    arena_free(&arena);
    return alike;
}

static bool is_unsafe(int32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

/* The runners of GitHub and Azure obey "##[" and "##vso[" anywhere in a line of the log. */
static bool opens_log_command(const struct buffer *out, int32_t c)
{
    return c == '[' &&
           (str_ends(buffer_str(out), STR("##")) || str_ends(buffer_str(out), STR("##vso")));
}

size_t text_add_printable(struct buffer *out, struct str text)
{
    size_t width = 0;

    while (text.len) {
        unsigned first = (unsigned char)text.ptr[0];
        int32_t c = utf8_take(&text);
        size_t before = out->len;

        if (!is_unsafe(c) && !opens_log_command(out, c)) {
            utf8_add(out, c);
            width += c < 0x80 ? 1 : (size_t)utf8proc_charwidth(c);
            continue;
        }
        if (c == '\n')
            buffer_add(out, STR("\\n"));
        else if (c < 0x80)
            buffer_format(out, "\\x%02x", first);
        else
            buffer_format(out, "\\u%04x", (unsigned)c);
        width += out->len - before;
    }
    return width;
}
