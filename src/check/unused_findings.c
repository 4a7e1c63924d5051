#include "check/unused_findings.h"

#include "base/path.h"
#include "check/run_graph.h"
#include "check/select.h"
#include "check/unused.h"

/* Adds the workspace's projects as they are in `tree`. Those of one root may be `known` already. */
static struct run_graph gather_projects(const struct unused_review *review, struct tree *tree,
                                        const struct project *first_known, analysis_list known)
{
    const project_list *projects = &review->workspace->projects;
    struct run_graph graph = run_graph_start(review->run);

    for (size_t i = 0; i < known.count; i++)
        run_graph_add(&graph, known.items[i]);
    for (size_t i = 0; i < projects->count; i++)
        if (!first_known || !str_eq(projects->items[i]->root, first_known->root))
            run_graph_analyse(&graph, projects->items[i], tree, false);
    return graph;
}

static struct index *find_deletable(struct unused_review *review, struct tree *tree,
                                    const struct project *first_known, analysis_list known)
{
    struct run_graph graph = gather_projects(review, tree, first_known, known);
    struct index *deletable = ARENA_NEW(&review->arena, struct index);

    run_graph_add_neighbours(&graph, tree, review->workspace->projects);
    assets_build(&graph.assets);
    asset_list unused = find_unused(&graph.assets).unused;
    for (size_t i = 0; i < unused.count; i++)
        index_add(&review->arena, deletable, hash_pointer(unused.items[i]->entry));
    run_graph_free(&graph);
    return deletable;
}

static bool is_raised(const struct analysis *analysis, const struct finding *finding)
{
    return finding->rule == RULE_UNUSED_ASSET && finding->severity != SEVERITY_OFF &&
           configured_severity(analysis->project->config, finding,
                               path_below(finding->path, analysis->project->root)) > SEVERITY_NOTE;
}

/* Returns whether any warning or error of the rule is left. */
static bool withdraw_withheld(struct unused_review *review, struct index **deletable,
                              const struct project *project, analysis_list analyses)
{
    bool is_any_left = false;

    for (size_t i = 0; i < analyses.count; i++) {
        struct graph *graph = analyses.items[i] ? analyses.items[i]->graph : NULL;

        for (size_t k = 0; graph && k < graph->findings.count; k++) {
            struct finding *finding = &graph->findings.items[k];

            if (!is_raised(analyses.items[i], finding))
                continue;
            if (!*deletable)
                *deletable = find_deletable(review, graph->tree, project, analyses);
            if (index_has(*deletable, hash_pointer(tree_find(graph->tree, finding->path))))
                is_any_left = true;
            else
                finding->severity = SEVERITY_OFF;
        }
    }
    return is_any_left;
}

static void mark_used(struct unused_review *review, const struct entry *entry)
{
    if (!entry)
        return;
    if (entry->id >= review->is_used.len)
        buffer_repeat(&review->is_used, 0, entry->id + 1 - review->is_used.len);
    review->is_used.bytes[entry->id] = 1;
}

/* Whether reaching the file could change what its project calls unused. */
static bool matters_if_reached(const struct file *file)
{
    if (file->can_be_unused)
        return true;
    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->to && !link->to->is_reached)
            return true;
    return false;
}

/* A graph is freed once its root is reported, so this is all that is kept of it. */
static void note_uses(struct unused_review *review, const struct graph *graph)
{
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!file->is_reached) {
            if (matters_if_reached(file))
                LIST_ADD(&review->arena, &review->unreached, file_subject(file)->entry);
            continue;
        }
        if (file->entry->type != ENTRY_FOLDER) {
            mark_used(review, file->entry);
            mark_used(review, tree_follow(graph->tree, file->entry));
        }
        for (const struct link *link = file->links; link; link = next_link(link))
            if (link->to && link->site->takes_folder && link->to->is_reached)
                mark_used(review, link->to->entry);
    }
}

void review_unused_in_root(struct unused_review *review, struct comparison *c)
{
    const struct project *project = c->today.items[0]->project;
    size_t bases = review->workspace->bases.count;

    for (size_t i = 0; review->workspace->projects.count > 1 && i < c->today.count; i++)
        note_uses(review, c->today.items[i]->graph);
    if (!review->deletable)
        review->deletable = ARENA_ARRAY(&review->arena, struct index *, 1 + bases);
    if (!withdraw_withheld(review, review->deletable, project, c->today))
        return;
    /* What a base withheld was no finding there, so it must not make today's finding old. */
    for (size_t i = 0; i < bases; i++)
        withdraw_withheld(review, &review->deletable[1 + i], project, c->before[i]);
}

/* Whether one project reaches a file, or a folder above one, that another does not. */
static bool do_projects_differ(const struct unused_review *review)
{
    for (size_t i = 0; i < review->unreached.count; i++)
        for (const struct entry *e = review->unreached.items[i]; e; e = e->parent)
            if (e->id < review->is_used.len && review->is_used.bytes[e->id])
                return true;
    return false;
}

static void drop_used_by_neighbours(const struct unused_review *review, result_list *results,
                                    size_t first)
{
    struct tree *tree = review->workspace->tree;
    struct run_graph graph = gather_projects(review, tree, NULL, (analysis_list){0});
    size_t kept = first;

    assets_build(&graph.assets);
    for (size_t i = first; i < results->count; i++) {
        const struct result *result = &results->items[i];
        const struct asset_node *node =
            result->rule == RULE_UNUSED_ASSET
                ? assets_find(&graph.assets, tree_find(tree, result->place.path))
                : NULL;

        if (!node || !node->is_reached)
            results->items[kept++] = *result;
    }
    results->count = kept;
    run_graph_free(&graph);
}

void finish_unused_review(struct unused_review *review, struct report *report, size_t first)
{
    size_t i = first;

    while (i < report->results.count && (report->results.items[i].rule != RULE_UNUSED_ASSET ||
                                         report->results.items[i].severity != SEVERITY_NOTE))
        i++;
    if (i < report->results.count && do_projects_differ(review))
        drop_used_by_neighbours(review, &report->results, i);
    buffer_free(&review->is_used);
    arena_free(&review->arena);
}
