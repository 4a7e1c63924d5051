#include "engines/custom/conditions.h"

#define NAME_GROUP "name"

/* YAML's aliases let many references share one condition, which is then tested once. */
static const struct condition *condition_at(struct learner *l, const struct node *node)
{
    const char *what = "a condition";
    struct lessons *lessons = l->lessons;

    for (size_t i = 0; i < lessons->conditions.count; i++)
        if (lessons->conditions.items[i]->source == node)
            return lessons->conditions.items[i];
    if (!config_expect_keys(l->r, node, "match contains undefined because", what))
        return NULL;
    if (lessons->conditions.count == MOST_CONDITIONS) {
        config_fail(l->r, node, STR("give equal ones a YAML anchor, and use its alias"),
                    "there are more than %d conditions", MOST_CONDITIONS);
        return NULL;
    }
    struct condition *condition = ARENA_NEW(l->arena, struct condition);
    const struct node *reason = learn_required(l, node, "because", what);

    config_expect(l->r, reason, NODE_STRING, "'because'");
    *condition = (struct condition){
        .source = node,
        .number = lessons->conditions.count,
        .reason = str_copy(l->arena, node_string(reason)).ptr,
        .contains = learn_pattern(l, config_get(node, "contains")),
        .undefined = learn_id(l, config_get(node, "undefined")),
    };
    config_read_globs(l->r, config_get(node, "match"), &condition->match);
    if (!condition->match.count == !condition->undefined)
        config_fail(l->r, node, STR(""), "%s needs exactly one of 'match' and 'undefined'", what);
    if (condition->contains && !condition->match.count)
        config_fail(l->r, node, STR(""), "'contains' needs 'match'");
    LIST_ADD(l->arena, &lessons->conditions, condition);
    return condition;
}

static void learn_list(struct learner *l, const struct node *nodes, struct reference_rule *rule,
                       condition_list *list)
{
    const struct regex *regex = rule->values.regex;

    if (nodes && !rule->templates.count)
        config_fail(l->r, nodes, STR(""), "a condition needs a reference with 'path'");
    for (size_t i = 0; i < count_of_items(nodes); i++) {
        const struct condition *condition = condition_at(l, item_of(nodes, i));

        if (!condition)
            return;
        LIST_ADD(l->arena, list, condition);
        if (!condition->undefined)
            continue;
        rule->name_group = regex ? regex_group_number(regex, NAME_GROUP) : NOT_FOUND;
        if (rule->name_group == NOT_FOUND)
            config_fail(l->r, item_of(nodes, i), STR("write it like (?<" NAME_GROUP ">\\w+)"),
                        "'undefined' needs a 'regex' with the group '" NAME_GROUP "'");
    }
}

void learn_conditions(struct learner *l, const struct node *entry, struct reference_rule *rule)
{
    learn_list(l, config_get(entry, "unsure-if"), rule, &rule->unsure_if);
    learn_list(l, config_get(entry, "unverified-if"), rule, &rule->unverified_if);
}

bool conditions_ask_about(const struct lessons *lessons, struct str path)
{
    for (size_t i = 0; i < lessons->conditions.count; i++)
        if (globs_match(&lessons->conditions.items[i]->match, path))
            return true;
    return false;
}

uint64_t conditions_met_by(struct source_file *file)
{
    const condition_list *all = &file->settings->lessons->conditions;
    uint64_t met = 0;

    for (size_t i = 0; i < all->count; i++)
        if (globs_match(&all->items[i]->match, file->path) &&
            source_may_contain(file, all->items[i]->contains))
            met |= UINT64_C(1) << i;
    return met;
}

const void *conditions_detail(struct source_file *file, const struct reference_rule *rule,
                              const struct value *value)
{
    struct span group;

    if (!rule->name_group || !matcher_group(value->matcher, rule->name_group, &group))
        return NULL;
    struct str name = str_copy(file->r->keep, str_slice(value->subject, group.start, group.end));
    return arena_copy(file->r->keep, &name, 1, sizeof name);
}

const struct file *const *conditions_find_witnesses(const struct view *view)
{
    size_t count = ((const struct custom_settings *)view->settings)->lessons->conditions.count;
    const struct file **witnesses = ARENA_ARRAY(view->arena, const struct file *, count);

    for (size_t i = 0; count && i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];
        uint64_t met = source_summary_of(view, reading)->conditions;

        for (size_t k = 0; k < count; k++)
            if (!witnesses[k] && met >> k & 1)
                witnesses[k] = reading->file;
    }
    return witnesses;
}

static bool holds(const struct view *view, const struct file *const *witnesses,
                  const struct link *link, const struct condition *condition)
{
    const struct id_kind *id = condition->undefined;
    const struct str *name = link->reference->detail;

    if (!id)
        return witnesses[condition->number];
    return !name ||
           !graph_lookup(view->graph,
                         (struct key){.space = &id->space, .text = id_key(view->arena, id, *name)});
}

bool base_had_target(const struct view *view, const struct link *link)
{
    const struct graph *base = view->graph->base;
    struct fallback first = first_key(link->reference);
    bool had_target = false;

    for (const struct fallback *key = &first; base && key; key = key->next)
        had_target |= tree_is_file(base->tree, tree_find(base->tree, key->key.text));
    return had_target;
}

/*
 * A target that the base had in its own tree did not come from elsewhere. It may do so now, if the
 * file that gives reason to think so has changed too.
 */
static bool base_disproves(const struct view *view, const struct link *link,
                           const struct file *witness)
{
    const struct graph *base = view->graph->base;
    const struct entry *before =
        base_had_target(view, link) ? tree_find(base->tree, witness->entry->path) : NULL;

    if (!before)
        return false;
    struct arena scratch = {0};
    bool is_unchanged = str_eq(content_text(&scratch, base->tree, before),
                               content_text(&scratch, view->graph->tree, witness->entry));
    arena_free(&scratch);
    return is_unchanged;
}

struct resolution conditions_apply(const struct view *view, const struct file *const *witnesses,
                                   const struct link *link, const struct reference_rule *rule,
                                   struct resolution miss)
{
    for (size_t i = 0; i < rule->unverified_if.count; i++) {
        const struct condition *condition = rule->unverified_if.items[i];

        if (holds(view, witnesses, link, condition))
            return resolved_as(
                view, link, LINK_UNVERIFIED,
                &(struct explanation){
                    .message = str_format(view->arena, "'%.*s' was not checked: %s",
                                          STR_ARG(link->reference->written), condition->reason)});
    }
    for (size_t i = 0; i < rule->unsure_if.count && !miss.explanation; i++) {
        const struct condition *condition = rule->unsure_if.items[i];
        const struct file *witness = witnesses[condition->number];
        struct explanation doubt = {.doubt = condition->reason};

        if (holds(view, witnesses, link, condition) &&
            !(witness && base_disproves(view, link, witness)))
            miss.explanation = arena_copy(view->arena, &doubt, 1, sizeof doubt);
    }
    return miss;
}
