/* Indexes the definitions, and looks each reference up by its keys. Resolvers come after this. */
#include "base/path.h"
#include "graph/lookups.h"
#include "graph/slice.h"
#include "os/threads.h"

enum {
    LINKS_PER_TURN = 1024
};

struct linker {
    struct graph *graph;
    struct link *links;
    const struct entry **targets; /* of each link to a path; threads may not add files */
};

static uint64_t hash_key(struct key key)
{
    uint64_t hash = str_hash(key.text, 0) + (uintptr_t)key.space;

    return key.scope.len ? hash ^ str_hash(key.scope, 0) * 31 : hash;
}

static bool keys_equal(const void *a, const void *b)
{
    const struct key *x = a;
    const struct key *y = b;

    return x->space == y->space && str_eq(x->text, y->text) && str_eq(x->scope, y->scope);
}

static bool symbol_has_key(const void *symbol, const void *key)
{
    return keys_equal(&((const struct symbol *)symbol)->definition->key, key);
}

const struct symbol *graph_peek(const struct graph *graph, struct key key)
{
    return index_get(&graph->internal.symbols, hash_key(key), symbol_has_key, &key);
}

const struct symbol *graph_lookup(const struct graph *graph, struct key key)
{
    lookups_add(graph->lookups, key);
    return graph_peek(graph, key);
}

void graph_open_scope(struct graph *graph, const struct space *space, struct str scope)
{
    struct key key = {.space = space, .scope = scope};
    void **place =
        index_place(&graph->arena, &graph->internal.open_scopes, hash_key(key), keys_equal, &key);

    if (!*place)
        *place = arena_copy(&graph->arena, &key, 1, sizeof key);
}

bool graph_is_open(const struct graph *graph, const struct space *space, struct str scope)
{
    struct key key = {.space = space, .scope = scope};

    return index_get(&graph->internal.open_scopes, hash_key(key), keys_equal, &key);
}

static const struct file *asset_of(struct graph *graph, const struct file *file,
                                   const struct definition *definition)
{
    if (!definition->asset.len)
        return file->scheme ? file->asset : file;
    const struct entry *entry = tree_find(graph->tree, definition->asset);
    if (!entry)
        entry = tree_find_folded(graph->tree, definition->asset);
    return entry ? graph_file(graph, entry) : NULL;
}

/* The first symbol of a key stays where it is, and the others gather behind it, latest first. */
static void define(struct graph *graph, const struct file *file,
                   const struct definition *definition)
{
    struct symbol *symbol = ARENA_NEW(&graph->arena, struct symbol);
    void **place = index_place(&graph->arena, &graph->internal.symbols, hash_key(definition->key),
                               symbol_has_key, &definition->key);
    struct symbol *first = *place;

    *symbol = (struct symbol){definition, file, asset_of(graph, file, definition), NULL, false};
    if (symbol->asset && symbol->asset != file && !symbol->asset->kind)
        graph_edit_file(graph, symbol->asset)->kind = definition->kind;
    if (first) {
        symbol->next = first->next;
        first->next = symbol;
    } else {
        *place = symbol;
        LIST_ADD(&graph->arena, &graph->symbols, symbol);
    }
}

static unsigned precedence(const struct symbol *symbol)
{
    return symbol->definition->rank * 4U + !symbol->asset * 2U + symbol->definition->is_assumed;
}

/* Puts the definitions of a key in the order written, but for the winner, which leads. */
static void order_rivals(struct graph *graph, struct symbol *first)
{
    const struct symbol *in_order = NULL;
    const struct symbol *winner = first;

    for (const struct symbol *symbol = first->next, *next; symbol; symbol = next) {
        next = symbol->next;
        graph_edit_symbol(graph, symbol)->next = in_order;
        in_order = symbol;
    }
    first->next = in_order;
    for (const struct symbol *symbol = in_order; symbol; symbol = symbol->next)
        if (precedence(symbol) < precedence(winner) + first->definition->key.space->last_wins)
            winner = symbol;

    struct symbol carried = *winner;
    for (const struct symbol *symbol = first;; symbol = symbol->next) {
        struct symbol displaced = *symbol;

        carried.next = displaced.next;
        *graph_edit_symbol(graph, symbol) = carried;
        carried = displaced;
        if (symbol == winner)
            break;
    }
}

