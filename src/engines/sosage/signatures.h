/* The commands that steps may give, with what each takes (Logic__functions.cpp). */
#ifndef ENGINES_SOSAGE_SIGNATURES_H
#define ENGINES_SOSAGE_SIGNATURES_H

#include "engines/sosage/reading.h"

enum {
    MOST_ARGUMENTS = 5,
    MOST_FORMS = 8 /* of one command */
};

/* One way to give a command. Those of one command stand together, in the order they are tried. */
struct form {
    const char *command;
    const struct sense *senses[MOST_ARGUMENTS];
    unsigned optional;      /* how many of the last may be left out */
    bool repeats;           /* the last may be given any number of times */
    unsigned since, before; /* 0 for no bound */
    enum feature feature;
};

/* They end with a null command. */
extern const struct form sosage_forms[];

extern const struct sense sosage_achievement, sosage_action_name, sosage_speaker;
extern const struct sense sosage_room_name, sosage_origin;

/* What `trigger` opens when no dialog or action has the name. */
struct menus {
    const char *names;
    unsigned since, before;
    enum feature feature;
};

/* Null if no version has it. */
const struct menus *sosage_menu_named(struct str name);

/* One step, after any `func` was pasted in. */
struct step {
    const struct node *command;
    const struct node *arguments; /* a list, or it gives none */
    struct span pasted_from;
};

/* Checks the step against its forms, and states what it names. */
void sosage_read_step(struct context *c, const struct step *step);
/* `origin` may be null. */
void sosage_read_load(struct context *c, const struct node *room, const struct node *origin);

#endif
