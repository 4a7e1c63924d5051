/*
 * A value that a material holds under the old name of its shader's uniform, which the engine drops.
 *
 * The value of a uniform that was removed does no harm. So this needs --since, and a shader in
 * which one new uniform stands where the old one stood.
 */
#include "engines/godot/exported_values.h"
#include "engines/godot/resolve.h"

static str_list uniforms_of(struct arena *arena, const struct facts *shader)
{
    str_list names = {0};

    for (size_t i = 0; shader && i < shader->definition_count; i++)
        if (shader->definitions[i].key.space == &godot_uniforms)
            LIST_ADD(arena, &names, shader->definitions[i].key.text);
    return names;
}

static struct map set_of(struct arena *arena, str_list names)
{
    struct map set = {0};

    for (size_t i = 0; i < names.count; i++)
        map_add(arena, &set, names.items[i]);
    return set;
}

/* The new name of each renamed uniform, by its old one. */
static struct map find_renames(const struct view *view, struct arena *arena,
                               const struct file *shader)
{
    str_list now = uniforms_of(arena, view_facts(view, shader));
    str_list then = uniforms_of(arena, view_facts(view, graph_former_file(view->graph, shader)));
    struct map present = set_of(arena, now);
    struct map former = set_of(arena, then);
    struct map renames = {0};

    for (size_t i = 0; now.count == then.count && i < now.count; i++)
        if (!map_get(&present, then.items[i]) && !map_get(&former, now.items[i]))
            *map_place(arena, &renames, then.items[i]) = &now.items[i];
    return renames;
}

struct check {
    const struct view *view;
    struct arena arena;
    struct index renames; /* by the shader */
};

static void check_material(struct check *c, const struct file *file,
                           const struct scripted_resource *material)
{
    const struct file *shader = file_reading(file, c->view->part)->links[material->script].to;

    if (!shader || shader->kind != KIND_SHADER)
        return;
    void **renames = index_place(&c->arena, &c->renames, hash_pointer(shader), NULL, NULL);
    if (!*renames) {
        struct map found = find_renames(c->view, &c->arena, shader);

        *renames = arena_copy(&c->arena, &found, 1, sizeof found);
    }
    for (const struct exported_value *value = material->values; value; value = value->next) {
        const struct str *heir = map_get(*renames, value->name);

        if (heir && !value->is_empty && !exported_value_named(material->values, *heir))
            godot_report_renamed_value(c->view, file, value, shader, *heir);
    }
}

void godot_check_renamed_uniforms(const struct view *view)
{
    struct check c = {view};

    for (size_t i = 0; view->graph->base && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        for (const struct scripted_resource *r = godot_facts_of(view, file)->scripted; r;
             r = r->next)
            check_material(&c, file, r);
    }
    arena_free(&c.arena);
}
