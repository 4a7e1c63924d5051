/* Input actions, audio buses, groups and autoloads: the names that all scripts share. */
#include "base/path.h"
#include "engines/godot/scene_tree.h"

static const struct site certain_use = {.missing = SEVERITY_WARNING};

void godot_define_setting(struct reader *r, struct str section, const struct statement *setting)
{
    struct str rest = setting->name;
    /* What follows a dot may be the platform that the setting holds for. */
    struct str plain = str_split(&rest, '.');
    struct definition definition = {.key = {&godot_actions, .text = setting->name},
                                    .span = setting->span};

    godot_define_own_setting(
        r, (struct literal){path_join(r->arena, section, setting->name), setting->span});
    if (str_is(section, "shader_globals"))
        godot_define_global_uniform(r, (struct literal){setting->name, setting->span});
    if (str_is(section, "autoload")) {
        definition.key.space = &godot_autoloads;
        definition.value = str_slice(setting->value.text, 0, 1);
    } else if (!str_is(section, "input")) {
        return;
    }
    emit_definition(r, &definition);
    definition.key.text = plain;
    definition.is_assumed = true;
    if (rest.len && definition.key.space == &godot_actions)
        emit_definition(r, &definition);
}

static void refer(struct reader *r, const struct space *space, struct literal name)
{
    if (name.text.len)
        emit_reference(r, &(struct reference){.site = &certain_use,
                                              .key = {space, .text = name.text},
                                              .span = name.span});
}

void godot_refer_to_bus(struct reader *r, struct literal name)
{
    if (!str_is(name.text, "Master"))
        refer(r, &godot_buses, name);
}

void godot_refer_to_action(struct reader *r, struct literal name)
{
    refer(r, &godot_actions, name);
}

void godot_define_group(struct reader *r, struct literal name)
{
    emit_definition(
        r, &(struct definition){.key = {&godot_groups, .text = name.text}, .span = name.span});
}

bool godot_is_from_add_on(const struct view *view, const struct link *link)
{
    const struct godot_settings *settings = view->settings;
    struct str path = link->from->entry->path;

    return !path_is_within(path, settings->root) || godot_is_in_add_ons(settings, path);
}

bool godot_has_read_settings(const struct view *view)
{
    const struct file *settings = graph_find_file(view->graph, view->graph->main_file);
    const struct reading *reading = file_reading(settings, view->part);

    return reading && reading->role == GODOT_SETTINGS && reading->facts &&
           !reading->facts->unread && !reading->facts->finding_count;
}

static bool is_unsure(const struct view *view, const struct link *link)
{
    return link->site == &godot_guessed_site || godot_is_from_add_on(view, link);
}

/* A guess needs a base to say anything. Where code has the effect, the string may make the name. */
static bool is_idle_guess(const struct view *view, const struct link *link, unsigned effect)
{
    return link->site == &godot_guessed_site &&
           (!view->graph->base || project_effects(scenes_of(view), true) & effect);
}

static struct resolution resolve_action(const struct view *view, const struct link *link)
{
    struct str name = link->reference->key.text;

    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    if (str_starts(name, STR("ui_")) || !godot_has_read_settings(view) ||
        is_idle_guess(view, link, COMPUTES_ACTIONS))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message =
            str_format(view->arena, "the input map has no action '%.*s', so it is never pressed",
                       STR_ARG(name)),
        .help = STR("add it under Project Settings > Input Map, or name an action that is there"),
    };
    return is_unsure(view, link) || project_effects(scenes_of(view), true) & COMPUTES_ACTIONS
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

/* A binary file is not searched for buses, and one that could not be read may be a layout too. */
static bool may_have_unread_layout(const struct view *view)
{
    const struct file *settings = graph_find_file(view->graph, view->graph->main_file);
    const struct entry *usual =
        tree_child(view->graph->tree, view->graph->root, STR("default_bus_layout.tres"));
    const struct file *layout = graph_find_file(view->graph, usual);

    for (const struct link *link = settings->links; link; link = next_link(link))
        if (link->to && path_has_extension(link->to->entry->name, ".res .tres") &&
            (link->to->unread || path_has_extension(link->to->entry->name, ".res")))
            return true;
    return layout && layout->unread;
}

static struct resolution resolve_bus(const struct view *view, const struct link *link)
{
    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    if (!godot_has_read_settings(view) || is_idle_guess(view, link, ADDS_BUSES) ||
        may_have_unread_layout(view))
        return (struct resolution){LINK_PROVIDED};
    bool is_in_code = link->from->kind == KIND_SCRIPT;
    struct explanation why = {
        .message = str_format(view->arena, "no audio bus is named '%.*s', so %s",
                              STR_ARG(link->reference->key.text),
                              is_in_code ? "its index is -1" : "the sound goes to Master"),
        .help =
            STR("add the bus in the editor's Audio panel and commit its layout, or name another"),
    };
    return is_unsure(view, link) || project_effects(scenes_of(view), false) & ADDS_BUSES
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

static bool may_hide_a_group(struct scene_tree *tree)
{
    return tree && (project_has_unread_scene(tree) || project_has_lost_script(tree));
}

/* The engine's own groups start with `_`, but for those of Godot 3's main loop. */
static struct resolution resolve_group(const struct view *view, const struct link *link)
{
    const struct godot_settings *settings = view->settings;
    struct scene_tree *tree = scenes_of(view);
    struct str name = link->reference->key.text;

    if (link->state != LINK_MISSING)
        return as_looked_up(link);
    if (str_starts(name, STR("_")) || str_ends(name, STR("_process")) ||
        is_idle_guess(view, link, COMPUTES_GROUPS) ||
        (may_hide_a_group(tree) && !may_hide_a_group(scenes_of_base(tree))))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message = str_format(
            view->arena,
            "no scene or script puts a node into the group '%.*s', so it is always empty",
            STR_ARG(name)),
        .help = STR("add the nodes to it in the editor's Groups tab, or name another group"),
    };
    return is_unsure(view, link) || project_effects(tree, true) & COMPUTES_GROUPS ||
                   settings->has_blind_spot || may_hide_a_group(tree)
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

const struct space godot_groups = {
    .noun = "group",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_group,
    .resolves_last = true,
};

const struct space godot_actions = {
    .noun = "input action",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_action,
    .resolves_last = true,
};

const struct space godot_buses = {
    .noun = "audio bus",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = "Master",
    .is_inner = true,
    .resolve = resolve_bus,
    .resolves_last = true,
};

/* The `value` of a definition is "*" if scripts know the autoload by its name. */
const struct space godot_autoloads = {.noun = "autoload", .is_inner = true};
