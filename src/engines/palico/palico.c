/* Palico's layout: recognising a project, and what each file in it is. */
#include "engines/palico/palico.h"

#include "base/path.h"

#define ENGINE_ASSETS STR("GameEngine/Assets")
#define SETTINGS_FILE STR("Config/GameSettings.json")

/* So many metas of another make, such as Unity's, and the folder is not Palico's. */
enum {
    MOST_FOREIGN_METAS = 3,
    MOST_METAS_TRIED = 200
};

static const struct sidecar_scheme metas = {
    .suffix = STR_INIT(".meta"),
    .wrong_case = SEVERITY_WARNING, /* the engine builds only for Windows */
    .missing_help = "run MetaGenerator, and commit the .meta with the asset",
    .compose = palico_compose_meta,
};

struct sampling {
    struct detection *detection;
    unsigned tried, foreign;
    bool is_palico;
};

static bool sample_meta(void *context, const struct entry *entry)
{
    struct sampling *s = context;

    if (s->is_palico || s->foreign >= MOST_FOREIGN_METAS || s->tried >= MOST_METAS_TRIED)
        return false;
    if (entry->type == ENTRY_FOLDER || !str_ends(entry->name, PALICO_META))
        return true;
    struct str text = content_text(s->detection->scratch, s->detection->tree, entry);
    s->tried++;
    s->foreign += str_contains(text, STR("fileFormatVersion"));
    s->is_palico = str_contains(text, STR("\"FileName\"")) && str_contains(text, STR("\"Guid\"")) &&
                   str_contains(text, STR("\"Location\"")) &&
                   str_contains(text, STR("\"Project\""));
    return false;
}

static bool is_game(struct detection *detection, const struct entry *folder)
{
    const struct entry *assets = tree_child(detection->tree, folder, STR("Assets"));
    struct sampling sampling = {.detection = detection};

    tree_walk(detection->tree, assets, sample_meta, &sampling);
    if (sampling.is_palico || sampling.foreign)
        return sampling.is_palico;
    /* A stock .gitignore hides every meta, and that is the very fault to report. */
    const struct entry *settings = tree_below(detection->tree, assets, SETTINGS_FILE);
    return settings && str_contains(content_text(detection->scratch, detection->tree, settings),
                                    STR("\"StartupScene\""));
}

static const struct entry *engine_assets_in(struct tree *tree, const struct entry *folder)
{
    const struct entry *assets = tree_below(tree, folder, ENGINE_ASSETS);

    return tree_is_folder(tree, assets) ? assets : NULL;
}

static void detect(struct detection *detection, const struct entry *folder)
{
    struct tree *tree = detection->tree;
    const struct entry *engine_assets = engine_assets_in(tree, folder);

    if (engine_assets) {
        const struct listing *listing = tree_list(tree, folder);

        for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
            if (e->type == ENTRY_FOLDER && !str_is(e->name, "GameEngine") && is_game(detection, e))
                detection_add(detection, e);
    }
    if (!engine_assets_in(tree, folder->parent) && is_game(detection, folder))
        detection_add(detection, folder);
}

bool palico_is_engine_asset(const struct palico_settings *settings, struct str path)
{
    return settings->engine_assets.len && path_is_within(path, settings->engine_assets);
}

struct layout_walk {
    struct plan *plan;
    struct palico_settings *settings;
};

static unsigned role_of_asset(struct str name)
{
    if (path_has_extension(name, ".scene"))
        return PALICO_SCENE;
    return path_has_extension(name, ".prefab") ? PALICO_PREFAB : ROLE_NONE;
}

static void add_meta(const struct layout_walk *walk, const struct entry *entry)
{
    struct plan *plan = walk->plan;
    const struct file *asset = plan_add_sidecar(plan, entry, &metas, PALICO_META_FILE)->asset;

    if (asset && !str_starts(entry->name, asset->entry->name)) {
        *map_place(plan->arena, &walk->settings->miscased, entry->path) = (void *)asset->entry;
        plan_depend_on(plan, asset->entry->path);
    }
}

static bool add_asset(void *context, const struct entry *entry)
{
    const struct layout_walk *walk = context;
    struct plan *plan = walk->plan;

    if (tree_is_folder(plan->tree, entry) || entry->type == ENTRY_SUBMODULE)
        return true;
    if (str_ends(entry->name, PALICO_META)) {
        add_meta(walk, entry);
        return false;
    }
    bool is_exempt = entry->name.ptr[0] == '.' || str_ends(entry->name, STR(".json")) ||
                     !tree_is_file(plan->tree, entry);
    const struct file *file = plan_add_with(
        plan, entry, ROLE_NONE,
        (struct file_traits){.is_entry_point = palico_is_engine_asset(walk->settings, entry->path),
                             .can_be_unused = !is_exempt});
    bool lacks_meta = !plan_pair(plan, file, &metas, !is_exempt) && !is_exempt;

    plan_add(plan, entry, role_of_asset(entry->name) | (lacks_meta ? PALICO_LACKS_META : 0));
    return false;
}

