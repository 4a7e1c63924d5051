/* Which packages a project has, and which of them are folders of assets in the tree. */
#include "base/path.h"
#include "base/version.h"
#include "engines/unity/scan.h"
#include "engines/unity/unity.h"

const struct node *unity_load_json(struct arena *arena, struct tree *tree, const struct entry *file)
{
    return file ? json_parse(arena, content_text(arena, tree, file), 0).root : NULL;
}

bool unity_is_external(const struct unity_package *package)
{
    return !package->root && !str_starts(package->name, STR("com.unity.modules."));
}

bool unity_is_out_of_sight(const struct unity_package *package)
{
    return unity_is_external(package) && !package->is_index_current && !package->is_cache_current;
}

bool unity_is_own_package(struct str name)
{
    return str_starts(name, STR("com.unity."));
}

struct str unity_local_path(struct str version)
{
    return str_take_prefix(&version, STR("file:")) && !is_one_of(str_at(version, 0), "/\\") &&
                   str_at(version, 1) != ':'
               ? version
               : STR("");
}

static struct str local_path_in_tree(struct arena *arena, struct str root, struct str local_path)
{
    return path_tidy(arena, path_join(arena, path_join(arena, root, STR("Packages")),
                                      str_replace_char(arena, local_path, '\\', '/')));
}

static const struct entry *find_local(struct arena *arena, struct tree *tree, struct str root,
                                      struct str local_path)
{
    struct str path = local_path_in_tree(arena, root, local_path);

    return path_escapes(path) ? NULL : tree_follow(tree, tree_find_folded(tree, path));
}

struct unity_package *unity_add_package(struct plan *plan, struct unity_settings *settings,
                                        struct str name, struct str version)
{
    void **place = map_place(plan->arena, &settings->packages_by_name, name);

    if (!*place) {
        struct unity_package *package = *place = ARENA_NEW(plan->arena, struct unity_package);

        *package = (struct unity_package){.name = name, .version = version};
        LIST_ADD(plan->arena, &settings->packages, package);
    }
    return *place;
}

static const struct node *dependencies_of(const struct node *manifest)
{
    static const struct node none = {.type = NODE_MAP};
    const struct node *dependencies = node_get(manifest, "dependencies");

    return node_is(dependencies, NODE_MAP) ? dependencies : &none;
}

str_list unity_local_packages(struct arena *arena, struct tree *tree, const struct entry *root)
{
    str_list folders = {0};

    if (!unity_project_marker(tree, root))
        return folders;
    const struct node *dependencies =
        dependencies_of(unity_load_json(arena, tree, tree_below(tree, root, UNITY_MANIFEST)));
    for (size_t i = 0; i < dependencies->count; i++) {
        struct str local = unity_local_path(node_string(dependencies->members[i].value));
        const struct entry *folder = local.len ? find_local(arena, tree, root->path, local) : NULL;

        if (folder && !unity_project_marker(tree, folder))
            LIST_ADD(arena, &folders, folder->path);
    }
    return folders;
}

void unity_add_dependencies(struct plan *plan, struct unity_settings *settings,
                            const struct node *manifest)
{
    const struct node *dependencies = dependencies_of(manifest);

    for (size_t i = 0; i < dependencies->count; i++)
        unity_add_package(plan, settings, dependencies->members[i].key->text,
                          node_string(dependencies->members[i].value));
}

static struct str editor_version(struct plan *plan, const struct entry *file)
{
    struct str text = content_text(plan->arena, plan->tree, file);
    size_t at = str_find(text, 0, STR("m_EditorVersion:"));

    if (at == NOT_FOUND || str_contains(text, STR("<<<<<<<")))
        return plan->config->engine_version;
    text = str_skip(text, at + STR("m_EditorVersion:").len);
    return str_trim(str_split(&text, scan_line_end(text)));
}

bool unity_is_tuanjie(const struct unity_settings *settings)
{
    return is_digit(str_at(settings->editor_version, 0)) &&
           str_contains(settings->editor_version, STR("t"));
}

static void check_editor(struct plan *plan, const struct unity_settings *settings,
                         const struct entry *file, const struct node *needed)
{
    if (!node_is(needed, NODE_STRING) || !is_digit(str_at(settings->editor_version, 0)) ||
        version_compare(needed->text, settings->editor_version) <= 0)
        return;
    plan_report(plan, &(struct finding){
                          .rule = RULE_VERSION_MISMATCH,
                          .severity = SEVERITY_WARNING,
                          .path = file->path,
                          .span = needed->span,
                          .target = needed->text,
                          .message = str_format(
                              plan->arena,
                              "this package is for Unity %.*s or later, but the game is on %.*s",
                              STR_ARG(needed->text), STR_ARG(settings->editor_version)),
                          .help = STR("use an earlier version of the package, or a later editor"),
                      });
}

