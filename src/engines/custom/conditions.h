/* `unsure-if` and `unverified-if`: the circumstances in which a miss proves nothing. */
#ifndef ENGINES_CUSTOM_CONDITIONS_H
#define ENGINES_CUSTOM_CONDITIONS_H

#include "engines/custom/learner.h"
#include "engines/custom/values.h"

/* Reads both keys of a reference's entry. The rule has its `values` and templates already. */
void learn_conditions(struct learner *l, const struct node *entry, struct reference_rule *rule);

/* Whether some condition asks about the file at this path from the project's root. */
bool conditions_ask_about(const struct lessons *lessons, struct str path);
/* One bit for each condition that the file meets. */
uint64_t conditions_met_by(struct source_file *file);
/* The `detail` that a reference of this rule needs for its conditions, or null. */
const void *conditions_detail(struct source_file *file, const struct reference_rule *rule,
                              const struct value *value);

/* Whether the tree that `--since` names has a file at one of the link's paths. */
bool base_had_target(const struct view *view, const struct link *link);

/* For each condition, the first file that meets it, or null. */
const struct file *const *conditions_find_witnesses(const struct view *view);
/* Softens `miss` as the first of the rule's conditions that holds says. */
struct resolution conditions_apply(const struct view *view, const struct file *const *witnesses,
                                   const struct link *link, const struct reference_rule *rule,
                                   struct resolution miss);

#endif
