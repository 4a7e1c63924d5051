/* Writing a file whole or not at all. Each returns 0, or an error for os_error_text. */
#ifndef OS_WRITE_H
#define OS_WRITE_H

#include "base/str.h"

enum os_write_flags {
    OS_WRITE_NEW = 1,        /* fail if anything is there already */
    OS_WRITE_EXECUTABLE = 2, /* for a new file; one that is replaced keeps its mode */
};

/* Writes beside `path` and then renames, so a link at `path` is replaced and never followed. */
int os_write_file(const char *path, struct str bytes, unsigned flags);

#endif
