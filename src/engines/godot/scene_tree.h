/*
 * Scenes and scripts as the running game puts them together: instances and inherited scenes are
 * laid over each other, and each script stands on the scripts that it extends.
 *
 * All of it is worked out on first need, and lives as long as the graph.
 */
#ifndef ENGINES_GODOT_SCENE_TREE_H
#define ENGINES_GODOT_SCENE_TREE_H

#include "engines/godot/scene.h"
#include "engines/godot/script.h"
#include "syntax/named_files.h"

/* A longer chain of `extends` is taken for a cycle. */
enum {
    MOST_BASES = 64
};

/* In order of merit. */
enum presence {
    ABSENT,
    UNKNOWN,
    PRESENT
};

/* A node, by its path in one scene. */
struct node_place {
    const struct file *scene;
    struct str path;
};

typedef LIST(struct node_place) place_list;

/* A script with its bases. */
struct script_class {
    const struct file *file;
    const struct godot_script *script;
    struct script_class *base; /* null if it extends one of the engine's classes, or is open */
    const struct script_class *part; /* a further C# class of its name, such as a partial one */
    struct str native;               /* the engine's class at the end of the chain */
    unsigned effects;                /* of the whole chain */
    bool is_open;                    /* some script of the chain is unknown, or does not compile */
    bool is_linked;
    place_list places; /* the nodes that have it, or a script that extends it: see scenes_gather */
    const struct symbol *autoload; /* one that is this script or an heir, with no scene around it */
};

struct declarer {
    const struct file *file;
    const struct godot_script *script;
    enum member_kind kind;
    const struct declarer *next;
};

struct emitter {
    const struct file *file;
    const struct emission *emission;
    const struct emitter *next;
};

struct found_node {
    enum presence presence;
    const struct file *scene; /* the one that makes it */
    const struct scene_node *node;
    struct str type;                   /* empty if it is not known */
    const struct script_class *script; /* null if it has none; an open one if that is not known */
    struct {
        const struct file *scene;
        const struct scene_node *node;
    } animated;                  /* the node that last sets its animations, if there is one */
    bool has_changed_animations; /* an inner scene has set them too */
    struct {
        const struct file *scene;
        const struct tile_set_use *use;
    } tiled; /* where its TileSet is last set, if anywhere */
};

struct indexed_scene {
    const struct scene *scene;
    struct map nodes, changes; /* by path */
    struct map unique;         /* by name */
    const struct link *links;
    struct need_verdicts *verdicts;
    const struct animation_pool *animations; /* with those of its instances */
};

struct scene_tree {
    const struct view *view;
    struct indexed_scene **scenes; /* by file */
    place_list *instances;         /* by file: where other scenes instance or inherit it */
    struct index classes;          /* by script */
    struct map csharp_classes;     /* by name */
    bool has_csharp_classes;       /* that map is filled */
    struct index autoloads;        /* the file of each, by its symbol */
    struct index heirs;            /* see exported_values.h */
    struct index ids;              /* of every node in the project */
    struct index shared;           /* the symbols that some reference shares with another symbol */
    struct runtime_changes *changes;
    struct project_names *names;
    const struct animation_pool *animations; /* of the whole project */
    size_t pooled_nodes;
    size_t steps, limit; /* in all, and by the end of the present question */
};

/* scene_tree.c */
struct scene_tree *scenes_of(const struct view *view);
/* Null without a base that has this project. */
struct scene_tree *scenes_of_base(const struct scene_tree *tree);
/* Moves `place` to the base, and gives the scenes there. Null if the base lacks that scene. */
struct scene_tree *scenes_in_base(const struct scene_tree *tree, struct node_place *place);
/* Call before each question. One that takes too many steps gets the answer UNKNOWN. */
void scenes_begin(struct scene_tree *tree);
/* Counts a step, and returns whether the question has had too many. */
bool scenes_is_spent(struct scene_tree *tree);
/* Null unless the file is a text scene that was read whole. Accepts a null file. */
struct indexed_scene *scenes_index(struct scene_tree *tree, const struct file *file);
/* Null if the node is no instance, or if its scene is not known. */
const struct file *scenes_instanced_by(const struct indexed_scene *scene,
                                       const struct scene_node *node);
struct found_node scenes_find_node(struct scene_tree *tree, struct node_place place);
/* The same, without the nodes that the scene itself makes. */
enum presence scenes_find_in_instances(struct scene_tree *tree, struct node_place place);
/* Whether `%Name` finds the node. An instance is unique if its scene's root is, unless it says
 * otherwise. */
bool scenes_is_unique(const struct scene_tree *tree, const struct file *scene,
                      const struct scene_node *node);
/* Moves `place` to the node that `%name` finds from there. */
enum presence scenes_find_unique(struct scene_tree *tree, struct node_place *place,
                                 struct str name);
typedef void node_visitor(void *context, struct str path, const struct file *scene,
                          const struct scene_node *node);
/* Visits the scene's nodes, and those that its instances bring. The paths last for the call. */
void scenes_visit_nodes(struct scene_tree *tree, const struct file *scene, node_visitor *visit,
                        void *context);
/* The node at `path` in a scene, as seen from the scene that has it as `instance`. */
struct node_place scenes_place_in_instance(struct arena *arena, struct node_place instance,
                                           struct str path);
/* Fills in `instances`, and the `places` and the `autoload` of every script. */
void scenes_gather(struct scene_tree *tree);
typedef enum presence place_test(struct scene_tree *tree, struct node_place place, void *context);
/*
 * The best answer for the same node in the scenes that instance or inherit its scene, at any depth.
 */
enum presence scenes_test_outer_scenes(struct scene_tree *tree, struct node_place place,
                                       place_test *test, void *context);
