#include "engines/unity/hierarchy.h"

struct unity_hierarchy unity_hierarchy_of(struct arena *arena,
                                          const struct unity_document *document)
{
    struct unity_hierarchy h = {arena, document,
                                ARENA_ARRAY(arena, uint32_t, document->object_count),
                                ARENA_ARRAY(arena, uint32_t, document->object_count)};

    for (uint32_t i = 0; i < document->object_count; i++) {
        const struct unity_object *object = &document->objects[i];
        const struct unity_object *parent =
            object->owner ? NULL : unity_parent_of(document, object);

        if (parent) {
            h.next_sibling[i] = h.first_child[parent - document->objects];
            h.first_child[parent - document->objects] = i + 1;
        }
    }
    return h;
}

/* Siblings may share a name, and a name may hold a slash. */
static enum unity_presence descend(const struct unity_hierarchy *h, uint32_t object,
                                   struct str path, struct unity_descent *descent)
{
    enum unity_presence best = CHILD_ABSENT;

    if (path.len < descent->unmatched.len)
        descent->unmatched = path;
    for (uint32_t i = h->first_child[object]; i && best != CHILD_PRESENT;
         i = h->next_sibling[i - 1]) {
        const struct unity_object *child = &h->document->objects[i - 1];
        enum unity_presence found = CHILD_ABSENT;
        struct str rest = path;

        if (descent->steps++ > MOST_STEPS_DOWN)
            return CHILD_UNKNOWN;
        if (!unity_is_game_object(child))
            found = CHILD_UNKNOWN;
        else if (!str_take_prefix(&rest, unity_scalar(h->arena, str_from(child->name))))
            continue;
        else if (!rest.len)
            found = CHILD_PRESENT;
        else if (str_take_prefix(&rest, STR("/")))
            found = descend(h, i - 1, rest, descent);
        best = found > best ? found : best;
    }
    return best;
}

enum unity_presence unity_find_child(const struct unity_hierarchy *hierarchy, int64_t from,
                                     struct str path, struct unity_descent *descent)
{
    const struct unity_object *root = unity_object(hierarchy->document, from);

    descent->unmatched = path;
    return unity_is_game_object(root)
               ? descend(hierarchy, (uint32_t)(root - hierarchy->document->objects), path, descent)
               : CHILD_UNKNOWN;
}
