#include "edit/outcome.h"

#include "base/path.h"
#include "check/select.h"
#include "check/since.h"
#include "edit/follow.h"
#include "engines/custom/presets.h"
#include "rules/table.h"

/* A project with no such file may have a ready configuration, which its markers switch on. */
static bool keeps_configuration(struct edit *edit, struct tree *preview, const struct project *now,
                                struct str new_root)
{
    const struct entry *root = tree_find(preview, new_root);
    const struct entry *marker;

    if (tree_child(edit->tree, tree_find(edit->tree, now->root), STR(CONFIG_NAME)))
        return root && tree_child(preview, root, STR(CONFIG_NAME));
    return root && preset_marked_in(preview, root, &marker);
}

/* With its configuration read again, if that has changed. Null if it is no longer found. */
static const struct project *project_in(struct edit *edit, struct tree *preview,
                                        const struct project *now)
{
    struct arena *arena = &edit->arena;
    struct project *then = arena_copy(arena, now, 1, sizeof *now);
    struct str config = path_join(arena, now->root, STR(CONFIG_NAME));
    struct discovery d = {arena, preview, now->parts[0].engine, 1};

    then->root = edit_new_path(arena, edit, now->root);
    then->anchor = edit_new_path(arena, edit, now->anchor);
    if (is_project_root(edit->tree, now->root, NULL) && !is_project_root(preview, then->root, NULL))
        return NULL;
    if (now->config->document && !keeps_configuration(edit, preview, now, then->root))
        return NULL;
    if (!edit_of_file(edit, config))
        return then;
    discover_projects(&d, then->root);
    for (size_t i = 0; i < d.projects.count && !d.fault.message.len; i++)
        if (str_eq(d.projects.items[i]->root, then->root) &&
            str_eq(d.projects.items[i]->anchor, then->anchor))
            return d.projects.items[i];
    return NULL;
}

struct analysis *analyse_preview(struct edit *edit, struct tree *preview,
                                 const struct analysis *before, const struct analysis *previous)
{
    const struct project *project = project_in(edit, preview, before->project);
    struct analysis_options options = {.jobs = before->graph->jobs};

    /* Facts may point into the configuration under which they were read. */
    if (project && project->config == previous->project->config)
        options.previous = previous;
    struct analysis *after = project ? analyse(project, preview, &options) : NULL;
    if (!after)
        edit_refuse(edit, edit->moves.count ? edit->moves.items[0].from : before->project->root,
                    WHOLE_FILE, "the %s project would no longer be recognised",
                    before->project->parts[0].engine->title);
    return after;
}

static uint64_t edge_hash(struct str from, struct str to)
{
    return str_hash(to, str_hash(from, 0));
}

/* `edges` are those of `after`. Each that it lacks is added, so that it is refused only once. */
static void check_links_of(struct edit *edit, struct arena *arena, const struct file *file,
                           const struct graph *after, struct index *edges)
{
    struct str from = edit_new_path(arena, edit, file->entry->path);
    const struct file *then = graph_file_at(after, from);

    for (const struct link *link = file->links; link; link = next_link(link)) {
        if (!link->to || !link->reference || link_is_idle(link))
            continue;
        struct str to = edit_new_path(arena, edit, link->to->entry->path);
        if (!index_add(arena, edges, edge_hash(from, to)))
            continue;
        if (tree_find(after->tree, from) && !(then && then->readings)) {
            edit_refuse(edit, file->entry->path, WHOLE_FILE,
                        "in its new place, this file would no longer be read");
            return;
        }
        if (then)
            edit_refuse(edit, file->entry->path, link->reference->span,
                        "'%.*s' would no longer lead to '%s'", STR_ARG(link->reference->written),
                        link->to->entry->name.ptr);
    }
}

