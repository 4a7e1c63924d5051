/* The assets that nothing reaches, and how safe it is to delete them. */
#ifndef QUERY_SPARE_H
#define QUERY_SPARE_H

#include "query/web.h"

struct spare {
    struct web_node *node;
    struct str reason; /* why it must stay even so; empty if it can go */
};

typedef LIST(struct spare) spare_list;

/* Both lists are weighed, largest first. */
struct spares {
    spare_list unused, withheld;
    const char *trust; /* "fair", "low" or "none" */
    str_list caveats;  /* sentences */
};

struct spares find_spares(struct web *web);

#endif
