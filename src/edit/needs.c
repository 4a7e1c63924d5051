#include "edit/needs.h"

#include "base/path.h"
#include "edit/broken.h"
#include "edit/sidecars.h"
#include "search/search.h"

struct needs {
    struct repairer *repairer;
    LIST(const struct graph *) graphs;  /* of every project in the tree */
    LIST(struct analysis *) neighbours; /* those that the repairer was not given */
    struct map users;  /* from a key to a file that asks for it in vain, or from another project */
    struct index told; /* from the entry of an orphan or an asset to the reason why it is needed */
    struct str broken_config; /* the path of an assetlint.yaml that hides its project */
};

void needs_free(struct needs *needs)
{
    for (size_t i = 0; needs && i < needs->neighbours.count; i++)
        analysis_free(needs->neighbours.items[i]);
}

static void gather_graphs(struct needs *needs)
{
    struct repairer *r = needs->repairer;
    struct discovery discovery = {&r->arena, r->tree, .jobs = 1};
    struct map roots = {0};

    for (size_t i = 0; i < r->analysis_count; i++) {
        if (!r->analyses[i])
            continue;
        LIST_ADD(&r->arena, &needs->graphs, r->analyses[i]->graph);
        map_add(&r->arena, &roots, r->analyses[i]->project->root);
        discovery.jobs = r->analyses[i]->graph->jobs;
    }
    if (!discover_projects(&discovery, STR("")))
        needs->broken_config = discovery.fault_path;
    for (size_t i = 0; i < discovery.projects.count && !needs->broken_config.len; i++) {
        const struct project *project = discovery.projects.items[i];
        struct analysis_options options = {discovery.jobs, .stops_at_references = true};
        struct analysis *analysis =
            map_get(&roots, project->root) ? NULL : analyse(project, r->tree, &options);

        if (analysis) {
            LIST_ADD(&r->arena, &needs->neighbours, analysis);
            LIST_ADD(&r->arena, &needs->graphs, analysis->graph);
        }
    }
}

static bool is_own_and_found(const struct graph *graph, const struct link *link)
{
    return link->state == LINK_FOUND && !link->fallback &&
           (!link->symbol || path_is_within(link->symbol->file->entry->path, graph->root->path));
}

static void gather_users(struct needs *needs, const struct graph *graph)
{
    struct arena *arena = &needs->repairer->arena;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->scheme && !file->asset)
            continue;
        for (const struct link *link = file->links; link; link = next_link(link)) {
            if (!link->reference || is_own_and_found(graph, link))
                continue;
            struct fallback first = first_key(link->reference);
            for (const struct fallback *key = &first; key; key = key->next)
                *map_place(arena, &needs->users, key->key.text) = (void *)file;
        }
    }
}

/* The first reason stands. */
static void tell(struct needs *needs, const struct entry *entry, struct str reason)
{
    struct arena *arena = &needs->repairer->arena;
    void **place = index_place(arena, &needs->told, hash_pointer(entry), NULL, NULL);

    if (!*place)
        *place = arena_copy(arena, &reason, 1, sizeof reason);
}

/* A file that cannot even be searched may refer to anything in its graph. */
static void tell_all_of(struct needs *needs, struct index *blind, const struct graph *graph,
                        struct str path, struct str problem)
{
    struct arena *arena = &needs->repairer->arena;

    if (!index_add(arena, blind, hash_pointer(graph)))
        return;
    struct str reason =
        str_format(arena, "'%.*s' may refer to it, and %.*s", STR_ARG(path), STR_ARG(problem));
    for (size_t i = 0; i < graph->files.count; i++)
        tell(needs, graph->files.items[i]->entry, reason);
}

static entry_list gather_sought(struct repairer *r)
{
    entry_list sought = {0};

    for (size_t i = 0; i < r->analysis_count; i++) {
        const struct graph *graph = r->analyses[i] ? r->analyses[i]->graph : NULL;

        for (size_t k = 0; graph && k < graph->findings.count; k++) {
            const struct finding *finding = &graph->findings.items[k];
            bool is_asked = finding->repair.type == REPAIR_REMOVE ||
                            (finding->repair.type && finding->rule == RULE_GUID_CHANGED);
            const struct file *file = is_asked ? graph_file_at(graph, finding->path) : NULL;

            if (file)
                LIST_ADD(&r->arena, &sought, file_subject(file)->entry);
        }
    }
    return sought;
}

