/*
 * The settings that a game adds to project.godot for its own code. The engine has a default for
 * each of its own, and gives null for any other that the file lacks.
 */
#include "engines/godot/calls.h"
#include "engines/godot/scene_tree.h"

/* Of Godot 3 and 4. Games also like to put their settings beside the name and the icon. */
#define ENGINE_SECTIONS                                                                          \
    "accessibility android animation application audio autoload collada compression debug "      \
    "display dotnet editor editor_plugins file_customization filesystem gdnative global_group "  \
    "gui importer_defaults input input_devices internationalization layer_names locale logging " \
    "memory mono navigation network node physics rendering shader_globals threading world xr"
#define ENGINE_CONFIG                                                                      \
    "auto_accept_quit custom_user_dir_name description disable_project_settings_override " \
    "features icon macos_native_icon name name_localized project_settings_override "       \
    "quit_on_go_back tags use_custom_user_dir use_hidden_project_data_directory version "  \
    "windows_native_icon"

static bool is_own_setting(struct str name)
{
    if (str_take_prefix(&name, STR("application/config/")))
        return !str_among(name, ENGINE_CONFIG);
    struct str section = str_split(&name, '/');
    return name.len && !str_among(section, ENGINE_SECTIONS);
}

/* What follows a dot is the platform or the feature that the value holds for. */
static struct str without_feature(struct str name)
{
    return str_split(&name, '.');
}

void godot_define_own_setting(struct reader *r, struct literal name)
{
    struct str key = without_feature(name.text);

    if (is_own_setting(key))
        emit_definition(
            r, &(struct definition){.key = {&godot_own_settings, .text = key}, .span = name.span});
}

static bool is_on_settings(const struct call_reader *c, const struct token *word)
{
    return str_is(calls_receiver_of(c, word), "ProjectSettings");
}

/* A second argument is the value to use where the setting is absent. */
void own_settings_read_get(struct call_reader *c, const struct token *word,
                           const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (name && is_on_settings(c, word) && token_is(name + 1, ")") && is_own_setting(name->text) &&
        str_eq(without_feature(name->text), name->text))
        LIST_ADD(c->r->arena, &c->uses,
                 (struct pending_use){&godot_own_settings, literal_at(name)});
}

/* Code that asks whether a setting is there can do without it, as can code that sets it. */
void own_settings_read_set(struct call_reader *c, const struct token *word,
                           const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (!is_on_settings(c, word))
        return;
    if (name)
        godot_define_own_setting(c->r, literal_at(name));
    else if (to_lower(word->text.ptr[0]) == 's')
        c->script->effects |= COMPUTES_SETTINGS;
}

/* A plug-in or an extension declares settings in a section of its own, with defaults. */
static struct resolution resolve_setting(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);
    struct str name = link->reference->key.text;
    bool is_games = str_starts(name, STR("application/"));

    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    if (!godot_has_read_settings(view) || godot_is_from_add_on(view, link) ||
        project_effects(tree, is_games) & COMPUTES_SETTINGS ||
        (!is_games && project_has_unseen_classes(tree)))
        return (struct resolution){LINK_PROVIDED};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .message = str_format(view->arena,
                                  "the project has no setting '%.*s', so this is null unless an "
                                  "override.cfg gives it",
                                  STR_ARG(name)),
            .help = STR("add it under Project Settings, or pass a default as the second argument"),
        });
}

const struct space godot_own_settings = {
    .noun = "setting",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_setting,
    .resolves_last = true,
};
