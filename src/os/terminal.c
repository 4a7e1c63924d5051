#include "os/terminal.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/files.h"

bool os_is_terminal(enum os_stream stream)
{
    return isatty((int)stream);
}

int os_write(enum os_stream stream, struct str text)
{
    return os_write_all((os_handle)stream, text);
}

struct str os_environment(const char *name)
{
    return str_from(getenv(name));
}
