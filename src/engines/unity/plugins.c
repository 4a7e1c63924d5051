/* Two managed DLLs of one name, for one platform. The compiler takes assemblies by file name. */
#include "base/path.h"
#include "base/version.h"
#include "engines/unity/scan.h"
#include "engines/unity/unity.h"

/* As a .meta names them. Each has a bit in a set of platforms, by its place. */
static const char *const platforms[] = {"Editor",  "Win", "Win64", "OSXUniversal",    "Linux64",
                                        "Android", "iOS", "WebGL", "WindowsStoreApps"};

enum {
    ALL_PLATFORMS = (1 << COUNT_OF(platforms)) - 1,
    /* The layout of a portable executable. */
    HEADER_SIZE = 4096,
    PE_OFFSET_AT = 0x3C,
    OPTIONAL_HEADER_AT = 24,
    PE32_PLUS = 0x20B,
    CLR_DIRECTORY_AT = 208,
    CLR_DIRECTORY_AT_IN_PLUS = 224
};

struct plugin {
    const struct file *file;
    unsigned platforms;
};

typedef LIST(struct plugin) plugin_list;

/* 0 past the end. */
static uint32_t number_at(struct str bytes, size_t at)
{
    uint32_t number = 0;

    for (size_t i = sizeof number; i-- > 0;)
        number = number << 8 | (unsigned char)str_at(bytes, at + i);
    return number;
}

static bool is_managed(struct tree *tree, const struct file *file)
{
    char room[HEADER_SIZE];
    struct content content;
    struct str head = {room, 0};

    if (!content_open(tree, file->entry, &content))
        head.len = content_read(&content, 0, room, sizeof room);
    content_close(&content);
    struct str pe = str_skip(head, number_at(head, PE_OFFSET_AT));
    struct str optional = str_skip(pe, OPTIONAL_HEADER_AT);
    bool is_plus = (uint16_t)number_at(optional, 0) == PE32_PLUS;
    return str_starts(head, STR("MZ")) && str_starts(pe, STR("PE\0\0")) &&
           number_at(optional, is_plus ? CLR_DIRECTORY_AT_IN_PLUS : CLR_DIRECTORY_AT);
}

static unsigned platform_named(struct str name)
{
    for (size_t i = 0; i < COUNT_OF(platforms); i++)
        if (str_is(name, platforms[i]))
            return 1U << i;
    return 0;
}

/*
 * Each "enabled" follows the line that names its platform: "Standalone: Win64", or "Win64:" in old
 * files. A plug-in under a condition is given no platform, since its namesake may be for the
 * other case. For the same reason, a platform does not count if it is narrowed to one processor,
 * system or backend.
 */
static unsigned platforms_in(struct str text)
{
    unsigned enabled = 0;
    unsigned excluded = 0;
    unsigned narrowed = 0;
    unsigned current = 0;
    size_t settings_indent = SIZE_MAX; /* while the lines are a platform's settings */
    bool is_for_any = false;

    while (text.len) {
        struct str line = str_split(&text, '\n');
        struct str value = str_trim_start(line);
        size_t indent = line.len - value.len;
        struct str key = str_split(&value, ':');

        value = str_trim(value);
        if ((str_is(key, "defineConstraints") && !str_is(value, "[]")) ||
            (str_is(key, "isOverridable") && str_is(value, "1")))
            return 0;
        if (indent > settings_indent) {
            if (str_take_prefix(&key, STR("Exclude ")) && str_is(value, "1"))
                excluded |= platform_named(key);
            if (str_among(key, "CPU OS SDK ScriptingBackend") && !str_starts(value, STR("Any")))
                narrowed |= current;
            continue;
        }
        settings_indent = str_is(key, "settings") ? indent : SIZE_MAX;
        if (str_is(key, "enabled")) {
            is_for_any |= str_is(value, "1") && current == ALL_PLATFORMS;
            enabled |= str_is(value, "1") ? current : 0;
        } else if (!str_among(key, "second settings")) {
            current = str_is(key, "Any") ? ALL_PLATFORMS : platform_named(value.len ? value : key);
        }
    }
    return (is_for_any ? ALL_PLATFORMS & ~excluded : enabled) & ~narrowed;
}

static unsigned platforms_of(const struct view *view, const struct file *file)
{
    struct tree *tree = view->graph->tree;

    if (!file->sidecars || !is_managed(tree, file))
        return 0;
    return platforms_in(
        scan_with_line_feeds(view->arena, content_text(view->arena, tree, file->sidecars->entry)));
}

/* Later editors pick one of the two, and earlier ones only warn. */
static bool stops_compilation(struct str editor)
{
    return version_compare(editor, STR("2018.1")) >= 0 &&
           version_compare(editor, STR("2020.1")) < 0;
}

static void report(const struct view *view, const struct plugin *plugin, const struct plugin *first)
{
    const struct unity_settings *settings = view->settings;
    const struct entry *entry = plugin->file->entry;
    bool is_broken = stops_compilation(settings->editor_version) &&
                     plugin->platforms & first->platforms & platform_named(STR("Editor"));
    struct finding finding = {
        .rule = RULE_NAME_COLLISION,
        .severity = is_broken ? SEVERITY_ERROR : SEVERITY_WARNING,
        .path = entry->path,
        .target = entry->name,
        .message = str_format(
            view->arena, "two managed plug-ins are named '%s' and are both for %s, so %s",
            entry->name.ptr, platforms[__builtin_ctz(plugin->platforms & first->platforms)],
            is_broken ? "no script compiles" : "the editor refuses or ignores one of them"),
        .help = STR("delete one, or give each its own platforms in its inspector"),
    };

    finding_relate(view->arena, &finding,
                   (struct related){first->file->entry->path, WHOLE_FILE, STR("the other")});
    view_report(view, &finding);
}

/* Files are opened only once a second one has the name. */
static void add_plugin(const struct view *view, plugin_list *namesakes, const struct file *file)
{
    struct plugin plugin = {file, namesakes->count ? platforms_of(view, file) : 0};

    if (namesakes->count == 1)
        namesakes->items[0].platforms = platforms_of(view, namesakes->items[0].file);
    for (size_t i = 0; i < namesakes->count; i++)
        if (namesakes->items[i].platforms & plugin.platforms) {
            report(view, &plugin, &namesakes->items[i]);
            return;
        }
    LIST_ADD(view->arena, namesakes, plugin);
}

void unity_check_plugins(const struct view *view)
{
    struct map by_name = {0};

    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        if (file->kind != KIND_SCRIPT || !str_ends(file->entry->name, STR(".dll")) ||
            str_contains(file->entry->path, STR("Assets/StreamingAssets/")))
            continue;
        void **place = map_place(view->arena, &by_name, file->entry->name);
        if (!*place)
            *place = ARENA_NEW(view->arena, plugin_list);
        add_plugin(view, *place, file);
    }
}
