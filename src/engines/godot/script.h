/* What is kept of a script, in GDScript or C#: what it declares, and what its code may change. */
#ifndef ENGINES_GODOT_SCRIPT_H
#define ENGINES_GODOT_SCRIPT_H

#include "engines/godot/godot.h"

/* One bit each, so that a search can accept several. */
enum member_kind {
    SCRIPT_METHOD = 1 << 0,
    SCRIPT_SIGNAL = 1 << 1,
    SCRIPT_EXPORT = 1 << 2,
    SCRIPT_VARIABLE = 1 << 3, /* one that is not exported */
    SCRIPT_CONSTANT = 1 << 4, /* or an enum, or an inner class */
    SCRIPT_INNER = 1 << 5,    /* a method, a signal or the base of an inner class */
    ANY_MEMBER = SCRIPT_METHOD | SCRIPT_SIGNAL | SCRIPT_EXPORT | SCRIPT_VARIABLE | SCRIPT_CONSTANT,
};

struct script_member {
    enum member_kind kind;
    uint8_t required_count, parameter_count; /* of a method or a signal in GDScript */
    struct str name;
    struct str class; /* of a variable, if it is declared with one that is not the engine's */
};

/* What code does while the game runs, so that scenes and settings do not tell the whole truth. */
enum script_effect {
    ADDS_CHILDREN = 1 << 0,
    COMPUTES_NODE_NAMES = 1 << 1,
    MOVES_NODES = 1 << 2,
    SETS_SCRIPTS = 1 << 3,
    ADDS_SIGNALS = 1 << 4,
    COMPUTES_ACTIONS = 1 << 5,
    ADDS_BUSES = 1 << 6,
    USES_NATIVE_CLASSES = 1 << 7, /* of a phone's plug-in, a browser, or a custom engine */
    ADDS_ANIMATIONS = 1 << 8,
    SETS_FRAMES = 1 << 9,
    COMPUTES_GROUPS = 1 << 10,
    BUILDS_TREES = 1 << 11, /* of an AnimationTree's nodes */
    ADDS_AUTOLOADS = 1 << 12,
    NAMES_TILE_DATA = 1 << 13,
    CHANGES_TILE_SETS = 1 << 14,
    ADDS_TRANSLATIONS = 1 << 15,
    COMPUTES_GLOBAL_UNIFORMS = 1 << 16,
    BUILDS_THEMES = 1 << 17,
    COMPUTES_SETTINGS = 1 << 18,
};

/* A name that code gives to a node. */
struct given_name {
    struct str text;
    bool is_start; /* the rest of it is computed */
};

#define METHODS_OF_A_SIGNAL "connect disconnect is_connected emit"
#define HANDLER_START STR("_on_")
#define CSHARP_HANDLER_START STR("On")

/* A method that is named as the editor names one for a signal, and does something. */
struct handler {
    struct str name;
    struct span span;
};

/* A signal that code emits, on whichever object. */
struct emission {
    struct str signal;
    struct span span;
    int argument_count;
    bool is_on_self; /* nothing stands before the name, which may thus be a variable's */
};

/* `@export var name: Type`, in Godot 3 `export(Type) var name`, or in C# `[Export] Type Name`. */
struct typed_export {
    struct str name, type;
    bool has_default;
};

/* One class: a GDScript, or a class in a C# file. */
struct godot_script {
    struct str name;       /* of a C# class */
    struct str base;       /* the class that it extends, if it names one */
    struct span base_path; /* of the path that it extends; with neither, its base is not known */
    LIST(struct script_member) members;
    LIST(struct typed_export) typed_exports;
    LIST(struct emission) emissions;
    LIST(struct handler) handlers;
    LIST(struct given_name) given_names;
    const uint32_t *assigned; /* the godot_name_hash of each `name` in `other.name = value` */
    size_t assigned_count;
    /* The str_hash of each `name` in `other.name()` that no node of the engine has. */
    const uint64_t *called;
    size_t called_count;
    unsigned effects;
    bool is_csharp, is_blank, has_inner_class;
    bool is_misnamed;   /* its C# file has classes, and none with the file's name */
    bool is_of_game;    /* it is a GDScript, and neither an add-on's nor a test */
    bool follows_paths; /* it passes a variable to its own get_node */
    bool is_malformed;  /* it may not compile, so nothing follows from what it lacks */
    /* The file's other classes. In a C# file, the one that a node can have comes first. */
    const struct godot_script *next;
};

static inline uint32_t godot_name_hash(struct str name)
{
    return (uint32_t)str_hash(name, 0);
}

enum receiver_kind {
    RECEIVER_UNKNOWN,
    RECEIVER_OWN,      /* each node that has the script */
    RECEIVER_TREE,     /* the root of the running game's tree */
    RECEIVER_GLOBAL,   /* a name that the script does not declare, which may be an autoload's */
    RECEIVER_INSTANCE, /* the root of a scene that the script loads and instantiates */
    RECEIVER_TYPED,    /* any object of a class */
    RECEIVER_SELF,     /* the script's own class, as the compiler sees it */
};

/* The object on which code names something. */
struct receiver {
    enum receiver_kind kind;
    struct str path;   /* the way to it from there */
    struct str name;   /* of a global, or of the class */
    struct str member; /* if not empty, the object is what this variable of the other one holds */
    struct span scene; /* where the path of an instance's scene is written */
    /* If not 0, the godot_name_hash of a variable whose first value this is. Others may assign it.
     */
    uint32_t variable;
};

