/*
 * Merges the references that a person would write as one: those with the same templates that differ
 * only in their keys, endings, folders or files. A merged rule never selects a value that neither
 * of its parts did, since nothing is known about such a value.
 */
#include "learn/study.h"

static bool is_subset(const str_list *part, const str_list *whole)
{
    for (size_t i = 0; i < part->count; i++)
        if (!list_has(whole, part->items[i]))
            return false;
    return true;
}

static bool is_same_set(const str_list *a, const str_list *b)
{
    return a->count == b->count && is_subset(a, b);
}

static bool has_source(const struct inferred_reference *inferred, struct rule_source source)
{
    for (size_t i = 0; i < inferred->sources.count; i++)
        if (inferred->sources.items[i].type == source.type &&
            str_eq(inferred->sources.items[i].scope, source.scope))
            return true;
    return false;
}

static bool has_same_sources(const struct inferred_reference *a, const struct inferred_reference *b)
{
    for (size_t i = 0; i < a->sources.count; i++)
        if (!has_source(b, a->sources.items[i]))
            return false;
    return a->sources.count == b->sources.count;
}

static bool is_compatible(const struct inferred_reference *a, const struct inferred_reference *b)
{
    return a->templates.count && b->templates.count && a->format == b->format &&
           a->strictness == b->strictness && a->is_joined == b->is_joined &&
           a->argument == b->argument && str_eq(a->prefix, b->prefix) &&
           a->specificity == b->specificity && !a->endings.count == !b->endings.count &&
           (a->specificity == BY_NAME || str_eq(a->selector, b->selector)) &&
           (is_subset(&a->templates, &b->templates) || is_subset(&b->templates, &a->templates));
}

/* Whether the files of `a` have no value with an ending that only `b` selects. */
static bool gains_nothing(const struct inferred_reference *a, const struct inferred_reference *b)
{
    for (size_t i = 0; i < a->sources.count; i++)
        for (size_t k = 0; k < b->endings.count; k++)
            if (!list_has(&a->endings, b->endings.items[k]) &&
                !has_source(b, a->sources.items[i]) &&
                map_get(&a->sources.items[i].type->endings, b->endings.items[k]))
                return false;
    return true;
}

static bool can_merge(const struct inferred_reference *a, const struct inferred_reference *b)
{
    bool has_same_keys = is_same_set(&a->keys, &b->keys);

    if (!is_compatible(a, b))
        return false;
    if (has_same_sources(a, b))
        return has_same_keys || is_same_set(&a->endings, &b->endings);
    return has_same_keys && is_same_set(&a->folders, &b->folders) && gains_nothing(a, b) &&
           gains_nothing(b, a);
}

static void add_all(struct arena *arena, str_list *list, const str_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        list_add_once(arena, list, more->items[i]);
}

static void merge(struct arena *arena, struct inferred_reference *into,
                  const struct inferred_reference *other)
{
    for (size_t i = 0; i < other->sources.count; i++)
        if (!has_source(into, other->sources.items[i]))
            LIST_ADD(arena, &into->sources, other->sources.items[i]);
    add_all(arena, &into->keys, &other->keys);
    add_all(arena, &into->endings, &other->endings);
    add_all(arena, &into->folders, &other->folders);
    add_all(arena, &into->skipped_endings, &other->skipped_endings);
    add_all(arena, &into->keywords, &other->keywords);
    add_all(arena, &into->provided, &other->provided);
    add_all(arena, &into->unsure, &other->unsure);
    add_all(arena, &into->templates, &other->templates);
    for (size_t i = 0; i < other->covered.count; i++) {
        LIST_ADD(arena, &into->covered, other->covered.items[i]);
        LIST_ADD(arena, &into->targets, other->targets.items[i]);
    }
    into->skips_prefixes |= other->skips_prefixes;
    into->skips_numbers |= other->skips_numbers;
    into->skips_markup |= other->skips_markup;
    into->has_titles |= other->has_titles;
    into->ignores_case |= other->ignores_case;
    into->hits += other->hits;
    into->total += other->total;
    if (!into->miss.len)
        into->miss = other->miss;
}

static void merge_all(struct study *study, bool across_files)
{
    inferred_list *references = &study->references;
    size_t kept = 0;

    for (size_t i = 0; i < references->count; i++) {
        struct inferred_reference *inferred = references->items[i];
        size_t k = 0;

        while (k < kept && !((across_files || has_same_sources(references->items[k], inferred)) &&
                             can_merge(references->items[k], inferred)))
            k++;
        if (k < kept)
            merge(study->arena, references->items[k], inferred);
        else
            references->items[kept++] = inferred;
    }
    references->count = kept;
}

void study_merge_references(struct study *study)
{
    merge_all(study, false);
    merge_all(study, true);
}
