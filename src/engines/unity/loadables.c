/* Resolves the names that code loads: resources, scenes, paths, shaders and addresses. */
#include "base/path.h"
#include "engines/unity/evidence.h"
#include "engines/unity/handover.h"
#include "engines/unity/names.h"
#include "engines/unity/script.h"

/* Stands in a name for the text that is only known when the game runs. */
#define HOLE '\1'

enum {
    MOST_COMPARISONS = 5000000,
    MOST_COMPUTED_USES = 200000
};

struct loadable {
    struct str name, folded;
    const struct file *file; /* null for an address whose asset is gone */
    const struct symbol *symbol;
    const struct loadable *namesake;
};

/* All that one sort of call can load. */
struct catalogue {
    bool is_made;
    LIST(struct loadable *) all;
    struct map by_folded_name;
};

struct unity_catalogues {
    struct catalogue of[LOADER_COUNT];
    struct index shipped;     /* what the build's settings or another entry point names */
    struct index addressable; /* what a group of addressables lists */
    bool has_build_list;
};

static enum unity_loader sort_of(const struct link *link)
{
    return (enum unity_loader)(link->reference->key.space - unity_loadables);
}

/* Only the names of shaders and addresses must match in case. */
static struct str folded(struct arena *arena, enum unity_loader sort, struct str name)
{
    return sort == LOADS_SHADER || sort == LOADS_ADDRESS ? name : str_lower(arena, name);
}

static void add_loadable(const struct view *view, struct catalogue *catalogue,
                         enum unity_loader sort, struct loadable loadable)
{
    if (!loadable.name.len)
        return;
    loadable.folded = folded(view->arena, sort, loadable.name);
    void **place = map_place(view->arena, &catalogue->by_folded_name, loadable.folded);
    loadable.namesake = *place;
    *place = arena_copy(view->arena, &loadable, 1, sizeof loadable);
    LIST_ADD(view->arena, &catalogue->all, *place);
}

static const struct file *asset_with_guid(const struct view *view, struct str guid)
{
    const struct symbol *symbol =
        graph_lookup(view->graph, (struct key){&unity_guids, .text = guid});

    return symbol ? symbol->asset : NULL;
}

/* An asset whose .meta is missing or broken has no symbol, and a shader graph has none at all. */
static struct str name_without_symbol(const struct view *view, enum unity_loader sort,
                                      const struct file *file)
{
    if (!file->is_content || file->scheme)
        return STR("");
    if (sort == LOADS_PATH)
        return path_below(file->entry->path, view->graph->root->path);
    if (sort == LOADS_SHADER)
        return file->kind == KIND_SHADER && str_ends(file->entry->name, STR(".shadergraph"))
                   ? path_stem(file->entry->name)
                   : STR("");
    if (sort == LOADS_ADDRESS || (sort == LOADS_SCENE && file->kind != KIND_SCENE) ||
        (sort == LOADS_RESOURCE && !file->is_entry_point))
        return STR("");
    const struct facts *meta = view_facts(view, file->sidecars);
    if (meta && !meta->unread && meta->definition_count)
        return STR("");
    if (sort == LOADS_SCENE)
        return path_stem(file->entry->name);
    return unity_resource_name(file->entry->path, file->kind == KIND_FOLDER);
}

static void find_shipped(const struct view *view, struct unity_catalogues *c)
{
    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        if (!file->is_entry_point || file->kind == KIND_SCRIPT)
            continue;
        for (const struct link *link = file->links; link; link = next_link(link)) {
            if (!link->to || !link->reference || link->site->is_weak ||
                !(link->to->kind & (KIND_SCENE | KIND_FOLDER)))
                continue;
            index_add(view->arena, unity_is_addressable_entry(link) ? &c->addressable : &c->shipped,
                      hash_pointer(link->to));
            c->has_build_list |= link->site->tag == UNITY_IN_BUILD;
        }
    }
}

