/*
 * String slices. A slice borrows its bytes, may hold NUL and need not end in one. The zero slice is
 * the empty string. Functions that take an arena return a copy that does end in NUL.
 */
#ifndef BASE_STR_H
#define BASE_STR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"
#include "base/list.h"

struct str {
    const char *ptr;
    size_t len;
};

typedef LIST(struct str) str_list;

#define STR_INIT(literal)               \
    {                                   \
        "" literal, sizeof(literal) - 1 \
    }
#define STR(literal) ((struct str)STR_INIT(literal))
/* The two arguments of a "%.*s". Evaluates `s` more than once. */
#define STR_ARG(s) (int)(s).len, (s).len ? (s).ptr : ""
#define NOT_FOUND SIZE_MAX

/* To MinGW's gcc, `printf` means Microsoft's, which lacks %zu. We link MinGW's own. */
#if defined __MINGW32__ && !defined __clang__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined __GNUC__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

/* A null pointer gives the empty string. */
static inline struct str str_from(const char *text)
{
    return (struct str){text, text ? strlen(text) : 0};
}

/* The first byte settles most comparisons without a call. */
static inline bool str_eq(struct str a, struct str b)
{
    return a.len == b.len && (!a.len || (*a.ptr == *b.ptr && memcmp(a.ptr, b.ptr, a.len) == 0));
}

static inline bool str_is(struct str s, const char *text)
{
    return str_eq(s, str_from(text));
}

/* Bounds past the end are clamped. */
static inline struct str str_slice(struct str s, size_t start, size_t end)
{
    if (end > s.len)
        end = s.len;
    return start < end ? (struct str){s.ptr + start, end - start} : STR("");
}

static inline struct str str_skip(struct str s, size_t count)
{
    return str_slice(s, count, s.len);
}

static inline bool str_starts(struct str s, struct str prefix)
{
    return s.len >= prefix.len && str_eq((struct str){s.ptr, prefix.len}, prefix);
}

static inline bool str_ends(struct str s, struct str suffix)
{
    return s.len >= suffix.len && str_eq(str_skip(s, s.len - suffix.len), suffix);
}

/* The byte at `index`, or NUL past the end. */
static inline char str_at(struct str s, size_t index)
{
    return (char)(index < s.len ? s.ptr[index] : 0);
}

/* These know ASCII only, whatever the locale. */
static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline char to_lower(char c)
{
    return (char)(is_capital(c) ? c + ('a' - 'A') : c);
}

static inline bool is_letter(char c)
{
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

/* A letter, a digit or `_`. */
static inline bool is_word_byte(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

/* Unlike strchr, this never finds NUL, and for a literal it compiles to a few comparisons. */
static inline bool is_one_of(char c, const char *set)
{
    bool is_found = false;

    if (!__builtin_constant_p(strlen(set)))
        return c && strchr(set, c);
#pragma GCC unroll 16
    for (size_t i = 0; i < strlen(set); i++)
        is_found |= c == set[i];
    return is_found;
}

static inline bool is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool ends_line(char c)
{
    return c == '\n' || c == '\r';
}

/* -1 if `c` is no hexadecimal digit. */
static inline int hex_value(char c)
{
    if (is_digit(c))
        return c - '0';
    return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

int str_compare(struct str a, struct str b);
bool str_eq_nocase(struct str a, struct str b);
/* Whether every byte is a letter, a digit or `_`. That holds for an empty string. */
bool str_is_word(struct str s);
/* Whether `s` is among `words`, which single spaces separate. */
bool str_among(struct str s, const char *words);

/* Offsets from the start of `s`, or NOT_FOUND. */
size_t str_find(struct str s, size_t from, struct str needle);
size_t str_find_last(struct str s, char c);
bool str_contains(struct str s, struct str needle);

static inline size_t str_find_char(struct str s, size_t from, char c)
{
    const char *found = from < s.len ? memchr(s.ptr + from, c, s.len - from) : NULL;

    return found ? (size_t)(found - s.ptr) : NOT_FOUND;
}

/* The word that the text starts with. Empty if it starts with anything else. */
struct str str_leading_word(struct str s);
/* The word that the text ends in, but for blanks. */
struct str str_last_word(struct str s);
struct str str_trim(struct str s);
struct str str_trim_start(struct str s);

/* Each removes the affix from `*s` if it is there, and says whether it was. */
static inline bool str_take_prefix(struct str *s, struct str prefix)
{
    if (!str_starts(*s, prefix))
        return false;
    *s = str_skip(*s, prefix.len);
    return true;
}

static inline bool str_take_suffix(struct str *s, struct str suffix)
{
    if (!str_ends(*s, suffix))
        return false;
    s->len -= suffix.len;
    return true;
}

/* Takes the text up to the next `separator`, and that too, off `*rest`. */
static inline struct str str_split(struct str *rest, char separator)
{
    size_t end = str_find_char(*rest, 0, separator);
    struct str piece = str_slice(*rest, 0, end);

    *rest = end == NOT_FOUND ? STR("") : str_skip(*rest, end + 1);
    return piece;
}

/* The whole of `s` as a decimal number with an optional minus sign. */
bool str_to_int(struct str s, int64_t *value);

uint64_t str_hash(struct str s, uint64_t seed);
/* Of all but the ASCII marks and blanks, so "Door.001" and "Door_001" have the same. */
uint64_t str_hash_unmarked(struct str s);

struct str str_copy(struct arena *arena, struct str s);
struct str str_concat(struct arena *arena, struct str a, struct str b);
struct str str_lower(struct arena *arena, struct str s);
struct str str_replace_char(struct arena *arena, struct str s, char from, char to);
/* With a backslash before each of the `signs`. */
struct str str_backslashed(struct arena *arena, struct str s, const char *signs);
PRINTF_LIKE(2, 3) struct str str_format(struct arena *arena, const char *format, ...);
PRINTF_LIKE(2, 0)
struct str str_vformat(struct arena *arena, const char *format, va_list arguments);

/* "s" unless `count` is 1. */
const char *plural(size_t count);
/* "a" or "an". */
const char *article_for(const char *noun);

#endif
