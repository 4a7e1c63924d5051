/* Reads the header of each file whose format or size a check will need, and of no other. */
#include "os/threads.h"
#include "rules/checks.h"
#include "tree/content.h"

enum {
    FILES_PER_TURN = 32
};

struct probe_job {
    const struct file *file;
    struct probe *probe;
};

struct prober {
    struct graph *graph;
    const struct graph *previous;
    LIST(struct probe_job) jobs;
    struct index early; /* the probes that probe_beside has made, by file */
    void (*work)(void *context);
    void *context;
};

static struct probe *add_job(struct prober *prober, const struct file *file)
{
    struct probe *probe = ARENA_NEW(&prober->graph->arena, struct probe);

    LIST_ADD(&prober->graph->arena, &prober->jobs, (struct probe_job){file, probe});
    return probe;
}

static void want(struct prober *prober, const struct file *file)
{
    if (!file || file->probe || !tree_is_file(prober->graph->tree, file->entry))
        return;
    const struct probe *early = index_get(&prober->early, hash_pointer(file), NULL, NULL);
    graph_edit_file(prober->graph, file)->probe = early ? early : add_job(prober, file);
}

static void read_header(struct tree *tree, const struct file *file, struct probe *probe)
{
    struct content content;

    if (!content_open(tree, file->entry, &content))
        probe->media = content_probe(&content);
    probe->problem = content.problem;
    content_close(&content);
}

static void probe_file(void *context, unsigned worker, size_t index)
{
    const struct prober *prober = context;
    const struct file *file = prober->jobs.items[index].file;
    struct probe *probe = prober->jobs.items[index].probe;

    (void)worker;
    probe->stamp = tree_stamp(prober->graph->tree, file->entry);
    const struct file *before =
        probe->stamp ? graph_counterpart(prober->previous, prober->graph->tree, file->entry) : NULL;
    if (before && before->probe && before->probe->stamp == probe->stamp &&
        !before->probe->problem) {
        *probe = *before->probe;
        return;
    }
    read_header(prober->graph->tree, file, probe);
}

/* The first turn is the caller's work, and the others are files. */
static void take_turn(void *context, unsigned worker, size_t turn)
{
    struct prober *prober = context;

    if (!turn) {
        prober->work(prober->context);
        return;
    }
    for (size_t i = (turn - 1) * FILES_PER_TURN;
         i < turn * FILES_PER_TURN && i < prober->jobs.count; i++)
        probe_file(prober, worker, i);
}

/* The work may still withdraw a file's formats, so the graph gets none of these probes yet. */
static void probe_beside(struct prober *prober)
{
    struct graph *graph = prober->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->formats && tree_is_file(graph->tree, file->entry))
            *index_place(&graph->arena, &prober->early, hash_pointer(file), NULL, NULL) =
                add_job(prober, file);
    }
    os_parallel(graph->jobs, 1 + (prober->jobs.count + FILES_PER_TURN - 1) / FILES_PER_TURN, 1,
                take_turn, prober);
    prober->jobs.count = 0;
}

static void want_asset(struct prober *prober, const struct symbol *symbol)
{
    LIST_ADD(&prober->graph->arena, &prober->graph->media_symbols, symbol);
    want(prober, symbol->asset);
}

static void want_target(struct prober *prober, const struct link *link)
{
    LIST_ADD(&prober->graph->arena, &prober->graph->media_links, link);
    want(prober, link->to);
}

void probe_media(struct graph *graph, const struct graph *previous, void (*work)(void *context),
                 void *context)
{
    struct prober prober = {graph, previous, .work = work, .context = context};

    probe_beside(&prober);
    for (size_t i = 0; i < graph->symbols.count; i++)
        for (const struct symbol *symbol = graph->symbols.items[i]; symbol; symbol = symbol->next)
            if (symbol->definition->formats)
                want_asset(&prober, symbol);
    for (size_t i = 0; i < graph->files.count; i++) {
        if (graph->files.items[i]->formats)
            want(&prober, graph->files.items[i]);
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->site->formats || link->has_region)
                want_target(&prober, link);
    }
    os_parallel(graph->jobs, prober.jobs.count, FILES_PER_TURN, probe_file, &prober);
}

struct batch {
    struct tree *tree;
    const struct file *const *files;
    struct probe *probes;
};

static void probe_in_batch(void *context, unsigned worker, size_t index)
{
    const struct batch *batch = context;

    (void)worker;
    read_header(batch->tree, batch->files[index], &batch->probes[index]);
}

const struct probe *probe_files(struct arena *arena, const struct graph *graph,
                                const struct file *const *files, size_t count)
{
    struct batch batch = {graph->tree, files, ARENA_ARRAY(arena, struct probe, count)};

    os_parallel(graph->jobs, count, FILES_PER_TURN, probe_in_batch, &batch);
    return batch.probes;
}
