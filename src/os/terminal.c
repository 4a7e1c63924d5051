#include "os/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

bool os_is_terminal(enum os_stream stream)
{
    return isatty((int)stream);
}

int os_write(enum os_stream stream, struct str text)
{
    while (text.len) {
        ssize_t count = write((int)stream, text.ptr, text.len);

        if (count < 0 && errno != EINTR)
            return errno;
        if (count > 0)
            text = str_skip(text, (size_t)count);
    }
    return 0;
}

struct str os_environment(const char *name)
{
    return str_from(getenv(name));
}
