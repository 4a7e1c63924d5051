/* A Godot project's layout: the files that the editor's scan sees, and what each one is. */
#include "engines/godot/godot.h"

#include "base/path.h"
#include "engines/godot/classes.h"

static const struct sidecar_scheme schemes[SIDECAR_KINDS] = {
    [SIDECAR_IMPORT] =
        {
            .suffix = STR_INIT(".import"),
            .missing = SEVERITY_WARNING,
            .orphan = SEVERITY_WARNING,
            .wrong_case = SEVERITY_WARNING,
            .missing_help =
                "open the project in Godot and commit the .import file that it writes, or "
                "each teammate gets the default import settings",
            .orphan_help = "remove the .import file, or restore the asset",
            .orphan_claims_nothing = true,
        },
    [SIDECAR_UID] =
        {
            .suffix = STR_INIT(".uid"),
            .missing = SEVERITY_WARNING,
            .orphan = SEVERITY_WARNING,
            .wrong_case = SEVERITY_WARNING,
            .missing_help = "open the project in Godot and commit the .uid file that it writes, or "
                            "each teammate may get another UID",
            .orphan_help = "remove the .uid file, or restore the file that it belongs to",
            .compose = godot_compose_uid,
            .orphan_claims_nothing = true,
        },
};

struct survey {
    struct plan *plan;
    struct godot_settings *settings;
    struct arena scratch;
    struct str addons;
    file_list expecting[SIDECAR_KINDS]; /* the assets that should have a sidecar */
    bool is_whole;
};

static const struct entry *project_file_in(struct tree *tree, const struct entry *folder)
{
    const struct entry *file = tree_child(tree, folder, GODOT_PROJECT);

    return tree_is_folder(tree, file) ? NULL : file;
}

static void detect(struct detection *detection, const struct entry *folder)
{
    const struct entry *file = project_file_in(detection->tree, folder);

    /* An add-on has no anchor, so that it is not taken for a game that has lost its main file. */
    if (file || godot_standalone_plugin(detection->tree, folder))
        detection_add(detection, file);
}

static bool is_scanned(struct tree *tree, const struct entry *folder)
{
    return folder->name.ptr[0] != '.' && !tree_child(tree, folder, STR(".gdignore")) &&
           !project_file_in(tree, folder);
}

static bool expects_sidecar(const struct godot_settings *settings, const struct godot_type *type,
                            struct str name)
{
    if (type->sidecar == SIDECAR_UID)
        return settings->major >= 4 && settings->minor >= 4 &&
               (type->role != GODOT_CSHARP || settings->has_csharp);
    return type->sidecar && !(settings->skips_blend && path_has_extension(name, ".blend")) &&
           !(settings->skips_fbx && path_has_extension(name, ".fbx"));
}

static unsigned role_by_name(const struct survey *survey, const struct entry *entry)
{
    if (str_eq(entry->name, STR("plugin.cfg"))) {
        struct str path = godot_res_path(survey->plan->arena, survey->settings, entry->path);

        return survey->settings->is_standalone || map_get(&survey->settings->enabled_plugins, path)
                   ? GODOT_ENABLED_PLUGIN
                   : GODOT_PLUGIN;
    }
    if (entry->parent != survey->plan->root)
        return ROLE_NONE;
    if (str_among(entry->name, "project.godot override.cfg"))
        return GODOT_SETTINGS;
    return str_is(entry->name, "export_presets.cfg") ? GODOT_PRESETS : ROLE_NONE;
}

static bool is_add_on(const struct survey *survey, const struct entry *entry)
{
    return path_is_within(entry->path, survey->addons) ||
           (survey->settings->mounts.count && !path_is_within(entry->path, survey->settings->root));
}

static void add_asset(struct survey *survey, const struct entry *entry)
{
    const struct godot_type *type = godot_type_of(survey->settings, entry->name);
    unsigned role = role_by_name(survey, entry);
    struct file_traits traits = {
        .kind = type->kind,
        .formats = type->formats,
        .can_be_unused = type->kind && !is_add_on(survey, entry),
        .is_entry_point =
            role || type->role == GODOT_CSHARP || type->role == GODOT_EXTENSION ||
            (entry->parent == survey->plan->root && str_is(entry->name, "default_bus_layout.tres")),
    };
    const struct file *file = plan_add_with(survey->plan, entry, role ? role : type->role, traits);

    if (expects_sidecar(survey->settings, type, entry->name))
        LIST_ADD(&survey->scratch, &survey->expecting[type->sidecar], file);
}

/* A .uid is read only for a file that has no other place for its UID. */
static bool is_uid_read(const struct file *asset, const struct godot_type *type)
{
    return !asset->sidecars->next_sidecar && type->sidecar != SIDECAR_IMPORT &&
           type->role != GODOT_TEXT_RESOURCE && type->role != GODOT_BINARY_RESOURCE;
}

