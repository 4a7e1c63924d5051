/* assetlint init */
#include "base/path.h"
#include "base/unicode.h"
#include "check/workspace.h"
#include "cli/cli.h"
#include "learn/learn.h"
#include "os/change.h"
#include "os/files.h"
#include "os/paths.h"
#include "policy/policy.h"

static const struct option options[] = {
    {"dry-run", NULL, "print the file, rather than write it"},
    {NULL},
};

/* Where the file goes, and for which engine. */
struct place_to_start {
    struct tree *tree;
    const struct entry *root;
    const struct engine *engine;
    const struct project *project; /* null if there is none yet */
    unsigned jobs;
    struct str folder;       /* absolute */
    struct str shown_folder; /* from the working directory */
};

/* The project around the path; else the one game below it; else the folder itself is studied. */
static bool choose_root(struct cli *cli, const project_list *projects, struct str path,
                        struct place_to_start *place)
{
    const struct project *chosen = NULL;

    for (size_t i = 0; i < projects->count; i++) {
        const struct project *project = projects->items[i];

        if (path_is_within(path, project->root)) {
            chosen = project;
            break;
        }
        if (project->parts[0].engine == taught_engine && !project->has_anchor)
            continue;
        if (chosen && !str_eq(chosen->root, project->root))
            return cli_refuse(STR("run 'assetlint init' in each one's folder"),
                              "there are several games here, such as '%.*s' and '%.*s'",
                              STR_ARG(path_below(chosen->root, path)),
                              STR_ARG(path_below(project->root, path)));
        chosen = project;
    }
    place->root = tree_find(place->tree, chosen ? chosen->root : path);
    place->project = chosen;
    if (chosen)
        place->engine = chosen->parts[0].engine;
    place->folder = path_join(&cli->arena, tree_location(place->tree), place->root->path);
    return true;
}

static bool find_place(struct cli *cli, const struct run_options *run, struct place_to_start *place)
{
    struct str given = cli->operands.count ? cli->operands.items[0] : STR(".");
    struct str here;
    struct str path;
    const char *problem;
    int error = os_working_folder(&cli->arena, &here);

    if (!error)
        error = os_real_path(&cli->arena, str_copy(&cli->arena, given).ptr, &path);
    if (error)
        return cli_refuse(STR(""), "cannot find '%.*s': %s", STR_ARG(given), os_error_text(error));
    struct str top = find_tree_root(&cli->arena, path, here, run->engine);
    place->tree = tree_open_disk(top, &problem);
    if (!place->tree)
        return cli_refuse(STR(""), "cannot open '%s': %s", os_native_path(&cli->arena, top).ptr,
                          problem);
    path = path_below(path, top);
    if (!tree_is_folder(place->tree, tree_find(place->tree, path)))
        return cli_refuse(STR("name the game's folder"), "'%.*s' is not a folder", STR_ARG(given));

    struct discovery d = {&cli->arena, place->tree, run->engine, run->jobs};
    if (!discover_projects(&d, path))
        return cli_refuse(STR("'assetlint check' says where it is wrong"),
                          "there is already a '%.*s', and it has a fault: %.*s",
                          STR_ARG(d.fault_path), STR_ARG(d.fault.message));
    if (!choose_root(cli, &d.projects, path, place))
        return false;
    place->jobs = run->jobs;
    place->shown_folder = os_shown_path(&cli->arena, place->folder, here);
    return true;
}

/* Each returns what to tell the user about the text. */
static struct str draft_for_built_in(struct arena *arena, const struct engine *engine,
                                     struct buffer *text)
{
    buffer_format(text,
                  "# Settings for assetlint. 'assetlint explain' lists the rules.\n"
                  "version: 1\nengine: %s\n\n"
                  "# exclude: [\"ThirdParty/**\"]   # nothing is reported there\n"
                  "# keep: [\"sounds/barks/**\"]    # loaded by computed names, so never unused\n"
                  "# generated: [\"build/**\"]      # made by a build, so it counts as present\n"
                  "# rules: { unused-asset: warning }\n",
                  engine->name);
    return str_format(arena, "for this %s game", engine->title);
}

