/* assetlint deps */
#include "cli/question.h"

static const struct option options[] = {
    ANSWER_FORMAT_OPTION,
    {"depth", "N", "list only N levels; the totals still count all"},
    {NULL},
};

static enum status deps(struct cli *cli)
{
    return cli_ask(cli, TARGET_REQUIRED, cli_wants_json(cli) ? deps_as_json : deps_as_text);
}

const struct command deps_command = {
    .name = "deps",
    .operands = "TARGET [PATH...]",
    .summary = "show all that TARGET pulls in, and how heavy that is",
    .options = {options, revision_options, color_options, project_options},
    .run = deps,
};
