/* project.godot and override.cfg: where a game's references start. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/godot/resolve.h"
#include "engines/godot/script.h"

enum {
    NEWEST_CONFIG_VERSION = 5
};

const struct site godot_main_scene_site = {"main scene", GODOT_WANTS(KIND_SCENE | KIND_MODEL),
                                           "scene", USE_RESOURCE,
                                           .consequence = "so the game cannot start"};
static const struct site other_main_scene = {
    "main scene", GODOT_WANTS(KIND_SCENE | KIND_MODEL), "scene", USE_RESOURCE,
    .consequence = "so the game cannot start where this override applies"};
static const struct site autoload = {"autoload", GODOT_WANTS(KIND_SCENE | KIND_MODEL | KIND_SCRIPT),
                                     "scene or script", USE_RESOURCE,
                                     .consequence = "so the scripts that use it fail"};
static const struct site translation = {"translation", .tag = USE_TRANSLATION};
static const struct site theme = {"theme", .tag = USE_RESOURCE};
static const struct site font = {"font", GODOT_WANTS(KIND_FONT), .tag = USE_RESOURCE,
                                 .wrong_kind = SEVERITY_WARNING};
static const struct site cursor = {"cursor image", GODOT_WANTS_IMAGE, .tag = USE_RESOURCE};
static const struct site remap = {"localised resource", .tag = USE_RESOURCE, GODOT_WARNS};
const struct site godot_icon_site = {"image", GODOT_WANTS_IMAGE, GODOT_WARNS,
                                     .consequence = "so Godot's own stands in"};
static const struct site optional = {"resource", .tag = USE_RESOURCE, GODOT_WARNS,
                                     .consequence = "so the default stands in"};
static const struct site plugin = {
    "plug-in", GODOT_WARNS, .consequence = "so the editor turns it off",
    .help = "install the add-on, or turn it off in the settings", .is_made_elsewhere = true};

static const struct setting {
    const char *names;
    const struct site *site;
    int only_in;
} known_settings[] = {
    {"application/run/main_scene", &godot_main_scene_site},
    {"internationalization/locale/translations", &translation, 4},
    {"locale/translations", &translation, 3},
    {"internationalization/locale/translation_remaps", &remap, 4},
    {"locale/translation_remaps", &remap, 3},
    {"gui/theme/custom", &theme},
    {"gui/theme/custom_font", &font},
    {"display/mouse_cursor/custom_image", &cursor},
    {"application/config/icon application/config/macos_native_icon "
     "application/config/windows_native_icon application/boot_splash/image",
     &godot_icon_site},
    {"rendering/environment/defaults/default_environment audio/buses/default_bus_layout", &optional,
     4},
    {"rendering/environment/default_environment audio/default_bus_layout", &optional, 3},
    {"editor_plugins/enabled", &plugin},
};

/* Old projects list a plug-in by its folder's name. */
static struct str plugin_path(struct arena *arena, struct str listed)
{
    return str_contains(listed, STR("://"))
               ? listed
               : str_format(arena, "res://addons/%.*s/plugin.cfg", STR_ARG(listed));
}

/* Gives whether the text is a version. */
static bool learn_version(struct str version, int *major, int *minor)
{
    int64_t first;
    int64_t second;

    if (!str_to_int(str_split(&version, '.'), &first) || first < 3 || first > 4)
        return false;
    *major = (int)first;
    if (str_to_int(str_split(&version, '.'), &second) && second >= 0 && second < 1000)
        *minor = (int)second;
    return true;
}

static void learn_templates(struct plan *plan, struct godot_settings *settings, struct str written)
{
    struct str folder = godot_tree_path(plan->arena, settings, written, settings->root);

    if (!path_is_within(settings->root, folder))
        settings->templates = folder;
}

static void learn_setting(struct plan *plan, struct godot_settings *settings, struct str name,
                          const struct statement *s)
{
    int64_t number;
    int major;

    if (str_is(name, "config_version") && str_to_int(s->value.text, &number))
        settings->major = number < NEWEST_CONFIG_VERSION ? 3 : 4;
    if (str_starts(name, STR("autoload/")) && !is_capital(str_at(s->name, 0))) {
        map_add(plan->arena, &settings->lower_case_autoloads, s->name);
        plan_depend_on(plan, s->name);
    }
    if (str_ends(name, STR("locale/translations")) && s->leaves.count) {
        settings->has_translations = true;
        plan_depend_on(plan, name);
    }
    if (str_is(name, "application/config/name"))
        settings->name = s->value.text;
    if (str_among(name, "editor/script/templates_search_path editor/script_templates_search_path"))
        learn_templates(plan, settings, s->value.text);
    if (str_is(name, "editor/export/convert_text_resources_to_binary"))
        settings->exports_text = str_is(s->value.text, "false");
    if (str_is(name, "filesystem/import/blender/enabled"))
        settings->skips_blend = str_is(s->value.text, "false");
    if (str_among(name, "filesystem/import/fbx/enabled filesystem/import/fbx2gltf/enabled"))
        settings->skips_fbx = str_is(s->value.text, "false");
    for (size_t i = 0; i < s->leaves.count; i++) {
        struct str item = s->leaves.items[i].text;

        if (str_is(name, "editor_plugins/enabled"))
            map_add(plan->arena, &settings->enabled_plugins, plugin_path(plan->arena, item));
        else if (str_is(name, "application/config/features") &&
                 !learn_version(item, &major, &settings->minor))
            settings->has_csharp |= str_is(item, "C#");
    }
}

