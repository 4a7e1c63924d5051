#include "lsp/domain.h"

#include <stdlib.h>

#include "base/path.h"
#include "check/baseline.h"
#include "check/select.h"
#include "tree/content.h"

struct domain *domain_open(struct str root, struct document *const *documents,
                           const struct server_options *options)
{
    struct domain *domain = must_have(calloc(1, sizeof *domain));

    domain->options = options;
    domain->mirror = mirror_open(root, documents, options->only_polls);
    return domain;
}

static void roster_free(struct roster *roster)
{
    for (size_t i = 0; i < roster->projects.count; i++)
        analysis_free(roster->analyses[i]);
    arena_free(&roster->arena);
}

void domain_free(struct domain *domain)
{
    roster_free(&domain->roster);
    mirror_free(domain->mirror);
    buffer_free(&domain->starts);
    arena_free(&domain->fault_arena);
    arena_free(&domain->report.arena);
    free(domain);
}

struct tree *domain_tree(const struct domain *domain)
{
    return mirror_tree(domain->mirror);
}

void domain_set_starts(struct domain *domain, struct buffer starts)
{
    if (!str_eq(buffer_str(&starts), buffer_str(&domain->starts)))
        mirror_outdate(domain->mirror);
    buffer_free(&domain->starts);
    domain->starts = starts;
}

static bool is_same_project(const struct project *a, const struct project *b)
{
    return str_eq(a->root, b->root) && str_eq(a->anchor, b->anchor) &&
           a->has_anchor == b->has_anchor && a->parts[0].engine == b->parts[0].engine &&
           str_eq(a->config->text, b->config->text);
}

static bool is_same_roster(const struct roster *a, const struct roster *b)
{
    bool is_same = a->projects.count == b->projects.count;

    for (size_t i = 0; is_same && i < a->projects.count; i++)
        is_same = is_same_project(a->projects.items[i], b->projects.items[i]);
    return is_same;
}

/* Facts may point into their project, so only the same projects can go on using them. */
static void discover(struct domain *domain)
{
    struct roster found = {0};
    struct discovery d = {.arena = &found.arena,
                          .tree = domain_tree(domain),
                          .engine = domain->options->engine,
                          .jobs = domain->options->jobs};
    struct str starts = buffer_str(&domain->starts);

    mirror_mark_reads(domain->mirror, true);
    while (starts.len && discover_projects(&d, str_split(&starts, '\0')))
        continue;
    mirror_mark_reads(domain->mirror, false);
    found.projects = d.projects;
    found.analyses = ARENA_ARRAY(&found.arena, struct analysis *, d.projects.count);

    arena_free(&domain->fault_arena);
    domain->fault = finding_copy(&domain->fault_arena, &(struct finding){
                                                           .path = d.fault_path,
                                                           .span = d.fault.span,
                                                           .message = d.fault.message,
                                                           .help = d.fault.help,
                                                       });
    if (d.fault.message.len || is_same_roster(&found, &domain->roster)) {
        roster_free(&found);
    } else {
        roster_free(&domain->roster);
        domain->roster = found;
    }
}

static void analyse_all(struct domain *domain)
{
    const struct roster *roster = &domain->roster;

    for (size_t i = 0; i < roster->projects.count; i++) {
        struct analysis *previous = roster->analyses[i];

        roster->analyses[i] = analyse(
            roster->projects.items[i], domain_tree(domain),
            &(struct analysis_options){.jobs = domain->options->jobs, .previous = previous});
        analysis_free(previous);
    }
}

/* A fault in a file of our own would stop `check`. Here it is a result with no rule. */
static void report_fault(struct domain *domain, const struct finding *fault)
{
    struct arena *arena = &domain->report.arena;
    struct checked_project *project = ARENA_NEW(arena, struct checked_project);

    project->tree_location = str_copy(arena, tree_location(domain_tree(domain)));
    struct str shown = str_skip(path_join(arena, project->tree_location, fault->path), 1);
    LIST_ADD(arena, &domain->report.results,
             (struct result){
                 .project = project,
                 .severity = SEVERITY_ERROR,
                 .place = {str_copy(arena, fault->path), shown, {.span = fault->span}},
                 .message = str_copy(arena, fault->message),
                 .help = str_copy(arena, fault->help),
             });
}

/* A broken baseline hides nothing. */
static void apply_baseline(struct domain *domain, struct arena *scratch, struct str root,
                           const result_list *results, bool *is_known)
{
    struct tree *tree = domain_tree(domain);
    const struct entry *file = tree_child(tree, tree_find(tree, root), STR(BASELINE_NAME));
    struct baseline baseline = {0};
    struct syntax_fault fault;

    if (!file)
        return;
    if (baseline_parse(scratch, content_text(scratch, tree, file), &baseline, &fault))
        baseline_cover(&baseline, root, results, is_known, scratch, NULL);
    else
        report_fault(domain, &(struct finding){
                                 .path = file->path,
                                 .span = fault.span,
                                 .message = str_concat(
                                     scratch, STR("this baseline cannot be used: "), fault.message),
                                 .help = fault.help,
                             });
}

static void select_root(struct domain *domain, size_t first, size_t count)
{
    struct report *report = &domain->report;
    struct arena scratch = {0};
    result_list selected =
        select_shared_findings(report, domain->roster.analyses + first, count, STR("/"));
    bool *is_known = ARENA_ARRAY(&scratch, bool, selected.count);

    apply_baseline(domain, &scratch, domain->roster.projects.items[first]->root, &selected,
                   is_known);
    for (size_t i = 0; i < selected.count; i++)
        if (!is_known[i])
            LIST_ADD(&report->arena, &report->results, selected.items[i]);
    arena_free(&scratch);
}

static void select_all(struct domain *domain)
{
    const project_list *projects = &domain->roster.projects;

    arena_reset(&domain->report.arena);
    domain->report = (struct report){.arena = domain->report.arena};
    for (size_t first = 0; first < projects->count; first += count_with_root(projects, first))
        select_root(domain, first, count_with_root(projects, first));
    if (domain->fault.message.len)
        report_fault(domain, &domain->fault);
}

bool domain_update(struct domain *domain)
{
    enum mirror_change change = mirror_update(domain->mirror);

    if (change == MIRROR_UNCHANGED)
        return false;
    if (change == MIRROR_RENEWED)
        discover(domain);
    analyse_all(domain);
    select_all(domain);
    mirror_forget(domain->mirror);
    return true;
}
