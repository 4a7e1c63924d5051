/* The properties of nodes and resources: ids, built-in code, atlas regions and paths. */
#include <stdlib.h>

#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resource.h"
#include "engines/godot/uid.h"

static const struct site atlas_region = {
    .is_mention = true, .out_of_bounds = SEVERITY_WARNING, .slack = 0.01, .is_weak = true};
static const struct site pasted_texture = {.noun = "texture"};
static const struct site font_file = {.noun = "font", GODOT_WARNS};
/* Only a script knows whether it loads what an exported property names. */
static const struct site exported_file = {
    .missing = SEVERITY_WARNING,
    .consequence = "so a script cannot load what this property names",
    .help = "choose the file again in the Inspector",
};
static const struct site path_in_property = {
    .noun = "file",
    .tag = USE_PROPERTY,
    GODOT_WARNS,
    .consequence = "so a script cannot load what this property names",
    .help = "choose the file again in the Inspector",
    .takes_folder = true,
};

struct declaration *resource_declaration(const struct resource *resource, struct value use)
{
    return map_get(use.type == VALUE_EXTERNAL ? &resource->external_ids : &resource->internal_ids,
                   use.text);
}

const struct declaration *resource_use_id(struct resource *resource, struct value use)
{
    const struct declaration *declaration = resource_declaration(resource, use);

    if (!declaration && resource->undeclared.count <= MOST_FINDINGS_IN_A_FILE)
        LIST_ADD(resource->r->arena, &resource->undeclared, use);
    return declaration;
}

/* The engine's own properties, such as a FileDialog's, only remember what was last picked. */
static void check_personal_path(struct reader *r, struct str key, struct value string)
{
    struct str path = string.text;

    if (str_at(path, 1) == ':')
        path = str_skip(path, 2);
    if ((str_starts(path, STR("/home/")) || str_starts(path, STR("/Users/")) ||
         str_starts(path, STR("\\Users\\"))) &&
        path_extension(path).len > 1 && !engine_has_member(r->settings, key) &&
        !str_starts(key, STR("metadata/")) && !str_is(key, "__meta__"))
        godot_report(r, RULE_MISSING_ASSET, SEVERITY_WARNING, string.span, string.text,
                     "move the file into the project, and write its res:// path",
                     "'%.*s' lies in one person's home folder, so no other machine has it",
                     STR_ARG(string.text));
}

static void read_string(struct resource *resource, struct str key, struct value string)
{
    struct reader *r = resource->r;
    bool is_text = str_ends(key, STR("text")) || str_starts(key, STR("metadata/_"));

    if (!is_text && uid_normal(r->arena, string.text).len)
        godot_refer(r, &exported_file, literal_of(string), STR(""));
    else if (!is_text && str_starts(string.text, RES_SCHEME) &&
             path_extension(string.text).len > 1 && !godot_is_start_of_path(string.text))
        godot_refer_by_property(r, &path_in_property, literal_of(string), key);
    else
        godot_mention(r, literal_of(string), false);
    if (!is_text)
        check_personal_path(r, key, string);
    /* The text as it is written, so that offsets in it are those of the file. */
    godot_read_bbcode(
        r,
        (struct literal){str_slice(resource->text.source, string.span.start, string.span.end),
                         string.span},
        !str_starts(key, STR("placeholder")));
}

static bool is_property(const struct resource *resource, struct str class_name, struct str key)
{
    return str_eq(resource->text.statement.name, key) && str_eq(resource->class_name, class_name);
}

/*
 * Told to open a scene whose file is missing, the editor puts an empty resource in its place, and
 * saves that. Some add-ons ship with such a one, which their users cannot mend.
 */
static void report_stand_in(struct reader *r, struct value path)
{
    if (!godot_is_in_add_ons(r->settings, r->path))
        godot_report(r, RULE_EMPTY_REFERENCE, SEVERITY_WARNING, path.span, path.text,
                     "choose the file again in the Inspector",
                     "'%.*s' was missing when the editor saved this, so an empty resource has "
                     "taken its place",
                     STR_ARG(path.text));
}

