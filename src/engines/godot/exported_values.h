/*
 * The values that scenes and resources give to the variables which their scripts export.
 * exported_values.c reads them, unset_exports.c finds those that are lacking although the code
 * counts on them, and renamed_exports.c those that a rename has left behind.
 */
#ifndef ENGINES_GODOT_EXPORTED_VALUES_H
#define ENGINES_GODOT_EXPORTED_VALUES_H

#include "engines/godot/resource.h"
#include "engines/godot/scene_tree.h"

struct exported_value {
    struct str name;
    struct span span;
    bool is_empty; /* null, or an empty node path */
    const struct exported_value *next;
};

/*
 * A resource, or a part of a scene that is no node, whose script is a file of its own. A
 * ShaderMaterial has one for its shader too, with the values of the uniforms.
 */
struct scripted_resource {
    int32_t script;   /* the place of its reference in the facts */
    struct span span; /* of the use of that reference */
    struct str type;
    struct str id; /* empty for the file's main resource */
    const struct exported_value *values;
    struct scripted_resource *next;
};

/* Null if the list has none of that name. */
const struct exported_value *exported_value_named(const struct exported_value *values,
                                                  struct str name);

/*
 * In the tree's `heirs`, it says that the file has a value which is reported as meant for this
 * variable. That the variable is empty is then no second finding.
 */
static inline uint64_t heir_hash(const struct file *file, struct str variable)
{
    return str_hash(variable, hash_pointer(file));
}

/* renamed_exports.c: `file` has the value under an old name. `script` may be a shader. */
void godot_report_renamed_value(const struct view *view, const struct file *file,
                                const struct exported_value *value, const struct file *script,
                                struct str heir);

/* In rising order of what they say about a variable. */
enum variable_use {
    VARIABLE_UNUSED,
    VARIABLE_PASSED,
    VARIABLE_DEREFERENCED,
    VARIABLE_NEEDED_AT_START, /* by a line that runs on every node that has the script */
    VARIABLE_OPTIONAL,        /* the code tests it or assigns it */
};

struct variable_mention {
    enum variable_use use;
    struct span span;
    struct str method; /* that holds it */
};

/* variable_uses.c: the mention that says most. */
struct variable_mention godot_grade_variable(struct code script, struct str name, bool is_path);
/* csharp_uses.c: the same for C#. */
struct variable_mention godot_grade_field(struct code script, struct str name, bool is_path);

#endif
