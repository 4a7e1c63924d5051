/* assetlint graph */
#include "base/path.h"
#include "cli/question.h"

static const struct option options[] = {
    {"format", "FORMAT", "how to write the graph (default: by the name of --output, else json)",
     "json dot html"},
    {"output", "FILE", "write it there, rather than to standard output"},
    {"depth", "N", "in json and dot, go only N references from TARGET"},
    {NULL},
};

static answer_writer *choose_writer(const struct cli *cli)
{
    static const struct {
        const char *name, *extensions;
        answer_writer *writer;
    } formats[] = {{"dot", ".dot .gv", graph_as_dot}, {"html", ".html .htm", graph_as_html}};
    struct str name = cli_value(cli, "format", "");

    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (name.len ? str_is(name, formats[i].name)
                     : path_has_extension(cli_value(cli, "output", ""), formats[i].extensions))
            return formats[i].writer;
    return graph_as_json;
}

static enum status graph(struct cli *cli)
{
    return cli_ask(cli, TARGET_OPTIONAL, choose_writer(cli));
}

const struct command graph_command = {
    .name = "graph",
    .operands = "[TARGET [PATH...]]",
    .summary = "write the graph, or the part around TARGET, as data or as a page to explore",
    .options = {options, revision_options, project_options},
    .run = graph,
};
