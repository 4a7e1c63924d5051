/* The uniforms that all shaders share, which the project's settings declare. */
#include "engines/godot/scene_tree.h"

static const struct site in_shader = {.missing = SEVERITY_WARNING};

void godot_define_global_uniform(struct reader *r, struct literal name)
{
    emit_definition(r, &(struct definition){.key = {&godot_global_uniforms, .text = name.text},
                                            .span = name.span});
}

void godot_refer_to_global_uniform(struct reader *r, struct literal name)
{
    emit_reference(r, &(struct reference){.site = &in_shader,
                                          .key = {&godot_global_uniforms, .text = name.text},
                                          .span = name.span});
}

static struct resolution resolve_global_uniform(const struct view *view, const struct link *link)
{
    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    if (!godot_has_read_settings(view))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message =
            str_format(view->arena, "the project has no global uniform '%.*s', so %s",
                       STR_ARG(link->reference->key.text),
                       link->site == &in_shader ? "this shader gets no value" : "this call fails"),
        .help = STR("add it under Project Settings > Shader Globals, or name one that is there"),
    };
    return godot_is_from_add_on(view, link) ||
                   project_effects(scenes_of(view), false) & COMPUTES_GLOBAL_UNIFORMS
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

const struct space godot_global_uniforms = {
    .noun = "global uniform",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_global_uniform,
    .resolves_last = true,
};
