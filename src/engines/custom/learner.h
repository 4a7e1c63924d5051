/* The small parts that the entries of assetlint.yaml are made of. Each accepts a null node. */
#ifndef ENGINES_CUSTOM_LEARNER_H
#define ENGINES_CUSTOM_LEARNER_H

#include "engines/custom/lessons.h"

struct learner {
    struct config_reader *r;
    struct arena *arena;
    struct lessons *lessons;
    const struct preset_use *preset; /* the one that is being read, or null */
    size_t entry;                    /* the line of the entry that is being read */
};

/* Returns the number of the new line. */
size_t learn_line(struct learner *l, enum line_type type, struct span span, struct str text);
/* Starts an entry, which its globs name. Returns its line. */
size_t learn_entry(struct learner *l, const struct node *globs, const char *key,
                   struct file_set *set);
void learn_globs(struct learner *l, const struct node *globs, struct file_set *set);

/* The value of a key that `what` must have. */
const struct node *learn_required(struct learner *l, const struct node *map, const char *key,
                                  const char *what);
bool learn_flag(struct learner *l, const struct node *map, const char *key);
/* Which of `words` it is, from 0; `absent` if it is absent or wrong. */
unsigned learn_choice(struct learner *l, const struct node *node, const char *words,
                      const char *what, unsigned absent);
const struct jsonpath *learn_selector(struct learner *l, const struct node *node,
                                      enum format format);
const struct regex *learn_pattern(struct learner *l, const struct node *node);
/* One text, or a list of them. */
str_list learn_words(struct learner *l, const struct node *words, const char *what);

#define EXTRACTOR_KEYS "at regex skip keys ending after argument joined"
/* From the EXTRACTOR_KEYS. */
struct extractor learn_extractor(struct learner *l, const struct node *map, enum format format);
/* From one value: a selector, or in `text` a pattern. */
struct extractor learn_field(struct learner *l, const struct node *node, enum format format);

/* The kind of name that `name` means. It is made at its first use. */
struct id_kind *learn_id(struct learner *l, const struct node *name);
/* Each adds one item of its list to `file`. */
void learn_define(struct learner *l, const struct node *entry, struct file_rule *file);
void learn_reference(struct learner *l, const struct node *entry, struct file_rule *file);

/* Where a list is expected, one value stands for a list of one. */
size_t count_of_items(const struct node *node);
const struct node *item_of(const struct node *node, size_t index);

#endif
