/* From an open run to its report: what is new, not in the baseline, and asked for. */
#include "check/baseline_files.h"
#include "check/comparison.h"
#include "check/lost_projects.h"
#include "check/only.h"
#include "check/past.h"
#include "check/select.h"
#include "check/trace.h"
#include "check/unused_findings.h"
#include "os/threads.h"
#include "report/line_hash.h"

/* A small project cannot keep the threads busy, so several are analysed at once, one on each. */
enum {
    MOST_ENTRIES_OF_A_SMALL_PROJECT = 1000,
    MOST_ROOTS_AT_ONCE = 32
};

/* The projects that share a root. */
struct root {
    struct comparison comparison;
    const struct project *const *projects;
    size_t count;
};

/* What lasts for the whole run. */
struct gate {
    struct baseline_files baselines;
    struct only_filter only;
    struct report *report;
    /* Only for run_compare. */
    struct report *mended;
    comparison_list *kept;
};

static bool is_asked_for(const struct gate *gate, const struct result *result)
{
    return only_takes(&gate->only, result->project->tree_location, result->place.path);
}

/* While the error of an unread file is shown, it stands for the findings that the file masks. */
static void drop_masked(result_list *results)
{
    bool shows_cause = false;
    size_t kept = 0;

    for (size_t i = 0; i < results->count && !shows_cause; i++) {
        const struct result *result = &results->items[i];
        const struct file *file = result->severity == SEVERITY_ERROR
                                      ? graph_file_at(result->graph, result->place.path)
                                      : NULL;

        shows_cause = file && file->unread;
    }
    for (size_t i = 0; i < results->count; i++)
        if (!shows_cause || !results->items[i].finding || !results->items[i].finding->is_masked)
            results->items[kept++] = results->items[i];
    results->count = kept;
}

static void drop_known(struct comparison *c, struct gate *gate, result_list *results)
{
    struct doubt *doubts = ARENA_ARRAY(&c->arena, struct doubt, results->count);
    const bool *is_old = comparison_find_old(c, results, doubts);
    bool *is_known = arena_copy(&c->arena, is_old, results->count, sizeof *is_old);
    size_t kept = 0;

    baselines_apply(&gate->baselines, c, results, is_known);
    for (size_t i = 0; i < results->count; i++) {
        if (is_old[i] || !is_asked_for(gate, &results->items[i]))
            continue;
        if (!is_known[i] && doubts[i].stand_in)
            report_doubt(&gate->report->arena, c->workspace, doubts[i], &results->items[i]);
        if (is_known[i])
            gate->report->baselined++;
        else
            results->items[kept++] = results->items[i];
    }
    results->count = kept;
}

static void report_root(struct comparison *c, struct gate *gate)
{
    struct report *report = gate->report;
    const struct run_options *options = &c->run->options;
    result_list results =
        select_shared_findings(report, c->today.items, c->today.count, c->run->working_folder);

    count_unread(report, c->today.items, c->today.count);
    for (size_t i = 0; i < c->today.count; i++)
        only_try_files(&gate->only, c->today.items[i]->graph);
    drop_known(c, gate, &results);
    drop_masked(&results);
    if (c->workspace->repository)
        trace_results(c, &results, &report->arena);
    results_locate(&report->arena, &results, c->workspace->tree,
                   options->only_counts_notes ? SEVERITY_WARNING : SEVERITY_NOTE, options->jobs);
    if (options->hashes_lines)
        results_hash_lines(&report->arena, &results, c->workspace->tree);
    report_add(report, results);
}

/* Discovery has listed all that matters, and has passed over the engines' caches. */
static bool count_listed(void *context, const struct entry *entry)
{
    size_t *count = context;

    return ++*count <= MOST_ENTRIES_OF_A_SMALL_PROJECT && entry->listing;
}

static bool is_small(struct tree *tree, const struct project *project)
{
    size_t count = 0;

    tree_walk(tree, tree_find(tree, project->root), count_listed, &count);
    return count <= MOST_ENTRIES_OF_A_SMALL_PROJECT;
}

/* Takes one large root, or several small ones, from `*next` on. Returns how many. */
static size_t take_roots(struct run *run, const struct workspace *workspace, size_t *next,
                         struct root *roots)
{
    const project_list *projects = &workspace->projects;
    size_t count = 0;

