/* A compiled JSONPath, as the parser hands it to the walk. The names are those of RFC 9535. */
#ifndef SYNTAX_JSONPATH_STEPS_H
#define SYNTAX_JSONPATH_STEPS_H

#include "syntax/jsonpath.h"

enum selector_type {
    SELECT_NAME,
    SELECT_INDEX,
    SELECT_ALL,
    SELECT_SLICE,
    SELECT_FILTER
};

struct selector {
    enum selector_type type;
    struct str name;
    int64_t start, end, step; /* an index is `start` */
    bool has_start, has_end;
    const struct test *filter;
};

struct segment {
    bool descends;
    LIST(struct selector) selectors;
};

struct jsonpath {
    bool is_relative; /* it starts with `@` */
    LIST(struct segment) segments;
};

/* One of the two is set. */
struct operand {
    const struct jsonpath *query;
    const struct node *literal;
};

/* How two values stand. A comparison is the set of those that satisfy it. */
enum standing {
    IS_LESS = 1,
    IS_EQUAL = 2,
    IS_GREATER = 4,
    IS_UNRELATED = 8
};

enum test_type {
    TEST_ANY,
    TEST_ALL,
    TEST_EXISTS,
    TEST_COMPARES
};

struct test {
    enum test_type type;
    bool is_negated;
    LIST(const struct test *) parts;
    struct operand left, right;
    unsigned standings;
};

/* Whether it selects at most one value. */
static inline bool segment_is_singular(const struct segment *segment)
{
    return !segment->descends && segment->selectors.count == 1 &&
           segment->selectors.items[0].type <= SELECT_INDEX;
}

#endif
