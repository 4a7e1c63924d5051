#include "syntax/csharp_uses.h"

enum {
    LONGEST_LOOP = 2000, /* in tokens */
    LONGEST_INDEX = 100
};

/* Where a token stands in the control flow of its member. */
struct flow {
    unsigned braces, brackets;
    bool is_in_header; /* of an `if` or a loop, which runs although its body may not */
    bool is_in_branch; /* until the statement ends */
    bool is_leaving;   /* the statement leaves the method */
    bool may_have_left;
};

static void follow_word(struct flow *flow, struct str word)
{
    if (str_among(word, "if while for foreach switch"))
        flow->is_in_header = true;
    else if (str_among(word, "return throw goto yield"))
        flow->is_leaving = true;
    else if (str_among(word, "else break"))
        flow->is_in_branch = true;
}

static void follow(struct flow *flow, const struct token *token)
{
    char sign = token_sign(token);

    if (token->type == TOKEN_WORD && str_at(token->text, 0) >= 'a')
        follow_word(flow, token->text);
    flow->braces += sign == '{';
    flow->braces -= sign == '}' && flow->braces;
    flow->brackets += sign == '(';
    flow->brackets -= sign == ')' && flow->brackets;
    if (sign == '?' || sign == '&' || sign == '|' ||
        (sign == '>' && flow->braces && token_sign(token - 1) == '=') ||
        (sign == ')' && flow->is_in_header && !flow->brackets))
        flow->is_in_branch = true;
    if ((sign == ';' || sign == '}') && !flow->brackets) {
        flow->may_have_left |= flow->is_leaving;
        flow->is_in_header = flow->is_in_branch = false;
    }
}

static bool always_runs(const struct flow *flow, const struct token *token)
{
    return flow->braces <= 1 && !flow->is_in_branch && !flow->may_have_left &&
           !token->is_conditional;
}

bool csharp_always_runs(struct code member, const struct token *token)
{
    struct flow flow = {0};

    for (const struct token *before = member.tokens + 2; before < token; before++)
        follow(&flow, before);
    return always_runs(&flow, token);
}

/*
 * The body of an iterator does not run when it is only called, so a value that is kept is no call.
 */
static bool runs_own_method(const struct token *first, const struct token *word)
{
    if (word - first > 3 && token_sign(word - 1) == '.' && token_is(word - 2, "this"))
        word -= 2;
    return is_one_of(token_sign(word - 1), ";{}") ||
           (token_sign(word - 1) == '>' && token_sign(word - 2) == '=') ||
           (token_sign(word - 1) == '(' && token_is(word - 2, "StartCoroutine"));
}

void csharp_list_sure_calls(struct arena *arena, struct code member, struct map *methods)
{
    struct flow flow = {0};

    for (size_t i = 2; i < member.count; follow(&flow, &member.tokens[i++])) {
        const struct token *token = &member.tokens[i];

        if (token->type == TOKEN_WORD && token_sign(token + 1) == '(' &&
            runs_own_method(member.tokens, token) && always_runs(&flow, token))
            map_add(arena, methods, token->text);
    }
}

/* `before` and `after` are the tokens around the name. */
static bool is_declaration(const struct token *before, const struct token *after)
{
    if (before->type == TOKEN_WORD)
        return !str_among(before->text, "return else in is as case await out ref throw do when");
    return (token_sign(after) == '=' && token_sign(after + 1) == '>') ||
           (is_one_of(token_sign(before), ">]") && token_sign(before - 1) != '=' &&
            is_one_of(token_sign(after), "=,)"));
}

/* Whether a list in brackets ends at or soon after `after`, and is the left of an assignment. */
static bool is_in_assigned_tuple(const struct token *after)
{
    for (size_t i = 0;
         i < LONGEST_INDEX && (after->type == TOKEN_WORD || is_one_of(token_sign(after), ",."));
         i++)
        after++;
    return token_sign(after) == ')' && token_sign(after + 1) == '=' &&
           !is_one_of(token_sign(after + 2), "=>");
}

