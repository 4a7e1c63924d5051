/* A whole run: from paths to their trees and projects, and from those to one report. */
#ifndef CHECK_RUN_H
#define CHECK_RUN_H

#include "check/analysis.h"
#include "report/report.h"

struct run_options {
    str_list paths;              /* as the user gave them; none means the working directory */
    const struct engine *engine; /* null to detect */
    unsigned jobs;
    glob_list only; /* from the working directory */
};

/* Why a run could not go on, which is status 2. */
struct failure {
    struct str message, help;
};

/* One tree, and the projects that were asked for in it. */
struct workspace {
    struct tree *tree;
    project_list projects;
};

/* A zeroed run with its options set is ready. Call run_close whatever happens. */
struct run {
    struct run_options options;
    struct arena arena;
    struct str working_folder;
    LIST(struct workspace) workspaces;
    struct failure failure;
};

/* Each returns false with `failure` set. */
bool run_open(struct run *run);
bool run_check(struct run *run, struct report *report);
void run_close(struct run *run);

PRINTF_LIKE(3, 4) bool run_fail(struct run *run, struct str help, const char *format, ...);

#endif
