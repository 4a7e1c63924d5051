/* What each line of the configuration matched, so that its author can see what it did. */
#include "base/path.h"
#include "engines/custom/values.h"

struct total {
    size_t files, selected, taken;
};

static const struct total *add_up(const struct view *view, size_t line_count)
{
    const struct graph *graph = view->graph;
    struct total *totals = ARENA_ARRAY(view->arena, struct total, line_count);

    for (size_t i = 0; i < graph->readings.count; i++) {
        const struct source_summary *summary = source_summary_of(view, graph->readings.items[i]);

        for (size_t k = 0; k < summary->tally_count; k++) {
            struct total *total = &totals[summary->tallies[k].line];

            total->files++;
            total->selected += summary->tallies[k].selected;
            total->taken += summary->tallies[k].taken;
        }
    }
    return totals;
}

static void report_unused(const struct view *view, const struct line *line, const char *sort,
                          const char *complaint, const char *help)
{
    if (line->preset)
        return;
    view_report(view, &(struct finding){
                          .rule = RULE_UNUSED_CONFIG,
                          .path = view->graph->config_path,
                          .span = line->span,
                          .target = line->text,
                          .message = str_format(view->arena, "the %s '%.*s' %s", sort,
                                                STR_ARG(line->text), complaint),
                          .help = str_from(help),
                      });
}

static void check_lines(const struct view *view, const struct custom_settings *settings,
                        const struct total *totals)
{
    const struct lessons *lessons = settings->lessons;

    for (size_t i = 0; i < lessons->lines.count; i++) {
        const struct line *line = &lessons->lines.items[i];
        /* Otherwise the fault is the glob's, or the value may be in a file that was not read. */
        bool was_tried = settings->files_matched[line->entry] && !totals[line->entry].files;

        if (line->type == LINE_GLOB && !settings->files_matched[i])
            report_unused(view, line, "glob", "matches no file",
                          "correct it or remove it; globs start at the folder of " CONFIG_NAME);
        if (line->type == LINE_FIELD && was_tried && !totals[i].selected)
            report_unused(view, line, "field", "stands beside none of the selected values",
                          "correct it; a value without the field is not checked");
        if (line->type == LINE_SELECTOR && was_tried && !totals[i].selected)
            report_unused(view, line, "selector", "matches nothing in the files of its entry",
                          "correct it or remove it; --verbose shows what each line matches");
    }
    for (size_t i = 0; !lessons->engine_version.len && i < lessons->files.count; i++) {
        const struct extractor *version = &lessons->files.items[i].version;

        if (extractor_is_set(version))
            report_unused(view, &lessons->lines.items[version->line], "version at",
                          "is compared with nothing", "set 'engine-version'");
    }
}

static void report_preset(const struct view *view, const struct preset_use *preset,
                          struct str fault, struct str help)
{
    view_report(view, &(struct finding){
                          .rule = RULE_UNUSED_CONFIG,
                          .path = view->graph->config_path,
                          .span = preset->name->span,
                          .target = preset->name->text,
                          .message = str_format(view->arena, "'%.*s' %.*s",
                                                STR_ARG(preset->name->text), STR_ARG(fault)),
                          .help = help,
                      });
}

static void check_preset_root(const struct view *view, const struct custom_settings *settings,
                              const struct preset_use *preset)
{
    struct str root = custom_meant_root(settings, preset);

    if (root.len)
        report_preset(
            view, preset,
            str_format(view->arena,
                       "checks no references from here, since the game's paths start in '%.*s'",
                       STR_ARG(root)),
            str_format(view->arena, "move " CONFIG_NAME " into '%.*s'", STR_ARG(root)));
}

/* Where only what the main file leads to is checked, its loss would silence everything. */
static void check_preset_start(const struct view *view, const struct custom_settings *settings,
                               const struct preset_use *preset)
{
    const struct lessons *lessons = settings->lessons;
    const struct file_rule *first = &lessons->files.items[preset->first_rule];
    bool has_content = false;

    for (const struct file_rule *rule = first; rule != lessons->files.items + lessons->files.count;
         rule++)
        has_content |= lessons->lines.items[rule->line].preset == preset && rule->only_if_used &&
                       settings->files_matched[rule->line];
    if (!has_content || settings->files_matched[first->line] ||
        custom_meant_root(settings, preset).len)
        return;
    report_preset(view, preset, STR("checks next to nothing, since the game's main file is absent"),
                  str_format(view->arena, "restore the file that matches '%.*s'",
                             STR_ARG(lessons->lines.items[first->line].text)));
}

static struct str describe(struct arena *arena, const struct line *line, size_t files,
                           struct total total)
{
    if (line->type == LINE_ENTRY) {
        struct str unread =
            total.files ? str_format(arena, ", %zu not read", total.files) : STR("");

        return str_format(arena, "%.*s: %zu file%s%.*s", STR_ARG(line->text), files, plural(files),
                          STR_ARG(unread));
    }
    struct str found = str_format(arena, "  %.*s: %zu value%s", STR_ARG(line->text), total.taken,
                                  plural(total.taken));
    if (line->type == LINE_SELECTOR && total.selected != total.taken)
        found = str_format(arena, "%.*s from %zu selected", STR_ARG(found), total.selected);
    return str_format(arena, "%.*s in %zu file%s", STR_ARG(found), total.files,
                      plural(total.files));
}

void custom_tally_lines(const struct view *view, struct derivation *out)
{
    const struct custom_settings *settings = view->settings;
    const struct total *totals = add_up(view, settings->lessons->lines.count);

    for (size_t i = 0; i < settings->lessons->lines.count; i++) {
        const struct line *line = &settings->lessons->lines.items[i];

        if (line->type == LINE_GLOB || (i != line->entry && !settings->files_matched[line->entry]))
            continue;
        imply_tally(out, (struct related){
                             view->graph->config_path, line->span,
                             describe(view->arena, line, settings->files_matched[i], totals[i])});
    }
}

void custom_check_lines(const struct view *view)
{
    const struct custom_settings *settings = view->settings;

    check_lines(view, settings, add_up(view, settings->lessons->lines.count));
    for (size_t i = 0; i < settings->lessons->presets.count; i++) {
        check_preset_root(view, settings, settings->lessons->presets.items[i]);
        check_preset_start(view, settings, settings->lessons->presets.items[i]);
    }
}
