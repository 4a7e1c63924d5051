#include "engines/custom/learner.h"

#include "base/buffer.h"
#include "base/nearest.h"

size_t count_of_items(const struct node *node)
{
    return node_is(node, NODE_LIST) ? node->count : node != NULL;
}

const struct node *item_of(const struct node *node, size_t index)
{
    return node_is(node, NODE_LIST) ? node_item(node, index) : node;
}

size_t learn_line(struct learner *l, enum line_type type, struct span span, struct str text)
{
    LIST_ADD(
        l->arena, &l->lessons->lines,
        (struct line){type, text, l->preset ? l->preset->name->span : span, l->preset, l->entry});
    return l->lessons->lines.count - 1;
}

void learn_globs(struct learner *l, const struct node *globs, struct file_set *set)
{
    config_read_globs(l->r, globs, &set->globs);
    set->first_line = l->lessons->lines.count;
    for (size_t i = 0; i < set->globs.count; i++)
        learn_line(l, LINE_GLOB, set->globs.items[i].span, set->globs.items[i].source);
}

size_t learn_entry(struct learner *l, const struct node *globs, const char *key,
                   struct file_set *set)
{
    struct buffer name = {0};

    buffer_add(&name, str_from(key));
    for (size_t i = 0; i < count_of_items(globs); i++)
        buffer_format(&name, "%s%.*s", i ? ", " : " ", STR_ARG(item_of(globs, i)->text));
    l->entry = l->lessons->lines.count;
    learn_line(l, LINE_ENTRY, node_mark(globs), buffer_finish(&name, l->arena));
    learn_globs(l, globs, set);
    return l->entry;
}

const struct node *learn_required(struct learner *l, const struct node *map, const char *key,
                                  const char *what)
{
    const struct node *value = config_get(map, key);

    if (!count_of_items(value))
        config_fail(l->r, map, STR(""), "%s needs '%s'", what, key);
    return value;
}

unsigned learn_choice(struct learner *l, const struct node *node, const char *words,
                      const char *what, unsigned absent)
{
    struct str rest = str_from(words);
    unsigned index = 0;

    if (!node || !config_expect_word(l->r, node, words, what))
        return absent;
    while (!str_eq(str_split(&rest, ' '), node->text))
        index++;
    return index;
}

bool learn_flag(struct learner *l, const struct node *map, const char *key)
{
    const struct node *flag = config_get(map, key);

    if (str_among(node_string(flag), YAML_TRUE " " YAML_FALSE))
        return str_among(flag->text, YAML_TRUE);
    config_expect_word(l->r, flag, "false true", "true or false");
    return false;
}

/* Points into a scalar, unless escapes or folding have moved its bytes. */
static struct node place_in(const struct node *node, size_t offset)
{
    struct node place = *node;

    if (node->span.end - node->span.start == node->text.len + 2 * (size_t)node->is_quoted)
        place.span.start += (uint32_t)offset + node->is_quoted;
    return place;
}

static struct str selector_help(struct learner *l, struct str source)
{
    struct str mended = str_concat(l->arena, str_starts(source, STR(".")) ? STR("$") : STR("$."),
                                   str_skip(source, str_starts(source, STR("$"))));
    struct jsonpath_fault fault;

    if (!str_starts(source, STR("$.")) && jsonpath_compile(l->arena, mended, &fault))
        return did_you_mean(l->arena, mended);
    return STR("selectors are JSONPath, like \"$.items[*].icon\" or \"$..sprite\"");
}

const struct jsonpath *learn_selector(struct learner *l, const struct node *node,
                                      enum format format)
{
    struct jsonpath_fault fault;

    if (!node || !config_expect(l->r, node, NODE_STRING, "a selector"))
        return NULL;
    if (format == FORMAT_TEXT)
        config_fail(l->r, node, STR("use 'regex' alone, or another 'format'"),
                    "a selector cannot look into 'format: text'");
    if (format == FORMAT_STRINGS)
        config_fail(l->r, node, STR("use 'after', 'ending' or 'regex', or another 'format'"),
                    "a selector cannot look into 'format: strings'");
    const struct jsonpath *path = jsonpath_compile(l->arena, node->text, &fault);
    if (!path) {
        struct node place = place_in(node, fault.offset);

        config_fail(l->r, &place, selector_help(l, node->text), "'%.*s' is not a selector: %s",
                    STR_ARG(node->text), fault.message);
    }
    return path;
}

