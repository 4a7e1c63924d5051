/* assetlint check */
#include "cli/cli.h"
#include "report/formats.h"
#include "rules/table.h"

extern const struct option revision_options[];

static const struct option options[] = {
    {"format", "FORMAT", "how to write the findings (default: text)", FORMAT_NAMES},
    {"fail-on", "SEVERITY", "the least severity that gives status 1 (default: error)",
     "error warning note never"},
    {"only", "GLOB", "report only in files that match; may be repeated"},
    {"notes", NULL, "list the notes, rather than count them"},
    {"statistics", NULL, "count the findings by rule and folder, rather than list them"},
    {"staged", NULL, "check what the next commit would hold, rather than the files on disk"},
    {"since", "REV", "report only what is new since the merge base with REV; may be repeated"},
    {NULL},
};

static bool read_only_globs(struct cli *cli, glob_list *only)
{
    for (size_t i = 0; i < cli->settings.count; i++) {
        const struct setting *setting = &cli->settings.items[i];
        struct glob glob;

        if (strcmp(setting->option->name, "only") != 0)
            continue;
        const char *problem = glob_compile(setting->value, &glob);
        if (problem)
            return !cli_fail(STR("globs are written as in .gitignore"), "'%.*s' is not a glob: %s",
                             STR_ARG(setting->value), problem);
        LIST_ADD(&cli->arena, only, glob);
    }
    return true;
}

static bool read_git_options(struct cli *cli, struct run_options *run)
{
    run->is_staged = cli_has(cli, "staged");
    for (size_t i = 0; i < cli->settings.count; i++)
        if (strcmp(cli->settings.items[i].option->name, "since") == 0)
            LIST_ADD(&cli->arena, &run->since, cli->settings.items[i].value);
    return !run->is_staged || !run->rev.len ||
           !cli_fail(STR(""), "--staged and --rev cannot be used together");
}

static report_writer *choose_writer(const struct cli *cli)
{
    struct str format = cli_value(cli, "format", "text");

    if (!cli_has(cli, "statistics"))
        return format_named(format);
    return str_is(format, "json") ? write_statistics_json : write_statistics;
}

static enum status write_report(struct cli *cli, const struct report *report)
{
    enum severity fail_on = severity_named(cli_value(cli, "fail-on", "error"));
    struct report_style style = {
        .has_color = cli_wants_color(cli),
        .lists_notes =
            cli_has(cli, "notes") || cli_has(cli, "statistics") || fail_on == SEVERITY_NOTE,
    };

    choose_writer(cli)(&cli->out, report, &style);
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
        !read_git_options(cli, &run.options))
        return STATUS_FAILED;
    enum status status = run_open(&run) && run_check(&run, &report) ? write_report(cli, &report)
                                                                    : cli_fail_run(&run);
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
