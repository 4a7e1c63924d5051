#include "check/comparison.h"

#include "check/masked.h"
#include "check/select.h"
#include "check/since.h"
#include "check/since_orphans.h"
#include "rules/table.h"
#include "tree/content.h"

struct comparison comparison_start(struct run *run, const struct workspace *workspace)
{
    return (struct comparison){run, workspace, run->options.jobs};
}

/* Null unless `tree` has one other side, and all that the two share goes unreported. */
static struct tree *other_side_of(const struct comparison *c, const struct tree *tree)
{
    const struct workspace *workspace = c->workspace;
    enum baseline_use use = c->run->options.baseline_use;

    if (workspace->bases.count != 1 || use == BASELINE_WRITE || use == BASELINE_PRUNE)
        return NULL;
    return tree == workspace->tree ? workspace->bases.items[0].tree : workspace->tree;
}

static struct analysis *analyse_in(struct comparison *c, const struct project *project,
                                   struct tree *tree, struct analysis_options options)
{
    options.jobs = c->jobs;
    options.folds_repeats = c->run->options.only_reports;
    options.records_lookups = c->run->options.records_lookups;
    options.past = c->workspace->past;
    options.judges_storage =
        (c->run->options.is_staged || c->run->options.rev.len) && tree != c->workspace->work_tree;
    options.other_side = other_side_of(c, tree);
    if (c->run->options.is_staged && tree != c->workspace->work_tree)
        options.work_tree = c->workspace->work_tree;
    struct analysis *analysis = analyse(project, tree, &options);
    LIST_ADD(&c->arena, &c->owned, analysis);
    return analysis;
}

/* `then` is the project in `base`. Either may be null. */
static struct analysis *analyse_today(struct comparison *c, const struct project *project,
                                      const struct analysis *previous, const struct base *base,
                                      const struct analysis *then)
{
    return analyse_in(c, project, c->workspace->tree,
                      (struct analysis_options){.previous = previous,
                                                .base = then ? then->graph : NULL,
                                                .renames = base ? &base->renames : NULL});
}

struct analysis *comparison_analyse(struct comparison *c, const struct project *project,
                                    const struct base *base, const struct analysis *previous,
                                    const struct analysis *against)
{
    struct project *then = arena_copy(&c->arena, project, 1, sizeof *project);
    struct str old_root = renamed_from(&base->renames, project->root);

    if (!str_eq(old_root, project->root) &&
        !is_project_root(base->tree, project->root, c->run->options.engine) &&
        is_project_root(base->tree, old_root, c->run->options.engine))
        then->root = old_root;
    if (str_eq(project->anchor, project->root))
        then->anchor = then->root;
    else if (!tree_find(base->tree, project->anchor))
        then->anchor = renamed_from(&base->renames, project->anchor);
    return analyse_in(
        c, then, base->tree,
        (struct analysis_options){.previous = previous, .base = against ? against->graph : NULL});
}

struct analysis *comparison_analyse_disk(struct comparison *c, const struct analysis *today)
{
    return analyse_in(c, today->project, c->workspace->work_tree,
                      (struct analysis_options){.previous = today});
}

static uint64_t place_hash(const struct finding *finding)
{
    return str_hash(finding->path,
                    str_hash(finding->target, (uint64_t)finding->span.start << 8 | finding->rule));
}

/* Adds to `graph` what only `other`, which had another base, could prove. */
static void adopt_proofs(struct arena *arena, struct graph *graph, const struct graph *other)
{
    finding_list own = graph->findings;
    struct index places = {0};
    finding_list added = {0};

    for (size_t i = 0; i < own.count; i++)
        *index_place(arena, &places, place_hash(&own.items[i]), NULL, NULL) = &own.items[i];
    for (size_t i = 0; i < other->findings.count; i++) {
        const struct finding *finding = &other->findings.items[i];
        struct finding *same = index_get(&places, place_hash(finding), NULL, NULL);

        if (!same)
            LIST_ADD(arena, &added, *finding);
        else if (finding->severity > same->severity)
            *same = *finding;
    }
    for (size_t i = 0; i < added.count; i++)
        graph_report(graph, &added.items[i]);
}

