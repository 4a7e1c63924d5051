/* data/locale.yaml, and the data/hints.yaml of 1.2 (read_locale and read_hints in File_IO.cpp). */
#include "engines/sosage/reading.h"

enum {
    MOST_LOCALES = 256
};

static void report_gap(struct context *c, const struct node *entry, struct str locale)
{
    struct arena *arena = c->r->arena;
    const struct node *first_key = entry->count ? entry->members[0].key : NULL;

    sosage_report(
        c, (struct finding){
               .rule = RULE_MISSING_TRANSLATION,
               .severity = SEVERITY_ERROR,
               .span = node_mark(first_key ? first_key : entry),
               .target = locale,
               .cause = locale,
               .message =
                   str_format(arena, "this entry has no '%.*s' text, so the game quits at start-up",
                              STR_ARG(locale)),
               .help = str_format(arena, "add a line '%.*s: ...' to the entry", STR_ARG(locale)),
           });
}

/* A line's detail is the span of a translation with no space, which no phone number may have. */
static void read_entry(struct context *c, struct translations *translations,
                       const struct node *entry)
{
    const struct node *key = node_find(entry, translations->locales.items[0]);
    const struct span *one_word = NULL;

    for (size_t i = 0; i < translations->locales.count; i++) {
        const struct node *text = node_find(entry, translations->locales.items[i]);

        if (!text)
            report_gap(c, entry, translations->locales.items[i]);
        else if (i && !one_word && !str_contains(text->text, STR(" ")))
            one_word = arena_copy(c->r->keep, &text->span, 1, sizeof text->span);
    }
    translations->is_whole &= key != NULL;
    if (key)
        emit_definition(c->r, &(struct definition){
                                  .key = {.space = &sosage_lines, .text = key->text},
                                  .span = node_mark(key),
                                  .detail = one_word,
                              });
}

static bool read_locales(struct context *c, const struct node *locales, str_list *ids)
{
    bool has_fallback = false;

    if (locales->count > MOST_LOCALES) {
        emit_too_large(c->r, node_mark(locales),
                       str_format(c->r->arena, "it has more than %d locales", MOST_LOCALES));
        return false;
    }
    for (size_t i = 0; i < locales->count; i++) {
        const struct node *id = node_get(node_item(locales, i), "id");

        if (!node_is_scalar(id))
            return false;
        has_fallback |= str_is(id->text, "en_US");
        LIST_ADD(c->r->keep, ids, str_copy(c->r->keep, id->text));
    }
    if (!has_fallback)
        sosage_reject(c, SEVERITY_WARNING, locales, "add a locale with the id 'en_US'",
                      "no locale is 'en_US', which the engine picks for players of any other "
                      "language");
    return true;
}

static void read_locale(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const struct node *locales = node_get(visit->node, "locales");
    const struct node *lines = node_get(visit->node, "lines");
    struct translations *translations = ARENA_NEW(c->r->keep, struct translations);

    if (!node_length(locales) || !read_locales(c, locales, &translations->locales))
        return;
    translations->is_whole = lines;
    for (size_t i = 0; i < node_length(lines); i++)
        read_entry(c, translations, node_item(lines, i));
    c->notes->translations = translations;
}

static const struct shape locales = {
    .type = SHAPE_LIST,
    .least_items = 1,
    .item = MAP_OF(NEED("id", &sosage_word), NEED("description", &sosage_word)),
};

const struct shape sosage_locale = {
    MAP_MEMBERS(NEED("locales", &locales), NEED("lines", LIST_OF(NULL))),
    .visit = read_locale,
};

static void read_hint_id(const struct visit *visit)
{
    sosage_define(context_of(visit), item_key(visit->node->text), node_mark(visit->node),
                  TRAIT_HINT);
}

static const struct shape hint_id = {.type = SHAPE_TEXT, .visit = read_hint_id};

static void read_hints(const struct visit *visit)
{
    context_of(visit)->notes->hides_items = !node_get(visit->node, "hints");
}

const struct shape sosage_hints = {
    MAP_MEMBERS(NEED("hints", LIST_OF(MAP_OF(NEED("id", &hint_id), NEED("question", &sosage_text),
                                             NEED("answer", &sosage_text))))),
    .visit = read_hints,
};
