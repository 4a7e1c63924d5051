/* Sixteen bytes at a time, for the loops that must keep up with a search. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* GCC and Clang turn this into the vector instructions of any processor. */
typedef signed char lanes __attribute__((vector_size(16)));

static inline lanes lanes_load(const char *bytes)
{
    lanes loaded;

    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

/* One bit for each lane of a comparison's result, the first lowest. */
static inline uint32_t lanes_bits(lanes matches)
{
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#else
    uint64_t halves[2];
    uint32_t bits = 0;

    memcpy(halves, &matches, sizeof halves);
    for (unsigned i = 0; (halves[0] | halves[1]) && i < sizeof matches; i++)
        bits |= (uint32_t)(matches[i] & 1) << i;
    return bits;
#endif
}

/* The lanes that hold an ASCII letter, a digit or `_`. */
static inline lanes lanes_word_bytes(lanes bytes)
{
    lanes lower = bytes | ' ';

    return ((lower > 'a' - 1) & (lower < 'z' + 1)) | ((bytes > '0' - 1) & (bytes < '9' + 1)) |
           (bytes == '_');
}

/* How many lanes match before the first that does not. */
static inline unsigned lanes_leading(lanes matches)
{
    return (unsigned)__builtin_ctz(~lanes_bits(matches));
}

#endif
