/* assetlint mv */
#include "base/path.h"
#include "check/workspace.h"
#include "cli/edits.h"
#include "edit/planning.h"
#include "os/files.h"
#include "os/paths.h"

/* An operand that starts so is a path from its project's root, as an editor copies it. */
#define FROM_ROOT STR("res://")

enum {
    LONGEST_GITMODULES = 1 << 20
};

static const struct option options[] = {
    {"force", NULL, "move although that may break the game; it never overwrites a file"},
    {NULL},
};

/* The innermost folder that exists on the way to `given`, absolute and free of links. */
static struct str real_folder_above(struct arena *arena, struct str given, struct str *rest)
{
    struct str real = STR("/");
    struct str folder = given;

    do
        folder = path_folder(folder);
    while (folder.len > 1 && os_kind_of(str_copy(arena, folder).ptr) != OS_FOLDER);
    if (os_real_path(arena, str_copy(arena, folder).ptr, &real)) {
        folder = STR("");
        os_working_folder(arena, &real);
    }
    *rest = path_below(given, folder);
    return real;
}

/* A link in the last place stays what it is. */
static struct str absolute(struct arena *arena, struct str given)
{
    struct str rest;

    given = os_own_path(arena, given);
    while (given.len > 1 && str_take_suffix(&given, STR("/")))
        continue;
    struct str folder = real_folder_above(arena, given, &rest);
    return path_tidy(arena, path_join(arena, folder, rest));
}

/* The top of the work tree, or of the outermost one that holds it as a submodule. */
static struct str outermost_work_tree(struct arena *arena, struct str folder)
{
    struct str top = find_work_tree(arena, folder);

    while (top.len && !os_is_top_folder(top)) {
        struct str outer = find_work_tree(arena, path_folder(top));
        struct str modules = {0};

        if (!outer.len ||
            os_read_start(arena, OS_NO_FOLDER, path_join(arena, outer, STR(".gitmodules")).ptr,
                          LONGEST_GITMODULES, &modules) ||
            !str_contains(modules, path_below(top, outer)))
            break;
        top = outer;
    }
    return top;
}

/* Any project in the repository may refer to the file. Without one, those around it must do. */
static struct str place_to_search(struct arena *arena, struct str from,
                                  const struct run_options *given)
{
    struct str working_folder = STR(".");
    struct str rest;

    os_working_folder(arena, &working_folder);
    struct str folder = str_starts(from, FROM_ROOT)
                            ? working_folder
                            : real_folder_above(arena, absolute(arena, from), &rest);
    struct str top = outermost_work_tree(arena, folder);
    if (given->engine)
        return folder;
    if (top.len)
        return top;
    return path_is_within(folder, working_folder) && !str_is(working_folder, "/") ? working_folder
                                                                                  : folder;
}

/* The innermost project around `path`, or else the only one. Null if there is none. */
static const struct project *project_around(const project_list *projects, struct str path)
{
    const struct project *best = projects->count == 1 ? projects->items[0] : NULL;

    for (size_t i = 0; i < projects->count; i++) {
        const struct project *project = projects->items[i];

        if (path_is_within(path, project->root) && (!best || project->root.len > best->root.len))
            best = project;
    }
    return best;
}

/* `near` is a path in the tree, whose project's root is meant by FROM_ROOT. */
static bool find_in_tree(struct run *run, struct str given, struct str near, struct str *path)
{
    const struct workspace *workspace = &run->workspaces.items[0];
    struct str top = tree_location(workspace->tree);
    struct str way = given;

    if (str_take_prefix(&way, FROM_ROOT)) {
        const struct project *project = project_around(&workspace->projects, near);

        if (!project)
            return run_fail(run, STR("run it in that project's folder, or give a plain path"),
                            "cannot tell in which project '%.*s' lies", STR_ARG(given));
        way = path_join(&run->arena, path_join(&run->arena, top, project->root), way);
    }
    struct str whole = absolute(&run->arena, way);
    *path = path_below(whole, top);
    return path_is_within(whole, top) ||
           run_fail(run, STR("no file is moved into or out of it"),
                    "'%.*s' lies outside the project's tree", STR_ARG(given));
}

/* As with the shell's mv, a TO that is a folder or ends in a slash takes FROM in. */
static bool read_move(struct run *run, struct tree *tree, struct str from, struct str to,
                      struct move *move)
{
    struct str here = path_below(run->working_folder, tree_location(tree));