enum code_name_kind {
    NAME_OF_SIGNAL,
    NAME_OF_METHOD,
    NAME_OF_MEMBER,   /* of any kind */
    NAME_OF_FUNCTION, /* one that is called with no object before it */
    NAME_OF_ANIMATION,
    NAME_OF_NODE, /* at any depth */
    NAME_OF_PATH,
};

/* The `detail` of a reference in godot_code_names. */
struct code_name {
    enum code_name_kind kind;
    const struct godot_script *script;
    struct receiver receiver;
    /* Of a signal: the own method that it is connected to, with nothing bound. */
    struct str handler;
    bool is_on_node;         /* its object is not known, but is a node */
    bool is_sure_to_connect; /* its script neither tests for a connection nor undoes one */
};

/* Whether the name can be judged with no object. */
static inline bool code_name_stands_alone(enum code_name_kind kind)
{
    return kind != NAME_OF_MEMBER && kind != NAME_OF_FUNCTION;
}

/* A key's scope is a script's file. */
extern const struct space godot_members, godot_code_names;
extern const struct space godot_actions, godot_buses, godot_groups, godot_autoloads;
extern const struct space godot_globals, godot_uniforms, godot_tree_names, godot_tile_data;

/* Each adds the classes that it reads to the file's facts. */
void godot_read_gdscript(struct reader *r, struct script_code cued, bool is_built_in);
void godot_read_csharp(struct reader *r, struct str source, struct script_code code);
void godot_index_declarations(struct word_sieve *sieve);

/* For a token between the braces of an enum. In Godot 3 a new line will do for a comma. */
static inline bool script_is_enum_value(const struct token *token)
{
    return token->type == TOKEN_WORD &&
           (token->starts_line || is_one_of(token_sign(token - 1), "{,"));
}

/*
 * Whether the token is the `name` in `other.name(`. `first` is the first token of its code. The
 * engine's dump leaves out its private methods, so a name that starts with `_` does not count.
 */
static inline bool script_is_public_call(const struct token *first, const struct token *token)
{
    return token->type == TOKEN_WORD && token_sign(token + 1) == '(' && !token[1].starts_line &&
           token_follows_dot(first, token) && is_letter(token->text.ptr[0]);
}

/* script.c, for both languages. */
struct godot_script *script_add(struct reader *r);
/* With a span, the member becomes a symbol if inner names are asked for. */
void script_add_member(struct reader *r, struct godot_script *script, enum member_kind kind,
                       struct str name, struct span span);
const struct script_member *script_member_named(const struct godot_script *script, struct str name,
                                                unsigned kinds);
/* Of an exported variable; empty if it is not written. */
struct str script_type_of(const struct godot_script *script, struct str variable);
/* Call after the last member. */
void script_keep_members(struct reader *r, struct godot_script *script);

/* handlers.c */
bool godot_is_handler_name(struct str name);
void godot_read_handler_mentions(struct reader *r, struct str source, bool is_csharp);

/* member_uses.c */
void script_name_member_uses(struct reader *r, const struct godot_script *script, struct code code);

/* calls.c */
/* C# has the engine's names as GetNode and so on. */
struct str godot_pascal_case(struct arena *arena, struct str name);
void godot_index_calls(struct arena *arena, struct godot_settings *settings);

/* globals.c */
/* In lower case and without `_`, so that "MaxSpeed" and "max_speed" become one. */
struct str godot_plain_name(struct arena *arena, struct str name);
/* For a plug-in that adds autoloads: any of its strings may be the name of one. */
void godot_assume_globals(struct reader *r, struct code code);
void godot_refer_to_global(struct reader *r, const struct godot_script *script,
                           struct literal name);

/* resource_names.c */
void godot_define_uniforms(struct reader *r, struct code shader);
/* The NAME of a property's path that ends in "shader_parameter/NAME"; else empty. */
struct literal godot_uniform_in_path(struct literal path);
/* Whether a resource that we cannot see may have the name. */
bool godot_may_be_in_unseen_resource(const struct view *view, const struct link *link);
/* For a text that is no shader, but may hold the code of one. */
void godot_note_made_shader(struct reader *r, struct str text);

/* global_uniforms.c */
extern const struct space godot_global_uniforms;
void godot_define_global_uniform(struct reader *r, struct literal name);
/* For its declaration in a shader. */
void godot_refer_to_global_uniform(struct reader *r, struct literal name);

/* own_settings.c: does nothing for a setting of the engine's. */
extern const struct space godot_own_settings;
void godot_define_own_setting(struct reader *r, struct literal name);

/* compared_names.c */
extern const struct space godot_compared_names;

/* guessed_names.c */
extern const struct site godot_guessed_site;
void godot_guess_in_property(struct reader *r, struct str property, struct literal value);

/* named_settings.c */
bool godot_has_read_settings(const struct view *view);
/* An add-on cannot know the game's settings, and asks its users to add what they want of it. */
bool godot_is_from_add_on(const struct view *view, const struct link *link);
void godot_define_setting(struct reader *r, struct str section, const struct statement *setting);
void godot_refer_to_bus(struct reader *r, struct literal name);
void godot_refer_to_action(struct reader *r, struct literal name);
void godot_define_group(struct reader *r, struct literal name);

#endif
