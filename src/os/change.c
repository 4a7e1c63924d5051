#include "os/change.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

int os_write_in_place(const char *path, struct str bytes)
{
    FILE *file = fopen(path, "wb");

    if (!file)
        return errno;
    int error = bytes.len && fwrite(bytes.ptr, 1, bytes.len, file) != bytes.len ? errno : 0;
    return fclose(file) != 0 && !error ? errno : error;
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