static struct str draft_from_files(struct arena *arena, const struct place_to_start *place,
                                   struct buffer *text)
{
    buffer_format(
        text,
        "# Drafted by 'assetlint init' from the files as they are now. Read it, and change what\n"
        "# is wrong: 'assetlint check --verbose' shows what each line matches.\n"
        "version: 1\nengine: %s\n",
        taught_engine->name);
    struct learn_totals learnt = learn_project(place->tree, place->root, text);
    if (!learnt.rules && !learnt.sidecar_schemes && !learnt.presets)
        return STR("with an example to fill in, since nothing here was seen to name files");
    return str_format(arena, "with %s", learn_describe(arena, learnt).ptr);
}

static void draft_policy(const struct place_to_start *place, struct buffer *text)
{
    struct analysis_options how = {.jobs = place->jobs, .stops_at_references = true};
    struct graph *graph = place->project ? analyse(place->project, place->tree, &how)->graph
                                         : graph_new(place->tree, place->root, place->jobs);

    policy_draft_examples(text, graph, is_passed_over);
    graph_free(graph);
}

static struct str draft(struct cli *cli, const struct place_to_start *place, struct buffer *text)
{
    struct str outcome = place->engine == taught_engine
                             ? draft_from_files(&cli->arena, place, text)
                             : draft_for_built_in(&cli->arena, place->engine, text);

    draft_policy(place, text);
    return outcome;
}

static void offer_next_steps(struct cli *cli, const struct place_to_start *place,
                             struct run_options run_options)
{
    struct run run = {.options = run_options};
    struct report report = {0};

    run.options.only_reports = true;
    LIST_ADD(&run.arena, &run.options.paths, place->folder);
    if (run_open(&run) && run_check(&run, &report))
        write_summary(&cli->out, &report, &(struct report_style){.lists_notes = true});
    buffer_add(&cli->out, STR("\nNext"));
    if (!str_is(place->shown_folder, ".")) {
        buffer_add(&cli->out, STR(", in "));
        text_add_printable(&cli->out, place->shown_folder);
    }
    buffer_add(&cli->out,
               STR(":\n"
                   "  assetlint check                   list the findings\n"
                   "  assetlint check --write-baseline  accept today's, and fail only on new ones\n"
                   "  assetlint hook install            check every commit\n"));
    arena_free(&report.arena);
    run_close(&run);
}

static enum status start(struct cli *cli, const struct place_to_start *place,
                         const struct run_options *run)
{
    struct str shown =
        path_tidy(&cli->arena, path_join(&cli->arena, place->shown_folder, STR(CONFIG_NAME)));
    struct buffer text = {0};

    if (cli_has(cli, "dry-run")) {
        draft(cli, place, &cli->out);
        return STATUS_PASSED;
    }
    if (tree_child(place->tree, place->root, STR(CONFIG_NAME)))
        return cli_fail(STR("'assetlint init --dry-run' prints a new draft to compare it with"),
                        "'%.*s' exists already, and init never overwrites a file", STR_ARG(shown));
    struct str outcome = draft(cli, place, &text);
    int error = os_write_file(path_join(&cli->arena, place->folder, STR(CONFIG_NAME)).ptr,
                              buffer_finish(&text, &cli->arena), OS_WRITE_NEW);
    if (error)
        return cli_fail(STR(""), "cannot write '%.*s': %s", STR_ARG(shown), os_error_text(error));
    text_add_printable(
        &cli->out, str_format(&cli->arena, "Wrote %.*s %.*s.", STR_ARG(shown), STR_ARG(outcome)));
    buffer_add_char(&cli->out, '\n');
    offer_next_steps(cli, place, *run);
    return STATUS_PASSED;
}

static enum status init(struct cli *cli)
{
    struct run_options run = {0};
    struct place_to_start place = {.engine = taught_engine};

    if (cli->operands.count > 1)
        return cli_fail(STR(""), "init takes one folder");
    enum status status = cli_project_options(cli, &run) && find_place(cli, &run, &place)
                             ? start(cli, &place, &run)
                             : STATUS_FAILED;
    tree_free(place.tree);
    return status;
}

const struct command init_command = {
    .name = "init",
    .operands = "[FOLDER]",
    .summary = "write a first " CONFIG_NAME "; for an unknown engine, learn it from the files",
    .options = {options, project_options},
    .run = init,
};
