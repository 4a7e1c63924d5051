/*
 * The objects that code finds by name. Code can also make, name and move objects, so a name is at
 * fault only if no object in any scene, prefab or model has it, and no other string in the code.
 */
#include "base/path.h"
#include "engines/unity/evidence.h"
#include "engines/unity/models.h"
#include "engines/unity/names.h"
#include "engines/unity/script.h"
#include "graph/lookups.h"
#include "graph/slice.h"

/* Nothing defines these keys. The key index only remembers which of them were looked up. */
static const struct space name_hashes = {.noun = "name"};

/* What one version of the project has, of the names that its code asks for. */
struct unity_known_names {
    struct index wanted, found;
    bool has_unread_file;
    bool has_newly_unread_file; /* whose names the base knew, and which may still have them */
};

typedef void hash_taker(void *context, uint32_t hash);

static struct key key_of(const uint32_t *hash)
{
    return (struct key){&name_hashes, .text = {(const char *)hash, sizeof *hash}};
}

static void take_written(struct arena *arena, const char *name, hash_taker *take, void *context)
{
    if (name)
        take(context, unity_string_hash(unity_scalar(arena, str_from(name)), false));
}

/* The root is named after the file, and some editors put an underscore for a dot. */
static void list_node_names(struct arena *arena, const struct fbx_scene *fbx, struct str file_name,
                            hash_taker *take, void *context)
{
    take(context, unity_string_hash(path_stem(file_name), false));
    for (size_t i = 0; i < fbx->nodes.count; i++) {
        struct str name = fbx->nodes.items[i]->name;

        take(context, unity_string_hash(name, false));
        if (str_contains(name, STR(".")))
            take(context, unity_string_hash(str_replace_char(arena, name, '.', '_'), false));
    }
}

static void list_given_names(struct arena *arena, const struct view *view, const struct file *file,
                             hash_taker *take, void *context)
{
    const struct unity_script *script = unity_script_of(view, file);
    const struct unity_document *document =
        file && file->kind & (KIND_SCENE | KIND_PREFAB) ? unity_document_of(view, file) : NULL;
    const struct fbx_scene *fbx = unity_fbx_of(view, file);

    if (file && fbx)
        list_node_names(arena, fbx, file->entry->name, take, context);
    /* The importer names a prefab's root after the file, whatever name is saved in it. */
    if (file && file->kind == KIND_PREFAB)
        take(context, unity_string_hash(path_stem(file->entry->name), false));
    for (uint32_t i = 0; script && i < script->string_count; i++)
        take(context, script->strings[i]);
    for (uint32_t i = 0; document && i < document->object_count; i++)
        take_written(arena, document->objects[i].name, take, context);
    for (size_t i = 0; document && i < document->further_names.count; i++)
        take_written(arena, document->further_names.items[i], take, context);
}

/* The name itself, and each start of it that code may continue. */
static void list_sources(struct str name, hash_taker *take, void *context)
{
    enum {
        SHORTEST_START = 3
    };

    while (str_take_suffix(&name, STR("(Clone)")))
        continue;
    take(context, unity_string_hash(name, false));
    for (size_t length = SHORTEST_START; length <= name.len; length++)
        take(context, unity_string_hash(str_slice(name, 0, length), true));
}

struct survey {
    const struct view *view;
    struct unity_known_names *names;
    bool is_found;
};

static void want(void *context, uint32_t hash)
{
    struct survey *s = context;

    if (index_add(s->view->arena, &s->names->wanted, unity_id_hash(hash)))
        lookups_add(s->view->graph->lookups, key_of(&hash));
}

static void note_if_wanted(void *context, uint32_t hash)
{
    struct survey *s = context;

    if (index_has(&s->names->wanted, unity_id_hash(hash)))
        index_add(s->view->arena, &s->names->found, unity_id_hash(hash));
}

static void note_if_found(void *context, uint32_t hash)
{
    struct survey *s = context;

    s->is_found |= index_has(&s->names->found, unity_id_hash(hash));
}

static void want_searches_of(struct survey *s, const struct file *file)
{
    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->reference && link->reference->key.space == &unity_object_names)
            for (struct str path = link->reference->key.text; path.len;)
                list_sources(str_split(&path, '/'), want, s);
}

static bool hides_names(const struct view *view, const struct file *file)
{
    return (file->unread && file->kind & (KIND_SCENE | KIND_PREFAB | KIND_SCRIPT)) ||
           (!file->scheme && file->kind & KIND_MODEL && !unity_fbx_of(view, file));
}

