/* Sixteen bytes at a time, for the loops that must keep up with a search. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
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

/*
 * Most x86 processors also take thirty-two bytes at a time. A function that uses these is marked
 * WIDE, and may be called only if has_wide_lanes(). GCC misaligns them on the stack of Windows,
 * and the cross compiler for macOS cannot ask what the processor has.
 */
#if defined __x86_64__ && defined __linux__
#define WIDE __attribute__((target("avx2")))

typedef signed char wide_lanes __attribute__((vector_size(32)));

static inline bool has_wide_lanes(void)
{
    return __builtin_cpu_supports("avx2");
}

WIDE static inline wide_lanes wide_load(const char *bytes)
{
    wide_lanes loaded;

    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

WIDE static inline uint32_t wide_bits(wide_lanes matches)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)matches);
}
#endif

#endif
