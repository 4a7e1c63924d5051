/*
 * Windows does not rename a folder while anything below it is open, so a handle on each folder
 * would get in an artist's way. One handle on the top folder reports on the whole tree, and a watch
 * is only a number for a path.
 */
#include "os/watch.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/path.h"
#include "base/unicode.h"
#include "os/paths.h"
#include "os/threads.h"
#include "os/windows/handles.h"

enum {
    NEWS_BYTES = 512 << 10,
    NEWS_WANTED = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                  FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE |
                  FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_SECURITY
};

struct os_watcher {
    struct os_lock *lock; /* guards the rest while folders are added */
    struct arena arena;
    struct str top;
    struct map watches; /* by the folded path below the top */
    os_watch last_watch;
    HANDLE folder; /* null unless a request for news is under way */
    OVERLAPPED request;
    _Alignas(DWORD) char news[NEWS_BYTES];
};

struct os_watcher *os_watcher_open(void)
{
    struct os_watcher *watcher = must_have(calloc(1, sizeof *watcher));

    watcher->lock = os_lock_new();
    watcher->request.hEvent = must_have(CreateEventW(NULL, TRUE, FALSE, NULL));
    return watcher;
}

static void close_folder(struct os_watcher *watcher)
{
    CloseHandle(watcher->folder);
    watcher->folder = NULL;
}

/* Windows keeps what happens between one answer and the next request. */
static void request_news(struct os_watcher *watcher)
{
    if (!ReadDirectoryChangesW(watcher->folder, watcher->news, NEWS_BYTES, TRUE, NEWS_WANTED, NULL,
                               &watcher->request, NULL))
        close_folder(watcher);
}

/* The system may write to the buffer until the request has ended. */
static void stop(struct os_watcher *watcher)
{
    DWORD size;

    if (!watcher->folder)
        return;
    CancelIoEx(watcher->folder, &watcher->request);
    GetOverlappedResult(watcher->folder, &watcher->request, &size, TRUE);
    close_folder(watcher);
}

/* A file server may drop its news without a word. */
static bool is_remote(struct arena *scratch, struct str path)
{
    struct str drive = str_slice(os_native_path(scratch, path), 0, strlen("C:/"));

    return str_starts(path, os_share_prefix()) ||
           GetDriveTypeW(to_wide_path(scratch, drive).units) == DRIVE_REMOTE;
}

static HANDLE open_for_news(struct arena *scratch, struct str path)
{
    HANDLE folder =
        CreateFileW(to_long_path(scratch, path.ptr).units, FILE_LIST_DIRECTORY,
                    FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                    FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED, NULL);

    return folder == as_handle(OS_NO_FOLDER) ? NULL : folder;
}