/* `graph` is the view's own, or its base. */
static struct unity_known_names *gather(const struct view *view, const struct graph *graph)
{
    struct survey s = {view, ARENA_NEW(view->arena, struct unity_known_names)};
    struct arena scratch = {0};

    for (size_t i = 0; i < view->graph->files.count; i++)
        if (view->graph->files.items[i]->kind == KIND_SCRIPT)
            want_searches_of(&s, view->graph->files.items[i]);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        list_given_names(&scratch, view, file, note_if_wanted, &s);
        if (!hides_names(view, file))
            continue;
        const struct file *former = graph_file_at(graph->base, file->entry->path);
        s.names->has_unread_file = true;
        s.names->has_newly_unread_file |= former && !hides_names(view, former);
    }
    arena_free(&scratch);
    return s.names;
}

static bool has_name(struct unity_known_names *names, struct str name)
{
    struct survey s = {.names = names};

    list_sources(name, note_if_found, &s);
    return s.is_found;
}

static bool was_in_base(const struct view *view, struct str name)
{
    struct evidence *e = view->cache;

    if (view->graph->base && !e->former_names)
        e->former_names = gather(view, view->graph->base);
    return e->former_names && has_name(e->former_names, name);
}

static struct resolution resolve(const struct view *view, const struct link *link)
{
    const struct unity_settings *settings = view->settings;
    const struct unity_search *search = link->reference->detail;
    struct evidence *e = view->cache;

    if (view->graph->slice)
        return (struct resolution){LINK_OPEN};
    if (search->is_unsure && !view->graph->base && !view->graph->lookups)
        return (struct resolution){LINK_PROVIDED};
    if (!e->names)
        e->names = gather(view, view->graph);
    bool is_unsure = search->is_unsure || e->names->has_unread_file || !settings->is_project ||
                     !settings->is_whole;
    for (struct str path = link->reference->key.text;
         path.len && !e->names->has_newly_unread_file;) {
        struct str name = str_split(&path, '/');

        if (!name.len || str_among(name, ". ..") || has_name(e->names, name) ||
            (is_unsure && !was_in_base(view, name)))
            continue;
        return resolved_as(
            view, link, LINK_MISSING,
            &(struct explanation){
                .message = str_format(view->arena,
                                      "no object in a scene or prefab is named '%.*s', so %s gives "
                                      "null, unless code computes that name",
                                      STR_ARG(name),
                                      search->is_for_child ? "transform.Find" : "GameObject.Find"),
                .help = STR("write the object's present name, or use a serialized field, which "
                            "outlives a rename"),
                .cause = str_copy(view->arena, name),
                .has_known_cause = true,
            });
    }
    return (struct resolution){LINK_PROVIDED};
}

const struct space unity_object_names = {
    .noun = "object",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_opaque = true,
    .is_inner = true,
    .resolve = resolve,
};

struct digest {
    const struct key_index *index;
    struct arena *arena;
    struct index seen;
    uint64_t sum;
};

static bool is_sought(const struct digest *d, uint32_t hash)
{
    return key_index_has(d->index, KEY_LOOKED_UP, key_id(key_of(&hash)));
}

static void add_if_sought(void *context, uint32_t hash)
{
    struct digest *d = context;

    if (is_sought(d, hash) && index_add(d->arena, &d->seen, unity_id_hash(hash)))
        d->sum += unity_id_hash(hash);
}

/* lost_children.c also asks which object has the name, and below which other it is. */
static void add_places(struct digest *d, const struct unity_document *document)
{
    for (uint32_t i = 0; document && i < document->object_count; i++) {
        const struct unity_object *object = &document->objects[i];
        struct str name = unity_scalar(d->arena, str_from(object->name));

        if (!object->name || object->owner ||
            !(is_sought(d, unity_string_hash(name, false)) || str_contains(name, STR("/"))))
            continue;
        const struct unity_object *parent = unity_parent_of(document, object);
        d->sum += str_hash(name, unity_id_hash(object->id) + (uint64_t)(parent ? parent->id : 0));
    }
}

uint64_t unity_hash_sought_names(const struct view *view, const struct file *file)
{
    struct arena scratch = {0};
    struct digest d = {view->graph->slice->index, &scratch};

    list_given_names(&scratch, view, file, add_if_sought, &d);
    add_places(&d, unity_document_of(view, file));
    arena_free(&scratch);
    return d.sum;
}
