/* The properties that tie a scene's nodes to scripts, to other nodes and to audio buses. */
#include "base/path.h"
#include "engines/godot/resource.h"
#include "engines/godot/script.h"

static void attach_script(struct resource *resource, struct scene_node *node, struct value value)
{
    struct attachment script = {UNSEEN_INSTANCE, .span = value.span};
    const struct declaration *declared = resource_declaration(resource, value);

    if (value.type == VALUE_WORD)
        script.reference = NO_INSTANCE;
    else if (value.type == VALUE_EXTERNAL && declared)
        script.reference = declared->reference;
    else if (value.type == VALUE_INTERNAL && declared && declared->script)
        script = (struct attachment){NO_INSTANCE, declared->script, value.span};
    node->script = arena_copy(resource->r->keep, &script, 1, sizeof script);
}

static bool is_node_path(const struct resource *resource, struct value leaf)
{
    struct str before = str_slice(resource->text.source, 0, leaf.span.start);

    str_take_suffix(&before, STR(" "));
    return leaf.type == VALUE_STRING && str_ends(before, STR("NodePath("));
}

/* In a list or a dictionary, a path that a script exports may start anywhere. */
static void look_up_paths(struct resource *resource, const struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;

    for (size_t i = 0; i < s->leaves.count; i++)
        if (is_node_path(resource, s->leaves.items[i]))
            scene_look_up(resource->r, literal_of(s->leaves.items[i]),
                          (struct node_lookup){
                              LOOKUP_BY_PROPERTY, .from = node->path, .user = s->name,
                              .exports_node = str_contains(
                                  resource->node_paths,
                                  str_format(resource->r->arena, "\"%.*s\"", STR_ARG(s->name))),
                              .is_optional = s->leaves.items[0].is_key});
}

static void read_node_property(struct resource *resource, struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;

    if (str_eq(s->name, STR("script"))) {
        attach_script(resource, node, s->value);
        return;
    }
    resource_read_node_value(resource, node);
    tiles_read_node(resource, node);
    if (s->value.type == VALUE_STRING)
        godot_refer_to_key_in_scene(resource->r, s->name, literal_of(s->value));
    if (str_eq(s->name, STR("unique_name_in_owner"))) {
        node->sets_unique = true;
        node->is_unique = str_is(s->value.text, "true");
    } else if (resource->r->inner_names && !str_contains(s->name, STR("/"))) {
        scene_need_member(resource->r, (struct literal){s->name, s->span},
                          (struct member_need){MEMBER_AS_PROPERTY, node->path});
    }
    if (!s->leaves.count)
        return;
    animations_read_player(resource, node);
    animation_names_read_node(resource, node);
    own_animations_read_node(resource, node);
    replication_read_node(resource, node);
    look_up_paths(resource, node);
}

static void read_shared_name(struct resource *resource, struct str class_name)
{
    const struct statement *s = &resource->text.statement;

    if (s->value.type != VALUE_STRING)
        return;
    if (str_is(s->name, "action") && str_among(class_name, "InputEventAction TouchScreenButton"))
        godot_refer_to_action(resource->r, literal_of(s->value));
    else if (str_is(s->name, "bus") && str_starts(class_name, STR("AudioStreamPlayer")))
        godot_refer_to_bus(resource->r, literal_of(s->value));
    else if (str_is(s->name, "theme_type_variation"))
        themes_refer_to_type(resource->r, literal_of(s->value));
    else if (!str_is(class_name, "AudioBusLayout"))
        godot_guess_in_property(resource->r, s->name, literal_of(s->value));
}

/* The path starts at the root of the scene that the texture is part of. */
static void look_up_viewport(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;

    if (resource->is_scene && str_is(s->name, "viewport_path") && s->leaves.count == 1 &&
        str_is(resource->class_name, "ViewportTexture"))
        scene_look_up(resource->r, literal_of(s->leaves.items[0]),
                      (struct node_lookup){LOOKUP_BY_PROPERTY, .user = s->name});
}

void resource_read_scene_property(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    struct scene_builder *scene = &resource->scene;

    if (scene->is_in_node) {
        struct scene_node *node = &scene->nodes.items[scene->nodes.count - 1];

        read_shared_name(resource, node->type);
        read_node_property(resource, node);
        return;
    }
    read_shared_name(resource, resource->class_name);
    animation_names_read_resource(resource);
    animation_uses_read_resource(resource);
    resource_define_names(resource);
    themes_read_resource(resource);
    tiles_read_resource(resource);
    replication_read_resource(resource);
    resource_read_own_value(resource);
    look_up_viewport(resource);
    if (str_starts(resource->class_name, STR("Animation")))
        animations_read_resource(resource);
    else if (str_eq(resource->class_name, STR("GDScript")) && resource->internal &&
             str_is(s->name, "script/source"))
        resource->internal->script = s->value.type == VALUE_STRING && !resource->r->facts.unread
                                         ? godot_facts(resource->r)->script
                                         : NULL;
    else if (str_eq(resource->class_name, STR("AudioBusLayout")) && str_ends(s->name, STR("/name")))
        emit_definition(resource->r,
                        &(struct definition){.key = {&godot_buses, .text = s->value.text},
                                             .span = s->value.span});
}
