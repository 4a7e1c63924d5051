/* A rule's pattern and inputs, as .NET's Regex takes them (OutputNode.cs, InputNode.cs). */
#ifndef ENGINES_AMPERE_PATTERN_H
#define ENGINES_AMPERE_PATTERN_H

#include "syntax/regex.h"

struct ampere_pattern {
    struct str text;
    const struct regex *regex; /* null if PCRE2 rejects it */
    LIST(size_t) groups;       /* PCRE2's number for each of .NET's, which counts named ones last */
};

/* Whether the pattern is a regular expression, of which its two slashes are still part. */
bool ampere_is_regex(struct str pattern);
struct ampere_pattern ampere_compile(struct arena *arena, struct str pattern);

struct ampere_expansion {
    struct str text;
    size_t substitutions;
    /* The last one: what it took from the name, and where that went in `text`. */
    struct span from, to;
};

/* A `From` argument for `name`, which `matcher` has just matched. */
struct ampere_expansion ampere_expand(struct arena *arena, const struct ampere_pattern *pattern,
                                      const struct matcher *matcher, struct str name,
                                      struct str input);

/* Matches, in any case, all that a `From` argument may expand to. Null if PCRE2 rejects it. */
const struct regex *ampere_expansions(struct arena *arena, const struct ampere_pattern *pattern,
                                      struct str input);

#endif