/* Git refuses to commit these, whether or not a reader has found markers in them. */
static void report_unmerged(struct arena *arena, struct graph *graph,
                            const struct git_listing *index)
{
    struct map reported = {0};

    for (size_t i = 0; i < graph->findings.count; i++)
        if (graph->findings.items[i].rule == RULE_MERGE_CONFLICT)
            map_add(arena, &reported, graph->findings.items[i].path);
    for (size_t i = 0; i < index->count; i++) {
        struct str path = index->items[i].path;

        if (index->items[i].is_unmerged && graph_file_at(graph, path) && !map_get(&reported, path))
            graph_report(
                graph,
                &(struct finding){
                    .rule = RULE_MERGE_CONFLICT,
                    .severity = rule_row(RULE_MERGE_CONFLICT)->severity,
                    .path = path,
                    .message = STR("git has a conflict in this file that is not yet resolved"),
                    .help = STR("keep the version that you want, then 'git add' it"),
                });
    }
}

/*
 * An engine may need the base to prove that something is gone. With two parents either may hold the
 * proof, so today is judged against each, and each against the other to learn what it had already.
 */
static struct analysis *compare_with_bases(struct comparison *c, const struct project *project)
{
    const struct base *bases = c->workspace->bases.items;
    struct analysis *first = comparison_analyse(c, project, bases, NULL, NULL);
    struct analysis *today = analyse_today(c, project, first, bases, first);
    struct analysis *other = NULL;

    for (size_t i = 1; i < c->workspace->bases.count; i++) {
        other = comparison_analyse(c, project, &bases[i], today, first);
        LIST_ADD(&c->arena, &c->before[i], other);
        adopt_proofs(&c->arena, today->graph,
                     analyse_today(c, project, today, &bases[i], other)->graph);
    }
    if (other)
        first = comparison_analyse(c, project, bases, first, other);
    LIST_ADD(&c->arena, &c->before[0], first);
    return today;
}

static void count_uses_of_orphans(struct comparison *c, size_t project)
{
    struct map old_orphans = {0};

    for (size_t i = 0; i < c->workspace->bases.count; i++) {
        const struct base *base = &c->workspace->bases.items[i];
        const struct analysis *then = c->before[i].items[project];

        if (then && !base->is_witness) {
            gather_orphans(&c->arena, &old_orphans, then->graph, &base->renames);
            report_uses_of_orphans(then, NULL);
        }
    }
    if (old_orphans.index.count)
        report_uses_of_orphans(c->today.items[project], &old_orphans);
}

static void unmask(struct comparison *c, struct analysis *today)
{
    const struct graph *base = NULL;

    for (size_t i = c->workspace->bases.count; i-- > 0;) {
        struct analysis *then = c->before[i].items[c->before[i].count - 1];

        if (then)
            LIST_ADD(&c->arena, &c->owned, add_masked_findings(then, NULL));
        base = then ? then->graph : NULL;
    }
    LIST_ADD(&c->arena, &c->owned, add_masked_findings(today, base));
}

void comparison_add(struct comparison *c, const struct project *project)
{
    const struct run_options *options = &c->run->options;
    size_t count = c->workspace->bases.count;

    if (!c->before)
        c->before = ARENA_ARRAY(&c->arena, analysis_list, count);
    struct analysis *today =
        count ? compare_with_bases(c, project) : analyse_today(c, project, NULL, NULL, NULL);
    LIST_ADD(&c->arena, &c->today, today);
    unmask(c, today);
    if (options->is_staged)
        report_unmerged(&c->arena, today->graph, git_index(c->workspace->repository));
    /* A baseline is for plain checks too, which do not make these findings. */
    if (options->baseline_use != BASELINE_WRITE)
        count_uses_of_orphans(c, c->today.count - 1);
}

/*
 * When files move, the globs of assetlint.yaml move with them, and today's no longer find them in
 * the base. This gives the projects as the base had configured them, or none if nothing of the kind
 * has happened.
 */
