/* The files that models and bitmap fonts name, after gltf_document.cpp and
 * resource_importer_obj.cpp. */
#include "base/path.h"
#include "engines/godot/scene_tree.h"
#include "engines/shared_formats.h"

static const struct formats any_bytes = {"a buffer", MEDIA_ANY_BYTES};

static const struct site buffer = {"buffer", .formats = &any_bytes,
                                   .consequence = "so the model fails to import"};
static const struct site texture = {"texture", GODOT_WARNS,
                                    .consequence = "so the model is imported without it"};
static const struct site materials = {"material library", GODOT_WARNS,
                                      .consequence = "so the model is imported without materials"};
static const struct site page = {"image", .consequence = "so the font fails to import"};
static const struct site page_in_3 = {"image", GODOT_WARNS,
                                      .consequence = "so the font loads without these glyphs"};

static const struct site *site_by_role(const struct reader *r, const struct named_file *name)
{
    if (name->role == NAMED_BUFFER)
        return &buffer;
    if (name->role == NAMED_MATERIALS)
        return &materials;
    if (name->role == NAMED_PAGE)
        return godot_settings(r)->major >= 4 ? &page : &page_in_3;
    /* The importer passes over a material's other textures. */
    if (name->role == NAMED_TEXTURE && !str_among(name->keyword, "map_Kd map_Ks map_Ns map_bump"))
        return &godot_mention_site;
    return &texture;
}

static const struct site *site_of(struct reader *r, const struct named_file *name)
{
    if (!str_starts(name->text, RES_SCHEME))
        return site_by_role(r, name);
    godot_refer(r, site_by_role(r, name),
                (struct literal){name->text, name->span, !span_is_set(name->span)}, STR(""));
    return NULL;
}

void godot_read_model(struct reader *r)
{
    static const struct shared_format_policy policy = {site_of, .parsed = ".gltf .glb",
                                                       godot_keep_model_names};
    struct str folder = path_folder(r->path);
    bool is_read;

    /* The importer writes the textures that a model embeds beside it, as STEM_NAME. */
    godot_add_pattern(
        r, (struct pattern){
               .start = str_format(r->arena, "%.*s_",
                                   STR_ARG(path_join(r->arena, folder, path_stem(r->path)))),
               .kind = KIND_TEXTURE});
    if (path_has_extension(r->path, SHARED_FORMATS))
        is_read = read_shared_format(r, &policy);
    else /* Blender compresses its files. */
        is_read = !path_has_extension(r->path, ".blend") && godot_find_file_names(r);
    /* What we cannot read most likely uses the images around it. */
    if (!is_read)
        godot_add_pattern(
            r,
            (struct pattern){.start = folder.len ? str_concat(r->arena, folder, STR("/")) : folder,
                             .kind = KIND_TEXTURE});
}