static bool is_same_folder(HANDLE first, HANDLE second)
{
    BY_HANDLE_FILE_INFORMATION a;
    BY_HANDLE_FILE_INFORMATION b;

    return GetFileInformationByHandle(first, &a) && GetFileInformationByHandle(second, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

/* Another folder may have taken the place of the one that is open. */
static void watch_top(struct os_watcher *watcher, struct arena *scratch)
{
    HANDLE folder = is_remote(scratch, watcher->top) ? NULL : open_for_news(scratch, watcher->top);

    if (folder && watcher->folder && is_same_folder(folder, watcher->folder)) {
        CloseHandle(folder);
        return;
    }
    stop(watcher);
    watcher->folder = folder;
    if (folder)
        request_news(watcher);
}

static os_watch number_folder(struct os_watcher *watcher, struct str key)
{
    os_watch *watch = map_get(&watcher->watches, key);

    if (!watch) {
        watch = ARENA_NEW(&watcher->arena, os_watch);
        *watch = ++watcher->last_watch;
        *map_place(&watcher->arena, &watcher->watches, str_copy(&watcher->arena, key)) = watch;
    }
    return *watch;
}

os_watch os_watch_add(struct os_watcher *watcher, const char *folder)
{
    struct str path = str_from(folder);
    struct arena scratch = {0};
    os_watch watch = 0;

    if (!watcher)
        return 0;
    os_lock(watcher->lock);
    if (!watcher->top.len)
        watcher->top = str_copy(&watcher->arena, path);
    if (str_eq(path, watcher->top))
        watch_top(watcher, &scratch);
    if (watcher->folder && path_is_within(path, watcher->top))
        watch = number_folder(watcher, text_fold(&scratch, path_below(path, watcher->top)));
    os_unlock(watcher->lock);
    arena_free(&scratch);
    return watch;
}

/* A number holds nothing of the system's, and serves again if its folder comes back. */
void os_watch_remove(struct os_watcher *watcher, os_watch watch)
{
    (void)watcher;
    (void)watch;
}

/* Whether a name in the path may be a short one, such as "TEXTUR~1". */
static bool may_have_short_name(struct str path)
{
    for (size_t i = 0; i < path.len; i++)
        if (path.ptr[i] == '~' && is_digit(str_at(path, i + 1)))
            return true;
    return false;
}

/* Returns false for news that is of no use to the caller. */
static bool read_item(const struct os_watcher *watcher, struct arena *scratch,
                      const FILE_NOTIFY_INFORMATION *item, struct os_change *change)
{
    struct str path = os_own_path(
        scratch, from_wide(scratch, item->FileName, item->FileNameLength / sizeof(wchar_t)));
    const os_watch *watch = map_get(&watcher->watches, text_fold(scratch, path_folder(path)));
    WIN32_FIND_DATAW found;

    *change = (struct os_change){watch ? *watch : 0, path_name(path),
                                 .is_listing = item->Action != FILE_ACTION_MODIFIED};
    if (!watch)
        return may_have_short_name(path_folder(path));
    /* The name may be spelled as the writer spelled it: short, or in another case. */
    HANDLE search = FindFirstFileW(
        to_long_path(scratch, path_join(scratch, watcher->top, path).ptr).units, &found);
    if (search == as_handle(OS_NO_FOLDER))
        return true;
    FindClose(search);
    change->name = from_wide(scratch, found.cFileName, wcslen(found.cFileName));
    /* A folder counts as modified with each change in it, and that has its own item. */
    return change->is_listing || !(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
}

static void pass_on_news(const struct os_watcher *watcher,
                         void (*take)(void *context, struct os_change change), void *context)
{
    struct arena scratch = {0};

    for (const char *next = watcher->news; next; arena_reset(&scratch)) {
        const FILE_NOTIFY_INFORMATION *item = (const void *)next;
        struct os_change change;

        if (read_item(watcher, &scratch, item, &change))
            take(context, change);
        next = item->NextEntryOffset ? next + item->NextEntryOffset : NULL;
    }
    arena_free(&scratch);
}

/*
 * An answer with nothing in it says that there was more news than room. A request fails when the
 * top folder is deleted, or when the thread that made it ends. After lost news the caller adds the
 * top folder again, which starts anew.
 */
void os_watcher_drain(struct os_watcher *watcher,
                      void (*take)(void *context, struct os_change change), void *context)
{
    while (watcher && watcher->folder &&
           WaitForSingleObject(watcher->request.hEvent, 0) == WAIT_OBJECT_0) {
        DWORD size = 0;
        bool has_news =
            GetOverlappedResult(watcher->folder, &watcher->request, &size, FALSE) && size;

        if (has_news) {
            pass_on_news(watcher, take, context);
            request_news(watcher);
        } else {
            close_folder(watcher);
        }
        if (!watcher->folder)
            take(context, (struct os_change){0});
    }
}

void os_watcher_close(struct os_watcher *watcher)
{
    if (!watcher)
        return;
    stop(watcher);
    CloseHandle(watcher->request.hEvent);
    os_lock_free(watcher->lock);
    arena_free(&watcher->arena);
    free(watcher);
}