static analysis_list as_once_configured(struct comparison *c, const struct base *base,
                                        const struct analysis *then)
{
    struct discovery d = {&c->arena, base->tree, c->run->options.engine, c->jobs};
    analysis_list analyses = {0};

    if (!then || !base->renames.by_old.index.count)
        return analyses;
    struct str text = content_text(&c->arena, base->tree,
                                   tree_child(base->tree, then->graph->root, STR(CONFIG_NAME)));
    if (!text.len || str_eq(text, then->project->config->text) ||
        !discover_projects(&d, then->project->root))
        return analyses;
    for (size_t i = 0; i < d.projects.count; i++)
        if (str_eq(d.projects.items[i]->root, then->project->root))
            LIST_ADD(&c->arena, &analyses,
                     analyse_in(c, d.projects.items[i], base->tree, (struct analysis_options){0}));
    return analyses;
}

static result_list faults_among(struct arena *arena, const result_list *results)
{
    result_list faults = {0};

    /* Today's configuration was not written for the base, so what it misses there is no fault. */
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i].severity >= SEVERITY_WARNING &&
            results->items[i].rule != RULE_UNUSED_CONFIG)
            LIST_ADD(arena, &faults, results->items[i]);
    return faults;
}

/* The comparison the other way round: what would be new if the change were undone. */
static void add_mended(struct comparison *c, const struct base *base, const result_list *old,
                       const result_list *today)
{
    struct arena *arena = &c->mended->arena;
    result_list then = faults_among(arena, old);
    result_list now = faults_among(&c->arena, today);
    bool *remains = ARENA_ARRAY(&c->arena, bool, then.count);
    size_t kept = 0;

    mark_old_results((struct side){c->workspace->tree, now.items, now.count},
                     (struct side){base->tree, then.items, then.count},
                     &(struct renames){base->renames.by_new, base->renames.by_old}, remains);
    for (size_t i = 0; i < then.count; i++)
        if (!remains[i])
            then.items[kept++] = then.items[i];
    then.count = kept;
    results_locate(arena, &then, base->tree, SEVERITY_WARNING, c->jobs);
    report_add(c->mended, then);
}

static void mark_old(struct comparison *c, const struct base *base, analysis_list then,
                     const result_list *today, bool *is_old)
{
    struct report report = {0};
    bool lists_mended = c->mended && then.items == c->before[0].items;
    result_list old = select_shared_findings(lists_mended ? c->mended : &report, then.items,
                                             then.count, c->run->working_folder);

    mark_old_results((struct side){base->tree, old.items, old.count},
                     (struct side){c->workspace->tree, today->items, today->count}, &base->renames,
                     is_old);
    if (lists_mended)
        add_mended(c, base, &old, today);
    arena_free(&report.arena);
}

bool *comparison_find_old(struct comparison *c, const result_list *today, struct doubt *doubts)
{
    bool *is_old = ARENA_ARRAY(&c->arena, bool, today->count);

    for (size_t i = 0; i < c->workspace->bases.count && (today->count || c->mended); i++) {
        const struct base *base = &c->workspace->bases.items[i];

        if (base->is_witness)
            continue;
        bool *is_in_base = ARENA_ARRAY(&c->arena, bool, today->count);
        mark_old(c, base, c->before[i], today, is_in_base);
        analysis_list configured = as_once_configured(c, base, c->before[i].items[0]);
        if (configured.count)
            mark_old(c, base, configured, today, is_in_base);
        for (size_t k = 0; k < today->count; k++) {
            const struct finding *finding = today->items[k].finding;

            if (is_in_base[k] && !is_old[k] && !(finding && finding->is_never_old)) {
                doubts[k] = find_doubt(base, &today->items[k]);
                is_old[k] = !doubts[k].stand_in;
            }
        }
    }
    return is_old;
}

void comparison_free(struct comparison *c)
{
    for (size_t i = 0; i < c->owned.count; i++)
        analysis_free(c->owned.items[i]);
    arena_free(&c->arena);
}
