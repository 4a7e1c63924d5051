/*
 * How C# code treats a field that holds an object: whether it counts on the field being set. This
 * goes by the tokens around each mention. It knows no types, and follows no calls.
 */
#ifndef SYNTAX_CSHARP_USES_H
#define SYNTAX_CSHARP_USES_H

#include "base/map.h"
#include "syntax/csharp.h"

/* Of several mentions, the one with the highest grade speaks for the field. */
enum use_grade {
    USE_NONE,
    USE_PASSED,       /* its value is handed on */
    USE_DEREFERENCED, /* on some path through a method */
    USE_ALWAYS,       /* it is dereferenced on every path through a method */
    USE_AT_START,     /* and that method is sure to run */
    USE_OPTIONAL,     /* the code tests it for null, or assigns it */
};

struct field_use {
    enum use_grade grade;
    struct span span;       /* of the first mention with that grade */
    bool is_list;           /* then the grade is that of its items */
    struct span assignment; /* if set, a mention that gives it the value in question */
};

/*
 * Grades the mentions in one member. `fields` maps each name of interest to its struct field_use,
 * which is changed only by a higher grade. Returns nothing for a name that the member declares.
 */
void csharp_grade_uses(struct arena *arena, struct code member, bool is_sure_to_run,
                       const struct map *fields);

/* Adds each own method that every path through the member calls as a statement, or starts. */
void csharp_list_sure_calls(struct arena *arena, struct code member, struct map *methods);

/* Whether every path through the member comes to the token. */
bool csharp_always_runs(struct code member, const struct token *token);

/*
 * Takes text off `*rest` up to the next assignment to a member of another object, as in
 * `door.key = x`, and returns that member's name. Empty at the end. Comments are searched too.
 */
struct str csharp_take_assigned_member(struct str *rest);

#endif
