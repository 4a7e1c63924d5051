#include "search/search.h"

#include "os/threads.h"
#include "search/scan.h"
#include "search/sources.h"

enum {
    FILES_PER_THREAD = 16,
    SHORTEST_ID = 8 /* a shorter one would be found by chance */
};

struct worker {
    struct arena arena, scratch;
    struct buffer buffer;
};

struct source_result {
    occurrence_list occurrences;
    struct str problem;
};

/* The search of the projects at one root. */
struct project_search {
    struct name_search *search;
    struct index *sought; /* sets of entries */
    const struct index *sources;
    const struct graph *const *graphs;
    size_t graph_count;
    entry_list entries;
    struct name_index names;
    struct source_result *results; /* one for each entry */
    struct worker *workers;
};

/* What the graphs know of one source. */
struct known {
    LIST(struct span) spans;
    struct index targets; /* a set: the source's own asset, and what a binary source refers to */
};

static int compare_spans(const void *a, const void *b)
{
    return ORDER_OF(((const struct span *)a)->start, ((const struct span *)b)->start);
}

/*
 * A reader's guess explains nothing if it led nowhere, or only to the folder at which a computed
 * path starts. Its place is then searched like any other.
 */
static bool is_explained(const struct link *link)
{
    return (!link->site->is_mention && link->state != LINK_IGNORED) ||
           (link->to && link->to->entry->type != ENTRY_FOLDER);
}

static void add_known(struct arena *arena, struct known *known, const struct file *file,
                      bool is_binary)
{
    if (file->asset)
        index_add(arena, &known->targets, hash_pointer(file->asset->entry));
    for (const struct link *link = file->links; link; link = next_link(link)) {
        if (is_binary && link->to)
            index_add(arena, &known->targets, hash_pointer(link->to->entry));
        if (!link->reference || !is_explained(link))
            continue;
        LIST_ADD(arena, &known->spans, link->reference->span);
        for (const struct fallback *f = link->reference->fallback; f; f = f->next)
            LIST_ADD(arena, &known->spans, f->span);
    }
    for (const struct reading *r = file->readings; r; r = r->next)
        for (size_t i = 0; r->facts && i < r->facts->definition_count; i++)
            LIST_ADD(arena, &known->spans, r->facts->definitions[i].span);
}

static bool has_only_known_targets(const struct known *known, const struct occurrence *found)
{
    for (size_t i = 0; i < found->targets.count; i++)
        if (found->targets.items[i] != found->source &&
            !index_has(&known->targets, hash_pointer(found->targets.items[i])))
            return false;
    return true;
}

static occurrence_list drop_known(const struct project_search *p, const struct scan *scan,
                                  occurrence_list all)
{
    struct known known = {0};
    occurrence_list kept = {0};
    size_t next = 0;
    uint32_t known_until = 0;

    for (size_t i = 0; i < p->graph_count; i++) {
        const struct file *file = graph_find_file(p->graphs[i], scan->source);

        if (file)
            add_known(scan->scratch, &known, file, scan->is_binary);
    }
    LIST_SORT(&known.spans, compare_spans);
    for (size_t i = 0; i < all.count; i++) {
        struct occurrence found = all.items[i];

        for (; next < known.spans.count && known.spans.items[next].start < found.span.end; next++)
            if (known.spans.items[next].end > known_until)
                known_until = known.spans.items[next].end;
        /* A file that spells out its own path may well load itself by it. */
        bool is_own_path = found.match == MATCH_PATH && found.targets.items[0] == found.source &&
                           !found.is_binary && !found.is_remark;
        if (found.span.start < known_until ||
            (!is_own_path && has_only_known_targets(&known, &found)))
            continue;
        found.written = str_copy(scan->arena, found.written);
        found.pattern = str_copy(scan->arena, found.pattern);
        LIST_ADD(scan->arena, &kept, found);
    }
    return kept;
}

static void search_source(void *context, unsigned worker_index, size_t index)
{
    struct project_search *p = context;
    struct worker *worker = &p->workers[worker_index];
    const struct entry *entry = p->entries.items[index];
    const struct file *file = graph_find_file(p->graphs[0], entry);

    if ((p->sources->count && !index_has(p->sources, hash_pointer(entry))) ||
        (p->search->is_source && !p->search->is_source(entry)))
        return;
    struct source_text source =
        load_source(&worker->scratch, &worker->buffer, p->graphs[0]->tree, entry);
    struct scan scan = {
        .arena = &worker->arena,
        .scratch = &worker->scratch,
        .names = &p->names,
        .sought = p->sought,
        .weakest = p->search->weakest,
        .graph = p->graphs[0],
        .source = entry,
        .text = source.text,
        .is_binary = source.is_binary,
        .is_parsed = file && file->readings && !file->unread,
    };
    occurrence_list all = scan_text(&scan);

    if (all.count)
        p->results[index].occurrences = drop_known(p, &scan, all);
    if (source.problem.len)
        p->results[index].problem = str_copy(&worker->arena, source.problem);
    arena_reset(&worker->scratch);
}

