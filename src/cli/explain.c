/* assetlint explain */
#include "cli/cli.h"
#include "rules/table.h"

static void list_rules(struct buffer *out)
{
    for (enum rule rule = RULE_NONE + 1; rule < RULE_COUNT; rule++) {
        const struct rule_row *row = rule_row(rule);

        buffer_format(out, "%-22s%-9s%s\n", row->name, severity_name(row->severity), row->summary);
    }
}

static enum status explain(struct cli *cli)
{
    if (!cli->operands.count) {
        list_rules(&cli->out);
        return STATUS_PASSED;
    }
    if (cli->operands.count > 1)
        return cli_fail(STR(""), "explain takes one rule");
    struct str name = cli->operands.items[0];
    enum rule rule = rule_named(name);
    if (!rule)
        return cli_fail(rule_suggestion(&cli->arena, name), "there is no rule '%.*s'",
                        STR_ARG(name));

    const struct rule_row *row = rule_row(rule);
    buffer_format(&cli->out,
                  "%s: %s\n\n%s\n\nTo mend it: %s.\n\n"
                  "Its severity is '%s', unless the engine is known to mind more or less.\n"
                  "To set another, write in " CONFIG_NAME ":\n\n  rules: { %s: off }\n",
                  row->name, row->summary, row->why, row->repair, severity_name(row->severity),
                  row->name);
    return STATUS_PASSED;
}

const struct command explain_command = {
    .name = "explain",
    .operands = "[RULE]",
    .summary = "explain a rule, or list them all",
    .run = explain,
};
