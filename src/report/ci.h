/* What the formats for CI services have in common. Their paths start at the repository's root. */
#ifndef REPORT_CI_H
#define REPORT_CI_H

#include "report/report.h"

struct ci_place {
    struct str path;
    struct position start, end; /* a whole file is its first line */
};

struct ci_place ci_place_of(const struct place *place);
/* The message and the help, for a service that shows one text. */
struct str ci_text(struct arena *arena, const struct result *result);
/* For each result a fingerprint that no other in the report has: services merge equal ones. */
const struct str *ci_fingerprints(struct arena *arena, const struct report *report);

#endif
