#include "lsp/checked_tree.h"

#include <stdlib.h>

#include "base/path.h"
#include "check/baseline.h"
#include "check/select.h"
#include "incremental/scope.h"
#include "tree/content.h"

/* A smaller project is checked whole in a few milliseconds. */
enum {
    FEWEST_FILES_FOR_PREVIEWS = 2000
};

struct checked_tree *checked_tree_open(struct str root, struct document *const *documents,
                                       const struct server_options *options)
{
    struct checked_tree *checked = must_have(calloc(1, sizeof *checked));

    checked->options = options;
    checked->documents = documents;
    checked->vfs = vfs_open(root, documents, options->only_polls);
    return checked;
}

static void project_set_free(struct project_set *discovered)
{
    for (size_t i = 0; i < discovered->projects.count; i++) {
        analysis_free(discovered->analyses[i]);
        buffer_free(&discovered->indexes[i].rows);
    }
    arena_free(&discovered->arena);
}

void checked_tree_free(struct checked_tree *checked)
{
    project_set_free(&checked->discovered);
    vfs_free(checked->vfs);
    buffer_free(&checked->starts);
    arena_free(&checked->fault_arena);
    arena_free(&checked->report.arena);
    free(checked);
}

struct tree *current_tree(const struct checked_tree *checked)
{
    return vfs_tree(checked->vfs);
}

void checked_tree_set_starts(struct checked_tree *checked, struct buffer starts)
{
    if (!str_eq(buffer_str(&starts), buffer_str(&checked->starts)))
        vfs_invalidate(checked->vfs);
    buffer_free(&checked->starts);
    checked->starts = starts;
}

static bool is_same_project(const struct project *a, const struct project *b)
{
    return str_eq(a->root, b->root) && str_eq(a->anchor, b->anchor) &&
           a->has_anchor == b->has_anchor && a->parts[0].engine == b->parts[0].engine &&
           str_eq(a->config->text, b->config->text);
}

static bool is_same_set(const struct project_set *a, const struct project_set *b)
{
    bool is_same = a->projects.count == b->projects.count;

    for (size_t i = 0; is_same && i < a->projects.count; i++)
        is_same = is_same_project(a->projects.items[i], b->projects.items[i]);
    return is_same;
}

/* Facts may point into their project, so the old projects are kept if the new ones equal them. */
static void discover(struct checked_tree *checked)
{
    struct project_set found = {0};
    struct discovery d = {.arena = &found.arena,
                          .tree = current_tree(checked),
                          .engine = checked->options->engine,
                          .jobs = checked->options->jobs};
    struct str starts = buffer_str(&checked->starts);

    vfs_set_discovering(checked->vfs, true);
    while (starts.len && discover_projects(&d, str_split(&starts, '\0')))
        continue;
    vfs_set_discovering(checked->vfs, false);
    found.projects = d.projects;
    found.analyses = ARENA_ARRAY(&found.arena, struct analysis *, d.projects.count);
    found.indexes = ARENA_ARRAY(&found.arena, struct key_index, d.projects.count);

    arena_free(&checked->fault_arena);
    checked->fault = finding_copy(&checked->fault_arena, &(struct finding){
                                                             .path = d.fault_path,
                                                             .span = d.fault.span,
                                                             .message = d.fault.message,
                                                             .help = d.fault.help,
                                                             .suggestion = d.fault.suggestion,
                                                         });
    if (d.fault.message.len || is_same_set(&found, &checked->discovered)) {
        project_set_free(&found);
    } else {
        project_set_free(&checked->discovered);
        checked->discovered = found;
    }
}

struct map checked_tree_open_files(const struct checked_tree *checked, struct arena *arena)
{
    struct str root = tree_location(current_tree(checked));
    struct map open_files = {0};

    for (const struct document *document = *checked->documents; document; document = document->next)
        if (path_is_within(document->path, root))
            map_add(arena, &open_files, path_below(document->path, root));
    return open_files;
}

