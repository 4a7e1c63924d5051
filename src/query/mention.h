/* References with their lines and columns. */
#ifndef QUERY_MENTION_H
#define QUERY_MENTION_H

#include "query/web.h"

/* How a reference comes to concern the target. */
enum detour {
    DETOUR_NONE,
    DETOUR_NAME,     /* it uses a name that a third file gives to the target */
    DETOUR_STAND_IN, /* it leads to something that stands for the target */
    DETOUR_RELIANCE  /* see link.relies_on */
};

struct mention {
    const struct link *link;
    struct web_node *from;
    enum detour detour;
    /* Set by locate_mentions. The path may be a sidecar's, and an implied use has no span. */
    struct place place;
};

typedef LIST(struct mention) mention_list;

/* A file is read once for each run of mentions that it makes. */
void locate_mentions(struct web *web, mention_list *mentions);

#endif
