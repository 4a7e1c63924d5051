/* The engine that assetlint.yaml teaches. docs/engines/custom.md describes its language. */
#ifndef ENGINES_CUSTOM_CUSTOM_H
#define ENGINES_CUSTOM_CUSTOM_H

#include "engines/custom/lessons.h"
#include "engines/engine.h"

/* A file may be both. A sidecar's role also holds the number of its rule. */
enum {
    CUSTOM_CONTENT = 1,
    CUSTOM_SIDECAR = 2,
    CUSTOM_RULE_SHIFT = 2
};

/* A shorter id is a number, for which 0 is as good as any. */
enum {
    SHORTEST_GUID = 16
};

struct custom_settings {
    const struct lessons *lessons;
    struct str root;
    size_t *files_matched; /* for each line of an entry; for a glob, only whether it is 0 */
};

extern const struct space custom_guids;

const void *custom_configure(struct plan *plan);
void custom_read(struct reader *r);
/* Reports unused-config, and says what each line matched. */
void custom_account(const struct pass *pass);

/* The last glob that matches decides. `matched`, by line, is optional. */
bool file_set_holds(const struct file_set *set, struct str path, bool is_folder, size_t *matched);
bool file_set_names_suffix(const struct file_set *set, struct str suffix);
/* Whether no search goes into the folder: it is hidden, a cache, or a project of its own. */
bool custom_passes_over(struct tree *tree, const struct entry *folder);
/* Whether it is a file of assetlint's own, which no glob of the user's is meant for. */
bool custom_owns(struct str path);
/* One spelling for a hexadecimal GUID in either case, with or without dashes and braces. */
struct str guid_key(struct arena *arena, struct str written);
bool guid_is_nil(struct str key);

#endif
