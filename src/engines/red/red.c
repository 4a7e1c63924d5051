/* Red's layout: recognising a project, and what each file in it is. */
#include "engines/red/red.h"

#include "base/path.h"
#include "base/unicode.h"

#define RED_FILE STR("properties.json")
#define SEIKA_FILE STR("project.scfg")

static bool is_inside_seika_game(struct arena *scratch, struct tree *tree,
                                 const struct entry *folder)
{
    while ((folder = folder->parent))
        if (str_contains(content_text(scratch, tree, tree_child(tree, folder, SEIKA_FILE)),
                         STR("initial_scene")))
            return true;
    return false;
}

/* Other programs use both names, so the content decides, unless a game around it does. */
static const struct entry *project_file_in(struct arena *scratch, struct tree *tree,
                                           const struct entry *folder, struct str name)
{
    const struct entry *file = tree_child(tree, folder, name);

    if (!tree_is_file(tree, file))
        return NULL;
    struct str text = content_text(scratch, tree, file);
    str_take_prefix(&text, UTF8_BOM);
    if (str_eq(name, SEIKA_FILE) && (!text.len || str_starts(str_trim(text), STR("{")) ||
                                     is_inside_seika_game(scratch, tree, folder)))
        return file;
    if (!str_contains(text, STR("game_title")) && !str_contains(text, STR("initial_scene")))
        return NULL;
    const struct node *root = json_parse(scratch, text, RED_JSON).root;
    return !root || node_get(root, "game_title") || node_get(root, "initial_scene") ? file : NULL;
}

static const struct entry *project_in(struct arena *scratch, struct tree *tree,
                                      const struct entry *folder)
{
    const struct entry *file = project_file_in(scratch, tree, folder, SEIKA_FILE);

    return file ? file : project_file_in(scratch, tree, folder, RED_FILE);
}

static void detect(struct detection *detection, const struct entry *folder)
{
    const struct entry *file = project_in(detection->scratch, detection->tree, folder);

    if (file)
        detection_add(detection, file);
}

struct layout_walk {
    struct plan *plan;
    bool is_seika;
    struct str assets;
    const struct entry *initial_scene;
};

static unsigned role_of(const struct layout_walk *walk, const struct entry *entry)
{
    if (entry == walk->initial_scene || (walk->is_seika && str_ends(entry->name, STR(".sscn"))))
        return RED_SCENE;
    if (walk->is_seika)
        return str_ends(entry->name, STR(".py")) ? RED_CODE : ROLE_NONE;
    if (path_has_extension(entry->name, ".json"))
        return RED_OTHER_JSON;
    return kind_by_extension(entry->name) == KIND_SCRIPT ? RED_CODE : ROLE_NONE;
}

static bool add_file(void *context, const struct entry *entry)
{
    const struct layout_walk *walk = context;
    struct plan *plan = walk->plan;

    if (entry->name.ptr[0] == '.' || entry == plan->graph->main_file)
        return false;
    if (tree_is_folder(plan->tree, entry) || entry->type == ENTRY_SUBMODULE)
        return !project_in(plan->arena, plan->tree, entry);
    unsigned role = role_of(walk, entry);
    bool is_asset =
        path_is_within(entry->path, walk->assets) && !path_has_extension(entry->name, ".pck .pyc");
    if (!role && !is_asset)
        return false;
    unsigned kind = role == RED_SCENE ? KIND_SCENE : kind_by_extension(entry->name);
    plan_add_with(plan, entry, role,
                  (struct file_traits){.kind = kind,
                                       .is_entry_point = role == RED_SCENE || role == RED_CODE,
                                       .can_be_unused = is_asset && kind != KIND_SCRIPT});
    return false;
}

static const struct entry *file_from(struct plan *plan, const struct entry *folder, struct str path)
{
    path = path_join(plan->arena, folder->path, str_replace_char(plan->arena, path, '\\', '/'));
    path = path_tidy(plan->arena, path);
    const struct entry *entry = path_escapes(path) ? NULL : tree_find_folded(plan->tree, path);
    return tree_is_file(plan->tree, entry) ? entry : NULL;
}

