/* What it means when a reference to a package misses, or finds a package that will not do. */
#include "base/path.h"
#include "engines/unreal/unreal.h"

static struct resolution ignored(const struct view *view, const struct link *link)
{
    return resolved_as(view, link, LINK_IGNORED, NULL);
}

/* The name that the engine looks for, which a package redirect may have changed. */
static struct str wanted_name(const struct view *view, const struct link *link)
{
    return unreal_name_at(view->arena, view->settings, link->reference->key.text);
}

static bool is_redirector(const struct view *view, const struct file *file)
{
    const struct package_summary *summary = unreal_summary(view, file);

    return summary && summary->is_redirector;
}

static const struct file *next_redirector(const struct view *view, const struct file *file)
{
    for (const struct link *link = file->links; link; link = next_link(link))
        if (is_redirector(view, link->to))
            return link->to;
    return NULL;
}

/* A redirector is in use if anything but an unused redirector leads to it. */
static void find_used_redirectors(const struct view *view, struct unreal_cache *cache)
{
    cache->knows_redirectors = true;
    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        for (const struct link *link = is_redirector(view, file) ? NULL : file->links; link;
             link = next_link(link)) {
            const struct file *used = is_redirector(view, link->to) ? link->to : NULL;

            while (used && index_add(view->arena, &cache->used_redirectors, hash_pointer(used)))
                used = next_redirector(view, used);
        }
    }
}

static bool is_unused_redirector(const struct view *view, const struct file *file)
{
    struct unreal_cache *cache = view->cache;

    if (!is_redirector(view, file))
        return false;
    if (!cache->knows_redirectors)
        find_used_redirectors(view, cache);
    return !index_has(&cache->used_redirectors, hash_pointer(file));
}

/* Whether the target is where it would be, had it been moved along with its referrer. */
static bool was_moved_along(const struct view *view, const struct link *link, struct str name)
{
    const struct package_summary *summary = unreal_summary(view, link->from);
    struct arena *arena = view->arena;

    if (!summary || !summary->former_name)
        return false;
    struct str way = path_relative(arena, str_skip(name, 1),
                                   str_skip(path_folder(str_from(summary->former_name)), 1));
    struct str stem = path_tidy(arena, path_join(arena, link->from->entry->parent->path, way));
    return !path_escapes(stem) && unreal_package_at(view, stem);
}

static bool is_git_ignored(const struct view *view, const struct link *link)
{
    struct unreal_cache *cache = view->cache;

    return !link->to && gitignore_excludes(&cache->ignored, link->reference->key.text, false);
}

static bool is_compiled(const struct unreal_settings *settings, struct str path)
{
    const struct mount *mount = unreal_mount_at(settings, path);

    while (path.len && !map_get(&settings->module_by_folder, path))
        path = path_folder(path);
    return path.len && !(mount && mount->is_disabled);
}

/* The templates of Unreal 5.6 and later import these, and no new project has them. */
static bool is_lacking_in_templates(struct str name)
{
    return str_among(name,
                     "/Game/DemoTemplate/_Core/MI_Intro_Colorway "
                     "/Game/LevelPrototyping/Interactable/Door/Assets/Meshes/SM_DoorFrame_Edge");
}

/* Why the game may work although the target is absent; null if it cannot. */
static const char *doubt_about(const struct view *view, const struct link *link, struct str name)
{
    const struct unreal_settings *settings = view->settings;
    const struct site *site = link->site;
    const struct import_summary *import = link->reference->detail;

    if (is_git_ignored(view, link))
        return "git ignores it, so it may be installed by hand";
    if (site->tag == TAG_SETTING && !site->missing &&
        map_get(&settings->overridden_keys, str_lower(view->arena, str_from(site->noun))))
        return "another Engine.ini sets this too, and may override it";
    if (site->tag == TAG_CODE && !is_compiled(settings, link->from->entry->path))
        return "this file is in no module, or its plug-in is disabled";
    if (!import)
        return NULL;
    if (is_lacking_in_templates(name))
        return "Epic's templates come without it";
    if (unreal_is_external(name))
        return "it is one of the map's actors, so others may be missing too";
    if (site->missing == SEVERITY_WARNING)
        return import->class_name[0] ? "only the editor uses it" : "no object of it is used";
    if (is_unused_redirector(view, link->from))
        return "nothing uses this redirector";
    if (!link->to && was_moved_along(view, link, name))
        return "both were moved outside the editor, which a newer engine can follow";
    return NULL;
}

