/* What to tell someone whose folder holds no project that assetlint recognises. */
#ifndef CHECK_ADVICE_H
#define CHECK_ADVICE_H

#include "tree/tree.h"

struct str advise_without_project(struct arena *arena, struct tree *tree, struct str path);

#endif
