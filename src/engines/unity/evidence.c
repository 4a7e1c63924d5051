#include "engines/unity/evidence.h"

#include "base/path.h"
#include "engines/unity/document.h"
#include "engines/unity/handover.h"

#define ID_OF_GRAPH_SHADER INT64_C(-6465566751694194690)

static void weigh_packages(struct evidence *e)
{
    const struct unity_settings *settings = e->view->settings;

    e->is_closed = settings->is_project && settings->are_packages_known && settings->is_whole;
    e->does_style_tell = settings->is_project && settings->is_whole && settings->packages.count;
    for (size_t i = 0; i < settings->packages.count; i++) {
        const struct unity_package *package = settings->packages.items[i];

        if (!unity_is_external(package))
            continue;
        e->has_external_packages = true;
        /* The cache does not count, since a base lacks it and an old fault would pass for new. */
        e->does_style_tell &=
            package->is_index_current || unity_keeps_to_engine_style(package->name);
        e->is_closed &= package->is_index_current || package->is_cache_current;
        e->is_closed_by_cache |= !package->is_index_current;
    }
}

static void look_in_packages(struct evidence *e)
{
    const struct unity_settings *settings = e->view->settings;

    for (size_t i = 0; i < e->lost.count; i++) {
        struct lost_guid *lost = e->lost.items[i];

        lost->is_in_package =
            unity_is_well_known(settings, lost->key.text) ||
            graph_lookup(e->view->graph,
                         (struct key){.space = &unity_foreign_guids, .text = lost->key.text});
    }
    for (size_t i = 0; i < settings->packages.count; i++)
        for (struct str rest = settings->packages.items[i]->indexed_guids; rest.len;) {
            struct lost_guid *lost = map_get(&e->by_guid, str_trim(str_split(&rest, '\n')));

            if (lost)
                lost->is_in_package = true;
        }
}

static void look_in_base(struct evidence *e)
{
    const struct graph *graph = e->view->graph;
    const struct unity_settings *settings = e->view->settings;
    bool has_found = false;

    for (size_t i = 0; i < e->lost.count; i++) {
        struct lost_guid *lost = e->lost.items[i];
        const struct symbol *symbol = graph_lookup(graph->base, lost->key);

        if (symbol)
            lost->former_path = str_copy(e->view->arena, unity_asset_of(symbol->file->entry->path));
        has_found |= symbol || !lost->was_lost_in_base;
    }
    if (!has_found)
        return;
    struct handover handover = unity_find_handover(e->view);
    for (size_t i = 0; i < e->lost.count; i++) {
        struct lost_guid *lost = e->lost.items[i];

        lost->is_newly_used = settings->is_project && !lost->former_path.len &&
                              !lost->was_lost_in_base && !handover.may_take_any &&
                              !handover.unity_packages.count;
        lost->is_deleted =
            lost->former_path.len && !tree_find_obstacle(graph->tree, lost->former_path) &&
            !graph_is_generated(graph, lost->former_path) &&
            !unity_may_be_handed_over(e->view->arena, &handover,
                                      path_below(lost->former_path, graph->base->root->path));
    }
}

static void find_old_losses(struct evidence *e)
{
    const struct graph *base = e->view->graph->base;

    for (size_t i = 0; i < base->files.count; i++)
        for (const struct link *link = base->files.items[i]->links; link; link = next_link(link)) {
            struct lost_guid *lost = link->reference && !link->to && !link->symbol
                                         ? map_get(&e->by_guid, link->reference->key.text)
                                         : NULL;

            if (lost)
                lost->was_lost_in_base = true;
        }
}

struct disk_search {
    struct evidence *evidence;
    struct gitignore gitignore;
    struct buffer text;
    const struct entry *folder, *staged_folder; /* the last one looked at, in either tree */
};

static struct lost_guid *claimed_by(struct disk_search *search, const struct entry *meta)
{
    struct evidence *e = search->evidence;
    struct str guid = unity_meta_guid(
        content_load(e->view->graph->work_tree, meta, LARGEST_TEXT, &search->text).bytes);

    return unity_is_guid(guid) ? map_get(&e->by_guid, unity_guid_key(e->view->arena, guid).text)
                               : NULL;
}

static bool look_at_file(void *context, const struct entry *entry)
{
    struct disk_search *search = context;
    struct evidence *e = search->evidence;
    const struct graph *graph = e->view->graph;

    if (entry->parent != search->folder) {
        search->folder = entry->parent;
        search->staged_folder = tree_find(graph->tree, entry->parent->path);
    }
    if (entry->type == ENTRY_FOLDER) {
        const struct entry *staged = tree_child(graph->tree, search->staged_folder, entry->name);

        return !unity_is_hidden(entry->name) && !str_eq(entry->path, graph->root->path) &&
               !(staged && staged->type == ENTRY_SUBMODULE);
    }
    if (!str_ends(entry->name, UNITY_META) || unity_is_hidden(entry->name) ||
        tree_child(graph->tree, search->staged_folder, entry->name))
        return false;
    struct lost_guid *lost = claimed_by(search, entry);
    if (lost && (!lost->disk_meta.len || lost->is_ignored)) {
        lost->disk_meta = str_copy(e->view->arena, entry->path);
        lost->is_ignored = gitignore_excludes(&search->gitignore, entry->path, false);
    }
    return false;
}

