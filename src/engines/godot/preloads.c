/*
 * Scenes whose scripts preload each other. Godot 4 loads such a ring without a word, but the scene
 * that it starts from is still empty when the last script of the ring takes it. A script may
 * preload its own scene, so a ring needs two scenes to be a fault.
 */
#include "base/path.h"
#include "engines/godot/resolve.h"

enum {
    MOST_STEPS = 5000000
};

struct ring_search {
    const struct view *view;
    struct arena scratch;
    const struct file **queue;
    const struct link **way; /* by file: the link by which the present search came to it */
    bool *is_reported;       /* by file */
    size_t steps;
};

static bool is_preload(const struct link *link)
{
    return link->site == &godot_preload_site;
}

/*
 * Whether the target is loaded before the file that names it has finished loading. The engine puts
 * off a script that another preloads.
 */
static bool is_eager(const struct link *link)
{
    if (!link->to || !link->reference)
        return false;
    return is_preload(link) ? link->to->kind == KIND_SCENE : link->site->is_inclusion;
}

/*
 * Searches from the preloaded scene for the script that preloads it. Returns how many files it saw.
 */
static size_t search_back(struct ring_search *s, const struct link *preload)
{
    size_t count = 0;

    s->way[preload->to->index] = preload;
    s->queue[count++] = preload->to;
    for (size_t next = 0; next < count && !s->way[preload->from->index]; next++) {
        for (const struct link *link = s->queue[next]->links; link; link = next_link(link)) {
            s->steps++;
            /* The scene's own use of the script is harmless. */
            if (!is_eager(link) || s->way[link->to->index] || (!next && link->to == preload->from))
                continue;
            s->way[link->to->index] = link;
            s->queue[count++] = link->to;
        }
    }
    return count;
}

static void report_ring(struct ring_search *s, const struct link *preload)
{
    struct finding finding = finding_at(preload, RULE_REFERENCE_CYCLE, SEVERITY_WARNING);
    const struct link *last = s->way[preload->from->index];
    const struct file *other = NULL;

    for (const struct link *link = last; link != preload; link = s->way[link->from->index]) {
        if (!other && link->from != preload->to && link->from->kind == KIND_SCENE)
            other = link->from;
        finding_relate(s->view->arena, &finding,
                       (struct related){link->from->entry->path, link->reference->span,
                                        STR("the ring goes through here")});
    }
    if (!other)
        return;
    for (const struct link *link = last; link != preload; link = s->way[link->from->index])
        s->is_reported[link->from->index] = true;
    finding.message = str_format(s->view->arena,
                                 "'%s' and '%s' load each other through preload, so the one that "
                                 "is loaded first is empty or missing in the other",
                                 preload->to->entry->name.ptr, other->entry->name.ptr);
    finding.help = STR("use load() in place of one preload() of the ring");
    view_report(s->view, &finding);
}

static void check_preload(struct ring_search *s, const struct link *preload)
{
    size_t count = search_back(s, preload);

    if (s->way[preload->from->index])
        report_ring(s, preload);
    while (count)
        s->way[s->queue[--count]->index] = NULL;
}

void godot_check_preloads(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct ring_search s = {view};

    s.queue = ARENA_ARRAY(&s.scratch, const struct file *, graph->files.count);
    s.way = ARENA_ARRAY(&s.scratch, const struct link *, graph->files.count);
    s.is_reported = ARENA_ARRAY(&s.scratch, bool, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        for (const struct link *link = file->kind == KIND_SCRIPT ? file->links : NULL; link;
             link = next_link(link))
            if (is_preload(link) && link->to && link->to->kind == KIND_SCENE && !s.is_reported[i] &&
                s.steps < MOST_STEPS)
                check_preload(&s, link);
    }
    arena_free(&s.scratch);
}