static void take_in(struct graph *graph, struct file *file, const struct facts *facts)
{
    bool claims = !file->scheme || file->asset || !file->scheme->orphan_claims_nothing;

    for (size_t i = 0; claims && i < facts->definition_count; i++)
        define(graph, file, &facts->definitions[i]);
    for (size_t i = 0; i < facts->open_scope_count; i++)
        graph_open_scope(graph, facts->open_scopes[i].space, facts->open_scopes[i].scope);
    graph_add_traits(
        graph, file_subject(file),
        (struct file_traits){.kind = facts->kind, .is_entry_point = facts->is_entry_point});
    if (facts->unread && !file_hides_references(file)) {
        file->unread = facts->unread;
        file->hides_little = facts->hides_little;
    }
}

struct key link_key(const struct link *link)
{
    return link->fallback ? link->fallback->key : link->reference->key;
}

bool link_is_inner(const struct link *link)
{
    return link->reference && link->reference->key.space->is_inner;
}

bool link_is_computed(const struct link *link)
{
    return link->fallback && !link->reference->fallback && link->fallback->key.space == &path_space;
}

static const struct entry *acceptable(struct tree *tree, const struct site *site,
                                      const struct entry *entry)
{
    return site->takes_folder || !tree_is_folder(tree, entry) ? entry : NULL;
}

static const struct entry *find_loosely(struct tree *tree, const struct site *site, struct str path)
{
    struct arena scratch = {0};

    if (site->backslash_is_case)
        path = path_tidy(&scratch, str_replace_char(&scratch, path, '\\', '/'));
    const struct entry *entry = acceptable(tree, site, tree_find_folded(tree, path));
    arena_free(&scratch);
    return entry;
}

enum link_state graph_try_path(const struct graph *graph, const struct site *site, struct str path,
                               const struct entry **target)
{
    if (path_escapes(path))
        return LINK_UNVERIFIED;
    if ((*target = acceptable(graph->tree, site, tree_find(graph->tree, path))))
        return LINK_FOUND;
    if (graph_is_generated(graph, path))
        return LINK_GENERATED;
    if ((*target = find_loosely(graph->tree, site, path)))
        return LINK_WRONG_CASE;
    return tree_find_obstacle(graph->tree, path) ? LINK_UNVERIFIED : LINK_MISSING;
}

static void try_key(const struct graph *graph, struct link *link, const struct entry **target)
{
    struct key key = link_key(link);

    if (key.space == &path_space) {
        link->state = graph_try_path(graph, link->reference->site, key.text, target);
        return;
    }
    if (slice_lacks(graph->slice, key)) {
        link->state = LINK_OPEN;
        return;
    }
    const struct symbol *symbol = graph_peek(graph, key);
    if (!symbol) {
        link->state = graph_is_open(graph, key.space, key.scope) ? LINK_OPEN : LINK_MISSING;
        return;
    }
    link->symbol = symbol;
    link->to = key.space->is_inner ? NULL : symbol->asset;
    link->state = symbol->asset ? LINK_FOUND : LINK_GONE;
    if (link->state == LINK_GONE && symbol->file->scheme) {
        struct str asset = symbol->file->entry->path;

        if (str_take_suffix(&asset, symbol->file->scheme->suffix) &&
            graph_is_generated(graph, asset))
            link->state = LINK_GENERATED;
    }
}

/* Of several keys, the best outcome counts: doubt about one outweighs the failure of another. */
static int merit(enum link_state state)
{
    static const int merits[] = {
        [LINK_MISSING] = 0,    [LINK_GONE] = 1,      [LINK_UNVERIFIED] = 2, [LINK_OPEN] = 3,
        [LINK_WRONG_CASE] = 4, [LINK_GENERATED] = 5, [LINK_FOUND] = 6,
    };

    return merits[state];
}

