/* assetlint check */
#include "check/baseline.h"
#include "check/folder_base.h"
#include "cli/edits.h"
#include "cli/question.h"
#include "incremental/hook.h"
#include "os/change.h"
#include "os/files.h"
#include "os/paths.h"
#include "report/formats.h"
#include "rules/table.h"

static const struct option options[] = {
    {"format", "FORMAT", "how to write the findings (default: text)", FORMAT_NAMES},
    {"output", "FILE", "write them there, rather than to standard output"},
    {"fail-on", "SEVERITY", "the least severity that gives status 1 (default: error)",
     "error warning note never"},
    {"only", "GLOB", "report only in files that match; may be repeated"},
    {"notes", NULL, "list the notes, rather than count them"},
    {"statistics", NULL, "count the findings by rule and folder, rather than list them"},
    {"verbose", NULL, "list what was not read, and what each line of " CONFIG_NAME " matches"},
    {"baseline", "FILE", "use FILE, rather than each project's " BASELINE_NAME},
    {"no-baseline", NULL, "report what the baseline holds too"},
    {"write-baseline", NULL, "record today's findings as the baseline"},
    {"prune-baseline", NULL, "drop what has been mended from the baseline, and add nothing"},
    {"blame", NULL, "name the commit that deleted what is missing"},
    {"staged", NULL, "check what the next commit would hold, rather than the files on disk"},
    {"no-cache", NULL, "neither read nor write the cache that speeds up --staged --since"},
    {"since", "REV",
     "report only what is new since the merge base with REV, or since a copy in that folder"},
    {NULL},
};

static bool read_only_globs(struct cli *cli, glob_list *only)
{
    str_list written = cli_values(cli, "only");

    for (size_t i = 0; i < written.count; i++) {
        struct glob glob;
        bool has_backslash = os_is_windows() && str_contains(written.items[i], STR("\\"));
        const char *problem = glob_compile(
            has_backslash ? os_own_path(&cli->arena, written.items[i]) : written.items[i], &glob);

        if (problem)
            return cli_refuse(STR("globs are written as in .gitignore"), "'%.*s' is not a glob: %s",
                              STR_ARG(written.items[i]), problem);
        globs_add(&cli->arena, only, glob);
    }
    return true;
}

static bool check_clashes(const struct cli *cli)
{
    static const char *const clashes[][2] = {
        {"staged", "rev"},
        {"no-baseline", "baseline"},
        {"no-baseline", "write-baseline"},
        {"no-baseline", "prune-baseline"},
        {"write-baseline", "prune-baseline"},
    };
    struct str format = cli_value(cli, "format", "text");

    for (size_t i = 0; i < COUNT_OF(clashes); i++)
        if (cli_has(cli, clashes[i][0]) && cli_has(cli, clashes[i][1]))
            return cli_refuse(STR(""), "--%s and --%s cannot be used together", clashes[i][0],
                              clashes[i][1]);
    if (cli_has(cli, "statistics") && !str_among(format, "text short json"))
        return cli_refuse(STR("counts come as text or json"),
                          "--statistics and --format %.*s cannot be used together",
                          STR_ARG(format));
    return true;
}

static bool read_bases(struct cli *cli, struct run_options *run)
{
    str_list since = cli_values(cli, "since");
    struct str path = run->paths.count ? run->paths.items[0] : STR(".");

    for (size_t i = 0; i < since.count; i++)
        if (names_base_folder(&cli->arena, since.items[i], path))
            run->base_folder = since.items[i];
    if (!run->base_folder.len) {
        run->since = since;
        return true;
    }
    if (since.count > 1 || run->paths.count > 1 || cli_has(cli, "staged") || cli_has(cli, "rev") ||
        cli_has(cli, "blame"))
        return cli_refuse(STR("leave out --staged, --rev, --blame and any other --since or PATH"),
                          "the folder '%.*s' can be compared only with one other folder",
                          STR_ARG(run->base_folder));
    return true;
}

