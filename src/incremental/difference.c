#include "incremental/difference.h"

static uint64_t hash_link(const struct link *link)
{
    uint64_t hash = link->state + (link->to ? link->to->entry->folded_hash : 0);

    if (link->reference)
        hash += key_id(link->reference->key) + hash_pointer(link->site);
    return str_hash(STR(""), hash);
}

static ptrdiff_t *balance_of(struct arena *arena, struct index *balances, const struct link *link)
{
    void **place = index_place(arena, balances, hash_link(link), NULL, NULL);

    if (!*place)
        *place = ARENA_NEW(arena, ptrdiff_t);
    return *place;
}

bool all_differing_links(const struct file *before, const struct file *after, link_test *test,
                         void *context)
{
    const struct link *links[] = {before ? before->links : NULL, after ? after->links : NULL};
    struct arena scratch = {0};
    struct index balances = {0};
    bool passes = true;

    for (enum version version = THEN; version < VERSION_COUNT; version++)
        for (const struct link *link = links[version]; link; link = next_link(link))
            *balance_of(&scratch, &balances, link) += version == NOW ? 1 : -1;
    for (enum version version = THEN; version < VERSION_COUNT; version++)
        for (const struct link *link = links[version]; passes && link; link = next_link(link)) {
            ptrdiff_t *balance = balance_of(&scratch, &balances, link);

            passes = !*balance || test(context, link);
            *balance = 0;
        }
    arena_free(&scratch);
    return passes;
}

/* `--since` takes two findings for the same if they agree in these. */
static uint64_t hash_finding(const struct finding *f)
{
    return str_hash(f->target, str_hash(f->path, (uint64_t)f->rule << 8 | f->severity));
}

uint64_t hash_findings_in(const struct graph *graph, struct str path)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < graph->findings.count; i++) {
        const struct finding *f = &graph->findings.items[i];

        if (str_eq(f->path, path))
            sum += str_hash(
                f->label,
                str_hash(f->help, str_hash(f->message, hash_finding(f) + f->related_count)));
    }
    return sum;
}

static uint64_t hash_other_findings(const struct graph *graph, const struct map *changed)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < graph->findings.count; i++)
        if (!map_get(changed, graph->findings.items[i].path))
            sum += hash_finding(&graph->findings.items[i]);
    return sum;
}

static struct map changed_paths(struct arena *arena, const struct scope *scope)
{
    struct map changed = {0};

    for (size_t i = 0; i < scope->paths.count; i++)
        map_add(arena, &changed, scope->paths.items[i]);
    return changed;
}

bool change_reaches_others(const struct scope *scope)
{
    struct arena scratch = {0};
    struct map changed = changed_paths(&scratch, scope);
    bool differs = hash_other_findings(scope->sides[THEN]->graph, &changed) !=
                   hash_other_findings(scope->sides[NOW]->graph, &changed);

    arena_free(&scratch);
    return differs;
}

static uint64_t hash_faults(const struct graph *graph)
{
    uint64_t sum = hash_other_findings(graph, &(struct map){0});

    for (size_t i = 0; i < graph->gaps.count; i++)
        sum += str_hash(graph->gaps.items[i].path, graph->gaps.items[i].reason);
    return sum;
}

struct changed_file {
    const struct scope *scope;
    bool is_unreached; /* in the whole project, and not only in the slice */
};

static bool is_harmless(void *context, const struct link *link)
{
    const struct changed_file *source = context;
    enum link_state state = link->state;
    bool is_mention = link->site->is_mention;

    if (state != LINK_FOUND && state != LINK_PROVIDED && state != LINK_IGNORED &&
        state != LINK_GENERATED && !(state == LINK_MISSING && is_mention))
        return false;
    if (!link->to)
        return true;
    struct str path = link->to->entry->path;
    const struct file *before = graph_file_at(source->scope->sides[THEN]->graph, path);
    const struct file *after = graph_file_at(source->scope->sides[NOW]->graph, path);
    if (!tree_find(source->scope->trees[THEN], path))
        return true;
    return before && after &&
           ((before->is_reached && after->is_reached) ||
            (source->is_unreached && before->is_named && after->is_named));
}

static bool keeps_definitions(const struct graph *now, const struct file *before)
{
    const struct facts *facts = before->readings ? before->readings->facts : NULL;

    for (size_t i = 0; facts && i < facts->definition_count; i++) {
        if (!is_exported(before, &facts->definitions[i]))
            continue;
        const struct symbol *symbol = graph_peek(now, facts->definitions[i].key);
        while (symbol && !str_eq(symbol->file->entry->path, before->entry->path))
            symbol = symbol->next;
        if (!symbol)
            return false;
    }
    return true;
}

static bool keeps_traits(const struct file *before, const struct file *after)
{
    before = file_subject(before);
    after = file_subject(after);
    return before->kind == after->kind && before->is_entry_point == after->is_entry_point;
}

static bool is_quiet_file(const struct scope *scope, struct str path)
{
    const struct graph *now = scope->sides[NOW]->graph;
    const struct file *before = graph_file_at(scope->sides[THEN]->graph, path);
    const struct file *after = graph_file_at(now, path);
    struct changed_file source = {scope};

    if (after && after->unread)
        return false;
    if (before && (!after || !keeps_traits(before, after) || !keeps_definitions(now, before)))
        return false;
    /* A whole analysis may have a user of this file that the slice lacks. */
    if (!after && key_index_has(scope->index, KEY_USED_BY, path_key_id(path)))
        return false;
    source.is_unreached =
        before && !key_index_has(scope->index, FILE_REACHED_FROM, id_of_file(before));
    return all_differing_links(before, after, is_harmless, &source);
}

static uint64_t hash_other_links(const struct graph *graph, const struct map *changed)
{
    uint64_t sum = 0;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (map_get(changed, file->entry->path))
            continue;
        for (const struct link *link = file->links; link; link = next_link(link))
            sum += str_hash(file->entry->path, hash_link(link));
    }
    return sum;
}

/* `--since` reads the text at a syntax error to learn whether it is an old one. */
static bool has_syntax_error(const struct graph *graph, const struct map *changed)
{
    for (size_t i = 0; i < graph->findings.count; i++)
        if (graph->findings.items[i].rule == RULE_SYNTAX_ERROR &&
            map_get(changed, graph->findings.items[i].path))
            return true;
    return false;
}

bool change_is_quiet(const struct scope *scope)
{
    const struct graph *then = scope->sides[THEN]->graph;
    const struct graph *now = scope->sides[NOW]->graph;
    struct arena scratch = {0};
    struct map changed = changed_paths(&scratch, scope);
    bool is_quiet = hash_faults(then) == hash_faults(now);

    for (size_t i = 0; is_quiet && i < scope->paths.count; i++)
        is_quiet = is_quiet_file(scope, scope->paths.items[i]);
    is_quiet = is_quiet && !has_syntax_error(now, &changed) &&
               hash_other_links(then, &changed) == hash_other_links(now, &changed);
    arena_free(&scratch);
    return is_quiet;
}
