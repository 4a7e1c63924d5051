/* For a program that stays running and talks to another over its standard streams. */
#ifndef OS_SESSION_H
#define OS_SESSION_H

#include "base/buffer.h"

/*
 * From now on a write to a reader that has gone is an error and does not end the process, and some
 * freed memory is kept for the next piece of work.
 */
void os_begin_session(void);
/*
 * Waits up to `milliseconds` for standard input, and adds all that is ready to `input`. False once
 * the input has ended.
 */
bool os_await_input(unsigned milliseconds, struct buffer *input);
/* Since some fixed moment. It never runs backwards. */
uint64_t os_milliseconds(void);
bool os_process_exists(int64_t id);

#endif
