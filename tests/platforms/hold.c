/* hold FILE: keeps a file open, as an editor on Windows does, until its own input ends. */
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 2 || !fopen(argv[1], "rb"))
        return 1;
    puts("held");
    fflush(stdout);
    getchar();
    return 0;
}
