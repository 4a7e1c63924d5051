#include "edit/fixing.h"

#include "check/comparison.h"
#include "check/select.h"
#include "edit/history.h"
#include "edit/planning.h"
#include "edit/sidecars.h"
#include "rules/table.h"
#include "tree/content.h"

/* A repair can uncover another: a sidecar that is moved back has stale fields. */
enum {
    MOST_ROUNDS = 8
};

struct fixer {
    struct edit *edit;
    const struct workspace *workspace;
    struct fixing *fixing;
    struct analysis **analyses; /* of `preview`, or at first of the workspace's tree */
    struct tree *preview;
    size_t faults[RULE_COUNT]; /* in the latest round */
};

/* Only reading the other sidecars tells whether one can be copied, which no check has time for. */
static void add_repairs_from_models(const struct analysis *analysis)
{
    struct graph *graph = analysis->graph;
    struct map modelled = {0};

    for (size_t i = 0; i < graph->missing_sidecars.count; i++) {
        struct missing_sidecar *missing = &graph->missing_sidecars.items[i];

        if (!missing->scheme->compose)
            *map_place(&graph->arena, &modelled, missing->asset->entry->path) = missing;
    }
    for (size_t i = 0; i < graph->findings.count; i++) {
        struct finding *finding = &graph->findings.items[i];
        const struct missing_sidecar *missing = map_get(&modelled, finding->path);

        if (missing && finding->rule == RULE_MISSING_META && !finding->repair.type &&
            !finding->related_count &&
            compose_sidecar(&graph->arena, analysis, missing, &(struct entropy){{1}}).len)
            finding->repair = (struct repair){REPAIR_SIDECAR, .text = missing->scheme->suffix};
    }
}

static bool is_created(struct edit *edit, const struct symbol *symbol)
{
    return !tree_find(edit->tree, symbol->file->entry->path) &&
           str_eq(edit_old_path(&edit->arena, edit, symbol->file->entry->path),
                  symbol->file->entry->path);
}

/* A sidecar that came back from git yields to an asset that has taken its GUID since. */
static void settle_own_collision(struct edit *edit, const struct analysis *analysis,
                                 struct finding *finding)
{
    struct graph *graph = analysis->graph;
    const struct symbol *own = symbol_at(graph, finding->path, finding->span);
    const struct symbol *keeper = own ? graph_lookup(graph, own->definition->key) : NULL;
    bool has_created = false;
    struct entropy entropy;

    for (const struct symbol *rival = keeper; rival; rival = rival->next) {
        has_created |= is_created(edit, rival);
        if (is_created(edit, keeper) && !is_created(edit, rival))
            keeper = rival;
    }
    if (!has_created)
        return;
    finding->repair = (struct repair){REPAIR_NONE};
    if (own == keeper || !is_created(edit, own) || !own->file->asset ||
        !draw_entropy(edit, &entropy))
        return;
    struct missing_sidecar sidecar = {own->file->asset, own->file->scheme};
    struct str fresh = compose_sidecar(&graph->arena, analysis, &sidecar, &entropy);
    struct span whole = span_of(0, content_text(&graph->arena, graph->tree, own->file->entry).len);
    finding->repair = fresh.len ? (struct repair){REPAIR_BYTES, whole, .text = fresh}
                                : (struct repair){REPAIR_KEY, finding->span};
}

/* A key's references are many edits, and must not be left half made. */
static bool try_repair(struct edit *round, const struct analysis *analysis,
                       const struct finding *finding)
{
    struct edit trial = {round->tree};
    bool is_possible = finding->repair.type != REPAIR_KEY || plan_repair(&trial, analysis, finding);

    if (!is_possible)
        edit_refuse(round, trial.refusals.items[0].path, trial.refusals.items[0].span, "%.*s",
                    STR_ARG(trial.refusals.items[0].message));
    edit_free(&trial);
    return is_possible && plan_repair(round, analysis, finding);
}

