/* The parts of the pass over the linked graph. What they keep in `scratch` lasts for the pass. */
#ifndef ENGINES_GODOT_REFINE_H
#define ENGINES_GODOT_REFINE_H

#include "engines/godot/godot.h"

typedef LIST(struct link *) link_list;

/* refine.c */
/* Never null. The second is of the file's .import. Both accept a null file. */
const struct godot_facts *godot_facts_of(const struct pass *pass, const struct file *file);
const struct godot_facts *godot_import_of(const struct pass *pass, const struct file *file);
/* A file's links, by the place of each reference in its facts. */
struct link **godot_links_of(const struct pass *pass, struct arena *arena, struct file *file);

/* claims.c */
/* What the file or its sidecar claims; empty if nothing. Accepts a null file. */
struct str godot_uid_of(const struct pass *pass, const struct file *file);
/* For links whose UID nothing claims. */
void godot_settle_unknown_uids(const struct pass *pass, struct arena *scratch,
                               const link_list *links);

/* collisions.c */
/* For a link whose UID several files claim. `claimants` starts empty, and serves every call. */
void godot_choose_claimant(struct graph *graph, struct link *link, struct map *claimants,
                           struct arena *scratch);

/* outputs.c */
/* Set the first two fields. */
struct outputs {
    const struct pass *pass;
    struct arena *scratch;
    struct map by_folded_path; /* filled on first need */
    bool is_filled;
};

/* Gives whether the importer makes `path`, which is absent. If so, the link leads there. */
bool godot_bind_output(struct outputs *outputs, struct link *link, struct str path);
/* Reports a missing path that the importer makes in another case. */
void godot_check_case_of_output(struct outputs *outputs, struct link *link);
/* The file that a key of godot_outputs stands for; null if it was not committed. */
struct file *godot_file_of_output(const struct pass *pass, struct arena *scratch,
                                  struct str output);
void godot_link_outputs_to_sources(const struct pass *pass, struct arena *scratch);

/* skipped.c */
/* Why the editor's scan never comes to the file; empty if it does. */
struct str godot_why_skipped(struct graph *graph, const struct entry *entry);
/* For a link to a file that the editor skips or does not import. */
void godot_report_not_loaded(const struct pass *pass, struct link *link);

/* instances.c */
void godot_check_instances(const struct pass *pass, struct arena *scratch);

/* edges.c */
/* Adds the edges that no reference states, and binds links to imported files. */
void godot_add_edges(const struct pass *pass, struct arena *scratch, const link_list *imported);

#endif
