#include "graph/view.h"

#include "graph/handle.h"
#include "os/threads.h"

struct parallel_job {
    view_task *task;
    void *context;
};

struct resolution as_looked_up(const struct link *link)
{
    return (struct resolution){link->state, link->to, link->symbol, link->fallback};
}

struct resolution resolved_as(const struct view *view, const struct link *link,
                              enum link_state state, const struct explanation *explanation)
{
    struct resolution resolution = as_looked_up(link);

    resolution.state = state;
    if (explanation)
        resolution.explanation = arena_copy(view->arena, explanation, 1, sizeof *explanation);
    return resolution;
}

struct resolution resolved_in_doubt(const struct view *view, const struct explanation *why)
{
    return (struct resolution){
        LINK_PROVIDED,
        .explanation = why ? arena_copy(view->arena, why, 1, sizeof *why) : NULL,
        .is_doubtful = true,
    };
}

struct resolution resolved_to(const struct symbol *symbol)
{
    if (symbol->definition->key.space->is_inner)
        return (struct resolution){LINK_FOUND, .symbol = symbol};
    return (struct resolution){symbol->asset ? LINK_FOUND : LINK_GONE, symbol->asset, symbol};
}

struct resolution resolved_by_path(const struct view *view, const struct site *site,
                                   struct str path)
{
    const struct entry *target = NULL;
    enum link_state state = graph_try_path(view->graph, site, path, &target);

    return (struct resolution){state,
                               target ? graph_file(graph_behind(view->handle), target) : NULL};
}

void imply_use(struct derivation *out, const struct file *from, const struct file *to)
{
    LIST_ADD(out->arena, &out->uses, (struct implied_use){from, to, false});
}

void imply_companion(struct derivation *out, const struct file *from, const struct file *to)
{
    LIST_ADD(out->arena, &out->uses, (struct implied_use){from, to, true});
}

void imply_traits(struct derivation *out, const struct file *file, struct file_traits traits)
{
    LIST_ADD(out->arena, &out->files, (struct implied_traits){file, traits});
}

void imply_asset(struct derivation *out, const struct symbol *symbol, const struct file *asset)
{
    LIST_ADD(out->arena, &out->assets, (struct implied_asset){symbol, asset});
}

void imply_ignored(struct derivation *out, const struct reading *reading)
{
    LIST_ADD(out->arena, &out->ignored, reading);
}

void imply_computed_name(struct derivation *out, const struct file *file, struct span span)
{
    LIST_ADD(out->arena, &out->gaps,
             (struct gap){GAP_COMPUTED_NAME, file->entry->path, span, .file = file});
}

void imply_tally(struct derivation *out, struct related tally)
{
    LIST_ADD(out->arena, &out->tallies, tally);
}

struct str link_label(const struct graph *graph, const struct link *link)
{
    const struct space *space = link->reference ? link->reference->key.space : NULL;

    return space && space->label ? space->label(graph->views[link->part], link) : STR("");
}

void view_report(const struct view *view, const struct finding *finding)
{
    graph_report(graph_behind(view->handle), finding);
}

static void run_task(void *context, unsigned worker, size_t index)
{
    const struct parallel_job *job = context;
    struct arena scratch = {0};

    (void)worker;
    job->task(job->context, &scratch, index);
    arena_free(&scratch);
}

void view_parallel(const struct view *view, size_t count, view_task *task, void *context)
{
    os_parallel(view->graph->jobs, count, 1, run_task, &(struct parallel_job){task, context});
}

struct str view_show_path(const struct view *view, struct str path)
{
    return graph_show_path(graph_behind(view->handle), path);
}

const struct file *view_file(const struct view *view, const struct entry *entry)
{
    return graph_file(graph_behind(view->handle), entry);
}