static void index_names(const struct view *view, struct unreal_cache *cache)
{
    cache->knows_names = true;
    for (size_t i = view->graph->files.count; i-- > 0;) {
        const struct file *file = view->graph->files.items[i];
        const struct package_summary *summary = unreal_summary(view, file);

        if (summary && summary->former_name)
            *map_place(view->arena, &cache->by_former_name, str_from(summary->former_name)) =
                (void *)file;
        if (file->can_be_unused)
            *map_place(view->arena, &cache->by_file_name, path_stem(file->entry->name)) =
                (void *)file;
    }
}

/* The editor wrote the name in a package, so it is no typo, and a near name would not help. */
static void add_help_for_package(const struct view *view, const struct link *link, struct str name,
                                 struct explanation *explanation)
{
    struct unreal_cache *cache = view->cache;

    if (!cache->knows_names)
        index_names(view, cache);
    const struct file *moved = map_get(&cache->by_former_name, name);
    const struct file *found = moved ? moved : map_get(&cache->by_file_name, path_name(name));
    explanation->has_known_cause = true;
    explanation->help = STR("commit or restore the file; if it is gone for good, open this asset "
                            "in the editor, replace the reference and save");
    if (is_redirector(view, link->from))
        explanation->help = STR("restore the file, or delete this redirector");
    if (!found || found == link->from)
        return;
    explanation->related[0] = (struct related){
        found->entry->path, WHOLE_FILE, moved ? STR("it is here now") : STR("it has that name")};
    explanation->help =
        str_format(view->arena,
                   "%s was moved outside the editor: move it back and then move it in the Content "
                   "Browser, or add a package redirect",
                   moved ? "it" : "perhaps it");
}

/* The file of an external actor has a hash for its name. */
static const char *describe_package(const struct view *view, const struct file *file)
{
    struct str map = unreal_map_of_actor(view, file);

    return map.len ? str_format(view->arena, "an actor of the map '%.*s'", STR_ARG(map)).ptr
                   : str_format(view->arena, "'%.*s'", STR_ARG(path_stem(file->entry->name))).ptr;
}

/* The start of a message: who wants the package, and as what. */
static struct str describe_use(const struct view *view, const struct link *link, struct str name)
{
    const struct site *site = link->site;
    const struct import_summary *import = link->reference->detail;

    if (site->tag == TAG_SETTING || site->tag == TAG_CODE)
        return str_format(view->arena, "%s names '%.*s'", site->noun, STR_ARG(name));
    const char *subject = describe_package(view, link->from);
    if (!import)
        return str_format(view->arena, "%s has a soft reference to '%.*s'", subject, STR_ARG(name));
    return str_format(view->arena, "%s %s the %s '%.*s'", subject,
                      is_redirector(view, link->from) ? "redirects to" : "imports",
                      import->class_name[0] ? import->class_name : "package", STR_ARG(name));
}

static bool is_never_missed(const struct view *view, const struct link *link, struct str name)
{
    const struct unreal_settings *settings = view->settings;
    unsigned tag = link->site->tag;

    /* Built lighting is usually left out of version control. */
    if (str_ends(name, STR("_BuiltData")) || tag == TAG_EDITOR_SOFT)
        return true;
    /* An asset that was moved keeps a soft reference to its former self. */
    if (tag == TAG_SOFT && str_eq_nocase(path_name(name), path_stem(link->from->entry->name)))
        return true;
    return unreal_is_orphan(view, link->from) ||
           unreal_may_be_redirected(&settings->redirects, name, STR(""));
}

static struct resolution resolve_absent(const struct view *view, const struct link *link)
{
    const struct site *site = link->site;
    struct str name = wanted_name(view, link);

    if (is_never_missed(view, link, name))
        return ignored(view, link);
    struct explanation explanation = {
        .message = str_format(view->arena, "%s, which does not exist%s%s",
                              describe_use(view, link, name).ptr, site->consequence ? ", " : "",
                              site->consequence ? site->consequence : ""),
        .doubt = doubt_about(view, link, name),
        .help = STR("commit or restore the asset, or name one that exists"),
        .help_if_near = "write that here, and change the name after the dot to match",
        .has_known_cause = !link->reference->spelling,
    };
    if (!span_is_set(link->reference->span))
        add_help_for_package(view, link, name, &explanation);
    return resolved_as(view, link, LINK_MISSING, &explanation);
}

