/*
 * A file that a change renames or removes, while a string still holds its name or the end of its
 * path. Code puts a folder before such a string, in a wrapper or a variable that we do not follow.
 */
#include "engines/godot/resolve.h"

static bool has_finding_at(const struct file *file, struct span span)
{
    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->reference && link->state == LINK_MISSING && !link->site->is_mention &&
            spans_overlap(link->reference->span, span))
            return true;
    return false;
}

static void report(const struct view *view, const struct file *file, const struct path_end *end,
                   const struct file *lost)
{
    struct finding finding = {
        .rule = RULE_MISSING_ASSET,
        .severity = SEVERITY_WARNING,
        .path = file->entry->path,
        .span = end->span,
        .target = end->text,
        .message = str_format(view->arena,
                              "no file's path ends in '%.*s' any more, so nothing is loaded if "
                              "this string names one",
                              STR_ARG(end->text)),
        .help = str_format(view->arena, "write its present name, or bring '%.*s' back",
                           STR_ARG(view_show_path(view, lost->entry->path))),
    };

    view_report(view, &finding);
}

/* A bare name of a data file may as well be that of one which the game saves under user://. */
static const struct file *find_lost(const struct view *view, struct str end)
{
    if (godot_file_ending_in(view, end))
        return NULL;
    const struct file *former = godot_file_ending_in(view->graph->base->views[view->part], end);
    if (!former || tree_find_obstacle(view->graph->tree, former->entry->path) ||
        graph_is_generated(view->graph, former->entry->path))
        return NULL;
    return (former->kind && former->kind != KIND_DATA) || str_contains(end, STR("/")) ? former
                                                                                      : NULL;
}

void godot_check_lost_path_ends(const struct view *view)
{
    const struct graph *graph = view->graph;

    if (!graph->base || !graph->base->views[view->part])
        return;
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct godot_facts *facts = godot_facts_of(view, file);

        for (size_t k = 0; k < facts->path_ends.count; k++) {
            const struct path_end *end = &facts->path_ends.items[k];
            const struct file *lost = span_is_set(end->span) ? find_lost(view, end->text) : NULL;

            if (lost && !has_finding_at(file, end->span))
                report(view, file, end, lost);
        }
    }
}
