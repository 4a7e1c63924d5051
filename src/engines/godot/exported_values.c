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

/* The statement names the script or the shader. Null unless that is a file of its own. */
static struct scripted_resource *begin_values(struct resource *resource)
{
    struct value value = resource->text.statement.value;
    const struct declaration *script =
        value.type == VALUE_EXTERNAL ? resource_declaration(resource, value) : NULL;

    if (!script || script->reference < 0)
        return NULL;
    struct godot_facts *facts = godot_facts(resource->r);
    struct arena *keep = resource->r->keep;
    struct scripted_resource scripted = {
        script->reference, value.span, str_copy(keep, resource->class_name),
        str_copy(keep, resource->internal ? resource->internal_id : STR("")),
        .next = facts->scripted};
    facts->scripted = arena_copy(keep, &scripted, 1, sizeof scripted);
    return facts->scripted;
}

void resource_read_own_value(struct resource *resource)
{
    struct str name = resource->text.statement.name;

    if (resource->shaded && (str_take_prefix(&name, STR("shader_parameter/")) ||
                             str_take_prefix(&name, STR("shader_param/"))))
        add_value(resource, name, &resource->shaded->values);
    else if (str_is(name, "shader") && str_is(resource->class_name, "ShaderMaterial"))
        resource->shaded = begin_values(resource);
    else if (resource->scripted)
        add_value(resource, name, &resource->scripted->values);
    else if (str_is(name, "script"))
        resource->scripted = begin_values(resource);
}