void godot_learn_settings(struct plan *plan, const struct entry *file,
                          struct godot_settings *settings)
{
    struct godot_text text = {plan->arena, content_text(plan->arena, plan->tree, file), true};
    struct str section = {0};

    settings->major = 4;
    settings->minor = -1;
    learn_version(plan->config->engine_version, &settings->major, &settings->minor);
    str_take_prefix(&text.source, UTF8_BOM);
    while (godot_next_statement(&text))
        if (text.statement.is_header)
            section = text.statement.name;
        else
            learn_setting(plan, settings, path_join(plan->arena, section, text.statement.name),
                          &text.statement);
    /* A fault may come before the version, and the wrong one would put every file in doubt. */
    if (text.fault.message.len && str_contains(text.source, STR("config_version=4")) &&
        !str_contains(text.source, STR("config_version=5")))
        settings->major = 3;
    /* Builds of Godot 4 from before its first alpha kept the old version, and wrote new syntax. */
    if (settings->major < 4 && str_contains(text.source, STR("\"language\": &\"GDScript\"")))
        settings->major = 4;
    if (settings->major < 4)
        settings->minor = -1;
    /* From 4.3 on the engine has an FBX importer of its own. */
    settings->skips_fbx &= settings->minor < 3;
}

static const struct site *site_of(const struct godot_settings *settings, struct str name)
{
    if (str_starts(name, STR("autoload/")))
        return &autoload;
    if (str_starts(name, STR("application/run/main_scene.")))
        return &other_main_scene;
    name = str_split(&name, '.'); /* what follows is the platform that it holds for */
    for (size_t i = 0; i < COUNT_OF(known_settings); i++) {
        const struct setting *setting = &known_settings[i];

        if (str_among(name, setting->names) &&
            (!setting->only_in || setting->only_in == settings->major))
            return setting->site;
    }
    return NULL;
}

static void read_value(struct reader *r, const struct site *site, struct value value)
{
    struct literal name = literal_of(value);
    size_t colon = str_find_last(name.text, ':');

    if (site == &autoload && str_starts(name.text, STR("*")))
        name = literal_part(name, 1, name.text.len);
    if (site == &remap && !value.is_key && colon != NOT_FOUND &&
        str_at(name.text, colon + 1) != '/')
        name = literal_part(name, 0, colon);
    if (site == &plugin && name.text.len && !str_contains(name.text, STR("://")))
        name = (struct literal){plugin_path(r->arena, name.text), name.span, true};
    if (!site)
        godot_mention_in_setting(r, name);
    else if (name.text.len)
        godot_refer(r, site, name, godot_settings(r)->root);
}

void godot_read_settings(struct reader *r)
{
    struct godot_text text;
    const struct statement *s = &text.statement;
    struct str section = {0};
    int64_t version;

    if (!godot_open(r, &text, true))
        return;
    /* The editor opens it, but with no main scene, autoloads or input map. */
    if (!str_trim(text.source).len && str_eq(path_name(r->path), GODOT_PROJECT))
        godot_report(
            r, RULE_CORRUPT_ASSET, SEVERITY_ERROR, WHOLE_FILE, STR(""),
            "restore it from version control; if the project is new, open it in Godot once",
            "'project.godot' is empty, so the game has no settings and cannot start");
    while (godot_next_pair(r, &text, &section)) {
        struct str name = path_join(r->arena, section, s->name);
        const struct site *site = site_of(r->settings, name);

        if (str_is(name, "config_version") && str_to_int(s->value.text, &version) &&
            version > NEWEST_CONFIG_VERSION)
            godot_report(r, RULE_VERSION_MISMATCH, SEVERITY_WARNING, s->value.span, name,
                         "if the team uses a newer Godot, look for a newer assetlint",
                         "Godot 3 and 4 refuse a project of version %.*s", STR_ARG(s->value.text));
        godot_define_setting(r, section, s);
        /* The colours of folders in the editor say nothing about their use. */
        if (str_is(section, "file_customization"))
            continue;
        for (size_t i = 0; i < s->leaves.count; i++)
            read_value(r, site, s->leaves.items[i]);
    }
}

bool godot_may_be_added_again(const struct view *view, const struct link *link)
{
    const struct facts *facts = file_reading(link->from, link->part)->facts;
    struct key name = {&godot_globals};

    if (link->site != &autoload)
        return false;
    for (size_t i = 0; i < facts->definition_count; i++)
        if (facts->definitions[i].span.start < link->reference->span.start)
            name.text = facts->definitions[i].key.text;
    return graph_lookup(view->graph, name);
}
