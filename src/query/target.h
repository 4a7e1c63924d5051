/* What the user asks about: a path, a GUID, or a name that the content uses. */
#ifndef QUERY_TARGET_H
#define QUERY_TARGET_H

#include "query/mention.h"

#define TARGET_HELP STR("give a path, a GUID, or a name as the content writes it")

struct target {
    struct str given;
    /*
     * The assets that it stands for: all in a folder, and each of several that share a name. For an
     * id inside content, the files that define it. Empty if it is only mentioned.
     */
    web_node_list nodes;
    bool is_id;            /* it names a part of those files, and not the whole */
    mention_list mentions; /* of a name or an absent path; not located */
};

/* Whether its key stands for a whole asset, rather than for a part of one. */
bool symbol_names_asset(const struct symbol *symbol);
/* `given` as an absolute, tidy path, with no link among those of its folders that exist. */
struct str target_path(struct arena *arena, struct str given, struct str working_folder);
/* False, with the run's `failure` set, if nothing defines or mentions it. */
bool target_find(struct web *web, struct str given, struct target *target);
/* Every reference to the target, but for those that would be deleted with it. Not located. */
mention_list target_users(struct web *web, const struct target *target);
/* Where a picture of the target starts: its nodes, or else those of what is missing or names it. */
web_node_list target_starts(struct web *web, const struct target *target);

#endif
