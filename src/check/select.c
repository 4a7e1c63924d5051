#include "check/select.h"

#include "base/nearest.h"
#include "base/path.h"
#include "base/unicode.h"
#include "check/baseline.h"
#include "os/paths.h"
#include "rules/table.h"

/* A damaged file can make a name of megabytes. */
enum {
    LONGEST_TEXT = 1000
};

struct selector {
    struct report *report;
    result_list results;
    const struct config *config;
    const struct checked_project *project;
    struct str working_folder;
    struct arena scratch;
    bool *is_ignore_used;
    const struct graph *graph; /* null while the findings are our own */
};

static struct str keep_text(struct selector *s, struct str text)
{
    if (text.len <= LONGEST_TEXT)
        return str_copy(&s->report->arena, text);
    return str_concat(&s->report->arena, utf8_clip(text, LONGEST_TEXT), STR("..."));
}

static struct str shown_path(struct selector *s, struct str tree_location, struct str path)
{
    return os_shown_path(&s->report->arena, path_join(&s->scratch, tree_location, path),
                         s->working_folder);
}

static struct place make_place(struct selector *s, struct related place)
{
    return (struct place){
        .path = str_copy(&s->report->arena, place.path),
        .shown_path = shown_path(s, s->project->tree_location, place.path),
        .location.span = place.span,
        .message = keep_text(s, place.message),
    };
}

/* A later one wins: the engine's, `rules`, the reference's own, the last matching override. */
static enum severity severity_of(const struct config *config, const struct finding *finding,
                                 struct str path)
{
    struct glob_search search = glob_search(&config->override_index, path);
    const struct override *last = NULL;
    enum severity severity = finding->severity;

    if (config->rules.of[finding->rule] && !finding->is_severity_chosen)
        severity = config->rules.of[finding->rule];
    for (size_t i; glob_search_next(&search, &i);) {
        const struct override *override = &config->overrides.items[i];

        if ((!last || override > last) && override->rules.of[finding->rule] &&
            globs_match(&override->paths, path))
            last = override;
    }
    return last ? last->rules.of[finding->rule] : severity;
}

/* An entry that matches nothing must not hide the finding that says so. */
static bool ignores(const struct ignore *ignore, const struct finding *finding, struct str path)
{
    return (ignore->rule ? ignore->rule == finding->rule : finding->rule != RULE_UNUSED_CONFIG) &&
           (!ignore->target || str_eq(ignore->target->text, finding->target)) &&
           (!ignore->paths.count || globs_match(&ignore->paths, path));
}

/* `is_used` is optional, and is set for each entry that matches. */
static bool is_ignored(const struct config *config, const struct finding *finding, struct str path,
                       bool *is_used)
{
    const struct glob_index *indexes[] = {
        &config->ignore_index, map_get(&config->ignore_index_by_target, finding->target)};
    bool has_match = false;

    for (size_t k = 0; k < COUNT_OF(indexes) && indexes[k]; k++) {
        struct glob_search search = glob_search(indexes[k], path);

        for (size_t i; glob_search_next(&search, &i);) {
            if ((has_match && is_used[i]) || !ignores(&config->ignores.items[i], finding, path))
                continue;
            if (!is_used)
                return true;
            has_match = is_used[i] = true;
        }
    }
    return has_match;
}

enum severity configured_severity(const struct config *config, const struct finding *finding,
                                  struct str path_in_project)
{
    if (is_ignored(config, finding, path_in_project, NULL) ||
        globs_match(&config->exclude, path_in_project))
        return SEVERITY_OFF;
    return severity_of(config, finding, path_in_project);
}

static struct str help_for(struct selector *s, const struct finding *finding)
{
    if (finding->help.len)
        return keep_text(s, finding->help);
    if (finding->suggestion.len)
        return keep_text(s, did_you_mean(&s->scratch, finding->suggestion));
    return str_from(rule_row(finding->rule)->repair);
}

static void select_finding(struct selector *s, const struct finding *finding)
{
    if (finding->severity == SEVERITY_OFF)
        return;
    struct str path = path_relative(&s->scratch, finding->path, s->project->root);
    /* An engine may take it for content, but to write a baseline must not bring a finding. */
    if (str_is(path, BASELINE_NAME))
        return;
    enum severity severity = configured_severity(s->config, finding, path);
    if (severity == SEVERITY_OFF) {
        is_ignored(s->config, finding, path, s->is_ignore_used);
        return;
    }

    struct result result = {
        .project = s->project,
        .rule = finding->rule,
        .severity = severity,
        .place = make_place(s, (struct related){finding->path, finding->span, STR("")}),
        .message = keep_text(s, finding->message),
        .target = keep_text(s, finding->target),
        .help = help_for(s, finding),
        .suggestion =
            finding->help.len ? STR("") : str_copy(&s->report->arena, finding->suggestion),
        .is_fixable = finding->repair.type != REPAIR_NONE,
        .cause = keep_text(s, finding->cause),
        .label = keep_text(s, finding->label),
        .related = ARENA_ARRAY(&s->report->arena, struct place, finding->related_count),
        .related_count = finding->related_count,
        .graph = s->graph,
        .finding = s->graph ? finding : NULL,
    };
    result.fingerprint = result_fingerprint(result.rule, path, result.target);
    for (size_t i = 0; i < finding->related_count; i++)
        result.related[i] = make_place(s, finding->related[i]);
    LIST_ADD(&s->report->arena, &s->results, result);
}

