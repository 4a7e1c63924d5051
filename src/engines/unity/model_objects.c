/*
 * The ids of a model's objects. The importer gives an object the id that the .meta records for its
 * name, or else a hash of its class and name. So a mesh that an artist renames gets a new id, and
 * all that used it is left with none.
 */
#include <stdio.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/nearest.h"
#include "base/path.h"
#include "base/unicode.h"
#include "engines/unity/document.h"
#include "engines/unity/models.h"

enum {
    LONGEST_NAME = 1024,
    LONGEST_NODE_PATH = 4096
};

/* The objects of one sort. */
struct shelf {
    str_list names;
    /* By str_hash_unmarked, since editors differ in the marks that they replace in a name. */
    struct index hashes;
    bool is_listed; /* there are no others */
    bool has_twins; /* the importer will rename one of them */
};

struct unity_model {
    struct arena *arena;
    const struct model_importer *importer;
    const struct fbx_scene *fbx; /* null if it could not be read */
    struct shelf shelves[MODEL_SORT_COUNT];
    struct index hashed, recorded; /* struct model_object, by its id */
    bool has_hashed_nodes;
};

static void add_id(struct unity_model *model, int64_t id, enum model_sort sort, struct str name)
{
    *index_place(model->arena, &model->hashed, unity_id_hash(id), NULL, NULL) = arena_copy(
        model->arena, &(struct model_object){id, sort, name}, 1, sizeof(struct model_object));
}

/* The 0 is the object's place among its namesakes. */
static int64_t id_for(const char *class, const char *prefix, struct str name, const char *suffix)
{
    char text[2 * LONGEST_NODE_PATH];

    snprintf(text, sizeof text, "Type:%s->%s%.*s%s0", class, prefix, STR_ARG(name), suffix);
    return (int64_t)XXH64(text, strlen(text), 0);
}

/* The FBX library decodes "FBXASC032" and other code pages, and the editor replaces slashes. */
static bool is_taken_as_written(struct str name)
{
    return name.len && name.len <= LONGEST_NAME && is_ascii(name) &&
           !str_contains(name, STR("FBXASC")) && !str_contains(name, STR("/")) &&
           !str_contains(name, STR("\\")) && str_trim(name).len == name.len;
}

static void shelve(struct unity_model *model, enum model_sort sort, struct str name)
{
    static const char *const classes[MODEL_SORT_COUNT] = {
        [MODEL_MESH] = "Mesh", [MODEL_CLIP] = "AnimationClip", [MODEL_MATERIAL] = "Material"};
    struct shelf *shelf = &model->shelves[sort];

    LIST_ADD(model->arena, &shelf->names, name);
    shelf->has_twins |= !index_add(model->arena, &shelf->hashes, str_hash_unmarked(name));
    shelf->is_listed &= is_taken_as_written(name);
    if (!classes[sort])
        return;
    add_id(model, id_for(classes[sort], "", name, ""), sort, name);
    /* Some editors put an underscore for a dot. */
    if (str_contains(name, STR(".")))
        add_id(model, id_for(classes[sort], "", str_replace_char(model->arena, name, '.', '_'), ""),
               sort, name);
}

/* The one take of "hero@walk.fbx" becomes the clip "walk". */
static void shelve_clips(struct unity_model *model, struct str file_name)
{
    const struct model_importer *importer = model->importer;
    struct str stem = path_stem(file_name);
    size_t at = str_find_last(stem, '@');

    model->shelves[MODEL_CLIP].is_listed = importer->has_no_animation || importer->clips.count ||
                                           (model->fbx && model->fbx->takes.count);
    if (importer->has_no_animation)
        return;
    for (size_t i = 0; i < importer->clips.count; i++) {
        const struct model_clip *clip = &importer->clips.items[i];

        shelve(model, MODEL_CLIP, clip->name);
        if (clip->id)
            add_id(model, clip->id, MODEL_CLIP, clip->name);
    }
    if (importer->clips.count || !model->fbx)
        return;
    for (size_t i = 0; i < model->fbx->takes.count; i++)
        shelve(model, MODEL_CLIP, model->fbx->takes.items[i]);
    if (at != NOT_FOUND)
        shelve(model, MODEL_CLIP, str_skip(stem, at + 1));
}

static void shelve_scene(struct unity_model *model)
{
    const struct fbx_scene *fbx = model->fbx;

    model->shelves[MODEL_MESH].is_listed = true;
    model->shelves[MODEL_MATERIAL].is_listed = true;
    model->shelves[MODEL_NODE].is_listed = true;
    for (size_t i = 0; i < fbx->nodes.count; i++) {
        shelve(model, MODEL_NODE, fbx->nodes.items[i]->name);
        if (fbx->nodes.items[i]->is_mesh)
            shelve(model, MODEL_MESH, fbx->nodes.items[i]->name);
    }
    for (size_t i = 0; i < fbx->materials.count; i++)
        shelve(model, MODEL_MATERIAL, fbx->materials.items[i]);
    /* A mesh that has no material gets this one. */
    add_id(model, id_for("Material", "", STR("No Name"), ""), MODEL_MATERIAL, STR("No Name"));
}

