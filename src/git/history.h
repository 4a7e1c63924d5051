/* What git can say about a file that it lacks: which commit took it, or which rule hides it. */
#ifndef GIT_HISTORY_H
#define GIT_HISTORY_H

#include "git/listing.h"

struct git_commit {
    struct str id, author, date, subject;
    struct str parents;      /* with a space between */
    git_change_list changes; /* a rename is a deletion here */
};

enum git_log {
    GIT_LOG_DELETIONS,
    GIT_LOG_DELETIONS_AND_EDITS,
    GIT_LOG_ADDITIONS_AND_EDITS,
    GIT_LOG_CHANGES,
    GIT_LOG_MERGES /* what each lacks that a parent had */
};

/* The commits up to `tip`, newest first, as text for git_take_commit. */
struct str git_log(struct repository *repository, struct str tip, enum git_log which);
struct git_commit git_take_commit(struct repository *repository, struct arena *arena,
                                  struct str *log);

struct git_ignore_rule {
    struct str file, line, pattern;
};

/* From each of `paths` that git ignores to its struct git_ignore_rule. They must cross no link. */
struct map git_ignore_rules(struct repository *repository, const str_list *paths);
/* The set of those `paths` that have the attribute `lockable`. */
struct map git_lockable_paths(struct repository *repository, const str_list *paths);
/* The set of those `paths` that git hands to Git LFS. */
struct map git_lfs_paths(struct repository *repository, const str_list *paths);

#endif
