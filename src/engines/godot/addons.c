/* plugin.cfg, and the files that describe native code, after gdextension_library_loader.cpp. */
#include "base/path.h"
#include "base/version.h"
#include "engines/godot/godot.h"

static const struct site enabled_script = {
    "script", .tag = USE_RESOURCE, .consequence = "so the editor cannot start this plug-in"};
static const struct site disabled_script = {"script", GODOT_WARNS,
                                            .consequence = "so this plug-in cannot be turned on"};
static const struct site icon = {"icon", GODOT_WARNS};
static const struct site library = {
    .noun = "library",
    .tag = USE_LIBRARY,
    .missing = SEVERITY_NOTE,
    .wrong_case = SEVERITY_WARNING,
    .missing_rule = RULE_UNVERIFIED_REFERENCE,
    .consequence = "but a build may make it",
    .help = "build or download it before you export for that platform",
    .takes_folder = true,
    .is_made_elsewhere = true,
};

void godot_read_plugin(struct reader *r)
{
    bool is_enabled = r->role == GODOT_ENABLED_PLUGIN;
    struct godot_text text;
    struct str section = {0};
    struct value script = {0};

    if (!godot_open(r, &text, true))
        return;
    while (godot_next_pair(r, &text, &section))
        if (str_is(section, "plugin") && str_is(text.statement.name, "script"))
            script = text.statement.value;
    if (script.text.len)
        godot_refer(r, is_enabled ? &enabled_script : &disabled_script, literal_of(script),
                    path_folder(r->path));
    else if (!script.type && is_enabled && !r->facts.unread)
        godot_report(r, RULE_SCHEMA_ERROR, SEVERITY_ERROR, WHOLE_FILE, STR("script"),
                     "add script=\"plugin.gd\" under [plugin]",
                     "this plug-in names no 'script', so the editor cannot start it");
}

/* The values of a dictionary are the places that the export copies its keys to. */
static void read_files(struct reader *r, const struct site *site, const struct statement *s)
{
    bool has_keys = s->leaves.count && s->leaves.items[0].is_key;

    /* No platform has a `#` in its name, so it does switch such a line off. */
    if (str_starts(s->name, STR("#")))
        return;
    for (size_t i = 0; i < s->leaves.count; i++)
        if (s->leaves.items[i].text.len && s->leaves.items[i].is_key == has_keys)
            godot_refer(r, site, literal_of(s->leaves.items[i]), path_folder(r->path));
}

/* Of "4.2.1" just "4.2": the project does not say which patch release it is for. */
static struct str without_patch(struct str version)
{
    size_t dot = str_find_char(version, 0, '.');

    return dot == NOT_FOUND ? version : str_slice(version, 0, str_find_char(version, dot + 1, '.'));
}

static void check_limit(struct reader *r, struct value limit, bool is_minimum)
{
    const struct godot_settings *settings = r->settings;

    if (!limit.text.len || settings->minor < 0)
        return;
    bool has_minor = str_contains(limit.text, STR("."));
    int order =
        version_compare(without_patch(limit.text),
                        has_minor ? str_format(r->arena, "4.%d", settings->minor) : STR("4"));
    if (is_minimum ? order > 0 : order < 0)
        godot_report(r, RULE_VERSION_MISMATCH, SEVERITY_WARNING, limit.span, limit.text,
                     "use a build of the extension for the team's version of Godot",
                     "this extension needs Godot %.*s or %s, but the project is for 4.%d",
                     STR_ARG(limit.text), is_minimum ? "later" : "earlier", settings->minor);
}

static void report_absent(struct reader *r, enum severity severity, struct str key)
{
    godot_report(r, RULE_SCHEMA_ERROR, severity, WHOLE_FILE, key, "add it under [configuration]",
                 "this extension has no '%.*s', so the engine refuses it", STR_ARG(key));
}

void godot_read_extension(struct reader *r)
{
    const struct godot_settings *settings = r->settings;
    struct godot_text text;
    const struct statement *s = &text.statement;
    struct str section = {0};
    bool has_entry = false;
    bool has_minimum = false;

    if (!godot_open(r, &text, true))
        return;
    while (godot_next_pair(r, &text, &section)) {
        if (str_among(section, "libraries dependencies icons"))
            read_files(r, str_is(section, "icons") ? &icon : &library, s);
        if (str_is(section, "libraries") && str_starts(s->name, STR("web")))
            godot_facts(r)->has_web_library = true;
        if (!str_is(section, "configuration"))
            continue;
        bool is_minimum = str_is(s->name, "compatibility_minimum");
        has_minimum |= is_minimum;
        has_entry |= str_is(s->name, "entry_symbol");
        if (is_minimum || str_is(s->name, "compatibility_maximum"))
            check_limit(r, s->value, is_minimum);
    }
    if (r->facts.unread)
        return;
    if (!has_entry)
        report_absent(r, SEVERITY_ERROR, STR("entry_symbol"));
    /* 4.0 does without it, and the project may not say which it is. */
    if (!has_minimum && settings->minor != 0)
        report_absent(r, settings->minor > 0 ? SEVERITY_ERROR : SEVERITY_WARNING,
                      STR("compatibility_minimum"));
}

void godot_read_native_library(struct reader *r)
{
    struct godot_text text;
    struct str section = {0};

    if (!godot_open(r, &text, true))
        return;
    while (godot_next_pair(r, &text, &section))
        if (str_among(section, "entry dependencies"))
            read_files(r, &library, &text.statement);
}
