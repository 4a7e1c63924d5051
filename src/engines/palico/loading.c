/*
 * What depends on who loads a file. GetAsset finds only what a scene's list has loaded so far, and
 * a prefab looks its names up at the moment that the list loads it (PrefabAsset.cpp).
 */
#include "base/path.h"
#include "engines/palico/palico.h"

/* One asset in the lists. */
struct listed {
    const struct file *first_scene;
    bool is_in_several;
    /* Its first entry in the scene that is being checked, if `scene` is that one. */
    const struct file *scene;
    const struct link *entry;
};

/* The names that are equal but for case. */
struct namesakes {
    const struct symbol *last;
    size_t count;
};

struct loader {
    const struct view *view;
    const struct palico_settings *settings;
    struct listed *listed; /* by file index */
    const struct file *startup;
    /* By a link whose asset is not loaded in time: an explanation for each such scene. */
    struct index late_uses;
    bool has_unread_scene; /* its list may hold anything */
    bool knows_classes;
    struct map
        lowered; /* each name in small letters, to a `struct namesakes`; made on first need */
};

static unsigned lookup_of(const struct link *link)
{
    return link->reference && link->reference->key.space == &palico_names ? link->site->tag
                                                                          : PALICO_ANY_TIME;
}

static bool has_role(const struct view *view, const struct file *file, enum palico_role role)
{
    const struct reading *reading = file_reading(file, view->part);

    return reading && palico_role_in(reading->role) == role;
}

/* Whether the name leads to an asset that could be used here, if only it were loaded. */
static bool needs_listing(const struct link *link)
{
    if (link->state != LINK_FOUND || link->symbol->definition->is_assumed)
        return false;
    unsigned kind = link->symbol->definition->kind;
    unsigned wants = link->site->wants;
    /* A miss gives the placeholder, so asking for that very texture always works. */
    if (str_is(link->reference->key.text, "DefaultTexture") && wants == KIND_TEXTURE)
        return false;
    return kind != KIND_SCENE && (!wants || !kind || kind & wants);
}

static void add_late_use(struct loader *l, const struct link *link, struct explanation why)
{
    struct arena *arena = l->view->arena;
    void **place = index_place(arena, &l->late_uses, hash_pointer(link), NULL, NULL);

    why.next = *place;
    *place = arena_copy(arena, &why, 1, sizeof why);
}

/* Why the game may work although the asset is not loaded in time, or null. */
static const char *doubt_about(const struct loader *l, const struct link *link,
                               const struct file *scene)
{
    const struct listed *listed = &l->listed[link->to->index];
    bool is_listed_elsewhere =
        listed->is_in_several || (listed->first_scene && listed->first_scene != scene);

    /* Nothing is ever unloaded, so a later scene may lean on the list of an earlier one. */
    if (scene != l->startup && (l->has_unread_scene || is_listed_elsewhere))
        return "it works only if another scene has loaded it before";
    if (listed->scene == scene && lookup_of(link) == PALICO_LIKELY_WHILE_LOADING)
        return "it works only if the class looks the name up later";
    return NULL;
}