struct unity_model *unity_model_of(struct arena *arena, const struct view *view,
                                   const struct symbol *symbol)
{
    const struct unity_meta *meta =
        symbol && symbol->asset && !symbol->next ? unity_meta_of(view, symbol->file) : NULL;

    if (!meta || !meta->importer)
        return NULL;
    struct unity_model *model = ARENA_NEW(arena, struct unity_model);
    *model = (struct unity_model){arena, meta->importer, unity_fbx_of(view, symbol->asset)};
    if (model->fbx)
        shelve_scene(model);
    shelve_clips(model, symbol->asset->entry->name);
    for (size_t i = 0; i < meta->importer->recorded.count; i++) {
        struct model_object *object = &meta->importer->recorded.items[i];

        *index_place(arena, &model->recorded, unity_id_hash(object->id), NULL, NULL) = object;
    }
    return model;
}

static void add_node_at(struct unity_model *model, struct str name, struct str path)
{
    static const char root[] = "//RootNode/root";

    add_id(model, id_for("GameObject", root, path, ""), MODEL_NODE, name);
    add_id(model, id_for("Transform", root, path, "/Transform"), MODEL_NODE, name);
}

/* Some settings make a file's only top node the root, so each path is tried without it too. */
static void hash_nodes(struct unity_model *model)
{
    char room[LONGEST_NODE_PATH];

    model->has_hashed_nodes = true;
    add_node_at(model, STR("root"), STR(""));
    for (size_t i = 0; i < model->fbx->nodes.count; i++) {
        const struct fbx_node *node = model->fbx->nodes.items[i];
        const struct fbx_node *step = node;
        struct str name = node->name;
        size_t start = sizeof room;
        size_t below_top = start;

        for (; step && step->name.len < start; step = step->parent) {
            below_top = start;
            start -= step->name.len + 1;
            room[start] = '/';
            memcpy(room + start + 1, step->name.ptr, step->name.len);
        }
        if (step) {
            model->shelves[MODEL_NODE].is_listed = false;
            return;
        }
        add_node_at(model, name, (struct str){room + start, sizeof room - start});
        if (node->parent)
            add_node_at(model, name, (struct str){room + below_top, sizeof room - below_top});
    }
}

/*
 * A twin is recorded as "Door 1", and a part of a large mesh as "Door_MeshPart1". Old editors
 * record a clip with its file's name behind it: "Take 001 //// hero@walk".
 */
static bool may_have_name(const struct shelf *shelf, struct str recorded)
{
    struct str name = str_slice(recorded, 0, str_find(recorded, 0, STR(" //// ")));
    struct str stem = name;

    while (stem.len && is_digit(stem.ptr[stem.len - 1]))
        stem.len--;
    bool is_made_up = str_take_suffix(&stem, STR("_MeshPart")) ||
                      (shelf->has_twins && str_take_suffix(&stem, STR(" ")));
    return str_starts(name, STR("//RootNode")) ||
           index_has(&shelf->hashes, str_hash_unmarked(name)) ||
           (is_made_up && (shelf->has_twins || index_has(&shelf->hashes, str_hash_unmarked(stem))));
}

const struct model_object *unity_model_object(struct unity_model *model, int64_t id)
{
    const struct model_object *object = index_get(&model->recorded, unity_id_hash(id), NULL, NULL);

    if (object && object->sort && may_have_name(&model->shelves[object->sort], object->name))
        return object;
    if (!model->has_hashed_nodes && model->fbx && model->importer->has_known_paths &&
        !index_has(&model->hashed, unity_id_hash(id)))
        hash_nodes(model);
    return index_get(&model->hashed, unity_id_hash(id), NULL, NULL);
}

/* An editor before 2019.1 numbers an object that it has not recorded yet, and hashes nothing. */
static bool is_hash_known(const struct unity_model *model, const struct model_object *object)
{
    return (object->id > INT32_MAX || object->id < 0) && !model->shelves[object->sort].has_twins &&
           !(object->sort == MODEL_MESH && model->importer->may_split_meshes) &&
           (object->sort != MODEL_NODE || model->importer->has_known_paths);
}

bool unity_model_lacks(struct unity_model *model, struct model_object *lost)
{
    const struct model_object *recorded =
        index_get(&model->recorded, unity_id_hash(lost->id), NULL, NULL);

    if (unity_model_object(model, lost->id))
        return false;
    if (recorded)
        *lost = *recorded;
    return model->shelves[lost->sort].is_listed && (recorded || is_hash_known(model, lost));
}

struct str unity_model_successor(const struct unity_model *model, struct model_object lost)
{
    const str_list *names = &model->shelves[lost.sort].names;
    struct nearest nearest = {lost.name};

    for (size_t i = 0; lost.name.len && i < names->count; i++)
        nearest_offer(&nearest, names->items[i], NULL);
    return names->count == 1 ? names->items[0] : nearest.best;
}
