/* assetlint unused */
#include "cli/question.h"

static const struct option options[] = {
    ANSWER_FORMAT_OPTION,
    {"all", NULL, "also list what is unreached but not safe to delete"},
    {NULL},
};

static enum status unused(struct cli *cli)
{
    return cli_ask(cli, TARGET_NONE, cli_wants_json(cli) ? unused_as_json : unused_as_text);
}

const struct command unused_command = {
    .name = "unused",
    .operands = "[PATH...]",
    .summary = "list the assets that nothing reaches, largest first",
    .options = {options, revision_options, color_options, project_options},
    .run = unused,
};
