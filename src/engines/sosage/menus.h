/* The engine's own menus, and the texts that they need (Menu*.cpp, Interface*.cpp). */
#ifndef ENGINES_SOSAGE_MENUS_H
#define ENGINES_SOSAGE_MENUS_H

#include "engines/sosage/model.h"

/* What `trigger` opens when no dialog or action has the name. */
struct menus {
    const char *names;      /* with a space between */
    unsigned since, before; /* 0 for no bound */
    enum feature feature;
};

/* They end with null names. */
extern const struct menus sosage_menus[];

/* Entries of `text` in init.yaml that the engine fetches. */
struct menu_texts {
    const char *ids; /* with a space between */
    bool needs_icon;
    enum feature feature;
    unsigned since, before; /* 0 for no bound */
};

/* The next row after `row` that applies in `version`, or the first for null. Null at the end. */
const struct menu_texts *sosage_next_menu_texts(const struct menu_texts *row, unsigned version);

#endif
