/*
 * What the steps of a study share. They run in the order declared here: list the files, find the
 * sidecars, gather every field's values, keep the fields that name GUIDs or files, and write.
 * All paths start at the project's root.
 */
#ifndef LEARN_STUDY_H
#define LEARN_STUDY_H

#include "engines/custom/lessons.h"
#include "learn/learn.h"

struct sample {
    const struct entry *entry;
    struct str path;
    struct family *family;
    bool is_named; /* by a reference that was learnt */
};

typedef LIST(struct sample *) sample_list;

/* The files of one extension. */
struct family {
    struct str extension;
    sample_list files;
    enum format format;
    bool is_sidecar;
    str_list outsiders; /* files and folders that a glob for it must leave out */
    struct map fields;
};

struct occurrence {
    struct str text;
    const struct sample *file;
    bool is_explained; /* by a field that was learnt */
};

typedef LIST(struct occurrence *) occurrence_list;

/* Of candidates that explain the same values, the widest is taken. */
enum narrowness {
    BY_NAME,      /* $..icon, or a function */
    BY_CONTAINER, /* $..icons[*] */
    BY_BOTH       /* $..item.icon, $..items[*].icon */
};

/* One way to select values in a family. A value belongs to several, wider and narrower. */
struct candidate {
    struct family *family;
    struct str selector; /* JSONPath, or in `text` a pattern */
    struct str name;     /* the key or function */
    enum narrowness narrowness;
    struct map keys;        /* of a wildcard over a mapping */
    occurrence_list values; /* in the order of their files */
};

/* A candidate that proved to be a reference. */
struct insight {
    const struct candidate *candidate;
    struct str glob;
    struct str regex, skip;
    str_list templates; /* none for a GUID */
    size_t hits, total, skipped;
    struct str exception; /* one of the values that name nothing */
    const char *doubt;    /* why it is only a warning, or null */
    occurrence_list explained;
    sample_list targets;
    size_t order;
};

struct sidecar_insight {
    const struct family *family;
    str_list globs, except;
    bool has_folders;
    struct str guid, path;
    size_t paired, assets;
};

struct study {
    struct arena *arena;
    struct tree *tree;
    const struct entry *root;
    sample_list files, folders;
    LIST(struct family *) families;
    LIST(struct sidecar_insight) sidecars;
    struct map guids; /* from guid_key to the asset's sample */
    struct map by_path;
    str_list unparsed;
    LIST(struct candidate *) candidates;
    LIST(struct insight *) insights;
};

void study_list_files(struct study *study);
void study_find_sidecars(struct study *study);
void study_gather_values(struct study *study);
void study_find_guids(struct study *study);
void study_find_paths(struct study *study);
void study_write(const struct study *study, struct buffer *out);

/* The list of a file's documents, or null. JSON with comments makes the family's format `jsonc`. */
const struct node *study_parse(struct arena *arena, struct str text, struct family *family);
bool looks_like_guid(struct str text);
/* A candidate's pattern, for those of its values that start with `prefix`. */
struct str pattern_with_prefix(struct arena *arena, struct str pattern, struct str prefix);
/* What a comment looks like in code of that extension, and then a `|`; null if it is no code. */
const char *comment_pattern(struct str extension);
/* Takes it in, unless others explain its values already, or it brings more noise than news. */
void study_accept(struct study *study, struct insight *insight);

static inline bool is_nearly_all(size_t part, size_t whole)
{
    return part > 0 && part * 5 >= whole * 4;
}

/* The same, but among a few files one exception is allowed for, although it is over a fifth. */
static inline bool is_all_but_few(size_t part, size_t whole)
{
    return is_nearly_all(part >= 2 ? part + 1 : part, whole);
}

#endif
