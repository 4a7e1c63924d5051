#include "rules/suggestions.h"

#include "base/nearest.h"
#include "base/path.h"
#include "base/unicode.h"
#include "graph/handle.h"

/* Names compared for one graph: a fraction of a second, and plenty for any ordinary project. */
enum {
    MOST_COMPARISONS = 3000000,
    INNER_COMPARISONS = 1000 /* what a list of the names inside one file counts as */
};

struct suggestion_cache {
    size_t comparisons;
    struct map guesses;       /* by cause */
    struct map files_by_name; /* made on first need */
};

/* What was meant, apart from how it is written at any one reference. */
struct guess {
    struct str key;
    struct related place;
};

struct fallback readable_key(const struct link *link)
{
    struct fallback first = first_key(link->reference);

    if (link->state == LINK_MISSING && link->fallback)
        return *link->fallback;
    for (const struct fallback *key = &first; key; key = key->next)
        if (!key->key.space->is_opaque)
            return *key;
    return first;
}

struct str key_as_cause(struct arena *arena, struct key key)
{
    return str_format(arena, "%s\n%.*s\n%.*s", key.space->noun, STR_ARG(key.scope),
                      STR_ARG(key.text));
}

static struct guess guess_from_name(struct nearest nearest)
{
    const struct symbol *best = nearest.owner;

    if (!best || !best->asset)
        return (struct guess){nearest.best};
    return (struct guess){written_name(best->definition),
                          {best->asset->entry->path,
                           best->asset == best->file ? best->definition->span : WHOLE_FILE,
                           STR("the closest name")}};
}

/* "hero" for "hero.png" or "art/hero.png", and the other way round. */
static bool is_same_stem(struct str wanted, struct str candidate)
{
    return str_eq(path_name(wanted), candidate) || str_eq(wanted, path_stem(candidate)) ||
           str_eq(path_stem(wanted), candidate);
}

static struct guess guess_symbol(struct graph *graph, struct suggestion_cache *cache,
                                 struct key key)
{
    struct nearest nearest = {.wanted = key.text};

    cache->comparisons += graph->symbols.count;
    for (struct str words = str_from(key.space->built_in); words.len;)
        nearest_offer(&nearest, str_split(&words, ' '), NULL);
    for (size_t i = 0; i < graph->symbols.count; i++) {
        const struct symbol *symbol = graph->symbols.items[i];
        struct key other = symbol->definition->key;

        if (other.space != key.space || !symbol->asset || !str_eq(other.scope, key.scope))
            continue;
        if (is_same_stem(key.text, other.text))
            nearest = (struct nearest){key.text, other.text, symbol, 0};
        nearest_offer(&nearest, other.text, symbol);
    }
    return guess_from_name(nearest);
}

static const struct entry *file_named_elsewhere(struct graph *graph, struct suggestion_cache *cache,
                                                struct str name)
{
    for (size_t i = cache->files_by_name.index.count ? 0 : graph->files.count; i-- > 0;) {
        const struct entry *entry = graph->files.items[i]->entry;

        if (entry->type != ENTRY_FOLDER)
            *map_place(&graph->arena, &cache->files_by_name, entry->name) = (void *)entry;
    }
    return map_get(&cache->files_by_name, name);
}

static struct guess guess_from(const struct entry *entry, const char *reason)
{
    return entry ? (struct guess){entry->path, {entry->path, WHOLE_FILE, str_from(reason)}}
                 : (struct guess){0};
}

/* A sound is no likely stand-in for the image of the same name. */
static bool may_stand_for(struct str name, struct str wanted)
{
    unsigned kind = kind_by_extension(wanted);
    bool is_media = kind & (KIND_TEXTURE | KIND_SOUND | KIND_FONT);

    return !is_media || kind_by_extension(name) == kind;
}

