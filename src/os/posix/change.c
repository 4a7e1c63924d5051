#include "os/change.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "os/files.h"
#include "os/posix/descriptors.h"

static int fill(int file, const char *path, struct str bytes, unsigned flags)
{
    struct stat old;

    if (lstat(path, &old) == 0 && S_ISREG(old.st_mode) && fchmod(file, old.st_mode & 07777) != 0)
        return errno;
    int error = write_all(file, bytes);
    return error || flags & OS_WRITE_UNSYNCED ? error : flush_to_disk(file);
}

static int write_through(const char *draft, const char *path, struct str bytes, unsigned flags)
{
    struct stat there;

    if (flags & OS_WRITE_NEW && lstat(path, &there) == 0)
        return EEXIST;
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    flags & OS_WRITE_EXECUTABLE ? 0777 : 0666);
    if (file < 0)
        return errno;
    int error = fill(file, path, bytes, flags);
    if (close(file) != 0 && !error)
        error = errno;
    if (!error && rename(draft, path) != 0)
        error = errno;
    if (error)
        unlink(draft);
    return error;
}

int os_write_file(const char *path, struct str bytes, unsigned flags)
{
    struct arena scratch = {0};
    int error = write_through(str_format(&scratch, "%s.%ld.tmp", path, (long)getpid()).ptr, path,
                              bytes, flags);

    arena_free(&scratch);
    return error;
}

static int write_in_place(const char *path, struct str bytes)
{
    FILE *file = fopen(path, "wb");

    if (!file)
        return errno;
    int error = bytes.len && fwrite(bytes.ptr, 1, bytes.len, file) != bytes.len ? errno : 0;
    return fclose(file) != 0 && !error ? errno : error;
}

int os_write_output(const char *path, struct str bytes)
{
    struct arena scratch = {0};
    struct stat there;
    struct str real;

    if (lstat(path, &there) != 0)
        return os_write_file(path, bytes, 0);
    /* Such a name stands for a stream that is open already, even if that leads to a file. */
    if (str_starts(str_from(path), STR("/dev/std")) ||
        str_starts(str_from(path), STR("/dev/fd/")) || str_starts(str_from(path), STR("/proc/")) ||
        os_kind_of(path) != OS_FILE)
        return write_in_place(path, bytes);
    if (access(path, W_OK) != 0)
        return errno;
    int error = os_real_path(&scratch, path, &real);
    if (!error)
        error = os_write_file(real.ptr, bytes, 0);
    arena_free(&scratch);
    /* The folder is not ours to change, or the file is mounted into a container. */
    return error == EACCES || error == EPERM || error == EBUSY || error == EROFS
               ? write_in_place(path, bytes)
               : error;
}

int os_make_folders(const char *path)
{
    struct str above = path_folder(str_from(path));
    int error = mkdir(path, 0777) == 0 ? 0 : errno;

    if (error == ENOENT && above.len > 1) {
        struct arena scratch = {0};

        error = os_make_folders(str_copy(&scratch, above).ptr);
        arena_free(&scratch);
        if (!error && mkdir(path, 0777) != 0)
            error = errno;
    }
    return error == EEXIST ? 0 : error;
}

int os_rename(const char *from, const char *to)
{
    return rename(from, to) == 0 ? 0 : errno;
}

int os_remove_file(const char *path)
{
    return unlink(path) == 0 ? 0 : errno;
}

bool os_can_execute(const char *path)
{
    return access(path, X_OK) == 0;
}

bool os_is_folder_in_use(const char *path)
{
    (void)path;
    return false;
}
