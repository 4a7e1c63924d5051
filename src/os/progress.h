/* A line on standard error that shows a long run to be alive. Null stands for none, everywhere. */
#ifndef OS_PROGRESS_H
#define OS_PROGRESS_H

#include "base/str.h"

/* Shows nothing for the first half second. Null unless standard error is a terminal. */
struct progress *progress_start(void);
/* Any thread may count. */
void progress_count_file(struct progress *progress);
/* Wipes the line, and frees `progress`. */
void progress_end(struct progress *progress);

/* Writes whole lines to standard error, over any progress line that stands there. */
void os_say(struct str lines);

#endif
