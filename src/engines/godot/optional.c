/* Paths that need not exist: a script tests for them, writes them, or only happens to hold them. */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/sums.h"

enum {
    MOST_LINKS_SEARCHED = 4096
};

struct script_survey {
    struct map tested;          /* by the script's path, a line break and the file's path */
    struct map tested_anywhere; /* this and the next two by the file's path or UID */
    struct map written, loaded;
    struct map folders; /* those above any of these paths */
    struct map file_properties;
    struct index data; /* the plain files and the folders that scripts name */
    /* The files that could not be read, by how they are used. */
    struct index opened, loaded_files;
    unsigned abilities;
};

static struct str test_key(const struct view *view, const struct file *script, struct str path)
{
    return str_format(view->arena, "%s\n%.*s", script->entry->path.ptr, STR_ARG(path));
}

static void survey_link(const struct view *view, struct script_survey *survey,
                        const struct link *link)
{
    const struct site *site = link->site;
    bool is_loaded = godot_is_run_time(site) || godot_is_preload(site);

    if (link->to && link->from->kind == KIND_SCRIPT && !(link->to->kind & ~(unsigned)KIND_DATA))
        index_add(view->arena, &survey->data, hash_pointer(link->to->entry));
    if (link->to && link->to->unread && (site->tag == USE_READ || !site->is_mention))
        index_add(view->arena, site->tag == USE_READ ? &survey->opened : &survey->loaded_files,
                  hash_pointer(link->to));
    if (site->tag != USE_TESTED && site->tag != USE_WRITTEN && (!is_loaded || site->is_mention))
        return;
    struct str path = godot_path_of_link(view, link);
    for (struct str folder = path; folder.len && map_add(view->arena, &survey->folders, folder);)
        folder = path_folder(folder);
    if (site->tag == USE_TESTED) {
        map_add(view->arena, &survey->tested, test_key(view, link->from, path));
        map_add(view->arena, &survey->tested_anywhere, path);
    } else if (site->tag == USE_WRITTEN) {
        map_add(view->arena, &survey->written, path);
    } else if (link->reference->key.space == &godot_sums || !link->reference->spelling) {
        map_add(view->arena, &survey->loaded, path);
    }
}

static const struct script_survey *survey_of(const struct view *view)
{
    struct godot_cache *cache = view->cache;

    if (cache->scripts_survey)
        return cache->scripts_survey;
    struct script_survey *survey = cache->scripts_survey =
        ARENA_NEW(view->arena, struct script_survey);
    for (size_t i = 0; i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];

        if (reading->part != view->part || !reading->facts)
            continue;
        const struct godot_facts *facts = godot_facts_of(view, reading->file);
        survey->abilities |= facts->abilities;
        if (reading->role == GODOT_EXTENSION || reading->role == GODOT_NATIVE_LIBRARY)
            survey->abilities |= ADDS_LOADER;
        for (size_t k = 0; k < facts->file_properties.count; k++)
            map_add(view->arena, &survey->file_properties, facts->file_properties.items[k]);
        for (size_t k = 0; k < reading->facts->reference_count; k++)
            survey_link(view, survey, &reading->links[k]);
    }
    return survey;
}

bool godot_any_script(const struct view *view, enum script_ability ability)
{
    return survey_of(view)->abilities & ability;
}

bool godot_is_only_opened(const struct view *view, const struct file *file)
{
    const struct script_survey *survey = survey_of(view);

    return index_has(&survey->opened, hash_pointer(file)) &&
           !index_has(&survey->loaded_files, hash_pointer(file));
}

bool godot_is_run_time(const struct site *site)
{
    return site == &godot_load_site || site->tag == USE_READ || site->tag == USE_LISTED;
}

bool godot_is_preload(const struct site *site)
{
    return site == &godot_preload_site || site == &godot_preload_site_in_3;
}

bool godot_names_output(struct arena *arena, struct str variable)
{
    variable = str_lower(arena, variable);
    return str_contains(variable, STR("save")) || str_contains(variable, STR("output")) ||
           str_contains(variable, STR("export")) || str_starts(variable, STR("out_"));
}

/* The folder of the add-on that holds the path; empty if none does. */
static struct str add_on_of(const struct godot_settings *settings, struct str path)
{
    if (!godot_is_in_add_ons(settings, path))
        return STR("");
    struct str rest = path_below(path, settings->root);
    str_split(&rest, '/');
    str_split(&rest, '/');
    return str_slice(path, 0, path.len - rest.len);
}

/*
 * Whether the path's file is somewhere else, and its folder is gone. An add-on holds many paths of
 * a game that it cannot know, but it does know its own, so there both places must be inside it. A
 * script that names both has a default and an override.
 */
