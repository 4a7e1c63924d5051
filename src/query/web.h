/*
 * The assets of a whole run, and who uses whom: the graphs of its projects as people think of them.
 *
 * A sidecar is part of its asset, a file that several projects share is one node, and all the
 * references from one asset to another are one edge. The web borrows the run and owns all else.
 */
#ifndef QUERY_WEB_H
#define QUERY_WEB_H

#include "check/run.h"

/* One project of the run. */
struct web_project {
    struct analysis *analysis;
    struct graph *graph;
    struct web_node **nodes; /* by the index of a file */
    struct index faults;     /* the worst finding of each link that has one */
};

/* A node as one project has it. */
struct membership {
    const struct web_project *project;
    const struct file *file;
    const struct membership *next;
};

struct web_node {
    const struct entry *entry; /* null for what a broken reference asks for */
    struct tree *tree;
    struct str name; /* use node_name */
    const struct membership *memberships;
    struct edge *uses, *last_use, *users;
    uint64_t bytes; /* 0 until web_weigh */
    uint32_t index; /* in web.nodes */
    unsigned kind;
    bool is_entry_point;
    bool is_spread; /* a folder that has edges to what it holds */
};

enum edge_type {
    /* It names the target, which does not make that used. */
    EDGE_WEAK,
    /* No text states it: the engine loads the target by a pattern or a convention. */
    EDGE_IMPLIED,
    EDGE_WRITTEN,
    /* A folder for its content, a link for its file, a GUID's owner for its rival. */
    EDGE_STANDS_FOR
};

struct edge {
    struct web_node *from, *to;
    const struct link *link; /* the one that says most; null for EDGE_STANDS_FOR */
    struct edge *next_use, *next_user;
    uint32_t count; /* of references */
    enum edge_type type;
    enum severity fault; /* of the worst warning or error at those; else 0 */
    bool is_vital;       /* it may be an error if the target is gone */
};

typedef LIST(struct web_node *) web_node_list;

struct web {
    struct arena arena;
    struct run *run;
    LIST(struct web_project) projects;
    web_node_list nodes;
    struct index by_entry, missing_by_link;
    struct map missing_by_key;
};

/* Analyses the projects of an open run. Without `has_all_rules`, only references are judged. */
void web_open(struct web *web, struct run *run, bool has_all_rules);
void web_close(struct web *web);

/* Null if there is none. A sidecar has none of its own. */
struct web_node *web_find(const struct web *web, const struct entry *entry);
/* What a link asks for in vain; null unless that is a warning or an error. */
struct web_node *web_find_missing(const struct web *web, const struct link *link);
/* The entry's node, which is added if it is new. */
struct web_node *web_node(struct web *web, struct tree *tree, const struct entry *entry);
/* A path in a tree as it is shown: from the working directory. */
struct str web_show_path(struct web *web, struct tree *tree, struct str path);
/* Its path as it is shown, or the name of what is missing. */
struct str node_name(struct web *web, struct web_node *node);
bool node_is_file(const struct web_node *node);
bool edge_is_use(const struct edge *edge);
enum edge_type link_type(const struct link *link);
/* Of the keys at a reference, the one for people: a path, rather than the id beside it. */
struct fallback link_wording(const struct link *link);

#endif
