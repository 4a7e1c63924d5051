/*
 * Strings that code joins from literals and constants, such as `Dirs.MENUS + "pause.tscn"`.
 *
 * A constant may belong to another script, so a reader only records the terms of a sum, and the
 * resolver in folding.c works out its value.
 */
#ifndef ENGINES_GODOT_SUMS_H
#define ENGINES_GODOT_SUMS_H

#include "engines/godot/godot.h"

enum {
    MOST_TERMS = 16
};

struct term {
    struct str text;  /* a literal's value, or a constant's name */
    struct str owner; /* the class that is written before the name, if any */
    struct span span; /* unset for the slash that path_join adds */
    bool is_name;
};

/* The `detail` of a reference in godot_sums. */
struct sum {
    const struct term *terms;
    size_t count;
    bool is_open;      /* the code goes on with something that is not known before it runs */
    struct str ending; /* the extension with which the whole expression ends, if it is written */
    struct str folder; /* where a relative value starts */
};

struct constant {
    struct str name;   /* in C#, each is also listed as CLASS.NAME */
    struct sum value;  /* with no terms if it is not certain */
    struct str script; /* the path, if it is a preloaded script */
};

/* A constant, and the script in which its own terms are looked up. */
struct found_constant {
    const struct constant *constant;
    const struct file *script;
};

#define PATH_JOINS "path_join plus_file PathJoin PlusFile"

/* A sum as it stands in the code. */
struct parsed_sum {
    struct term terms[MOST_TERMS];
    size_t count;
    bool is_open;
    const struct token *first, *end; /* `end` is the first token that is not part of it */
};

/* Classes, and constants that other scripts declare, are known by their capital letter. */
static inline bool godot_is_capitalised(struct str name)
{
    return is_capital(str_at(name, str_at(name, 0) == '_'));
}

/* sums.c */
extern const struct space godot_sums;
/* Whether `dot` starts `.path_join(`, or its like. */
bool godot_is_path_join(const struct token *dot);
void godot_parse_sum(struct reader *r, const struct token *first, struct parsed_sum *parsed);
/* A relative value starts at `folder`. */
void godot_refer_to_sum(struct reader *r, const struct site *site, const struct parsed_sum *parsed,
                        struct str folder);
/* A copy of the terms that lives as long as the file's facts. */
struct sum godot_keep_sum(struct reader *r, const struct parsed_sum *parsed);

/* constants.c */
/* `name` follows the word `const` in GDScript. */
void godot_read_constant(struct reader *r, const struct token *name);
void godot_read_csharp_constants(struct reader *r, struct code code);
/* The script has a variable of that name, so a constant of that name, its own or an inherited one,
 * is not certain. */
void godot_shadow_constant(struct reader *r, struct str name);
/* One of those that the reader has met so far, or null. */
const struct constant *godot_own_constant(struct reader *r, struct str name);

/* constant_lookup.c: `script` has the term. Both fields may be null. */
struct found_constant godot_find_constant(const struct view *view, const struct file *script,
                                          const struct term *term);

#endif
