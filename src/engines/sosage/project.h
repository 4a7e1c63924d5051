/* Finds Sosage games, and works out the layout, the versions and the files of one. */
#ifndef ENGINES_SOSAGE_PROJECT_H
#define ENGINES_SOSAGE_PROJECT_H

#include "engines/sosage/conversions.h"

void sosage_detect(struct detection *detection, const struct entry *folder);
const void *sosage_configure(struct plan *plan);

/* Fills in the layout and the versions, and reports where they disagree. `init` may be null. */
void sosage_settle_versions(struct plan *plan, const struct node *init, struct settings *settings);
/* The warning for what came after the floor. Its path and span are the caller's to set. */
struct finding sosage_later_feature(struct arena *arena, struct str feature, unsigned since);

/* The engine's root node: the last mapping that ends in the file. Null if there is none. */
const struct node *sosage_root_of(const struct node *documents);

#endif
