/*
 * The components that a script fetches from its own object. fetches.c reads the code, and
 * missing_components.c compares it with the objects that have the script.
 */
#ifndef ENGINES_UNITY_FETCHES_H
#define ENGINES_UNITY_FETCHES_H

#include "engines/unity/empty_fields.h"

/* How a class, with its bases, treats one type of component. */
struct unity_fetch {
    struct str type;
    struct unity_type_in owner; /* the first class whose file names the type so */
    enum unity_field_sort sort;
    /* Set by unity_grade_fetch. It is above USE_PASSED only for a fetch that is sure to run. */
    enum use_grade grade;
    struct related place;
    bool is_graded;
};

typedef LIST(struct unity_fetch) unity_fetch_list;

/* Stands among a script's `assigned` for a component that it adds to some other object. */
static inline uint32_t unity_addition_hash(struct str type)
{
    return ~unity_name_hash(type);
}

/* Fills in the script's `fetched` and `added`, and gives the types that it adds elsewhere. */
str_list unity_read_fetches(struct reader *r, struct str text, struct unity_script *script);
bool unity_fetches(const struct unity_script *script, struct str type);
unity_fetch_list unity_list_fetches(const struct view *view, struct arena *arena,
                                    const struct unity_lineage *lineage);
/* This reads the scripts again, so it is only for a component that some object lacks. */
void unity_grade_fetch(const struct view *view, const struct unity_lineage *lineage,
                       struct unity_fetch *fetch);

#endif
