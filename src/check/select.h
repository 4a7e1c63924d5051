/* The door between findings and the report: severities, `exclude` and `ignore` apply only here. */
#ifndef CHECK_SELECT_H
#define CHECK_SELECT_H

#include "check/analysis.h"
#include "report/report.h"

/*
 * Adds the project and its counts to the report, and returns its results for report_add. They live
 * in the report's arena and are not yet located. Paths are shown from `working_folder`.
 */
result_list select_findings(struct report *report, const struct analysis *analysis,
                            struct str working_folder);
/*
 * The same for projects that share a root, and so a configuration. The results are sorted, what
 * several found is kept once, and an `ignore` entry that any needs is in use. Skips null analyses.
 */
result_list select_shared_findings(struct report *report, struct analysis *const *analyses,
                                   size_t count, struct str working_folder);

/* Lists the project in the report, and adds nothing to the counts. */
const struct checked_project *add_checked_project(struct report *report,
                                                  const struct project *project, struct tree *tree,
                                                  struct str working_folder);
size_t count_checked_files(const struct graph *graph);
/* Adds the gaps of projects that share a root to the report's counts. */
void count_unread(struct report *report, struct analysis *const *analyses, size_t count);
/* Whether the report counts the gap as a file or folder that was not read. */
bool is_unread_content(const struct gap *gap);

/* SEVERITY_OFF for a finding that the configuration hides. */
enum severity configured_severity(const struct config *config, const struct finding *finding,
                                  struct str path_in_project);

#endif