static void select_unused_ignores(struct selector *s)
{
    for (size_t i = 0; i < s->config->ignores.count; i++) {
        const struct ignore *ignore = &s->config->ignores.items[i];

        if (!s->is_ignore_used[i])
            select_finding(s,
                           &(struct finding){
                               .rule = RULE_UNUSED_CONFIG,
                               .severity = rule_row(RULE_UNUSED_CONFIG)->severity,
                               .path = path_join(&s->scratch, s->project->root, STR(CONFIG_NAME)),
                               .span = ignore->span,
                               .target = ignore->target ? ignore->target->text : STR("ignore"),
                               .message = STR("this 'ignore' entry matches no finding"),
                               .help = STR("if what it was written for is mended, remove it"),
                           });
    }
}

size_t count_checked_files(const struct graph *graph)
{
    size_t count = 0;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        /* One that was read only for what it defines, as in a cache, was not checked. */
        count += file->entry->type != ENTRY_FOLDER && (file->is_content || file->is_named);
    }
    return count;
}

const struct checked_project *add_checked_project(struct report *report,
                                                  const struct project *project, struct tree *tree,
                                                  struct str working_folder)
{
    struct arena *arena = &report->arena;
    struct checked_project *checked = ARENA_NEW(arena, struct checked_project);

    checked->root = str_copy(arena, tree_find(tree, project->root)->path);
    checked->tree_location = str_copy(arena, tree_location(tree));
    checked->shown_root = os_shown_path(
        arena, path_join(arena, checked->tree_location, checked->root), working_folder);
    checked->engine = project->parts[0].engine->name;
    checked->engine_title = project->parts[0].engine->title;
    LIST_ADD(arena, &report->projects, checked);
    return checked;
}

static void add_project(struct selector *s, const struct analysis *analysis)
{
    const struct graph *graph = analysis->graph;

    s->project = add_checked_project(s->report, analysis->project, graph->tree, s->working_folder);
    s->report->files += count_checked_files(graph);
    s->report->references += graph->reference_count;
}

static void add_tallies(struct selector *s, const struct graph *graph)
{
    struct report *report = s->report;
    size_t first = report->tallies.count;
    size_t count = graph->tallies.count;
    struct location **locations = ARENA_ARRAY(&s->scratch, struct location *, count);

    for (size_t i = 0; i < count; i++)
        LIST_ADD(&report->arena, &report->tallies, make_place(s, graph->tallies.items[i]));
    for (size_t i = 0; i < count; i++)
        locations[i] = &report->tallies.items[first + i].location;
    if (count)
        locate_each(&report->arena, graph->tree, tree_find(graph->tree, graph->config_path),
                    locations, count);
}

bool is_unread_content(const struct gap *gap)
{
    bool is_in_cache = gap->file && !gap->file->is_content && !gap->file->is_named;

    return gap->reason != GAP_COMPUTED_NAME && !is_in_cache;
}

/* Projects that share a root may share a gap, which counts once. */
void count_unread(struct report *report, struct analysis *const *analyses, size_t count)
{
    struct arena scratch = {0};
    struct map counted = {0};

    for (size_t i = 0; i < count; i++) {
        const gap_list *gaps = &analyses[i]->graph->gaps;

        for (size_t k = 0; k < gaps->count; k++) {
            const struct gap *gap = &gaps->items[k];

            if (!is_unread_content(gap) || !map_add(&scratch, &counted, gap->path))
                continue;
            report->unread_folders += gap->is_folder;
            report->unread_files += !gap->is_folder;
            report->lfs_pointers += gap->reason == GAP_LFS_POINTER;
        }
    }
    arena_free(&scratch);
}

static void list_unread(struct selector *s, const struct graph *graph)
{
    for (size_t i = 0; i < graph->gaps.count; i++) {
        const struct gap *gap = &graph->gaps.items[i];

        if (is_unread_content(gap))
            LIST_ADD(&s->report->arena, &s->report->tallies,
                     make_place(s, (struct related){gap->path, WHOLE_FILE,
                                                    str_format(&s->scratch, "not read: %s",
                                                               gap_explanation(gap->reason))}));
    }
}

static void select_project(struct selector *s, const struct analysis *analysis)
{
    s->config = analysis->project->config;
    if (!s->is_ignore_used)
        s->is_ignore_used = ARENA_ARRAY(&s->scratch, bool, s->config->ignores.count);
    add_project(s, analysis);
    add_tallies(s, analysis->graph);
    list_unread(s, analysis->graph);
    s->graph = analysis->graph;
    LIST_RESERVE(&s->report->arena, &s->results, analysis->graph->findings.count);
    for (size_t i = 0; i < analysis->graph->findings.count; i++)
        select_finding(s, &analysis->graph->findings.items[i]);
    s->graph = NULL;
}

result_list select_findings(struct report *report, const struct analysis *analysis,
                            struct str working_folder)
{
    struct selector s = {.report = report, .working_folder = working_folder};

    select_project(&s, analysis);
    select_unused_ignores(&s);
    arena_free(&s.scratch);
    return s.results;
}

result_list select_shared_findings(struct report *report, struct analysis *const *analyses,
                                   size_t count, struct str working_folder)
{
    struct selector s = {.report = report, .working_folder = working_folder};

    for (size_t i = 0; i < count; i++)
        if (analyses[i])
            select_project(&s, analyses[i]);
    if (s.config)
        select_unused_ignores(&s);
    results_sort(&s.results);
    arena_free(&s.scratch);
    return s.results;
}