/* `name` stands in if the package does not give its own. */
static struct unity_package *add_source(struct plan *plan, struct unity_settings *settings,
                                        const struct entry *folder, struct str name)
{
    const struct entry *file = tree_child(plan->tree, folder, UNITY_PACKAGE_FILE);
    const struct node *json = unity_load_json(plan->arena, plan->tree, file);
    struct str own_name = node_string(node_get(json, "name"));
    struct unity_package *package =
        unity_add_package(plan, settings, own_name.len ? own_name : name, STR(""));

    package->root = folder;
    plan_depend_on(plan, package->name);
    plan_depend_on(plan, folder->path);
    if (file)
        plan_add(plan, file, UNITY_PACKAGE_JSON);
    unity_add_root(plan, settings, folder);
    unity_add_dependencies(plan, settings, json);
    settings->are_packages_known &= json != NULL;
    check_editor(plan, settings, file, node_get(json, "unity"));
    return package;
}

static void add_absent(struct plan *plan, struct unity_settings *settings,
                       const struct entry *obstacle)
{
    settings->is_whole = false;
    if (obstacle->type == ENTRY_SUBMODULE)
        LIST_ADD(plan->arena, &settings->absent_submodules, obstacle);
}

static void add_embedded(struct plan *plan, struct unity_settings *settings)
{
    const struct listing *listing =
        tree_list(plan->tree, tree_child(plan->tree, plan->root, STR("Packages")));

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++) {
        const struct entry *folder = tree_follow(plan->tree, e);

        if (unity_is_hidden(e->name))
            continue;
        if (!folder || folder->type == ENTRY_SUBMODULE || tree_list(plan->tree, folder)->problem) {
            add_absent(plan, settings, e);
        } else if (tree_child(plan->tree, folder, UNITY_PACKAGE_FILE)) {
            add_source(plan, settings, folder, e->name)->is_embedded = true;
            plan_depend_on(plan, STR("embedded"));
        }
    }
}

/* The manifest's reader refers to the path, so one that is absent is reported from there. */
static void add_local(struct plan *plan, struct unity_settings *settings,
                      const struct entry *manifest, const struct member *dependency)
{
    struct str local = unity_local_path(node_string(dependency->value));
    struct unity_package *package = map_get(&settings->packages_by_name, dependency->key->text);

    if (!local.len || package->is_embedded)
        return;
    const struct entry *folder = find_local(plan->arena, plan->tree, settings->root, local);
    struct str path = path_join(plan->arena, local_path_in_tree(plan->arena, settings->root, local),
                                UNITY_PACKAGE_FILE);
    const struct entry *obstacle = path_escapes(path) ? NULL : tree_find_obstacle(plan->tree, path);

    if (obstacle) {
        add_absent(plan, settings, obstacle);
    } else if (tree_child(plan->tree, folder, UNITY_PACKAGE_FILE)) {
        add_source(plan, settings, folder, package->name);
        package->root = folder;
    } else if (tree_is_folder(plan->tree, folder) && !graph_is_generated(plan->graph, path)) {
        plan_report(plan, &(struct finding){
                              .rule = RULE_MISSING_ASSET,
                              .path = manifest->path,
                              .span = dependency->value->span,
                              .target = local,
                              .message = str_format(plan->arena,
                                                    "the folder '%.*s' has no package.json, so the "
                                                    "editor cannot resolve the packages",
                                                    STR_ARG(local)),
                              .help = STR("name the folder that holds the package's package.json"),
                          });
    }
}

static bool has_source(const struct node *locked, const char *source)
{
    return str_is(node_string(node_get(locked, "source")), source);
}

static void add_locked(struct plan *plan, struct unity_settings *settings, const struct node *lock)
{
    const struct node *dependencies = dependencies_of(lock);

    for (size_t i = 0; i < dependencies->count; i++) {
        const struct node *locked = dependencies->members[i].value;
        const struct node *hash = node_get(locked, "hash");
        struct str version = node_string(hash ? hash : node_get(locked, "version"));

        /* What comes with the editor changes with it, whatever its own version says. */
        if (has_source(locked, "builtin"))
            version = str_format(plan->arena, "%.*s+%.*s", STR_ARG(version),
                                 STR_ARG(settings->editor_version));
        unity_add_package(plan, settings, dependencies->members[i].key->text, version);
    }
}

/* The manifest gives the least version that will do, and another package may need a later one. */
static bool is_raised_by_other(const struct node *lock, struct str name, struct str wanted,
                               struct str held)
{
    const struct node *packages = dependencies_of(lock);

    for (size_t i = 0; i < packages->count; i++)
        if (str_eq(node_string(node_find(dependencies_of(packages->members[i].value), name)), held))
            return version_compare(held, wanted) > 0;
    return false;
}

