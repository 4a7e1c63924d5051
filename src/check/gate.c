/* From an open run to its report: what is new, not in the baseline, and asked for. */
#include "check/comparison.h"
#include "check/select.h"

static void keep_wanted(struct run *run, result_list *results, const bool *is_known)
{
    const glob_list *only = &run->options.only;
    size_t kept = 0;

    for (size_t i = 0; i < results->count; i++)
        if (!is_known[i] && (!only->count || globs_match(only, results->items[i].place.shown_path)))
            results->items[kept++] = results->items[i];
    results->count = kept;
}

static void check_root(struct comparison *c, struct report *report)
{
    result_list earlier = report->results;

    report->results = (result_list){0};
    select_shared_findings(report, c->today.items, c->today.count, c->run->working_folder);
    bool *is_old = comparison_find_old(c, &report->results);
    keep_wanted(c->run, &report->results, is_old);
    report_locate(report, 0, c->workspace->tree);
    for (size_t i = 0; i < report->results.count; i++)
        LIST_ADD(&report->arena, &earlier, report->results.items[i]);
    report->results = earlier;
}

static void check_workspace(struct run *run, const struct workspace *workspace,
                            struct report *report)
{
    const project_list *projects = &workspace->projects;

    for (size_t next = 0; next < projects->count && run_is_sound(run);) {
        struct comparison c = {run, workspace};
        struct str root = projects->items[next]->root;

        while (next < projects->count && str_eq(projects->items[next]->root, root))
            comparison_add(&c, projects->items[next++]);
        check_root(&c, report);
        comparison_free(&c);
    }
}

bool run_check(struct run *run, struct report *report)
{
    for (size_t i = 0; i < run->workspaces.count; i++)
        check_workspace(run, &run->workspaces.items[i], report);
    report_sort(report);
    return run_is_sound(run);
}
