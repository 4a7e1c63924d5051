/* Globs of assetlint.yaml that match no file, and so are misspelt or left over. */
#include "base/path.h"
#include "check/select.h"
#include "rules/table.h"

struct search {
    struct str root;
    glob_list unmatched;
};

static void add_globs(struct arena *arena, struct search *search, const glob_list *globs)
{
    for (size_t i = 0; i < globs->count; i++)
        LIST_ADD(arena, &search->unmatched, globs->items[i]);
}

static bool strike_matched(void *context, const struct entry *entry)
{
    struct search *search = context;
    struct str path = path_below(entry->path, search->root);

    for (size_t i = search->unmatched.count; i-- > 0;)
        if (glob_matches_exactly(&search->unmatched.items[i], path, entry->type != ENTRY_FILE))
            search->unmatched.items[i] = search->unmatched.items[--search->unmatched.count];
    return search->unmatched.count > 0;
}

void find_unused_globs(const struct analysis *analysis, struct arena *arena, finding_list *findings)
{
    const struct config *config = analysis->project->config;
    const struct graph *graph = analysis->graph;
    struct search search = {.root = graph->root->path};

    add_globs(arena, &search, &config->exclude);
    add_globs(arena, &search, &config->keep);
    for (size_t i = 0; i < config->overrides.count; i++)
        add_globs(arena, &search, &config->overrides.items[i].paths);
    /* The graph's files first: they spare a walk through the engine's caches. */
    for (size_t i = 0; i < graph->files.count && search.unmatched.count; i++)
        strike_matched(&search, graph->files.items[i]->entry);
    tree_walk(graph->tree, graph->root, strike_matched, &search);
    for (size_t i = 0; i < search.unmatched.count; i++) {
        const struct glob *glob = &search.unmatched.items[i];

        LIST_ADD(
            arena, findings,
            (struct finding){
                .rule = RULE_UNUSED_CONFIG,
                .severity = rule_row(RULE_UNUSED_CONFIG)->severity,
                .path = path_join(arena, search.root, STR(CONFIG_NAME)),
                .span = glob->span,
                .target = glob->source,
                .message =
                    str_format(arena, "the glob '%.*s' matches no file", STR_ARG(glob->source)),
                .help = STR("correct it or remove it; globs start at the folder of " CONFIG_NAME),
            });
    }
}
