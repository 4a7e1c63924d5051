#include "syntax/csharp_strings.h"

enum {
    DEEPEST_EXPRESSION = 8,
    MOST_PARTS_OF_A_STRING = 16,
    LONGEST_VALUE = 1024,
    MOST_STEPS_FOR_A_FILE = 4000000,
};

struct evaluation {
    struct csharp_context *context;
    const struct csharp_type *type;
    struct code member;
    struct csharp_string *out;
    unsigned depth;
};

static bool take_steps(const struct evaluation *e, size_t count)
{
    e->context->steps += count;
    return e->context->steps < MOST_STEPS_FOR_A_FILE;
}

static void add_part(const struct evaluation *e, struct string_part part)
{
    size_t count = e->out->parts.count;
    struct string_part *last = count ? &e->out->parts.items[count - 1] : NULL;
    bool joins = last && !last->is_hole && !part.is_hole;

    if (!part.is_hole && !part.text.len)
        return;
    if (count == MOST_PARTS_OF_A_STRING ||
        (joins && last->text.len + part.text.len > LONGEST_VALUE))
        e->out->parts.items[count - 1] = (struct string_part){.is_hole = true};
    else if (joins)
        last->text = str_concat(e->context->arena, last->text, part.text);
    else
        LIST_ADD(e->context->arena, &e->out->parts,
                 part.text.len > LONGEST_VALUE ? (struct string_part){.is_hole = true} : part);
}

static void add_text(const struct evaluation *e, struct str text)
{
    add_part(e, (struct string_part){.text = text});
}

static void add_hole(const struct evaluation *e)
{
    add_part(e, (struct string_part){.is_hole = true});
}

/* The first token from `token` on that is one of `signs` outside brackets, or that closes one. */
static const struct token *find_sign(const struct evaluation *e, const struct token *token,
                                     const char *signs)
{
    for (size_t depth = 0; token->type != TOKEN_END && take_steps(e, 1); token++) {
        char sign = token_sign(token);

        if (!depth && (is_one_of(sign, signs) || is_one_of(sign, ")]}")))
            break;
        depth = depth + is_one_of(sign, "([{") - is_one_of(sign, ")]}");
    }
    return token;
}

static const struct token *add_expression(struct evaluation e, const struct token *first);

static bool is_constant(const struct csharp_member *member)
{
    const unsigned fixed = CSHARP_STATIC | CSHARP_READONLY;

    return member->kind == MEMBER_FIELD && !member->is_conditional && span_is_set(member->value) &&
           (member->modifiers & CSHARP_CONST || (member->modifiers & fixed) == fixed) &&
           str_among(member->type, "string String");
}

static void add_member(struct evaluation e, const struct csharp_member *member)
{
    if (!is_constant(member) || !take_steps(&e, member->value.end - member->value.start)) {
        add_hole(&e);
    } else if (member->text.ptr) {
        add_text(&e, member->text);
    } else {
        struct str value = str_slice(e.context->source, member->value.start, member->value.end);

        e.member = code_scan(e.context->arena, value, LANGUAGE_CSHARP);
        if (e.member.tokens)
            add_expression(e, e.member.tokens);
        else
            add_hole(&e);
    }
}

static bool add_member_named(struct evaluation e, const struct csharp_type *type, struct str name)
{
    for (size_t i = 0; i < type->members.count && take_steps(&e, 1); i++) {
        if (str_eq(type->members.items[i].name, name)) {
            e.type = type;
            add_member(e, &type->members.items[i]);
            return true;
        }
    }
    return false;
}

/* Whether the name at `token` is declared or assigned there, and not just read. */
static bool is_bound_at(const struct token *token)
{
    const struct token *before = token - 1;

    if (token_is(before, "."))
        return false;
    return (before->type == TOKEN_WORD && !str_among(before->text, "return case else in")) ||
           (token_is(token + 1, "=") && !token_is(token + 2, "=")) ||
           ((token_is(token + 1, "+") || token_is(token + 1, ")")) && token_is(token + 2, "="));
}

/* False if the member binds no variable of that name. */
static bool add_variable(const struct evaluation *e, struct str name)
{
    const struct token *binding = NULL;
    size_t count = 0;

    for (size_t i = 1; i < e->member.count && take_steps(e, 1); i++) {
        const struct token *token = &e->member.tokens[i];

        if (token->type == TOKEN_WORD && str_eq(token->text, name) && is_bound_at(token)) {
            binding = token;
            count++;
        }
    }
    if (count == 1 && !binding->is_conditional && str_among(binding[-1].text, "string var") &&
        token_is(binding + 1, "=") && token_is(find_sign(e, binding + 2, ";"), ";"))
        add_expression(*e, binding + 2);
    else if (count)
        add_hole(e);
    return count;
}