static void read_gate_options(struct cli *cli, struct run_options *run)
{
    run->is_staged = cli_has(cli, "staged");
    run->blames = cli_has(cli, "blame");
    run->baseline = cli_value(cli, "baseline", "");
    if (cli_has(cli, "no-baseline"))
        run->baseline_use = BASELINE_NONE;
    if (cli_has(cli, "write-baseline"))
        run->baseline_use = BASELINE_WRITE;
    if (cli_has(cli, "prune-baseline"))
        run->baseline_use = BASELINE_PRUNE;
}

static report_writer *choose_writer(const struct cli *cli)
{
    if (!cli_has(cli, "statistics"))
        return format_named(cli_value(cli, "format", "text"));
    return cli_wants_json(cli) ? write_statistics_json : write_statistics;
}

/* What is for people goes to standard error, so that it never spoils a report. */
static void write_remarks(const struct cli *cli, const struct run *run, const struct report *report)
{
    struct buffer text = {0};

    if (cli_has(cli, "verbose"))
        write_tallies(&text, report);
    os_say(buffer_str(&text));
    buffer_free(&text);
    cli_write_remarks(run);
}

static bool write_to_file(struct cli *cli, struct str path, const struct report *report,
                          struct report_style style)
{
    struct buffer text = {0};

    style.has_color = str_is(cli_value(cli, "color", "auto"), "always");
    choose_writer(cli)(&text, report, &style);
    int error = os_write_output(str_copy(&cli->arena, path).ptr, buffer_finish(&text, &cli->arena));
    if (error)
        return cli_refuse(STR(""), "cannot write '%.*s': %s", STR_ARG(path), os_error_text(error));
    write_summary(&text, report, &style);
    os_say(buffer_finish(&text, &cli->arena));
    return true;
}

static bool lists_notes(const struct cli *cli)
{
    return cli_has(cli, "notes") || cli_has(cli, "statistics") ||
           str_is(cli_value(cli, "fail-on", ""), "note");
}

static enum status write_report(struct cli *cli, const struct report *report, unsigned jobs)
{
    enum severity fail_on = severity_named(cli_value(cli, "fail-on", "error"));
    struct str output = cli_value(cli, "output", "-");
    struct report_style style = {
        .has_color = cli_wants_color(cli),
        .lists_notes = lists_notes(cli),
        .fail_on = fail_on,
        .jobs = jobs,
    };

    if (str_is(output, "-"))
        choose_writer(cli)(&cli->out, report, &style);
    else if (!write_to_file(cli, output, report, style))
        return STATUS_FAILED;
    for (enum severity severity = fail_on; fail_on && severity <= SEVERITY_ERROR; severity++)
        if (report_count(report, severity))
            return STATUS_FOUND;
    return STATUS_PASSED;
}

static enum status check(struct cli *cli)
{
    struct run run = {.options.paths = cli->operands};
    struct report report = {0};

    if (!cli_project_options(cli, &run.options) || !read_only_globs(cli, &run.options.only) ||
        !check_clashes(cli) || !read_bases(cli, &run.options))
        return STATUS_FAILED;
    read_gate_options(cli, &run.options);
    run.options.only_counts_notes =
        !lists_notes(cli) && str_among(cli_value(cli, "format", "text"), "text short");
    run.options.only_reports = true;
    run.options.hashes_lines = str_is(cli_value(cli, "format", "text"), "sarif");
    /* The cache has no list of what was not read. */
    bool has_run = cli_has(cli, "no-cache") || cli_has(cli, "verbose")
                       ? run_open(&run) && run_check(&run, &report)
                       : run_with_cache(&run, &report);
    write_remarks(cli, &run, &report);
    has_run &= cli_check_interruption(&run);
    enum status status =
        has_run ? write_report(cli, &report, run.options.jobs) : cli_fail_run(&run);
    arena_free(&report.arena);
    run_close(&run);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "[PATH...]",
    .summary = "check the game projects at, above and below each PATH (default: .)",
    .options = {options, revision_options, color_options, project_options},
    .run = check,
};