static void add_sidecar(struct survey *survey, const struct entry *entry, enum godot_sidecar kind)
{
    const struct file *asset =
        plan_add_sidecar(survey->plan, entry, &schemes[kind], ROLE_NONE)->asset;
    const struct godot_type *type =
        asset ? godot_type_of(survey->settings, asset->entry->name) : NULL;

    if (kind == SIDECAR_IMPORT || !asset || is_uid_read(asset, type))
        plan_add(survey->plan, entry, kind == SIDECAR_IMPORT ? GODOT_IMPORT : GODOT_UID);
    /* Its sidecar shows that a plug-in loads it. */
    if (asset && !type->extensions)
        plan_add(survey->plan, asset->entry, GODOT_DATA);
    if (asset && !type->kind)
        plan_add_with(survey->plan, asset->entry, ROLE_NONE,
                      (struct file_traits){.can_be_unused = !is_add_on(survey, asset->entry)});
}

static bool visit(void *context, const struct entry *entry);

static bool is_seen_already(const struct survey *survey, const struct entry *folder)
{
    const struct godot_settings *settings = survey->settings;

    for (size_t i = 0; i < settings->mounts.count; i++)
        if (path_is_within(folder->path, settings->mounts.items[i].target) ||
            path_is_within(settings->mounts.items[i].target, folder->path))
            return true;
    if (!path_is_within(folder->path, settings->root))
        return path_is_within(settings->root, folder->path);
    while (folder != survey->plan->root && is_scanned(survey->plan->tree, folder))
        folder = folder->parent;
    return folder == survey->plan->root;
}

/* The editor follows links, by which projects often share an add-on. */
static void mount(struct survey *survey, const struct entry *link)
{
    struct plan *plan = survey->plan;
    const struct entry *target = tree_follow(plan->tree, link);

    if (is_seen_already(survey, target))
        return;
    struct str place = godot_res_path(plan->arena, survey->settings, link->path);
    LIST_ADD(plan->arena, &survey->settings->mounts, (struct mount){target->path, place});
    plan_depend_on(plan, target->path);
    plan_depend_on(plan, place);
    plan_walk(plan, target, visit, survey, &survey->is_whole);
}

/* The usual folder counts whatever the settings say, since no game loads what is in it. */
static bool is_template(const struct godot_settings *settings, struct str path)
{
    return (settings->templates.len && path_is_within(path, settings->templates)) ||
           path_is_within(path_below(path, settings->root), STR("script_templates"));
}

static bool visit(void *context, const struct entry *entry)
{
    struct survey *survey = context;
    struct tree *tree = survey->plan->tree;

    if (entry->name.ptr[0] == '.' || entry->type == ENTRY_SUBMODULE)
        return false;
    if (entry->type == ENTRY_FOLDER)
        return is_scanned(tree, entry);
    if (entry->type == ENTRY_LINK && tree_is_folder(tree, entry)) {
        if (is_scanned(tree, entry))
            mount(survey, entry);
    } else if (is_template(survey->settings, entry->path)) {
        plan_add(survey->plan, entry, ROLE_NONE); /* templates are not valid scripts */
    } else if (str_ends(entry->name, schemes[SIDECAR_IMPORT].suffix)) {
        add_sidecar(survey, entry, SIDECAR_IMPORT);
    } else if (survey->settings->major >= 4 && str_ends(entry->name, schemes[SIDECAR_UID].suffix)) {
        add_sidecar(survey, entry, SIDECAR_UID);
    } else if (!is_own_file(entry->name)) {
        add_asset(survey, entry);
    }
    return false;
}

static bool has_sidecar(const struct file *asset, const struct sidecar_scheme *scheme)
{
    const struct file *sidecar = asset->sidecars;

    while (sidecar && sidecar->scheme != scheme)
        sidecar = sidecar->next_sidecar;
    return sidecar;
}

static void report_all_missing(struct plan *plan, const file_list *assets,
                               const struct sidecar_scheme *scheme)
{
    struct finding finding = {
        .rule = RULE_MISSING_META,
        .severity = SEVERITY_WARNING,
        .path = plan->graph->main_file->path,
        .target = scheme->suffix,
        .message = str_format(plan->arena, "none of the %zu files that need a %.*s file has one",
                              assets->count, STR_ARG(scheme->suffix)),
        .help = str_format(plan->arena,
                           "take '*%.*s' out of .gitignore, open the project in Godot, and commit "
                           "the files that it writes",
                           STR_ARG(scheme->suffix)),
    };

    for (size_t i = 0; i < assets->count && i < MOST_RELATED; i++)
        finding_relate(
            plan->arena, &finding,
            (struct related){assets->items[i]->entry->path, WHOLE_FILE, STR("has none")});
    if (!graph_is_generated(plan->graph,
                            str_concat(plan->arena, assets->items[0]->entry->path, scheme->suffix)))
        plan_report(plan, &finding);
}

