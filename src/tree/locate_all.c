/* Locates many spans, a file to a thread. */
#include "os/threads.h"
#include "tree/locate.h"

enum {
    FILES_PER_TURN = 4
};

struct batch {
    const struct bookmark *first;
    struct location **locations;
    size_t count;
};

struct job {
    LIST(struct batch) batches;
    struct arena *arenas; /* one for each thread */
};

static int compare_files(const void *a, const void *b)
{
    return ORDER_OF((uintptr_t)((const struct bookmark *)a)->file,
                    (uintptr_t)((const struct bookmark *)b)->file);
}

static void locate_batch(void *context, unsigned worker, size_t index)
{
    const struct job *job = context;
    const struct batch *batch = &job->batches.items[index];

    locate_each(&job->arenas[worker], batch->first->tree, batch->first->file, batch->locations,
                batch->count);
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

void locate_all(struct arena *arena, bookmark_list *bookmarks, unsigned jobs)
{
    struct arena scratch = {0};
    struct job job = {.arenas = ARENA_ARRAY(arena, struct arena, jobs)};
    struct location **locations = ARENA_ARRAY(&scratch, struct location *, bookmarks->count);

    LIST_SORT(bookmarks, compare_files);
    for (size_t start = 0, end = 0; start < bookmarks->count; start = end) {
        for (; end < bookmarks->count && bookmarks->items[end].file == bookmarks->items[start].file;
             end++)
            locations[end] = bookmarks->items[end].location;
        LIST_ADD(&scratch, &job.batches,
                 (struct batch){&bookmarks->items[start], locations + start, end - start});
    }
    for (unsigned i = 0; i < jobs; i++)
        arena_adopt(arena, &job.arenas[i], release_arena);
    os_parallel(jobs, job.batches.count, FILES_PER_TURN, locate_batch, &job);
    arena_free(&scratch);
}
