/*
 * A git repository, read through `git` as a child process.
 *
 * Nothing here writes to it or reaches the network. The first failure sticks, and every later
 * question then fails too, so a caller may look at git_failure once, before it trusts its results.
 * All that is returned lives as long as the repository. Only blobs.h is for several threads.
 */
#ifndef GIT_REPOSITORY_H
#define GIT_REPOSITORY_H

#include "base/buffer.h"
#include "base/map.h"

/* Why a run could not go on, which is status 2. */
struct failure {
    struct str message, help;
};

/* One run of git. */
struct git_call {
    struct os_child *child;
    const char *command;
    int status;
    struct str output, errors;
};

struct repository {
    struct arena arena;
    struct str top; /* of the work tree; without one, the folder that stands for a commit's root */
    struct str git_folder, common_folder;
    bool has_work_tree, is_shallow;
    bool is_foreign; /* not the one that our environment, a hook's perhaps, speaks of */
    /* Set it before the index is read. No item is then `is_on_disk`, and git stats no file. */
    bool trusts_no_disk;

    struct {
        struct failure failure;
        const char **environment;
        str_list settings, filter_settings; /* for `git -c` */
        struct map smudge_filters;          /* the names of those that change what is checked out */
        bool knows_if_partial, is_partial;
        struct git_call index_calls[2];
        struct git_listing *index;
        struct blob_reader *blobs;
        struct map submodule_listings;
        LIST(struct repository *) submodules;
    } internal;
};

/*
 * The repository that git finds from `folder`, an absolute path. Never null: see git_failure. For
 * a folder that may be a work tree's content, use open_repository.
 */
struct repository *git_open(struct str folder, bool is_foreign);
void git_close(struct repository *repository);

/* Whether it is a partial clone, which leaves objects on the server. */
bool git_is_partial(struct repository *repository);

/* Null while all is well, with its submodules too. */
const struct failure *git_failure(const struct repository *repository);
PRINTF_LIKE(3, 4)
bool git_fail(struct repository *repository, struct str help, const char *format, ...);
/* Fails with git's own words. */
bool git_fail_call(struct repository *repository, const struct git_call *call);

#define GIT_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Several calls may be under way at once. git_finish says whether the status was 0. */
struct git_call git_start(struct repository *repository, const char *const *arguments);
bool git_finish(struct repository *repository, struct git_call *call, struct str input);
/* Finishes a call that takes no input. Any status but 0 is a failure of the repository. */
struct str git_output_of(struct repository *repository, struct git_call *call);
/* Starts one too, and says whether it succeeded. */
bool git_ask(struct repository *repository, const char *const *arguments, struct str *output);
/* For commands that say no with status 1. Gives their output, trimmed; empty for no. */
struct str git_query(struct repository *repository, const char *const *arguments);

#endif