/* `prefab_entry` is the scene's entry for the prefab that holds the link, or null. */
static void check_use(struct loader *l, const struct link *link, const struct file *scene,
                      const struct link *prefab_entry)
{
    struct arena *arena = l->view->arena;
    const struct listed *listed = &l->listed[link->to->index];
    bool is_in_list = listed->scene == scene;

    if (is_in_list && (!prefab_entry ||
                       listed->entry->reference->span.start < prefab_entry->reference->span.start))
        return;
    struct str name = link->reference->written;
    struct explanation why = {
        .cause = str_format(arena, "%s\n%.*s", scene->entry->path.ptr, STR_ARG(name)),
        .doubt = doubt_about(l, link, scene),
    };
    if (is_in_list) {
        why.message = str_format(arena, "'%.*s' is not loaded yet: '%s' lists it after this prefab",
                                 STR_ARG(name), scene->entry->name.ptr);
        why.help = str_format(arena, "in 'assets', move '%.*s' above '%.*s'", STR_ARG(name),
                              STR_ARG(prefab_entry->reference->written));
        why.related[0] = (struct related){scene->entry->path, listed->entry->reference->span,
                                          STR("it is loaded here")};
    } else {
        why.message = str_format(arena, "'%.*s' exists, but the 'assets' of '%s' do not list it",
                                 STR_ARG(name), scene->entry->name.ptr);
        why.help = str_format(arena, "add \"%.*s\" to that list%s", STR_ARG(name),
                              prefab_entry ? ", above the prefab" : "");
    }
    if (prefab_entry)
        why.related[1] = (struct related){scene->entry->path, prefab_entry->reference->span,
                                          STR("the prefab is loaded here")};
    add_late_use(l, link, why);
}

static void check_uses(struct loader *l, const struct file *file, const struct file *scene,
                       const struct link *prefab_entry)
{
    for (const struct link *link = file->links; link; link = next_link(link))
        if ((lookup_of(link) == PALICO_WHILE_LOADING ||
             lookup_of(link) == PALICO_LIKELY_WHILE_LOADING) &&
            needs_listing(link))
            check_use(l, link, scene, prefab_entry);
}

static void enter_list(struct loader *l, const struct file *scene)
{
    for (const struct link *link = scene->links; link; link = next_link(link)) {
        struct listed *listed =
            lookup_of(link) == PALICO_LIST_ENTRY && link->to ? &l->listed[link->to->index] : NULL;

        if (!listed || listed->scene == scene)
            continue;
        if (!listed->first_scene)
            listed->first_scene = scene;
        listed->is_in_several |= listed->first_scene != scene;
        listed->scene = scene;
        listed->entry = link;
    }
}

static void check_scene(struct loader *l, const struct file *scene)
{
    enter_list(l, scene);
    check_uses(l, scene, scene, NULL);
    for (const struct link *link = scene->links; link; link = next_link(link))
        if (lookup_of(link) == PALICO_LIST_ENTRY && has_role(l->view, link->to, PALICO_PREFAB) &&
            l->listed[link->to->index].entry == link)
            check_uses(l, link->to, scene, link);
}

/* Code can ask only for what some scene has loaded. */
static struct resolution resolve_request(const struct loader *l, const struct link *link)
{
    struct resolution resolution = as_looked_up(link);
    struct str name = link->reference->written;

    resolution.relies_on = l->listed[link->to->index].first_scene;
    if (resolution.relies_on || l->has_unread_scene)
        return resolution;
    return resolved_as(
        l->view, link, LINK_NOT_LOADED,
        &(struct explanation){
            .cause = name,
            .message =
                str_format(l->view->arena, "'%.*s' exists, but no scene lists it in its 'assets'",
                           STR_ARG(name)),
            .help = STR("add it to the list of the scene in which this code runs"),
        });
}

/* A checkout may lack the game's code, and then no class can be called unknown. */
static bool registers_classes(const struct loader *l)
{
    for (size_t i = 0; i < l->view->graph->symbols.count; i++)
        for (const struct symbol *symbol = l->view->graph->symbols.items[i];
             symbol && symbol->definition->key.space == &palico_classes; symbol = symbol->next)
            if (path_is_within(symbol->file->entry->path, l->settings->game))
                return true;
    return false;
}

static void gather_namesakes(struct loader *l)
{
    struct arena *arena = l->view->arena;

    for (size_t i = 0; i < l->view->graph->symbols.count; i++) {
        const struct symbol *symbol = l->view->graph->symbols.items[i];

        if (symbol->definition->key.space != &palico_names)
            continue;
        void **place =
            map_place(arena, &l->lowered, str_lower(arena, symbol->definition->key.text));
        if (!*place)
            *place = ARENA_NEW(arena, struct namesakes);
        struct namesakes *namesakes = *place;
        *namesakes = (struct namesakes){symbol, namesakes->count + 1};
    }
}

