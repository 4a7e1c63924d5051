/* What differs between two analyses of one slice. */
#ifndef INCREMENTAL_DIFFERENCE_H
#define INCREMENTAL_DIFFERENCE_H

#include "incremental/scope.h"

typedef bool link_test(void *context, const struct link *link);

/*
 * Tries each link that one version of a file has more often than the other, until one fails. Where
 * a link stands does not count. Either file may be null.
 */
bool all_differing_links(const struct file *before, const struct file *after, link_test *test,
                         void *context);
/* A digest of the findings in one file, as a user would read them but for their places. */
uint64_t hash_findings_in(const struct graph *graph, struct str path);
/* Whether the findings differ in any file that was not changed. */
bool change_reaches_others(const struct scope *scope);
/*
 * Whether the change brings no finding and ends none, and leaves each older file as much in use as
 * it was. The key index then covers the later tree too, once it has the changed files.
 */
bool change_is_quiet(const struct scope *scope);

#endif