static void repair_project(struct fixer *f, struct edit *round, const struct analysis *analysis)
{
    struct arena *arena = &f->edit->arena;
    struct report report = {0};

    if (f->workspace->repository)
        add_repairs_from_git(analysis->graph, f->workspace);
    add_repairs_from_models(analysis);
    for (size_t i = 0; f->edit->creations.count && i < analysis->graph->findings.count; i++)
        if (analysis->graph->findings.items[i].rule == RULE_GUID_COLLISION)
            settle_own_collision(f->edit, analysis, &analysis->graph->findings.items[i]);
    report.results = select_findings(&report, analysis, tree_location(round->tree));
    results_sort(&report.results);
    for (size_t i = 0; i < report.results.count; i++) {
        const struct result *result = &report.results.items[i];

        f->faults[result->rule]++;
        f->fixing->has_faults_left |= result->severity > SEVERITY_NOTE;
        if (result->is_fixable && try_repair(round, analysis, result->finding))
            LIST_ADD(arena, &f->fixing->mended,
                     (struct mended){result->rule, str_copy(arena, result->place.path),
                                     repair_title(arena, result->finding)});
    }
    arena_free(&report.arena);
}

/* Returns whether it found anything to do. */
static bool run_round(struct fixer *f)
{
    struct edit round = {f->preview ? f->preview : f->edit->tree};
    struct arena *arena = &f->edit->arena;
    size_t mended = f->fixing->mended.count;

    memset(f->faults, 0, sizeof f->faults);
    f->fixing->has_faults_left = false;
    for (size_t i = 0; i < f->workspace->projects.count; i++)
        repair_project(f, &round, f->analyses[i]);
    bool is_idle = edit_is_empty(&round);
    for (size_t i = 0; is_idle && i < round.refusals.count; i++) {
        const struct refusal *refusal = &round.refusals.items[i];

        LIST_ADD(arena, &f->fixing->skipped,
                 (struct refusal){str_copy(arena, refusal->path), WHOLE_FILE,
                                  str_copy(arena, refusal->message)});
    }
    if (is_idle)
        f->fixing->mended.count = mended;
    edit_merge(f->edit, &round);
    edit_free(&round);
    return !is_idle;
}

static void analyse_again(struct fixer *f)
{
    struct tree *preview = edit_preview(f->edit);
    const struct workspace *workspace = f->workspace;

    for (size_t i = 0; i < workspace->projects.count; i++) {
        struct analysis *previous = f->analyses[i];

        f->analyses[i] = analyse(
            previous->project, preview,
            &(struct analysis_options){
                .jobs = previous->graph->jobs,
                .previous = previous,
                .base = previous->graph->base,
                .renames = workspace->bases.count ? &workspace->bases.items[0].renames : NULL,
            });
        if (f->preview)
            analysis_free(previous);
    }
    tree_free(f->preview);
    f->preview = preview;
}

/* A repair may bring to light what a fault was hiding, but it must never cause one of these. */
static void check_harm(struct fixer *f, const size_t *before)
{
    static const enum rule harms[] = {RULE_SYNTAX_ERROR, RULE_GUID_COLLISION, RULE_CASE_COLLISION};

    for (size_t i = 0; i < COUNT_OF(harms); i++)
        if (f->faults[harms[i]] > before[harms[i]])
            edit_refuse(f->edit, STR(""), WHOLE_FILE, "the repairs would cause a new %s",
                        rule_row(harms[i])->name);
}

bool plan_fixes(struct edit *edit, struct run *run, const struct workspace *workspace,
                struct fixing *fixing)
{
    struct comparison c = comparison_start(run, workspace);
    struct fixer f = {edit, workspace, fixing};
    size_t before[RULE_COUNT];

    for (size_t i = 0; i < workspace->projects.count; i++)
        comparison_add(&c, workspace->projects.items[i]);
    f.analyses = ARENA_ARRAY(&edit->arena, struct analysis *, c.today.count);
    for (size_t i = 0; i < c.today.count; i++)
        f.analyses[i] = c.today.items[i];
    bool is_busy = run_round(&f);
    memcpy(before, f.faults, sizeof before);
    for (unsigned round = 1; is_busy && !edit->refusals.count && round < MOST_ROUNDS; round++) {
        analyse_again(&f);
        is_busy = run_round(&f);
    }
    if (is_busy && !edit->refusals.count)
        edit_refuse(edit, fixing->mended.items[fixing->mended.count - 1].path, WHOLE_FILE,
                    "the repairs of this file undo each other");
    check_harm(&f, before);
    for (size_t i = 0; f.preview && i < workspace->projects.count; i++)
        analysis_free(f.analyses[i]);
    tree_free(f.preview);
    comparison_free(&c);
    return !edit->refusals.count;
}
