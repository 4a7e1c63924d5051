/* One file as it is read: its text, its documents, and the values that an extractor finds there. */
#ifndef ENGINES_CUSTOM_VALUES_H
#define ENGINES_CUSTOM_VALUES_H

#include "engines/custom/custom.h"

/* What one line of the configuration found in one file. For an entry: it could not read it. */
struct tally {
    uint32_t line;
    uint32_t selected; /* before `regex` and `skip` */
    uint32_t taken;
};

/* The `detail` of a file's facts. */
struct source_summary {
    const struct tally *tallies;
    size_t tally_count;
    uint64_t conditions; /* one bit for each that the file meets */
    bool only_if_used;   /* every entry that reads it says so */
};

/* An empty one for a reading that has none, or that is another engine's. */
const struct source_summary *source_summary_of(const struct view *view,
                                               const struct reading *reading);

/* Set the first three. The file is read, and each format parsed, when first needed. */
struct source_file {
    struct reader *r;
    const struct custom_settings *settings;
    struct str path; /* from the project's root */

    bool is_loaded, has_text, has_given_up;
    struct str text;
    bool is_parsed[FORMAT_COUNT];
    const struct node *documents[FORMAT_COUNT];
    enum strings_syntax language, scanned_as; /* that of the entry, and that of `tokens` */
    LIST(const struct distinct_token *) tokens;
    enum format format;   /* of the entry */
    unsigned allowances;  /* likewise */
    struct index holders; /* from each node to the mapping around it, once that is needed */
    struct index owners;  /* from a mapping to the key that it defines, for `acyclic` */
    struct index stated;
    LIST(struct tally) tallies;
};

struct value {
    struct str text;
    struct span span;
    bool is_exact; /* the span holds this value and no more, so that it can be rewritten */
    const struct matcher *matcher; /* null, or what found it in `subject` */
    struct str subject;
    struct str wider;            /* see struct string_token */
    const struct node *selected; /* what `at` selected; for a key, its value */
    struct repeats repeats;      /* if the extractor `may_fold_repeats` */
    bool is_wider_exact;         /* `wider` is the file's own text, and ends where the span does */
    bool is_key;
    bool is_partial; /* it may be only a part of a name, so a miss proves nothing */
};

typedef void value_visit(struct source_file *file, const void *rule, const struct value *value);

/* Whether it is text or a number, rather than null, true, false, a list or a mapping. */
bool is_name_value(const struct node *node);
/* A list, which is empty in `text` and `strings`. Null, with `*fault` set, on failure. */
const struct node *parse_documents(struct arena *arena, struct str text, enum format format,
                                   struct syntax_fault *fault);

/* False only if there is a pattern, the file was read, and nothing in it matches. */
bool source_may_contain(struct source_file *file, const struct regex *pattern);
/* parse_documents for the file, and a failure is reported. */
const struct node *source_documents(struct source_file *file, enum format format);
/* Returns how many values it visited. Call source_documents first. */
size_t source_extract(struct source_file *file, enum format format,
                      const struct extractor *extractor, value_visit *visit, const void *rule);
/* Reports too-large, once. */
void source_give_up(struct source_file *file, struct str culprit);
/* Whether the key is new at this place. Overlapping entries and aliases lead to one value twice. */
bool source_is_first(struct source_file *file, struct key key, struct span span, bool defines);
/* Notes that the field at `line` was found. */
void source_tally_field(struct source_file *file, size_t line);
/* Notes that the entry at `line` could not read the file, or not all of it. */
void source_tally_unread(struct source_file *file, size_t line);

/* Visitors for source_extract, with a struct define_rule and a struct reference_rule. */
value_visit source_define, source_refer;

void custom_read_sidecar(struct source_file *file, const struct sidecar_rule *rule);

#endif