static const struct catalogue *catalogue_of(const struct view *view, enum unity_loader sort)
{
    struct evidence *e = view->cache;
    const struct graph *graph = view->graph;

    if (!e->catalogues)
        e->catalogues = ARENA_NEW(view->arena, struct unity_catalogues);
    struct catalogue *catalogue = &e->catalogues->of[sort];
    if (catalogue->is_made)
        return catalogue;
    catalogue->is_made = true;
    for (size_t i = 0; i < graph->symbols.count; i++) {
        if (graph->symbols.items[i]->definition->key.space != &unity_loadables[sort])
            continue;
        for (const struct symbol *s = graph->symbols.items[i]; s; s = s->next) {
            const char *guid = s->definition->detail;

            add_loadable(
                view, catalogue, sort,
                (struct loadable){.name = s->definition->key.text,
                                  .file = guid ? asset_with_guid(view, str_from(guid)) : s->asset,
                                  .symbol = s});
        }
    }
    for (size_t i = 0; i < graph->files.count; i++)
        add_loadable(
            view, catalogue, sort,
            (struct loadable){.name = name_without_symbol(view, sort, graph->files.items[i]),
                              .file = graph->files.items[i]});
    if (sort == LOADS_SCENE)
        find_shipped(view, e->catalogues);
    return catalogue;
}

/* The name with the constants of other files put in, and HOLE for each part that is not known. */
static struct str name_at(const struct view *view, const struct link *link)
{
    const struct unity_load *load = link->reference->detail;
    struct buffer name = {0};

    for (size_t i = 0; i < load->part_count; i++) {
        struct string_part part = load->parts[i];
        struct str text =
            part.is_hole ? unity_find_constant(view, part.owner, part.text) : part.text;

        if (text.ptr)
            buffer_add(&name, text);
        else
            buffer_add_char(&name, HOLE);
    }
    return buffer_finish(&name, view->arena);
}

static bool is_computed(struct str name)
{
    return str_find_char(name, 0, HOLE) != NOT_FOUND;
}

static const struct loadable *named(const struct catalogue *catalogue, struct str name)
{
    return map_get(&catalogue->by_folded_name, name);
}

/* The engine also takes the end of a scene's path, and an address followed by a part of it. */
static const struct loadable *find_loosely(const struct catalogue *catalogue,
                                           enum unity_loader sort, struct str name)
{
    const struct loadable *found = NULL;

    if (sort == LOADS_SCENE) {
        str_take_suffix(&name, STR(".unity"));
        return named(catalogue, path_name(name));
    }
    if (sort == LOADS_SHADER) {
        found = named(catalogue, path_name(name));
        return found && !found->symbol ? found : NULL;
    }
    if (sort != LOADS_ADDRESS)
        return str_take_suffix(&name, STR("/")) ? named(catalogue, name) : NULL;
    found = named(catalogue, str_slice(name, 0, str_find_char(name, 0, '[')));
    for (; !found && name.len; name = path_folder(name)) {
        found = named(catalogue, name);
        if (found && found->file && found->file->kind != KIND_FOLDER)
            found = NULL;
    }
    return found;
}

/* In rising order of how sure it is that SceneManager can load the scene. */
enum shipping {
    NOT_SHIPPED,
    SHIPPED_AS_ADDRESSABLE,
    MAYBE_SHIPPED, /* the build lists no scene at all, so a script may fill the list in */
    SHIPPED,
};

static enum shipping shipping_of(const struct view *view, const struct file *scene)
{
    const struct evidence *e = view->cache;
    enum shipping shipping = e->catalogues->has_build_list ? NOT_SHIPPED : MAYBE_SHIPPED;

    for (const struct entry *entry = scene->entry; entry; entry = entry->parent) {
        const struct file *file = graph_find_file(view->graph, entry);

        if (file &&
            (file->is_entry_point || index_has(&e->catalogues->shipped, hash_pointer(file))))
            return SHIPPED;
        if (file && index_has(&e->catalogues->addressable, hash_pointer(file)))
            shipping = SHIPPED_AS_ADDRESSABLE;
    }
    return shipping;
}

