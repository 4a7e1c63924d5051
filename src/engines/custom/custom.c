/* The engine's row, and how it resolves references. */
#include "engines/custom/custom.h"

#include "base/path.h"
#include "engines/custom/conditions.h"
#include "engines/custom/doubts.h"
#include "engines/custom/kinds.h"

struct custom_cache {
    struct map host_guids; /* the built-in engine's GUIDs, in our spelling, to their symbols */
    struct wildcard_index wildcards;
    struct string_doubts doubts;
    const struct file *const *witnesses;      /* see conditions_find_witnesses */
    LIST(struct implied_use) further_matches; /* a link leads only to the first */
};

/* The view of the built-in engine beside us, if it has GUIDs; else null. */
static const struct view *host_with_guids(const struct view *view)
{
    const struct view *host = view->graph->views[0];

    return !custom_is_alone(view->part) && host->guids ? host : NULL;
}

static const struct symbol *find_host_guid(const struct view *view, const struct view *host,
                                           struct str guid)
{
    struct map *symbols = &((struct custom_cache *)view->cache)->host_guids;

    /* The empty key marks the map as filled. */
    if (map_add(view->arena, symbols, STR("")))
        for (size_t i = 0; i < view->graph->symbols.count; i++) {
            const struct symbol *symbol = view->graph->symbols.items[i];

            if (symbol->definition->key.space == host->guids)
                *map_place(view->arena, symbols,
                           guid_key(view->arena, written_name(symbol->definition))) =
                    (void *)symbol;
        }
    return guid.len ? map_get(symbols, guid) : NULL;
}

static struct resolution resolve_guid(const struct view *view, const struct link *link)
{
    const struct view *host = host_with_guids(view);

    if (!host || link->symbol)
        return as_looked_up(link);
    const struct symbol *symbol = find_host_guid(view, host, link->reference->key.text);
    if (symbol)
        return resolved_to(symbol);
    if (graph_is_open(view->graph, host->guids, STR("")))
        return resolved_as(view, link, LINK_OPEN, NULL);
    return host->guids->resolve ? host->guids->resolve(host, link) : as_looked_up(link);
}

/* The template's folder; if that is the project's root, the first folder of the value. */
static bool has_folder(const struct graph *graph, const struct reference_rule *rule, struct key key,
                       const struct spelling *spelling)
{
    if (rule->needs_own_folder && !str_contains(key.text, STR("*")))
        return tree_find_folded(graph->tree, path_folder(key.text));
    if (!spelling || str_contains(spelling->folder, STR("*")))
        return true;
    if (!str_eq(spelling->folder, graph->root->path))
        return tree_find_folded(graph->tree, spelling->folder);
    size_t slash = str_find_char(key.text, spelling->folder.len + 1, '/');
    return slash == NOT_FOUND || tree_find_folded(graph->tree, str_slice(key.text, 0, slash));
}

/* Speaks of the first template whose folder exists, or of none if the target lives elsewhere. */
static struct resolution resolve_by_folder(const struct view *view, const struct link *link,
                                           const struct reference_rule *rule)
{
    static const struct explanation handed_over = {
        .doubt = "its folder is gone too, so a library may have it now"};
    const struct graph *graph = view->graph;
    const struct fallback *other = link->reference->fallback;

    if (has_folder(graph, rule, link->reference->key, link->reference->spelling))
        return as_looked_up(link);
    /* A later template with a wildcard is a last resort, and says nothing about folders. */
    while (other && (str_contains(other->key.text, STR("*")) ||
                     !has_folder(graph, rule, other->key, other->spelling)))
        other = other->next;
    /* A rule with conditions says for itself when a library may have taken the file over. */
    if (!other && base_had_target(view, link))
        return (struct resolution){LINK_MISSING,
                                   .explanation = rule->unsure_if.count ? NULL : &handed_over};
    return (struct resolution){other ? LINK_MISSING : LINK_UNVERIFIED, .fallback = other};
}

static bool is_in_deeper_root(const struct custom_settings *settings, const struct file *file)
{
    struct str path = path_below(file->entry->path, settings->root);

    while (path.len && !map_get(&settings->all_deeper_roots, path))
        path = path_folder(path);
    return path.len;
}

/* Whether the line that stated the reference has it checked in this file at all. */
static bool is_checked(const struct custom_settings *settings, const struct reference_rule *rule,
                       const struct link *link)
{
    const struct preset_use *preset = settings->lessons->lines.items[rule->values.line].preset;

    /* From the wrong root every path would be missing. */
    if (preset && custom_meant_root(settings, preset).len &&
        is_in_deeper_root(settings, link->from))
        return false;
    return !rule->only_if_used || link->from->is_reached;
}

/* Null for the path that a sidecar records. Every other site is a part of a rule. */
static const struct reference_rule *rule_of(const struct link *link)
{
    const struct site *site = link->site;

    if (site->tag == SITE_OF_PART)
        return (const void *)((const char *)site - offsetof(struct reference_rule, mention));
    return site->is_weak ? NULL : (const struct reference_rule *)site;
}

static struct resolution resolve_to_matches(const struct view *view, const struct link *link,
                                            const struct fallback *key,
                                            const struct wildcard_matches *matches)
{
    struct custom_cache *cache = view->cache;
    const struct entry *first = matches->entries.items[0];
    const struct fallback *filled = wildcards_fill(view->arena, key, first->path);
    struct fallback *taken = arena_copy(view->arena, filled ? filled : key, 1, sizeof *key);

    /* A new value would have to fit all the files, so `mv` cannot write one. */
    if (!filled || matches->entries.count > 1)
        taken->spelling = NULL;
    for (size_t i = 1; i < matches->entries.count; i++)
        LIST_ADD(view->arena, &cache->further_matches,
                 (struct implied_use){link->from, view_file(view, matches->entries.items[i])});
    return (struct resolution){matches->has_wrong_case ? LINK_WRONG_CASE : LINK_FOUND,
                               view_file(view, first), .fallback = taken};
}