static void update_index(struct key_index *index, const struct analysis *analysis,
                         const struct analysis *previous)
{
    if (!analysis || !scope_suits(analysis->project) ||
        (!index->rows.len && analysis->graph->files.count < FEWEST_FILES_FOR_PREVIEWS))
        return;
    key_index_add_graph(index, analysis->graph,
                        previous && index->rows.len ? previous->graph : NULL);
    key_index_sort(index);
}

static void analyse_all(struct checked_tree *checked)
{
    const struct project_set *discovered = &checked->discovered;
    struct arena scratch = {0};
    struct map open_files = checked_tree_open_files(checked, &scratch);

    for (size_t i = 0; i < discovered->projects.count; i++) {
        const struct project *project = discovered->projects.items[i];
        struct analysis *previous = discovered->analyses[i];

        discovered->analyses[i] =
            analyse(project, current_tree(checked),
                    &(struct analysis_options){.jobs = checked->options->jobs,
                                               .inner_names = true,
                                               .open_files = &open_files,
                                               .previous = previous,
                                               .records_lookups = scope_suits(project)});
        update_index(&discovered->indexes[i], discovered->analyses[i], previous);
        analysis_free(previous);
    }
    arena_free(&scratch);
}

/* A broken configuration or baseline stops `check`. Here it becomes a result that has no rule. */
static void report_fault(struct report *report, struct tree *tree, const struct finding *fault)
{
    struct arena *arena = &report->arena;
    struct checked_project *project = ARENA_NEW(arena, struct checked_project);

    project->tree_location = str_copy(arena, tree_location(tree));
    struct str shown = str_skip(path_join(arena, project->tree_location, fault->path), 1);
    LIST_ADD(arena, &report->results,
             (struct result){
                 .project = project,
                 .severity = SEVERITY_ERROR,
                 .place = {str_copy(arena, fault->path), shown, {.span = fault->span}},
                 .message = str_copy(arena, fault->message),
                 .help = str_copy(arena, fault->help),
                 .suggestion = str_copy(arena, fault->suggestion),
             });
}

/* A broken baseline hides nothing. */
static void apply_baseline(struct report *report, struct tree *tree, struct arena *scratch,
                           struct str root, const result_list *results, bool *is_known)
{
    const struct entry *file = tree_child(tree, tree_find(tree, root), STR(BASELINE_NAME));
    struct baseline baseline = {0};
    struct syntax_fault fault;

    if (!file)
        return;
    if (baseline_parse(scratch, content_text(scratch, tree, file), &baseline, &fault))
        baseline_cover(&baseline, root, results, is_known, NULL);
    else
        report_fault(report, tree,
                     &(struct finding){
                         .path = file->path,
                         .span = fault.span,
                         .message = str_concat(scratch, STR("this baseline cannot be used: "),
                                               fault.message),
                         .help = fault.help,
                     });
}

void select_results(struct report *report, struct tree *tree, struct analysis *const *analyses,
                    size_t count, struct str root)
{
    struct arena scratch = {0};
    result_list selected = select_shared_findings(report, analyses, count, STR("/"));
    bool *is_known = ARENA_ARRAY(&scratch, bool, selected.count);

    apply_baseline(report, tree, &scratch, root, &selected, is_known);
    for (size_t i = 0; i < selected.count; i++)
        if (!is_known[i])
            LIST_ADD(&report->arena, &report->results, selected.items[i]);
    arena_free(&scratch);
}

static void select_all(struct checked_tree *checked)
{
    const project_list *projects = &checked->discovered.projects;

    arena_reset(&checked->report.arena);
    checked->report = (struct report){.arena = checked->report.arena};
    for (size_t first = 0; first < projects->count; first += count_with_root(projects, first))
        select_results(&checked->report, current_tree(checked),
                       checked->discovered.analyses + first, count_with_root(projects, first),
                       projects->items[first]->root);
    if (checked->fault.message.len)
        report_fault(&checked->report, current_tree(checked), &checked->fault);
}

bool checked_tree_update(struct checked_tree *checked)
{
    enum vfs_change change = vfs_update(checked->vfs);

    if (change == VFS_UNCHANGED)
        return false;
    if (change == VFS_REBUILT)
        discover(checked);
    analyse_all(checked);
    select_all(checked);
    vfs_drop_previous(checked->vfs);
    return true;
}
