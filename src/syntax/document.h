/*
 * One tree of values for JSON, YAML and XML, each value with its span in the text.
 *
 * A document lives in the arena that its parser was given and may borrow the parsed text. Every
 * accessor accepts a null node, so look-ups can be chained.
 */
#ifndef SYNTAX_DOCUMENT_H
#define SYNTAX_DOCUMENT_H

#include "base/span.h"
#include "base/str.h"

/* A walk may recurse: no document is deeper or larger than this, aliases counted as copies. */
enum {
    DEEPEST_NESTING = 256,
    MOST_VALUES = 2000000
};

/* Every YAML or XML scalar is a NODE_STRING: what `no` or `12` means is up to the engine. */
enum node_type {
    NODE_NULL,
    NODE_BOOL,
    NODE_NUMBER,
    NODE_STRING,
    NODE_LIST,
    NODE_MAP
};

struct member {
    const struct node *key; /* null in a list */
    const struct node *value;
};

struct node {
    enum node_type type;
    bool is_quoted;     /* its span starts and ends with a quote */
    bool last_key_wins; /* of two equal keys in this map: so in JSON, not in YAML */
    bool is_xml;        /* see syntax/xml.h */
    bool ignores_case;  /* a selector finds a key of this map in any case: so in INI and CSV */
    struct span span;
    struct str text; /* a string's value, or the spelling of any other scalar */
    const struct member *members;
    size_t count;
};

/* Why a text gave no document. */
struct syntax_fault {
    struct span span;
    struct str message; /* empty if there is no fault */
    struct str help;
    bool is_limit;         /* past DEEPEST_NESTING or MOST_VALUES, and perhaps well-formed */
    struct str suggestion; /* the word that was probably meant at `span` */
    bool is_tolerated;     /* the caller has said that its engine may take such text */
};

const struct node *node_find(const struct node *map, struct str key);
const struct node *node_get(const struct node *map, const char *key);
/* The whole member, for the key's own span. */
const struct member *node_member(const struct node *map, struct str key);
/* The length of a list; 0 for anything else. */
size_t node_length(const struct node *list);
const struct node *node_item(const struct node *list, size_t index);

static inline bool node_is(const struct node *node, enum node_type type)
{
    return node && node->type == type;
}

static inline bool node_is_scalar(const struct node *node)
{
    return node && node->type < NODE_LIST;
}

/* A string's value; empty for anything else. */
static inline struct str node_string(const struct node *node)
{
    return node_is(node, NODE_STRING) ? node->text : STR("");
}

/* Where to point at a value: all of a scalar, and only the start of a list or map. */
struct span node_mark(const struct node *node);
/* "a list", "a number" and so on. */
const char *node_type_name(enum node_type type);

struct syntax_fault too_deep_at(struct arena *arena, struct span span);
struct syntax_fault too_many_values(struct arena *arena);

#endif
