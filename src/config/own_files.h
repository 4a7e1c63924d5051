/* The files that assetlint keeps in a project. */
#ifndef CONFIG_OWN_FILES_H
#define CONFIG_OWN_FILES_H

#include "base/str.h"

#define CONFIG_NAME "assetlint.yaml"
#define BASELINE_NAME "assetlint-baseline.json"
#define INDEX_NAME "assetlint-index.txt"

/* Such a file names assets as a record, and is no part of the game. */
static inline bool is_own_file(struct str name)
{
    return str_starts(name, STR("assetlint")) &&
           str_among(name, CONFIG_NAME " " BASELINE_NAME " " INDEX_NAME);
}

#endif
