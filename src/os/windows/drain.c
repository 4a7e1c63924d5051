#include "os/windows/drain.h"

#include <stdlib.h>

enum {
    PIECE_BYTES = 64 << 10
};

struct drain {
    HANDLE pipe, thread;
    SRWLOCK lock;
    CONDITION_VARIABLE has_news;
    struct buffer bytes;
    bool has_ended;
};

static DWORD WINAPI read_pipe(void *argument)
{
    struct drain *drain = argument;
    char piece[PIECE_BYTES];

    for (bool has_ended = false; !has_ended;) {
        DWORD count = 0;

        /* A read of nothing is the end, as it is for the C library. */
        has_ended = !ReadFile(drain->pipe, piece, sizeof piece, &count, NULL) || !count;
        AcquireSRWLockExclusive(&drain->lock);
        buffer_add(&drain->bytes, (struct str){piece, count});
        drain->has_ended = has_ended;
        ReleaseSRWLockExclusive(&drain->lock);
        WakeConditionVariable(&drain->has_news);
    }
    return 0;
}

struct drain *drain_start(HANDLE pipe)
{
    struct drain *drain = must_have(calloc(1, sizeof *drain));

    drain->pipe = pipe;
    drain->thread = must_have(CreateThread(NULL, 0, read_pipe, drain, 0, NULL));
    return drain;
}

bool drain_take(struct drain *drain, DWORD milliseconds, struct buffer *into)
{
    AcquireSRWLockExclusive(&drain->lock);
    if (!drain->bytes.len && !drain->has_ended)
        SleepConditionVariableSRW(&drain->has_news, &drain->lock, milliseconds, 0);
    bool goes_on = drain->bytes.len || !drain->has_ended;
    buffer_add(into, buffer_str(&drain->bytes));
    drain->bytes.len = 0;
    ReleaseSRWLockExclusive(&drain->lock);
    /* The process may end next, and must not stop a thread that holds locks as it leaves. */
    if (!goes_on)
        WaitForSingleObject(drain->thread, INFINITE);
    return goes_on;
}

void drain_finish(struct drain *drain, struct buffer *into)
{
    WaitForSingleObject(drain->thread, INFINITE);
    buffer_add(into, buffer_str(&drain->bytes));
    buffer_free(&drain->bytes);
    CloseHandle(drain->thread);
    CloseHandle(drain->pipe);
    free(drain);
}
