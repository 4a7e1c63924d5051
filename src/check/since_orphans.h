/*
 * An engine may list the references to an orphan's GUID under the sidecar's finding, in place of
 * one for each. Where that finding is old, a comparison has to count the references themselves: to
 * add one breaks something, and to delete the sidecar, which brings them all to light, does not.
 */
#ifndef CHECK_SINCE_ORPHANS_H
#define CHECK_SINCE_ORPHANS_H

#include "check/analysis.h"

/* Adds today's path of each of the base's orphans to `orphans`. */
void gather_orphans(struct arena *arena, struct map *orphans, const struct graph *base,
                    const struct renames *renames);
/*
 * Gives each such reference a finding. For a base `only` is null, and all count. For today it has
 * the old orphans, and a finding is no graver than the configuration makes its orphan.
 */
void report_uses_of_orphans(const struct analysis *analysis, const struct map *only);

#endif
