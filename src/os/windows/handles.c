#include "os/windows/handles.h"

enum {
    MOST_RETRIES = 10, /* each waits twice as long as the last, two seconds in all */
    LARGEST_WRITE = 1 << 20
};

/* The kernel spells the start of an absolute path `\??\`. */
static struct wide kernel_path(struct arena *arena, const char *path)
{
    struct wide wide = to_long_path(arena, path);

    if (wide.length > 2)
        wide.units[1] = wide.units[2] = L'?';
    return wide;
}

int open_handle(os_handle root, const char *path, struct opening how, os_handle *opened)
{
    bool is_below = root != OS_NO_FOLDER && *path != '/';

    *opened = OS_NO_FOLDER;
    /* In a name from git or from content, these would lead to another folder or to a stream. */
    if (is_below && strpbrk(path, "\\:"))
        return ERROR_INVALID_NAME;
    struct arena scratch = {0};
    struct wide wide =
        is_below ? to_wide_path(&scratch, str_from(path)) : kernel_path(&scratch, path);
    USHORT size = (USHORT)(wide.length * sizeof *wide.units);
    OBJECT_ATTRIBUTES object = {
        .Length = sizeof object,
        .RootDirectory = is_below ? as_handle(root) : NULL,
        .ObjectName = &(UNICODE_STRING){size, size, wide.units},
        .Attributes = OBJ_CASE_INSENSITIVE,
    };
    ULONG options = how.options | FILE_SYNCHRONOUS_IO_NONALERT |
                    (how.follows_link ? 0 : FILE_OPEN_REPARSE_POINT);
    IO_STATUS_BLOCK outcome;
    HANDLE handle = NULL;
    int error = ERROR_FILENAME_EXCED_RANGE;

    if (wide.length < LONGEST_WIDE_PATH)
        error = (int)RtlNtStatusToDosError(NtCreateFile(
            &handle, how.access | FILE_READ_ATTRIBUTES | SYNCHRONIZE, &object, &outcome, NULL,
            FILE_ATTRIBUTE_NORMAL, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
            how.is_new ? FILE_CREATE : FILE_OPEN, options, NULL, 0));
    arena_free(&scratch);
    if (!error)
        *opened = HandleToLong(handle);
    return error;
}

static FILE_ATTRIBUTE_TAG_INFO attributes_of(os_handle handle)
{
    FILE_ATTRIBUTE_TAG_INFO found = {0};
    FILE_BASIC_INFO basic;

    /* A file system without links, such as FAT, refuses the first question. */
    if (!GetFileInformationByHandleEx(as_handle(handle), FileAttributeTagInfo, &found,
                                      sizeof found) &&
        GetFileInformationByHandleEx(as_handle(handle), FileBasicInfo, &basic, sizeof basic))
        found.FileAttributes = basic.FileAttributes;
    return found;
}

int open_unless_link(os_handle root, const char *path, struct opening how, os_handle *opened)
{
    int error = open_handle(root, path, how, opened);

    if (error)
        return error;
    FILE_ATTRIBUTE_TAG_INFO found = attributes_of(*opened);
    if (!(found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return 0;
    os_close(*opened);
    *opened = OS_NO_FOLDER;
    if (kind_of_attributes(found.FileAttributes, found.ReparseTag) == OS_LINK)
        return ERROR_CANT_RESOLVE_FILENAME;
    /* A file that OneDrive or the like keeps elsewhere has its bytes only if it is followed. */
    how.follows_link = true;
    return open_handle(root, path, how, opened);
}

enum os_kind kind_of_attributes(DWORD attributes, DWORD reparse_tag)
{
    /* A file system that does not give the tag may be hiding a link. */
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT &&
        (!reparse_tag || IsReparseTagNameSurrogate(reparse_tag)))
        return OS_LINK;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE;
}

enum os_kind kind_of_handle(os_handle handle)
{
    if (GetFileType(as_handle(handle)) != FILE_TYPE_DISK)
        return OS_SPECIAL;
    FILE_ATTRIBUTE_TAG_INFO found = attributes_of(handle);
    return kind_of_attributes(found.FileAttributes, found.ReparseTag);
}

int write_all(HANDLE file, struct str bytes)
{
    for (DWORD count = 0; bytes.len; bytes = str_skip(bytes, count))
        if (!WriteFile(file, bytes.ptr,
                       bytes.len < LARGEST_WRITE ? (DWORD)bytes.len : LARGEST_WRITE, &count, NULL))
            return (int)GetLastError();
    return 0;
}

bool may_retry(int error, unsigned *tries)
{
    if ((error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED) ||
        *tries == MOST_RETRIES)
        return false;
    Sleep(2U << (*tries)++);
    return true;
}
