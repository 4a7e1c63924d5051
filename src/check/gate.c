/* From an open run to its report: what is new, not in the baseline, and asked for. */
#include "check/baseline_files.h"
#include "check/comparison.h"
#include "check/select.h"
#include "check/why.h"

static bool is_asked_for(const struct run *run, const struct result *result)
{
    return !run->options.only.count || globs_match(&run->options.only, result->place.shown_path);
}

static void drop_known(struct comparison *c, struct baseline_files *baselines,
                       struct report *report)
{
    result_list *results = &report->results;
    const bool *is_old = comparison_find_old(c, results);
    bool *is_known = arena_copy(&c->arena, is_old, results->count, sizeof *is_old);
    size_t kept = 0;

    baselines_apply(baselines, c->workspace, c->today.items[0]->project->root, results, is_known);
    for (size_t i = 0; i < results->count; i++) {
        if (is_old[i] || !is_asked_for(c->run, &results->items[i]))
            continue;
        if (is_known[i])
            report->baselined++;
        else
            results->items[kept++] = results->items[i];
    }
    results->count = kept;
}

static void check_root(struct comparison *c, struct baseline_files *baselines,
                       struct report *report)
{
    result_list earlier = report->results;

    report->results = (result_list){0};
    select_shared_findings(report, c->today.items, c->today.count, c->run->working_folder);
    drop_known(c, baselines, report);
    if (c->workspace->repository)
        explain_results(c, &report->results, &report->arena);
    report_locate(report, c->workspace->tree,
                  c->run->options.only_counts_notes ? SEVERITY_WARNING : SEVERITY_NOTE,
                  c->run->options.jobs);
    if (!earlier.count)
        return;
    for (size_t i = 0; i < report->results.count; i++)
        LIST_ADD(&report->arena, &earlier, report->results.items[i]);
    report->results = earlier;
}

static void check_workspace(struct run *run, const struct workspace *workspace,
                            struct baseline_files *baselines, struct report *report)
{
    const project_list *projects = &workspace->projects;

    for (size_t next = 0; next < projects->count && run_is_sound(run);) {
        struct comparison c = {run, workspace};
        struct str root = projects->items[next]->root;

        do
            comparison_add(&c, projects->items[next++]);
        while (next < projects->count && str_eq(projects->items[next]->root, root));
        check_root(&c, baselines, report);
        comparison_free(&c);
    }
}

bool run_check(struct run *run, struct report *report)
{
    struct baseline_files baselines = {run};

    for (size_t i = 0; i < run->workspaces.count; i++)
        check_workspace(run, &run->workspaces.items[i], &baselines, report);
    report_sort(report);
    return run_is_sound(run) && baselines_save(&baselines);
}