/* How well the project's paths fit a working folder. Its first scene outweighs all else. */
static size_t fit_of(struct plan *plan, const struct entry *folder, const struct node *project)
{
    const struct entry *scene =
        file_from(plan, folder, node_string(node_get(project, "initial_scene")));
    const struct node *assets = node_get(project, "assets");
    size_t found = 0;

    /* A game around this one may well have a scene of the same name. */
    if (scene && (path_is_within(scene->path, plan->root->path) ||
                  !tree_child(plan->tree, folder, SEIKA_FILE)))
        return SIZE_MAX;
    for (size_t i = 0; i < node_length(assets); i++)
        found += file_from(plan, folder,
                           node_string(node_get(node_item(assets, i), "file_path"))) != NULL;
    /* A path that is written through the project's own folder shows where it starts. */
    struct str way = path_below(plan->root->path, folder->path);
    if (folder != plan->root &&
        path_is_within(node_string(node_get(project, "initial_scene")), way))
        found += node_length(assets) + 1;
    return found;
}

/* Seika's is a command-line option, so the paths have to show where it is. */
static const struct entry *seika_working_folder(struct plan *plan, const struct node *project)
{
    const struct entry *best = plan->root;
    size_t best_fit = 0;

    for (const struct entry *folder = best; folder && best_fit != SIZE_MAX;
         folder = folder->parent) {
        size_t fit = fit_of(plan, folder, project);

        if (fit > best_fit) {
            best = folder;
            best_fit = fit;
        }
    }
    return best;
}

static const struct entry *main_file_of(struct plan *plan)
{
    if (plan->anchor)
        return plan->anchor;
    const struct entry *file = tree_child(plan->tree, plan->root, SEIKA_FILE);
    return file ? file : tree_child(plan->tree, plan->root, RED_FILE);
}

static void report_no_project(struct plan *plan)
{
    plan_report(plan, &(struct finding){
                          .rule = RULE_MISSING_ASSET,
                          .path = path_join(plan->arena, plan->root->path, RED_FILE),
                          .target = RED_FILE,
                          .message = STR("the project file does not exist, so the game "
                                         "cannot start and nothing was checked"),
                          .help = STR("restore it, or check the folder that holds it"),
                      });
}

static const void *configure(struct plan *plan)
{
    struct red_settings *settings = ARENA_NEW(plan->arena, struct red_settings);
    const struct entry *project = main_file_of(plan);

    if (!project) {
        report_no_project(plan);
        return settings;
    }
    /* Leniently, so that one stray comma does not move the working folder. */
    const struct node *root =
        json_parse(plan->arena, content_text(plan->arena, plan->tree, project), RED_LENIENT_JSON)
            .root;
    struct str initial_scene = node_string(node_get(root, "initial_scene"));
    settings->is_seika = str_eq(project->name, SEIKA_FILE);
    const struct entry *working =
        settings->is_seika ? seika_working_folder(plan, root) : plan->root;
    settings->paths =
        (struct spelling){.folder = working->path, .may_climb = true, .may_be_absolute = true};
    settings->is_folder_unknown = settings->is_seika && !root;
    plan_depend_on(plan, project->name);
    plan_depend_on(plan, working->path);

    plan_add_with(plan, project, RED_PROJECT,
                  (struct file_traits){.kind = KIND_DATA, .is_entry_point = true});
    plan_set_main_file(plan, project);

    struct layout_walk walk = {plan, settings->is_seika,
                               path_join(plan->arena, plan->root->path, STR("assets")),
                               file_from(plan, working, initial_scene)};
    plan_walk(plan, plan->root, add_file, &walk, NULL);
    if (walk.initial_scene && !path_is_within(walk.initial_scene->path, plan->root->path))
        add_file(&walk, walk.initial_scene);
    return settings;
}

static void read_file(struct reader *r)
{
    static void (*const readers[])(struct reader *) = {
        [RED_PROJECT] = red_read_project,
        [RED_SCENE] = red_read_scene,
        [RED_OTHER_JSON] = red_read_other_json,
        [RED_CODE] = red_read_code,
    };

    readers[r->role](r);
}

const struct engine red_engine = {
    .name = "red",
    .title = "Red",
    .detect = detect,
    .telltale = {".json .sscn", "\"components\" \"children\"",
                 "add 'properties.json' with 'initial_scene', or Seika's 'project.scfg', in the "
                 "folder where its paths start"},
    .configure = configure,
    .read = read_file,
    .prepare = red_index_listing,
    .resolve_path = red_resolve_path,
};
