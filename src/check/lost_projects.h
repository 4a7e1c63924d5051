/*
 * Projects whose main file a change took away while it left their content. Nothing marks such a
 * folder as a project any more, so without this the check would pass it unread.
 */
#ifndef CHECK_LOST_PROJECTS_H
#define CHECK_LOST_PROJECTS_H

#include "check/run.h"

/* Adds those at, above and below `path` to the workspace's `lost`. Discover today's first. */
void find_lost_projects(struct run *run, struct workspace *workspace, struct str path);
/* The result for one of them, in the report's arena. None if the configuration hides it. */
result_list select_lost_project(struct report *report, const struct analysis *lost,
                                const struct workspace *workspace, struct str working_folder);

#endif