/* A release build copies the two asset folders beside the program. */
static bool add_code(void *context, const struct entry *entry)
{
    const struct layout_walk *walk = context;

    if (entry->type == ENTRY_FOLDER)
        return entry->name.ptr[0] != '.' &&
               !str_among(entry->name, "Assets ProjectAssets EngineAssets External-Libs");
    if (path_has_extension(entry->name, ".cpp .h .hpp .cc .cxx .inl"))
        plan_add(walk->plan, entry,
                 path_is_within(entry->path, walk->settings->game) ? PALICO_GAME_CODE
                                                                   : PALICO_OTHER_CODE);
    return false;
}

static void add_settings(struct plan *plan, const struct entry *game, struct str assets)
{
    struct str path = path_join(plan->arena, assets, SETTINGS_FILE);
    const struct entry *entry = tree_find_folded(plan->tree, path);

    if (entry && !tree_is_folder(plan->tree, entry)) {
        plan_add_with(plan, entry, PALICO_SETTINGS, (struct file_traits){.is_entry_point = true});
        plan_set_main_file(plan, entry);
        return;
    }
    plan_set_main_file(plan, game);
    if (!graph_is_generated(plan->graph, path) && !tree_find_obstacle(plan->tree, path))
        plan_report(
            plan, &(struct finding){
                      .rule = RULE_MISSING_ASSET,
                      .path = path,
                      .target = SETTINGS_FILE,
                      .message = STR("the settings file does not exist, so the game cannot start"),
                      .help = STR("restore it, or write one that names a 'StartupScene'"),
                  });
}

/* With --engine, a root that holds the engine still has its game in a folder of its own. */
static const struct entry *game_folder(struct plan *plan)
{
    const struct listing *listing = tree_list(plan->tree, plan->root);

    if (plan->anchor)
        return plan->anchor;
    if (tree_child(plan->tree, plan->root, STR("Assets")))
        return plan->root;
    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (!str_is(e->name, "GameEngine") && tree_child(plan->tree, e, STR("Assets")))
            return e;
    return plan->root;
}

static const void *configure(struct plan *plan)
{
    struct palico_settings *settings = ARENA_NEW(plan->arena, struct palico_settings);
    struct layout_walk walk = {plan, settings};
    const struct entry *game = game_folder(plan);
    const struct entry *assets =
        tree_follow(plan->tree, tree_child(plan->tree, game, STR("Assets")));
    const struct entry *engine_assets =
        tree_follow(plan->tree, engine_assets_in(plan->tree, game->parent));
    bool is_whole = true;

    settings->game = game->path;
    settings->project_assets =
        assets ? assets->path : path_join(plan->arena, game->path, STR("Assets"));
    settings->engine_assets = engine_assets ? engine_assets->path : STR("");
    plan_depend_on(plan, settings->project_assets);
    plan_depend_on(plan, settings->engine_assets);

    add_settings(plan, game, settings->project_assets);
    plan_walk(plan, assets, add_asset, &walk, &is_whole);
    plan_walk(plan, engine_assets, add_asset, &walk, &is_whole);
    tree_walk(plan->tree, plan->root, add_code, &walk);
    if (!is_whole)
        plan_open_space(plan, &palico_names);
    return settings;
}

static void read_file(struct reader *r)
{
    enum palico_role role = palico_role_in(r->role);

    if (r->role & PALICO_LACKS_META)
        palico_assume_name(r, r->path);
    if (role == PALICO_META_FILE)
        palico_read_meta(r);
    else if (role == PALICO_GAME_CODE || role == PALICO_OTHER_CODE)
        palico_read_code(r, role);
    else if (role)
        palico_read_content(r, role);
}

const struct engine palico_engine = {
    .name = "palico",
    .title = "Palico",
    .detect = detect,
    .telltale = {".meta", "\"FileName\" \"Guid\" \"Location\"",
                 "put the content and its .meta files in a folder named 'Assets', and run "
                 "assetlint above that"},
    .configure = configure,
    .read = read_file,
    .prepare = palico_follow_lists,
    .guids = &palico_guids,
};
