/* assetlint why */
#include "cli/question.h"

static enum status why(struct cli *cli)
{
    return cli_ask(cli, TARGET_REQUIRED, cli_wants_json(cli) ? why_as_json : why_as_text);
}

const struct command why_command = {
    .name = "why",
    .operands = "TARGET [PATH...]",
    .summary = "show the shortest chain from an entry point to TARGET",
    .options = {answer_options, revision_options, color_options, project_options},
    .run = why,
};
