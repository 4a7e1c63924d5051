/* Finds the constant that a term of a sum names, in its own script or in another. */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"
#include "engines/godot/sums.h"

static void index_csharp_constants(const struct view *view, struct map *index)
{
    for (size_t i = 0; i < view->graph->readings.count; i++) {
        const struct file *file = view->graph->readings.items[i]->file;
        const struct godot_facts *facts = godot_facts_of(view, file);

        for (size_t k = 0; k < facts->shared_constants.count; k++) {
            struct found_constant found = {facts->shared_constants.items[k], file};
            void **place = map_place(view->arena, index, found.constant->name);

            /* Classes of one name may be in different namespaces. */
            if (*place)
                found.constant = NULL;
            *place = arena_copy(view->arena, &found, 1, sizeof found);
        }
    }
}

static struct found_constant find_csharp_constant(const struct view *view, const struct term *term)
{
    struct map *index = &((struct godot_cache *)view->cache)->csharp_constants;

    /* The empty key marks the map as filled. */
    if (map_add(view->arena, index, STR("")))
        index_csharp_constants(view, index);
    const struct found_constant *found = map_get(
        index, str_format(view->arena, "%.*s.%.*s", STR_ARG(term->owner), STR_ARG(term->text)));
    return found ? *found : (struct found_constant){0};
}

/* The code that asks may be that of an inner class or a built-in script, with a base of its own. */
static const struct file *only_base_of(const struct view *view, const struct file *file)
{
    const struct godot_script *script = godot_facts_of(view, file)->script;

    return script && file->kind == KIND_SCRIPT && !script->has_inner_class && !script->is_malformed
               ? script_base_file(view, file, script)
               : NULL;
}

static struct found_constant find_in_chain(const struct view *view, const struct file *script,
                                           struct str name)
{
    for (unsigned depth = 0; script && depth < MOST_BASES; depth++) {
        const struct constant *constant = map_get(&godot_facts_of(view, script)->constants, name);

        if (constant)
            return (struct found_constant){constant, script};
        script = only_base_of(view, script);
    }
    return (struct found_constant){0};
}

/* An autoload is a script, or a scene with one on its root. */
static const struct file *script_of_autoload(const struct view *view, const struct symbol *autoload)
{
    struct scene_tree *tree = scenes_of(view);

    scenes_begin(tree);
    const struct file *file = scenes_autoload_file(tree, autoload);
    const struct indexed_scene *indexed = scenes_index(tree, file);
    if (!indexed)
        return file && file->kind == KIND_SCRIPT ? file : NULL;
    const struct attachment *script =
        indexed->scene->node_count ? indexed->scene->nodes->script : NULL;
    return script && script->reference >= 0 ? indexed->links[script->reference].to : NULL;
}

/* The script that a name before a dot stands for, or null. */
static const struct file *find_owner(const struct view *view, const struct file *script,
                                     struct str name)
{
    const struct constant *alias = find_in_chain(view, script, name).constant;

    if (alias)
        return alias->script.len ? graph_file_at(view->graph, alias->script) : NULL;
    const struct symbol *class =
        graph_lookup(view->graph, (struct key){&godot_classes, .text = name});
    if (class)
        return class->next ? NULL : class->file;
    const struct symbol *autoload =
        graph_lookup(view->graph, (struct key){&godot_autoloads, .text = name});
    return autoload && str_is(autoload->definition->value, "*") ? script_of_autoload(view, autoload)
                                                                : NULL;
}

struct found_constant godot_find_constant(const struct view *view, const struct file *script,
                                          const struct term *term)
{
    if (!path_has_extension(script->entry->name, ".cs"))
        return find_in_chain(view, term->owner.len ? find_owner(view, script, term->owner) : script,
                             term->text);
    if (term->owner.len)
        return find_csharp_constant(view, term);
    return (struct found_constant){map_get(&godot_facts_of(view, script)->constants, term->text),
                                   script};
}
