/* What can be learnt about the GUIDs that no .meta in the tree claims. */
#ifndef ENGINES_UNITY_EVIDENCE_H
#define ENGINES_UNITY_EVIDENCE_H

#include "engines/unity/unity.h"

struct lost_guid {
    struct key key;
    const struct link *unverified; /* the gravest use that is worth no more than a note */
    struct str
        faulty_sidecar; /* the path of the finding about the .meta that claimed it in the base */
    bool is_in_package;
    struct str former_path; /* of the asset that had it in the base, or earlier */
    bool was_own;           /* git's log or the index shows that the project once had it */
    bool is_deleted;        /* and no package can have taken it over */
    bool was_lost_in_base;
    bool is_newly_used;   /* the base neither had nor named it, and no package has changed since */
    struct str disk_meta; /* a .meta that claims it, on disk but not in git's index */
    bool is_ignored;      /* that .meta, by a .gitignore */
    const struct link *component; /* the first use as a script that has a `first_field` */
    const struct file *lookalike; /* the project's script whose fields that component has */
};

/* The view's cache. */
struct evidence {
    const struct view *view;
    LIST(struct lost_guid *) lost;
    struct map by_guid;
    /* Every package is accounted for, so what none of them has is absent. */
    bool is_closed;
    bool is_closed_by_cache; /* which a commit, such as the base, does not hold */
    bool has_external_packages;
    bool does_style_tell; /* all packages that are out of sight keep to the engine's style */
    /* In a slice, the checks that weigh the whole game only sum up what they might report. */
    uint64_t suspects;
    struct index used_shaders; /* see shader_loads.c */
    bool has_used_shaders;
    bool has_sought_blank, has_blank_script; /* see managed_types.c */
    /* These are made on first need, by the files that define them. */
    struct unity_catalogues *catalogues;
    struct unity_instances *instances;
    struct unity_receivers *receivers;
    struct unity_relays *relays;
    const struct unity_build *build;

    /* These are set where so much art is kept out of git that one finding stands for it. */
    size_t ignored_orphan_count;
    struct str ignored_folder;
    LIST(const struct link *) ignored_uses;

    /* Other resolvers make these on first need. */
    struct unity_bindings *bindings;
    struct unity_known_names *names, *former_names;
    struct index addressables; /* the tree's entries that groups list */
    bool has_listed_addressables, are_addressables_known;
};

/* Whether the reference at the link is broken for certain, and not just lacking its package. */
bool unity_is_proved_absent(const struct evidence *e, const struct lost_guid *lost,
                            const struct link *link);
/* Whether it is to a component's script, whose fields are not named as the packages name theirs. */
bool unity_looks_own(const struct evidence *e, const struct link *link);
/* Whether the link is worth more than a note, even with no proof. */
bool unity_is_worth_warning(const struct evidence *e, const struct lost_guid *lost,
                            const struct link *link);
/* Whether the finding about art that git ignores stands for the link. */
bool unity_is_ignored_art(const struct evidence *e, const struct lost_guid *lost,
                          const struct link *link);
/* What it means that the link leads nowhere: its site's need, fitted to what other files show. */
enum unity_need unity_need_of(const struct view *view, const struct link *link);

/* materials.c */
enum unity_need unity_need_of_slot(const struct view *view, const struct link *link);

/* asset_references.c */
resolver unity_resolve_asset_reference;

/* lookalikes.c */
void unity_find_lookalikes(struct evidence *e);
/* It is recorded as looked up if a class with a field of this name could be a lookalike. */
struct key unity_sought_field_key(const char *name);

/* history.c */
void unity_look_in_history(struct evidence *e);

/* ignored.c */
/* `ignored_uses` holds the links that may lead to such art. It is emptied if there is none. */
void unity_find_ignored_art(struct evidence *e);

#endif
