/*
 * Whether a GDScript counts on a variable being set. This goes by the tokens around each mention,
 * and follows no calls.
 */
#include "engines/godot/exported_values.h"
#include "engines/godot/flow.h"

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
        return is_one_of(token_sign(after), ",)!") && !flow_has_branch(after)
                   ? VARIABLE_DEREFERENCED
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
    return use == VARIABLE_DEREFERENCED && flow_runs_at_start(flow) ? VARIABLE_NEEDED_AT_START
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

        flow_take(&flow, token);
        if (i < FURTHEST_LOOK_BACK || !str_eq(token->text, name))
            continue;
        enum variable_use use = use_at(&flow, token, is_path);
        if (use > best.use)
            best = (struct variable_mention){use, token->span, flow.method};
    }
    return best;
}
