/*
 * What the two halves of the hook share: hook.c fills the cache, and hook_replay.c answers from it.
 */
#ifndef INCREMENTAL_HOOK_STATE_H
#define INCREMENTAL_HOOK_STATE_H

#include "check/run.h"
#include "incremental/cache.h"

/* Whether git gives one base and today as plain trees, with nothing read in another's place. */
bool is_plain_workspace(const struct workspace *workspace);
/* Whether the same projects, with the same configuration, are in both trees. */
bool keeps_projects(const git_change_list *changes, struct tree *before, struct tree *after);
/* A known_tree with no counts yet. `commit` may be empty. */
struct known_tree identify_tree(struct repository *repository, const struct git_listing *listing,
                                struct str commit);
uint64_t stamp_pointers(struct str work_tree, const str_list *paths);

/* True if the change is proved quiet. The run and the report are then as run_check leaves them. */
bool replay_from_cache(struct run *run, struct hook_cache *cache, struct report *report);

#endif
