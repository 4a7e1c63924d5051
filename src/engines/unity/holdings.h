/* Whether the file that a GUID names holds an object, by itself or in a prefab that it nests. */
#ifndef ENGINES_UNITY_HOLDINGS_H
#define ENGINES_UNITY_HOLDINGS_H

#include "engines/unity/document.h"
#include "engines/unity/models.h"

/* What has been worked out so far. Set `view`, and free `arena` at the end. */
struct holdings {
    const struct view *view;
    struct arena arena;
    /* By the symbol of the GUID, which for a model may be the base's. */
    struct index prefabs, models;
    struct index held, lacked; /* what has been asked of nested prefabs, by its answer */
    LIST(struct nested_question) queue;
    size_t steps;
};

/* holdings.c */
/* Null where any id may be right: in a binary file, or one that makes its ids as it is imported. */
const struct unity_document *unity_listed_objects(const struct view *view, const struct file *file);
/* False only if the file lists its objects, and has none with that id. */
bool unity_may_hold(struct holdings *h, const struct symbol *symbol, int64_t id);

/* What is known of an object that a model lacks. */
struct model_loss {
    struct model_object object;
    struct str successor; /* see unity_model_successor */
    bool was_in_base;
};

/* Whether the symbol stands for a model that surely lacks `loss->object`: see unity_model_lacks. */
bool unity_find_model_loss(struct holdings *h, const struct symbol *symbol,
                           struct model_loss *loss);

/* model_uses.c: the link has a symbol. */
void unity_check_model_use(struct holdings *h, const struct link *link);

/* stripped.c */
void unity_check_stripped(struct holdings *h, const struct file *file);

#endif
