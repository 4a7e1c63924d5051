/* The parts of Godot's resolvers, and the indexes that they share. */
#ifndef ENGINES_GODOT_RESOLVE_H
#define ENGINES_GODOT_RESOLVE_H

#include "engines/godot/godot.h"

/* The files that a sum may name, if only its start is known. */
struct folded_pattern {
    const struct file *from;
    struct pattern pattern;
};

/* The view's cache. Each map is filled on first need. */
struct godot_cache {
    struct uid_owners *uid_owners; /* null if every UID that is used is claimed */
    struct map claimants;          /* by UID, the one that wins; and each by its path */
    struct map absent_libraries;
    struct map outputs_by_folded_path;
    struct map files_by_name;
    struct map imported; /* by NAME-MD5, for the names in `hashed_names` */
    struct map hashed_names;
    struct map embedded_images;  /* by a model's path, a set of names */
    struct map csharp_constants; /* by CLASS.NAME */
    struct script_survey *scripts_survey;
    LIST(struct folded_pattern) folded_patterns; /* the resolver for sums adds to it */
    struct scene_tree *scenes;
    struct global_survey *globals;
    struct catalogs *catalogs;
    bool has_sought_unread, has_unread_resource; /* see resource_names.c */
    bool has_sought_themes, has_binary_theme;    /* see themes.c */
};

/* resolve.c */
/* Never null. The second is of the file's .import. Both accept a null file. */
const struct godot_facts *godot_facts_of(const struct view *view, const struct file *file);
const struct godot_facts *godot_import_of(const struct view *view, const struct file *file);

/* settings.c: whether the link is an autoload that a plug-in's code may add anew. */
bool godot_may_be_added_again(const struct view *view, const struct link *link);

/* unknown_uids.c */
/* Works out who may own the UIDs that no file claims. Null if there are none. */
struct uid_owners *godot_find_uid_owners(const struct view *view);
/* For a link whose UID nothing claims. */
struct resolution godot_resolve_unknown_uid(const struct view *view, const struct link *link);

/* collisions.c */
/* Of several files that claim one UID, the one that the engine takes. */
const struct symbol *godot_winning_claimant(const struct view *view, struct key uid);
/* For a link whose UID several files claim. */
struct resolution godot_resolve_collision(const struct view *view, const struct link *link);

/* outputs.c */
/* The definition that says that the importer makes the link's absent path, or null. */
const struct symbol *godot_output_for(const struct view *view, const struct link *link);
struct resolution godot_resolve_output(const struct link *link, const struct symbol *output);
/* For a missing path, which the importer may make in another case. */
struct resolution godot_resolve_miscased_output(const struct view *view, const struct link *link);
/* The file that a key of godot_outputs stands for; null if it was not committed. */
const struct file *godot_file_of_output(const struct view *view, struct str output);
void godot_link_outputs_to_sources(const struct view *view, struct derivation *out);

/* skipped.c */
/* Why the editor's scan never comes to the file; empty if it does. */
struct str godot_why_skipped(const struct view *view, const struct entry *entry);
/* Whether the link leads to a file that the editor skips or does not import; if so, says why. */
bool godot_is_not_loaded(const struct view *view, const struct link *link, struct explanation *why);

/* Each of these three gives whether the link is of its sort, and then fills in the answer. */
/* extracted.c: the target is a texture that the import of a model writes. */
bool godot_resolve_extracted(const struct view *view, const struct link *link,
                             struct resolution *answer);
/* loaders.c: the target exists, and no loader takes it here. */
bool godot_is_refused(const struct view *view, const struct link *link, struct explanation *why);
/* standalone.c: the target is for the project that installs this add-on to supply. */
bool godot_resolve_left_to_host(const struct view *view, const struct link *link,
                                struct resolution *answer);

/* folding.c */
/* The path or UID that a link names, before it is resolved. Empty if it is not known. */
struct str godot_path_of_link(const struct view *view, const struct link *link);

/* optional.c */
bool godot_is_preload(const struct site *site);
/* Whether the file is only needed when a line of code runs. */
bool godot_is_run_time(const struct site *site);
/* Whether a file that could not be parsed is opened by a script, and never loaded as a resource. */
bool godot_is_only_opened(const struct view *view, const struct file *file);
/* Whether the game does without the link's target, as far as its scripts show. */
bool godot_is_optional(const struct view *view, const struct link *link);
/* For an optional link: whether content holds the missing path, and nothing shows it to be idle. */
bool godot_may_be_needed(const struct view *view, const struct link *link);
/* Whether any script asks if the file exists, or makes it. */
bool godot_is_tested_or_written(const struct view *view, const struct file *file);
/* Whether only a pack that some script loads can have the file. */
bool godot_may_be_in_pack(const struct view *view, const struct link *link);
bool godot_any_script(const struct view *view, enum script_ability ability);

/* edges.c */
/* The one file of the project that has this name; null if there is none, or several. */
const struct file *godot_only_file_named(const struct view *view, struct str name);
/* The first whose path ends so, or null. */
const struct file *godot_file_ending_in(const struct view *view, struct str end);
/* The files that paths built at run time and bare file names may stand for. */
void godot_imply_computed_uses(const struct view *view, struct derivation *out);

#endif