static void look_up(void *context, unsigned worker, size_t index)
{
    const struct linker *linker = context;
    struct link *link = &linker->links[index];
    const struct link unresolved = *link;

    (void)worker;
    try_key(linker->graph, link, &linker->targets[index]);
    for (const struct fallback *fallback = link->reference->fallback;
         fallback && link->state != LINK_FOUND; fallback = fallback->next) {
        struct link attempt = unresolved;
        const struct entry *target = NULL;

        attempt.fallback = fallback;
        try_key(linker->graph, &attempt, &target);
        if (merit(attempt.state) > merit(link->state)) {
            *link = attempt;
            linker->targets[index] = target;
        }
    }
}

static struct link *make_links(struct graph *graph, size_t count)
{
    struct link *links = arena_room(&graph->arena, count, sizeof *links);

    /* Backwards, so that each file's list comes out in the order written. */
    for (size_t i = graph->readings.count; i-- > 0;) {
        struct reading *reading = graph_edit_reading(graph, graph->readings.items[i]);
        struct file *file = graph_edit_file(graph, reading->file);

        for (size_t k = reading->facts ? reading->facts->reference_count : 0; k-- > 0;) {
            links[--count] = (struct link){.reference = &reading->facts->references[k],
                                           .from = file,
                                           .next = file->links,
                                           .part = (uint8_t)reading->part};
            file->links = reading->links = &links[count];
        }
    }
    return links;
}

static void prefetch_definitions(const struct graph *graph, const struct facts *facts)
{
    for (size_t i = 0; facts && i < facts->definition_count && i < PREFETCH_DISTANCE; i++)
        index_prefetch(&graph->internal.symbols, hash_key(facts->definitions[i].key));
}

static void index_definitions(struct graph *graph)
{
    size_t count = 0;

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct facts *facts = graph->readings.items[i]->facts;

        count += facts ? facts->definition_count : 0;
    }
    index_reserve(&graph->arena, &graph->internal.symbols, count);
    for (size_t i = 0; i < graph->readings.count; i++) {
        if (i + PREFETCH_DISTANCE < graph->readings.count)
            prefetch_definitions(graph, graph->readings.items[i + PREFETCH_DISTANCE]->facts);
        if (graph->readings.items[i]->facts)
            take_in(graph, graph_edit_file(graph, graph->readings.items[i]->file),
                    graph->readings.items[i]->facts);
    }
    for (size_t i = 0; i < graph->symbols.count; i++)
        if (graph->symbols.items[i]->next)
            order_rivals(graph, graph_edit_symbol(graph, graph->symbols.items[i]));
}

static size_t count_links(const struct graph *graph)
{
    size_t count = 0;

    for (size_t i = 0; i < graph->readings.count; i++)
        if (graph->readings.items[i]->facts)
            count += graph->readings.items[i]->facts->reference_count;
    return count;
}

void graph_link(struct graph *graph)
{
    struct arena scratch = {0};
    size_t count = count_links(graph);

    index_definitions(graph);
    struct linker linker = {graph, make_links(graph, count),
                            ARENA_ARRAY(&scratch, const struct entry *, count)};
    os_parallel(graph->jobs, count, LINKS_PER_TURN, look_up, &linker);
    for (size_t i = 0; i < count; i++) {
        const struct repeats *repeats = linker.links[i].reference->repeats;

        graph->reference_count += !link_is_inner(&linker.links[i]) + (repeats ? repeats->count : 0);
        if (linker.targets[i])
            linker.links[i].to = graph_file(graph, linker.targets[i]);
        if (linker.links[i].symbol)
            graph_edit_symbol(graph, linker.links[i].symbol)->is_referenced = true;
    }
    arena_free(&scratch);
}
