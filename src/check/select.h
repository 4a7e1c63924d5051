/* The door between findings and the report: severities, `exclude` and `ignore` apply only here. */
#ifndef CHECK_SELECT_H
#define CHECK_SELECT_H

#include "check/analysis.h"
#include "report/report.h"

/*
 * Adds the project, its counts and its results to the report, which copies all that it needs.
 * Paths are shown from `working_folder`. The results are not yet located.
 */
void select_findings(struct report *report, const struct analysis *analysis,
                     struct str working_folder);
/*
 * The same for projects that share a root, and so a configuration. What several of them found is
 * kept once, and an `ignore` entry that any of them needs is in use. Null analyses are passed over.
 */
void select_shared_findings(struct report *report, struct analysis *const *analyses, size_t count,
                            struct str working_folder);

/* unused-config for each glob that matches no file. */
void find_unused_globs(const struct analysis *analysis, struct arena *arena,
                       finding_list *findings);

#endif