static void index_ids(struct project_search *p, const struct graph *graph)
{
    for (size_t i = 0; i < graph->symbols.count; i++) {
        const struct symbol *symbol = graph->symbols.items[i];
        const struct key *key = &symbol->definition->key;
        struct str id = written_name(symbol->definition);

        if (key->space->is_opaque && key->space->key_noun && !key->scope.len && symbol->asset &&
            id.len >= SHORTEST_ID && index_has(p->sought, hash_pointer(symbol->asset->entry)))
            names_add_id(&p->names, id, symbol->asset->entry);
    }
}

/* A sidecar without an asset stands for itself. Some engines make no symbol of its id. */
static void index_ids_of_orphans(struct project_search *p, const struct graph *graph)
{
    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];
        const struct file *file = reading->file;

        if (!file->scheme || file->asset || !index_has(p->sought, hash_pointer(file->entry)))
            continue;
        for (size_t k = 0; reading->facts && k < reading->facts->definition_count; k++) {
            const struct definition *definition = &reading->facts->definitions[k];

            if (definition->key.space->is_opaque && written_name(definition).len >= SHORTEST_ID)
                names_add_id(&p->names, written_name(definition), file->entry);
        }
    }
}

/* False if the project has none of the sought files. */
static bool index_names(struct project_search *p)
{
    const entry_list *gone = &p->search->gone;
    bool has_sought = gone->count;

    for (size_t i = 0; i < p->entries.count && p->sources->count; i++)
        index_add(p->search->arena, p->sought, hash_pointer(p->entries.items[i]));
    for (size_t i = 0; i < p->entries.count && !has_sought; i++)
        has_sought = index_has(p->sought, hash_pointer(p->entries.items[i]));
    for (size_t i = 0; i < p->entries.count && has_sought; i++)
        names_add_file(&p->names, p->entries.items[i],
                       index_has(p->sought, hash_pointer(p->entries.items[i])));
    for (size_t i = 0; i < gone->count; i++)
        names_add_file(&p->names, gone->items[i], true);
    for (size_t i = 0; i < p->graph_count && has_sought; i++) {
        index_ids(p, p->graphs[i]);
        index_ids_of_orphans(p, p->graphs[i]);
    }
    return has_sought;
}

static void collect_results(const struct project_search *p)
{
    struct name_search *search = p->search;

    for (size_t i = 0; i < p->entries.count; i++) {
        const struct source_result *result = &p->results[i];

        for (size_t k = 0; k < result->occurrences.count; k++)
            LIST_ADD(search->arena, &search->occurrences, result->occurrences.items[k]);
        if (result->problem.len)
            LIST_ADD(search->arena, &search->unsearched,
                     (struct unsearched){p->entries.items[i], p->graphs[0], result->problem});
    }
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

void search_names(struct name_search *search)
{
    struct arena *arena = search->arena;
    struct index sought = {0};
    struct index sources = {0};
    struct index roots = {0};
    unsigned jobs = search->graph_count && search->graphs[0]->jobs ? search->graphs[0]->jobs : 1;
    struct worker *workers = ARENA_ARRAY(arena, struct worker, jobs);

    for (size_t i = 0; i < search->sought.count; i++)
        index_add(arena, &sought, hash_pointer(search->sought.items[i]));
    for (size_t i = 0; i < search->sources.count; i++)
        index_add(arena, &sources, hash_pointer(search->sources.items[i]));
    for (size_t i = 0; i < search->graph_count; i++)
        index_add(arena, &roots, hash_pointer(search->graphs[i]->root));
    for (size_t first = 0, end = 0; first < search->graph_count; first = end) {
        while (end < search->graph_count &&
               search->graphs[end]->root == search->graphs[first]->root)
            end++;
        if (search->only_root && search->only_root != search->graphs[first]->root)
            continue;
        struct project_search p = {
            .search = search,
            .sought = &sought,
            .sources = &sources,
            .graphs = search->graphs + first,
            .graph_count = end - first,
            .names.arena = arena,
            .workers = workers,
        };
        p.entries = list_project(arena, p.graphs, p.graph_count, &roots);
        if (!index_names(&p))
            continue;
        p.results = ARENA_ARRAY(arena, struct source_result, p.entries.count);
        os_parallel(jobs, p.entries.count, FILES_PER_THREAD, search_source, &p);
        collect_results(&p);
    }
    for (unsigned i = 0; i < jobs; i++) {
        arena_free(&workers[i].scratch);
        buffer_free(&workers[i].buffer);
        arena_adopt(arena, &workers[i].arena, release_arena);
    }
}