static void search_text(struct needs *needs, struct index *blind)
{
    struct arena *arena = &needs->repairer->arena;
    struct name_search search = {arena, needs->graphs.items, needs->graphs.count,
                                 gather_sought(needs->repairer), MATCH_ID};

    search_names(&search);
    for (size_t i = 0; i < search.occurrences.count; i++) {
        const struct occurrence *found = &search.occurrences.items[i];

        for (size_t k = 0; k < found->targets.count && !found->is_remark; k++)
            tell(needs, found->targets.items[k],
                 str_format(arena, "'%s' holds its id in a place that no reader knows",
                            found->source->path.ptr));
    }
    for (size_t i = 0; i < search.unsearched.count; i++) {
        const struct unsearched *gap = &search.unsearched.items[i];
        const struct file *file = graph_find_file(gap->graph, gap->entry);

        if (gap->entry->type != ENTRY_FILE || (file && file_hides_references(file)))
            tell_all_of(needs, blind, gap->graph, gap->entry->path, gap->reason);
    }
}

/* A binary file may be compressed, or hold an id as a number, so a search of it proves nothing. */
static void add_unread_files(struct needs *needs, struct index *blind, const struct graph *graph)
{
    for (size_t i = 0; i < graph->gaps.count; i++) {
        const struct gap *gap = &graph->gaps.items[i];
        bool has_text = gap->reason != GAP_BINARY && gap->reason != GAP_LFS_POINTER &&
                        gap->reason != GAP_UNREADABLE && gap->reason != GAP_NOT_CHECKED_OUT;

        if (!has_text && !gap->hides_little)
            tell_all_of(needs, blind, graph, gap->path,
                        str_concat(&needs->repairer->arena, STR("was not read: "),
                                   str_from(gap_explanation(gap->reason))));
    }
}

static struct needs *needs_of(struct repairer *r)
{
    struct index blind = {0};

    if (r->needs)
        return r->needs;
    struct needs *needs = r->needs = ARENA_NEW(&r->arena, struct needs);
    needs->repairer = r;
    gather_graphs(needs);
    search_text(needs, &blind);
    for (size_t i = 0; i < needs->graphs.count; i++) {
        gather_users(needs, needs->graphs.items[i]);
        add_unread_files(needs, &blind, needs->graphs.items[i]);
    }
    return needs;
}

static struct str need_of_key(struct needs *needs, struct str key)
{
    const struct file *user = map_get(&needs->users, key);

    return user ? str_format(&needs->repairer->arena, "'%s' refers to it", user->entry->path.ptr)
                : STR("");
}

static struct str need_of_entry(struct needs *needs, const struct entry *entry)
{
    const struct str *reason = index_get(&needs->told, hash_pointer(entry), NULL, NULL);

    if (reason)
        return *reason;
    if (needs->broken_config.len)
        return str_format(&needs->repairer->arena,
                          "another project may refer to it, and '%.*s' must be mended first",
                          STR_ARG(needs->broken_config));
    return STR("");
}

struct str need_of_orphan(struct repairer *r, const struct graph *graph, const struct file *orphan)
{
    struct needs *needs = needs_of(r);
    struct str need = need_of_key(needs, asset_path_of(orphan));

    for (const struct reading *reading = orphan->readings; reading; reading = reading->next)
        for (size_t i = 0; reading->facts && i < reading->facts->definition_count && !need.len; i++)
            need = need_of_key(needs, reading->facts->definitions[i].key.text);
    if (!need.len)
        need = need_of_entry(needs, orphan->entry);
    const struct finding *fault = need.len ? NULL : broken_user_of_orphan(graph, orphan);
    return fault ? str_format(&r->arena, "'%.*s' seems to need it, and must be mended first",
                              STR_ARG(fault->path))
                 : need;
}

struct str need_of_id(struct repairer *r, const struct symbol *symbol)
{
    struct needs *needs = needs_of(r);
    struct str need = need_of_key(needs, symbol->definition->key.text);

    return need.len ? need : need_of_entry(needs, file_subject(symbol->file)->entry);
}
