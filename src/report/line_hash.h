/*
 * The fingerprint by which GitHub's code scanning follows an alert from commit to commit. Its
 * upload action works out the same value and warns if ours differs, so this must match it exactly.
 */
#ifndef REPORT_LINE_HASH_H
#define REPORT_LINE_HASH_H

#include "report/report.h"

/*
 * Sets `line_hash` where the file can be read. The results are sorted, located and all in `tree`.
 */
void results_hash_lines(struct arena *arena, result_list *results, struct tree *tree);

#endif
