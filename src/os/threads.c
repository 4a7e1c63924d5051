#include "os/threads.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef HAVE_MALLOPT
#include <malloc.h>
#endif

#include "base/arena.h"

/* Some systems give a thread only 128 KiB, too little for documents nested to our limit. */
enum {
    STACK_BYTES = 4 << 20,
    HEAP_STEP = 4 << 20
};

struct os_lock {
    pthread_mutex_t mutex;
};

struct batch {
    atomic_size_t next;
    size_t count, grain;
    os_task *task;
    void *context;
};

struct worker {
    struct batch *batch;
    unsigned number;
    pthread_t thread;
};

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

/* By default glibc grows a thread's heap a page at a time, and stalls every other thread for it. */
void os_tune_allocator(void)
{
#ifdef M_TOP_PAD
    mallopt(M_TOP_PAD, HEAP_STEP);
    /* An arena's blocks are then reused, and cJSON's many small nodes never merged in bulk. */
    mallopt(M_MMAP_THRESHOLD, HEAP_STEP);
    mallopt(M_MXFAST, 0);
#endif
}

static void *work(void *argument)
{
    const struct worker *worker = argument;
    struct batch *batch = worker->batch;
    size_t first;

    while ((first = atomic_fetch_add(&batch->next, batch->grain)) < batch->count)
        for (size_t i = first; i < first + batch->grain && i < batch->count; i++)
            batch->task(batch->context, worker->number, i);
    return NULL;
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

void os_parallel(unsigned jobs, size_t count, size_t grain, os_task *task, void *context)
{
    struct batch batch = {.count = count, .grain = grain, .task = task, .context = context};
    struct worker workers[MOST_JOBS];
    pthread_attr_t attributes;
    unsigned started = 1;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    /* If the system refuses a thread, the others do its share. */
    for (; started < jobs && started < MOST_JOBS && started * grain < count; started++) {
        workers[started] = (struct worker){.batch = &batch, .number = started};
        if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0)
            break;
        move_to_other_core(workers[started].thread);
    }
    pthread_attr_destroy(&attributes);
    work(&(struct worker){.batch = &batch});
    for (unsigned i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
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
