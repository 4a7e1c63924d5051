/* The table of symbols: which definitions each key has, and which of them wins. */
#include "graph/lookups.h"
#include "os/heap.h"
#include "os/threads.h"

enum {
    READINGS_PER_TURN = 1024,
    TABLE_BYTES_PER_SYMBOL = 56 /* at most, in the index and in the list */
};

/* The symbols in the order of definition, while they are not yet in the table. */
struct pending {
    const struct graph *graph;
    struct symbol *symbols;
    uint64_t *hashes;
    size_t *starts; /* by reading, and one more for the end of the last */
    size_t count;
};

/*
 * Keys with equal hashes count as equal, since a look at their text would double the cost of a
 * look-up. Among a million keys, the chance that two are confused is one in thirty million.
 */
static uint64_t hash_key(struct key key)
{
    uint64_t seed = hash_pointer(key.space);

    return str_hash(key.text, key.scope.len ? str_hash(key.scope, seed) : seed);
}

const struct symbol *graph_peek(const struct graph *graph, struct key key)
{
    return index_get(&graph->internal.symbols, hash_key(key), NULL, NULL);
}

void graph_prefetch(const struct graph *graph, struct key key)
{
    if (key.space != &path_space)
        index_prefetch(&graph->internal.symbols, hash_key(key));
}

const struct symbol *graph_lookup(const struct graph *graph, struct key key)
{
    lookups_add(graph->lookups, key);
    return graph_peek(graph, key);
}

void graph_open_scope(struct graph *graph, const struct space *space, struct str scope)
{
    index_add(&graph->arena, &graph->internal.open_scopes, hash_key((struct key){space, scope}));
}

bool graph_is_open(const struct graph *graph, const struct space *space, struct str scope)
{
    const struct index *scopes = &graph->internal.open_scopes;

    return scopes->count && index_has(scopes, hash_key((struct key){space, scope}));
}

void graph_note_reference(struct graph *graph, const struct symbol *symbol)
{
    if (symbol && symbol->next && !symbol->is_referenced)
        graph_edit_symbol(graph, symbol)->is_referenced = true;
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

static size_t count_claims(const struct reading *reading)
{
    const struct file *file = reading->file;

    if (!reading->facts || (file->scheme && !file->asset && file->scheme->orphan_claims_nothing))
        return 0;
    return reading->facts->definition_count;
}

/* A symbol that stands for another file gets its asset later, since threads may not add files. */
static void make_symbols(void *context, unsigned worker, size_t index)
{
    const struct pending *pending = context;
    const struct reading *reading = pending->graph->readings.items[index];
    const struct file *file = reading->file;

    (void)worker;
    for (size_t first = pending->starts[index], i = first; i < pending->starts[index + 1]; i++) {
        const struct definition *definition = &reading->facts->definitions[i - first];

        pending->hashes[i] = hash_key(definition->key);
        pending->symbols[i] =
            (struct symbol){definition, file, definition->asset.len || file->scheme ? NULL : file};
    }
}

static void find_asset(struct graph *graph, struct symbol *symbol)
{
    const struct file *asset = symbol->asset = asset_of(graph, symbol->file, symbol->definition);

    if (asset && asset != symbol->file && !asset->kind)
        graph_edit_file(graph, asset)->kind = symbol->definition->kind;
}

static void take_in(struct graph *graph, struct file *file, const struct facts *facts)
{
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

/* The first symbol of a key stays where it is, and the others gather behind it, latest first. */
static void insert(struct graph *graph, struct symbol *symbol, uint64_t hash)
{
    void **place = index_place(&graph->arena, &graph->internal.symbols, hash, NULL, NULL);
    struct symbol *first = *place;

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

static void fill_table(struct graph *graph, const struct pending *pending)
{
    index_reserve(&graph->arena, &graph->internal.symbols, pending->count);
    LIST_RESERVE(&graph->arena, &graph->symbols, pending->count);
    for (size_t i = 0; i < pending->count; i++) {
        if (i + PREFETCH_DISTANCE < pending->count)
            index_prefetch(&graph->internal.symbols, pending->hashes[i + PREFETCH_DISTANCE]);
        insert(graph, &pending->symbols[i], pending->hashes[i]);
    }
    for (size_t i = 0; i < graph->symbols.count; i++)
        if (graph->symbols.items[i]->next)
            order_rivals(graph, graph_edit_symbol(graph, graph->symbols.items[i]));
}

void graph_define(struct graph *graph)
{
    struct arena scratch = {0};
    struct pending pending = {graph,
                              .starts = ARENA_ARRAY(&scratch, size_t, graph->readings.count + 1)};

    for (size_t i = 0; i < graph->readings.count; i++)
        pending.starts[i + 1] = pending.count += count_claims(graph->readings.items[i]);
    os_reserve_large(&graph->arena,
                     pending.count * (sizeof(struct symbol) + TABLE_BYTES_PER_SYMBOL));
    os_reserve_large(&scratch, pending.count * sizeof(uint64_t));
    pending.symbols = arena_room(&graph->arena, pending.count, sizeof(struct symbol));
    pending.hashes = arena_room(&scratch, pending.count, sizeof(uint64_t));
    os_parallel(graph->jobs, graph->readings.count, READINGS_PER_TURN, make_symbols, &pending);
    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];

        for (size_t k = pending.starts[i]; k < pending.starts[i + 1]; k++)
            if (!pending.symbols[k].asset)
                find_asset(graph, &pending.symbols[k]);
        if (reading->facts)
            take_in(graph, graph_edit_file(graph, reading->file), reading->facts);
    }
    fill_table(graph, &pending);
    arena_free(&scratch);
}
