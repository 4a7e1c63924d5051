/* From the names that users give to the ids of commits and trees. Ids end in NUL. */
#ifndef GIT_REVISIONS_H
#define GIT_REVISIONS_H

#include "git/repository.h"

struct revision {
    struct str id;  /* empty after a failure, and for a HEAD that has no commit yet */
    bool is_commit; /* else a tree, which has no history */
};

/* An unknown name is a failure. */
struct revision git_resolve(struct repository *repository, struct str name);
struct revision git_head(struct repository *repository);

/*
 * Adds what `--since name` compares with: the merge base with `checked`, or with the next commit if
 * that is null. Since HEAD, that is each parent of a merge under way, and nothing at first.
 */
void git_add_bases(struct repository *repository, struct str name, const struct revision *checked,
                   str_list *bases);
/* If `base` is one parent of the commit `merge`, the others; else none. */
str_list git_other_parents(struct repository *repository, struct str merge, struct str base);

#endif