/* The one name that differs only in case, if its asset is there; else nothing. */
static struct str in_right_case(struct loader *l, struct str name)
{
    if (!l->lowered.index.count)
        gather_namesakes(l);
    const struct namesakes *found = map_get(&l->lowered, str_lower(l->view->arena, name));
    if (!found || found->count > 1 || !found->last->asset || found->last->definition->is_assumed)
        return STR("");
    return found->last->definition->key.text;
}

/* Without the engine's folder, its own assets are taken to exist. */
static bool is_taken_to_exist(const struct loader *l, struct str name)
{
    return !l->settings->engine_assets.len &&
           str_among(name, "DefaultTexture ColliderBox ColliderCircle DefaultScene");
}

/* Names are case-sensitive on every platform, so a wrong case is a miss like any other. */
static struct resolution resolve_miss(struct loader *l, const struct link *link)
{
    const struct reference *reference = link->reference;

    if (is_taken_to_exist(l, reference->key.text))
        return resolved_as(l->view, link, LINK_PROVIDED, NULL);
    struct str right = reference->site->is_mention ? STR("") : in_right_case(l, reference->written);
    if (!right.len)
        return as_looked_up(link);
    return resolved_as(
        l->view, link, LINK_MISSING,
        &(struct explanation){.repair = repair_name(reference->span, reference->written, right)});
}

/* A project's asset hides an engine's asset of the same name, but not from GetEngineAsset. */
static struct resolution resolve_in_engine(struct loader *l, const struct link *link)
{
    if (!l->settings->engine_assets.len || graph_is_open(l->view->graph, &palico_names, STR("")))
        return (struct resolution){LINK_OPEN};
    for (const struct symbol *symbol = link->symbol; symbol; symbol = symbol->next)
        if (palico_is_engine_asset(l->settings, symbol->file->entry->path))
            return resolved_to(symbol);
    if (!link->symbol)
        return resolve_miss(l, link);
    return resolved_as(
        l->view, link, LINK_MISSING,
        &(struct explanation){.help = STR("it is an asset of the project: call GetAsset"),
                              .has_known_cause = true});
}

struct resolution palico_resolve_name(const struct view *view, const struct link *link)
{
    struct loader *l = view->cache;

    if (lookup_of(link) == PALICO_FROM_ENGINE)
        return resolve_in_engine(l, link);
    if (link->state == LINK_MISSING)
        return resolve_miss(l, link);
    if (lookup_of(link) == PALICO_FROM_CODE && needs_listing(link))
        return resolve_request(l, link);
    const struct explanation *late = index_get(&l->late_uses, hash_pointer(link), NULL, NULL);
    return late ? resolved_as(view, link, LINK_NOT_LOADED, late) : as_looked_up(link);
}

struct resolution palico_resolve_class(const struct view *view, const struct link *link)
{
    const struct loader *l = view->cache;

    return link->symbol || l->knows_classes ? as_looked_up(link)
                                            : resolved_as(view, link, LINK_OPEN, NULL);
}

void *palico_follow_lists(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct loader *l = ARENA_NEW(view->arena, struct loader);

    *l = (struct loader){view, view->settings,
                         ARENA_ARRAY(view->arena, struct listed, graph->files.count)};
    l->knows_classes = registers_classes(l);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        l->has_unread_scene |= file_hides_references(file) && has_role(view, file, PALICO_SCENE);
        enter_list(l, file);
        if (file->links && lookup_of(file->links) == PALICO_STARTUP)
            l->startup = file->links->to;
    }
    for (size_t i = 0; i < graph->files.count; i++)
        if (has_role(view, graph->files.items[i], PALICO_SCENE))
            check_scene(l, graph->files.items[i]);
    return l;
}
