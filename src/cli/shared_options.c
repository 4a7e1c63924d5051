/* The options that several commands take. */
#include "base/nearest.h"
#include "cli/cli.h"
#include "os/terminal.h"
#include "os/threads.h"

const struct option project_options[] = {
    {"engine", "NAME", "take the project for this engine's, rather than detect it"},
    {"jobs", "N", "use N threads (default: one for each core)"},
    {NULL},
};

const struct option revision_options[] = {
    {"rev", "REV", "read that commit or tree, rather than the files on disk"},
    {NULL},
};

const struct option color_options[] = {
    {"color", "WHEN", "colour the output (default: on a terminal, unless NO_COLOR is set)",
     "auto always never"},
    {NULL},
};

bool cli_project_options(struct cli *cli, struct run_options *options)
{
    struct str engine = cli_value(cli, "engine", "");
    struct str written = cli_value(cli, "jobs", "");
    int64_t jobs = os_core_count();

    options->progress = cli->progress;
    options->rev = cli_value(cli, "rev", "");
    options->engine = engine_named(engine);
    if (engine.len && !options->engine)
        return cli_refuse(help_to_choose(&cli->arena, engine, engine_names(&cli->arena)),
                          "there is no engine '%.*s'", STR_ARG(engine));
    if (written.len && (!str_to_int(written, &jobs) || jobs < 1))
        return cli_refuse(STR(""), "--jobs needs a number from 1 up, not '%.*s'", STR_ARG(written));
    options->jobs = jobs < MOST_JOBS ? (unsigned)jobs : MOST_JOBS;
    return true;
}

bool cli_wants_color(const struct cli *cli)
{
    struct str when = cli_value(cli, "color", "auto");

    if (!str_is(when, "auto"))
        return str_is(when, "always");
    return !os_environment("NO_COLOR").len && !str_is(os_environment("TERM"), "dumb") &&
           os_is_terminal(OS_STDOUT);
}

bool cli_wants_json(const struct cli *cli)
{
    return str_is(cli_value(cli, "format", "text"), "json");
}
