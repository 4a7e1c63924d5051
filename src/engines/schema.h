/*
 * What a document must look like, as tables that one walker interprets.
 *
 * The walker reports absent keys, short lists and values of the wrong type, and calls each shape's
 * `visit` on the values that fit, which is where an engine emits its facts.
 */
#ifndef ENGINES_SCHEMA_H
#define ENGINES_SCHEMA_H

#include "engines/reader.h"

enum shape_type {
    SHAPE_ANY,
    SHAPE_TEXT,
    SHAPE_NUMBER,
    SHAPE_INTEGER,
    SHAPE_BOOL,
    SHAPE_LIST,
    SHAPE_MAP,
};

/* Where the walk is. */
struct visit {
    struct schema_walk *walk;
    const struct shape *shape;
    const struct node *node;
    const char *key;            /* of this value, or of the list that holds it */
    const struct visit *parent; /* null at the start of the walk */
};

struct shape {
    enum shape_type type;
    const struct field *fields; /* of a map; they end with a null key */
    const struct shape *item;   /* of a list */
    size_t least_items;
    const struct shape *otherwise;            /* tried if the value is not of this type */
    void (*visit)(const struct visit *visit); /* called before the fields or items are walked */
    const void *data;                         /* for `visit` */
};

struct field {
    const char *key; /* "" takes in all the fields of `shape` */
    const struct shape *shape;
    enum severity if_absent; /* SEVERITY_DEFAULT for an optional key */
    unsigned since, before;  /* the versions that have it; 0 for no bound */
    const char *consequence; /* of its absence: "so the placeholder is shown" */
};

struct schema_walk {
    struct reader *reader;
    void *context;
    unsigned version;
    bool warns_of_near_keys; /* an unknown key that is nearly a known one that is absent */
    bool is_quiet;           /* visit what fits, and report nothing */
    /*
     * Optional: how the engine takes a value, where that is not by its JSON type. It is asked about
     * every value but SHAPE_ANY, reports for itself, and returns whether the walk goes on into it.
     */
    bool (*accepts)(const struct visit *visit);
};

/* Does nothing for a null node. `key` names the value in messages. */
void schema_walk(struct schema_walk *walk, const struct shape *shape, const struct node *node,
                 const char *key);
/* From a `visit` function: walks a value below the current one, or that one, in a chosen shape. */
void schema_descend(const struct visit *from, const struct shape *shape, const struct node *node,
                    const char *key);

/* Whether the value's own type is the shape's. */
bool schema_fits(const struct shape *shape, const struct node *node);
/* schema-error at the current value: "'KEY' must be ..., not ...", and then `consequence`. */
void schema_report_type(const struct visit *visit, enum severity severity, const char *consequence);

#endif
