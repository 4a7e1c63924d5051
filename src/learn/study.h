/*
 * The state that the steps of `init` share while they study a game. The steps run in the order
 * declared here: list the files, find the presets and sidecars, collect the values of every field,
 * keep the fields that name GUIDs or files, merge similar rules, drop minor ones, add mentions for
 * the files that are left, and write the configuration. All paths are relative to the project's
 * root.
 */
#ifndef LEARN_STUDY_H
#define LEARN_STUDY_H

#include "engines/custom/lessons.h"
#include "learn/learn.h"

struct game_file {
    const struct entry *entry;
    struct str path;
    struct file_type *type; /* null for a folder */
    bool is_named;          /* an accepted reference leads to it */
};

typedef LIST(struct game_file *) game_file_list;

/* A file that a name could mean, and what a template must add to the name to reach it. */
struct namesake {
    struct game_file *file;
    struct str suffix; /* nothing, ".png", or with a wildcard, such as "_*.png" */
};

typedef LIST(struct namesake) namesake_list;

/* One distinct text among the game's values. In "mod:ui/ok.png" the prefix is "mod:". */
struct word {
    struct str text, prefix;
    struct str name;                /* what follows the prefix */
    struct str ending;              /* in lower case, if some file has that extension */
    const namesake_list *namesakes; /* the files named like its last component, or null */
    size_t count;                   /* how often it occurs in the whole game */
    const struct file_type *last_seen_in;
    const struct game_file *only_file; /* null if several files have it */
};

/* All files that have one extension. */
struct file_type {
    struct str extension;
    game_file_list files;
    enum format format;
    unsigned kind;
    bool is_code, is_sidecar;
    bool is_for_tools;       /* compiled code, build files and the like, which no game loads */
    size_t preset_files;     /* how many of them a preset reads */
    bool is_cut_short;       /* it has more values than were collected */
    str_list excluded;       /* paths that a glob for this type must leave out */
    str_list excluded_names; /* of documents for people, which it leaves out in every folder */
    struct index candidates;
    LIST(const struct word *) words;
    struct map endings; /* those that its values have */
    bool is_read;       /* then `read_folder` holds all its files that have references */
    struct str read_folder;
};

struct field_value {
    const struct word *word;
    const struct game_file *file;
    bool is_tail;    /* code joins something to its start */
    bool is_covered; /* an accepted reference selects it */
};

typedef LIST(struct field_value *) field_value_list;

/* Of candidates that cover the same values, the least specific one is chosen. */
enum specificity {
    ANYWHERE,     /* every value that looks like a path */
    BY_NAME,      /* $..icon, or a key or function */
    BY_CONTAINER, /* $..icons[*], or a family of constants such as SND_* */
    BY_BOTH       /* $..item.icon, $..items[*].icon, or one argument of a function */
};

/* A selector that may turn out to select references. Several candidates can select one value. */
struct candidate {
    struct file_type *type;
    struct str selector; /* JSONPath; empty in the format `strings` */
    struct str name;     /* the key or function */
    enum specificity specificity;
    size_t argument;
    struct map keys;         /* the keys that its wildcard matches in mappings */
    field_value_list values; /* in the order of their files */
    size_t known;            /* how many of them have namesakes */
    bool has_numbers;        /* that were not collected, and must be skipped */
};

/* Files that a rule reads: all of a type, or only those in the file or folder `scope`. */
struct rule_source {
    struct file_type *type;
    struct str scope;
};

enum strictness {
    MISS_IS_ERROR,
    MISS_IS_WARNING,
    MISS_IS_NOTHING
};

/* One item of `references` in the draft. */
struct inferred_reference {
    LIST(struct rule_source) sources;
    enum format format;

    /* Which values it selects. An empty list selects them all. */
    enum specificity specificity;
    struct str selector;
    str_list keys, endings, folders;
    size_t argument;
    struct str prefix, regex;
    bool is_joined;

    /* The exceptions. */
    bool skips_prefixes, skips_numbers, skips_markup;
    str_list skipped_endings, keywords, provided, unsure;

    str_list templates; /* none for a GUID */
    enum strictness strictness;
    const char *reason; /* why a miss is not an error */
    size_t hits, total;
    struct str miss;   /* the one value that names nothing and is an error */
    bool has_titles;   /* some values in another case seem to be names for people, and no slips */
    bool ignores_case; /* the engine seems to take any case, or backslashes */
    field_value_list covered;
    game_file_list targets;
    size_t order;
};

typedef LIST(struct inferred_reference *) inferred_list;

struct inferred_sidecar {
    const struct file_type *type;
    str_list globs, except;
    bool has_folders;
    struct str guid, path;
    size_t paired, assets;
};

struct study {
    struct arena *arena;
    struct tree *tree;
    const struct entry *root;
    game_file_list files, folders;
    LIST(struct file_type *) types;
    str_list presets;
    LIST(struct inferred_sidecar) sidecars;
    struct map guids; /* from guid_key to the asset */
    struct map by_path;
    struct map by_lower_path, endings;
    struct map namesakes; /* from a name in lower case to a namesake_list */
    struct map words;
    str_list unparsed;
    LIST(struct candidate *) candidates;
    inferred_list references;
};

void study_list_files(struct study *study);
void study_find_presets(struct study *study);
void study_find_sidecars(struct study *study);
void study_index_names(struct study *study);
void study_collect_values(struct study *study);
void study_find_guids(struct study *study);
void study_find_paths(struct study *study);
void study_merge_references(struct study *study);
void study_drop_minor_references(struct study *study);
void study_find_mentions(struct study *study);
void study_write(const struct study *study, struct buffer *out);

/* The list of a file's documents, or null. JSON with comments makes the type's format `jsonc`. */
const struct node *study_parse(struct arena *arena, struct str text, struct file_type *type);
bool looks_like_guid(struct str text);
/* Whether the file is a licence, a list of credits or the like. The names in it load nothing. */
bool is_for_people(struct str path);
/* A reference that selects the candidate's values in `scope`, and leads nowhere yet. */
struct inferred_reference reference_for(struct arena *arena, const struct candidate *candidate,
                                        struct str scope);
/* Adds the reference to the draft, unless accepted ones cover most of its values. */
void study_accept(struct study *study, struct inferred_reference *inferred);
/* Notes that the draft must read this file. */
void type_must_read(const struct game_file *file);

bool list_has(const str_list *list, struct str text);
/* Adds a copy of `text`, unless the list has it. */
void list_add_once(struct arena *arena, str_list *list, struct str text);

static inline bool is_nearly_all(size_t part, size_t whole)
{
    return part > 0 && part * 5 >= whole * 4;
}

/* Like is_nearly_all, but tolerates one miss even among fewer than five files. */
static inline bool is_all_but_few(size_t part, size_t whole)
{
    return is_nearly_all(part >= 2 ? part + 1 : part, whole);
}

#endif
