/*
 * The keys that code and scenes ask the translations for. The engine shows a key that it cannot
 * find as it is. That is a fault for "MENU_START", but "Start" may only be waiting for its
 * translator, and is reported only if a change takes its entry away.
 */
#include "base/unicode.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

static const struct site key_in_code = {.missing = SEVERITY_WARNING};
/* Code often replaces the text that a scene gives a label. */
static const struct site key_in_scene = {.missing = SEVERITY_WARNING};

/* The word that a key such as "MENU_START" or "menu.start" begins with; empty for other texts. */
static struct str prefix_of(struct str text)
{
    size_t end = 0;

    for (size_t i = 0; i < text.len; i++) {
        if (!is_word_byte(text.ptr[i]) && text.ptr[i] != '.')
            return STR("");
        if (!end && is_one_of(text.ptr[i], "_.") && is_letter(str_at(text, i + 1)))
            end = i;
    }
    return is_letter(str_at(text, 0)) ? str_slice(text, 0, end) : STR("");
}

/* Every locale has a catalog with the same keys, and that many symbols would slow down linking. */
void godot_define_translation_key(struct reader *r, struct literal key)
{
    struct catalog *catalog = godot_facts(r)->catalog;
    struct str prefix = prefix_of(key.text);

    if (!catalog)
        catalog = godot_facts(r)->catalog = ARENA_NEW(r->keep, struct catalog);
    if (prefix.len)
        index_add(r->keep, &catalog->prefixes, str_hash(prefix, 0));
    if (r->role == GODOT_CATALOG)
        index_add(r->keep, &catalog->keys, str_hash(key.text, 0));
    else
        emit_definition(r, &(struct definition){.key = {&godot_translation_keys, .text = key.text},
                                                .span = key.span});
}

static void refer(struct reader *r, const struct site *site, struct literal key)
{
    if (godot_settings(r)->has_translations && key.text.len)
        emit_reference(r, &(struct reference){.site = site,
                                              .key = {&godot_translation_keys, .text = key.text},
                                              .span = key.span});
}

void godot_refer_to_key_in_code(struct reader *r, struct literal key)
{
    refer(r, &key_in_code, key);
}

void godot_refer_to_key_in_scene(struct reader *r, struct str property, struct literal text)
{
    if (godot_settings(r)->has_translations &&
        (str_ends(property, STR("/text")) ||
         str_among(property, "text title tooltip_text hint_tooltip placeholder_text dialog_text "
                             "window_title ok_button_text cancel_button_text")))
        refer(r, &key_in_scene, text);
}

struct catalogs {
    LIST(const struct catalog *) all;
    bool is_whole; /* we have read the keys of each translation that the settings list */
};

static bool has_read_source(const struct view *view, const struct link *translation)
{
    struct str path =
        translation->to ? translation->to->entry->path : translation->reference->key.text;
    struct key output = {&godot_outputs, .text = godot_res_path(view->arena, view->settings, path)};
    const struct symbol *table = graph_lookup(view->graph, output);

    return godot_facts_of(view, table ? table->asset : translation->to)->catalog;
}

static const struct catalogs *catalogs_of(const struct view *view)
{
    struct godot_cache *cache = view->cache;
    const struct graph *graph = view->graph;

    if (cache->catalogs)
        return cache->catalogs;
    struct catalogs *catalogs = cache->catalogs = ARENA_NEW(view->arena, struct catalogs);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct catalog *catalog = godot_facts_of(view, graph->files.items[i])->catalog;

        if (catalog)
            LIST_ADD(view->arena, &catalogs->all, catalog);
    }
    catalogs->is_whole = godot_has_read_settings(view);
    for (const struct link *link = graph_find_file(graph, graph->main_file)->links; link;
         link = link->next)
        if (link->part == view->part && link->reference &&
            link->reference->site->tag == USE_TRANSLATION)
            catalogs->is_whole &= has_read_source(view, link);
    return catalogs;
}

static struct resolution resolve_key(const struct view *view, const struct link *link)
{
    struct str key = link->reference->key.text;
    struct str prefix = prefix_of(key);
    bool is_in_code = link->reference->site == &key_in_code;
    bool has_such_keys = false;

    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    const struct catalogs *catalogs = catalogs_of(view);
    for (size_t i = 0; i < catalogs->all.count; i++) {
        const struct catalog *catalog = catalogs->all.items[i];

        if (index_has(&catalog->keys, str_hash(key, 0)))
            return (struct resolution){LINK_FOUND};
        has_such_keys |= is_in_code ? catalog->prefixes.count > 0
                                    : index_has(&catalog->prefixes, str_hash(prefix, 0));
    }
    /* A translation that is lost or does not parse has a finding of its own. */
    if (!catalogs->is_whole)
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message = str_format(
            view->arena, "no translation has the key '%.*s', so players see the key itself%s",
            STR_ARG(utf8_clip(key, 80)), is_in_code ? "" : " unless code sets another text"),
        .help = STR("add it to the translations, or write the key that they have"),
    };
    return prefix.len && has_such_keys && !godot_is_from_add_on(view, link) &&
                   !(project_effects(scenes_of(view), true) & ADDS_TRANSLATIONS)
               ? resolved_as(view, link, LINK_MISSING, &why)
               : resolved_in_doubt(view, &why);
}

const struct space godot_translation_keys = {
    .noun = "translation",
    .key_noun = "key",
    .missing_rule = RULE_MISSING_TRANSLATION,
    .is_inner = true,
    .resolve = resolve_key,
    .resolves_last = true,
};
