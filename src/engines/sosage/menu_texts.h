/* The entries of `text` in init.yaml that the engine fetches (Menu*.cpp, Interface*.cpp). */
#ifndef ENGINES_SOSAGE_MENU_TEXTS_H
#define ENGINES_SOSAGE_MENU_TEXTS_H

#include "engines/sosage/model.h"

struct menu_texts {
    const char *ids; /* with a space between */
    bool needs_icon;
    enum feature feature;
    unsigned since, before; /* 0 for no bound */
};

/* The next row after `row` that applies in `version`, or the first for null. Null at the end. */
const struct menu_texts *sosage_next_menu_texts(const struct menu_texts *row, unsigned version);

#endif
