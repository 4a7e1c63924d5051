/* `assetlint.yaml` as plain data. A zeroed config is that of a project with no such file. */
#ifndef CONFIG_CONFIG_H
#define CONFIG_CONFIG_H

#include "config/own_files.h"
#include "graph/finding.h"
#include "syntax/document.h"
#include "syntax/glob.h"

/* SEVERITY_DEFAULT where a rule is not mentioned. */
struct severities {
    enum severity of[RULE_COUNT];
};

struct override {
    glob_list paths;
    struct severities rules;
};

/* A part that is absent matches every finding. */
struct ignore {
    enum rule rule;
    glob_list paths;
    const struct node *target;
    struct span span;
};

struct config {
    struct str text;
    const struct node *document; /* a mapping; the custom engine reads the keys that teach it */
    const struct node *engine;
    struct str engine_version;
    glob_list exclude, keep, generated;
    struct severities rules;
    LIST(struct override) overrides;
    LIST(struct ignore) ignores;
    LIST(const struct policy_entry *) policy; /* see config/policy.h */
    /* These find the entries of `overrides` and `ignores` by path. Their numbers are places in the
     * lists. */
    struct glob_index override_index;
    struct map ignore_index_by_target; /* for the entries that have a target */
    struct glob_index ignore_index;    /* for the others */
    bool teaches;                      /* it has `extends`, `assets`, `sidecars` or `files` */
};

/* The first fault stops the run, so each function does nothing once `fault` is set. */
struct config_reader {
    struct arena *arena;
    struct syntax_fault fault;
};

/* Borrows `text`. Returns whether the file is good. */
bool config_read(struct config_reader *r, struct str text, struct config *config);
/* Whether most keys of a YAML text are ours. A CI job's file may well be named after us too. */
bool config_is_likely(struct str text);

/* For all who read a part of the file. Each accepts a null node as absent, and returns success. */
PRINTF_LIKE(4, 5)
bool config_fail(struct config_reader *r, const struct node *at, struct str help,
                 const char *format, ...);
bool config_expect(struct config_reader *r, const struct node *node, enum node_type type,
                   const char *what);
/* A mapping with no key twice, and none outside `keys`, which single spaces separate. */
bool config_expect_keys(struct config_reader *r, const struct node *map, const char *keys,
                        const char *what);
/* One of `words`, which single spaces separate. */
bool config_expect_word(struct config_reader *r, const struct node *node, const char *words,
                        const char *what);
/* One glob, or a list of them. */
bool config_read_globs(struct config_reader *r, const struct node *node, glob_list *globs);
bool config_read_severity(struct config_reader *r, const struct node *node,
                          enum severity *severity);
/* The value of a key; null if it is absent or YAML's null. */
const struct node *config_get(const struct node *map, const char *key);

#endif
