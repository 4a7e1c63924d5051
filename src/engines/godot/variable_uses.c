/*
 * Whether a GDScript counts on a variable being set. This goes by the tokens around each mention,
 * and follows no calls.
 */
#include "engines/godot/exported_values.h"

/* The engine calls these on every node that enters the tree. */
#define STARTING_METHODS "_enter_tree _ready _process _physics_process"

/* Where a token stands in its method. */
struct flow {
    struct str method;
    size_t body_indent; /* 0 until the body starts */
    bool is_sure;       /* the method, or the `@onready` line, runs up to here on every path */
    bool is_nested;     /* the line is deeper than the body */
    const struct token *line;
};

/* A word's text lies in the source, so the blanks before it can be counted. */
static size_t indent_of(const struct token *token)
{
    size_t indent = 0;

    while (indent < token->span.start && is_one_of(*(token->text.ptr - indent - 1), " \t"))
        indent++;
    return indent;
}

/* From the token to the end of its line. Of a very long line we assume so. */
static bool has_branch(const struct token *first)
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

static bool is_test(const struct token *before, const struct token *after)
{
    return str_among(before->text, "if elif while not and or ! & | var for") ||
           str_among(after->text, "= ! & | is if and or else :") ||
           (token_sign(before) == '=' && is_one_of(token_sign(before - 1), "=!")) ||
           (token_sign(before) == '(' &&
            str_among(before[-1].text, "is_instance_valid has_node get_node_or_null if elif"));
}

static enum variable_use use_between(const struct token *before, const struct token *after,
                                     bool is_path)
{
    bool is_argument = token_sign(before) == '(';

    if (is_path ? is_argument && token_is(before - 1, "get_node") : token_sign(after) == '.')
        return VARIABLE_DEREFERENCED;
    if (is_argument && token_is(before - 1, "assert"))
        return is_one_of(token_sign(after), ",)!") && !has_branch(after) ? VARIABLE_DEREFERENCED
                                                                         : VARIABLE_OPTIONAL;
    return token_sign(after) == '.' || is_test(before, after) ? VARIABLE_OPTIONAL : VARIABLE_PASSED;
}

/* A parameter or a local variable of the same name hides it, and then nothing is sure. */
static enum variable_use use_at(const struct flow *flow, const struct token *name, bool is_path)
{
    const struct token *before = name - 1;

    if (name->type != TOKEN_WORD || (flow->method.len && !flow->body_indent))
        return VARIABLE_OPTIONAL;
    if (token_is(before, "var") && !flow->method.len)
        return VARIABLE_UNUSED;
    if (token_sign(before) == '.' && !token_is(before - 1, "self"))
        return VARIABLE_UNUSED;
    if (token_sign(before) == '.')
        before -= 2;
    enum variable_use use = use_between(before, name + 1, is_path);
    return use == VARIABLE_DEREFERENCED && flow->is_sure && !flow->is_nested &&
                   !has_branch(flow->line)
               ? VARIABLE_NEEDED_AT_START
               : use;
}

struct variable_mention godot_grade_variable(struct code script, struct str name, bool is_path)
{
    enum {
        FURTHEST_LOOK_BACK = 4
    };
    struct variable_mention best = {0};
    struct flow flow = {0};

    for (size_t i = 0; i < script.count; i++) {
        const struct token *token = &script.tokens[i];

        if (token->starts_line)
            begin_line(&flow, token);
        if (token_is(token, "return") || token_is(token, "await") || token_is(token, "yield"))
            flow.is_sure = false;
        if (i < FURTHEST_LOOK_BACK || !str_eq(token->text, name))
            continue;
        enum variable_use use = use_at(&flow, token, is_path);
        if (use > best.use)
            best = (struct variable_mention){use, token->span, flow.method};
    }
    return best;
}
