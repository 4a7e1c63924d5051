/*
 * News of changes in folders, where the system gives it. Elsewhere no watch can be added, and the
 * caller has to look for itself.
 */
#ifndef OS_WATCH_H
#define OS_WATCH_H

#include "os/files.h"

/* Watches the folders of one tree. */
struct os_watcher;

/* A watch is a number above 0. A folder keeps its number when it is watched again. */
typedef int os_watch;

struct os_change {
    os_watch watch;  /* 0 if news was lost, so that anything may have changed */
    struct str name; /* in the folder; empty for the folder itself */
    bool is_listing; /* the name came, went or was replaced, rather than being written to */
};

/* Null if there is none to be had; the other functions accept that. */
struct os_watcher *os_watcher_open(void);
void os_watcher_close(struct os_watcher *watcher);
/*
 * 0 if changes in the folder would go unreported, as on a network drive. The top folder of the tree
 * comes first, and each path is absolute. For any thread.
 */
os_watch os_watch_add(struct os_watcher *watcher, const char *folder);
void os_watch_remove(struct os_watcher *watcher, os_watch watch);
/* Passes on what has happened since the last call. Never waits. */
void os_watcher_drain(struct os_watcher *watcher,
                      void (*take)(void *context, struct os_change change), void *context);

#endif
