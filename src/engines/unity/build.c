/*
 * What the build's list of scenes says of the game. Many teams play in the editor for months, and
 * leave the list as the template made it. Then any scene may be a part of the game.
 */
#include "base/path.h"
#include "engines/unity/evidence.h"

struct unity_build {
    size_t scene_count;
    bool has_profile;
    bool is_kept;           /* it has a scene besides the template's */
    struct index in_scenes; /* if it is not: the team's scenes, and the assets that they lead to */
};

static void survey_link(struct unity_build *build, const struct link *link)
{
    const struct site *site = link->site;
    bool is_listed = site == &unity_build_scene_site || site == &unity_packaged_scene_site;

    build->has_profile |= site == &unity_profile_scene_site;
    build->scene_count += is_listed;
    build->is_kept |= build->has_profile || (is_listed && link->to &&
                                             !str_is(link->to->entry->name, "SampleScene.unity"));
}

/* Bought assets and packages come with scenes that show them off, and the editor keeps backups. */
static bool is_demo(struct arena *arena, const struct view *view, const struct file *scene)
{
    struct str path = str_lower(arena, path_below(scene->entry->path, view->graph->root->path));

    return !str_starts(path, STR("assets/")) || str_contains(path, STR("demo")) ||
           str_contains(path, STR("example")) || str_contains(path, STR("samples/")) ||
           str_contains(path, STR("plugins/")) || str_contains(path, STR("_recovery/"));
}

static void gather_scenes(const struct view *view, struct unity_build *build)
{
    struct arena scratch = {0};
    LIST(const struct file *) queue = {0};

    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        if (file->kind == KIND_SCENE && !is_demo(&scratch, view, file) &&
            index_add(view->arena, &build->in_scenes, hash_pointer(file)))
            LIST_ADD(&scratch, &queue, file);
    }
    for (size_t i = 0; i < queue.count; i++)
        for (const struct link *link = queue.items[i]->links; link; link = next_link(link))
            if (link->to && link->reference && !link->site->is_weak &&
                index_add(view->arena, &build->in_scenes, hash_pointer(link->to)))
                LIST_ADD(&scratch, &queue, link->to);
    arena_free(&scratch);
}

static const struct unity_build *build_of(const struct view *view)
{
    const struct unity_settings *settings = view->settings;
    struct evidence *e = view->cache;

    if (e->build)
        return e->build;
    struct unity_build *build = ARENA_NEW(view->arena, struct unity_build);
    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        for (const struct link *link = file->is_entry_point ? file->links : NULL; link;
             link = next_link(link))
            survey_link(build, link);
    }
    if (!build->is_kept && settings->is_project)
        gather_scenes(view, build);
    e->build = build;
    return build;
}

size_t unity_count_scenes_in_build(const struct view *view)
{
    return build_of(view)->has_profile ? 0 : build_of(view)->scene_count;
}

bool unity_is_in_game(const struct view *view, const struct file *file)
{
    return file->is_reached || index_has(&build_of(view)->in_scenes, hash_pointer(file));
}
