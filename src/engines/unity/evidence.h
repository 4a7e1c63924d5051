/* What can be learnt about the GUIDs that no .meta in the tree claims. */
#ifndef ENGINES_UNITY_EVIDENCE_H
#define ENGINES_UNITY_EVIDENCE_H

#include "engines/unity/unity.h"

struct lost_guid {
    struct key key;
    LIST(struct link *) links;
    const struct link *unverified; /* the gravest use that is worth no more than a note */
    bool is_in_package;
    struct str former_path; /* of the asset that had it in the base */
    bool is_deleted;        /* since the base, and no package can have taken it over */
    bool was_lost_in_base;  /* looked into only if the cache closes the world */
    struct str disk_meta;   /* a .meta that claims it, on disk but not in git's index */
    bool is_ignored;        /* that .meta, by a .gitignore */
};

struct evidence {
    const struct pass *pass;
    struct arena arena;
    LIST(struct lost_guid *) lost;
    struct map by_guid;
    /* Every package is accounted for, so what none of them has is absent. */
    bool is_closed;
    bool is_closed_by_cache; /* which a commit, such as the base, does not hold */
    bool has_external_packages;
};

/* Fills in all but `key`, `links` and `unverified`. */
void unity_gather_evidence(struct evidence *e);

#endif