static void look_below(struct disk_search *search, struct str path)
{
    const struct graph *graph = search->evidence->view->graph;
    const struct entry *folder = tree_find(graph->work_tree, path);

    if (!folder)
        return;
    tree_list_below(graph->work_tree, folder, graph->jobs, unity_is_passed_over, NULL);
    tree_walk(graph->work_tree, folder, look_at_file, search);
}

static bool look_at_cached(void *context, const struct entry *entry)
{
    struct lost_guid *lost = unity_is_meta(entry) ? claimed_by(context, entry) : NULL;

    if (lost && (lost->is_deleted || lost->is_newly_used))
        lost->is_in_package = true;
    return !unity_is_hidden(entry->name);
}

static bool has_news(const struct evidence *e)
{
    for (size_t i = 0; i < e->lost.count; i++)
        if ((e->lost.items[i]->is_deleted || e->lost.items[i]->is_newly_used) &&
            !e->lost.items[i]->is_in_package)
            return true;
    return false;
}

/* Git does not hold the cache, yet it can show that a package has what was deleted or is new. */
static void look_in_cache(struct disk_search *search)
{
    struct evidence *e = search->evidence;
    const struct unity_settings *settings = e->view->settings;
    struct tree *disk = e->view->graph->work_tree;
    const struct listing *cache =
        tree_list(disk, tree_find(disk, path_join(e->view->arena, settings->root, UNITY_CACHE)));

    for (const struct entry *folder = cache->entries; folder != listing_end(cache); folder++) {
        struct str name = folder->name;
        const struct unity_package *package =
            map_get(&settings->packages_by_name, str_split(&name, '@'));

        if (package && unity_is_external(package) && !package->is_index_current)
            tree_walk(disk, folder, look_at_cached, search);
    }
}

/* All of Packages/ is searched, since a whole embedded package may have been forgotten. */
static void look_on_disk(struct evidence *e)
{
    const struct unity_settings *settings = e->view->settings;
    struct disk_search search = {e, {e->view->arena, e->view->graph->work_tree}};
    struct str packages = path_join(e->view->arena, settings->root, STR("Packages"));

    for (size_t i = 0; i < settings->asset_roots.count; i++)
        if (!path_is_within(settings->asset_roots.items[i]->path, packages))
            look_below(&search, settings->asset_roots.items[i]->path);
    if (settings->is_project)
        look_below(&search, packages);
    if (has_news(e))
        look_in_cache(&search);
    buffer_free(&search.text);
}

/* The path of the finding about the .meta that claimed the GUID in the base, if it is at fault. */
static struct str faulty_sidecar(const struct view *view, const struct lost_guid *lost)
{
    const struct file *asset =
        lost->former_path.len ? graph_file_at(view->graph, lost->former_path) : NULL;

    if (!asset || !asset->is_content)
        return STR("");
    if (!asset->sidecars)
        return asset->entry->path;
    const struct facts *meta = view_facts(view, asset->sidecars);
    return meta && meta->definition_count ? STR("") : asset->sidecars->entry->path;
}

bool unity_is_proved_absent(const struct evidence *e, const struct lost_guid *lost,
                            const struct link *link)
{
    const struct unity_use *use = unity_use_of(link->reference);

    if (lost->is_deleted || (lost->disk_meta.len && !lost->is_ignored))
        return true;
    /* A class in a DLL, which may be one of the editor's. */
    if (use && strcmp(use->field, "m_Script") == 0 && use->id != ID_OF_SCRIPT)
        return false;
    /* The base has no cache. If an old fault were proved only here, it would pass for new. */
    return e->is_closed && !(e->is_closed_by_cache && lost->was_lost_in_base);
}

/*
 * The first use of a package's component looks the same, so this is no proof. Packages hold many
 * shaders but few graphs and render pipelines, so a new one of those is likely the project's own.
 */
static bool is_likely_forgotten(const struct lost_guid *lost, const struct link *link)
{
    const struct unity_use *use = unity_use_of(link->reference);

    if (!lost->is_newly_used || !use)
        return false;
    if (str_among(str_from(use->field), "m_CustomRenderPipeline customRenderPipeline"))
        return true;
    return link->site->tag == UNITY_PACKAGED &&
           (use->id == ID_OF_SCRIPT || use->id == ID_OF_GRAPH_SHADER) &&
           !unity_packaged_script_name(lost->key.text).len;
}

