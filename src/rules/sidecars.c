/* Assets and sidecars that have lost each other. */
#include "base/path.h"
#include "rules/checks.h"

static struct str asset_path_of(const struct file *sidecar)
{
    struct str path = sidecar->entry->path;

    return str_slice(path, 0, path.len - sidecar->scheme->suffix.len);
}

static void report_orphan(struct graph *graph, const struct file *sidecar)
{
    struct str name = path_name(asset_path_of(sidecar));

    graph_report(graph, &(struct finding){
                            .rule = RULE_ORPHAN_META,
                            .severity = sidecar->scheme->orphan,
                            .path = sidecar->entry->path,
                            .target = name,
                            .message = str_format(&graph->arena,
                                                  "'%.*s' is gone, but its %.*s file is still here",
                                                  STR_ARG(name), STR_ARG(sidecar->scheme->suffix)),
                            .help = str_from(sidecar->scheme->orphan_help),
                        });
}

static void check_spelling(struct graph *graph, const struct file *sidecar)
{
    struct str asset = sidecar->asset->entry->name;
    struct str suffix = sidecar->scheme->suffix;
    struct str name = sidecar->entry->name;

    if (str_take_suffix(&name, suffix) && str_eq(name, asset))
        return;
    graph_report(graph,
                 &(struct finding){
                     .rule = RULE_CASE_MISMATCH,
                     .severity = sidecar->scheme->wrong_case,
                     .path = sidecar->entry->path,
                     .target = asset,
                     .message = str_format(&graph->arena,
                                           "'%.*s' belongs to '%.*s' only where case is ignored",
                                           STR_ARG(sidecar->entry->name), STR_ARG(asset)),
                     .help = str_format(&graph->arena, "rename it to '%.*s%.*s'", STR_ARG(asset),
                                        STR_ARG(suffix)),
                 });
}

static void report_missing(struct graph *graph, const struct missing_sidecar *missing,
                           const struct map *orphans)
{
    const struct entry *asset = missing->asset->entry;
    struct str suffix = missing->scheme->suffix;
    struct str name = str_concat(&graph->arena, asset->name, suffix);
    const struct file *left_behind = map_get(orphans, name);
    struct finding finding = {
        .rule = RULE_MISSING_META,
        .severity = missing->scheme->missing,
        .path = asset->path,
        .target = name,
        .message = str_format(&graph->arena, "%s'%.*s' has no %.*s file",
                              asset->type == ENTRY_FOLDER ? "the folder " : "",
                              STR_ARG(asset->name), STR_ARG(suffix)),
        .help = str_from(missing->scheme->missing_help),
    };

    if (graph_is_generated(graph, str_concat(&graph->arena, asset->path, suffix)))
        return;
    if (left_behind) {
        finding.help = str_format(&graph->arena,
                                  "it seems to have been moved without '%.*s': move that beside it",
                                  STR_ARG(graph_show_path(graph, left_behind->entry->path)));
        finding_relate(&graph->arena, &finding,
                       (struct related){left_behind->entry->path, WHOLE_FILE, STR("left behind")});
    }
    graph_report(graph, &finding);
}

void check_sidecars(struct graph *graph)
{
    struct map orphans = {0};

    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph->files.items[i];

        if (!file->scheme)
            continue;
        if (file->asset) {
            check_spelling(graph, file);
        } else if (!graph_is_generated(graph, asset_path_of(file))) {
            report_orphan(graph, file);
            *map_place(&graph->arena, &orphans, file->entry->name) = file;
        }
    }
    for (size_t i = 0; i < graph->missing_sidecars.count; i++)
        report_missing(graph, &graph->missing_sidecars.items[i], &orphans);
}