static struct guess guess_path(struct graph *graph, struct suggestion_cache *cache, struct str path)
{
    struct str tidy = path_tidy(&graph->arena, str_replace_char(&graph->arena, path, '\\', '/'));
    const struct listing *siblings =
        tree_list(graph->tree, tree_find(graph->tree, path_folder(tidy)));
    struct nearest nearest = {.wanted = path_name(tidy)};
    const struct entry *other_format = NULL;

    cache->comparisons += siblings->count;
    for (const struct entry *e = siblings->entries; e != listing_end(siblings); e++) {
        const struct file *file = graph_find_file(graph, e);

        if (e->type == ENTRY_FOLDER || (file && file->scheme))
            continue;
        /* The second is a name that was written with the extension that the engine adds. */
        if (str_eq(e->name, nearest.wanted) || str_eq(e->name, path_stem(tidy)))
            return guess_from(e, "the file that is meant");
        if (str_eq(path_stem(e->name), path_stem(tidy)) && may_stand_for(e->name, tidy))
            other_format = e;
        nearest_offer(&nearest, e->name, e);
    }
    const struct entry *moved = file_named_elsewhere(graph, cache, nearest.wanted);
    if (moved)
        return guess_from(moved, "a file of that name is here");
    return other_format ? guess_from(other_format, "it has another extension")
                        : guess_from(nearest.owner, "the closest name");
}

static const struct guess *guess_for(struct graph *graph, struct suggestion_cache *cache,
                                     struct key key)
{
    void **place = map_place(&graph->arena, &cache->guesses, key_as_cause(&graph->arena, key));

    if (*place)
        return *place;
    struct guess *guess = *place = ARENA_NEW(&graph->arena, struct guess);
    if (cache->comparisons < MOST_COMPARISONS)
        *guess = key.space == &path_space ? guess_path(graph, cache, key.text)
                                          : guess_symbol(graph, cache, key);
    return guess;
}

/* The first name that differs only before its last slash was most likely moved. */
static void offer_name(void *context, struct str name, const struct symbol *symbol)
{
    struct nearest *nearest = context;
    struct str last = path_name(nearest->wanted);

    if (nearest->best.len && str_eq(path_name(nearest->best), last))
        return;
    if (str_eq(path_name(name), last) && !str_eq(name, nearest->wanted))
        *nearest = (struct nearest){nearest->wanted, name, symbol};
    else
        nearest_offer(nearest, name, symbol);
}

/* What a namespace lists may differ from link to link, so these guesses are not kept. */
static bool guess_listed(struct graph *graph, struct suggestion_cache *cache,
                         const struct link *link, struct key key, struct guess *guess)
{
    struct nearest nearest = {.wanted = key.text};

    if (!key.space->list_names)
        return false;
    if (cache->comparisons >= MOST_COMPARISONS)
        return true;
    cache->comparisons += key.space->is_inner ? INNER_COMPARISONS : graph->symbols.count;
    if (!key.space->list_names(graph->views[link->part], link, offer_name, &nearest))
        return false;
    *guess = guess_from_name(nearest);
    return true;
}

struct suggestion suggest_for(struct graph *graph, const struct link *link)
{
    struct fallback readable = readable_key(link);
    struct guess guess = {0};

    if (readable.key.space->is_opaque || link->site->is_made_elsewhere)
        return (struct suggestion){0};
    if (!graph->internal.suggestions)
        graph->internal.suggestions = ARENA_NEW(&graph->arena, struct suggestion_cache);
    if (!guess_listed(graph, graph->internal.suggestions, link, readable.key, &guess))
        guess = *guess_for(graph, graph->internal.suggestions, readable.key);
    if (!guess.key.len || str_eq(guess.key, link->from->entry->path))
        return (struct suggestion){0};
    struct suggestion suggestion = {guess.key, guess.key, guess.place};
    if (readable.key.space == &path_space &&
        !spell_path(&graph->arena, readable.spelling, guess.key, &suggestion.written))
        suggestion.written = STR("");
    return suggestion;
}

struct suggestion view_suggestion(const struct view *view, const struct link *link)
{
    return suggest_for(graph_behind(view->handle), link);
}
