#include "lsp/lookup.h"

#include "base/path.h"

/* A project may know the file only through a symbolic link to it. */
static const struct file *file_for(const struct graph *graph, const struct entry *entry)
{
    const struct file *file = graph_find_file(graph, entry);

    for (size_t i = 0; !file && entry && i < graph->files.count; i++)
        if (graph->files.items[i]->entry->type == ENTRY_LINK &&
            tree_follow(graph->tree, graph->files.items[i]->entry) == entry)
            file = graph->files.items[i];
    return file;
}

struct project_file find_project_file(const struct session *session, struct str path)
{
    struct project_file best = {0};

    for (struct checked_tree *checked = session->trees; checked; checked = checked->next) {
        struct tree *tree = current_tree(checked);
        const struct entry *entry = path_is_within(path, tree_location(tree))
                                        ? tree_find(tree, path_below(path, tree_location(tree)))
                                        : NULL;

        for (size_t i = 0; entry && i < checked->discovered.projects.count; i++) {
            const struct analysis *analysis = checked->discovered.analyses[i];
            const struct file *file = analysis ? file_for(analysis->graph, entry) : NULL;

            if (file && (!best.file || (file->readings && !best.file->readings)))
                best = (struct project_file){checked, analysis, file};
        }
    }
    return best;
}

bool file_parses(const struct file *file)
{
    for (const struct reading *r = file ? file->readings : NULL; r; r = r->next)
        for (size_t i = 0; r->facts && r->facts->unread && i < r->facts->finding_count; i++)
            if (r->facts->findings[i].rule == RULE_SYNTAX_ERROR ||
                r->facts->findings[i].rule == RULE_MERGE_CONFLICT)
                return false;
    return file && file->readings;
}

unsigned kind_of_entry(const struct entry *entry, const struct file *file)
{
    if (file && file->kind)
        return file->kind;
    return entry->type == ENTRY_FOLDER ? KIND_FOLDER : kind_by_extension(entry->path);
}

struct span link_span(const struct link *link)
{
    return link->fallback ? link->fallback->span : link->reference->span;
}

static bool resolves(const struct link *link)
{
    return link->to || link->symbol;
}

/* Of tokens with equal spans, the first that resolves is kept. */
static void keep_narrower(struct name_token *best, struct name_token token, size_t offset)
{
    uint32_t length = token.span.end - token.span.start;
    uint32_t best_length = best->span.end - best->span.start;
    bool is_better = length < best_length || (length == best_length && best->link && token.link &&
                                              !resolves(best->link) && resolves(token.link));

    if (span_is_set(token.span) && token.span.start <= offset && offset <= token.span.end &&
        (!span_is_set(best->span) || is_better))
        *best = token;
}

static const struct symbol *symbol_of(const struct graph *graph,
                                      const struct definition *definition)
{
    const struct symbol *symbol = graph_lookup(graph, definition->key);

    while (symbol && symbol->definition != definition)
        symbol = symbol->next;
    return symbol;
}

static void search_definitions(struct name_token *best, const struct graph *graph,
                               const struct facts *facts, size_t offset)
{
    for (size_t i = 0; facts && i < facts->definition_count; i++) {
        const struct definition *definition = &facts->definitions[i];
        bool is_here = definition->span.start <= offset && offset <= definition->span.end;
        const struct symbol *symbol = is_here ? symbol_of(graph, definition) : NULL;

        if (symbol)
            keep_narrower(best, (struct name_token){NULL, symbol, definition->span}, offset);
    }
}

struct name_token token_at(const struct graph *graph, const struct file *file, size_t offset)
{
    struct name_token best = {0};

    for (const struct link *link = file->links; link; link = next_link(link)) {
        if (!link->reference)
            continue;
        struct fallback first = first_key(link->reference);
        for (const struct fallback *key = &first; key; key = key->next)
            keep_narrower(&best, (struct name_token){link, link->symbol, key->span}, offset);
    }
    for (const struct reading *reading = file->readings; reading; reading = reading->next)
        search_definitions(&best, graph, reading->facts, offset);
    return best;
}

struct fallback token_key(struct name_token token)
{
    if (!token.link)
        return (struct fallback){token.symbol->definition->key, token.span,
                                 written_name(token.symbol->definition)};
    if (token.link->fallback && token.link->fallback->span.start == token.span.start)
        return *token.link->fallback;
    struct fallback key = first_key(token.link->reference);
    while (key.span.start != token.span.start)
        key = *key.next;
    return key;
}

struct span token_name(struct str text, struct name_token token)
{
    struct span span = span_within_quotes(text, token.span);
    struct str written = token_key(token).written;
    size_t at =
        written.len ? str_find(str_slice(text, 0, span.end), span.start, written) : NOT_FOUND;

    return at == NOT_FOUND ? span : span_of(at, at + written.len);
}

bool is_inner_name(const struct symbol *symbol)
{
    const struct definition *definition = symbol ? symbol->definition : NULL;

    if (definition && definition->key.space->is_inner)
        return true;
    return definition && !definition->asset.len && !definition->key.space->is_opaque &&
           definition->key.space->missing_rule != RULE_MISSING_ASSET;
}

const struct file *token_asset(struct name_token token)
{
    if (is_inner_name(token.symbol))
        return NULL;
    if (token.link)
        return token.link->to;
    return token.symbol ? token.symbol->asset : NULL;
}

static int compare_uses(const void *a, const void *b)
{
    const struct link *x = *(const struct link *const *)a;
    const struct link *y = *(const struct link *const *)b;
    int order = str_compare(x->from->entry->path, y->from->entry->path);

    return order ? order : ORDER_OF(link_span(x).start, link_span(y).start);
}

static link_list sort_uses(link_list uses)
{
    size_t kept = 0;

    LIST_SORT(&uses, compare_uses);
    for (size_t i = 0; i < uses.count; i++)
        if (!kept || compare_uses(&uses.items[kept - 1], &uses.items[i]))
            uses.items[kept++] = uses.items[i];
    uses.count = kept;
    return uses;
}

/* A resolver may make several symbols for one definition. */
static bool is_same_symbol(const struct symbol *a, const struct symbol *b)
{
    return a == b || (a && a->definition->key.space->is_inner && a->file == b->file &&
                      spans_equal(a->definition->span, b->definition->span));
}

/* Adds the links to `symbol`, and those that name `asset` as a whole. Either may be null. */
static void collect_uses(struct arena *arena, link_list *uses, const struct graph *graph,
                         const struct symbol *symbol, const struct file *asset)
{
    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->reference && ((symbol && is_same_symbol(link->symbol, symbol)) ||
                                    (asset && link->to == asset && !is_inner_name(link->symbol))))
                LIST_ADD(arena, uses, link);
}

link_list uses_of_symbol(struct arena *arena, const struct graph *graph,
                         const struct symbol *symbol)
{
    link_list uses = {0};

    /* A definition without a span takes its name from its file, so uses of the file count too. */
    collect_uses(arena, &uses, graph, symbol,
                 span_is_set(symbol->definition->span) ? NULL : symbol->file);
    return sort_uses(uses);
}

link_list uses_of_file(struct arena *arena, const struct checked_tree *checked,
                       const struct entry *file)
{
    link_list uses = {0};

    for (size_t i = 0; i < checked->discovered.projects.count; i++) {
        const struct analysis *analysis = checked->discovered.analyses[i];

        if (analysis)
            collect_uses(arena, &uses, analysis->graph, NULL,
                         graph_find_file(analysis->graph, file));
    }
    return sort_uses(uses);
}
