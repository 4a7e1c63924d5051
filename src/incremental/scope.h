/*
 * Analyses only the part of a project that a change can touch, before the change and after it.
 *
 * The slice starts with the changed files, and grows by the key index until it has every file whose
 * findings may change, with all that those findings depend on. The files at its edge lack their
 * context and may have false findings, but they have the same on both sides. So only the difference
 * between the two sides means anything.
 */
#ifndef INCREMENTAL_SCOPE_H
#define INCREMENTAL_SCOPE_H

#include "check/analysis.h"
#include "graph/slice.h"

enum version {
    THEN,
    NOW,
    VERSION_COUNT
};

struct scope {
    /* The caller sets these. */
    const struct project *project;
    const struct key_index *index; /* it must cover the earlier tree */
    struct tree *trees[VERSION_COUNT];
    str_list paths;    /* of the files that were added or modified */
    size_t file_count; /* of the whole project */
    struct analysis_options options;
    /* For one tree that has been edited: it gives the earlier facts, and the check has no base. */
    const struct analysis *whole;

    struct analysis *sides[VERSION_COUNT];
    bool may_mend_any; /* see struct change_effect */
    struct slice slice;
};

/* Whether a change to the project can be judged in a slice at all. */
bool scope_suits(const struct project *project);
/* False if the change reaches too far, so that only a whole analysis will do. */
bool scope_analyse(struct scope *scope);
/* Call it whatever the outcome. */
void scope_free(struct scope *scope);

#endif
