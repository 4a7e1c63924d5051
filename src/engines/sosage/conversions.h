/* How the engine reads numbers, booleans and capitals out of text (conversions.cpp). */
#ifndef ENGINES_SOSAGE_CONVERSIONS_H
#define ENGINES_SOSAGE_CONVERSIONS_H

#include "engines/sosage/model.h"

/* The engine gives the ids of texts and functions a capital, so `ok` and `Ok` are one. */
struct str sosage_capitalize(struct arena *arena, struct str id);
struct str sosage_function_key(struct arena *arena, struct str id);
bool sosage_is_capitalized(struct str id);

/* C's atoi, but that it stays far from overflow. */
int sosage_atoi(struct str text);
bool sosage_is_number(struct str text);

/* Whether a value is not the number or boolean that its sense wants, and the warning if so. */
bool sosage_is_junk(const struct sense *sense, const struct node *value);
struct finding sosage_describe_junk(struct arena *arena, const struct sense *sense,
                                    const struct node *value);

#endif
