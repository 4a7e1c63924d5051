/*
 * Reads what the checks need to know of each file: once, on all threads, and as little as will do.
 */
#include "os/threads.h"
#include "policy/checker.h"
#include "syntax/markers.h"
#include "syntax/sound.h"

enum {
    FILES_PER_TURN = 32,
    DIGEST_PIECE = 64 << 10
};

struct measuring {
    const struct checker *checker;
    const entry_list *files;
    struct measurement **results;
    unsigned quantities;
};

static uint64_t digest_of(struct content *content)
{
    char bytes[DIGEST_PIECE];
    uint64_t digest = 0;

    for (uint64_t offset = 0;; offset += sizeof bytes) {
        struct str piece = {bytes, content_read(content, offset, bytes, sizeof bytes)};
        struct lfs_pointer pointer;

        if (!offset && read_lfs_pointer(piece, &pointer))
            return str_hash(pointer.id, 1);
        digest = str_hash(piece, digest);
        if (piece.len < sizeof bytes)
            return digest;
    }
}

static void measure_content(struct tree *tree, const struct entry *file, unsigned wanted,
                            struct measurement *m)
{
    struct content content;

    if (!content_open(tree, file, &content)) {
        if (wanted & (MEASURE_PIXELS | MEASURE_SECONDS)) {
            struct media media = content_probe(&content);

            m->format = media.format;
            m->width = media.width;
            m->height = media.height;
        }
        if (wanted & MEASURE_SECONDS)
            m->has_seconds =
                sound_measure(content_read_piece, &content, content_size(&content), &m->seconds);
        if (wanted & MEASURE_DIGEST)
            m->digest = digest_of(&content);
    }
    if (content.problem)
        m->problem = content.problem;
    content_close(&content);
}

/* An engine has often read the header already. */
static unsigned take_probe(const struct file *file, struct measurement *m)
{
    if (!file || !file->probe || file->probe->problem)
        return 0;
    m->format = file->probe->media.format;
    m->width = file->probe->media.width;
    m->height = file->probe->media.height;
    return MEASURE_PIXELS;
}

static bool may_be_pointer(const struct file *file, const struct measurement *m)
{
    if (m->format)
        return m->format == MEDIA_LFS_POINTER;
    return !file || !file->readings || !file->readings->facts || file->unread;
}

static void take_previous(const struct checker *c, const struct entry *file, struct measurement *m)
{
    const struct measurements *previous = c->options->previous;
    const struct measurement *before =
        previous ? index_get(&previous->by_path, str_hash(file->path, 0), NULL, NULL) : NULL;

    m->stamp = tree_stamp(c->graph->tree, file);
    if (before && m->stamp && before->stamp == m->stamp && !before->problem && !before->is_pointer)
        *m = *before;
}

static void measure_file(void *context, unsigned worker, size_t index)
{
    const struct measuring *job = context;
    const struct graph *graph = job->checker->graph;
    const struct entry *entry = job->files->items[index];
    const struct file *file = graph_find_file(graph, entry);
    struct measurement *m = job->results[index];

    (void)worker;
    if (!m->known)
        take_previous(job->checker, entry, m);
    m->known |= take_probe(file, m);
    unsigned wanted = job->quantities & ~m->known;
    if (wanted & ~(unsigned)MEASURE_SIZE)
        measure_content(graph->tree, entry, wanted, m);
    if (wanted & MEASURE_SIZE) {
        struct file_size size = content_weigh(graph->tree, entry, may_be_pointer(file, m));

        m->bytes = size.bytes;
        m->is_pointer = size.is_pointer;
        m->problem = size.problem ? size.problem : m->problem;
    }
    m->known |= wanted;
}

struct measurement **measure_files(struct checker *c, const entry_list *files, unsigned quantities)
{
    struct arena *arena = &c->graph->arena;
    struct measuring job = {c, files, ARENA_ARRAY(&c->scratch, struct measurement *, files->count),
                            quantities};
    bool is_all_known = true;

    if (!c->measurements)
        c->measurements = ARENA_NEW(arena, struct measurements);
    index_reserve(arena, &c->measurements->by_path, files->count);
    for (size_t i = 0; i < files->count; i++) {
        void **place = index_place(arena, &c->measurements->by_path,
                                   str_hash(files->items[i]->path, 0), NULL, NULL);

        if (!*place)
            *place = ARENA_NEW(arena, struct measurement);
        job.results[i] = *place;
        is_all_known &= !(quantities & ~job.results[i]->known);
    }
    if (!is_all_known)
        os_parallel(c->graph->jobs, files->count, FILES_PER_TURN, measure_file, &job);
    return job.results;
}
