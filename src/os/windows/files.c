#include "os/files.h"

#include "os/windows/handles.h"

enum {
    LISTING_BYTES = 64 << 10
};

int os_working_folder(struct arena *arena, struct str *path)
{
    return os_real_path(arena, ".", path);
}

enum os_kind os_kind_of(const char *path)
{
    os_handle handle;

    if (open_handle(OS_NO_FOLDER, path, (struct opening){.follows_link = true}, &handle))
        return OS_ABSENT;
    enum os_kind kind = kind_of_handle(handle);
    os_close(handle);
    return kind;
}

bool os_can_list(const char *path)
{
    os_handle folder;

    if (os_open_folder(path, &folder))
        return false;
    os_close(folder);
    return true;
}

int os_open_folder(const char *path, os_handle *folder)
{
    struct opening how = {FILE_LIST_DIRECTORY, FILE_DIRECTORY_FILE, .follows_link = true};

    return open_handle(OS_NO_FOLDER, path, how, folder);
}

static int status_of(os_handle handle, struct os_status *status)
{
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;

    if (!GetFileInformationByHandle(as_handle(handle), &found) ||
        !GetFileInformationByHandleEx(as_handle(handle), FileBasicInfo, &times, sizeof times))
        return (int)GetLastError();
    status->kind = kind_of_handle(handle);
    status->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    /* On a folder the attribute only tells Explorer to look for an icon. */
    status->is_read_only =
        status->kind == OS_FILE && found.dwFileAttributes & FILE_ATTRIBUTE_READONLY;
    uint64_t identity[] = {
        (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
        status->size,
        (uint64_t)times.ChangeTime.QuadPart,
        (uint64_t)times.LastWriteTime.QuadPart,
    };
    status->stamp = str_hash((struct str){(const char *)identity, sizeof identity}, 0) | 1;
    return 0;
}

int os_status(os_handle root, const char *path, struct os_status *status)
{
    os_handle handle;
    int error = open_handle(root, path, (struct opening){0}, &handle);

    *status = (struct os_status){.kind = OS_ABSENT};
    if (error)
        return error;
    error = status_of(handle, status);
    os_close(handle);
    return error;
}

static void add_items(struct arena *arena, const char *listing, os_item_list *items)
{
    for (;;) {
        const FILE_ID_BOTH_DIR_INFO *item = (const void *)listing;
        struct str name = from_wide(arena, item->FileName, item->FileNameLength / sizeof(wchar_t));

        /* For a reparse point, EaSize holds the tag. */
        if (!str_is(name, ".") && !str_is(name, ".."))
            LIST_ADD(
                arena, items,
                (struct os_item){name, kind_of_attributes(item->FileAttributes, item->EaSize)});
        if (!item->NextEntryOffset)
            return;
        listing += item->NextEntryOffset;
    }
}

int os_list(struct arena *arena, os_handle root, const char *path, os_item_list *items)
{
    _Alignas(FILE_ID_BOTH_DIR_INFO) char listing[LISTING_BYTES];
    os_handle folder;
    struct opening how = {FILE_LIST_DIRECTORY, FILE_DIRECTORY_FILE};
    /* The root is open already, and may itself be a mounted drive. */
    int error = (*path ? open_unless_link : open_handle)(root, path, how, &folder);

    if (error)
        return error;
    while (GetFileInformationByHandleEx(as_handle(folder), FileIdBothDirectoryInfo, listing,
                                        sizeof listing))
        add_items(arena, listing, items);
    error = (int)GetLastError();
    os_close(folder);
    /* The top folder of an empty drive has not even "." in it. */
    return error == ERROR_NO_MORE_FILES || error == ERROR_FILE_NOT_FOUND ? 0 : error;
}

int os_open_file(os_handle root, const char *path, os_handle *file)
{
    return open_unless_link(root, path, (struct opening){FILE_READ_DATA, FILE_NON_DIRECTORY_FILE},
                            file);
}

int os_file_size(os_handle file, uint64_t *size)
{
    LARGE_INTEGER found;

    if (!GetFileSizeEx(as_handle(file), &found))
        return (int)GetLastError();
    *size = (uint64_t)found.QuadPart;
    return 0;
}

int os_read_at(os_handle file, uint64_t offset, char *bytes, size_t size, size_t *count)
{
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD length = 0;
    int error = error_unless(ReadFile(as_handle(file), bytes,
                                      size < MAXDWORD ? (DWORD)size : MAXDWORD, &length, &place));

    *count = length;
    return error == ERROR_HANDLE_EOF ? 0 : error;
}

void os_close(os_handle handle)
{
    /* As a handle, -1 would be this process. */
    if (handle != OS_NO_FOLDER)
        CloseHandle(as_handle(handle));
}
