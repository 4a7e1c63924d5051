/* The engine's own classes, from the tables that scripts/godot_classes.py writes. */
#ifndef ENGINES_GODOT_CLASSES_H
#define ENGINES_GODOT_CLASSES_H

#include "engines/godot/godot.h"

/* The signals and methods are the class's own, with a space between. All of it is static. */
struct engine_class {
    struct str name; /* empty if there is no such class */
    struct str base, signals, methods;
    struct str argument_counts; /* a digit for each signal */
};

/* Call this once the version is known, and before the functions below. */
void engine_index_classes(struct godot_settings *settings);
/* Case is ignored, since C# spells CPUParticles2D as CpuParticles2D. */
struct engine_class engine_class_named(const struct godot_settings *settings, struct str name);
/* Whether `name` is `base`, or derives from it. */
bool engine_class_is(const struct godot_settings *settings, struct str name, struct str base);
/* Whether the class or one of its bases has this signal, or this method. */
bool engine_class_has(const struct godot_settings *settings, struct str name, struct str member,
                      bool is_signal);
/* How many arguments the signal passes; -1 if neither the class nor a base has it. */
int engine_signal_arguments(const struct godot_settings *settings, struct str name,
                            struct str signal);
/* Whether any class has a signal of this name, any node a method or a property, or GDScript a
 * function. */
bool engine_has_member(const struct godot_settings *settings, struct str name);
/* The same for the str_hash of a name. */
bool engine_has_member_hash(const struct godot_settings *settings, uint64_t hash);
/*
 * Adds the str_hash of each method that engine_has_member does not know. The table of Godot 3 has
 * none, so those of Godot 4 stand in there.
 */
void engine_index_other_methods(struct arena *arena, const struct godot_settings *settings,
                                struct index *methods);
/* Whether a class with no list of its properties, or a type of value, may have this one. */
bool engine_may_have_property(struct arena *scratch, const struct godot_settings *settings,
                              const struct index *other_methods, struct str name);
/* Whether engine_has_member knows all the methods and properties of the class. */
bool engine_lists_members_of(const struct godot_settings *settings, struct str name);
/* Whether GDScript knows the name by itself: a class, a type of value, an enum or a singleton. */
bool engine_has_type(const struct godot_settings *settings, struct str name);
/* Whether the class could have a constant or an enum of this name. */
bool engine_may_have_constant(const struct godot_settings *settings, struct str name,
                              struct str constant);
/* False if the project is for a later version than the table, which may have added anything. */
bool engine_classes_are_current(const struct godot_settings *settings);
/* Whether the table has the members that the class has in the project's version. */
bool engine_class_is_current(const struct godot_settings *settings, struct str name);

#endif