static void check_links(struct edit *edit, struct arena *arena, const struct graph *before,
                        const struct graph *after)
{
    struct index edges = {0};

    for (size_t i = 0; i < after->files.count; i++)
        for (const struct link *link = after->files.items[i]->links; link; link = next_link(link))
            if (link->to)
                index_add(arena, &edges, edge_hash(link->from->entry->path, link->to->entry->path));
    for (size_t i = 0; i < before->files.count; i++)
        if (before->files.items[i]->links)
            check_links_of(edit, arena, before->files.items[i], after, &edges);
}

static void add_rename(struct arena *arena, struct renames *renames, const struct edit *edit,
                       struct str old)
{
    struct str new = edit_new_path(arena, edit, old);

    if (str_eq(old, new))
        return;
    *map_place(arena, &renames->by_old, old) = arena_copy(arena, &new, 1, sizeof new);
    *map_place(arena, &renames->by_new, new) = arena_copy(arena, &old, 1, sizeof old);
}

/*
 * An edit rewrites the very names that findings quote, so those are left out of the comparison. So
 * is the place of a note, since most are given once for a project, at whichever file comes first.
 */
static struct side side_of(struct arena *arena, struct tree *tree, result_list results)
{
    struct result *copies = arena_copy(arena, results.items, results.count, sizeof *copies);

    for (struct result *copy = copies; copy && copy != copies + results.count; copy++) {
        copy->target = STR("");
        copy->finding = NULL;
        if (copy->severity == SEVERITY_NOTE && copy->rule != RULE_UNUSED_ASSET)
            copy->place = (struct place){copy->project->root};
    }
    return (struct side){tree, copies, results.count};
}

result_list find_added_results(struct report *report, const struct edit *edit,
                               const struct analysis *before, const struct analysis *after)
{
    struct arena *arena = &report->arena;
    result_list old = select_findings(report, before, tree_location(edit->tree));
    result_list new = select_findings(report, after, tree_location(edit->tree));
    bool *is_old = ARENA_ARRAY(arena, bool, new.count);
    struct renames renames = {0};
    result_list added = {0};

    for (size_t i = 0; i < old.count; i++)
        add_rename(arena, &renames, edit, old.items[i].place.path);
    mark_old_results(side_of(arena, before->graph->tree, old),
                     side_of(arena, after->graph->tree, new), &renames, is_old);
    for (size_t i = 0; i < new.count; i++)
        if (!is_old[i])
            LIST_ADD(arena, &added, new.items[i]);
    return added;
}

/* What nothing needed before has only come to where unused files are looked for. */
static bool was_idle(const struct graph *before, const struct result *result, struct str old_path)
{
    const struct file *file = graph_file_at(before, old_path);

    return result->rule == RULE_UNUSED_ASSET && !(file && file->is_reached);
}

static void check_findings(struct edit *edit, struct arena *arena, const struct analysis *before,
                           const struct analysis *after)
{
    struct report report = {0};
    result_list added = find_added_results(&report, edit, before, after);

    for (size_t i = 0; i < added.count; i++) {
        const struct result *result = &added.items[i];
        struct str path = edit_old_path(arena, edit, result->place.path);

        if (!was_idle(before->graph, result, path))
            edit_refuse(edit, path,
                        edit_of_file(edit, path) ? WHOLE_FILE : result->place.location.span,
                        "there would be a new %s: %.*s [%s]", severity_name(result->severity),
                        STR_ARG(result->message), rule_row(result->rule)->name);
    }
    arena_free(&report.arena);
}

static void check_outcome(struct edit *edit, const struct analysis *before,
                          const struct analysis *after)
{
    struct arena scratch = {0};

    check_findings(edit, &scratch, before, after);
    if (!edit->refusals.count)
        check_links(edit, &scratch, before->graph, after->graph);
    arena_free(&scratch);
}

void judge_preview(struct edit *edit, struct tree *preview, const struct analysis *before,
                   const struct analysis *previous, bool is_forced)
{
    struct analysis *after = analyse_preview(edit, preview, before, previous);

    if (!after)
        return;
    if (!is_forced)
        check_outcome(edit, before, after);
    edit->may_be_forced = edit->refusals.count;
    if (!edit->refusals.count)
        follow_baseline(edit, before, after);
    analysis_free(after);
}
