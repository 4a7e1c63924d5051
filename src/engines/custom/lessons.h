/* What assetlint.yaml teaches, and the ready configurations that it extends, as plain data. */
#ifndef ENGINES_CUSTOM_LESSONS_H
#define ENGINES_CUSTOM_LESSONS_H

#include "config/config.h"
#include "engines/custom/provided.h"
#include "engines/custom/template.h"
#include "graph/graph.h"
#include "syntax/jsonpath.h"
#include "syntax/strings.h"

#define YAML_TRUE "true True TRUE"
#define YAML_FALSE "false False FALSE"

enum format {
    FORMAT_TEXT,
    FORMAT_STRINGS,
    FORMAT_JSON,
    FORMAT_JSONC,
    FORMAT_YAML,
    FORMAT_XML,
    FORMAT_INI,
    FORMAT_TOML,
    FORMAT_CSV,
    FORMAT_CSV_WITHOUT_HEADER,
    FORMAT_COUNT,
    FORMAT_NONE = FORMAT_COUNT /* the entry reads nothing */
};

enum line_type {
    LINE_ENTRY,
    LINE_GLOB,
    LINE_SELECTOR,
    LINE_FIELD,
    LINE_PATTERN
};

/* An item of `extends`. */
struct preset_use {
    const struct node *name;
    size_t first_rule; /* of `files`; it matches the files that mark its kind of project */
};

/* A part of the configuration whose matches are counted. Others know it by its number. */
struct line {
    enum line_type type;
    struct str text;
    struct span span; /* in assetlint.yaml; for a ready configuration, of its name there */
    const struct preset_use *preset; /* what brought it; null for a line of the user's own */
    size_t entry;                    /* the line of the entry that it belongs to */
};

/* The globs of one key. Their lines follow one another. */
struct file_set {
    glob_list globs;
    size_t first_line;
};

/* Which values of a file are meant. A zeroed one is absent. */
struct extractor {
    const struct jsonpath *at;
    const struct regex *regex, *skip;
    str_list endings;
    bool takes_keys;
    /* The rest is for `format: strings`. */
    bool takes_tokens, takes_tails;
    bool may_fold_repeats; /* its visitor takes a value with its repeats */
    str_list after;
    unsigned argument; /* 0 for any */
    size_t line;
};

/* One sort of name inside the content. */
struct id_kind {
    struct space space;
    const struct node *first_use; /* its name, where the configuration first has it */
    bool has_file_scope, has_project_scope;
    bool ignores_case;
};

/* A name as its kind compares it. */
static inline struct str id_key(struct arena *arena, const struct id_kind *id, struct str name)
{
    return id->ignores_case ? str_lower(arena, name) : name;
}

/* Each has one bit in a file's facts. */
enum {
    MOST_CONDITIONS = 64
};

/* It holds if the project has a file that `match` means, or else if a name is not defined. */
struct condition {
    const struct node *source;
    size_t number; /* its place in the lessons */
    const char *reason;
    glob_list match;
    const struct regex *contains; /* may be null */
    const struct id_kind *undefined;
};

typedef LIST(const struct condition *) condition_list;

struct define_rule {
    struct extractor values;
    struct id_kind *id;
    bool is_file_scope;
};

struct region_rule {
    const struct jsonpath *each;     /* the mappings that hold one; if null, that of the value */
    const struct jsonpath *sides[4]; /* x, y, width and height; null if the rule has no region */
};

/* The tag of a rule's `mention`. */
enum {
    SITE_OF_PART = 1
};

/* It leads to a path if it has templates, else to `id` if that is set, else to a GUID. */
struct reference_rule {
    struct site site; /* first, so that a link leads back to its rule */
    struct extractor values;
    LIST(struct path_template) templates;
    struct id_kind *id;
    struct name_set provided, unsure;
    const struct node *provided_by; /* the path of a list of further names, or null */
    struct site mention;            /* for a value that may be only a part of a name */
    condition_list unsure_if, unverified_if;
    size_t name_group; /* of the regex, if a condition asks for that name; else 0 */
    field_list fields;
    struct region_rule region;
    bool has_wildcards;
    bool takes_any_key; /* in `strings`: nothing says what the game does with the value */
    bool ignores_case, refuses_dots, is_acyclic;
    bool decodes_uri;
    bool is_companion;     /* see struct link */
    bool only_if_used;     /* it is not checked in a file that no entry point reaches */
    bool needs_folder;     /* where no template's folder exists, the target lives elsewhere */
    bool needs_own_folder; /* the same for the folder that the target itself would be in */
};

struct requirement {
    const struct jsonpath *at;
    struct str source;
};

enum version_demand {
    VERSION_AT_MOST,
    VERSION_EQUAL,
    VERSION_SAME_MAJOR
};

struct file_rule {
    size_t line;
    struct file_set match;
    enum format format;
    enum strings_syntax language; /* STRINGS_SYNTAX_COUNT to go by the extension */
    unsigned allowances;          /* of enum json_flags */
    const struct regex *contains; /* if set, it must match the text, or the entry reads nothing */
    bool is_entry_point;
    bool only_if_used; /* the engine opens the file only if an entry point reaches it */
    LIST(struct requirement) requirements;
    LIST(struct define_rule) defines;
    LIST(struct reference_rule *) references;
    struct extractor version;
    enum version_demand version_demand;
};

struct sidecar_rule {
    size_t line;
    struct file_set assets, except;
    struct sidecar_scheme scheme;
    struct sidecar_scheme folder_scheme; /* for an orphan whose asset had no extension */
    struct str root;                     /* where the recorded path starts */
    enum format format;
    bool folders_need_one;
    struct extractor guid, path;
};

struct asset_rule {
    size_t line;
    struct file_set match;
};

/* The project's own entries come before those of the ready configurations. */
struct lessons {
    LIST(struct line) lines;
    LIST(struct asset_rule) assets;
    LIST(struct sidecar_rule) sidecars;
    struct glob_index sidecar_index; /* its numbers are places in `sidecars` */
    str_list sidecar_suffixes;       /* each once */
    LIST(struct file_rule) files;
    struct glob_index file_index; /* its numbers are places in `files` */
    LIST(struct id_kind *) ids;
    struct map ids_by_name;
    condition_list conditions;
    LIST(const struct preset_use *) presets;
    str_list token_keys; /* of every `after` that could take a number */
    struct str engine_version;
    bool searches_paths; /* some rule needs the list of all files */
    bool has_acyclic_ids;
};

const void *custom_learn(struct config_reader *r, const struct config *config);

static inline bool extractor_is_set(const struct extractor *extractor)
{
    return extractor->at || extractor->regex || extractor->takes_tokens;
}

#endif
