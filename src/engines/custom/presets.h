/* The ready configurations of presets/, which are built into the program. */
#ifndef ENGINES_CUSTOM_PRESETS_H
#define ENGINES_CUSTOM_PRESETS_H

#include "base/str.h"

/* Empty if there is none of that name. */
struct str preset_text(struct str name);
/* With a space between. */
const char *preset_names(struct arena *arena);

#endif
