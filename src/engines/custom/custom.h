/* The engine that assetlint.yaml teaches. docs/engines/custom.md describes its language. */
#ifndef ENGINES_CUSTOM_CUSTOM_H
#define ENGINES_CUSTOM_CUSTOM_H

#include "engines/custom/lessons.h"
#include "engines/engine.h"

/* The bits of a role. That of a taught sidecar also holds the number of its rule. */
enum {
    CUSTOM_CONTENT = 1,
    CUSTOM_SIDECAR = 2,
    CUSTOM_BUILT_IN_SIDECAR = 4, /* of the engine beside us */
    CUSTOM_RULE_SHIFT = 3
};

/* A shorter id is a number, for which 0 is as good as any. */
enum {
    SHORTEST_GUID = 16
};

typedef LIST(const struct entry *) entry_list;

struct custom_settings {
    const struct lessons *lessons;
    struct str root;
    bool is_policy_alone;  /* the configuration has a `policy`, and describes no files */
    size_t *files_matched; /* for each line of an entry; for a glob, only whether it is 0 */
    /* By the line of a preset's first entry: a folder below the root from which it matches. */
    struct str *deeper_roots;
    struct map all_deeper_roots; /* a set of such folders, for all presets */
    entry_list entries;          /* all files and folders, if some rule searches them */
    struct map provided_lists;   /* each `provided-by` to its struct name_set */
};

/* The folder below ours that holds the preset's kind of project; empty if ours does, or none. */
struct str custom_meant_root(const struct custom_settings *settings,
                             const struct preset_use *preset);

/* Whether the project has no built-in engine, which would be its first part. */
static inline bool custom_is_alone(unsigned part)
{
    return part == 0;
}

extern const struct space custom_guids;

const void *custom_configure(struct plan *plan);
void custom_read(struct reader *r);
/* The resolver of every namespace that the configuration declares. */
resolver custom_resolve;
/* Reports the lines of the configuration that match nothing. */
engine_check custom_check_lines;
/* Reports a project that has assets but no reference. */
engine_check custom_check_silence;
engine_check custom_check_id_cycles;
/* Says what each line matched. */
void custom_tally_lines(const struct view *view, struct derivation *out);

/* The last glob that matches decides. `matched`, by line, is optional. */
bool file_set_holds(const struct file_set *set, struct str path, bool is_folder, size_t *matched);
/* `suffix` is empty unless the file is a sidecar. */
bool file_rule_applies(const struct file_rule *rule, struct str path, struct str suffix,
                       size_t *matched);
/* The folder below the root, if any, from which the rule would match `path`. */
struct str file_rule_root_for(const struct file_rule *rule, struct str path);

/* Whether no search goes into the folder: it is hidden, a cache, or a project of its own. */
bool custom_passes_over(struct tree *tree, const struct entry *folder);
/* One spelling for a hexadecimal GUID in either case, with or without dashes and braces. */
struct str guid_key(struct arena *arena, struct str written);
bool guid_is_nil(struct str key);

#endif
