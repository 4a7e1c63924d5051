#include "os/change.h"

#include "base/path.h"
#include "os/paths.h"
#include "os/windows/handles.h"

static int move(const char *from, const char *to, DWORD flags)
{
    struct arena scratch = {0};
    struct wide source = to_long_path(&scratch, from);
    struct wide target = to_long_path(&scratch, to);
    unsigned tries = 0;
    int error;

    do
        error =
            error_unless(MoveFileExW(source.units, target.units, flags | MOVEFILE_WRITE_THROUGH));
    while (may_retry(error, &tries));
    arena_free(&scratch);
    return error;
}

static int write_through(const char *draft, const char *path, struct str bytes, unsigned flags)
{
    struct opening how = {FILE_GENERIC_WRITE, FILE_NON_DIRECTORY_FILE, .is_new = true};
    os_handle file;
    int error = open_handle(OS_NO_FOLDER, draft, how, &file);

    if (error)
        return error;
    error = write_all(as_handle(file), bytes);
    if (!error && !(flags & OS_WRITE_UNSYNCED))
        error = error_unless(FlushFileBuffers(as_handle(file)));
    os_close(file);
    if (!error)
        error = move(draft, path, flags & OS_WRITE_NEW ? 0 : MOVEFILE_REPLACE_EXISTING);
    if (error)
        os_remove_file(draft);
    return error;
}

int os_write_file(const char *path, struct str bytes, unsigned flags)
{
    struct arena scratch = {0};
    int error = write_through(str_format(&scratch, "%s.%lu.tmp", path, GetCurrentProcessId()).ptr,
                              path, bytes, flags);

    arena_free(&scratch);
    return error;
}

static int write_in_place(const char *path, struct str bytes)
{
    struct arena scratch = {0};
    HANDLE file = CreateFileW(to_long_path(&scratch, path).units, GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, CREATE_ALWAYS, 0, NULL);
    int error = error_unless(file != as_handle(OS_NO_FOLDER));

    arena_free(&scratch);
    if (error)
        return error;
    error = write_all(file, bytes);
    CloseHandle(file);
    return error;
}

int os_write_output(const char *path, struct str bytes)
{
    struct arena scratch = {0};
    bool is_device = wcsncmp(to_long_path(&scratch, path).units, L"\\\\.\\", 4) == 0;
    struct str real = str_from(path);
    int error = ERROR_ACCESS_DENIED;

    if (!is_device) {
        os_real_path(&scratch, path, &real);
        error = os_write_file(real.ptr, bytes, 0);
    }
    arena_free(&scratch);
    /* The folder is not ours to change, or a viewer has the file open. */
    return error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION
               ? write_in_place(path, bytes)
               : error;
}

int os_make_folders(const char *path)
{
    if (os_kind_of(path) == OS_FOLDER)
        return 0;
    struct arena scratch = {0};
    struct str above = path_folder(os_own_path(&scratch, str_from(path)));
    int error = os_is_top_folder(above) ? 0 : os_make_folders(str_copy(&scratch, above).ptr);

    if (!error)
        error = error_unless(CreateDirectoryW(to_long_path(&scratch, path).units, NULL));
    arena_free(&scratch);
    return error;
}

int os_rename(const char *from, const char *to)
{
    return move(from, to, MOVEFILE_REPLACE_EXISTING);
}

int os_remove_file(const char *path)
{
    struct arena scratch = {0};
    int error = error_unless(DeleteFileW(to_long_path(&scratch, path).units));

    arena_free(&scratch);
    return error;
}

/* Files have no such mode here, and git runs any hook that it finds. */
bool os_can_execute(const char *path)
{
    return os_kind_of(path) == OS_FILE;
}

bool os_is_folder_in_use(const char *path)
{
    os_handle folder;
    int error = open_handle(OS_NO_FOLDER, path, (struct opening){DELETE}, &folder);

    os_close(folder);
    return error == ERROR_SHARING_VIOLATION;
}
