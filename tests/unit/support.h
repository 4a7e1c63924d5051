/* cmocka, with an assertion for slices and dice that give the same throws on every machine. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/str.h"

/* A test's `*state` is an arena that is freed after it. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, open_arena, close_arena)

#define assert_str(actual, expected) assert_str_at(actual, expected, __FILE__, __LINE__)

static inline int open_arena(void **state)
{
    *state = test_calloc(1, sizeof(struct arena));
    return 0;
}

static inline int close_arena(void **state)
{
    arena_free(*state);
    test_free(*state);
    return 0;
}

static inline void assert_str_at(struct str actual, const char *expected, const char *file,
                                 int line)
{
    if (!str_is(actual, expected)) {
        print_error("\"%.*s\" is not \"%s\"\n", STR_ARG(actual), expected);
        _fail(file, line);
    }
}

/* A number below `bound`. */
static inline size_t roll(uint64_t *dice, size_t bound)
{
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*dice >> 33) % bound;
}

#endif
