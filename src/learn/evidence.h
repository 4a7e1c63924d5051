/* Judges whether a field names files, and whether surely enough for a miss to be an error. */
#ifndef LEARN_EVIDENCE_H
#define LEARN_EVIDENCE_H

#include "learn/cover.h"

/* Which of the files that have the field are tried. */
enum extent {
    ALL_FILES,
    ONE_FOLDER,
    ONE_FILE
};

struct hypothesis {
    const trial_list *trials; /* with their targets */
    size_t templates;         /* how many it took to reach those */
    struct str built_in;      /* values that start with this folder are the engine's own */
    enum extent extent;
};

/* Fills in the insight's counts, exception and doubt. Returns whether it is worth drafting. */
bool weigh_evidence(const struct study *study, struct arena *scratch, const struct hypothesis *h,
                    struct insight *insight);

#endif
