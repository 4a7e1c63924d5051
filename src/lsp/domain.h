/* One tree that the editor has a folder or a file in, with its projects and their results. */
#ifndef LSP_DOMAIN_H
#define LSP_DOMAIN_H

#include "check/analysis.h"
#include "lsp/mirror.h"
#include "lsp/server.h"
#include "report/report.h"

/* What one search for projects found. */
struct roster {
    struct arena arena;
    project_list projects;
    struct analysis **analyses; /* of each project; null if its folder is gone */
};

struct domain {
    const struct server_options *options;
    struct mirror *mirror;
    struct buffer starts; /* the paths in the tree to search from, each ending in NUL */
    struct roster roster; /* while a configuration is broken, the last good one */
    struct arena fault_arena;
    struct finding fault; /* of that configuration; its message is empty if all are good */
    /* Neither sorted nor located. A shown path is the absolute one, less its first slash. */
    struct report report;
    struct domain *next;
};

struct domain *domain_open(struct str root, struct document *const *documents,
                           const struct server_options *options);
void domain_free(struct domain *domain);
struct tree *domain_tree(const struct domain *domain);
/* Takes over the buffer. */
void domain_set_starts(struct domain *domain, struct buffer starts);
/* Brings the analyses and the report up to date. False if they were. */
bool domain_update(struct domain *domain);

#endif
