/*
 * Globs of assetlint.yaml that match no file, and so are misspelt or left over. An unused `ignore`
 * entry shows only once all findings are known, so check/select.c reports those.
 */
#include "base/path.h"
#include "rules/table.h"

struct unmatched_globs {
    struct str root;
    const glob_list *globs;
    bool *is_matched; /* for each glob */
    size_t count;
};

/* Returns whether any glob is still unmatched. */
static bool drop_matched(void *context, const struct entry *entry)
{
    struct unmatched_globs *left = context;
    struct str path = path_below(entry->path, left->root);
    struct glob_search search = glob_search(&left->globs->index, path);

    for (size_t i; glob_search_next(&search, &i);) {
        if (!left->is_matched[i] &&
            glob_matches_exactly(&left->globs->items[i], path, entry->type != ENTRY_FILE)) {
            left->is_matched[i] = true;
            left->count--;
        }
    }
    return left->count > 0;
}

static void report_glob(struct graph *graph, const struct glob *glob)
{
    graph_report(
        graph,
        &(struct finding){
            .rule = RULE_UNUSED_CONFIG,
            .path = graph->config_path,
            .span = glob->span,
            .target = glob->source,
            .message =
                str_format(&graph->arena, "the glob '%.*s' matches no file", STR_ARG(glob->source)),
            .help = STR("correct it or remove it; globs start at the folder of assetlint.yaml"),
        });
}

static void check_globs(struct graph *graph)
{
    /* A slice serves only changes that remove no file, so no glob can lose its last match there. */
    if (graph->slice)
        return;
    const glob_list *globs = &graph->config_globs;
    struct unmatched_globs left = {graph->root->path, globs,
                                   ARENA_ARRAY(&graph->arena, bool, globs->count), globs->count};

    /* Trying the graph's files first usually spares a walk through the engine's caches. */
    for (size_t i = 0; i < graph->files.count && left.count; i++)
        drop_matched(&left, graph->files.items[i]->entry);
    if (left.count)
        tree_walk(graph->tree, graph->root, drop_matched, &left);
    for (size_t i = 0; i < globs->count; i++)
        if (!left.is_matched[i])
            report_glob(graph, &globs->items[i]);
}

const struct rule_row unused_config_rule = {
    .name = "unused-config",
    .severity = SEVERITY_WARNING,
    .summary = "a glob, selector or 'ignore' entry of assetlint.yaml matches nothing",
    .why = "The entry is misspelt, or what it was written for is gone. An item of 'extends' also "
           "matches nothing if assetlint.yaml is in a folder above the game's own.",
    .repair = "correct it or remove it",
    .example =
        "In a Godot project, a folder was renamed, and the configuration still has its old name.",
    .example_files = "  vendor/noise.gd\n"
                     "  assetlint.yaml\n"
                     "-     exclude: [\"third_party/\"]\n"
                     "+     exclude: [\"vendor/\"]\n",
    .check = check_globs,
};
