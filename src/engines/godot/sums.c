/* Parses a sum of strings, and states the references that it makes. */
#include "engines/godot/sums.h"

#include "base/path.h"

enum {
    MOST_JOINED_PATHS = 10000, /* each may be far longer than its text */
    LONGEST_EXPRESSION = 48    /* in tokens */
};

const struct space godot_sums = {.noun = "file",
                                 .missing_rule = RULE_MISSING_ASSET,
                                 .is_opaque = true,
                                 .resolve = godot_resolve_sum};

bool godot_is_path_join(const struct token *dot)
{
    return token_is(dot, ".") && dot[1].type == TOKEN_WORD && str_among(dot[1].text, PATH_JOINS) &&
           token_is(dot + 2, "(");
}

static bool may_be_constant(struct reader *r, struct str name)
{
    return godot_is_capitalised(name) || godot_own_constant(r, name) ||
           map_get(&godot_settings(r)->lower_case_autoloads, name);
}

/* Gives the token after the term, or null if none starts here. */
static const struct token *parse_term(struct reader *r, const struct token *token,
                                      struct term *term)
{
    *term = (struct term){.text = token->text, .span = token->span};
    if (token->type == TOKEN_STRING)
        return token + 1;
    if (token->type != TOKEN_WORD || !may_be_constant(r, token->text))
        return NULL;
    term->is_name = true;
    for (size_t dots = 0; token_is(token + 1, ".") && !godot_is_path_join(token + 1); token += 2) {
        /* C# writes namespaces before a class. In GDScript this would be an inner class. */
        if (token[2].type != TOKEN_WORD || ++dots > (r->role == GODOT_CSHARP ? 4U : 1U))
            return NULL;
        term->owner = term->text;
        term->text = token[2].text;
        term->span.end = token[2].span.end;
    }
    return token_is(token + 1, "(") || token_is(token + 1, "[") ? NULL : token + 1;
}

static bool ends_expression(const struct token *token)
{
    if (token->type == TOKEN_SIGN)
        return is_one_of(token->text.ptr[0], ",;)]}") ||
               (token->starts_line && is_one_of(token->text.ptr[0], "@$"));
    return token->type == TOKEN_END ||
           (token->starts_line &&
            /* `x if c else y` may go on in a new line inside brackets. */
            !(token_is(token, "if") && token_is(token - 2, "(")));
}

void godot_parse_sum(struct reader *r, const struct token *first, struct parsed_sum *parsed)
{
    const struct token *token = first;
    size_t open_joins = 0;

    parsed->first = parsed->end = first;
    parsed->count = 0;
    parsed->is_open = true;
    while (parsed->count + 2 <= MOST_TERMS &&
           (token = parse_term(r, token, &parsed->terms[parsed->count]))) {
        parsed->count++;
        for (; open_joins && token_is(token, ")"); token++)
            open_joins--;
        parsed->end = token;
        if (godot_is_path_join(token)) {
            parsed->terms[parsed->count++] = (struct term){.text = STR("/")};
            open_joins++;
            token += 3;
        } else if (token_is(token, "+")) {
            token++;
        } else {
            parsed->is_open = open_joins || !ends_expression(token);
            return;
        }
    }
}

/* The extension of the last literal in the expression, as in `"res://" + name + ".tscn"`. */
static struct str find_ending(const struct token *first)
{
    const struct token *last = first;
    size_t depth = 0;

    for (const struct token *token = first + 1; token->type != TOKEN_END; token++) {
        if (token - first > LONGEST_EXPRESSION)
            return STR("");
        if (!depth && ends_expression(token))
            break;
        depth += token_is(token, "(") || token_is(token, "[");
        depth -= depth && (token_is(token, ")") || token_is(token, "]"));
        last = token;
    }
    size_t dot = str_find_last(last->text, '.');
    return last->type == TOKEN_STRING && dot != NOT_FOUND ? str_skip(last->text, dot) : STR("");
}

struct sum godot_keep_sum(struct reader *r, const struct parsed_sum *parsed)
{
    struct term *terms = arena_copy(r->keep, parsed->terms, parsed->count, sizeof *terms);

    for (size_t i = 0; i < parsed->count; i++) {
        terms[i].text = str_copy(r->keep, terms[i].text);
        terms[i].owner = str_copy(r->keep, terms[i].owner);
    }
    return (struct sum){terms, parsed->count, parsed->is_open};
}

static void emit_sum(struct reader *r, const struct site *site, struct sum sum, struct span span)
{
    const struct term *last = &sum.terms[sum.count - 1];

    emit_reference(r, &(struct reference){
                          .site = site,
                          .key = {&godot_sums, .text = last->text},
                          .span = span,
                          .detail = arena_copy(r->keep, &sum, 1, sizeof sum),
                      });
}

void godot_refer_to_sum(struct reader *r, const struct site *site, const struct parsed_sum *parsed,
                        struct str folder)
{
    if (!parsed->count || r->facts.reference_count >= MOST_JOINED_PATHS)
        return;
    struct sum sum = godot_keep_sum(r, parsed);

    sum.folder = str_copy(r->keep, folder);
    /* A literal on the way may name a folder, which `mv` has to follow there. */
    for (size_t i = 1; i < sum.count; i++) {
        const struct term *term = &sum.terms[i];

        if (!term->is_name && span_is_set(term->span) && str_contains(term->text, STR("/")) &&
            (i + 1 < sum.count || sum.is_open))
            emit_sum(r, &godot_start_of_path_site,
                     (struct sum){sum.terms, i + 1, .folder = sum.folder}, term->span);
    }
    sum.ending = str_copy(r->keep, find_ending(parsed->first));
    emit_sum(r, site, sum, span_of(parsed->first->span.start, parsed->end[-1].span.end));
}