    if (!find_in_tree(run, from, here, &move->from) ||
        !find_in_tree(run, to, move->from, &move->to))
        return false;
    const struct entry *source = tree_find(tree, move->from);
    const struct entry *target = tree_find(tree, move->to);
    if (!source)
        return run_fail(run, STR(""), "cannot find '%.*s'", STR_ARG(from));
    if (tree_is_folder(tree, target) && target != source)
        move->to = path_join(&run->arena, tree_follow(tree, target)->path, source->name);
    else if (!target && str_ends(os_own_path(&run->arena, to), STR("/")) &&
             source->type != ENTRY_FOLDER)
        move->to = path_join(&run->arena, move->to, source->name);
    return true;
}

static void list_changes(struct cli *cli, struct run *run, const struct edit *edit)
{
    for (size_t i = 0; i < edit->moves.count; i++)
        cli_print_line(cli, "moved    %s -> %s",
                       cli_shown_path(run, edit, edit->moves.items[i].from).ptr,
                       cli_shown_path(run, edit, edit->moves.items[i].to).ptr);
    for (size_t i = 0; i < edit->creations.count; i++)
        cli_print_line(cli, "created  %s",
                       cli_shown_path(run, edit, edit->creations.items[i].path).ptr);
    for (size_t i = 0; i < edit->files.count; i++) {
        const struct file_edit *file = edit->files.items[i];

        cli_print_line(cli, "rewrote  %s (%zu place%s)",
                       cli_shown_path(run, edit, edit_new_path(&run->arena, edit, file->path)).ptr,
                       file->edits.count, plural(file->edits.count));
    }
    for (size_t i = 0; i < edit->emptied_folders.count; i++)
        cli_print_line(cli, "removed  %s, which was left empty",
                       cli_shown_path(run, edit, edit->emptied_folders.items[i]).ptr);
    for (size_t i = 0; i < edit->removals.count; i++)
        cli_print_line(cli, "removed  %s",
                       cli_shown_path(run, edit, edit->removals.items[i].path).ptr);
}

static void plan(struct cli *cli, struct run *run, struct edit *edit, struct move move)
{
    const project_list *projects = &run->workspaces.items[0].projects;
    struct analysis **analyses = ARENA_ARRAY(&run->arena, struct analysis *, projects->count);
    struct planning planning = {analyses, projects->count, cli_has(cli, "force"),
                                path_below(run->working_folder, tree_location(edit->tree)),
                                run->workspaces.items[0].checkout};

    for (size_t i = 0; i < projects->count; i++)
        analyses[i] = analyse(projects->items[i], edit->tree,
                              &(struct analysis_options){.jobs = run->options.jobs});
    plan_moves(edit, &planning, &move, 1);
    for (size_t i = 0; i < projects->count; i++)
        analysis_free(analyses[i]);
}

static enum status move_in_run(struct cli *cli, struct run *run)
{
    const struct workspace *workspace = &run->workspaces.items[0];
    struct edit edit = {workspace->tree};
    enum status status = STATUS_PASSED;
    struct move move = {0};

    if (!read_move(run, edit.tree, cli->operands.items[0], cli->operands.items[1], &move))
        return cli_fail_run(run);
    plan(cli, run, &edit, move);
    if (!cli_write_edits(cli, run, &edit, 1) && !edit.refusals.count)
        list_changes(cli, run, &edit);
    cli_explain_warnings(run, &edit);
    if (edit.refusals.count) {
        cli_explain_refusals(run, &edit, edit.refusals.items, edit.refusals.count);
        cli_fail(edit.may_be_forced ? STR("--force moves it all the same, and leaves these to you")
                                    : STR(""),
                 "nothing was moved or changed");
        status = STATUS_FOUND;
    } else if (!cli_apply(cli, run, workspace, &edit)) {
        cli->out.len = 0;
        status = STATUS_FAILED;
    }
    edit_free(&edit);
    return status;
}

static enum status mv(struct cli *cli)
{
    struct run run = {0};

    if (cli->operands.count != 2 || !cli->operands.items[0].len || !cli->operands.items[1].len)
        return cli_fail(STR("assetlint mv FROM TO"), "mv needs two paths");
    if (!cli_project_options(cli, &run.options))
        return STATUS_FAILED;
    LIST_ADD(&cli->arena, &run.options.paths,
             place_to_search(&cli->arena, cli->operands.items[0], &run.options));
    enum status status = STATUS_FAILED;
    if (cli_open_recovered(cli, &run))
        status = run_is_sound(&run) ? move_in_run(cli, &run) : cli_fail_run(&run);
    run_close(&run);
    return status;
}

const struct command mv_command = {
    .name = "mv",
    .operands = "FROM TO",
    .summary = "move a file or folder with its sidecars, and rewrite every reference",
    .options = {edit_options, options, color_options, project_options},
    .run = mv,
};
