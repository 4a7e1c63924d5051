/* Changing single files by their paths. Each `int` is 0, or an error for os_error_text. */
#ifndef OS_CHANGE_H
#define OS_CHANGE_H

#include "base/str.h"

enum os_write_flags {
    OS_WRITE_NEW = 1,        /* fail if anything is there already */
    OS_WRITE_EXECUTABLE = 2, /* for a new file; one that is replaced keeps its mode */
    OS_WRITE_UNSYNCED = 4,   /* for a file that a power cut may spoil, such as a cache */
};

/* Whole or not at all. It writes beside `path` and renames, so a link is replaced, not followed. */
int os_write_file(const char *path, struct str bytes, unsigned flags);
/*
 * For a file that the user names. It follows a link, and replaces a regular file whole or not at
 * all. Into a pipe, a device or a file that cannot be replaced, it writes as a shell's `>` does.
 */
int os_write_output(const char *path, struct str bytes);
/* With the folders above it. One that exists is no error. */
int os_make_folders(const char *path);
int os_rename(const char *from, const char *to);
int os_remove_file(const char *path);
bool os_can_execute(const char *path);
/*
 * Whether another program keeps the folder from being moved, as a terminal in it does on Windows.
 */
bool os_is_folder_in_use(const char *path);

#endif
