/* Images, sounds and fonts whose header shows a format that the engine cannot load. */
#include "base/path.h"
#include "rules/table.h"

struct verdict {
    const struct formats *formats; /* the strictest list of formats that the file does not meet */
    bool is_doubtful;
};

static void judge(struct verdict *verdicts, const struct file *file, const struct formats *formats)
{
    if (!formats || !file || !file->probe || file->probe->problem)
        return;
    enum media_format format = file->probe->media.format;
    struct verdict *verdict = &verdicts[file->index];
    bool is_doubtful = format & formats->doubtful;

    if (!is_doubtful && format & (formats->accepted | MEDIA_LFS_POINTER))
        return;
    if (format != MEDIA_EMPTY && formats->trusted_extensions &&
        path_has_extension(file->entry->name, formats->trusted_extensions))
        return;
    if (!verdict->formats || (verdict->is_doubtful && !is_doubtful))
        *verdict = (struct verdict){formats, is_doubtful};
}

static void report_corrupt(struct graph *graph, const struct file *file, struct verdict verdict)
{
    const char *name = file->entry->name.ptr;
    enum media_format format = file->probe->media.format;
    struct finding finding = {
        .rule = RULE_CORRUPT_ASSET,
        .severity = verdict.is_doubtful ? SEVERITY_WARNING : verdict.formats->severity,
        .only_matters_if_used = verdict.formats->only_matter_if_used,
        .path = file->entry->path,
    };

    if (format == MEDIA_EMPTY)
        finding.message = str_format(&graph->arena, "'%s' is empty", name);
    else if (verdict.is_doubtful)
        finding.message = str_format(&graph->arena, "'%s' holds %s: %s", name, media_name(format),
                                     verdict.formats->doubt);
    else
        finding.message = str_format(&graph->arena, "'%s' is not %s: it holds %s", name,
                                     verdict.formats->noun, media_name(format));
    graph_report(graph, &finding);
}

static void check_formats(struct graph *graph)
{
    struct arena scratch = {0};
    struct verdict *verdicts = ARENA_ARRAY(&scratch, struct verdict, graph->files.count);

    for (size_t i = 0; i < graph->media_symbols.count; i++) {
        const struct symbol *symbol = graph->media_symbols.items[i];

        judge(verdicts, symbol->asset, symbol->definition->formats);
    }
    for (size_t i = 0, k = 0; i < graph->files.count; i++) {
        const struct link *const *links = graph->media_links.items;

        judge(verdicts, graph->files.items[i], graph->files.items[i]->formats);
        for (; k < graph->media_links.count && links[k]->from->index == i; k++)
            judge(verdicts, links[k]->to, links[k]->site->formats);
    }
    for (size_t i = 0; i < graph->files.count; i++)
        if (verdicts[i].formats)
            report_corrupt(graph, graph->files.items[i], verdicts[i]);
    arena_free(&scratch);
}

const struct rule_row corrupt_asset_rule = {
    .name = "corrupt-asset",
    .severity = SEVERITY_ERROR,
    .summary = "an asset is empty, or is not in the format that its extension says",
    .why =
        "An export failed, a transfer was cut short, or the file was renamed instead of converted.",
    .repair = "export the file again, or restore it from version control",
    .example = "In a Godot project, a failed download saved an error page under an image's name.",
    .example_files = "  logo.png\n"
                     "-     <html>404 Not Found</html>\n"
                     "+     (a PNG image of 16 x 16)\n",
    .check = check_formats,
};