/* Many teams keep sidecars out of git on purpose, and one finding is enough for them. */
static void demand_sidecars(struct survey *survey, enum godot_sidecar kind)
{
    const file_list *assets = &survey->expecting[kind];
    file_list lacking = {0};

    for (size_t i = 0; i < assets->count; i++)
        if (!has_sidecar(assets->items[i], &schemes[kind]) &&
            tree_is_file(survey->plan->tree, assets->items[i]->entry))
            LIST_ADD(&survey->scratch, &lacking, assets->items[i]);
    survey->settings->lacks_all[kind] = lacking.count > 1 && lacking.count == assets->count;
    if (survey->settings->lacks_all[kind]) {
        report_all_missing(survey->plan, &lacking, &schemes[kind]);
        return;
    }
    for (size_t i = 0; i < lacking.count; i++)
        plan_pair(survey->plan, lacking.items[i], &schemes[kind], true);
}

static const void *configure(struct plan *plan)
{
    struct godot_settings *settings = ARENA_NEW(plan->arena, struct godot_settings);
    const struct entry *project = project_file_in(plan->tree, plan->root);
    struct survey survey = {
        .plan = plan,
        .settings = settings,
        .addons = path_join(plan->arena, plan->root->path, STR("addons")),
        .is_whole = true,
    };

    const struct entry *plugin = project ? NULL : godot_standalone_plugin(plan->tree, plan->root);

    if (project || plugin)
        plan_set_main_file(plan, project ? project : plugin);
    settings->is_standalone = plugin;
    settings->root = plan->root->path;
    godot_learn_settings(plan, project, settings);
    if (plugin && !plan->config->engine_version.len && godot_is_plugin_for_3(plan, plugin))
        settings->major = 3;
    plan_depend_on(plan, str_format(plan->arena, "%d.%d %.*s", settings->major, settings->minor,
                                    STR_ARG(settings->root)));
    engine_index_classes(settings);
    godot_index_types(plan->arena, settings);
    godot_index_code(plan->arena, settings);
    plan_walk(plan, plugin ? plugin->parent->parent : plan->root, visit, &survey, &survey.is_whole);
    settings->has_blind_spot = !survey.is_whole || plugin;
    demand_sidecars(&survey, SIDECAR_IMPORT);
    demand_sidecars(&survey, SIDECAR_UID);
    arena_free(&survey.scratch);
    return settings;
}

static void read_file(struct reader *r)
{
    static void (*const readers[])(struct reader *) = {
        [GODOT_SETTINGS] = godot_read_settings,
        [GODOT_PRESETS] = godot_read_presets,
        [GODOT_PLUGIN] = godot_read_plugin,
        [GODOT_ENABLED_PLUGIN] = godot_read_plugin,
        [GODOT_EXTENSION] = godot_read_extension,
        [GODOT_NATIVE_LIBRARY] = godot_read_native_library,
        [GODOT_IMPORT] = godot_read_import,
        [GODOT_UID] = godot_read_uid,
        [GODOT_TEXT_RESOURCE] = godot_read_text_resource,
        [GODOT_BINARY_RESOURCE] = godot_read_binary_resource,
        [GODOT_SCRIPT] = godot_read_code,
        [GODOT_CSHARP] = godot_read_code,
        [GODOT_SHADER] = godot_read_code,
        [GODOT_GLSL] = godot_read_glsl,
        [GODOT_TABLE] = godot_read_table,
        [GODOT_CATALOG] = godot_read_catalog,
        [GODOT_MODEL] = godot_read_model,
        [GODOT_DATA] = godot_read_data,
    };

    readers[r->role](r);
}

const struct engine godot_engine = {
    .name = "godot",
    .title = "Godot",
    .detect = detect,
    .telltale = {".tscn", "[gd_scene", "add its 'project.godot'"},
    .configure = configure,
    .read = read_file,
    .prepare = godot_prepare,
    .resolve_path = godot_resolve_path,
    .guids = &godot_uids,
    .derive = godot_derive,
    .checks =
        (engine_check *const[]){
            godot_check_exports, godot_check_json, godot_check_saved_parts, godot_check_attachments,
            godot_check_autoloads, godot_check_preloads, godot_check_handlers,
            godot_check_dropped_connections, godot_check_repeated_connections,
            godot_check_renamed_exports, godot_check_unset_exports, godot_check_lost_members,
            godot_check_lost_variables, godot_check_unknown_methods, godot_check_lost_path_ends,
            godot_check_lost_path_middles, godot_check_lost_enum_values,
            godot_check_renamed_uniforms, NULL},
    .review = godot_review,
};