static struct resolution resolve_lacking_asset(const struct view *view, const struct link *link)
{
    const struct import_summary *import = link->reference->detail;
    const struct package_summary *target = unreal_summary(view, link->to);
    struct str name = wanted_name(view, link);

    if (is_never_missed(view, link, name))
        return as_looked_up(link);
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .rule = RULE_UNDEFINED_ID,
            .message = str_format(view->arena, "%s, but that package holds no '%.*s%s'",
                                  describe_use(view, link, name).ptr, STR_ARG(path_name(name)),
                                  import->needs_asset && !target->has_asset ? "" : "_C"),
            .doubt = doubt_about(view, link, name),
            .help = STR("the asset was deleted, or its file was overwritten: restore that file, or "
                        "replace the reference in the editor"),
            .has_known_cause = true,
            .related = {{link->to->entry->path, WHOLE_FILE, STR("the package")}},
        });
}

static bool lacks_asset(const struct view *view, const struct link *link)
{
    const struct import_summary *import = link->reference->detail;
    const struct package_summary *target = import ? unreal_summary(view, link->to) : NULL;

    /* A redirect may have given the package a new last part, which its objects do not share. */
    return target &&
           str_eq_nocase(path_name(link->reference->written), path_stem(link->to->entry->name)) &&
           ((import->needs_asset && !target->has_asset) ||
            (import->needs_class && !target->has_class));
}

static const struct mount *disabled_plugin_of(const struct view *view, const struct link *link)
{
    const struct mount *target = link->site->tag == TAG_IMPORT
                                     ? unreal_mount_at(view->settings, link->to->entry->path)
                                     : NULL;

    if (!target || !target->is_disabled)
        return NULL;
    const struct mount *own = unreal_mount_at(view->settings, link->from->entry->path);
    return own && own->is_disabled ? NULL : target;
}

static struct resolution resolve_disabled(const struct view *view, const struct link *link,
                                          const struct mount *plugin)
{
    return resolved_as(
        view, link, LINK_NOT_LOADED,
        &(struct explanation){
            .message = str_format(view->arena, "%s, but the project disables the plug-in '%.*s'",
                                  describe_use(view, link, wanted_name(view, link)).ptr,
                                  STR_ARG(plugin->name)),
            .doubt = "a target file may enable it",
            .help = STR("enable the plug-in in the .uproject file, or replace the reference"),
        });
}

static bool is_default_map_without_world(const struct view *view, const struct link *link)
{
    const struct package_summary *target = unreal_summary(view, link->to);

    return link->site->tag == TAG_SETTING && str_is(str_from(link->site->noun), "GameDefaultMap") &&
           target && !target->is_redirector && link->to->kind != KIND_SCENE;
}

static struct resolution resolve_present(const struct view *view, const struct link *link)
{
    const struct mount *disabled = disabled_plugin_of(view, link);

    if (lacks_asset(view, link))
        return resolve_lacking_asset(view, link);
    if (disabled)
        return resolve_disabled(view, link, disabled);
    if (is_default_map_without_world(view, link))
        return resolved_as(
            view, link, LINK_WRONG_KIND,
            &(struct explanation){
                .message = str_format(view->arena, "%s, which is no map",
                                      describe_use(view, link, link->reference->written).ptr),
                .doubt = doubt_about(view, link, link->reference->written),
                .help = STR("choose a map under Maps & Modes in the project's settings"),
            });
    if (link->state == LINK_FOUND)
        return as_looked_up(link);
    return resolved_as(
        view, link, LINK_WRONG_CASE,
        &(struct explanation){
            .severity = SEVERITY_NOTE,
            .message = str_format(view->arena, "'%.*s' differs from the file '%.*s' in case",
                                  STR_ARG(link->reference->written),
                                  STR_ARG(view_show_path(view, link->to->entry->path))),
            .help = STR("the engine ignores case in package names, so this needs no repair"),
            .cause = link->to->entry->path,
        });
}

struct resolution unreal_resolve_package(const struct view *view, const struct link *link)
{
    struct link found = *link;

    if (link->site->is_mention)
        return as_looked_up(link);
    /* An import has one key, with the extension that its class suggests. */
    if (link->state == LINK_MISSING && !link->reference->fallback &&
        (found.to = unreal_package_at(view, path_less_extension(link->reference->key.text))))
        found.state = LINK_FOUND;
    if (found.to)
        return resolve_present(view, &found);
    return link->state == LINK_MISSING ? resolve_absent(view, link) : as_looked_up(link);
}
