/*
 * What git knows about the files below a folder on disk, for commands that change or judge them.
 *
 * Git is started at the first question. Paths start at the folder, and a path in a submodule is put
 * to that submodule. Answers live as long as the checkout. It is for one thread.
 */
#ifndef TREE_CHECKOUT_H
#define TREE_CHECKOUT_H

#include "git/history.h"
#include "tree/tree.h"

enum checkout_state {
    CHECKOUT_NO_REPOSITORY, /* there is nothing to know, and every answer is no */
    CHECKOUT_UNKNOWN,       /* git is absent, refuses or has failed, so a no means nothing */
    CHECKOUT_KNOWN
};

/* `top` is absolute: the top of a work tree, or a folder that is in none. */
struct checkout *checkout_new(struct str top);
/* For the work tree of a repository that is open already, which it borrows. */
struct checkout *checkout_of(struct repository *repository);
void checkout_free(struct checkout *checkout);

/* A failure sticks, so ask this after the other questions. */
enum checkout_state checkout_state(struct checkout *checkout);
/* Why the state is CHECKOUT_UNKNOWN; null in any other state. */
const struct failure *checkout_failure(struct checkout *checkout);

/* The innermost repository that holds `path`, or null. `*inner` is the path from its top. */
struct repository *checkout_repository(struct checkout *checkout, struct str path,
                                       struct str *inner);

/* Each takes one run of git for all `paths`, which need not exist but must cross no link. */

/* From each path that any of git's files ignores to its struct git_ignore_rule. */
struct map checkout_ignored(struct checkout *checkout, const str_list *paths);
/* The set of paths with the `lockable` attribute, which Git LFS users lock before they edit. */
struct map checkout_lockable(struct checkout *checkout, const str_list *paths);
/* The set of paths that belong in Git LFS. */
struct map checkout_in_lfs(struct checkout *checkout, const str_list *paths);

/*
 * Takes over `disk`, and gives it back with the files that git holds and a sparse checkout or the
 * skip-worktree flag keeps off the disk. Their bytes come from git. Free the tree before the
 * checkout. Null, with a failure, if there is a sparse checkout and git cannot be asked.
 */
struct tree *checkout_complete(struct checkout *checkout, struct tree *disk);
/*
 * A file at or below `path` that checkout_complete has added; empty if there is none. Such a file
 * can be read, but not edited, moved or removed.
 */
struct str checkout_left_out(const struct checkout *checkout, struct str path);
/*
 * Whether all of `folder` is left out of a partial clone, which fetches only what is checked out.
 */
bool checkout_is_on_server(const struct checkout *checkout, struct str folder);
/* Why git could not give such a file, or null. */
const struct failure *checkout_read_failure(const struct checkout *checkout);

#endif
