/* Where symbolic links and junctions lead. */
#include "base/path.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/windows/handles.h"

#include <winioctl.h>

/* How a link's or a junction's REPARSE_DATA_BUFFER starts. Only the kernel's headers declare it. */
struct reparse_header {
    ULONG tag;
    USHORT length, reserved;
    USHORT target_offset, target_size, shown_offset, shown_size;
};

static int final_path(struct arena *arena, os_handle root, const char *path, struct str *real)
{
    os_handle handle;
    int error = open_handle(root, path, (struct opening){.follows_link = true}, &handle);

    if (error)
        return error;
    struct arena scratch = {0};
    DWORD room = GetFinalPathNameByHandleW(as_handle(handle), NULL, 0, 0) + 1;
    wchar_t *units = ARENA_ARRAY(&scratch, wchar_t, room);
    DWORD length = GetFinalPathNameByHandleW(as_handle(handle), units, room, 0);
    struct wide found = {units, length};
    error = error_unless(length && length < room);
    /* Some RAM disks and mounted images cannot tell, and then the path is taken as it is. */
    if (error && root == OS_NO_FOLDER) {
        found = to_long_path(&scratch, path);
        error = 0;
    }
    if (!error)
        *real =
            path_tidy(arena, os_own_path(&scratch, from_wide(&scratch, found.units, found.length)));
    arena_free(&scratch);
    os_close(handle);
    return error;
}

int os_real_path(struct arena *arena, const char *path, struct str *real)
{
    return final_path(arena, OS_NO_FOLDER, path, real);
}

/* The target as it is stored, whether or not it exists. */
static int stored_target(struct arena *arena, os_handle link, struct str *target)
{
    union {
        struct reparse_header header;
        wchar_t units[MAXIMUM_REPARSE_DATA_BUFFER_SIZE / sizeof(wchar_t)];
    } data = {0};
    DWORD size = 0;

    if (!DeviceIoControl(as_handle(link), FSCTL_GET_REPARSE_POINT, NULL, 0, &data, sizeof data,
                         &size, NULL))
        return (int)GetLastError();
    /* A symbolic link has a word of flags before its names, and a junction has none. */
    bool is_junction = data.header.tag == IO_REPARSE_TAG_MOUNT_POINT;
    size_t start =
        sizeof data.header + (is_junction ? 0 : sizeof(ULONG)) + data.header.target_offset;
    if ((!is_junction && data.header.tag != IO_REPARSE_TAG_SYMLINK) ||
        start + data.header.target_size > size)
        return ERROR_INVALID_REPARSE_DATA;
    struct str text = from_wide(arena, data.units + start / sizeof(wchar_t),
                                data.header.target_size / sizeof(wchar_t));
    if (str_take_prefix(&text, STR("\\??\\")))
        text = str_concat(arena, STR("\\\\?\\"), text);
    *target = os_own_path(arena, text);
    return 0;
}

/*
 * The end of the chain of links has the case and the drive letter that the tree has too. Only a
 * link that leads nowhere is taken at its word.
 */
int os_read_link(struct arena *arena, os_handle root, const char *path, struct str *target)
{
    os_handle link;
    int error = open_handle(root, path, (struct opening){0}, &link);

    if (error)
        return error;
    if (kind_of_handle(link) != OS_LINK)
        error = ERROR_NOT_A_REPARSE_POINT;
    else if (final_path(arena, root, path, target))
        error = stored_target(arena, link, target);
    os_close(link);
    return error;
}
