#include "lsp/offers.h"

#include "base/path.h"

struct offer_collector {
    struct arena *arena;
    const struct analysis *analysis;
    const struct link *link;
    struct fallback key; /* of the link */
    offer_list offers;
    struct map seen;
};

static void add_offer(struct offer_collector *collector, struct offer offer)
{
    if (offer.name.len && map_add(collector->arena, &collector->seen, offer.name))
        LIST_ADD(collector->arena, &collector->offers, offer);
}

static void take_name(void *context, struct str name, const struct symbol *symbol)
{
    const struct file *asset = symbol && !is_inner_name(symbol) ? symbol->asset : NULL;

    add_offer(context, (struct offer){
                           .name = name,
                           .symbol = symbol,
                           .asset = asset ? asset->entry : NULL,
                           .kind = asset ? kind_of_entry(asset->entry, asset) : 0,
                           .is_opaque = asset && symbol->definition->key.space->is_opaque,
                       });
}

static void offer_symbols(struct offer_collector *collector)
{
    const struct graph *graph = collector->analysis->graph;
    unsigned wants = collector->link->site->wants;

    for (struct str words = str_from(collector->key.key.space->built_in); words.len;)
        take_name(collector, str_split(&words, ' '), NULL);
    for (size_t i = 0; i < graph->symbols.count; i++) {
        const struct symbol *symbol = graph->symbols.items[i];
        const struct definition *definition = symbol->definition;

        if (definition->key.space != collector->key.key.space || !symbol->asset ||
            !str_eq(definition->key.scope, collector->key.key.scope))
            continue;
        unsigned kind = definition->kind ? definition->kind : symbol->asset->kind;
        if (!wants || !kind || kind & wants)
            take_name(collector, written_name(definition), symbol);
    }
}

/* A site that names no kind may still need an image, a sound or a font. */
static unsigned kinds_wanted(const struct site *site)
{
    unsigned accepted = site->formats ? site->formats->accepted : 0;

    if (site->wants || accepted & MEDIA_UNKNOWN)
        return site->wants;
    return (accepted & MEDIA_IMAGES ? KIND_TEXTURE : 0) |
           (accepted & MEDIA_SOUNDS ? KIND_SOUND | KIND_MUSIC : 0) |
           (accepted & MEDIA_FONTS ? KIND_FONT : 0);
}

static bool offer_path(void *context, const struct entry *entry)
{
    struct offer_collector *collector = context;
    const struct graph *graph = collector->analysis->graph;
    const struct site *site = collector->link->site;
    const struct file *file = graph_find_file(graph, entry);
    struct offer offer = {.asset = entry, .kind = kind_of_entry(entry, file)};
    unsigned wants = kinds_wanted(site);
    bool is_fit =
        entry->type == ENTRY_FOLDER
            ? site->takes_folder
            : !wants || offer.kind & wants || (!offer.kind && collector->key.spelling->suffix.len);

    if (entry->name.ptr[0] == '.' && !file)
        return false;
    if (site->can_take && !site->can_take(graph->views[collector->link->part], file))
        is_fit = false;
    if (is_fit && !(file && file->scheme) &&
        (file != collector->link->from || !site->is_inclusion) &&
        spell_path(collector->arena, collector->key.spelling, entry->path, &offer.name))
        add_offer(collector, offer);
    return entry->listing; /* what nobody has listed is an engine's cache */
}

static void offer_paths(struct offer_collector *collector)
{
    const struct graph *graph = collector->analysis->graph;
    const struct spelling *spelling = collector->key.spelling;

    if (!spelling)
        return;
    bool climbs = spelling->may_climb && path_is_within(spelling->folder, graph->root->path);
    tree_walk(graph->tree, climbs ? graph->root : tree_find(graph->tree, spelling->folder),
              offer_path, collector);
}

static bool ask_namespace(struct offer_collector *collector)
{
    const struct space *space = collector->key.key.space;

    return space->list_names &&
           space->list_names(collector->analysis->graph->views[collector->link->part],
                             collector->link, take_name, collector);
}

static void offer_for_link(struct offer_collector *collector, struct span span)
{
    struct fallback first = first_key(collector->link->reference);

    for (const struct fallback *key = &first; key; key = key->next) {
        if (key->span.start != span.start || key->span.end != span.end)
            continue;
        collector->key = *key;
        if (key->key.space == &path_space)
            offer_paths(collector);
        else if (!ask_namespace(collector))
            offer_symbols(collector);
    }
}

offer_list find_offers(struct arena *arena, const struct analysis *analysis,
                       const struct file *file, struct span span)
{
    struct offer_collector collector = {.arena = arena, .analysis = analysis};

    for (collector.link = file->links; collector.link; collector.link = next_link(collector.link))
        if (collector.link->reference)
            offer_for_link(&collector, span);
    return collector.offers;
}