static void add_name(const struct evaluation *e, struct str owner, struct str name)
{
    const struct csharp_file *file = e->context->file;

    if (!owner.len && add_variable(e, name))
        return;
    for (const struct csharp_type *type = e->type; type && !owner.len; type = type->outer)
        if (add_member_named(*e, type, name))
            return;
    for (size_t i = 0; owner.len && i < file->types.count && take_steps(e, 1); i++)
        if (str_eq(file->types.items[i]->name, owner) &&
            add_member_named(*e, file->types.items[i], name))
            return;
    add_part(e, (struct string_part){true, owner, name});
}

/* A template holds expressions between its braces, and a format holds numbers. */
static void add_template(const struct evaluation *e, struct str text, bool holds_expressions)
{
    while (text.len && take_steps(e, 1)) {
        bool has_hole = str_find_char(text, 0, '{') != NOT_FOUND;

        add_text(e, str_split(&text, '{'));
        if (!has_hole)
            return;
        struct str hole = str_split(&text, '}');
        struct code code = holds_expressions && take_steps(e, hole.len)
                               ? code_scan(e->context->arena, hole, LANGUAGE_CSHARP)
                               : (struct code){0};
        if (code.count && !str_contains(hole, STR(",")))
            add_expression(*e, code.tokens);
        else
            add_hole(e);
    }
}

static void add_call(const struct evaluation *e, struct str owner, const struct token *open)
{
    struct str name = open[-1].text;

    if (str_is(name, "nameof") && !owner.len && open[1].type == TOKEN_WORD &&
        token_is(open + 2, ")")) {
        add_text(e, open[1].text);
    } else if (str_is(name, "Format") && str_among(owner, "string String") &&
               call_literal(open, 0)) {
        add_template(e, open[1].text, false);
    } else if (str_is(name, "Combine") && str_is(owner, "Path")) {
        for (const struct token *end = add_expression(*e, open + 1); token_is(end, ",");
             end = add_expression(*e, end + 1)) {
            size_t count = e->out->parts.count;

            if (count && !e->out->parts.items[count - 1].is_hole &&
                !str_ends(e->out->parts.items[count - 1].text, STR("/")))
                add_text(e, STR("/"));
            else if (count && e->out->parts.items[count - 1].is_hole)
                add_hole(e); /* it may or may not end in a slash */
        }
    } else {
        add_hole(e);
    }
}

static void add_term(const struct evaluation *e, const struct token *first, const struct token *end)
{
    const struct token *last = first;

    while (last->type == TOKEN_WORD && token_is(last + 1, ".") && last[2].type == TOKEN_WORD)
        last += 2;
    struct str owner = last == first ? STR("") : last[-2].text;
    if (first + 1 == end && first->type == TOKEN_STRING)
        add_text(e, first->text);
    else if (first + 1 == end && first->type == TOKEN_TEMPLATE &&
             str_contains(first->text, STR("{")))
        add_template(e, first->text, true);
    else if (last->type == TOKEN_WORD && last + 1 == end)
        add_name(e, owner, last->text);
    else if (last->type == TOKEN_WORD && token_is(last + 1, "(") &&
             find_sign(e, last + 2, "") + 1 == end)
        add_call(e, owner, last + 1);
    else
        add_hole(e);
}

/* Returns the token after the expression. */
static const struct token *add_expression(struct evaluation e, const struct token *first)
{
    const struct token *end = find_sign(&e, first, ",;");

    /* Either side of a choice may be the value. */
    if (++e.depth > DEEPEST_EXPRESSION || find_sign(&e, first, ",;?:") != end || first == end) {
        add_hole(&e);
        return end;
    }
    while (first < end && take_steps(&e, 1)) {
        const struct token *plus = find_sign(&e, first, ",;+");

        add_term(&e, first, plus);
        first = plus < end ? plus + 1 : end;
    }
    if (!take_steps(&e, 0))
        add_hole(&e);
    return end;
}

struct csharp_string csharp_evaluate(struct csharp_context *context, const struct token *first)
{
    struct csharp_string value = {0};
    const struct token *end =
        add_expression((struct evaluation){context, context->type, context->member, &value}, first);

    value.span = span_of(first->span.start, end > first ? end[-1].span.end : first->span.end);
    value.is_literal = end == first + 1 && first->type == TOKEN_STRING;
    return value;
}

struct str csharp_constant(struct csharp_context *context, const struct csharp_member *member)
{
    struct csharp_string value = {0};

    if (!is_constant(member))
        return (struct str){0};
    add_member((struct evaluation){context, context->type, .out = &value}, member);
    return value.parts.count == 1 && !value.parts.items[0].is_hole ? value.parts.items[0].text
                                                                   : (struct str){0};
}
