/* What each line of the configuration matched, so that its author can see what it did. */
#include "base/path.h"
#include "engines/custom/values.h"

struct total {
    size_t files, selected, taken;
};

static const struct total *add_up(const struct pass *pass, size_t line_count)
{
    struct graph *graph = pass->graph;
    struct total *totals = ARENA_ARRAY(&graph->arena, struct total, line_count);

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct reading *reading = graph->readings.items[i];
        const struct tallies *tallies =
            reading->part == pass->part && reading->facts ? reading->facts->detail : NULL;

        for (size_t k = 0; tallies && k < tallies->count; k++) {
            struct total *total = &totals[tallies->items[k].line];

            total->files++;
            total->selected += tallies->items[k].selected;
            total->taken += tallies->items[k].taken;
        }
    }
    return totals;
}

static void report_unused(struct graph *graph, const struct line *line, const char *sort,
                          const char *complaint, const char *help)
{
    if (line->preset.len)
        return;
    graph_report(graph, &(struct finding){
                            .rule = RULE_UNUSED_CONFIG,
                            .path = path_join(&graph->arena, graph->root->path, STR(CONFIG_NAME)),
                            .span = line->span,
                            .target = line->text,
                            .message = str_format(&graph->arena, "the %s '%.*s' %s", sort,
                                                  STR_ARG(line->text), complaint),
                            .help = str_from(help),
                        });
}

static void check_lines(struct graph *graph, const struct custom_settings *settings,
                        const struct total *totals)
{
    const struct lessons *lessons = settings->lessons;

    for (size_t i = 0; i < lessons->lines.count; i++) {
        const struct line *line = &lessons->lines.items[i];
        /* Otherwise the fault is the glob's, or the value may be in a file that was not read. */
        bool was_tried = settings->files_matched[line->entry] && !totals[line->entry].selected;

        if (line->type == LINE_GLOB && !settings->files_matched[i])
            report_unused(graph, line, "glob", "matches no file",
                          "correct it or remove it; globs start at the folder of " CONFIG_NAME);
        if (line->type == LINE_SELECTOR && was_tried && !totals[i].selected)
            report_unused(graph, line, "selector", "matches nothing in the files of its entry",
                          "correct it or remove it; --verbose shows what each line matches");
    }
    for (size_t i = 0; !lessons->engine_version.len && i < lessons->files.count; i++) {
        const struct extractor *version = &lessons->files.items[i].version;

        if (extractor_is_set(version))
            report_unused(graph, &lessons->lines.items[version->line], "version at",
                          "is compared with nothing", "set 'engine-version'");
    }
}

void custom_account(const struct pass *pass)
{
    const struct custom_settings *settings = pass->settings;
    const struct total *totals = add_up(pass, settings->lessons->lines.count);

    check_lines(pass->graph, settings, totals);
}
