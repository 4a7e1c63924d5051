/*
 * What the parts of the Sosage engine share: the settings, and the details that the readers attach
 * to their facts for the resolver and the checks.
 */
#ifndef ENGINES_SOSAGE_MODEL_H
#define ENGINES_SOSAGE_MODEL_H

#include "engines/engine.h"

enum layout {
    LAYOUT_UNKNOWN, /* init.yaml does not parse */
    LAYOUT_0_1,
    LAYOUT_0_2, /* up to 1.1 */
    LAYOUT_1_2,
    LAYOUT_1_3, /* and all since */
};

/* Versions as the engine compares them. */
enum {
    V1_2 = 10200,
    V1_3 = 10300,
    V1_3_1 = 10301,
    V1_4 = 10400,
    V1_5 = 10500,
};

/* A bound of 0 is none. */
static inline bool is_between(unsigned version, unsigned since, unsigned before)
{
    return version >= since && (!before || version < before);
}

enum section {
    SECTION_ACTIONS,
    SECTION_ANIMATIONS,
    SECTION_CHARACTERS,
    SECTION_CODES,
    SECTION_DIALOGS,
    SECTION_INTEGERS,
    SECTION_MUSICS,
    SECTION_OBJECTS,
    SECTION_SCENERY,
    SECTION_SOUNDS,
    SECTION_TEXTS,
    SECTION_WINDOWS,
    SECTION_COUNT
};

struct settings {
    struct str root; /* the folder that holds data/init.yaml */
    struct str init_path;
    struct str folders[SECTION_COUNT]; /* where each section's files are, behind any link */
    enum layout layout;
    unsigned version;         /* whose schema applies */
    unsigned floor, engine;   /* 0 if not known */
    bool is_between_releases; /* the features of 1.3 under the `version` key of 1.2 */
    bool has_functions;
    struct map functions; /* from sosage_function_key to the function's `effect` */
};

/* names.c: what a name means depends on the room. */
resolver sosage_resolve_name, sosage_resolve_line;
bool sosage_list_names(const struct view *view, const struct link *link, name_taker *take,
                       void *context);

enum role {
    ROLE_INIT = 1,
    ROLE_LOCALE,
    ROLE_HINTS,
    ROLE_ROOM,
    ROLE_SYNTAX_ONLY,
    ROLE_ITEM, /* plus its section */
};

/* What an id is good for. Where a step takes several, the engine tries them in this order. */
enum trait {
    TRAIT_SOUND = 1 << 0,
    TRAIT_MUSIC = 1 << 1,
    TRAIT_DIALOG = 1 << 2,
    TRAIT_ACTION = 1 << 3,
    TRAIT_INTEGER = 1 << 4,
    TRAIT_OBJECT = 1 << 5,
    TRAIT_CHARACTER = 1 << 6,
    TRAIT_BODY = 1 << 7, /* a character with a skin */
    TRAIT_ANIMATION = 1 << 8,
    TRAIT_HINT = 1 << 9,
    TRAIT_IMAGE = 1 << 10,
    TRAIT_HOLDER = 1 << 11, /* of states */
    TRAIT_POSITION = 1 << 12,
    TRAIT_ACHIEVEMENT = 1 << 13,
    TRAIT_MESSAGE = 1 << 14,
    TRAIT_POSE = 1 << 15,
    TRAIT_NAME = 1 << 16, /* a state, source, signal or timer: its space says which */
    TRAIT_WALKS = 1 << 17,
    TRAIT_LOCALIZED = 1 << 18, /* it cannot be made before the locales are read */

    TRAITS_TRIGGERED = TRAIT_DIALOG | TRAIT_ACTION, /* where a menu will do too */
};

static inline unsigned first_trait(unsigned traits)
{
    return traits & (~traits + 1);
}

/* Something that a room can list. */
struct item {
    struct str id;
    struct span span; /* of its id; not set if it has a file of its own */
    enum section section;
    unsigned traits;
    bool is_carried;
    bool is_vague;    /* a fault hides some of its states, poses or sources */
    struct str label; /* of an action */
    struct span label_span;
    str_list moved; /* in 1.2, whom an action's steps move */
};

/* The detail of a definition in each namespace whose names depend on the room. */
struct meaning {
    const struct item *item; /* that it is, or is part of; null for what init.yaml defines */
    unsigned traits;
    bool is_derived; /* the engine makes the name up, as `door_look`: no text spells it */
};