bool unity_looks_own(const struct evidence *e, const struct link *link)
{
    const struct unity_use *use = unity_use_of(link->reference);
    const struct unity_settings *settings = e->view->settings;

    /* Games often start with this field, and so do the event binders of one package. */
    return e->does_style_tell && use && use->has_game_style &&
           !(str_is(str_from(use->first_field), "target") &&
             map_get(&settings->packages_by_name, STR("com.unity.visualeffectgraph")));
}

bool unity_is_worth_warning(const struct evidence *e, const struct lost_guid *lost,
                            const struct link *link)
{
    enum unity_need need = unity_need_of(e->view, link);
    const struct unity_use *use = unity_use_of(link->reference);

    return need == UNITY_HARD || link->site == &unity_drawn_site || link->reference->fallback ||
           is_likely_forgotten(lost, link) ||
           (need == UNITY_PACKAGED &&
            (lost->was_own || lost->lookalike || (use && use->own_class)));
}

/* What a change brings, and what is known by name, keeps a finding of its own. */
static bool may_be_ignored_art(const struct evidence *e, const struct lost_guid *lost,
                               const struct link *link)
{
    return link->reference->key.space == &unity_guids && !link->reference->fallback &&
           !lost->is_in_package && !lost->former_path.len && !lost->is_newly_used &&
           (lost->is_ignored || !lost->disk_meta.len) &&
           (unity_is_proved_absent(e, lost, link) || unity_is_worth_warning(e, lost, link));
}

bool unity_is_ignored_art(const struct evidence *e, const struct lost_guid *lost,
                          const struct link *link)
{
    return e->ignored_folder.len && may_be_ignored_art(e, lost, link);
}

/* Whether it names a GUID that no .meta claims. It may be a reference that assetlint.yaml adds. */
static bool is_lost(const struct view *view, const struct link *link)
{
    if (link->state != LINK_MISSING)
        return false;
    struct key key = link->reference->key;
    if (key.space == &unity_guids)
        return unity_need_of(view, link) != UNITY_QUIET;
    return key.space->is_guid && unity_is_guid(key.text) &&
           !graph_lookup(view->graph, (struct key){.space = &unity_guids, .text = key.text});
}

static void add_lost(struct evidence *e, const struct link *link)
{
    struct str guid = link->reference->key.text;
    void **place = map_place(e->view->arena, &e->by_guid, guid);
    struct lost_guid *lost = *place;

    if (!lost) {
        lost = *place = ARENA_NEW(e->view->arena, struct lost_guid);
        lost->key = (struct key){.space = &unity_guids, .text = guid};
        LIST_ADD(e->view->arena, &e->lost, lost);
    }
    if (!lost->component && link->site == &unity_script_site &&
        unity_use_of(link->reference)->first_field)
        lost->component = link;
}

/* A GUID that may be a package's gets one note, at the use that would matter most. */
static void consider_for_note(struct evidence *e, const struct link *link)
{
    struct lost_guid *lost = map_get(&e->by_guid, link->reference->key.text);
    unsigned need = link->site->tag;

    if (link->reference->key.space != &unity_guids || lost->faulty_sidecar.len ||
        lost->is_in_package || need == UNITY_IN_BUILD || unity_is_worth_warning(e, lost, link) ||
        unity_is_proved_absent(e, lost, link))
        return;
    if (!lost->unverified || need > lost->unverified->site->tag)
        lost->unverified = link;
}

static void look_everywhere(struct evidence *e)
{
    const struct graph *graph = e->view->graph;

    look_in_packages(e);
    if (graph->base) {
        find_old_losses(e);
        look_in_base(e);
    }
    unity_look_in_history(e);
    unity_find_lookalikes(e);
    /* A slice only has to show that nothing has changed, and the disk is the same on both sides. */
    if (graph->work_tree && !graph->slice)
        look_on_disk(e);
    for (size_t i = 0; i < e->lost.count; i++)
        e->lost.items[i]->faulty_sidecar = faulty_sidecar(e->view, e->lost.items[i]);
}

void *unity_gather_evidence(const struct view *view)
{
    struct evidence *e = ARENA_NEW(view->arena, struct evidence);
    struct arena scratch = {0};
    LIST(const struct link *) misses = {0};

    e->view = view;
    weigh_packages(e);
    for (size_t i = 0; i < view->graph->files.count; i++)
        for (const struct link *link = view->graph->files.items[i]->links; link;
             link = next_link(link))
            if (is_lost(view, link)) {
                add_lost(e, link);
                LIST_ADD(&scratch, &misses, link);
            }
    if (misses.count)
        look_everywhere(e);
    for (size_t i = 0; i < misses.count; i++) {
        const struct link *link = misses.items[i];

        consider_for_note(e, link);
        if (may_be_ignored_art(e, map_get(&e->by_guid, link->reference->key.text), link))
            LIST_ADD(view->arena, &e->ignored_uses, link);
    }
    unity_find_ignored_art(e);
    arena_free(&scratch);
    return e;
}
