/* Work on all cores. */
#ifndef OS_THREADS_H
#define OS_THREADS_H

#include <stddef.h>

enum {
    MOST_JOBS = 256
};

unsigned os_core_count(void);

/*
 * Calls `task` once for each index below `count`, on up to `jobs` threads, and waits for all.
 * `worker` is below `jobs`, and no two calls with one `worker` overlap. A thread is asked only
 * for every `grain` indices, so small jobs stay on the caller's thread. A task may call this too,
 * but not while it holds a lock.
 */
typedef void os_task(void *context, unsigned worker, size_t index);
void os_parallel(unsigned jobs, size_t count, size_t grain, os_task *task, void *context);

struct os_lock *os_lock_new(void);
void os_lock(struct os_lock *lock);
void os_unlock(struct os_lock *lock);
void os_lock_free(struct os_lock *lock);

#endif
