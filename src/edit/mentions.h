/*
 * What the parts of follow_mentions share. mentions.c decides which mentions a move breaks,
 * mentions_rewrite.c rewrites the certain ones, and mentions_unread.c weighs what was not searched.
 */
#ifndef EDIT_MENTIONS_H
#define EDIT_MENTIONS_H

#include "edit/mover.h"
#include "search/search.h"

/* The search in one project. */
struct mention_check {
    struct mover *mover;
    const struct graph *before, *after;
    bool finds_scenes_by_name; /* see struct engine */
    struct arena arena;
    entry_list moved_files;     /* without sidecars */
    struct index named_folders; /* a set of those at which some text starts a path */
    struct index referenced;    /* a set of the files that a reference names one by one */
};

static inline struct str moved_path(struct mention_check *c, const struct entry *entry)
{
    return edit_new_path(&c->arena, c->mover->edit, entry->path);
}

/* Whether the game may ask for the file by its name alone, which no reference would show. */
bool is_loaded_by_name(const struct mention_check *c, const struct entry *entry);

/* Makes a MATCH_PATH lead where it did. Gives null, or why it cannot be done for certain. */
const char *rewrite_mention(struct mention_check *c, const struct occurrence *found);

void check_unread_content(struct mention_check *c, const struct name_search *search);

#endif
