/*
 * While a name is being typed its file seldom parses, and an empty name is no reference. These are
 * texts to read in the buffer's place, in which the engine may find the reference that is meant.
 */
#ifndef LSP_TRIALS_H
#define LSP_TRIALS_H

#include "base/span.h"
#include "base/str.h"

/* The text is `head`, `filling` and `tail`. */
struct trial {
    struct str head, filling, tail;
    /* What the end of `head` stands for in the buffer. The two are alike just before it. */
    size_t anchor;
    /* Where the name ends in the buffer; if 0, as far after `anchor` as it reaches into `tail`. */
    size_t end;
};

typedef LIST(struct trial) trial_list;

/* The likeliest first. `good` is the last text that parsed, and may be `text` itself or empty. */
trial_list make_trials(struct arena *arena, struct str text, size_t cursor, struct str good);

#endif