static bool is_tested_or_assigned(const struct token *before, const struct token *after)
{
    if (token_sign(after) == '.')
        return str_contains(after[1].text, STR("Null")) || /* an extension method */
               (token_is(after + 1, "Equals") && token_is(after + 3, "null"));
    if (is_one_of(token_sign(after), "=!?&|") || token_is(after, "is") ||
        is_one_of(token_sign(before), "!&|") || str_among(before->text, "out ref"))
        return true;
    if (is_one_of(token_sign(before), "(,") && is_in_assigned_tuple(after))
        return true;
    if (token_sign(before) == '=')
        return is_one_of(token_sign(before - 1), "=!");
    if (token_sign(before) == ')')
        return token_is(before - 1, "bool");
    return token_sign(before) == '(' &&
           (str_among(before[-1].text, "if while nameof ReferenceEquals") ||
            str_contains(before[-1].text, STR("Null")));
}

static bool is_dereferenced(const struct token *before, const struct token *after)
{
    return token_sign(after) == '.' ||
           (token_sign(before) == '(' && token_is(before - 1, "Instantiate"));
}

/* An assertion, or a test that ends in an error, says that the field must be set. */
static bool is_demanded(const struct token *before, const struct token *after)
{
    if (token_sign(before) != '(')
        return false;
    if (str_among(before[-1].text, "Assert IsNotNull"))
        return is_one_of(token_sign(after), ",)") ||
               (token_sign(after) == '!' && token_sign(after + 1) == '=' &&
                token_is(after + 2, "null") && is_one_of(token_sign(after + 3), ",)"));
    if (!token_is(before - 1, "if") || token_sign(after) != '=' || token_sign(after + 1) != '=' ||
        !token_is(after + 2, "null") || token_sign(after + 3) != ')')
        return false;
    const struct token *then = after + 4 + (token_sign(after + 4) == '{');
    return token_is(then, "throw") || (token_is(then, "Debug") && token_sign(then + 1) == '.' &&
                                       token_is(then + 2, "LogError"));
}

struct mention {
    struct field_use *field;
    struct field_use use;
    bool is_qualified; /* so no local variable can hide the field */
};

/* Whether the bracket only groups, and belongs to no call, cast or statement. */
static bool is_grouping(const struct token *open)
{
    return token_is(open - 1, "return") || is_one_of(token_sign(open - 1), "(,=!&|?:;{") ||
           (token_sign(open - 1) == '>' && token_sign(open - 2) == '=');
}

/* `first` is the first token of the member. */
static enum use_grade grade_of(const struct token *first, const struct token *before,
                               const struct token *after, enum use_grade if_dereferenced)
{
    while (before - first > 2 && token_sign(before) == '(' && token_sign(after) == ')' &&
           is_grouping(before)) {
        before--;
        after++;
    }
    if (is_demanded(before, after))
        return if_dereferenced;
    if (is_tested_or_assigned(before, after))
        return USE_OPTIONAL;
    return is_dereferenced(before, after) ? if_dereferenced : USE_PASSED;
}

/* The field of another object may be a namesake, so only a sign that it is optional counts. */
static struct mention mention_at(const struct token *first, const struct token *token,
                                 enum use_grade if_dereferenced)
{
    const struct token *start = token;

    while (start - first > 3 && token_sign(start - 1) == '.' && start[-2].type == TOKEN_WORD)
        start -= 2;
    struct mention mention = {
        .use = {grade_of(first, start - 1, token + 1, if_dereferenced), token->span},
        .is_qualified = token_sign(token - 1) == '.'};
    if (mention.is_qualified && !str_among(token[-2].text, "this base") &&
        mention.use.grade != USE_OPTIONAL)
        mention.use.grade = USE_NONE;
    return mention;
}

/* A loop comes to every item, so one that uses its variable counts as sure to run. */
static enum use_grade grade_loop(const struct token *variable)
{
    enum use_grade best = USE_NONE;

    for (const struct token *token = variable + 1; token->type != TOKEN_END; token++) {
        if (token - variable > LONGEST_LOOP)
            return USE_OPTIONAL;
        if (token->type != TOKEN_WORD || token_sign(token - 1) == '.' ||
            !str_eq(token->text, variable->text))
            continue;
        if (is_declaration(token - 1, token + 1))
            break;
        enum use_grade grade = grade_of(variable, token - 1, token + 1, USE_AT_START);
        best = grade > best ? grade : best;
    }
    return best;
}

/* A query such as `list.Select(x => x.name)` is a loop too. Adding to a list keeps its items. */
static enum use_grade grade_call_on_list(const struct token *method)
{
    if (str_among(method->text, "Length Count Add AddRange Insert Contains IndexOf"))
        return USE_NONE;
    bool has_lambda = method->type == TOKEN_WORD && token_sign(method + 1) == '(' &&
                      method[2].type == TOKEN_WORD && token_sign(method + 3) == '=' &&
                      token_sign(method + 4) == '>';
    return has_lambda && grade_loop(method + 2) == USE_AT_START ? USE_AT_START : USE_OPTIONAL;
}

