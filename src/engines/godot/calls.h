/* The reader of what a script asks for by name, and of what it makes while the game runs. */
#ifndef ENGINES_GODOT_CALLS_H
#define ENGINES_GODOT_CALLS_H

#include "engines/godot/flow.h"
#include "engines/godot/scene.h"
#include "engines/godot/script.h"

/* A later line may test for the name, so uses wait until the script's end. */
struct pending_use {
    const struct space *space;
    struct literal name;
    struct node_lookup lookup;
};

/* The same for a name in godot_code_names, whose receiver may be a variable that is set later. */
struct pending_name {
    enum code_name_kind kind;
    const struct token *name;
    const struct token *receiver_end; /* its last token; null for the script's own object */
    bool is_own_code;
    const struct token *handler; /* see struct code_name; null if there is none */
    bool is_on_node;             /* see struct code_name */
    bool is_bare;                /* a word with no object before it, which may be a variable */
};

/* `$Path` or `%Name`. */
struct shorthand {
    const struct token *start;
    struct str path;
};

struct call_reader {
    struct reader *r;
    struct godot_script *script;
    const struct token *first;
    bool is_own_code; /* and not that of another class in the file */
    /* The end of the last statement that initialises an `@onready` variable with no condition. */
    const struct token *always_runs_until;
    const struct token *next_in_ready; /* that `flow` has yet to take; null outside `_ready` */
    struct flow flow;
    const struct token *taken_until; /* the end of the last `$Path` */
    LIST(struct pending_use) uses;
    LIST(struct pending_name) names;
    struct map tested;       /* the names whose presence the script asks about */
    struct index shorthands; /* by their last token */
    LIST(uint32_t) assigned; /* see struct godot_script */
    struct map capitals;     /* the names with a capital that the script may declare itself */
    struct map undotted;     /* see may_be_variable */
    struct map holders;      /* the variables that may hold an object which we can find */
    const struct token *inner_start, *inner_end; /* all inner classes lie between these */
    bool minds_connections;                      /* the script tests for some, or undoes some */
    struct variables *variables;                 /* see receivers.c */
};

/* Takes a call of a method that we know. `open` is its bracket. */
typedef void callee_reader(struct call_reader *c, const struct token *word,
                           const struct token *open);

/* calls.c */
struct call_reader calls_begin(struct reader *r, struct godot_script *script, struct code code);
/* Takes what starts at a cue. */
void calls_read(struct call_reader *c, const struct token *token, bool starts_statement);
void calls_finish(struct call_reader *c);
/* Whether the script tests for the name, or for any name in the path. */
bool calls_test_for(const struct call_reader *c, struct str path);
/* The word before the dot; empty for a bare call, and "?" for any other expression. */
struct str calls_receiver_of(const struct call_reader *c, const struct token *word);
bool calls_is_on_self(const struct call_reader *c, const struct token *word);
/*
 * The class that code takes a look-up's node for, or empty: `var a: Label = $A`, `a = $A as Label`
 * or `GetNode<Label>("A")`. The look-up runs from `first` to `last`.
 */
struct str calls_type_around(const struct call_reader *c, const struct token *first,
                             const struct token *last);
void calls_add_lookup(struct call_reader *c, const struct token *at, struct literal path,
                      struct node_lookup lookup);

/* shared_names.c */
callee_reader shared_read_action, shared_read_axes, shared_read_add_action, shared_read_bus,
    shared_read_group, shared_read_add_to_group, shared_read_uniform, shared_read_travel,
    shared_read_tile_data, shared_read_global_uniform, shared_read_add_global_uniform,
    shared_read_translation;
/* A script that adds actions under computed names mostly takes those from its own tables. */
void shared_assume_actions(struct call_reader *c);
void shared_read_uniform_path(struct call_reader *c, const struct token *string);
void shared_read_tree_parameter(struct call_reader *c, const struct token *string);

/* own_settings.c */
callee_reader own_settings_read_get, own_settings_read_set;

/* compared_names.c: takes any word before `==` or `!=`. */
void compared_names_read(struct call_reader *c, const struct token *word);

/* guessed_names.c */
void calls_guess_name(struct call_reader *c, const struct token *string);

/* shorthands.c: takes any sign, and does nothing unless it starts one. */
void shorthands_read(struct call_reader *c, const struct token *sign, bool starts_statement);

/* owners.c: call it after the last cue, and before calls_finish. */
void owners_read(struct call_reader *c, struct code code);

/* name_uses.c */
callee_reader names_read_emit_signal, names_read_connect, names_read_emit, names_read_yield,
    names_read_callable, names_read_call, names_read_animation, names_read_search,
    names_read_node_path, names_read_set, names_read_tween, names_read_group_call;
/* `word` is the property in `sprite.animation = "walk"`. */
void names_read_set_animation(struct call_reader *c, const struct token *word);
/* For a string that may name an animation of some node in the script's scenes. */
void names_add_loose_animation(struct call_reader *c, const struct token *string);
/* `path` is the string of a `$"/root/Path"`. */
void names_add_path(struct call_reader *c, const struct token *path);
/* `last` ends the look-up of a node, which a member's name may follow. */
void names_read_member_after(struct call_reader *c, const struct token *last);
/* `word` is called with no object before it. */
void names_add_function(struct call_reader *c, const struct token *word);
void names_finish(struct call_reader *c);

/* receivers.c */
/* The token before the dot that precedes `word`; null for a bare name. */
const struct token *receiver_end_of(const struct call_reader *c, const struct token *word);
/* The class in `name: Class` or `name := Class.new()`; empty if it is one of the engine's. */
struct str variable_class(const struct reader *r, const struct token *name);
/* What the expression that ends at `last` stands for. Null is the script's own object. */
struct receiver receiver_ending_at(struct call_reader *c, const struct token *last);

#endif
