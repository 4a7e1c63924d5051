#include "check/run.h"

#include "base/path.h"
#include "check/select.h"
#include "check/workspace.h"
#include "os/files.h"
#include "tree/content.h"

bool run_fail(struct run *run, struct str help, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    run->failure = (struct failure){str_vformat(&run->arena, format, arguments), help};
    va_end(arguments);
    return false;
}

static struct workspace *workspace_at(struct run *run, struct str root)
{
    const char *problem;

    for (size_t i = 0; i < run->workspaces.count; i++)
        if (str_eq(tree_location(run->workspaces.items[i].tree), root))
            return &run->workspaces.items[i];
    struct tree *tree = tree_open_disk(root, &problem);
    if (!tree) {
        run_fail(run, STR(""), "cannot open '%.*s': %s", STR_ARG(root), problem);
        return NULL;
    }
    LIST_ADD(&run->arena, &run->workspaces, (struct workspace){.tree = tree});
    return &run->workspaces.items[run->workspaces.count - 1];
}

static bool fail_in_config(struct run *run, const struct discovery *d)
{
    struct str path =
        path_relative(&run->arena, path_join(&run->arena, tree_location(d->tree), d->fault_path),
                      run->working_folder);
    struct location location = {.span = d->fault.span};
    struct location *locations[] = {&location};

    locate_in_file(&run->arena, d->tree, tree_find(d->tree, d->fault_path), locations, 1);
    return run_fail(run, d->fault.help, "%.*s:%u:%u: %.*s", STR_ARG(path), location.start.line,
                    location.start.column, STR_ARG(d->fault.message));
}

static bool open_path(struct run *run, struct str given)
{
    const struct run_options *options = &run->options;
    struct str path;
    int error = os_real_path(&run->arena, str_copy(&run->arena, given).ptr, &path);

    if (error)
        return run_fail(run, STR("'assetlint --help' lists the commands and options"),
                        "cannot find '%.*s': %s", STR_ARG(given), os_error_text(error));
    struct str root = find_tree_root(&run->arena, path, run->working_folder, options->engine);
    struct workspace *workspace = workspace_at(run, root);
    if (!workspace)
        return false;

    struct discovery d = {&run->arena, workspace->tree, options->engine, options->jobs,
                          workspace->projects};
    if (!discover_projects(&d, path_below(path, root)))
        return fail_in_config(run, &d);
    workspace->projects = d.projects;
    for (size_t i = 0; i < d.projects.count; i++)
        if (path_is_within(d.projects.items[i]->root, path_below(path, root)) ||
            path_is_within(path_below(path, root), d.projects.items[i]->root))
            return true;
    return run_fail(run,
                    STR("run it in a game's folder, name the engine with --engine, or describe the "
                        "engine in " CONFIG_NAME),
                    "no project found in or above '%.*s'", STR_ARG(given));
}

bool run_open(struct run *run)
{
    int error = os_working_folder(&run->arena, &run->working_folder);

    if (error)
        return run_fail(run, STR(""), "cannot find the working directory: %s",
                        os_error_text(error));
    if (!run->options.paths.count)
        return open_path(run, STR("."));
    for (size_t i = 0; i < run->options.paths.count; i++)
        if (!open_path(run, run->options.paths.items[i]))
            return false;
    return true;
}

static void keep_only(struct report *report, size_t first, const glob_list *only)
{
    size_t kept = first;

    for (size_t i = first; i < report->results.count; i++)
        if (!only->count || globs_match(only, report->results.items[i].place.shown_path))
            report->results.items[kept++] = report->results.items[i];
    report->results.count = kept;
}

static void check_workspace(struct run *run, const struct workspace *workspace,
                            struct report *report)
{
    size_t first = report->results.count;

    for (size_t i = 0; i < workspace->projects.count; i++) {
        struct analysis *analysis = analyse(workspace->projects.items[i], workspace->tree,
                                            &(struct analysis_options){.jobs = run->options.jobs});

        select_findings(report, analysis, run->working_folder);
        analysis_free(analysis);
    }
    keep_only(report, first, &run->options.only);
    report_locate(report, first, workspace->tree);
}

bool run_check(struct run *run, struct report *report)
{
    for (size_t i = 0; i < run->workspaces.count; i++)
        check_workspace(run, &run->workspaces.items[i], report);
    report_sort(report);
    return !run->failure.message.len;
}

void run_close(struct run *run)
{
    for (size_t i = 0; i < run->workspaces.count; i++)
        tree_free(run->workspaces.items[i].tree);
    arena_free(&run->arena);
}
