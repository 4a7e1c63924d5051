/* The rules: each one's name, default severity and manual. */
#ifndef RULES_TABLE_H
#define RULES_TABLE_H

#include "graph/finding.h"

struct rule_row {
    const char *name; /* never changes: users' files hold it */
    enum severity severity;
    const char *summary;
    const char *why;
    const char *repair; /* also the help of a finding that has none of its own */
};

const struct rule_row *rule_row(enum rule rule);
/* RULE_NONE for an unknown name. */
enum rule rule_named(struct str name);
/* What to tell someone who wrote an unknown name. */
struct str rule_suggestion(struct arena *arena, struct str name);

const char *severity_name(enum severity severity);
/* SEVERITY_DEFAULT for an unknown name. */
enum severity severity_named(struct str name);

#endif
