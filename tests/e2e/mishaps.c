/*
 * A library for LD_PRELOAD that makes one write of the program go wrong. Writes are counted from 1.
 *
 * MISHAP_AT is the write. MISHAP is "fail" for that one alone, "fill" for all from there on,
 * "kill", or "stop", which lets the test change files before it sends SIGCONT. MISHAP_MARK is a
 * folder to make when the write is reached. A rename while a new file is not yet synced aborts.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

static _Atomic long unsynced_files;

__attribute__((constructor)) static void spare_children(void)
{
    unsetenv("LD_PRELOAD");
}

static bool goes_wrong(void)
{
    static _Atomic long writes;
    long count = ++writes;
    const char *mishap = getenv("MISHAP");
    long at = strtol(getenv("MISHAP_AT"), NULL, 10);

    if (count < at || (count > at && strcmp(mishap, "fill") != 0))
        return false;
    mkdir(getenv("MISHAP_MARK"), 0777);
    if (!strcmp(mishap, "kill"))
        raise(SIGKILL);
    if (!strcmp(mishap, "stop"))
        return raise(SIGSTOP);
    errno = ENOSPC;
    return true;
}

ssize_t write(int file, const void *bytes, size_t size)
{
    struct stat status;
    bool is_file = file > STDERR_FILENO && !fstat(file, &status) && S_ISREG(status.st_mode);

    /* Half at a time, so that a file can be left cut short. */
    if (is_file && size > 256)
        size = size / 2 + 1;
    return is_file && goes_wrong() ? -1 : REAL(write)(file, bytes, size);
}

int openat64(int folder, const char *path, int flags, ...)
{
    mode_t mode = 0;
    va_list rest;

    va_start(rest, flags);
    if (flags & O_CREAT)
        mode = va_arg(rest, mode_t);
    va_end(rest);
    unsynced_files += (flags & O_CREAT) != 0;
    return flags & O_CREAT && goes_wrong() ? -1 : REAL(openat64)(folder, path, flags, mode);
}

int openat(int folder, const char *path, int flags, ...) __attribute__((alias("openat64")));

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    if (unsynced_files)
        abort();
    return goes_wrong() ? -1 : REAL(renameat2)(from_folder, from, to_folder, to, flags);
}

int mkdirat(int folder, const char *path, mode_t mode)
{
    return goes_wrong() ? -1 : REAL(mkdirat)(folder, path, mode);
}

int unlinkat(int folder, const char *path, int flags)
{
    return goes_wrong() ? -1 : REAL(unlinkat)(folder, path, flags);
}

int fchmod(int file, mode_t mode)
{
    return goes_wrong() ? -1 : REAL(fchmod)(file, mode);
}

/* What a killed process wrote is still in the cache, so the real one would only cost time. */
int fsync(int file)
{
    struct stat status;

    unsynced_files -= !fstat(file, &status) && S_ISREG(status.st_mode);
    return goes_wrong() ? -1 : 0;
}