/* Where the engine looks for a name. */
enum reach {
    REACH_ROOM,     /* among what is loaded when the step runs */
    REACH_NEW_ROOM, /* the same, in the room that the step loads */
    REACH_VISITED,  /* in every reachable room */
    REACH_PROJECT,
};

enum sense_type {
    SENSE_ANY,
    SENSE_NUMBER,
    SENSE_BOOLEAN,
    SENSE_TEXT, /* that is translated */
    SENSE_WORD, /* exactly its `name` */
    SENSE_ROOM,
    SENSE_NAME,       /* a key of its space */
    SENSE_MEMBER,     /* the same, within the item that is named before it */
    SENSE_DEFINITION, /* it makes a key of its space */
};

/* What a step demands of the item that it names, beyond that it is there. */
enum requirement {
    REQUIRES_NONE,
    REQUIRES_PLAYER,       /* it becomes the player */
    REQUIRES_PHONE_NUMBER, /* it goes in the phone's menu */
    REQUIRES_WALKER,
    REQUIRES_VISITED, /* its room must have been entered before */
};

/* What a value means, in a step or elsewhere. */
struct sense {
    const char *name; /* as in a step's usage */
    enum sense_type type;
    const struct space *space;
    unsigned traits; /* any one will do */
    enum reach reach;
    enum severity severity;  /* of a miss */
    const char *consequence; /* likewise */
    const char *help;        /* for junk, or a miss with no near name; null for the usual */
    const char *built_in;    /* names that need no definition, with a space between */
    enum requirement requirement;
};

/* Which form of a step applies, by the traits of its first argument. Zero always holds. */
struct condition {
    unsigned has, lacks;
};

/* An argument that is junk for a number or boolean, but only in a certain form of its step. */
struct conditional_fault {
    struct condition condition;
    const struct sense *sense;
    struct node value; /* without its members */
    const struct conditional_fault *next;
};

/* The detail of a reference. A member's or origin's comes right after that of its owner. */
struct use {
    const struct sense *sense;
    const struct item *item; /* whose content this is; null in init.yaml */
    const struct conditional_fault *conditional_faults;
    unsigned traits; /* those of the sense, and of the step's other forms */
    struct condition condition;
    struct span pasted_from; /* the step in init.yaml, if a `func` brought it here */
    bool is_dependent;       /* on the reference before it */
    bool is_idle;            /* the engine never acts on it, so it is never a fault */
};

/* What makes the engine fetch more than it always does. */
enum feature {
    FEATURE_ALWAYS,
    FEATURE_ACHIEVEMENT,
    FEATURE_CUTSCENE,
    FEATURE_END,
    FEATURE_GAMEPAD,
    FEATURE_HINTS,
    FEATURE_INVENTORY,
    FEATURE_SAVE,
    FEATURE_WALK, /* by the player */
    FEATURE_COUNT
};

struct translations {
    str_list locales;
    bool is_whole; /* no entry lacks its key, so a text that is not found has none */
};

/* The detail of a file. */
struct notes {
    struct span features[FEATURE_COUNT]; /* the first use of each */
    bool hides_items;                    /* an entry has no id */
    bool hides_steps;  /* a step that would load a room or define a name is malformed */
    struct span texts; /* the key `text` of init.yaml */
    const struct translations *translations; /* of locale.yaml */
};

extern const struct space sosage_items, sosage_states, sosage_poses, sosage_sources, sosage_signals,
    sosage_timers, sosage_functions, sosage_targets, sosage_buttons, sosage_lines;

/* The references to files that decide what each room loads. */
extern const struct site sosage_listing_site, sosage_room_site, sosage_localized_site;
/* For a name whose sense has a `requirement`. */
extern const struct site sosage_demanding_site;
extern const struct formats sosage_images, sosage_sounds, sosage_fonts;

/* The name of the section, and of its folder. */
const char *sosage_section_name(enum section section);
/* SECTION_COUNT for any other name. */
enum section sosage_section_named(struct str name);
/* What one of its entries is: "object". */
const char *sosage_section_noun(enum section section);

static inline struct key item_key(struct str id)
{
    return (struct key){.space = &sosage_items, .text = id};
}

static inline bool is_built_in(const struct sense *sense, struct str name)
{
    return sense->built_in && str_among(name, sense->built_in);
}

/* Points from a finding at a `func` to the step that it pastes in. */
struct related sosage_pasted_place(const struct settings *settings, struct span step);

#endif
