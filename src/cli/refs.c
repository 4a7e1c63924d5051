/* assetlint refs */
#include "cli/question.h"

static enum status refs(struct cli *cli)
{
    return cli_ask(cli, TARGET_REQUIRED, cli_wants_json(cli) ? refs_as_json : refs_as_text);
}

const struct command refs_command = {
    .name = "refs",
    .operands = "TARGET [PATH...]",
    .summary = "list the places that use TARGET: a path, a GUID or a name",
    .options = {answer_options, revision_options, color_options, project_options},
    .run = refs,
};