/* Whether `list[i]` stands after a loop's condition `i < list.Length`. */
static bool is_counted_through(const struct token *first, const struct token *list)
{
    if (list[2].type != TOKEN_WORD || token_sign(list + 3) != ']')
        return false;
    for (const struct token *token = list - 1; token - first >= 2 && list - token < LONGEST_LOOP;
         token--)
        if (token_sign(token - 1) == '<' && str_eq(token[-2].text, list[2].text))
            return str_eq(token->text, list->text) && token_sign(token + 1) == '.' &&
                   token_sign(token + 3) == ';';
    return false;
}

/* An index may never come to an empty item. Code that is given the list may filter or fill it. */
static enum use_grade grade_items(const struct token *first, const struct token *list)
{
    const struct token *after = list + 1;

    if (token_is(list - 1, "in") && token_sign(after) == ')')
        return grade_loop(list - 2);
    if (token_sign(after) == '.')
        return grade_call_on_list(after + 1);
    if (token_sign(after) != '[')
        return is_one_of(token_sign(after), "=!") && token_sign(after + 1) == '=' ? USE_NONE
                                                                                  : USE_OPTIONAL;
    while (after->type != TOKEN_END && token_sign(after) != ']' && after - list < LONGEST_INDEX)
        after++;
    if (token_sign(after) != ']')
        return USE_OPTIONAL;
    return grade_of(first, list - 1, after + 1,
                    is_counted_through(first, list) ? USE_AT_START : USE_PASSED);
}

void csharp_grade_uses(struct arena *arena, struct code member, bool is_sure_to_run,
                       const struct map *fields)
{
    LIST(struct mention) mentions = {0};
    struct index hidden = {0};
    struct flow flow = {0};

    for (size_t i = 2; i < member.count; follow(&flow, &member.tokens[i++])) {
        const struct token *token = &member.tokens[i];
        struct field_use *field = token->type == TOKEN_WORD ? map_get(fields, token->text) : NULL;
        enum use_grade always = is_sure_to_run ? USE_AT_START : USE_ALWAYS;

        /* Before a colon, it names an argument. */
        if (!field || spans_equal(token->span, field->assignment) || token_sign(token + 1) == '(' ||
            (token_sign(token + 1) == ':' && is_one_of(token_sign(token - 1), "(,")))
            continue;
        if (is_declaration(token - 1, token + 1)) {
            index_add(arena, &hidden, hash_pointer(field));
            continue;
        }
        struct mention mention =
            mention_at(member.tokens, token, always_runs(&flow, token) ? always : USE_DEREFERENCED);
        mention.field = field;
        mention.use.is_list = field->is_list;
        mention.use.assignment = field->assignment;
        if (field->is_list)
            mention.use.grade = mention.is_qualified ? USE_NONE : grade_items(member.tokens, token);
        LIST_ADD(arena, &mentions, mention);
    }
    for (size_t i = 0; i < mentions.count; i++) {
        struct mention *mention = &mentions.items[i];

        if (mention->use.grade > mention->field->grade &&
            (mention->is_qualified || !index_has(&hidden, hash_pointer(mention->field))))
            *mention->field = mention->use;
    }
}

/* The name in `owner.name =`, where `left` ends before the sign. */
static struct str member_at_end(struct str left)
{
    size_t end = left.len;

    while (end &&
           (left.ptr[end - 1] == ' ' || left.ptr[end - 1] == '\t' || left.ptr[end - 1] == '?'))
        end--;
    size_t start = end;
    while (start && is_word_byte(left.ptr[start - 1]))
        start--;
    if (!start || left.ptr[start - 1] != '.' || str_ends(str_slice(left, 0, start), STR(" this.")))
        return STR("");
    return str_slice(left, start, end);
}

struct str csharp_take_assigned_member(struct str *rest)
{
    for (size_t at; (at = str_find_char(*rest, 0, '=')) != NOT_FOUND;) {
        char next = str_at(*rest, at + 1);
        struct str name =
            next == '=' || next == '>' ? STR("") : member_at_end(str_slice(*rest, 0, at));

        *rest = str_skip(*rest, at + 1);
        if (name.len)
            return name;
    }
    return STR("");
}
