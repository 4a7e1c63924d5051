/*
 * `check --staged --since REV`, at the cost of what is staged.
 *
 * Most commits bring no finding. With the key index of an earlier run, a slice can prove that, and
 * the report is then empty but for its counts. Every other commit gets the whole check, so no
 * finding ever comes from the cache.
 */
#ifndef INCREMENTAL_HOOK_H
#define INCREMENTAL_HOOK_H

#include "check/run.h"

/* As run_open and then run_check, for any options. */
bool run_with_cache(struct run *run, struct report *report);

#endif
