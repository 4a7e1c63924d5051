/*
 * A baseline: findings that a team knows of and does not want to be stopped by.
 *
 * It is JSON with one sorted entry a line, so that branches merge. A zeroed baseline is empty, and
 * one lives in the arena that its functions are given.
 */
#ifndef CHECK_BASELINE_H
#define CHECK_BASELINE_H

#include "config/own_files.h"
#include "report/report.h"
#include "syntax/document.h"

/* All text is valid UTF-8. The rule is a name, so that a later release's entries are kept. */
struct baseline_entry {
    struct str project; /* its root in the tree, if the file serves several; else empty */
    struct str path;    /* from the project's root */
    struct str rule, target;
    enum severity severity;
    size_t count;
};

struct baseline {
    LIST(struct baseline_entry) entries;
};

/* Borrows `text`. Returns false with `fault` set if it is damaged, or of a later format. */
bool baseline_parse(struct arena *arena, struct str text, struct baseline *baseline,
                    struct syntax_fault *fault);
enum baseline_likeness {
    BASELINE_UNLIKE,
    BASELINE_LIKE, /* it is a baseline, perhaps a damaged one, or it is empty */
    BASELINE_LATER /* of a later format */
};

/* Tells whether a file may be written over as a baseline. */
enum baseline_likeness baseline_likeness(struct str text);
/* Sorts the entries, joins equal ones, and leaves out those with a count of 0. */
struct str baseline_print(struct arena *arena, struct baseline *baseline);

/* An entry for one result. It borrows nothing. */
struct baseline_entry baseline_entry_for(struct arena *arena, const struct result *result,
                                         bool names_project);
/* Whether the entry is for the project with this root. */
bool baseline_entry_serves(const struct baseline_entry *entry, struct str root);

/* For pruning: a baseline's entries, by whether they covered a result. */
struct baseline_split {
    struct arena *arena;
    struct baseline *used; /* is added to */
    struct baseline unmatched;
};

/*
 * Sets `is_known` for each of the results, all of projects at `root`, that the baseline covers.
 * Those that are known already use up its entries first. `split` is optional.
 */
void baseline_cover(const struct baseline *baseline, struct str root, const result_list *results,
                    bool *is_known, struct baseline_split *split);

#endif
