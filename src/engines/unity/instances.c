/* Where the game has instances of each prefab, which may fill in what that prefab leaves empty. */
#include "engines/unity/empty_fields.h"
#include "engines/unity/evidence.h"

static void add_instances(const struct view *view, struct unity_instances *all,
                          struct unity_place place)
{
    for (size_t i = 0; i < place.document->instances.count; i++) {
        place.object = &place.document->objects[place.document->instances.items[i]];
        const struct file *prefab = unity_script_file(view, place.file, place.object);

        if (!prefab)
            continue;
        void **first = index_place(view->arena, &all->by_prefab, hash_pointer(prefab), NULL, NULL);
        *first = arena_copy(view->arena, &(struct unity_instance){place, *first}, 1,
                            sizeof(struct unity_instance));
    }
}

const struct unity_instances *unity_instances_of(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct evidence *e = view->cache;

    if (e->instances)
        return e->instances;
    e->instances = ARENA_NEW(view->arena, struct unity_instances);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!(file->kind & (KIND_SCENE | KIND_PREFAB)) ||
            !(graph->slice || unity_is_in_game(view, file)))
            continue;
        const struct unity_document *document = unity_document_of(view, file);
        if (document)
            add_instances(view, e->instances, (struct unity_place){file, document});
        e->instances->has_blind_spot |= !graph->slice && (!document || document->is_binary);
    }
    return e->instances;
}

const struct unity_instance *unity_first_instance(const struct unity_instances *all,
                                                  const struct file *prefab)
{
    return index_get(&all->by_prefab, hash_pointer(prefab), NULL, NULL);
}