/* Of several assets with one name, the one that the call would get. */
static const struct loadable *choose(const struct view *view, const struct link *link,
                                     const struct loadable *first)
{
    const struct unity_load *load = link->reference->detail;
    const struct loadable *best = NULL;
    int best_score = -1;

    for (const struct loadable *l = first; l; l = l->namesake) {
        bool is_folder = l->file && l->file->kind == KIND_FOLDER;
        int score = l->file && sort_of(link) == LOADS_SCENE ? (int)shipping_of(view, l->file)
                                                            : l->file && l->file->kind & load->kind;

        if (is_folder && sort_of(link) == LOADS_RESOURCE && !link->site->takes_folder)
            continue;
        score += is_folder;
        if (score >= best_score) {
            best = l;
            best_score = score;
        }
    }
    return best;
}

/*
 * Whether the same call in the base led to an asset, and no new package can have taken that over.
 */
static bool worked_in_base(const struct view *view, const struct link *link)
{
    const struct file *file = graph_file_at(view->graph->base, link->from->entry->path);

    for (const struct link *old = file ? file->links : NULL; old; old = old->next) {
        if (!old->to || old->state != LINK_FOUND || !old->reference ||
            old->reference->key.space != link->reference->key.space ||
            !str_eq(old->reference->key.text, link->reference->key.text))
            continue;
        struct str path = old->to->entry->path;
        struct handover handover = unity_find_handover(view);
        return !tree_find_obstacle(view->graph->tree, path) &&
               !graph_is_generated(view->graph, path) &&
               !unity_may_be_handed_over(view->arena, &handover,
                                         path_below(path, view->graph->base->root->path));
    }
    return false;
}

/* A component that only scenes outside the build use, such as a demo's, or a test. */
static bool is_outside_build(const struct file *script)
{
    return (script->is_named && !script->is_reached) ||
           str_contains(script->entry->path, STR("Tests/"));
}

static struct resolution check_shipping(const struct view *view, const struct link *link,
                                        const struct file *scene)
{
    static const char *const faults[] = {
        [NOT_SHIPPED] = "is in neither the build's scene list nor a bundle, so this call fails "
                        "unless a build script adds it",
        [SHIPPED_AS_ADDRESSABLE] = "is addressable and not in the build's scene list, so this call "
                                   "fails unless its bundle is already loaded",
        [MAYBE_SHIPPED] = "is not in the build's scene list, which is empty, so this call fails "
                          "unless a build script fills that in",
    };
    enum shipping shipping = shipping_of(view, scene);
    bool is_at_fault =
        shipping == MAYBE_SHIPPED
            ? unity_has_read_setting(view, STR("ProjectSettings/EditorBuildSettings.asset")) &&
                  unity_is_in_game(view, link->from)
            : shipping != SHIPPED && !is_outside_build(link->from);

    if (!is_at_fault)
        return (struct resolution){LINK_FOUND};
    return resolved_as(
        view, link, LINK_NOT_LOADED,
        &(struct explanation){
            .severity = SEVERITY_WARNING,
            .message =
                str_format(view->arena, "the scene '%.*s' %s",
                           STR_ARG(view_show_path(view, scene->entry->path)), faults[shipping]),
            .cause = scene->entry->path,
            .help =
                shipping == SHIPPED_AS_ADDRESSABLE
                    ? STR("load it with Addressables.LoadSceneAsync")
                    : STR("add the scene to the list in the editor's build settings, and tick it"),
        });
}

/* The editor and its packages bring shaders, in folders that are not the project's. */
static bool may_be_foreign_shader(const struct view *view, struct str name)
{
    const struct evidence *e = view->cache;
    const struct catalogue *catalogue = catalogue_of(view, LOADS_SHADER);
    struct str rest = name;
    struct str folder = str_split(&rest, '/');

    if (!rest.len || str_contains(folder, STR(" Shaders")) ||
        str_contains(folder, STR("Pipeline")) ||
        str_among(folder, "Hidden Unlit UI GUI Sprites Particles Mobile Nature Skybox FX VR AR "
                          "Transparent Reflective Self-Illumin RenderFX TextMeshPro HDRP"))
        return true;
    for (size_t i = 0; i < catalogue->all.count; i++)
        if (str_starts(catalogue->all.items[i]->name, str_slice(name, 0, folder.len + 1)))
            return false;
    return e->has_external_packages && !str_is(folder, "Custom");
}

