#include "incremental/hook.h"

#include "check/comparison.h"
#include "check/select.h"
#include "check/workspace.h"
#include "incremental/hook_state.h"
#include "incremental/scope.h"
#include "os/files.h"

/* Each project gets a slice of its own, and the whole check keeps all their graphs at once. */
enum {
    MOST_PROJECTS = 8
};

static bool is_plain_hook(const struct run_options *options)
{
    return options->is_staged && options->since.count == 1 && !options->engine &&
           (!options->paths.count ||
            (options->paths.count == 1 && str_is(options->paths.items[0], "."))) &&
           !options->only.count && !options->blames && !options->baseline.len &&
           (options->baseline_use == BASELINE_APPLY || options->baseline_use == BASELINE_NONE);
}

/* A warning about an unused asset is checked against the neighbouring projects too. */
static bool raises_unused(const struct config *config)
{
    for (size_t i = 0; i < config->overrides.count; i++)
        if (config->overrides.items[i].rules.of[RULE_UNUSED_ASSET] > SEVERITY_NOTE)
            return true;
    return config->rules.of[RULE_UNUSED_ASSET] > SEVERITY_NOTE;
}

static bool is_worth_caching(const struct run *run)
{
    const struct workspace *workspace = run->workspaces.items;
    const project_list *projects = &workspace->projects;

    for (size_t i = 0; i < projects->count; i++)
        if (!scope_suits(projects->items[i]) || raises_unused(projects->items[i]->config) ||
            count_with_root(projects, i) > 1)
            return false;
    return projects->count && projects->count <= MOST_PROJECTS && is_plain_workspace(workspace) &&
           !git_is_partial(workspace->repository);
}

/*
 * Adds the analysis to the counts of its tree. False if those may change while the tree does not.
 */
static bool take_in(struct hook_cache *cache, struct analysis *analysis, struct known_tree *tree)
{
    const struct graph *graph = analysis->graph;
    struct report unread = {0};

    count_unread(&unread, &analysis, 1);
    tree->files += count_checked_files(graph);
    tree->references += graph->reference_count;
    tree->unread_files += unread.unread_files;
    tree->unread_folders += unread.unread_folders;
    tree->lfs_pointers += unread.lfs_pointers;
    for (size_t i = 0; i < graph->gaps.count; i++) {
        const struct gap *gap = &graph->gaps.items[i];

        if (gap->reason == GAP_UNREADABLE)
            return false;
        if (gap->reason == GAP_LFS_POINTER)
            LIST_ADD(&cache->arena, &cache->pointers, gap->path);
    }
    return true;
}

static void remember(struct hook_cache *cache, const struct workspace *workspace,
                     const comparison_list *comparisons)
{
    struct repository *repository = workspace->repository;
    const struct base *base = workspace->bases.items;
    struct known_tree before = identify_tree(repository, &base->listing, base->id);
    struct known_tree today = identify_tree(repository, &workspace->listing, STR(""));
    /* The base was analysed with today's projects and configuration. */
    bool knows_base = keeps_projects(&base->changes, base->tree, workspace->tree);

    for (size_t i = 0; i < comparisons->count; i++) {
        struct analysis *then = comparisons->items[i].before[0].items[0];
        struct analysis *now = comparisons->items[i].today.items[0];

        if (!take_in(cache, now, &today))
            return;
        LIST_ADD(&cache->arena, &cache->roots, now->project->root);
        key_index_add_graph(&cache->index, now->graph, NULL);
        knows_base = knows_base && then && take_in(cache, then, &before);
        if (knows_base)
            key_index_add_graph(&cache->index, then->graph, now->graph);
    }
    if (knows_base)
        cache_add_tree(cache, before);
    cache_add_tree(cache, today);
    cache->pointer_stamps = stamp_pointers(repository->top, &cache->pointers);
    cache_store(cache);
}

static bool check_whole(struct run *run, struct hook_cache *cache, struct report *report)
{
    comparison_list comparisons = {0};

    if (!run_open(run))
        return false;
    if (!cache->path.len || !is_worth_caching(run))
        return run_check(run, report);
    run->options.records_lookups = true;
    bool has_run = run_compare(run, report, NULL, &comparisons);
    if (has_run && !run->remarks.count && is_plain_workspace(run->workspaces.items))
        remember(cache, run->workspaces.items, &comparisons);
    for (size_t i = 0; i < comparisons.count; i++)
        comparison_free(&comparisons.items[i]);
    return has_run;
}

/* The attempt has a run of its own, so that it leaves no trace if it fails. */
static bool try_cache(struct run *run, struct hook_cache *cache, struct report *report)
{
    struct run attempt = {run->options};

    if (os_working_folder(&attempt.arena, &attempt.working_folder)) {
        run_close(&attempt);
        return false;
    }
    struct str work_tree = find_work_tree(&attempt.arena, attempt.working_folder);
    if (work_tree.len)
        cache_locate(cache, work_tree,
                     str_format(&attempt.arena, "%d %s", (int)run->options.baseline_use,
                                attempt.working_folder.ptr));
    if (!cache_load(cache) || !replay_from_cache(&attempt, cache, report)) {
        run_close(&attempt);
        cache_clear(cache);
        return false;
    }
    cache_store(cache);
    *run = attempt;
    return true;
}

bool run_with_cache(struct run *run, struct report *report)
{
    struct hook_cache cache = {0};
    bool has_run = (is_plain_hook(&run->options) && try_cache(run, &cache, report)) ||
                   check_whole(run, &cache, report);

    cache_free(&cache);
    return has_run;
}
