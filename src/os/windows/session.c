#include "os/session.h"

#include "os/windows/drain.h"

/* Its thread reads on until the input or the process ends. */
static struct drain *standard_input;

void os_begin_session(void)
{
    standard_input = drain_start(GetStdHandle(STD_INPUT_HANDLE));
}

bool os_await_input(unsigned milliseconds, struct buffer *input)
{
    return drain_take(standard_input, milliseconds, input);
}

uint64_t os_milliseconds(void)
{
    return GetTickCount64();
}

bool os_process_exists(int64_t id)
{
    if (id <= 0 || id > MAXDWORD)
        return false;
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process)
        return GetLastError() == ERROR_ACCESS_DENIED;
    bool is_running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return is_running;
}
