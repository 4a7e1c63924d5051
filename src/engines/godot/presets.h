/* What each export preset puts in its pack, after editor_export_platform.cpp. */
#ifndef ENGINES_GODOT_PRESETS_H
#define ENGINES_GODOT_PRESETS_H

#include "engines/godot/godot.h"

/* The preset's `export_filter`. */
enum export_mode {
    EXPORT_ALL,
    EXPORT_LISTED, /* the listed files, and what they depend on */
    EXPORT_ALL_BUT_LISTED,
};

/* One glob of `include_filter` or `exclude_filter`. */
struct export_filter {
    struct str glob;
    struct span span;
};

typedef LIST(struct export_filter) export_filter_list;

struct export_preset {
    struct str name;
    struct span mode_span;
    enum export_mode mode;
    export_filter_list includes, excludes;
    struct map listed; /* paths in the tree */
    bool compiles_scripts;
    struct span no_extensions; /* for the web, the option that leaves out their support */
    const struct export_preset *next;
};

/* exports.c: whether a pack holds only what the importer made of the file. */
bool godot_is_replaced_by_import(const struct view *view, const struct file *file);

/* listings.c */
void godot_index_listings(struct word_sieve *sieve);
void godot_read_listings(struct reader *r, struct script_code script);
/* For a script that an exported game runs. Returns whether it reported a listing. */
bool godot_check_listings(const struct view *view, const struct export_preset *preset,
                          const struct file *script);

/* held_data.c */
struct held_data {
    const struct file *file;
    struct span span; /* of its path, or of a pattern that it matches */
};

typedef LIST(struct held_data) held_data_list;

held_data_list godot_find_held_data(struct arena *arena, const struct view *view,
                                    const struct file *script);

#endif
