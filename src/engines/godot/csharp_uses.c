/* Whether a C# class counts on a field being set: for C# what variable_uses.c is for GDScript. */
#include "engines/godot/exported_values.h"

/* The engine calls these on every node that enters the tree. */
#define STARTING_METHODS "_EnterTree _Ready _Process _PhysicsProcess"

/* Where a token stands in its class. */
struct flow {
    size_t depth;        /* of braces */
    size_t member_depth; /* at which the present method is declared */
    struct str method;   /* empty between methods */
    bool is_sure;        /* the method runs up to this statement on every path */
    bool is_in_branch;   /* the statement has had a condition so far */
};

static void step(struct flow *flow, const struct token *token)
{
    char sign = token_sign(token);

    flow->depth += sign == '{';
    flow->depth -= sign == '}' && flow->depth;
    if (is_one_of(sign, ";}") && flow->depth <= flow->member_depth)
        flow->method = STR("");
    if (is_one_of(sign, ";{}"))
        flow->is_in_branch = false;
    if (token->type == TOKEN_WORD && token_is(token + 1, "(") && !flow->method.len &&
        token_is(token - 1, "void"))
        *flow = (struct flow){flow->depth, flow->depth, token->text,
                              str_among(token->text, STARTING_METHODS)};
    if (token->type == TOKEN_WORD && str_among(token->text, "return await throw for"))
        flow->is_sure = false;
    flow->is_in_branch |=
        is_one_of(sign, "?&|") || (sign == '>' && token_is(token - 1, "=")) ||
        (token->type == TOKEN_WORD && str_among(token->text, "if else while foreach"));
}

static bool is_test_or_assignment(const struct token *before, const struct token *after)
{
    return is_one_of(token_sign(after), "?=") || str_among(after->text, "is switch") ||
           (token_is(after, "!") && token_is(after + 1, "=")) ||
           (token_is(before, "=") && is_one_of(token_sign(before - 1), "=!")) ||
           str_among(before->text, "out ref") ||
           (token_is(before, "(") && (str_contains(before[-1].text, STR("Valid")) ||
                                      str_contains(before[-1].text, STR("Null"))));
}

/* After a type, the name is declared: as the field itself, or as something that hides it. */
static bool is_declaration(const struct token *before)
{
    return before->type == TOKEN_WORD
               ? !str_among(before->text, "return await else in out ref")
               : token_is(before, "?") && before[-1].span.end == before->span.start;
}

static enum variable_use use_at(const struct token *name, bool is_path)
{
    const struct token *before = name - 1;
    const struct token *after = name + 1;

    if (token_is(before, ".") && !token_is(before - 1, "this"))
        return VARIABLE_UNUSED;
    if (token_is(before, "."))
        before -= 2;
    if (token_is(after, "!") && token_is(after + 1, "."))
        after++;
    if (is_test_or_assignment(before, after))
        return VARIABLE_OPTIONAL;
    if (!is_path)
        return token_is(after, ".") ? VARIABLE_DEREFERENCED : VARIABLE_PASSED;
    if (token_is(before, "(") && token_is(before - (token_is(before - 1, ">") ? 4 : 1), "GetNode"))
        return VARIABLE_DEREFERENCED;
    return VARIABLE_OPTIONAL;
}

struct variable_mention godot_grade_field(struct code script, struct str name, bool is_path)
{
    enum {
        FURTHEST_LOOK_BACK = 8
    };
    struct variable_mention best = {0};
    struct flow flow = {0};
    bool is_declared = false;

    for (size_t i = 0; i < script.count; i++) {
        const struct token *token = &script.tokens[i];
        enum variable_use use = VARIABLE_OPTIONAL;

        if (i)
            step(&flow, token);
        /* The name may also be a type's, as in `Label Label;`. */
        if (i < FURTHEST_LOOK_BACK || !str_eq(token->text, name) ||
            (token[1].type == TOKEN_WORD && !str_among(token[1].text, "is switch as")))
            continue;
        if (!is_declaration(token - 1)) {
            use = token->type == TOKEN_WORD ? use_at(token, is_path) : VARIABLE_OPTIONAL;
        } else if (!is_declared && !flow.method.len) {
            is_declared = true;
            continue;
        }
        if (use == VARIABLE_DEREFERENCED && flow.method.len && flow.is_sure && !flow.is_in_branch &&
            flow.depth == flow.member_depth + 1)
            use = VARIABLE_NEEDED_AT_START;
        if (use > best.use)
            best = (struct variable_mention){use, token->span, flow.method};
    }
    return best;
}