static void check_locked(struct plan *plan, struct unity_settings *settings,
                         const struct entry *manifest, const struct member *dependency,
                         const struct node *lock)
{
    struct str name = dependency->key->text;
    const struct unity_package *package = map_get(&settings->packages_by_name, name);
    const struct node *locked = node_find(dependencies_of(lock), name);
    struct str wanted = node_string(dependency->value);
    struct str held = node_string(node_get(locked, "version"));

    if (package->is_embedded || has_source(locked, "builtin") || has_source(locked, "embedded") ||
        !wanted.len || str_eq(wanted, held) ||
        (locked && is_raised_by_other(lock, name, wanted, held)))
        return;
    settings->are_packages_known &= !unity_is_external(package);
    plan_report(
        plan,
        &(struct finding){
            .rule = RULE_VERSION_MISMATCH,
            .severity = SEVERITY_WARNING,
            .path = manifest->path,
            .span = dependency->value->span,
            .target = name,
            .message =
                locked
                    ? str_format(plan->arena, "packages-lock.json holds '%.*s' at %.*s, not %.*s",
                                 STR_ARG(name), STR_ARG(held), STR_ARG(wanted))
                    : str_format(plan->arena, "packages-lock.json lacks '%.*s'", STR_ARG(name)),
            .help = STR("open the project in the editor, and commit the packages-lock.json that "
                        "it writes"),
        });
}

static const struct entry *add_if_present(struct plan *plan, struct str path, enum unity_role role)
{
    const struct entry *file = tree_below(plan->tree, plan->root, path);

    if (!file || tree_is_folder(plan->tree, file))
        return NULL;
    plan_add_with(plan, file, role, (struct file_traits){.is_entry_point = true});
    return file;
}

/* The package manager came with Unity 2017.2. Unity 6 has the version 6000. */
static bool is_before_packages(struct str editor_version)
{
    return is_digit(str_at(editor_version, 0)) &&
           version_compare(editor_version, STR("2017.2")) < 0;
}

static void survey_project(struct plan *plan, struct unity_settings *settings)
{
    const struct entry *version_file = add_if_present(plan, UNITY_VERSION_FILE, UNITY_PLAIN_TEXT);
    const struct entry *manifest_file = add_if_present(plan, UNITY_MANIFEST, UNITY_MANIFEST_FILE);
    const struct entry *lock_file = add_if_present(plan, UNITY_LOCK, UNITY_LOCK_FILE);
    const struct node *manifest = unity_load_json(plan->arena, plan->tree, manifest_file);
    const struct node *lock = unity_load_json(plan->arena, plan->tree, lock_file);
    const struct node *direct = dependencies_of(manifest);
    const struct entry *assets = tree_child(plan->tree, plan->root, STR("Assets"));

    if (plan->anchor || version_file)
        plan_set_main_file(plan, version_file ? version_file : plan->anchor);
    settings->editor_version = editor_version(plan, version_file);
    settings->are_packages_known = node_is(node_get(manifest, "dependencies"), NODE_MAP) &&
                                   (!lock_file || node_is(lock, NODE_MAP));
    if (!manifest_file && is_before_packages(settings->editor_version))
        settings->are_packages_known = true;
    /* VRChat's own package manager installs packages that only the lock would name. */
    if (!lock_file && tree_below(plan->tree, plan->root, STR("Packages/vpm-manifest.json")))
        settings->are_packages_known = false;
    if (tree_is_folder(plan->tree, assets)) {
        unity_add_root(plan, settings, tree_follow(plan->tree, assets));
    } else if (assets) {
        plan_add_foreign(plan, assets,
                         ROLE_NONE); /* so that a link that leads nowhere is reported */
        add_absent(plan, settings, assets);
    }

    add_locked(plan, settings, lock);
    unity_add_dependencies(plan, settings, manifest);
    add_embedded(plan, settings);
    for (size_t i = 0; i < direct->count; i++) {
        add_local(plan, settings, manifest_file, &direct->members[i]);
        if (lock)
            check_locked(plan, settings, manifest_file, &direct->members[i], lock);
    }
}

struct unity_settings *unity_survey(struct plan *plan)
{
    struct unity_settings *settings = ARENA_NEW(plan->arena, struct unity_settings);
    const struct entry *package_file = tree_child(plan->tree, plan->root, UNITY_PACKAGE_FILE);

    settings->root = plan->root->path;
    settings->is_project = !package_file || unity_project_marker(plan->tree, plan->root);
    settings->is_whole = true;
    if (settings->is_project) {
        survey_project(plan, settings);
    } else {
        plan_set_main_file(plan, package_file);
        settings->editor_version = plan->config->engine_version;
        add_source(plan, settings, plan->root, plan->root->name);
    }
    return settings;
}
