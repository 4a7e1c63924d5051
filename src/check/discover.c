#include "base/path.h"
#include "base/unicode.h"
#include "check/project.h"
#include "check/workspace.h"
#include "engines/custom/presets.h"
#include "tree/content.h"

size_t count_with_root(const project_list *projects, size_t first)
{
    size_t end = first;

    while (end < projects->count &&
           str_eq(projects->items[end]->root, projects->items[first]->root))
        end++;
    return end - first;
}

bool is_passed_over(void *tree, const struct entry *folder)
{
    if (folder->name.ptr[0] == '.')
        return true;
    for (const struct engine *const *engine = engines; *engine; engine++)
        if ((*engine)->is_cache && (*engine)->is_cache(tree, folder))
            return true;
    return false;
}

void list_ahead(struct tree *tree, const struct entry *folder, unsigned jobs)
{
    tree_list_below(tree, folder, jobs, is_passed_over, tree);
}

static const struct entry *config_file_in(struct tree *tree, const struct entry *folder)
{
    const struct entry *file = tree_child(tree, folder, STR(CONFIG_NAME));

    return tree_is_folder(tree, file) ? NULL : file;
}

/* A configuration under a name that is never read, or null. */
static const struct entry *misnamed_config_in(struct tree *tree, const struct entry *folder)
{
    static const struct str names[] = {STR_INIT("assetlint.yml"), STR_INIT(".assetlint.yaml"),
                                       STR_INIT(".assetlint.yml"), STR_INIT("Assetlint.yaml"),
                                       STR_INIT("AssetLint.yaml")};
    const struct entry *found = NULL;

    for (size_t i = 0; i < COUNT_OF(names) && !found; i++) {
        const struct entry *file = tree_child(tree, folder, names[i]);
        struct arena scratch = {0};

        if (tree_is_file(tree, file) && config_is_likely(content_text(&scratch, tree, file)))
            found = file;
        arena_free(&scratch);
    }
    return found;
}

static bool refuse_misnamed_config(struct discovery *d, const struct entry *folder)
{
    const struct entry *file = misnamed_config_in(d->tree, folder);

    if (!file || d->fault.message.len)
        return false;
    d->fault_path = str_copy(d->arena, file->path);
    d->fault = (struct syntax_fault){
        span_of(0, 1), STR("this configuration is not read, since its name is not " CONFIG_NAME),
        config_file_in(d->tree, folder)
            ? STR("move what it says into " CONFIG_NAME ", and remove it")
            : STR("rename it to " CONFIG_NAME)};
    return true;
}

static struct detection detect(struct arena *scratch, struct tree *tree, const struct entry *folder,
                               const struct engine *engine, const struct engine *chosen)
{
    struct detection detection = {.tree = tree, .scratch = scratch};

    if (engine->detect && (!chosen || engine == chosen))
        engine->detect(&detection, folder);
    return detection;
}

static const struct entry *folder_at_or_above(struct tree *tree, struct str path)
{
    const struct entry *entry;

    while (!(entry = tree_find(tree, path)) || entry->type != ENTRY_FOLDER)
        path = path_folder(path);
    return entry;
}

/* Of a project that has a configuration or a built-in engine. */
static const struct entry *nearest_own_root(struct tree *tree, struct str path,
                                            const struct engine *engine)
{
    struct arena scratch = {0};
    const struct entry *folder = folder_at_or_above(tree, path);

    for (; folder && !config_file_in(tree, folder) && !misnamed_config_in(tree, folder);
         folder = folder->parent) {
        const struct engine *const *candidate = engines;

        while (*candidate && !detect(&scratch, tree, folder, *candidate, engine).anchors.count)
            candidate++;
        if (*candidate)
            break;
    }
    arena_free(&scratch);
    return folder;
}

static const struct entry *nearest_marked_root(struct tree *tree, struct str path)
{
    const struct entry *folder = folder_at_or_above(tree, path);
    const struct entry *marker;

    while (folder && !preset_marked_in(tree, folder, &marker))
        folder = folder->parent;
    return folder;
}

const struct entry *nearest_root(struct tree *tree, struct str path, const struct engine *engine)
{
    const struct entry *root = nearest_own_root(tree, path, engine);

    return root || engine ? root : nearest_marked_root(tree, path);
}

bool is_project_root(struct tree *tree, struct str path, const struct engine *engine)
{
    const struct entry *root = nearest_root(tree, path, engine);

    return root && str_eq(root->path, path);
}