const struct regex *learn_pattern(struct learner *l, const struct node *node)
{
    struct regex_fault fault;

    if (!node || !config_expect(l->r, node, NODE_STRING, "a pattern"))
        return NULL;
    const struct regex *regex = regex_compile(l->arena, node->text, 0, &fault);
    if (!regex) {
        struct node place = place_in(node, fault.offset);

        config_fail(l->r, &place,
                    STR("patterns are PCRE2; put '\\' before a sign that stands for itself"),
                    "'%.*s' is not a pattern: %.*s", STR_ARG(node->text), STR_ARG(fault.message));
    }
    return regex;
}

static struct extractor make_extractor(struct learner *l, const struct node *at,
                                       const struct node *pattern, enum format format)
{
    struct extractor extractor = {.at = learn_selector(l, at, format)};
    const struct node *named_by = at ? at : pattern;

    extractor.regex = learn_pattern(l, pattern);
    extractor.takes_tokens = format == FORMAT_STRINGS;
    if (pattern && extractor.regex && !regex_group_count(extractor.regex))
        config_fail(l->r, pattern, STR("put ( ) around the part that is the value"),
                    "the pattern '%.*s' has no group", STR_ARG(pattern->text));
    if (named_by)
        extractor.line =
            learn_line(l, at ? LINE_SELECTOR : LINE_PATTERN, named_by->span, named_by->text);
    return extractor;
}

str_list learn_words(struct learner *l, const struct node *words, const char *what)
{
    str_list list = {0};

    for (size_t i = 0; i < count_of_items(words); i++)
        if (config_expect(l->r, item_of(words, i), NODE_STRING, what))
            LIST_ADD(l->arena, &list, item_of(words, i)->text);
    return list;
}

static void learn_token_filters(struct learner *l, const struct node *map,
                                struct extractor *extractor)
{
    const struct node *after = config_get(map, "after");
    const struct node *argument = config_get(map, "argument");
    const struct node *named_by = after ? after : config_get(map, "ending");
    int64_t place = 0;

    extractor->after = learn_words(l, after, "a key");
    for (size_t i = 0; !extractor->endings.count && i < extractor->after.count; i++)
        LIST_ADD(l->arena, &l->lessons->token_keys, extractor->after.items[i]);
    if (argument && (!str_to_int(node_string(argument), &place) || place < 1 || place > UINT16_MAX))
        config_fail(l->r, argument, STR("write 1 for the first"), "'argument' must be a number");
    extractor->argument = (unsigned)place;
    if (extractor->regex)
        return;
    if (!count_of_items(named_by)) {
        config_fail(l->r, map, STR("for example, write 'ending: [.png, .ogg]'"),
                    "this entry needs 'after', 'ending' or 'regex', to say which values");
        return;
    }
    struct buffer name = {0};
    for (size_t i = 0; i < count_of_items(named_by); i++)
        buffer_format(&name, "%s%.*s",
                      i       ? ", "
                      : after ? "after "
                              : "ending ",
                      STR_ARG(item_of(named_by, i)->text));
    extractor->line =
        learn_line(l, LINE_PATTERN, node_mark(named_by), buffer_finish(&name, l->arena));
}

static void refuse_token_filters(struct learner *l, const struct node *map)
{
    static const char *const keys[] = {"after", "argument", "joined"};

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (config_get(map, keys[i]))
            config_fail(l->r, config_get(map, keys[i]), STR(""), "'%s' needs 'format: strings'",
                        keys[i]);
}

struct extractor learn_extractor(struct learner *l, const struct node *map, enum format format)
{
    struct extractor extractor =
        make_extractor(l, config_get(map, "at"), config_get(map, "regex"), format);

    extractor.skip = learn_pattern(l, config_get(map, "skip"));
    extractor.takes_keys = learn_flag(l, map, "keys");
    extractor.takes_tails = learn_flag(l, map, "joined");
    extractor.endings = learn_words(l, config_get(map, "ending"), "an ending");
    if (format == FORMAT_STRINGS)
        learn_token_filters(l, map, &extractor);
    else
        refuse_token_filters(l, map);
    if (!extractor_is_set(&extractor))
        config_fail(l->r, map, STR(""), "this entry needs 'at' or 'regex', to say which values");
    if (extractor.takes_keys && !extractor.at)
        config_fail(l->r, config_get(map, "keys"), STR(""), "'keys' needs 'at'");
    return extractor;
}

struct extractor learn_field(struct learner *l, const struct node *node, enum format format)
{
    if (!node)
        return (struct extractor){0};
    return format == FORMAT_TEXT || format == FORMAT_STRINGS
               ? make_extractor(l, NULL, node, format)
               : make_extractor(l, node, NULL, format);
}
