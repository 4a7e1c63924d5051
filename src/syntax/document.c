#include "syntax/document.h"

const struct member *node_member(const struct node *map, struct str key)
{
    if (!node_is(map, NODE_MAP))
        return NULL;
    for (size_t i = 0; i < map->count; i++) {
        const struct member *member = &map->members[map->last_key_wins ? map->count - 1 - i : i];

        if (str_eq(member->key->text, key))
            return member;
    }
    return NULL;
}

const struct node *node_find(const struct node *map, struct str key)
{
    const struct member *member = node_member(map, key);

    return member ? member->value : NULL;
}

const struct node *node_get(const struct node *map, const char *key)
{
    return node_find(map, str_from(key));
}

size_t node_length(const struct node *list)
{
    return node_is(list, NODE_LIST) ? list->count : 0;
}

const struct node *node_item(const struct node *list, size_t index)
{
    return index < node_length(list) ? list->members[index].value : NULL;
}

struct span node_mark(const struct node *node)
{
    if (!node)
        return WHOLE_FILE;
    if (node_is_scalar(node) && node->span.end > node->span.start)
        return node->span;
    return span_of(node->span.start, node->span.start + 1);
}

const char *node_type_name(enum node_type type)
{
    static const char *const names[] = {
        [NODE_NULL] = "null",   [NODE_BOOL] = "true or false", [NODE_NUMBER] = "a number",
        [NODE_STRING] = "text", [NODE_LIST] = "a list",        [NODE_MAP] = "a mapping",
    };

    return names[type];
}

struct syntax_fault too_deep_at(struct arena *arena, struct span span)
{
    return (struct syntax_fault){
        .span = span,
        .message = str_format(arena, "values are nested more than %d deep", DEEPEST_NESTING),
        .is_limit = true,
    };
}

struct syntax_fault too_many_values(struct arena *arena)
{
    return (struct syntax_fault){
        .message = str_format(arena, "the file holds more than %d values", MOST_VALUES),
        .is_limit = true,
    };
}
