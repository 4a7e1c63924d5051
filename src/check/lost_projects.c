#include "check/lost_projects.h"

#include "base/path.h"
#include "check/select.h"
#include "check/workspace.h"
#include "os/paths.h"

static bool is_successor(const struct project *today, const struct project *old)
{
    /* The main file of a custom engine is the configuration that describes it. */
    if (old->parts[0].engine == taught_engine && old->config->teaches)
        return today->config->teaches;
    return today->parts[0].engine == old->parts[0].engine &&
           (today->has_anchor || !old->has_anchor);
}

/* `roots` maps each root to the first of its projects in the workspace's list. */
static bool is_still_checked(const struct workspace *workspace, const struct map *roots,
                             const struct project *old, struct str path)
{
    const project_list *projects = &workspace->projects;

    for (;; path = path_folder(path)) {
        const struct project **next = map_get(roots, path);

        for (; next && next < projects->items + projects->count && str_eq((*next)->root, path);
             next++)
            if (is_successor(*next, old))
                return true;
        if (!path.len)
            return false;
    }
}

/* A README or an icon that stays behind when a whole game is removed is no such content. */
static bool is_game_content(const struct file *file)
{
    for (const struct reading *reading = file->readings; reading; reading = reading->next)
        if (file->kind & (KIND_SCENE | KIND_PREFAB) ||
            (reading->facts &&
             (reading->facts->reference_count || reading->facts->definition_count)))
            return file->is_content;
    return false;
}

static struct finding describe_loss(struct graph *graph, const struct engine *engine,
                                    struct tree *today)
{
    const struct entry *main_file = graph->main_file;
    struct arena *arena = &graph->arena;

    return (struct finding){
        .rule = RULE_MISSING_ASSET,
        .severity = SEVERITY_ERROR,
        .path = main_file->path,
        .target = main_file->name,
        .message = str_format(arena,
                              tree_find(today, main_file->path)
                                  ? "after this change '%s' no longer marks %s %s project, so the "
                                    "content that is left cannot be checked"
                                  : "this change takes away '%s', which marks %s %s project, so "
                                    "the content that is left cannot be checked",
                              main_file->name.ptr, article_for(engine->title), engine->title),
        .help = STR("restore it from git, or remove the rest of the project too"),
    };
}

/* Leaves the analysis with that one finding, if content is left behind. */
static bool report_loss(const struct workspace *workspace, const struct map *roots,
                        struct analysis *old)
{
    struct graph *graph = old->graph;
    struct finding finding = describe_loss(graph, old->project->parts[0].engine, workspace->tree);

    for (size_t i = 0; i < graph->files.count && finding.related_count < MOST_RELATED; i++) {
        const struct file *file = graph->files.items[i];
        struct str path = file_subject(file)->entry->path;

        if (file->entry != graph->main_file && is_game_content(file) &&
            path_is_within(path, graph->root->path) &&
            tree_is_file(workspace->tree, tree_find(workspace->tree, path)) &&
            !is_still_checked(workspace, roots, old->project, path))
            finding_relate(&graph->arena, &finding,
                           (struct related){path, WHOLE_FILE, STR("is left")});
    }
    graph->findings.count = 0;
    graph_report(graph, &finding);
    return finding.related_count;
}

/* In a merge, a loss that one parent had already is not new. */
static bool is_in_every_base(const struct run *run, const struct workspace *workspace,
                             const struct project *old)
{
    for (size_t i = 1; i < workspace->bases.count; i++) {
        const struct base *base = &workspace->bases.items[i];

        if (!base->is_witness && !is_project_root(base->tree, old->root, run->options.engine))
            return false;
    }
    return true;
}

void find_lost_projects(struct run *run, struct workspace *workspace, struct str path)
{
    if (!workspace->bases.count)
        return;
    struct tree *tree = workspace->bases.items[0].tree;
    struct discovery d = {&run->arena, tree, run->options.engine, run->options.jobs};
    struct arena scratch = {0};
    struct map roots = {0};

    /* A configuration that was faulty in the base only cuts the search short. */
    discover_in_workspace(&d, path, workspace);
    for (size_t i = workspace->projects.count; i-- > 0;)
        *map_place(&scratch, &roots, workspace->projects.items[i]->root) =
            &workspace->projects.items[i];
    for (size_t i = 0; i < d.projects.count; i++) {
        const struct project *old = d.projects.items[i];

        if (is_still_checked(workspace, &roots, old, old->root) ||
            !tree_find(workspace->tree, old->root) || !is_in_every_base(run, workspace, old))
            continue;
        struct analysis *analysis = analyse(
            old, tree,
            &(struct analysis_options){.jobs = run->options.jobs, .stops_at_references = true});
        if (report_loss(workspace, &roots, analysis))
            LIST_ADD(&run->arena, &workspace->lost, analysis);
        else
            analysis_free(analysis);
    }
    arena_free(&scratch);
}

/* The finding was made in the base, which may be a copy in another folder. */
static void show_in_place(struct arena *arena, struct result *result, struct str location,
                          struct str working_folder)
{
    for (size_t i = 0; i <= result->related_count; i++) {
        struct place *place = i ? &result->related[i - 1] : &result->place;

        place->shown_path =
            os_shown_path(arena, path_join(arena, location, place->path), working_folder);
    }
}

result_list select_lost_project(struct report *report, const struct analysis *lost,
                                const struct workspace *workspace, struct str working_folder)
{
    struct report before = *report;
    result_list results = select_findings(report, lost, working_folder);

    /*
     * The project was not checked, so it adds to no count, and no `ignore` entry of it is unused.
     */
    report->projects.count = before.projects.count;
    report->tallies.count = before.tallies.count;
    report->files = before.files;
    report->references = before.references;
    results.count = results.count && results.items[0].rule == RULE_MISSING_ASSET;
    if (results.count)
        show_in_place(&report->arena, &results.items[0], tree_location(workspace->tree),
                      working_folder);
    return results;
}
