/* The scenes of a build, in EditorBuildSettings.asset or in a build profile. */
#include "engines/unity/document.h"

const struct site unity_build_scene_site = {
    .noun = "scene",
    .tag = UNITY_IN_BUILD,
    .wrong_case = SEVERITY_WARNING,
    .consequence = "but it is in the build",
    .help = "restore the scene, or take it off the scene list in the editor's build settings",
    .keys_must_agree = true,
};

const struct site unity_packaged_scene_site = {.tag = UNITY_SOFT, .missing = SEVERITY_WARNING};
/* A profile's list counts only while the profile is active and overrides the project's. */
const struct site unity_profile_scene_site = {.is_mention = true};
static const struct site disabled = {.is_mention = true, .is_weak = true};

/* Of an item's keys, as in "  - enabled: 1". */
enum {
    KEY_INDENT = 4
};

struct item {
    bool is_enabled;
    struct str path, guid; /* slices of the text */
};

static size_t indent_of(struct str line)
{
    size_t indent = 0;

    while (str_at(line, indent) == ' ')
        indent++;
    return indent;
}

static bool is_blank_line_next(struct str rest)
{
    return rest.len && !str_trim(str_split(&rest, '\n')).len;
}

/* A long value goes on in lines that are indented further. */
static struct str take_entry(struct str *rest)
{
    struct str whole = *rest;

    do
        str_split(rest, '\n');
    while (indent_of(*rest) > KEY_INDENT || is_blank_line_next(*rest));
    return str_trim(str_slice(whole, 0, whole.len - rest->len));
}

static void refer_to(struct reader *r, struct str text, const struct item *item,
                     const struct site *site)
{
    struct str path = unity_scalar(r->arena, item->path);
    struct fallback found = {0};

    if (!path.len)
        return;
    bool has_guid = unity_is_guid(item->guid) && !unity_is_built_in(item->guid);
    struct str guid = has_guid ? item->guid : STR("");

    if (unity_find_path(r, (struct spelling){0}, path, &found)) {
        found.span = unity_span(text, item->path);
        found.written = path;
        unity_emit_address(r, site, guid, unity_span(text, guid), &found);
    } else if (has_guid) {
        /* The scene is in a package that the tree lacks. */
        unity_emit_guid(r, site == &unity_build_scene_site ? &unity_packaged_scene_site : site,
                        guid, unity_span(text, guid));
    }
}

void unity_read_scene_list(struct reader *r, bool is_profile)
{
    const struct site *enabled = is_profile ? &unity_profile_scene_site : &unity_build_scene_site;
    struct str text;

    r->facts.quoting = QUOTING_YAML;
    if (!read_bytes(r, &text))
        return;
    text = scan_with_line_feeds(r->arena, text);
    struct str rest = str_skip(text, str_find(text, 0, STR("  m_Scenes:")));
    take_entry(&rest);
    while (str_starts(rest, STR("  - "))) {
        struct item item = {0};

        do {
            struct str value = take_entry(&rest);
            struct str key = str_split(&value, ':');

            if (str_ends(key, STR("enabled")))
                item.is_enabled = !str_is(str_trim(value), "0");
            else if (str_ends(key, STR("path")))
                item.path = str_trim(value);
            else if (str_ends(key, STR("guid")))
                item.guid = str_trim(value);
        } while (indent_of(rest) == KEY_INDENT);
        refer_to(r, text, &item, item.is_enabled ? enabled : &disabled);
    }
}
