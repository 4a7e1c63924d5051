#include "query/mention.h"

#include "os/threads.h"

enum {
    FILES_PER_TURN = 4
};

struct batch {
    const struct mention *first;
    struct location **locations;
    size_t count;
};

struct locating {
    LIST(struct batch) batches;
    struct arena *arenas; /* one for each thread */
};

static void locate_batch(void *context, unsigned worker, size_t index)
{
    const struct locating *job = context;
    const struct batch *batch = &job->batches.items[index];

    locate_in_file(&job->arenas[worker], batch->first->from->tree, batch->first->link->from->entry,
                   batch->locations, batch->count);
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

void locate_mentions(struct web *web, mention_list *mentions)
{
    unsigned jobs = web->run->options.jobs;
    struct locating job = {.arenas = ARENA_ARRAY(&web->arena, struct arena, jobs)};
    struct location **locations = ARENA_ARRAY(&web->arena, struct location *, mentions->count);
    const struct file *file = NULL;

    for (size_t i = 0; i < mentions->count; i++) {
        struct mention *mention = &mentions->items[i];
        const struct link *link = mention->link;
        struct place *place = &mention->place;

        place->path = link->from->entry->path;
        place->shown_path = link->from->entry == mention->from->entry
                                ? node_name(web, mention->from)
                                : web_show_path(web, mention->from->tree, place->path);
        place->location.span = link->reference ? link_wording(link).span : WHOLE_FILE;
        if (!span_is_set(place->location.span))
            continue;
        if (!job.batches.count || link->from != file)
            LIST_ADD(&web->arena, &job.batches, (struct batch){mention, locations});
        file = link->from;
        *locations++ = &place->location;
        job.batches.items[job.batches.count - 1].count++;
    }
    os_parallel(jobs, job.batches.count, FILES_PER_TURN, locate_batch, &job);
    for (unsigned i = 0; i < jobs; i++)
        arena_adopt(&web->arena, &job.arenas[i], release_arena);
}
