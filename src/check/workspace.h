/* From a path on the command line to the tree that references may reach into. */
#ifndef CHECK_WORKSPACE_H
#define CHECK_WORKSPACE_H

#include "engines/engine.h"

/* The top of the git work tree that holds `path`, which is absolute; empty if there is none. */
struct str find_work_tree(struct arena *arena, struct str path);

/*
 * The git work tree; without one, the outermost of the working directory, `path` and the root of
 * the project around it. All paths are absolute and free of links.
 */
struct str find_tree_root(struct arena *arena, struct str path, struct str working_folder,
                          const struct engine *engine);

#endif
