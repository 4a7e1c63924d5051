/*
 * Something to tell the user, as a check states it: before configuration, lines or columns.
 *
 * `message`, `help`, `label` and `related` are only for people to read. Whatever a later stage
 * needs to know about a finding has a field of its own.
 */
#ifndef GRAPH_FINDING_H
#define GRAPH_FINDING_H

#include "graph/repair.h"

/* All engines share one set of rules. */
enum rule {
    RULE_NONE,
#define RULE(constant, row) constant,
#include "graph/rule_list.h"
#undef RULE
    RULE_COUNT
};

/* SEVERITY_DEFAULT is that of the rule's row. */
enum severity {
    SEVERITY_DEFAULT,
    SEVERITY_OFF,
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR
};

/* Lists of related places stop here, or 10,000 claimants of a GUID would give 100 million. */
enum {
    MOST_RELATED = 8
};

struct related {
    struct str path;
    struct span span;
    struct str message;
};

struct finding {
    enum rule rule;
    enum severity severity;
    bool is_severity_chosen;   /* by the user for this very reference, which outranks `rules` */
    bool only_matters_if_used; /* an error is a warning while nothing names the asset */
    bool is_masked;            /* an unread file stood in its way: see check/masked.h */
    bool is_never_old;         /* it is about what this run could see, so `--since` keeps it */
    struct str path;           /* in the tree */
    struct span span;
    struct str message; /* what is wrong, in the content's own words */
    struct str target;  /* the name as written, else the key or command at fault */
    /* The file that the message names, by its path in the tree, whether or not it exists. */
    struct str subject;
    /* The name that was probably meant, as it would be written at `span`. */
    struct str suggestion;
    /*
     * The file that the suggestion stands for. It is set even if no name can be suggested for it.
     */
    struct str suggested_path;
    /* What to do. It overrules the suggestion. With neither, the rule's own advice is shown. */
    struct str help;
    struct str cause; /* findings of a rule with one cause share a heading */
    struct str label; /* what sets this place apart under that heading */
    /* How many references fail because of this fault, and so get no finding of their own. */
    size_t dependents;
    const struct related *related;
    size_t related_count;
    const struct link *link; /* the reference at fault, if there is one */
    struct repair repair;
};

typedef LIST(struct finding) finding_list;

/* merge-conflict at the first marker. The path is left to set. */
struct finding conflict_finding(struct span marker);
/* `unreadable`, for a file that could not be opened or read. The path is left to set. */
struct finding unreadable_finding(struct arena *arena, const char *problem);
/* A copy that owns all its text. */
struct finding finding_copy(struct arena *arena, const struct finding *finding);
/* Adds a related place, unless there are MOST_RELATED already. Borrows its text. */
void finding_relate(struct arena *arena, struct finding *finding, struct related related);

#endif
