#include "engines/ampere/pattern.h"

#include "base/buffer.h"

/* .NET matches characters rather than bytes, and only a line feed ends a line. */
#define DOT_NET STR("(*UTF)(*UCP)(*LF)")

/* Windows opens none that is longer, so an expansion may stop there. */
enum {
    LONGEST_PATH = 32768
};

bool ampere_is_regex(struct str pattern)
{
    return str_starts(pattern, STR("/")) && str_ends(pattern, STR("/"));
}

static void add_escaped(struct buffer *out, char c)
{
    if (!is_word_byte(c) && (unsigned char)c < 0x80)
        buffer_add_char(out, '\\');
    buffer_add_char(out, c);
}

static void add_wildcards(struct buffer *out, struct str pattern)
{
    buffer_add_char(out, '^');
    for (size_t i = 0; i < pattern.len; i++) {
        if (pattern.ptr[i] == '*')
            buffer_add(out, STR("(.*)"));
        else if (pattern.ptr[i] == '?')
            buffer_add(out, STR("(.)"));
        else
            add_escaped(out, pattern.ptr[i]);
    }
    buffer_add_char(out, '$');
}

static void number_groups(struct arena *arena, struct ampere_pattern *pattern)
{
    size_t count = regex_group_count(pattern->regex) + 1;
    bool *is_named = ARENA_ARRAY(arena, bool, count);

    for (size_t at = 0; (at = str_find(pattern->text, at, STR("(?"))) != NOT_FOUND; at++) {
        struct str name = str_leading_word(str_skip(pattern->text, at + strlen("(?<")));
        size_t group = regex_group_number(pattern->regex, str_copy(arena, name).ptr);

        if (group != NOT_FOUND)
            is_named[group] = true;
    }
    for (size_t group = 0; group < count; group++)
        if (!is_named[group])
            LIST_ADD(arena, &pattern->groups, group);
    for (size_t group = 0; group < count; group++)
        if (is_named[group])
            LIST_ADD(arena, &pattern->groups, group);
}

static const struct regex *finish_regex(struct arena *arena, struct buffer *source)
{
    struct regex_fault fault;
    const struct regex *regex = regex_compile(arena, buffer_str(source), 0, &fault);

    buffer_free(source);
    return regex;
}

struct ampere_pattern ampere_compile(struct arena *arena, struct str pattern)
{
    struct ampere_pattern compiled = {.text = pattern};
    struct buffer source = {0};

    buffer_add(&source, DOT_NET);
    if (ampere_is_regex(pattern))
        buffer_add(&source, pattern);
    else
        add_wildcards(&source, pattern);
    compiled.regex = finish_regex(arena, &source);
    if (compiled.regex)
        number_groups(arena, &compiled);
    return compiled;
}

/* One step of a `From` argument: a byte, or a part of the requested name. */
struct step {
    enum {
        STEP_BYTE,
        STEP_GROUP,
        STEP_BEFORE,
        STEP_AFTER,
        STEP_WHOLE
    } type;
    char byte;
    size_t group; /* by PCRE2's number */
};

static size_t group_called(struct arena *arena, const struct ampere_pattern *pattern,
                           struct str name)
{
    int64_t number;

    if (!str_to_int(name, &number))
        return regex_group_number(pattern->regex, str_copy(arena, name).ptr);
    return (uint64_t)number < pattern->groups.count ? pattern->groups.items[number] : NOT_FOUND;
}

/* Takes `1`, `{1}` or `{name}`, if there is such a group. */
static size_t take_group(struct arena *arena, const struct ampere_pattern *pattern,
                         struct str *text)
{
    struct str rest = *text;
    bool has_braces = str_take_prefix(&rest, STR("{"));
    size_t length = has_braces ? str_leading_word(rest).len : 0;

    while (!has_braces && is_digit(str_at(rest, length)))
        length++;
    if (!length || (has_braces && str_at(rest, length) != '}'))
        return NOT_FOUND;
    size_t group = group_called(arena, pattern, str_slice(rest, 0, length));
    if (group != NOT_FOUND)
        *text = str_skip(rest, length + has_braces);
    return group;
}

static struct step take_step(struct arena *arena, const struct ampere_pattern *pattern,
                             struct str *text)
{
    const struct {
        struct str sign;
        struct step step;
    } signs[] = {
        {STR("$"), {STEP_BYTE, '$'}},
        {STR("&"), {STEP_GROUP}},
        {STR("+"), {STEP_GROUP, .group = pattern->groups.items[pattern->groups.count - 1]}},
        {STR("`"), {STEP_BEFORE}},
        {STR("'"), {STEP_AFTER}},
        {STR("_"), {STEP_WHOLE}},
    };
    struct step byte = {STEP_BYTE, text->ptr[0]};

    *text = str_skip(*text, 1);
    if (byte.byte != '$')
        return byte;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (str_take_prefix(text, signs[i].sign))
            return signs[i].step;
    size_t group = take_group(arena, pattern, text);
    return group == NOT_FOUND ? byte : (struct step){STEP_GROUP, .group = group};
}

static struct span part_taken(const struct step *step, const struct matcher *matcher,
                              struct str name)
{
    struct span span = {0};

    matcher_group(matcher, step->group, &span);
    if (step->type == STEP_GROUP)
        return span;
    return span_of(step->type == STEP_AFTER ? span.end : 0,
                   step->type == STEP_BEFORE ? span.start : name.len);
}

struct ampere_expansion ampere_expand(struct arena *arena, const struct ampere_pattern *pattern,
                                      const struct matcher *matcher, struct str name,
                                      struct str input)
{
    struct ampere_expansion expansion = {0};
    struct buffer out = {0};

    while (input.len && out.len < LONGEST_PATH) {
        struct step step = take_step(arena, pattern, &input);
        size_t start = out.len;

        if (step.type == STEP_BYTE) {
            buffer_add_char(&out, step.byte);
            continue;
        }
        expansion.from = part_taken(&step, matcher, name);
        buffer_add(&out, str_slice(name, expansion.from.start, expansion.from.end));
        expansion.to = span_of(start, out.len);
        expansion.substitutions++;
    }
    expansion.text = buffer_finish(&out, arena);
    return expansion;
}

const struct regex *ampere_expansions(struct arena *arena, const struct ampere_pattern *pattern,
                                      struct str input)
{
    struct buffer source = {0};

    buffer_add(&source, DOT_NET);
    buffer_add(&source, STR("(?i)^"));
    while (input.len) {
        struct step step = take_step(arena, pattern, &input);

        if (step.type == STEP_BYTE)
            add_escaped(&source, step.byte);
        else
            buffer_add(&source, STR(".*"));
    }
    buffer_add_char(&source, '$');
    return finish_regex(arena, &source);
}
