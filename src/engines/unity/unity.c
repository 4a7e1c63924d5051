/* Recognising a Unity project or package, and the order of the engine's steps. */
#include "engines/unity/unity.h"

static bool is_package(struct arena *scratch, struct tree *tree, const struct entry *folder)
{
    const struct entry *file = tree_child(tree, folder, UNITY_PACKAGE_FILE);

    if (!tree_is_file(tree, file) || str_contains(folder->path, STR("node_modules/")))
        return false;
    /* Cocos Creator has .meta files too, which are JSON. */
    const struct entry *meta = tree_child(tree, folder, STR("package.json.meta"));
    return (meta && !str_starts(content_text(scratch, tree, meta), STR("{"))) ||
           node_is(node_get(unity_load_json(scratch, tree, file), "unity"), NODE_STRING);
}

static bool stands_alone(struct arena *scratch, struct tree *tree, const struct entry *package)
{
    for (const struct entry *above = package->parent; above; above = above->parent)
        if (unity_project_marker(tree, above) || is_package(scratch, tree, above))
            return false;
    return true;
}

static void detect(struct detection *detection, const struct entry *folder)
{
    struct tree *tree = detection->tree;
    const struct entry *marker = unity_project_marker(tree, folder);

    if (marker)
        detection_add(detection, marker);
    else if (is_package(detection->scratch, tree, folder) &&
             stands_alone(detection->scratch, tree, folder))
        detection_add(detection, tree_child(tree, folder, UNITY_PACKAGE_FILE));
}

static bool is_cache(struct tree *tree, const struct entry *folder)
{
    return str_among(folder->name, "Library Temp Logs obj UserSettings") && folder->parent &&
           unity_project_marker(tree, folder->parent);
}

static const void *configure(struct plan *plan)
{
    struct unity_settings *settings = unity_survey(plan);

    settings->gitignore = ARENA_NEW(plan->arena, struct gitignore);
    *settings->gitignore = (struct gitignore){.arena = plan->arena, .tree = plan->tree};
    unity_add_assets(plan, settings);
    if (settings->is_project) {
        unity_find_cached(plan, settings);
        unity_read_index(plan, settings);
        unity_add_cached(plan, settings);
    }
    return settings;
}

static void read_plain_text(struct reader *r)
{
    struct str text;

    read_text(r, &text, NULL);
}

static void read_file(struct reader *r)
{
    static void (*const readers[])(struct reader *) = {
        [UNITY_META_FILE] = unity_read_meta,
        [UNITY_ORPHAN_META] = unity_read_meta,
        [UNITY_FOREIGN_META] = unity_read_meta,
        [UNITY_DOCUMENT] = unity_read_document,
        [UNITY_UNKNOWN_FILE] = unity_read_document,
        [UNITY_SETTINGS] = unity_read_document,
        [UNITY_BUILD_SETTINGS] = unity_read_document,
        [UNITY_PLAIN_TEXT] = read_plain_text,
        [UNITY_MANIFEST_FILE] = unity_read_manifest,
        [UNITY_LOCK_FILE] = unity_read_lock,
        [UNITY_PACKAGE_JSON] = unity_read_package,
        [UNITY_ASSEMBLY] = unity_read_assembly,
        [UNITY_ASSEMBLY_PART] = unity_read_assembly_part,
        [UNITY_UXML] = unity_read_uxml,
        [UNITY_STYLE_SHEET] = unity_read_style_sheet,
        [UNITY_INPUT_ACTIONS] = unity_read_input_actions,
        [UNITY_SHADER_GRAPH] = unity_read_shader_graph,
        [UNITY_SHADER] = unity_read_shader,
        [UNITY_SCRIPT] = unity_read_script,
        [UNITY_SHARED_FORMAT] = unity_read_shared_format,
        [UNITY_FBX] = unity_read_fbx,
    };

    readers[r->role](r);
}

const struct engine unity_engine = {
    .name = "unity",
    .title = "Unity",
    .detect = detect,
    .telltale = {".meta", "fileFormatVersion: guid:",
                 "add 'ProjectSettings/ProjectVersion.txt' beside its 'Assets' folder, or a "
                 "'package.json' if it is a package"},
    .finds_scenes_by_name = true,
    .is_cache = is_cache,
    .list_packages = unity_local_packages,
    .configure = configure,
    .read = read_file,
    .prepare = unity_gather_evidence,
    .guids = &unity_guids,
    .derive = unity_imply_entry_points,
    .checks =
        (engine_check *const[]){unity_check_assemblies, unity_check_objects, unity_check_sheets,
                                unity_check_unread, unity_check_renamed_fields, unity_check_ignored,
                                unity_check_plugins, unity_check_empty_fields, unity_check_cleared,
                                unity_check_scene_names, unity_check_missing_components,
                                unity_check_lost_children, unity_check_lost_names,
                                unity_check_lost_parameters, unity_check_empty_targets,
                                unity_check_overridden_calls, NULL},
    .review = unity_review,
    .change_rules = &unity_change_rules,
    .past_files = &unity_past_files,
    .make_index = unity_make_index,
};
