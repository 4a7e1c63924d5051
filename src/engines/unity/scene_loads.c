/* Code that loads a scene through a method of the game's own, or by its number in the build. */
#include "engines/unity/evidence.h"
#include "engines/unity/script.h"

/* By name: the carrier, or `other_method` if some class has one of that name which is none. */
struct unity_relays {
    struct map methods;
};

static const struct unity_member other_method;

bool unity_may_be_relay(struct str method)
{
    return str_contains(method, STR("Scene")) || str_contains(method, STR("Level"));
}

static void add_methods(struct arena *arena, struct map *methods, const struct unity_type *type)
{
    for (uint32_t i = 0; i < type->member_count; i++) {
        const struct unity_member *m = &type->members[i];

        if (m->kind != UNITY_METHOD || !m->parameter_count ||
            !unity_may_be_relay(str_from(m->name)))
            continue;
        void **place = map_place(arena, methods, str_from(m->name));
        if (!*place || !m->names_scene)
            *place = (void *)(m->names_scene ? m : &other_method);
    }
}

bool unity_is_relay(const struct view *view, struct str method)
{
    struct evidence *e = view->cache;
    const struct graph *graph = view->graph;

    if (!e->relays) {
        e->relays = ARENA_NEW(view->arena, struct unity_relays);
        for (size_t i = 0; i < graph->symbols.count; i++)
            if (graph->symbols.items[i]->definition->key.space == &unity_classes)
                for (const struct symbol *s = graph->symbols.items[i]; s; s = s->next)
                    add_methods(view->arena, &e->relays->methods, s->definition->detail);
    }
    const struct unity_member *found = map_get(&e->relays->methods, method);
    return found && found->names_scene;
}

struct resolution unity_resolve_scene_number(const struct view *view, const struct link *link)
{
    size_t count = unity_count_scenes_in_build(view);
    struct str written = link->reference->key.text;
    int64_t number;

    if (!count || !str_to_int(written, &number) || (uint64_t)number < count)
        return (struct resolution){LINK_PROVIDED};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .severity = SEVERITY_WARNING,
            .message = str_format(view->arena,
                                  "the build's last scene has the number %zu, so this call for "
                                  "scene %.*s fails unless a build script adds one",
                                  count - 1, STR_ARG(written)),
            .help = STR("add the scene to the list in the editor's build settings and tick it, or "
                        "load it by its name"),
            .has_known_cause = true,
        });
}
