/*
 * The [params] of an .import file, and the files that they name. A project that is already imported
 * goes on working when one of these is lost, so the fault first shows in a fresh clone.
 */
#include "base/path.h"
#include "engines/godot/resolve.h"

#define NAMED_BY_IMPORT .tag = USE_RESOURCE, GODOT_WARNS

static const struct site external_material = {
    "material", NAMED_BY_IMPORT,
    .consequence = "so a fresh import gives the model its own material instead",
    .help = "choose the material again in the model's Advanced Import Settings"};
static const struct site import_script = {"script", NAMED_BY_IMPORT,
                                          .consequence = "so a fresh import goes without it",
                                          .help = "choose the script again in the Import dock"};
static const struct site loaded_setting = {
    "resource", NAMED_BY_IMPORT, .consequence = "so the editor cannot read these import settings",
    .help = "correct this line, or choose the resource again in the Import dock"};

/* The settings "NAME/enabled", "NAME/path" and "NAME/fallback_path" of one part of a model. */
struct optional_path {
    struct str name;
    bool is_enabled;
    struct value path, fallback;
};

static void read_material(struct reader *r, const struct optional_path *material)
{
    struct literal path = literal_of(material->path);

    if (!godot_is_uid(r, path.text) || !material->fallback.text.len)
        godot_refer(r, &external_material, path, godot_settings(r)->root);
    else
        godot_refer_by_both(r, &external_material, path, literal_of(material->fallback));
}

static void end_optional_path(struct reader *r, struct optional_path *setting)
{
    const struct value values[] = {setting->path, setting->fallback};
    bool is_saved = str_ends(setting->name, STR("save_to_file"));
    bool is_in_use = setting->is_enabled && setting->path.text.len;

    if (is_in_use && !is_saved)
        read_material(r, setting);
    for (size_t i = 0; i < COUNT_OF(values) && (is_saved || !is_in_use); i++) {
        if (is_saved)
            godot_define_output(r, values[i]);
        godot_mention(r, literal_of(values[i]), false);
    }
    if (is_in_use && is_saved && str_starts(setting->path.text, RES_SCHEME)) {
        struct godot_facts *facts = godot_facts(r);

        LIST_ADD(r->keep, &facts->saved_parts,
                 (struct literal){str_copy(r->keep, setting->path.text), setting->path.span});
    }
    *setting = (struct optional_path){0};
}

/* Only strings are among a statement's leaves, so a flag is read from the text after its key. */
static bool is_switched_on(struct str source, struct value key)
{
    struct str rest = str_trim_start(str_skip(source, key.span.end));

    return str_take_prefix(&rest, STR(":")) && str_starts(str_trim_start(rest), STR("true"));
}

/* Any other key ends the setting in hand. So does the name of the model's next part. */
static void read_key(struct reader *r, struct str source, struct value key,
                     struct optional_path *setting)
{
    struct str name = path_folder(key.text);

    if (setting->name.len && !str_eq(name, setting->name))
        end_optional_path(r, setting);
    if (!str_is(name, "use_external") && !str_ends(name, STR("save_to_file")))
        return;
    setting->name = name;
    if (str_is(path_name(key.text), "enabled"))
        setting->is_enabled = is_switched_on(source, key);
}

static void read_string(struct reader *r, struct str key, struct value string,
                        struct optional_path *setting)
{
    if (setting->name.len && str_ends(key, STR("/path"))) {
        setting->path = string;
    } else if (setting->name.len && str_ends(key, STR("/fallback_path"))) {
        setting->fallback = string;
    } else if (string.text.len && str_among(key, "import_script/path nodes/custom_script")) {
        godot_refer(r, &import_script, literal_of(string), path_folder(r->path));
    } else {
        if (str_is(key, "atlas_file"))
            godot_define_output(r, string);
        godot_mention(r, literal_of(string), false);
    }
}

void godot_read_import_setting(struct reader *r, const struct godot_text *text)
{
    const struct statement *s = &text->statement;
    struct optional_path setting = {0};

    if (str_ends(s->name, STR("size_limit")) && !str_is(s->value.text, "0"))
        godot_facts(r)->is_resized = true;
    if (str_ends(s->name, STR("/embedded_image_handling")) && !str_is(s->value.text, "1"))
        godot_facts(r)->keeps_images_embedded = true;
    for (size_t i = 0; i < s->leaves.count; i++) {
        const struct value *leaf = &s->leaves.items[i];

        if (leaf->is_key)
            read_key(r, text->source, *leaf, &setting);
        else if (leaf->type == VALUE_LOADED)
            i += godot_refer_to_loaded(r, &loaded_setting, leaf, s->leaves.count - i) - 1;
        else
            read_string(r, i && leaf[-1].is_key ? leaf[-1].text : s->name, *leaf, &setting);
    }
    if (setting.name.len)
        end_optional_path(r, &setting);
}

static void check_saved_part(const struct view *view, const struct file *import,
                             struct literal path)
{
    const struct godot_settings *settings = view->settings;
    struct str folder = path_folder(godot_tree_path(view->arena, settings, path.text, STR("")));

    if (!folder.len || tree_find(view->graph->tree, folder))
        return;
    struct str shown = godot_res_path(view->arena, settings, folder);
    view_report(
        view,
        &(struct finding){
            .rule = RULE_MISSING_ASSET,
            .severity = SEVERITY_WARNING,
            .path = import->entry->path,
            .span = path.span,
            .target = shown,
            .cause = shown,
            .message = str_format(view->arena,
                                  "the folder '%.*s' does not exist, so a fresh import of '%s' "
                                  "cannot save a part there, and fails",
                                  STR_ARG(shown), import->asset->entry->name.ptr),
            .help = STR("commit a file in that folder, or choose another in the model's Advanced "
                        "Import Settings"),
        });
}

void godot_check_saved_parts(const struct view *view)
{
    const struct godot_settings *settings = view->settings;

    for (size_t i = 0; !settings->has_blind_spot && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct godot_facts *facts = file->asset ? godot_facts_of(view, file) : NULL;

        for (size_t k = 0; facts && k < facts->saved_parts.count; k++)
            check_saved_part(view, file, facts->saved_parts.items[k]);
    }
}
