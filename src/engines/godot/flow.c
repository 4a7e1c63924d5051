#include "engines/godot/flow.h"

/* The engine calls these on every node that enters the tree. */
#define STARTING_METHODS "_enter_tree _ready _process _physics_process"

/* A word's text lies in the source, so the blanks before it can be counted. */
static size_t indent_of(const struct token *token)
{
    size_t indent = 0;

    while (indent < token->span.start && is_one_of(*(token->text.ptr - indent - 1), " \t"))
        indent++;
    return indent;
}

bool flow_has_branch(const struct token *first)
{
    enum {
        LONGEST_LINE = 200 /* in tokens */
    };
    const struct token *token = first;

    do
        if (token - first > LONGEST_LINE ||
            (token->type == TOKEN_WORD && str_among(token->text, "if elif else and or func while")))
            return true;
    while ((++token)->type != TOKEN_END && !token->starts_line);
    return false;
}

static void begin_line(struct flow *flow, const struct token *first)
{
    bool is_in_source = first->type == TOKEN_WORD || first->type == TOKEN_SIGN;
    size_t indent = is_in_source ? indent_of(first) : SIZE_MAX;

    if (!indent && token_is(first, "func")) {
        *flow = (struct flow){first[1].text, .is_sure = str_among(first[1].text, STARTING_METHODS),
                              .is_nested = true};
        return;
    }
    if (!indent)
        *flow = (struct flow){.is_sure = token_is(first, "onready") ||
                                         (token_is(first, "@") && token_is(first + 1, "onready"))};
    else if (flow->method.len && !flow->body_indent)
        flow->body_indent = indent;
    flow->is_nested = indent != flow->body_indent;
    flow->line = first;
}

void flow_take(struct flow *flow, const struct token *token)
{
    if (token->starts_line)
        begin_line(flow, token);
    if (token_is(token, "return") || token_is(token, "await") || token_is(token, "yield"))
        flow->is_sure = false;
}

bool flow_runs_at_start(const struct flow *flow)
{
    return flow->is_sure && !flow->is_nested && !flow_has_branch(flow->line);
}
