/* Writes the game's own names into globs, selectors, patterns and YAML, where they stay text. */
#ifndef LEARN_SPELL_H
#define LEARN_SPELL_H

#include "base/buffer.h"

struct str glob_literal(struct arena *arena, struct str text);
/* That one file or folder. */
struct str glob_exactly(struct arena *arena, struct str path);
/* Every file of that extension below `folder`. */
struct str glob_below(struct arena *arena, struct str folder, struct str extension);
/* Whether one of the globs matches `path`, or a file of that extension below it. */
bool globs_reach(struct arena *arena, const str_list *globs, struct str path, struct str extension);
struct str regex_literal(struct arena *arena, struct str text);
/* ".name", or "['odd name']". */
struct str selector_step(struct arena *arena, struct str key);
void add_yaml_text(struct buffer *out, struct str text);
/* Whether it is valid UTF-8 with no character that a terminal or YAML would mind. */
bool is_plain_text(struct str text);

/* The deepest folder that holds both `folder` and `path`. */
struct str folder_around(struct str folder, struct str path);
/* Its first name. A glob that starts there also covers the folders that a game adds later. */
struct str top_folder(struct str folder);

#endif
