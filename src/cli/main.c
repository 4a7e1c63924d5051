#include "cli/cli.h"
#include "os/threads.h"

int main(int argc, char **argv)
{
    os_tune_allocator();
    return (int)cli_main(argc - 1, argv + 1);
}