static const struct config *read_config(struct config_reader *r, struct tree *tree,
                                        const struct entry *file)
{
    struct config *config = ARENA_NEW(r->arena, struct config);
    struct buffer bytes = {0};

    struct loaded loaded = content_load(tree, file, LARGEST_TEXT, &bytes);
    if (loaded.problem || loaded.is_too_large)
        config_fail(r, NULL, STR(""), "it cannot be read: %s",
                    loaded.problem ? loaded.problem : "it is too large");
    else if (config_read(r, text_decode(r->arena, str_copy(r->arena, loaded.bytes)), config))
        config_expect_word(r, config->engine, engine_names(r->arena), "an engine");
    buffer_free(&bytes);
    return config;
}

static void add_part(struct config_reader *r, struct project *project, const struct engine *engine)
{
    project->parts[project->part_count].engine = engine;
    project->parts[project->part_count++].lessons =
        engine->learn ? engine->learn(r, project->config) : NULL;
}

static void add_project(struct discovery *d, struct config_reader *r, struct project project,
                        const struct entry *root, const struct engine *engine,
                        const struct entry *anchor)
{
    project.root = str_copy(d->arena, root->path);
    project.has_anchor = anchor;
    project.anchor = anchor ? str_copy(d->arena, anchor->path) : STR("");
    add_part(r, &project, engine);
    if (project.config->teaches && engine != taught_engine)
        add_part(r, &project, taught_engine);
    LIST_ADD(d->arena, &d->projects, arena_copy(d->arena, &project, 1, sizeof project));
}

static bool is_known(const struct discovery *d, size_t count, const struct entry *folder)
{
    for (size_t i = 0; i < count; i++)
        if (str_eq(d->projects.items[i]->root, folder->path))
            return true;
    return false;
}

/* `is_root` makes the folder a project even if nothing marks it as one. */
static void add_projects_in(struct discovery *d, const struct entry *folder, bool is_root)
{
    if (refuse_misnamed_config(d, folder))
        return;
    struct arena scratch = {0};
    struct config_reader r = {.arena = d->arena};
    static const struct config no_config;
    const struct entry *config_file = config_file_in(d->tree, folder);
    struct project project = {.config =
                                  config_file ? read_config(&r, d->tree, config_file) : &no_config};
    const struct engine *chosen =
        d->engine ? d->engine : engine_named(node_string(project.config->engine));
    size_t before = d->projects.count;

    for (const struct engine *const *engine = engines; *engine && !r.fault.message.len; engine++) {
        struct detection detection = detect(&scratch, d->tree, folder, *engine, chosen);

        for (size_t i = 0; i < detection.anchors.count; i++)
            add_project(d, &r, project, folder, *engine, detection.anchors.items[i]);
    }
    if (d->projects.count == before && (config_file || is_root) && !r.fault.message.len)
        add_project(d, &r, project, folder, chosen ? chosen : taught_engine, NULL);
    if (config_file && r.fault.message.len) {
        d->fault = r.fault;
        d->fault_path = str_copy(d->arena, config_file->path);
    }
    arena_free(&scratch);
}

struct search {
    struct discovery *discovery;
    size_t known; /* how many projects earlier paths gave */
    bool has_found;
    const struct workspace *workspace; /* null if every folder is searched */
    struct map own_roots;              /* in such a project, a marker makes no other */
};

static void search_in(struct search *search, const struct entry *folder)
{
    struct discovery *d = search->discovery;
    size_t before = d->projects.count;

    if (is_known(d, search->known, folder))
        search->has_found = true;
    else
        add_projects_in(d, folder, false);
    search->has_found |= d->projects.count > before;
}

static bool search_below(void *context, const struct entry *entry)
{
    struct search *search = context;

    if (entry->type != ENTRY_FOLDER || search->discovery->fault.message.len ||
        is_passed_over(search->discovery->tree, entry))
        return false;
    if (search->workspace && is_left_on_server(search->workspace, entry))
        return false;
    search_in(search, entry);
    return true;
}

static bool is_in_own_project(const struct search *search, const struct entry *entry)
{
    while (entry && !map_get(&search->own_roots, entry->path))
        entry = entry->parent;
    return entry;
}

