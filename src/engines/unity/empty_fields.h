/*
 * Fields that point at nothing. empty_fields.c finds them, field_uses.c says whether the code
 * minds, and cleared.c does the same for the engine's own components.
 */
#ifndef ENGINES_UNITY_EMPTY_FIELDS_H
#define ENGINES_UNITY_EMPTY_FIELDS_H

#include "engines/unity/script.h"
#include "syntax/csharp_uses.h"

/* What a field's type says of the objects that it can hold. */
enum unity_field_sort {
    SORT_UNKNOWN = 1, /* it may be no pointer at all */
    SORT_GAME_OBJECT,
    SORT_NATIVE_COMPONENT,
    SORT_UI_COMPONENT,
    SORT_SCRIPT,
    SORT_OTHER_OBJECT,
};

/* A serialized field that may hold a pointer. */
struct unity_script_field {
    const struct unity_member *member;
    struct unity_type_in owner;
    bool is_asked; /* some object leaves it empty, so its use is wanted */
    struct field_use use;
    const struct file *user; /* the script that the span of `use` lies in */
    enum use_grade grade_so_far;
    enum unity_field_sort sort;     /* 0 until it is asked for */
    const struct unity_type *class; /* of the project, if the field's type is one */
};

/* Those of a script's class, with its bases. */
struct unity_script_fields {
    const struct file *file;
    LIST(struct unity_script_field) fields;
    bool is_asked;
};

/* An object with the document that holds it. `object` is null if there is none. */
struct unity_place {
    const struct file *file;
    const struct unity_document *document;
    const struct unity_object *object;
};

/* A field that an object leaves empty, or that an instance's override empties. */
struct unity_empty {
    struct unity_place place;
    const struct unity_value *value; /* null if the object was saved before it had the field */
    const struct unity_script_fields *script;
    const struct unity_script_field *field;
    bool is_cleared;
    const struct unity_value *stale; /* what the object holds under nearly the field's name */
    struct str unfit; /* the type of what the value points at, if the field cannot hold that */
};

/* empty_reports.c: `place` is the empty field's own, or an instance in which it stays empty. */
void unity_report_empty_field(const struct view *view, const struct unity_empty *empty,
                              struct unity_place place, bool was_cleared);

/* field_uses.c */
void unity_list_pointer_fields(struct arena *arena, const struct unity_lineage *lineage,
                               struct unity_script_fields *script);
/* Fills in the use of each field that is asked about. */
void unity_grade_fields(const struct view *view, struct arena *scratch,
                        const struct unity_lineage *lineage, struct unity_script_fields *script);
/* Whether the engine calls this member of one of the lineage's parts on every enabled component. */
bool unity_is_sure_to_run(const struct unity_lineage *lineage, struct unity_type_in part,
                          const struct csharp_member *member);
/* For the field behind a property, that is the property's name. */
struct str unity_field_name_in_code(const char *saved);

/* empty_changes.c */
/* Records that some object leaves the field empty, so that what sets it elsewhere matters. */
void unity_note_empty_field(const struct view *view, const struct unity_member *field);
/* The same for anything among a script's `assigned`. */
void unity_note_wanted(const struct view *view, uint32_t hash);
/* Adds to `effect` what the change of a file means for the empty fields of the whole game. */
void unity_weigh_empty_fields(const struct view *then, const struct view *now, struct str path,
                              struct change_effect *effect);

/* cleared.c */
/* Whether there is a base, and the file is not as it was there. */
bool unity_is_changed(const struct view *view, const struct file *file);
/* The same object in the base. */
struct unity_place unity_place_in_base(const struct view *view, struct unity_place place);
/* Each of the object's values in turn, and then null. `last` is null at first. */
const struct unity_value *unity_next_value(struct unity_place place,
                                           const struct unity_value *last);
/* What the object has for a field, or an instance for its override; a set value comes first. */
const struct unity_value *unity_value_of(struct unity_place place, struct str field);

/* instances.c */
/* Prefabs in prefabs multiply their instances. */
enum {
    DEEPEST_PREFAB = 16,
    MOST_INSTANCE_STEPS = 2000000
};

struct unity_instance {
    struct unity_place place;
    const struct unity_instance *next; /* of the same prefab */
};

struct unity_instances {
    struct index by_prefab;
    bool has_blind_spot; /* a scene or prefab that was not read may have any instance */
};

const struct unity_instances *unity_instances_of(const struct view *view);
const struct unity_instance *unity_first_instance(const struct unity_instances *all,
                                                  const struct file *prefab);

/* field_types.c */
enum unity_field_sort unity_sort_of_field(const struct view *view,
                                          struct unity_script_field *field);
/* The type of the object that the value points at, if the field cannot hold that. Else empty. */
struct str unity_unfit_type(const struct view *view, struct unity_place place,
                            const struct unity_value *value, struct unity_script_field *field);
/* The same for a pointer into another file. */
struct str unity_unfit_asset_type(const struct view *view, const struct link *link,
                                  struct unity_script_field *field);

#endif
