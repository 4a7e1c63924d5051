/* A whole run: from paths to their trees and projects, and from those to one report. */
#ifndef CHECK_RUN_H
#define CHECK_RUN_H

#include "check/analysis.h"
#include "git/revisions.h"
#include "report/report.h"
#include "tree/checkout.h"

enum baseline_use {
    BASELINE_APPLY,
    BASELINE_NONE,
    BASELINE_WRITE,
    BASELINE_PRUNE
};

struct run_options {
    str_list paths;              /* as the user gave them; none means the working directory */
    const struct engine *engine; /* null to detect */
    unsigned jobs;
    struct progress *progress;
    glob_list only;         /* from the working directory */
    bool only_counts_notes; /* which then need no lines and columns */
    bool only_reports;      /* the graphs serve no edit and no query */
    bool records_lookups;   /* for the hook's cache */
    bool hashes_lines;      /* for SARIF */

    bool is_staged;
    struct str rev;
    str_list since;
    struct str base_folder; /* of `--since FOLDER`, which then is not in `since` */
    bool blames;

    enum baseline_use baseline_use;
    struct str baseline; /* a file to use in place of each project's own */
};

/* A commit, tree or folder that `--since` compares with. */
struct base {
    struct str id;
    struct tree *tree;
    struct renames renames;
    bool is_witness;             /* it only shows what there once was, and excuses no finding */
    struct stand_ins *stand_ins; /* the files for which it was given today's version */
    struct tree *committed;      /* under `tree`, if that also has the files that git ignores */
    struct git_listing listing;  /* these two are empty for a folder */
    git_change_list changes;     /* from here to today */
};

/* One tree, and the projects that were asked for in it. */
struct workspace {
    struct tree *tree; /* if it is the disk's, with what a sparse checkout leaves out */
    project_list projects;
    struct checkout *checkout; /* null where `tree` is git's, under `--staged` and `--rev` */

    /* The rest is set only under an option that needs git, but for a base that is a folder. */
    struct repository *repository;
    struct git_listing listing;  /* of `--rev`, else of the index */
    struct revision revision;    /* of `--rev` */
    struct tree *work_tree;      /* the files on disk, if there are any and `tree` is git's */
    struct stand_ins *stand_ins; /* the files of `tree` that were read from `work_tree` on trust */
    bool is_merging; /* the index is checked against the parents of the merge that it holds */
    const struct past *past;      /* under `--blame` */
    LIST(struct base) bases;      /* several in a merge; none before the first commit */
    LIST(struct analysis *) lost; /* in the first base; see lost_projects.h */
};

/* A zeroed run with its options set is ready. Call run_close whatever happens. */
struct run {
    struct run_options options;
    struct arena arena;
    struct str working_folder;
    LIST(struct workspace) workspaces;
    str_list remarks; /* what the user should know beside the report, in sentences */
    struct failure failure;
};

/* Each returns false with `failure` set. */
bool run_open(struct run *run);
bool run_check(struct run *run, struct report *report);
/* Git may fail while any file is read. Whoever reads a run's trees asks this before answering. */
bool run_is_sound(struct run *run);
void run_close(struct run *run);

PRINTF_LIKE(3, 4) bool run_fail(struct run *run, struct str help, const char *format, ...);

#endif
