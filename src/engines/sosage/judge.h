/* The checks of the pass over the linked graph. */
#ifndef ENGINES_SOSAGE_JUDGE_H
#define ENGINES_SOSAGE_JUDGE_H

#include "engines/sosage/world.h"

/* A reference that the pass resolves. */
struct question {
    struct link *link;
    const struct use *use;
    struct vantage vantage;
    const struct symbol *owner; /* of a member */
};

/* Binds every name in the file to the definition that is in scope, and reports the rest. */
void sosage_judge_names(struct world *world, const struct file *file);
/* As an engine's `offer_names`. */
bool sosage_offer_for(const struct world *world, const struct link *wanted, name_taker *take,
                      void *context);
/* Passes on each name that would be right. */
void sosage_list_answers(const struct world *world, const struct question *question,
                         name_taker *take, void *context);

/* Whether a fault that is reported elsewhere may be why nothing in scope has the name. */
bool sosage_may_be_hidden(const struct world *world, const struct question *question);
struct finding sosage_describe_miss(struct world *world, const struct question *question);
/* A definition with a wanted trait that is not in scope, or null. */
const struct symbol *sosage_find_elsewhere(const struct world *world,
                                           const struct question *question);

/* For a name that was found. */
void sosage_check_duty(struct world *world, const struct question *question);

/* What no single reference shows: rooms that nothing loads, phone numbers, translated images. */
void sosage_check_game(struct world *world);
/* The menus' texts, and what else the engine fetches by a name of its own. */
void sosage_check_features(struct world *world);

#endif
