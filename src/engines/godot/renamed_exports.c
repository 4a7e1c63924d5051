/*
 * A value that a scene or resource holds under the old name of an exported variable. The engine
 * drops it without a word, and the next save loses it for good.
 *
 * The value of a variable that was removed does no harm. So the script must have an heir to the
 * name: one that is spelt nearly alike, or under --since one that the same change added.
 */
#include "engines/godot/classes.h"
#include "engines/godot/exported_values.h"
#include "engines/godot/resolve.h"

enum {
    MOST_COMPARISONS = 2000000 /* of an old name with a member; past them we say nothing */
};

struct check {
    struct scene_tree *tree;
    struct arena arena;
    struct index reported; /* a file, a script and a name */
    size_t comparisons;
};

/* The script as it was, if it exported the name then; else null. */
static const struct godot_script *former_exporter(const struct view *view, const struct file *file,
                                                  struct str name)
{
    const struct file *then = graph_former_file(view->graph, file);
    const struct godot_script *script = godot_facts_of(view, then)->script;

    return script && file->kind == KIND_SCRIPT && script_member_named(script, name, SCRIPT_EXPORT)
               ? script
               : NULL;
}

/* An object that has a value under the new name has been seen to. */
static const struct script_member *find_heir(struct check *c, const struct script_class *class,
                                             const struct exported_value *values, struct str old)
{
    const struct godot_script *before = former_exporter(c->tree->view, class->file, old);
    struct str plain = godot_plain_name(&c->arena, old);

    for (size_t i = 0; i < class->script->members.count && c->comparisons++ < MOST_COMPARISONS;
         i++) {
        const struct script_member *member = &class->script->members.items[i];

        if (member->kind == SCRIPT_EXPORT &&
            (str_eq(godot_plain_name(&c->arena, member->name), plain) ||
             (before && !script_member_named(before, member->name, ANY_MEMBER) &&
              str_eq(script_type_of(before, old), script_type_of(class->script, member->name)))) &&
            !exported_value_named(values, member->name))
            return member;
    }
    return NULL;
}

void godot_report_renamed_value(const struct view *view, const struct file *file,
                                const struct exported_value *value, const struct file *script,
                                struct str heir)
{
    bool is_shader = script->kind == KIND_SHADER;
    struct finding finding = {
        .rule = RULE_STALE_REFERENCE,
        .path = file->entry->path,
        .span = value->span,
        .target = value->name,
        .cause = str_format(view->arena, "%s\n%s", script->entry->path.ptr, value->name.ptr),
        .message = str_format(
            view->arena, "'%s' no longer %s '%s', so this value is lost if that is now called '%s'",
            script->entry->name.ptr, is_shader ? "has the uniform" : "exports", value->name.ptr,
            heir.ptr),
        .help = str_format(view->arena,
                           "write '%s' for it throughout this file, in a text editor, before Godot "
                           "saves the file again",
                           heir.ptr),
    };

    index_add(view->arena, &scenes_of(view)->heirs, heir_hash(file, heir));
    finding_relate(view->arena, &finding,
                   (struct related){script->entry->path, WHOLE_FILE,
                                    is_shader ? STR("the shader") : STR("the script")});
    view_report(view, &finding);
}

/* A script's `_set` may take the old name over. */
static void check_object(struct check *c, const struct file *file, const struct script_class *class,
                         const struct exported_value *values)
{
    const struct view *view = c->tree->view;

    if (!class || class->is_open || c->comparisons >= MOST_COMPARISONS)
        return;
    for (const struct exported_value *value = values; value; value = value->next) {
        if (value->is_empty || class_declaring(class, value->name, ANY_MEMBER) ||
            class_declaring(class, STR("_set"), SCRIPT_METHOD) ||
            class_declaring(class, STR("_Set"), SCRIPT_METHOD) ||
            (!view->graph->base && engine_has_member(view->settings, value->name)))
            continue;
        for (const struct script_class *part = class; part; part = part->base) {
            const struct script_member *heir = find_heir(c, part, values, value->name);

            if (heir &&
                (!engine_has_member(view->settings, value->name) ||
                 former_exporter(view, part->file, value->name)) &&
                index_add(&c->arena, &c->reported,
                          str_hash(value->name, hash_pointer(file) + (uintptr_t)part)))
                godot_report_renamed_value(view, file, value, part->file, heir->name);
        }
    }
}

void godot_check_renamed_exports(const struct view *view)
{
    struct check c = {scenes_of(view)};

    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct godot_facts *facts = godot_facts_of(view, file);

        for (size_t k = 0; facts->scene && k < facts->scene->node_count; k++) {
            const struct scene_node *node = &facts->scene->nodes[k];

            scenes_begin(c.tree);
            if (node->values)
                check_object(&c, file,
                             scenes_find_node(c.tree, (struct node_place){file, node->path}).script,
                             node->values);
        }
        for (const struct scripted_resource *r = facts->scripted; r; r = r->next)
            check_object(
                &c, file,
                scenes_class_of_file(c.tree, file_reading(file, view->part)->links[r->script].to),
                r->values);
    }
    arena_free(&c.arena);
}
