#include "os/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/arena.h"
#include "os/heap.h"

enum {
    /* Some systems give a thread only 128 KiB, too little for documents nested to our limit. */
    STACK_BYTES = 4 << 20,
    /* Among more, each has too little to do to fill one. */
    THREADS_WITH_HUGE_PAGES = 7
};

struct os_lock {
    pthread_mutex_t mutex;
};

/* The work of one call of os_parallel. */
struct batch {
    atomic_size_t next;
    size_t count, grain;
    os_task *task;
    void *context;
    /* The pool's mutex guards the rest. */
    unsigned seats, seated; /* how many threads may work on it, and how many have begun to */
    unsigned helpers;       /* those at work on it, without its caller */
    struct batch *older;
};

/* A check has a dozen batches, many as short as a thread's start, so the threads stay for more. */
static struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed; /* a batch has begun, or has lost its last helper */
    struct batch *newest;
    unsigned threads;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

unsigned os_core_count(void)
{
#ifdef _WIN32
    long count = pthread_num_processors_np();
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif

#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    if (count < 1)
        return 1;
    return count > MOST_JOBS ? MOST_JOBS : (unsigned)count;
}

static void work(struct batch *batch, unsigned worker)
{
    size_t first;

    while ((first = atomic_fetch_add(&batch->next, batch->grain)) < batch->count)
        for (size_t i = first; i < first + batch->grain && i < batch->count; i++)
            batch->task(batch->context, worker, i);
}

/*
 * Works on a batch that began after `own`, or else waits for a change. The caller holds the mutex.
 * Since no thread helps a batch older than its own, no two can wait for each other.
 */
static void help_or_wait(const struct batch *own)
{
    struct batch *batch = pool.newest;

    while (batch != own && (batch->seated == batch->seats || batch->next >= batch->count))
        batch = batch->older;
    if (batch == own) {
        pthread_cond_wait(&pool.changed, &pool.mutex);
        return;
    }
    unsigned worker = batch->seated++;
    batch->helpers++;
    pthread_mutex_unlock(&pool.mutex);
    work(batch, worker);
    pthread_mutex_lock(&pool.mutex);
    if (!--batch->helpers)
        pthread_cond_broadcast(&pool.changed);
}

static void *serve(void *unused)
{
    static atomic_uint started;

    if (started++ < THREADS_WITH_HUGE_PAGES)
        os_use_huge_pages();
    pthread_mutex_lock(&pool.mutex);
    for (;;)
        help_or_wait(NULL);
    return unused;
}

/*
 * Linux often queues a new thread behind the one that made it, and moves it to an idle core only
 * some milliseconds later. That is as long as many of our batches last, so we move it at once.
 */
static void move_to_other_core(pthread_t thread)
{
#if defined HAVE_SCHED_GETAFFINITY && defined HAVE_SCHED_GETCPU
    cpu_set_t allowed;
    int own = sched_getcpu();

    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)own, &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#else
    (void)thread;
#endif
}

/* If the system refuses a thread, the others do its share. */
static void grow_pool(unsigned threads)
{
    pthread_attr_t attributes;
    pthread_t thread;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (pool.threads < threads && pthread_create(&thread, &attributes, serve, NULL) == 0) {
        pool.threads++;
        move_to_other_core(thread);
    }
    pthread_attr_destroy(&attributes);
}

static void begin(struct batch *batch)
{
    pthread_mutex_lock(&pool.mutex);
    batch->older = pool.newest;
    pool.newest = batch;
    grow_pool(batch->seats - 1);
    pthread_mutex_unlock(&pool.mutex);
    pthread_cond_broadcast(&pool.changed);
}

static void finish(struct batch *batch)
{
    struct batch **place = &pool.newest;

    pthread_mutex_lock(&pool.mutex);
    while (batch->helpers)
        help_or_wait(batch);
    while (*place != batch)
        place = &(*place)->older;
    *place = batch->older;
    pthread_mutex_unlock(&pool.mutex);
}

void os_parallel(unsigned jobs, size_t count, size_t grain, os_task *task, void *context)
{
    struct batch batch = {
        .count = count, .grain = grain, .task = task, .context = context, .seats = 1, .seated = 1};

    while (batch.seats < jobs && batch.seats < MOST_JOBS && batch.seats * grain < count)
        batch.seats++;
    if (batch.seats > 1)
        begin(&batch);
    work(&batch, 0);
    if (batch.seats > 1)
        finish(&batch);
}

struct os_lock *os_lock_new(void)
{
    struct os_lock *lock = must_have(malloc(sizeof *lock));

    pthread_mutex_init(&lock->mutex, NULL);
    return lock;
}

void os_lock(struct os_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void os_unlock(struct os_lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

void os_lock_free(struct os_lock *lock)
{
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}
