/* References with their lines and columns. */
#ifndef QUERY_MENTION_H
#define QUERY_MENTION_H

#include "query/web.h"

struct mention {
    const struct link *link;
    struct web_node *from;
    bool is_indirect; /* it names something that stands for the target */
    /* Set by locate_mentions. The path may be a sidecar's, and an implied use has no span. */
    struct place place;
};

typedef LIST(struct mention) mention_list;

/* A file is read once for each run of mentions that it makes. */
void locate_mentions(struct web *web, mention_list *mentions);

#endif