/* The editor saves the code with the scene if the script's file goes while that scene is open. */
static void report_built_in_csharp(struct reader *r, struct span span)
{
    godot_report(
        r, RULE_EMPTY_REFERENCE, SEVERITY_WARNING, span, STR("CSharpScript"),
        "attach the .cs file again, or remove the script from its object",
        "this C# script has lost its file, and the engine cannot run one that is built in");
}

/* Gives whether the string is one that the engine itself gives a meaning. */
static bool read_known_string(struct resource *resource, struct value string)
{
    struct reader *r = resource->r;
    const struct godot_settings *settings = r->settings;

    if (is_property(resource, STR("GDScript"), STR("script/source")))
        godot_read_built_in(r, resource->text.source, string, GODOT_SCRIPT);
    else if (is_property(resource, STR("CSharpScript"), STR("script/source")))
        report_built_in_csharp(r, resource->text.statement.span);
    else if (is_property(resource, STR("Shader"), STR("code")))
        godot_read_built_in(r, resource->text.source, string, GODOT_SHADER);
    else if (is_property(resource, STR("DynamicFontData"), STR("font_path")) && string.text.len)
        godot_refer(r, &font_file, literal_of(string), settings->root);
    else if (is_property(resource, STR("Resource"), STR("metadata/__load_path__")))
        report_stand_in(r, string);
    else
        return str_eq(resource->text.statement.name, STR("load_path")) &&
               godot_refer_to_imported(r, &pasted_texture, literal_of(string));
    return true;
}

void resource_read_property(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;

    /* A map's cells are one long string in base 64, which tiles.c reads and which has no path. */
    if (str_is(s->name, "tile_map_data") ||
        (s->value.type == VALUE_STRING && read_known_string(resource, s->value)))
        return;
    for (size_t i = 0; i < s->leaves.count; i++) {
        const struct value *leaf = &s->leaves.items[i];

        if (leaf->type == VALUE_STRING)
            read_string(resource, s->name, *leaf);
        else if (leaf->type == VALUE_LOADED)
            i += godot_refer_to_loaded(resource->r, godot_external_site(STR("Resource")), leaf,
                                       s->leaves.count - i) -
                 1;
        else
            resource_use_id(resource, *leaf);
    }
    if (!str_eq(resource->class_name, STR("AtlasTexture")))
        return;
    if (str_is(s->name, "region") && s->value.type == VALUE_NUMBERS)
        resource->region = s->value;
    if (str_is(s->name, "atlas") && s->value.type == VALUE_EXTERNAL) {
        resource->atlas = map_get(&resource->external_ids, s->value.text);
        resource->atlas_span = s->value.span;
    }
}

static double take_number(struct arena *arena, struct str *numbers)
{
    return strtod(str_copy(arena, str_split(numbers, ',')).ptr, NULL);
}

/* A negative size flips the picture, and covers the same pixels. */
static void make_positive(double *start, double *size)
{
    if (*size < 0) {
        *start += *size;
        *size = -*size;
    }
}

static void refer_to_region(struct reader *r, const struct resource *resource)
{
    struct str numbers = resource->region.text;
    struct region region = {.span = resource->region.span};

    region.x = take_number(r->arena, &numbers);
    region.y = take_number(r->arena, &numbers);
    region.width = take_number(r->arena, &numbers);
    region.height = take_number(r->arena, &numbers);
    make_positive(&region.x, &region.width);
    make_positive(&region.y, &region.height);
    if (region.width > 0 || region.height > 0)
        emit_reference(r, &(struct reference){
                              .site = &atlas_region,
                              .key = {&godot_atlases, .text = resource->atlas->path},
                              .span = resource->atlas_span,
                              .region = &region,
                              .detail = arena_copy(r->keep, &resource->atlas->reference, 1,
                                                   sizeof resource->atlas->reference),
                          });
}

void resource_end_object(struct resource *resource)
{
    if (resource->atlas && resource->atlas->reference >= 0 && resource->region.type)
        refer_to_region(resource->r, resource);
    resource->replication = NULL;
    resource->root_path.type = VALUE_ABSENT;
    resource->atlas = NULL;
    resource->scripted = NULL;
    resource->shaded = NULL;
    resource->value_count = 0;
    resource->has_known_cell_format = false;
    resource->region.type = VALUE_ABSENT;
}
