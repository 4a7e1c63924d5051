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

/* One step, after any `func` was pasted in. */
struct step {
    const struct node *command;
    const struct node *arguments; /* a list, or it gives none */
    struct span pasted_from;
};

/* The forms that fit. Between several, the engine goes by what the first argument names. */
struct choice {
    const struct form *forms[MOST_FORMS];
    size_t count;
};

/* A bound of 0 is none. With an unknown engine, what came after the floor is available too. */
bool sosage_is_available(const struct settings *settings, unsigned since, unsigned before);
/* The warning for such a later thing. `what` precedes the text of `at`: "the menu". */
void sosage_warn_if_later(struct context *c, const struct node *at, unsigned since,
                          const char *what);
struct choice sosage_choose_forms(const struct settings *settings, const struct step *step);
/* For a step that fits no form. */
void sosage_reject_step(struct context *c, const struct step *step);
const struct sense *sosage_sense_at(const struct form *form, size_t index);

/* Checks the step against its forms, and states what it names. */
void sosage_read_step(struct context *c, const struct step *step);
/* `origin` may be null. */
void sosage_read_load(struct context *c, const struct node *room, const struct node *origin);

#endif
