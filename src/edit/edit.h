/*
 * An edit: a plan of changes to a tree, which is only data until edit_apply.
 *
 * The text edits come first, and so name each file by the path that it has now. Then come the
 * removals, the moves, the new files and last the emptied folders. A folder that a move or a new
 * file needs is implied. All paths are in the tree. An edit with a refusal must not be applied.
 */
#ifndef EDIT_EDIT_H
#define EDIT_EDIT_H

#include "base/map.h"
#include "base/span.h"
#include "syntax/quoting.h"
#include "tree/tree.h"

struct text_edit {
    struct span span; /* in the file's `text` */
    struct str text;
};

struct file_edit {
    struct str path;              /* of the file itself, and never of a link to it */
    struct str bytes;             /* as they were read */
    struct str text;              /* those with UTF-16 decoded */
    LIST(struct text_edit) edits; /* in order, and none overlaps another; never empty in an edit */
    bool is_removed;
};

struct move {
    struct str from, to; /* of a file, or of a folder with all in it */
};

struct whole_file {
    struct str path, bytes;
};

/* Why an edit cannot be made; as a warning, what it may break that the graph does not hold. */
struct refusal {
    struct str path; /* empty if no one file is at fault */
    struct span span;
    struct str message;
};

/* Set `tree`, which it borrows. It owns all else. */
struct edit {
    struct tree *tree;
    struct arena arena;
    LIST(struct file_edit *) files;
    LIST(struct whole_file) removals;
    LIST(struct move) moves;
    LIST(struct whole_file) creations;
    str_list emptied_folders; /* which are removed, the innermost first */
    LIST(struct refusal) refusals, warnings;
    bool may_be_forced; /* the refusals are of harm that the user may accept */

    struct {
        struct map files, by_source, by_target, created;
    } internal;
};

void edit_free(struct edit *edit);
bool edit_is_empty(const struct edit *edit);
/* Returns false. */
PRINTF_LIKE(4, 5)
bool edit_refuse(struct edit *edit, struct str path, struct span span, const char *format, ...);
PRINTF_LIKE(4, 5)
void edit_warn(struct edit *edit, struct str path, struct span span, const char *format, ...);

/* Each of these adds a change, or else a refusal. Adding the same change again does nothing. */
bool edit_replace(struct edit *edit, struct str path, struct span span, struct str text);
/* `span` holds the name `old`, perhaps in quotes. `name` is escaped for `quoting`: see
 * file_quoting. */
bool edit_replace_name(struct edit *edit, struct str path, enum quoting quoting, struct span span,
                       struct str old, struct str name);
bool edit_move(struct edit *edit, struct str from, struct str to);
bool edit_create(struct edit *edit, struct str path, struct str bytes);
bool edit_remove(struct edit *edit, struct str path);

/* The file as the edit has read it, with its text edits so far. Null, and refused, on failure. */
struct file_edit *edit_open(struct edit *edit, struct str path);
/* Whether any of the text at `span` is replaced already. */
bool edit_changes(const struct edit *edit, struct str path, struct span span);
/* Null unless the file at `path` has text edits. */
const struct file_edit *edit_of_file(const struct edit *edit, struct str path);
/* The bytes of the file once it is edited, in the encoding that it had. */
struct str edited_bytes(struct arena *arena, const struct file_edit *file);

/* Where the moves take a path, and where they took it from. */
struct str edit_new_path(struct arena *arena, const struct edit *edit, struct str path);
struct str edit_old_path(struct arena *arena, const struct edit *edit, struct str path);
/* The folders that have to be made, each after its parent. */
str_list edit_new_folders(struct arena *arena, const struct edit *edit);

/* The tree as the edit would leave it. It borrows only the edit's tree. */
struct tree *edit_preview(const struct edit *edit);
/* Takes in `later`, an edit of this one's preview that moves no folder. */
void edit_merge(struct edit *edit, const struct edit *later);

#endif
