#include "base/str.h"

#include <stdio.h>
/* Most keys are so short that a call into the library would cost more than their hash. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/lanes.h"
#include "base/map.h"

int str_compare(struct str a, struct str b)
{
    size_t shared = a.len < b.len ? a.len : b.len;
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;

    return order ? order : ORDER_OF(a.len, b.len);
}

bool str_eq_nocase(struct str a, struct str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (to_lower(a.ptr[i]) != to_lower(b.ptr[i]))
            return false;
    return true;
}

bool str_is_word(struct str s)
{
    for (size_t i = 0; i < s.len; i++)
        if (!is_word_byte(s.ptr[i]))
            return false;
    return true;
}

bool str_among(struct str s, const char *words)
{
    if (!str_at(s, 0))
        return false;
    for (const char *word = words; (word = strchr(word, s.ptr[0])); word++) {
        size_t length = 0;

        if (word != words && word[-1] != ' ')
            continue;
        while (length < s.len && word[length] && word[length] != ' ' &&
               word[length] == s.ptr[length])
            length++;
        if (length == s.len && (!word[length] || word[length] == ' '))
            return true;
    }
    return false;
}

/*
 * Returns the first place that may hold the needle: one that does, or one too near the end to tell.
 */
static size_t skip_by_both_ends(struct str s, size_t from, struct str needle)
{
    size_t last = needle.len - 1;

    for (; s.len - from >= last + sizeof(lanes); from += sizeof(lanes))
        for (uint32_t bits =
                 lanes_bits((lanes_load(s.ptr + from) == (signed char)needle.ptr[0]) &
                            (lanes_load(s.ptr + from + last) == (signed char)needle.ptr[last]));
             bits; bits &= bits - 1)
            if (memcmp(s.ptr + from + __builtin_ctz(bits), needle.ptr, last) == 0)
                return from + (size_t)__builtin_ctz(bits);
    return from;
}

/* memchr is quickest while the first byte is rare. Where it is common, the last byte helps. */
size_t str_find(struct str s, size_t from, struct str needle)
{
    enum {
        COMMON_WITHIN = 64
    };

    if (!needle.len)
        return from <= s.len ? from : NOT_FOUND;
    for (size_t at; (at = str_find_char(s, from, needle.ptr[0])) != NOT_FOUND;) {
        if (str_starts(str_skip(s, at), needle))
            return at;
        from = at - from < COMMON_WITHIN ? skip_by_both_ends(s, at + 1, needle) : at + 1;
    }
    return NOT_FOUND;
}

size_t str_find_last(struct str s, char c)
{
    for (; s.len >= sizeof(lanes); s.len -= sizeof(lanes)) {
        uint32_t bits = lanes_bits(lanes_load(s.ptr + s.len - sizeof(lanes)) == (signed char)c);

        if (bits)
            return s.len - sizeof(lanes) + (size_t)(31 - __builtin_clz(bits));
    }
    for (size_t i = s.len; i-- > 0;)
        if (s.ptr[i] == c)
            return i;
    return NOT_FOUND;
}

bool str_contains(struct str s, struct str needle)
{
    return str_find(s, 0, needle) != NOT_FOUND;
}

struct str str_leading_word(struct str s)
{
    size_t length = 0;

    while (is_word_byte(str_at(s, length)))
        length++;
    return str_slice(s, 0, length);
}

struct str str_last_word(struct str s)
{
    while (s.len && is_blank(s.ptr[s.len - 1]))
        s.len--;
    size_t start = s.len;
    while (start && is_word_byte(s.ptr[start - 1]))
        start--;
    return str_skip(s, start);
}

struct str str_trim_start(struct str s)
{
    while (s.len && is_blank(s.ptr[0]))
        s = str_skip(s, 1);
    return s;
}

struct str str_trim(struct str s)
{
    s = str_trim_start(s);
    while (s.len && is_blank(s.ptr[s.len - 1]))
        s.len--;
    return s;
}

bool str_to_int(struct str s, int64_t *value)
{
    bool negative = str_take_prefix(&s, STR("-"));
    uint64_t magnitude = 0;

    for (size_t i = 0; i < s.len; i++) {
        if (!is_digit(s.ptr[i]) || magnitude > INT64_MAX / 10)
            return false;
        magnitude = magnitude * 10 + (uint64_t)(s.ptr[i] - '0');
    }
    if (magnitude > (uint64_t)INT64_MAX + negative)
        return false;
    *value = negative && magnitude ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return s.len > 0;
}

uint64_t str_hash_unmarked(struct str s)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < s.len; i++)
        if (is_letter(s.ptr[i]) || is_digit(s.ptr[i]) || (unsigned char)s.ptr[i] >= 0x80)
            sum = sum * 257 + (unsigned char)s.ptr[i];
    return hash_number(sum);
}

uint64_t str_hash(struct str s, uint64_t seed)
{
    return XXH3_64bits_withSeed(s.ptr, s.len, seed);
}

static char *joined(struct arena *arena, struct str a, struct str b)
{
    char *bytes = arena_bytes(arena, a.len + b.len + 1);

    if (a.len)
        memcpy(bytes, a.ptr, a.len);
    if (b.len)
        memcpy(bytes + a.len, b.ptr, b.len);
    bytes[a.len + b.len] = '\0';
    return bytes;
}

struct str str_concat(struct arena *arena, struct str a, struct str b)
{
    return (struct str){joined(arena, a, b), a.len + b.len};
}

struct str str_copy(struct arena *arena, struct str s)
{
    return s.len ? str_concat(arena, s, STR("")) : STR("");
}

struct str str_lower(struct arena *arena, struct str s)
{
    char *bytes = joined(arena, s, STR(""));

    for (size_t i = 0; i < s.len; i++)
        bytes[i] = to_lower(bytes[i]);
    return (struct str){bytes, s.len};
}

struct str str_replace_char(struct arena *arena, struct str s, char from, char to)
{
    char *bytes = joined(arena, s, STR(""));

    for (size_t i = 0; i < s.len; i++)
        if (bytes[i] == from)
            bytes[i] = to;
    return (struct str){bytes, s.len};
}

struct str str_backslashed(struct arena *arena, struct str s, const char *signs)
{
    char *bytes = arena_bytes(arena, 2 * s.len + 1);
    size_t length = 0;

    for (size_t i = 0; i < s.len; i++) {
        if (is_one_of(s.ptr[i], signs))
            bytes[length++] = '\\';
        bytes[length++] = s.ptr[i];
    }
    bytes[length] = '\0';
    return (struct str){bytes, length};
}

struct str str_vformat(struct arena *arena, const char *format, va_list arguments)
{
    char short_text[256];
    va_list again;

    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, again);
    va_end(again);
    if (length <= 0)
        return STR("");
    char *bytes = arena_bytes(arena, (size_t)length + 1);
    if ((size_t)length < sizeof short_text)
        memcpy(bytes, short_text, (size_t)length + 1);
    else
        vsnprintf(bytes, (size_t)length + 1, format, arguments);
    return (struct str){bytes, (size_t)length};
}

struct str str_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct str text = str_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

const char *article_for(const char *noun)
{
    return is_one_of(to_lower(noun[0]), "aeio") ? "an" : "a";
}
