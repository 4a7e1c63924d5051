/*
 * Regular expressions, by PCRE2. They match bytes, since its UTF mode checks the rest of the
 * subject again at every match. Threads may share a regex, but each needs a matcher of its own.
 */
#ifndef SYNTAX_REGEX_H
#define SYNTAX_REGEX_H

#include "base/span.h"
#include "base/str.h"

struct regex_fault {
    struct str message;
    size_t offset; /* in the pattern */
};

enum regex_flags {
    REGEX_MULTILINE = 1
};

/* Null, with `*fault` set, for a bad pattern. The regex is freed with `arena`. */
const struct regex *regex_compile(struct arena *arena, struct str pattern, unsigned flags,
                                  struct regex_fault *fault);
size_t regex_group_count(const struct regex *regex);
/* The number of a named group, or NOT_FOUND. */
size_t regex_group_number(const struct regex *regex, const char *name);

enum regex_result {
    REGEX_NO_MATCH,
    REGEX_MATCH,
    REGEX_GAVE_UP
};

/* Freed with `arena`. */
struct matcher *matcher_new(struct arena *arena, const struct regex *regex);
/* Searches from `offset`. Gives up, rather than hang, on a pattern that backtracks without end. */
enum regex_result matcher_find(struct matcher *matcher, struct str subject, size_t offset);
/* Group 0 is the whole of the last match. False if the group took no part in it. */
bool matcher_group(const struct matcher *matcher, size_t group, struct span *span);

#endif