/* Makes the folder a project if it has the marker of a ready configuration. */
static bool add_marked_project(struct search *search, const struct entry *folder)
{
    struct discovery *d = search->discovery;
    const struct entry *marker;
    const char *preset = preset_marked_in(d->tree, folder, &marker);

    if (preset && is_in_own_project(search, marker))
        return false;
    if (preset && !is_known(d, search->known, folder)) {
        struct config_reader r = {.arena = d->arena};
        struct config *config = ARENA_NEW(d->arena, struct config);

        config_read(&r, str_format(d->arena, "extends: %s", preset), config);
        add_project(d, &r, (struct project){.config = config}, folder, taught_engine, marker);
    }
    return preset;
}

static bool search_for_marker(void *context, const struct entry *entry)
{
    struct search *search = context;

    return entry->type == ENTRY_FOLDER && !is_passed_over(search->discovery->tree, entry) &&
           !str_is(entry->name, "node_modules") &&
           !(search->workspace && is_left_on_server(search->workspace, entry)) &&
           !map_get(&search->own_roots, entry->path) && !add_marked_project(search, entry);
}

/* The nearest marker at or above `path`, or else those below it. */
static void add_marked_projects(struct search *search, struct str path)
{
    struct tree *tree = search->discovery->tree;
    const struct entry *start = tree_find(tree, path);
    const struct entry *above = nearest_marked_root(tree, path);
    const project_list *projects = &search->discovery->projects;
    struct arena scratch = {0};

    for (size_t i = 0; i < projects->count; i++)
        map_add(&scratch, &search->own_roots, projects->items[i]->root);
    if (!(above && add_marked_project(search, above)) && start && start->type == ENTRY_FOLDER)
        tree_walk(tree, start, search_for_marker, search);
    arena_free(&scratch);
}

/* The user has named the engine, and nothing marks a project of it. */
static void add_chosen_project(struct search *search, const struct entry *folder)
{
    if (search->discovery->engine != taught_engine || !add_marked_project(search, folder))
        add_projects_in(search->discovery, folder, true);
}

/* Maps each folder that is a package of some project to that project's engine. */
static struct map find_packages(struct arena *arena, const struct discovery *d)
{
    struct map packages = {0};

    for (size_t i = 0; i < d->projects.count; i++) {
        const struct project *project = d->projects.items[i];
        const struct engine *engine = project->parts[0].engine;

        if (!engine->list_packages)
            continue;
        str_list folders = engine->list_packages(arena, d->tree, tree_find(d->tree, project->root));
        for (size_t k = 0; k < folders.count; k++)
            *map_place(arena, &packages, folders.items[k]) = (void *)engine;
    }
    return packages;
}

/* Only what lies below `path` is dropped, so that a package can still be checked by itself. */
static void drop_packages(struct discovery *d, size_t first, struct str path)
{
    struct arena scratch = {0};
    struct map packages = {0};
    bool has_searched = false;
    size_t kept = first;

    for (size_t i = first; i < d->projects.count; i++) {
        const struct project *project = d->projects.items[i];
        bool is_asked_for = path_is_within(path, project->root);

        if (!is_asked_for && !has_searched) {
            packages = find_packages(&scratch, d);
            has_searched = true;
        }
        if (is_asked_for || map_get(&packages, project->root) != project->parts[0].engine)
            d->projects.items[kept++] = project;
    }
    d->projects.count = kept;
    arena_free(&scratch);
}

bool discover_in_workspace(struct discovery *d, struct str path, const struct workspace *workspace)
{
    struct search search = {d, d->projects.count, false};
    search.workspace = workspace;
    const struct entry *start = tree_find(d->tree, path);
    const struct entry *above = nearest_own_root(d->tree, path, d->engine);

    if (above)
        search_in(&search, above);
    if (start && start->type == ENTRY_FOLDER) {
        list_ahead(d->tree, start, d->jobs);
        tree_walk(d->tree, start, search_below, &search);
    }
    if (!search.has_found && d->engine && start && !d->fault.message.len)
        add_chosen_project(&search, folder_at_or_above(d->tree, path));
    if (!above && !d->engine && !d->fault.message.len)
        add_marked_projects(&search, path);
    drop_packages(d, search.known, path);
    return !d->fault.message.len;
}

bool discover_projects(struct discovery *d, struct str path)
{
    return discover_in_workspace(d, path, NULL);
}

bool discover_at(struct discovery *d, const struct entry *folder)
{
    add_projects_in(d, folder, false);
    return !d->fault.message.len;
}
