/*
 * Our lines in git's hooks.
 *
 * They go into a shell script that is there, since such scripts often depend on their own name and
 * folder. Any other hook is set aside under another name, and called after us.
 */
#ifndef GIT_HOOKS_H
#define GIT_HOOKS_H

#include "git/repository.h"

#define HOOK_COMMAND "assetlint check --staged --since HEAD"

/* Each is safe to repeat, adds a sentence to `done` for each hook, and fails as the repository. */
bool git_install_hooks(struct repository *repository, struct str working_folder, str_list *done);
bool git_uninstall_hooks(struct repository *repository, struct str working_folder, str_list *done);

#endif
