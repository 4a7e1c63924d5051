/* Which lines of a GDScript run on every path, as far as their indentation and words tell. */
#ifndef ENGINES_GODOT_FLOW_H
#define ENGINES_GODOT_FLOW_H

#include "syntax/code.h"

/* Where a token stands in its method. A zeroed one is before the first. */
struct flow {
    struct str method;
    size_t body_indent; /* 0 until the body starts */
    bool is_sure;       /* the method, or the `@onready` line, runs up to here on every path */
    bool is_nested;     /* the line is deeper than the body */
    const struct token *line;
};

/* Takes each token in turn, from the start of a line that is not indented. */
void flow_take(struct flow *flow, const struct token *token);
/* Whether the last token runs on every node with the script, once that has entered the tree. */
bool flow_runs_at_start(const struct flow *flow);
/* From the token to the end of its line. Of a very long line we assume so. */
bool flow_has_branch(const struct token *first);

#endif
