/* Small changes to the file system. An `int` is 0, or an error for os_error_text. */
#ifndef OS_CHANGE_H
#define OS_CHANGE_H

#include "base/str.h"

/* Writes into what is at `path` as a shell's `>` does, so a pipe or a device will do. */
int os_write_in_place(const char *path, struct str bytes);
/* With the folders above it. One that exists is no error. */
int os_make_folders(const char *path);
int os_rename(const char *from, const char *to);
int os_remove_file(const char *path);
bool os_can_execute(const char *path);

#endif
