/*
 * The one right repair of a finding, as data. Whoever states a finding may add it, and `fix`, the
 * report's "can be fixed" and the editor's quick fixes all take it from there. A guess is `help`.
 */
#ifndef GRAPH_REPAIR_H
#define GRAPH_REPAIR_H

#include "base/span.h"
#include "base/str.h"

enum repair_type {
    REPAIR_NONE,
    REPAIR_NAME,   /* `span` holds the name `old`, perhaps in quotes: write `text`, escaped alike */
    REPAIR_BYTES,  /* replace `span`, which may be empty, with `text` as it is */
    REPAIR_MOVE,   /* move the file to the path `text` */
    REPAIR_REMOVE, /* only ever a sidecar */
    REPAIR_SIDECAR, /* give the asset a sidecar with the suffix `text`: `old`, or a new one */
    REPAIR_KEY, /* the definition at `span` and its references become `text`; if empty, a new id */
};

struct repair {
    enum repair_type type;
    struct span span;
    struct str old, text;
    struct str path; /* in the tree; if empty, the finding's own file */
};

/* Chance, for a new id. Only `fix` and `mv` draw it, so checking stays repeatable. */
struct entropy {
    uint8_t bytes[16];
};

/* 32 hexadecimal digits in lower case; with `has_dashes`, a version 4 UUID. */
struct str guid_from(struct arena *arena, const struct entropy *entropy, bool has_dashes);

static inline struct repair repair_name(struct span span, struct str old, struct str text)
{
    return (struct repair){REPAIR_NAME, span, old, text};
}

#endif
