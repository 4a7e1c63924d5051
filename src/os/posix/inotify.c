#include "os/watch.h"

#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

enum {
    LISTING_EVENTS = IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF,
    CONTENT_EVENTS = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB
};

struct os_watcher {
    int events;
};

struct os_watcher *os_watcher_open(void)
{
    int events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);

    if (events < 0)
        return NULL;
    struct os_watcher *watcher = must_have(malloc(sizeof *watcher));
    watcher->events = events;
    return watcher;
}

/* inotify accepts these file systems, but knows nothing of what another machine writes there. */
static bool is_remote(const char *folder)
{
    static const uint32_t types[] = {
        0x6969,     /* NFS */
        0x517B,     /* SMB */
        0xFF534D42, /* CIFS */
        0xFE534D42, /* SMB2 */
        0x01021997, /* 9P, and so the Windows drives of WSL */
        0x65735546, /* FUSE: sshfs, and the mounts of virtual machines */
        0x786F4256, /* VirtualBox */
    };
    struct statfs system;

    if (statfs(folder, &system) != 0)
        return true;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if ((uint32_t)system.f_type == types[i])
            return true;
    return false;
}

os_watch os_watch_add(struct os_watcher *watcher, const char *folder)
{
    if (!watcher || is_remote(folder))
        return 0;
    os_watch watch = inotify_add_watch(
        watcher->events, folder, LISTING_EVENTS | CONTENT_EVENTS | IN_ONLYDIR | IN_DONT_FOLLOW);
    return watch > 0 ? watch : 0;
}

void os_watch_remove(struct os_watcher *watcher, os_watch watch)
{
    if (watcher)
        inotify_rm_watch(watcher->events, watch);
}

void os_watcher_drain(struct os_watcher *watcher,
                      void (*take)(void *context, struct os_change change), void *context)
{
    char bytes[16 << 10];
    struct inotify_event event;

    for (ssize_t count; watcher && (count = read(watcher->events, bytes, sizeof bytes)) > 0;) {
        for (size_t at = 0; at < (size_t)count; at += sizeof event + event.len) {
            memcpy(&event, bytes + at, sizeof event);
            take(context, (struct os_change){
                              .watch = event.mask & IN_Q_OVERFLOW ? 0 : event.wd,
                              .name = str_from(event.len ? bytes + at + sizeof event : ""),
                              .is_listing = !(event.mask & CONTENT_EVENTS),
                          });
        }
    }
}

void os_watcher_close(struct os_watcher *watcher)
{
    if (watcher)
        os_close(watcher->events);
    free(watcher);
}
