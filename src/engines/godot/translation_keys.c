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
        if (!end && (text.ptr[i] == '_' || text.ptr[i] == '.') && is_letter(str_at(text, i + 1)))
            end = i;
    }
    return is_letter(str_at(text, 0)) ? str_slice(text, 0, end) : STR("");
}

/* The translations in one file. */
struct catalog {
    LIST(uint64_t) keys;   /* the str_hash of each in a .po file; those of a table are symbols */
    struct index prefixes; /* likewise, of "MENU" for "MENU_START" */
};

/* Every locale has a .po file with the same keys, and that many symbols would slow down linking. */
void godot_define_translation_key(struct reader *r, struct literal key)
{
    struct catalog *catalog = godot_facts(r)->catalog;
    struct str prefix = prefix_of(key.text);

    if (!catalog)
        catalog = godot_facts(r)->catalog = ARENA_NEW(r->keep, struct catalog);
    if (prefix.len)
        index_add(r->keep, &catalog->prefixes, str_hash(prefix, 0));
    if (r->role == GODOT_CATALOG)
        LIST_ADD(r->keep, &catalog->keys, str_hash(key.text, 0));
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
    struct index keys; /* of the first `indexed_count` of them */
    size_t indexed_count;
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

static struct catalogs *catalogs_of(const struct view *view)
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
         link = next_link(link))
        if (link->part == view->part && link->reference && link->site->tag == USE_TRANSLATION)
            catalogs->is_whole &= has_read_source(view, link);
    return catalogs;
}

/* The first file mostly has the key, so the others are indexed only on a miss. */
static bool has_key(struct arena *arena, struct catalogs *catalogs, struct str key)
{
    uint64_t hash = str_hash(key, 0);

    while (!index_has(&catalogs->keys, hash) && catalogs->indexed_count < catalogs->all.count) {
        const struct catalog *catalog = catalogs->all.items[catalogs->indexed_count++];

        for (size_t i = 0; i < catalog->keys.count; i++)
            index_add(arena, &catalogs->keys, catalog->keys.items[i]);
    }
    return index_has(&catalogs->keys, hash);
}

/* In code any key of that style will do, and in a scene one with the same prefix. */
static bool is_like_other_keys(const struct catalogs *catalogs, struct str key, bool is_in_code)
{
    struct str prefix = prefix_of(key);

    for (size_t i = 0; prefix.len && i < catalogs->all.count; i++) {
        const struct index *prefixes = &catalogs->all.items[i]->prefixes;

        if (is_in_code ? prefixes->count > 0 : index_has(prefixes, str_hash(prefix, 0)))
            return true;
    }
    return false;
}

static struct resolution resolve_key(const struct view *view, const struct link *link)
{
    struct str key = link->reference->key.text;
    bool is_in_code = link->site == &key_in_code;

    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    struct catalogs *catalogs = catalogs_of(view);
    if (has_key(view->arena, catalogs, key))
        return (struct resolution){LINK_FOUND};
    /* A translation that is lost or does not parse has a finding of its own. */
    if (!catalogs->is_whole)
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message = str_format(
            view->arena, "no translation has the key '%.*s', so players see the key itself%s",
            STR_ARG(utf8_clip(key, 80)), is_in_code ? "" : " unless code sets another text"),
        .help = STR("add it to the translations, or write the key that they have"),
    };
    return is_like_other_keys(catalogs, key, is_in_code) && !godot_is_from_add_on(view, link) &&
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
