/* For a system whose news of changes we do not read. The caller looks at the disk itself. */
#include "os/watch.h"

struct os_watcher *os_watcher_open(void)
{
    return NULL;
}

os_watch os_watch_add(struct os_watcher *watcher, const char *folder)
{
    (void)watcher;
    (void)folder;
    return 0;
}

void os_watch_remove(struct os_watcher *watcher, os_watch watch)
{
    (void)watcher;
    (void)watch;
}

void os_watcher_drain(struct os_watcher *watcher,
                      void (*take)(void *context, struct os_change change), void *context)
{
    (void)watcher;
    (void)take;
    (void)context;
}

void os_watcher_close(struct os_watcher *watcher)
{
    (void)watcher;
}
