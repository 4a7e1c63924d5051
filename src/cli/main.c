#include "cli/cli.h"
#include "os/heap.h"
#include "syntax/json.h"

int main(int argc, char **argv)
{
    os_tune_allocator();
    json_tune_allocator();
    return (int)cli_main(argc - 1, argv + 1);
}