    for (bool has_room = true; has_room && *next < projects->count;) {
        bool is_alone = !is_small(workspace->tree, projects->items[*next]);

        if (is_alone && count)
            break;
        roots[count] = (struct root){comparison_start(run, workspace), &projects->items[*next],
                                     count_with_root(projects, *next)};
        *next += roots[count++].count;
        has_room = !is_alone && count < MOST_ROOTS_AT_ONCE;
    }
    for (size_t i = 0; count > 1 && i < count; i++)
        roots[i].comparison.jobs = 1;
    return count;
}

static void analyse_root(void *roots, unsigned worker, size_t index)
{
    struct root *root = (struct root *)roots + index;

    (void)worker;
    for (size_t i = 0; i < root->count; i++)
        comparison_add(&root->comparison, root->projects[i]);
}

static void check_workspace(struct run *run, const struct workspace *workspace, struct gate *gate)
{
    struct unused_review unused = {run, workspace};
    size_t first_result = gate->report->results.count;

    for (size_t next = 0; next < workspace->projects.count && run_is_sound(run);) {
        struct root roots[MOST_ROOTS_AT_ONCE];
        size_t count = take_roots(run, workspace, &next, roots);

        os_parallel(run->options.jobs, count, 1, analyse_root, roots);
        for (size_t i = 0; i < count; i++) {
            review_unused_in_root(&unused, &roots[i].comparison);
            roots[i].comparison.mended = gate->mended;
            report_root(&roots[i].comparison, gate);
            if (gate->kept)
                LIST_ADD(&run->arena, gate->kept, roots[i].comparison);
            else
                comparison_free(&roots[i].comparison);
        }
    }
    finish_unused_review(&unused, gate->report, first_result);
    remark_on_stand_ins(run, workspace);
    /* `--only` does not apply: every file that it names in such a project goes unchecked. */
    for (size_t i = 0; i < workspace->lost.count; i++)
        report_add(gate->report, select_lost_project(gate->report, workspace->lost.items[i],
                                                     workspace, run->working_folder));
}

struct unsearched_walk {
    struct run *run;
    struct report *report;
    struct map roots;
};

/* Discovery has listed the folders that it searched. A project reports its own. */
static bool note_if_unsearched(void *context, const struct entry *entry)
{
    struct unsearched_walk *walk = context;
    const struct listing *listing = entry->listing;

    if (!listing || map_get(&walk->roots, entry->path))
        return false;
    if (listing->problem) {
        walk->report->unread_folders++;
        LIST_ADD(&walk->run->arena, &walk->run->remarks,
                 str_format(&walk->run->arena, "'%s' could not be searched for projects: %s.",
                            entry->path.ptr, listing->problem));
    }
    return true;
}

/*
 * Nothing tells whether such a folder holds a game, so it is named and counted, and fails nothing.
 */
static void note_unsearched_folders(struct run *run, const struct workspace *workspace,
                                    struct report *report)
{
    struct unsearched_walk walk = {run, report};

    for (size_t i = 0; i < workspace->projects.count; i++)
        map_add(&run->arena, &walk.roots, workspace->projects.items[i]->root);
    if (!map_get(&walk.roots, STR("")))
        tree_walk(workspace->tree, tree_root(workspace->tree), note_if_unsearched, &walk);
}

bool run_compare(struct run *run, struct report *report, struct report *mended,
                 comparison_list *kept)
{
    struct gate gate = {{run},
                        only_compile(&run->arena, &run->options.only, run->working_folder),
                        report,
                        mended,
                        kept};

    for (size_t i = 0; i < run->workspaces.count; i++) {
        struct workspace *workspace = &run->workspaces.items[i];

        if (run->options.blames)
            workspace->past = gather_past(workspace, workspace->repository);
        note_unsearched_folders(run, workspace, report);
        check_workspace(run, workspace, &gate);
    }
    results_sort(&report->results);
    if (run->options.only.count && !gate.only.has_matched_a_file)
        LIST_ADD(&run->arena, &run->remarks,
                 STR("--only matches none of the files that were checked."));
    return run_is_sound(run) && baselines_save(&gate.baselines);
}

bool run_check(struct run *run, struct report *report)
{
    return run_compare(run, report, NULL, NULL);
}
