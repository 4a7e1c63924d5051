#include "graph/losses.h"

#include "graph/view.h"

/* A scope may be the path of a file that has moved since, so it is left out. */
static uint64_t hash_name(const struct link *link)
{
    return str_hash(link->reference->key.text, (uintptr_t)link->reference->key.space);
}

struct outcomes {
    struct index found, doubtful;
};

static struct outcomes outcomes_in(struct arena *arena, const struct file *file)
{
    struct outcomes outcomes = {0};

    for (const struct link *link = file ? file->links : NULL; link; link = next_link(link))
        if (link->reference && (link->is_doubtful || link->state == LINK_FOUND))
            index_add(arena, link->is_doubtful ? &outcomes.doubtful : &outcomes.found,
                      hash_name(link));
    return outcomes;
}

static void confirm(struct graph *graph, struct link *link)
{
    struct explanation why = link->explanation ? *link->explanation : (struct explanation){0};

    if (!why.doubt)
        why.doubt = "it worked before this change, though something else may now supply it";
    link->state = LINK_MISSING;
    link->explanation = arena_copy(&graph->arena, &why, 1, sizeof why);
}

/* A file may ask several objects for one name, so only a name that all of them have lost counts. */
void graph_confirm_losses(struct graph *graph, const struct file *file)
{
    struct arena scratch = {0};
    struct outcomes now = outcomes_in(&scratch, file);
    struct outcomes then = outcomes_in(&scratch, graph_former_file(graph, file));

    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->is_doubtful && index_has(&then.found, hash_name(link)) &&
            !index_has(&then.doubtful, hash_name(link)) && !index_has(&now.found, hash_name(link)))
            confirm(graph, graph_edit_link(graph, link));
    arena_free(&scratch);
}
