/* Reads the properties that may be a script's. The editor writes those after `script`. */
#include "engines/godot/exported_values.h"

#include "engines/godot/classes.h"

const struct exported_value *exported_value_named(const struct exported_value *values,
                                                  struct str name)
{
    while (values && !str_eq(values->name, name))
        values = values->next;
    return values;
}

static bool is_empty(const struct statement *s)
{
    return s->value.type == VALUE_WORD
               ? str_is(s->value.text, "null")
               : s->value.type != VALUE_STRING && s->leaves.count == 1 &&
                     s->leaves.items[0].type == VALUE_STRING && !s->leaves.items[0].text.len;
}

static void add_value(struct resource *resource, struct str name,
                      const struct exported_value **values)
{
    enum {
        MOST_KEPT = 256 /* of one object, since each look-up goes through them all */
    };
    const struct statement *s = &resource->text.statement;
    struct arena *keep = resource->r->keep;

    if (!str_is_word(name) || resource->value_count++ >= MOST_KEPT)
        return;
    struct exported_value value = {str_copy(keep, name), s->span, is_empty(s), *values};
    *values = arena_copy(keep, &value, 1, sizeof value);
}

/* Most of what a level sets on its instances is the engine's: a position, a size or a flag. */
void resource_read_node_value(struct resource *resource, struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;

    if (node->script || (!node->type.len && (s->leaves.count || is_empty(s) ||
                                             !engine_has_member(resource->r->settings, s->name))))
        add_value(resource, s->name, &node->values);
}

void resource_read_own_value(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    bool is_material = str_is(resource->class_name, "ShaderMaterial");

    if (resource->scripted) {
        struct str name = s->name;

        if (!is_material || str_take_prefix(&name, STR("shader_parameter/")) ||
            str_take_prefix(&name, STR("shader_param/")))
            add_value(resource, name, &resource->scripted->values);
        return;
    }
    if (s->value.type != VALUE_EXTERNAL || !str_is(s->name, is_material ? "shader" : "script"))
        return;
    const struct declaration *script = resource_declaration(resource, s->value);
    if (!script || script->reference < 0)
        return;
    struct godot_facts *facts = godot_facts(resource->r);
    resource->scripted = ARENA_NEW(resource->r->keep, struct scripted_resource);
    *resource->scripted = (struct scripted_resource){script->reference, .next = facts->scripted};
    facts->scripted = resource->scripted;
}