/* Null unless inner names were asked for. */
const struct symbol *scenes_node_symbol(const struct scene_tree *tree, const struct file *scene,
                                        const struct scene_node *node);

/* animation_names.c: false if the node has none, or may have more than it passes on. */
bool scenes_list_animations(struct scene_tree *tree, struct found_node found, name_taker *take,
                            void *context);
/* Whether it is an AnimationPlayer or an animated sprite. */
bool node_plays_animations(struct found_node found);
/* False unless it is, and all its animations are known. Sets `is_found` if one has the name. */
bool scenes_seek_animation(struct scene_tree *tree, struct found_node found, struct str name,
                           bool *is_found);

/* animation_uses.c: for a name in code whose object is not known. Call scenes_gather first. */
struct resolution scenes_resolve_loose_animation(struct scene_tree *tree, const struct link *link);

/* model_names.c */
void godot_keep_model_names(struct reader *r, const struct named_files *found);
bool model_has_animation(const struct model_names *names, struct str name);
/* Whether the file is a model that had a node of the path in the base, and has it no longer. */
bool model_has_lost_node(const struct view *view, const struct file *model, struct str path);

/* arguments.c: whether the method cannot take what the signal passes; if so, says why. */
bool scenes_is_handler_unfit(struct scene_tree *tree, struct found_node sender, struct str signal,
                             const struct script_class *receiver, struct str method,
                             struct explanation *why);

/* doubled_connections.c: `link` is a signal in code that has a handler. If so, says why. */
bool scenes_is_connected_twice(struct scene_tree *tree, const struct link *link,
                               struct node_place sender, struct explanation *why);

/* objects.c: the scene or script that an autoload loads, or null. */
const struct file *scenes_autoload_file(struct scene_tree *tree, const struct symbol *autoload);

/* script_classes.c */
/* Null unless exactly one script has this class_name. */
const struct file *script_of_class_name(const struct view *view, struct str name);
/* The script that a GDScript of that file extends; null if it is none, or is not known. */
const struct file *script_base_file(const struct view *view, const struct file *file,
                                    const struct godot_script *script);
/* Never null: an open class stands for a script that is not known. */
struct script_class *scenes_class(struct scene_tree *tree, const struct file *file,
                                  const struct godot_script *script);
struct script_class *scenes_class_of_file(struct scene_tree *tree, const struct file *file);
/* Null if the property takes the node's script away. */
struct script_class *scenes_attached_class(struct scene_tree *tree, const struct file *scene,
                                           const struct attachment *attachment);
bool project_has_csharp_class(struct scene_tree *tree, struct str name);
/* Whether the class is that script's, or has it among its bases. */
bool class_extends(const struct script_class *class, const struct file *script);
/* The class of the chain that declares the member, or null. Accepts a null class. */
const struct script_class *class_declaring(const struct script_class *class, struct str name,
                                           unsigned kinds);

/* runtime_changes.c and project_names.c */
/* The effects of all the project's scripts; without those of add-ons, if `skips_add_ons`. */
unsigned project_effects(struct scene_tree *tree, bool skips_add_ons);
/* Whether code may give a node of this file a script. An add-on does that only to its own. */
bool project_sets_scripts_in(struct scene_tree *tree, const struct file *file);
/* Whether some script has `other.name = value`, for the name with this godot_name_hash. */
bool project_assigns(struct scene_tree *tree, uint32_t name);
/* Those of the scripts on the nodes of one scene, with its instances. */
unsigned scenes_effects_in(struct scene_tree *tree, const struct file *scene);
/* Whether native code, or a part of the project that we cannot see, may bring further classes. */
bool project_has_unseen_classes(struct scene_tree *tree);
/* The classes of the project that have a member of this name; null if there is none. */
const struct declarer *project_declarers(struct scene_tree *tree, struct str name);

static inline bool project_declares(struct scene_tree *tree, struct str name)
{
    return project_declarers(tree, name);
}

/* The same for the str_hash of a name. */
bool project_declares_hash(struct scene_tree *tree, uint64_t hash);
/* Whether a scene or code gives some node this name. The nodes of models are left out. */
bool project_has_node(struct scene_tree *tree, struct str name);
/* Whether some node of the first name may have a child of the second. Likewise. */
bool project_has_child(struct scene_tree *tree, struct str parent, struct str child);
bool project_has_model(struct scene_tree *tree);
/* Where code emits a signal of this name: one place for each number of arguments. */
const struct emitter *project_emitters(struct scene_tree *tree, struct str signal);
/* The roots of the scenes whose root has this name. */
place_list project_scenes_named(struct scene_tree *tree, struct str name);
/* Whether some scene's nodes could not be read, or a scene that is needed is gone. */
bool project_has_unread_scene(struct scene_tree *tree);
bool project_has_lost_script(struct scene_tree *tree);
/* Whether a script that has this member may be one that code attaches to a node. */
bool code_may_attach(struct scene_tree *tree, struct str member);
/* Whether some script gives a node this name. */
bool code_gives_name(struct scene_tree *tree, struct str name);
/* Whether code may instantiate a scene whose root has this name. */
bool code_may_spawn(struct scene_tree *tree, struct str name);

/* globals.c: whether the game names a class or an autoload that we cannot see into. */
bool project_has_unknown_global(struct scene_tree *tree);

/* renaming.c */
/* Notes that one reference stands for both symbols, so that neither can be renamed alone. */
void scenes_note_shared(struct scene_tree *tree, const struct symbol *a, const struct symbol *b);
struct str godot_why_not_renamed(const struct view *view, const struct symbol *symbol,
                                 struct str name);

#endif