static struct resolution missing(const struct view *view, const struct link *link, struct str name)
{
    static const struct {
        const char *fault, *doubt, *help;
    } words[] = {
        [LOADS_RESOURCE] =
            {"no Resources folder has the asset", "unless a package has it",
             "restore the asset, or write its path below Resources, with no extension"},
        [LOADS_SCENE] = {"no scene is named", "unless a package or a download has it",
                         "restore the scene, or correct the name"},
        [LOADS_PATH] = {"there is no asset", "unless a tool makes it first",
                        "restore the asset, or correct the path"},
        [LOADS_SHADER] = {"no shader is named", "unless a package has it",
                          "write the name that stands after 'Shader' in the shader's file"},
        [LOADS_ADDRESS] = {"no addressable asset has the address or label",
                           "unless another catalogue has it",
                           "mark the asset as addressable, or correct the key"},
    };
    const struct unity_settings *settings = view->settings;
    const struct unity_load *load = link->reference->detail;
    enum unity_loader sort = sort_of(link);
    bool is_lost = worked_in_base(view, link);
    bool is_sure = is_lost && sort != LOADS_PATH && !load->relay && !load->is_guarded &&
                   !is_outside_build(link->from);

    if (!is_lost &&
        (!settings->is_project || !settings->is_whole ||
         (sort == LOADS_SHADER && may_be_foreign_shader(view, name)) ||
         (sort == LOADS_PATH && !str_starts(name, STR("Assets/"))) ||
         (sort == LOADS_ADDRESS && (!catalogue_of(view, sort)->all.count || unity_is_guid(name)))))
        return (struct resolution){LINK_PROVIDED};
    return resolved_as(
        view, link, LINK_MISSING,
        &(struct explanation){
            .severity = is_sure ? SEVERITY_ERROR : SEVERITY_WARNING,
            .message = str_format(view->arena, "%s '%s'%s, so this call loads nothing%s%s",
                                  words[sort].fault, name.ptr, is_lost ? " any more" : "",
                                  is_lost ? "" : ", ", is_lost ? "" : words[sort].doubt),
            .cause = name,
            .help = str_format(view->arena, "%s%s", words[sort].help,
                               load->is_guarded && !is_lost
                                   ? "; the code tests for null, so ignore this if it is optional"
                                   : ""),
            .has_known_cause = !load->is_literal,
        });
}

/* A project may have a class of its own that is called Resources or SceneManager. */
static bool is_call_of_loader(const struct view *view, const struct link *link)
{
    const struct unity_load *load = link->reference->detail;

    if (load->relay)
        return unity_is_relay(view, str_from(load->relay));
    return !load->receiver || !unity_sees_class(view, link->from, str_from(load->receiver));
}

static struct resolution resolve_load(const struct view *view, const struct link *link)
{
    const struct unity_load *load = link->reference->detail;
    enum unity_loader sort = sort_of(link);
    struct str name = name_at(view, link);

    if (is_computed(name) || !name.len || !is_call_of_loader(view, link))
        return (struct resolution){LINK_IGNORED};
    if (load->is_number)
        return is_outside_build(link->from) ? (struct resolution){LINK_PROVIDED}
                                            : unity_resolve_scene_number(view, link);
    const struct catalogue *catalogue = catalogue_of(view, sort);
    struct str key = folded(view->arena, sort, name);
    const struct loadable *exact = choose(view, link, named(catalogue, key));
    const struct loadable *found =
        exact ? exact : choose(view, link, find_loosely(catalogue, sort, key));
    if (!found)
        return missing(view, link, name);
    struct resolution answer = {LINK_FOUND, found->file};
    if (sort == LOADS_SCENE && found->file)
        answer = check_shipping(view, link, found->file);
    else if (sort == LOADS_SHADER && found->file && shipping_of(view, found->file) != SHIPPED)
        answer = unity_check_shader_shipping(view, link, found->file);
    answer.to = found->file;
    /* With a symbol, `mv` rewrites the name. A constant may have other uses, so it gets none. */
    answer.symbol = exact && load->is_literal ? found->symbol : NULL;
    return answer;
}

bool unity_has_resource(const struct view *view, struct str name)
{
    return named(catalogue_of(view, LOADS_RESOURCE), str_lower(view->arena, name));
}

