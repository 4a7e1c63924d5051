/* The parts of the resolver for names, and the checks that read the linked graph. */
#ifndef ENGINES_SOSAGE_LOOKUP_H
#define ENGINES_SOSAGE_LOOKUP_H

#include "engines/sosage/world.h"

/* A reference that is being resolved. */
struct name_lookup {
    const struct link *link;
    const struct use *use;
    struct viewpoint viewpoint;
    const struct symbol *owner; /* of a member */
};

/* Checks what a step demands of the names that were found. */
void sosage_check_names(struct world *world);
/* Passes on each name that would be right. */
void sosage_list_visible(const struct world *world, const struct name_lookup *lookup,
                         name_taker *take, void *context);

/* Whether a fault that is reported elsewhere may be why nothing in scope has the name. */
bool sosage_may_be_hidden(const struct world *world, const struct name_lookup *lookup);
struct resolution sosage_explain_miss(const struct world *world, const struct name_lookup *lookup);
/* A definition with a wanted trait that is not in scope, or null. */
const struct symbol *sosage_find_elsewhere(const struct world *world,
                                           const struct name_lookup *lookup);

/* Whether sosage_check_requirement has anything to check. */
bool sosage_has_requirement(const struct world *world, const struct sense *sense);
/* For a name that was found. */
void sosage_check_requirement(struct world *world, const struct name_lookup *lookup);

/* What no single reference shows: rooms that nothing loads, phone numbers, translated images. */
void sosage_check_game(struct world *world);
/* The translations of images, and the files that were not read. */
void sosage_derive_game(const struct world *world, struct derivation *out);
/* The menus' texts, and what else the engine fetches by a name of its own. */
void sosage_check_features(struct world *world);

#endif
