/*
 * A tree that shows another with some differences, and changes nothing. Describe the differences,
 * then call overlay_finish. The overlay copies all text, and borrows the trees.
 */
#ifndef TREE_OVERLAY_H
#define TREE_OVERLAY_H

#include "tree/tree.h"

/* `side` is null, or a second tree that entries are placed from. */
struct overlay *overlay_new(struct tree *below, struct tree *side);

/* Leaves out what the tree below has at `path`, unless it is placed again. */
void overlay_hide(struct overlay *overlay, struct str path);
/* Shows an entry of either tree, with all that it holds, at a path that is free. */
void overlay_place(struct overlay *overlay, struct str path, const struct entry *entry);
/* Adds an empty folder, or a file that must then be written, at a path that is free. */
void overlay_add(struct overlay *overlay, struct str path, enum entry_type type);
/* Gives other bytes to the file that the overlay shows at `path`. */
void overlay_write(struct overlay *overlay, struct str path, struct str bytes);

/*
 * The tree owns the overlay. Overlays of one tree take its files for unchanged, so every file has a
 * stamp.
 */
struct tree *overlay_finish(struct overlay *overlay);

#endif
