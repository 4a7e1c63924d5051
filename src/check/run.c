#include "check/run.h"

#include "base/path.h"
#include "check/advice.h"
#include "check/folder_base.h"
#include "check/lost_projects.h"
#include "check/workspace.h"
#include "os/files.h"
#include "os/paths.h"
#include "tree/content.h"

bool run_fail(struct run *run, struct str help, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    run->failure = (struct failure){str_vformat(&run->arena, format, arguments), help};
    va_end(arguments);
    return false;
}

bool run_is_sound(struct run *run)
{
    for (size_t i = 0; i < run->workspaces.count; i++) {
        const struct repository *repository = run->workspaces.items[i].repository;
        const struct checkout *checkout = run->workspaces.items[i].checkout;

        if (checkout && checkout_read_failure(checkout))
            run->failure = *checkout_read_failure(checkout);
        if (repository && git_failure(repository))
            run->failure = *git_failure(repository);
    }
    return !run->failure.message.len;
}

static struct workspace *find_workspace(struct run *run, struct str root)
{
    for (size_t i = 0; i < run->workspaces.count; i++)
        if (str_eq(tree_location(run->workspaces.items[i].tree), root))
            return &run->workspaces.items[i];
    return NULL;
}

static struct workspace *add_workspace(struct run *run, struct workspace workspace)
{
    LIST_ADD(&run->arena, &run->workspaces, workspace);
    return &run->workspaces.items[run->workspaces.count - 1];
}

static struct workspace *git_workspace_for(struct run *run, struct str path)
{
    struct workspace *workspace = find_workspace(run, find_work_tree(&run->arena, path));

    if (workspace)
        return workspace;
    struct repository *repository = open_repository(path, run->working_folder);
    workspace = git_failure(repository) ? NULL : find_workspace(run, repository->top);
    if (workspace) {
        git_close(repository);
        return workspace;
    }
    workspace = add_workspace(run, (struct workspace){.repository = repository});
    open_git_workspace(&run->options, workspace);
    return run_is_sound(run) ? workspace : NULL;
}

static struct workspace *workspace_for(struct run *run, struct str path)
{
    const struct run_options *options = &run->options;
    const char *problem;

    if (options->is_staged || options->rev.len || options->since.count || options->blames)
        return git_workspace_for(run, path);
    struct str root = options->base_folder.len
                          ? find_game_root(&run->arena, path, options->engine)
                          : find_tree_root(&run->arena, path, run->working_folder, options->engine);
    struct workspace *workspace = find_workspace(run, root);
    if (workspace)
        return workspace;
    struct tree *tree = tree_open_disk(root, &problem);
    if (!tree) {
        run_fail(run, STR(""), "cannot open '%s': %s", os_native_path(&run->arena, root).ptr,
                 problem);
        return NULL;
    }
    workspace = add_workspace(run, (struct workspace){.checkout = checkout_new(root)});
    workspace->tree = checkout_complete(workspace->checkout, tree);
    if (workspace->tree)
        return workspace;
    const struct failure *failure = checkout_failure(workspace->checkout);
    run_fail(run, failure->help, "only git knows what this sparse checkout leaves out: %s",
             failure->message.ptr);
    return NULL;
}

static bool fail_in_config(struct run *run, const struct discovery *d)
{
    struct str path =
        os_shown_path(&run->arena, path_join(&run->arena, tree_location(d->tree), d->fault_path),
                      run->working_folder);
    struct location location =
        locate_in_file(&run->arena, d->tree, tree_find(d->tree, d->fault_path), d->fault.span);

    return run_fail(run, d->fault.help, "%.*s:%u:%u: %.*s", STR_ARG(path), location.start.line,
                    location.start.column, STR_ARG(d->fault.message));
}

static bool fail_to_find(struct run *run, struct str given, int error)
{
    return run_fail(run, STR("'assetlint --help' lists the commands and options"),
                    "cannot find '%.*s': %s", STR_ARG(given), os_error_text(error));
}

static bool has_project_at(const project_list *projects, struct str path)
{
    for (size_t i = 0; i < projects->count; i++)
        if (path_is_within(projects->items[i]->root, path) ||
            path_is_within(path, projects->items[i]->root))
            return true;
    return false;
}

static bool open_path(struct run *run, struct str given)
{
    const struct run_options *options = &run->options;
    struct str path;
    int error = os_real_path(&run->arena, str_copy(&run->arena, given).ptr, &path);

    if (error && !options->is_staged && !options->rev.len)
        return fail_to_find(run, given, error);
    if (error) /* it may be only in git */
        path = os_absolute_path(&run->arena, given, run->working_folder);
    struct workspace *workspace = workspace_for(run, path);
    if (!workspace || (options->base_folder.len && !add_folder_base(run, workspace, path)))
        return false;
    tree_count_reads(workspace->tree, options->progress);
    path = path_below(path, tree_location(workspace->tree));
    if (path_escapes(path))
        return run_fail(run, STR(""), "'%.*s' lies outside the repository", STR_ARG(given));
    if (error && !tree_find(workspace->tree, path))
        return fail_to_find(run, given, error);

    struct discovery d = {&run->arena, workspace->tree, options->engine, options->jobs,
                          workspace->projects};
    if (!discover_in_workspace(&d, path, workspace))
        return fail_in_config(run, &d);
    workspace->projects = d.projects;
    size_t lost_before = workspace->lost.count;
    find_lost_projects(run, workspace, path);
    /* A hook must let through the commits that come before the game. */
    if (has_project_at(&d.projects, path) || workspace->lost.count > lost_before ||
        options->is_staged)
        return true;
    return run_fail(run, advise_without_project(&run->arena, workspace->tree, path),
                    "no project found in or above '%s'", os_native_path(&run->arena, given).ptr);
}

bool run_open(struct run *run)
{
    int error = os_working_folder(&run->arena, &run->working_folder);

    if (error)
        return run_fail(run, STR(""), "cannot find the working directory: %s",
                        os_error_text(error));
    if (!run->options.paths.count)
        open_path(run, STR("."));
    for (size_t i = 0; i < run->options.paths.count; i++)
        if (!open_path(run, run->options.paths.items[i]))
            break;
    return run_is_sound(run);
}

static void close_workspace(struct workspace *workspace)
{
    for (size_t i = 0; i < workspace->lost.count; i++)
        analysis_free(workspace->lost.items[i]);
    for (size_t i = 0; i < workspace->bases.count; i++) {
        tree_free(workspace->bases.items[i].tree);
        tree_free(workspace->bases.items[i].committed);
    }
    tree_free(workspace->work_tree);
    tree_free(workspace->tree);
    checkout_free(workspace->checkout);
    git_close(workspace->repository);
}

void run_close(struct run *run)
{
    for (size_t i = 0; i < run->workspaces.count; i++)
        close_workspace(&run->workspaces.items[i]);
    arena_free(&run->arena);
}
