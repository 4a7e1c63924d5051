/*
 * From a finding to the changes that mend it, for `fix` and for the editor's quick fixes.
 *
 * A check proposes a repair from one project's graph alone. Before anything is changed, the
 * repairer holds the proposal against git, the other projects and the files that were not read. It
 * then confirms it, finds a better one, or declines and says why.
 */
#ifndef EDIT_REPAIR_H
#define EDIT_REPAIR_H

#include "check/analysis.h"
#include "edit/edit.h"
#include "edit/history.h"

/* Set the first group. It borrows all of that, and serves while the analyses are unchanged. */
struct repairer {
    struct tree *tree;
    struct file_history *history;
    struct analysis *const *analyses; /* of `tree`; some may be null */
    size_t analysis_count;
    /* No later round will give a new GUID to a restored sidecar whose old one is taken. */
    bool is_only_round;

    struct arena arena;
    /* Each is made when first needed. */
    struct map *ignored;   /* what git ignores of orphans, their assets and missing sidecars */
    struct index pairings; /* by analysis */
    struct index news;     /* by graph: what has come and gone since HEAD */
    struct needs *needs;
    struct map *originals;
    struct index uses; /* from a symbol to its references, and the set of indexed graphs */
    struct edit trial; /* where a repair of many places is tried first */
};

/* With neither a repair nor a doubt, the finding simply has no one right repair. */
struct decision {
    struct repair repair;
    struct str doubt;                      /* why the repair that suggests itself is not made */
    const struct missing_sidecar *missing; /* for REPAIR_SIDECAR */
};

void repairer_free(struct repairer *repairer);

/* The result lives as long as the repairer and the finding. */
struct decision decide_repair(struct repairer *repairer, const struct analysis *analysis,
                              const struct finding *finding);
/* Adds all of a repair's changes to the edit, or else none and a refusal. */
bool plan_repair(struct repairer *repairer, struct edit *edit, const struct analysis *analysis,
                 const struct finding *finding, const struct decision *decision);
/* What a repair does, as a command: "write 'hero.png'". */
struct str repair_title(struct arena *arena, const struct finding *finding,
                        const struct repair *repair);

/* For a missing asset: the path follows a file that git shows to be the same. */
struct decision decide_move(struct repairer *repairer, const struct graph *graph,
                            const struct finding *finding);
PRINTF_LIKE(2, 3) struct decision decline(struct repairer *repairer, const char *format, ...);
/* The file that a repair changes. */
struct str repair_path(const struct finding *finding, const struct repair *repair);

#endif