bool unity_can_load_scene(const struct view *view, struct str name, const struct file **scene)
{
    const struct catalogue *catalogue = catalogue_of(view, LOADS_SCENE);

    *scene = NULL;
    for (const struct loadable *l =
             find_loosely(catalogue, LOADS_SCENE, str_lower(view->arena, name));
         l; l = l->namesake) {
        if (!l->file || shipping_of(view, l->file) != NOT_SHIPPED)
            return true;
        *scene = l->file;
    }
    return false;
}

static bool list_names(const struct view *view, const struct link *link, name_taker *take,
                       void *context)
{
    const struct catalogue *catalogue = catalogue_of(view, sort_of(link));

    for (size_t i = 0; i < catalogue->all.count; i++)
        take(context, catalogue->all.items[i]->name, catalogue->all.items[i]->symbol);
    return true;
}

/* A name that is just its file's is renamed as the file is, with a search for other mentions. */
static struct str why_not_renamed(const struct view *view, const struct symbol *symbol,
                                  struct str name)
{
    const struct definition *definition = symbol->definition;

    (void)view, (void)name;
    if (span_is_set(definition->span))
        return STR("data, other shaders or your own loaders may use it too, out of sight");
    return symbol->asset && str_eq(definition->key.text, path_stem(symbol->asset->entry->name))
               ? STR("")
               : STR("it is a path, so rename or move the file, and the call will follow");
}

#define LOADABLE(name)                                                               \
    {                                                                                \
        .noun = (name), .missing_rule = RULE_MISSING_ASSET, .resolve = resolve_load, \
        .list_names = list_names, .why_not_renamed = why_not_renamed                 \
    }

const struct space unity_loadables[LOADER_COUNT] = {
    [LOADS_RESOURCE] = LOADABLE("resource"), [LOADS_SCENE] = LOADABLE("scene"),
    [LOADS_PATH] = LOADABLE("asset"),        [LOADS_SHADER] = LOADABLE("shader"),
    [LOADS_ADDRESS] = LOADABLE("address"),
};

/* Each HOLE stands for any text. */
static bool fits(struct str pattern, struct str name)
{
    size_t last = str_find_last(pattern, HOLE);

    if (!str_take_suffix(&name, str_skip(pattern, last + 1)))
        return false;
    pattern = str_slice(pattern, 0, last);
    if (!str_take_prefix(&name, str_split(&pattern, HOLE)))
        return false;
    while (pattern.len) {
        struct str piece = str_split(&pattern, HOLE);
        size_t at = str_find(name, 0, piece);

        if (at == NOT_FOUND)
            return false;
        name = str_skip(name, at + piece.len);
    }
    return true;
}

static void imply_matches(const struct view *view, const struct link *link, struct derivation *out,
                          size_t *comparisons)
{
    enum unity_loader sort = sort_of(link);
    struct str pattern = folded(view->arena, sort, name_at(view, link));
    struct str rest = pattern;
    struct str start = str_split(&rest, HOLE);

    /* A name that could be anything says nothing of what is used. */
    if (!is_computed(pattern) || start.len <= (sort == LOADS_PATH ? STR("assets/").len : 0))
        return;
    const struct catalogue *catalogue = catalogue_of(view, sort);
    *comparisons += catalogue->all.count;
    for (size_t i = 0; i < catalogue->all.count && out->uses.count < MOST_COMPUTED_USES; i++) {
        const struct loadable *l = catalogue->all.items[i];

        if (fits(pattern, l->folded) && l->file && l->file->kind != KIND_FOLDER)
            imply_use(out, link->from, l->file);
    }
}

void unity_imply_loads(const struct view *view, const struct file *script, struct derivation *out,
                       size_t *comparisons)
{
    if (!script->links || !unity_script_of(view, script))
        return;
    /* All code is compiled into the game, whether or not a scene uses it. */
    imply_traits(out, script, (struct file_traits){.is_entry_point = true});
    for (const struct link *link = script->links; link; link = next_link(link))
        if (link->state == LINK_IGNORED && link->part == view->part &&
            *comparisons < MOST_COMPARISONS)
            imply_matches(view, link, out, comparisons);
}
