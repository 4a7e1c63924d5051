/* Follows a path of names down the objects of one scene or prefab, as Transform.Find does. */
#ifndef ENGINES_UNITY_HIERARCHY_H
#define ENGINES_UNITY_HIERARCHY_H

#include "engines/unity/document.h"

/* In order of merit. A prefab's instance may hold anything. */
enum unity_presence {
    CHILD_ABSENT,
    CHILD_UNKNOWN,
    CHILD_PRESENT
};

struct unity_hierarchy {
    struct arena *arena;
    const struct unity_document *document;
    uint32_t *first_child, *next_sibling; /* of the document's objects, counted from 1 */
};

struct unity_descent {
    size_t steps;         /* of all searches so far; past a limit, each gives CHILD_UNKNOWN */
    struct str unmatched; /* the shortest rest of the last path that was not found */
};

enum {
    MOST_STEPS_DOWN = 20000000
};

struct unity_hierarchy unity_hierarchy_of(struct arena *arena,
                                          const struct unity_document *document);
/* `from` is the id of a GameObject. */
enum unity_presence unity_find_child(const struct unity_hierarchy *hierarchy, int64_t from,
                                     struct str path, struct unity_descent *descent);

#endif
