/* A control's type variation, which is at fault only if no Theme in the project has it. */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/resource.h"
#include "engines/godot/scene_tree.h"

/* The variations of the engine's own theme that are not called after a class. */
#define BUILT_IN_VARIATIONS                                                           \
    "FlatButton FlatMenuButton GraphFrameTitleLabel GraphNodeTitleLabel HeaderLarge " \
    "HeaderMedium HeaderSmall TooltipLabel TooltipPanel"

static bool may_have_binary_theme(const struct view *view)
{
    struct godot_cache *cache = view->cache;

    for (size_t i = 0; !cache->has_sought_themes && i < view->graph->files.count; i++)
        cache->has_binary_theme |=
            path_has_extension(view->graph->files.items[i]->entry->name, ".theme .res");
    cache->has_sought_themes = true;
    return cache->has_binary_theme;
}

static struct resolution resolve_theme_type(const struct view *view, const struct link *link)
{
    if (link->state == LINK_FOUND)
        return as_looked_up(link);
    struct explanation why = {
        .message = str_format(view->arena,
                              "no Theme has the type '%.*s', so this control has its plain look",
                              STR_ARG(link->reference->key.text)),
        .help = STR("pick another Type Variation in the Inspector, or add the type to the Theme"),
    };
    if (godot_may_be_in_unseen_resource(view, link) || may_have_binary_theme(view) ||
        project_effects(scenes_of(view), false) & BUILDS_THEMES)
        return resolved_in_doubt(view, &why);
    return resolved_as(view, link, LINK_MISSING, &why);
}

static const struct space theme_types = {
    .noun = "type variation",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = BUILT_IN_VARIATIONS,
    .is_inner = true,
    .resolve = resolve_theme_type,
    .resolves_last = true,
};

/* Each item of a Theme has the key "TYPE/...". */
void themes_read_resource(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    struct str key = s->name;

    if (str_is(resource->class_name, "Theme") && str_contains(key, STR("/")))
        emit_definition(resource->r,
                        &(struct definition){.key = {&theme_types, .text = str_split(&key, '/')},
                                             .span = s->span});
}

void themes_refer_to_type(struct reader *r, struct literal name)
{
    static const struct site site = {.missing = SEVERITY_WARNING};

    if (name.text.len && !str_among(name.text, BUILT_IN_VARIATIONS) &&
        !engine_class_named(r->settings, name.text).name.len)
        emit_reference(r, &(struct reference){&site, {&theme_types, .text = name.text}, name.span});
}