static bool seems_moved(const struct view *view, const struct link *link)
{
    struct str path = link_key(link).text;
    const struct file *file = link->state == LINK_MISSING && link_key(link).space == &path_space
                                  ? godot_only_file_named(view, path_name(path))
                                  : NULL;

    if (!file || godot_any_script(view, LOADS_PACKS))
        return false;
    struct str add_on = add_on_of(view->settings, link->from->entry->path);
    if (add_on.len ? !str_starts(path, add_on) || !str_starts(file->entry->path, add_on)
                   : tree_find(view->graph->tree, path_folder(path)) != NULL)
        return false;
    size_t count = 0;
    for (const struct link *other = link->from->links; other; other = next_link(other))
        if (other->to == file || ++count > MOST_LINKS_SEARCHED)
            return false;
    return true;
}

/* A file that the game writes may be a log, or what an earlier run has saved. */
static bool is_read_by_game(const struct view *view, const struct entry *data)
{
    const struct script_survey *survey = survey_of(view);

    return !map_get(&survey->written, data->path) &&
           (index_has(&survey->data, hash_pointer(data)) ||
            index_has(&survey->data, hash_pointer(data->parent)));
}

static bool is_optional_in_data(const struct view *view, const struct link *link)
{
    const struct script_survey *survey = survey_of(view);
    struct str path = link_key(link).text;

    /* A second reading is that of assetlint.yaml, which knows better what the paths are for. */
    return (link->state != LINK_MISSING && link->state != LINK_WRONG_CASE) ||
           link->from->readings->next || !is_read_by_game(view, link->from->entry) ||
           survey->abilities & LOADS_PACKS || map_get(&survey->written, path) ||
           map_get(&survey->tested_anywhere, path);
}

bool godot_is_optional(const struct view *view, const struct link *link)
{
    const struct site *site = link->site;
    struct str path = link_key(link).text;

    if (site->tag == USE_IN_DATA)
        return is_optional_in_data(view, link);
    if (site->tag == USE_IN_TEXT)
        return true;
    if (site->tag == USE_HELD)
        return !seems_moved(view, link) || map_get(&survey_of(view)->written, path) ||
               map_get(&survey_of(view)->loaded, path);
    if (site->tag != USE_NAMED && site->tag != USE_PROPERTY && !godot_is_run_time(site))
        return false;
    if (!godot_is_run_time(site) && link->state == LINK_UNVERIFIED)
        return true;
    const struct script_survey *survey = survey_of(view);
    if (map_get(&survey->written, path))
        return true;
    if (site->tag == USE_PROPERTY) {
        const struct str *property = link->reference->detail;

        return link->state != LINK_WRONG_CASE && (!map_get(&survey->file_properties, *property) ||
                                                  godot_names_output(view->arena, *property));
    }
    /* Where a call loads the constant, the finding is there. */
    if (site->tag == USE_NAMED)
        return (site->takes_folder && map_get(&survey->folders, path)) ||
               map_get(&survey->tested_anywhere, path) || map_get(&survey->loaded, path);
    return map_get(&survey->tested, test_key(view, link->from, path)) && !seems_moved(view, link);
}

static bool is_tested_or_written(const struct script_survey *survey, struct str path)
{
    return map_get(&survey->tested_anywhere, path) || map_get(&survey->written, path);
}

/* A call that loads the path has the finding. An add-on's data files are mostly its settings. */
static bool is_loss_left_alone(const struct view *view, const struct link *link, struct str path)
{
    return map_get(&survey_of(view)->loaded, path) || !path_extension(path).len ||
           (!godot_type_of(view->settings, path)->kind &&
            godot_is_in_add_ons(view->settings, link->from->entry->path));
}

bool godot_may_be_needed(const struct view *view, const struct link *link)
{
    unsigned use = link->site->tag;
    struct str path = link_key(link).text;

    if (link->state != LINK_MISSING || link->from->readings->next ||
        (use != USE_PROPERTY && use != USE_IN_DATA && use != USE_IN_TEXT && use != USE_HELD))
        return false;
    const struct script_survey *survey = survey_of(view);
    const struct str *property = link->reference->detail;
    return !is_tested_or_written(survey, path) &&
           !map_get(&survey->written, link->from->entry->path) &&
           !(use == USE_HELD && is_loss_left_alone(view, link, path)) &&
           !(use == USE_PROPERTY && godot_names_output(view->arena, *property));
}

bool godot_is_tested_or_written(const struct view *view, const struct file *file)
{
    return is_tested_or_written(survey_of(view), file->entry->path);
}

bool godot_may_be_in_pack(const struct view *view, const struct link *link)
{
    return link->state == LINK_MISSING && link->site->tag == USE_NAMED &&
           godot_any_script(view, LOADS_PACKS) && !godot_is_optional(view, link);
}