/* The core took each `*` for a letter. A template before the one that it found comes first. */
static struct resolution resolve_wildcards(const struct view *view, const struct link *link,
                                           const struct reference_rule *rule)
{
    struct custom_cache *cache = view->cache;
    struct resolution best = as_looked_up(link);
    struct fallback first = first_key(link->reference);
    size_t place = 0;

    for (const struct fallback *key = &first; key; key = key->next) {
        const struct path_template *template =
            &rule->templates.items[place++ % rule->templates.count];

        if (link->state == LINK_FOUND && (!link->fallback || key == link->fallback))
            break;
        if (!template->has_wildcards)
            continue;
        const struct wildcard_matches *matches =
            wildcards_find(&cache->wildcards, key->key.text, template->is_folder);
        if (matches->entries.count && !matches->has_wrong_case)
            return resolve_to_matches(view, link, key, matches);
        if (matches->entries.count && best.state == LINK_MISSING)
            best = resolve_to_matches(view, link, key, matches);
    }
    return best;
}

/* A list may give the value as it is written, or the path that it leads to. */
static bool is_among(const struct view *view, const struct link *link, const struct name_set *names)
{
    const struct custom_settings *settings = view->settings;
    struct fallback first = first_key(link->reference);

    for (const struct fallback *key = &first; key; key = key->next)
        if (name_set_has(view->arena, names, path_below(key->key.text, settings->root)))
            return true;
    return name_set_has(view->arena, names, link->reference->written);
}

static bool is_provided(const struct view *view, const struct link *link,
                        const struct reference_rule *rule)
{
    const struct custom_settings *settings = view->settings;

    return is_among(view, link, &rule->provided) ||
           (rule->provided_by &&
            is_among(view, link, map_get(&settings->provided_lists, rule->provided_by->text)));
}

struct resolution custom_resolve(const struct view *view, const struct link *link)
{
    static const struct explanation unsure = {.doubt = CONFIG_NAME " lists it as 'unsure'"};
    struct custom_cache *cache = view->cache;
    const struct reference_rule *rule = rule_of(link);
    struct resolution resolution =
        link->reference->key.space == &custom_guids ? resolve_guid(view, link) : as_looked_up(link);

    if (!rule)
        return resolution;
    if (rule->has_wildcards)
        resolution = resolve_wildcards(view, link, rule);
    if (resolution.state == LINK_WRONG_CASE && rule->ignores_case &&
        !str_contains(link->reference->written, STR("\\")))
        resolution.state = LINK_FOUND;
    if (link->site->is_mention)
        return resolution;
    if (resolution.state != LINK_FOUND && is_provided(view, link, rule))
        return (struct resolution){LINK_PROVIDED, resolution.to};
    if (resolution.state == LINK_MISSING && !resolution.explanation && rule->needs_folder)
        resolution = resolve_by_folder(view, link, rule);
    if (resolution.state == LINK_MISSING && is_among(view, link, &rule->unsure))
        resolution.explanation = &unsure;
    if (resolution.state == LINK_MISSING)
        resolution = conditions_apply(view, cache->witnesses, link, rule, resolution);
    if (resolution.state == LINK_MISSING && !resolution.explanation)
        resolution.explanation = doubt_about_string(&cache->doubts, link, rule);
    if (!is_checked(view->settings, rule, link))
        resolution.state = LINK_IGNORED;
    resolution.is_companion = rule->is_companion && resolution.to;
    return resolution;
}

static void *prepare(const struct view *view)
{
    const struct custom_settings *settings = view->settings;
    struct custom_cache *cache = ARENA_NEW(view->arena, struct custom_cache);

    cache->wildcards = (struct wildcard_index){view, &settings->entries};
    cache->doubts.wildcards = &cache->wildcards;
    cache->witnesses = conditions_find_witnesses(view);
    return cache;
}

/* With no built-in engine, only its extension says what a target should hold. */
static void imply_by_extension(struct derivation *out, const struct file *file)
{
    struct file_traits traits = {.kind = file->kind ? file->kind
                                                    : kind_by_extension(file->entry->name)};

    if (!file->formats && traits.kind & MEDIA_KINDS)
        traits.formats = formats_by_extension(file->entry->name);
    if (traits.kind != file->kind || traits.formats)
        imply_traits(out, file, traits);
}

static void derive(const struct view *view, struct derivation *out)
{
    const struct custom_cache *cache = view->cache;

    for (size_t i = 0; i < cache->further_matches.count; i++)
        imply_use(out, cache->further_matches.items[i].from, cache->further_matches.items[i].to);
    for (size_t i = 0; custom_is_alone(view->part) && i < view->graph->files.count; i++)
        for (const struct link *link = view->graph->files.items[i]->links; link;
             link = next_link(link))
            if (link->to && link->reference && !link->site->is_mention)
                imply_by_extension(out, link->to);
    for (size_t i = 0; i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];

        if (!reading->file->is_reached && source_summary_of(view, reading)->only_if_used)
            imply_ignored(out, reading);
    }
    custom_tally_lines(view, out);
}

const struct engine custom_engine = {
    .name = "custom",
    .title = "custom",
    .learn = custom_learn,
    .configure = custom_configure,
    .read = custom_read,
    .prepare = prepare,
    .resolve_path = custom_resolve,
    .derive = derive,
    .checks = (engine_check *const[]){custom_check_lines, custom_check_id_cycles,
                                      custom_check_silence, NULL},
};
