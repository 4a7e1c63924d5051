/* What each extension and class means to the engine. */
#include "base/path.h"
#include "engines/godot/godot.h"

/* The importer picks its decoder by the extension alone. */
static const struct formats png = {"a PNG image", MEDIA_PNG};
static const struct formats jpeg = {"a JPEG image", MEDIA_JPEG};
static const struct formats webp = {"a WebP image", MEDIA_WEBP};
static const struct formats bmp = {"a BMP image", MEDIA_BMP};
static const struct formats hdr = {"an HDR image", MEDIA_OTHER_IMAGE};
static const struct formats svg = {"an SVG image", MEDIA_OTHER_IMAGE | MEDIA_UNKNOWN};
static const struct formats tga = {
    "a TGA image", MEDIA_ANY_BYTES & ~(MEDIA_PNG | MEDIA_JPEG | MEDIA_WEBP | MEDIA_GIF)};
static const struct formats wav = {"a WAV sound", MEDIA_WAV};
static const struct formats ogg_in_3 = {"an Ogg sound", MEDIA_OGG};
/* The other decoders of sounds search the file for its start, past a tag or padding. */
static const struct formats ogg = {"an Ogg sound", MEDIA_OGG, MEDIA_OTHER_SOUND | MEDIA_UNKNOWN,
                                   "the importer reads only Ogg Vorbis under this name"};
static const struct formats mp3 = {"an MP3 sound", MEDIA_OTHER_SOUND | MEDIA_UNKNOWN,
                                   MEDIA_WAV | MEDIA_OGG,
                                   "the importer reads only MP3 under this name"};
/* Fonts and models are told apart by their content. */
static const struct formats font = {"a font", MEDIA_FONTS, MEDIA_UNKNOWN,
                                    "the engine will most likely find no font in it"};
static const struct formats model = {"a model", MEDIA_ANY_BYTES};

static const struct godot_type types[] = {
    {"tscn", GODOT_TEXT_RESOURCE, KIND_SCENE},
    {"escn", GODOT_TEXT_RESOURCE, KIND_SCENE, SIDECAR_IMPORT},
    {"tres", GODOT_TEXT_RESOURCE, KIND_DATA},
    {"gdns", GODOT_TEXT_RESOURCE, KIND_SCRIPT, .only_in = 3},
    {"scn", GODOT_BINARY_RESOURCE, KIND_SCENE},
    {"material", GODOT_BINARY_RESOURCE, KIND_MATERIAL},
    {"anim", GODOT_BINARY_RESOURCE, KIND_ANIMATION},
    {"res mesh theme atlastex lmbake occ translation shape meshlib multimesh stylebox fontdata "
     "phymat tex largetex meshtex curvetex cubemap texarr tex3d sample oggstr oggvorbisstr mp3str "
     "vs",
     GODOT_BINARY_RESOURCE, KIND_DATA},
    {"font", GODOT_BINARY_RESOURCE, KIND_FONT},
    {"gd", GODOT_SCRIPT, KIND_SCRIPT, SIDECAR_UID},
    {"cs", GODOT_CSHARP, KIND_SCRIPT, SIDECAR_UID},
    {"gdshader gdshaderinc", GODOT_SHADER, KIND_SHADER, SIDECAR_UID, 4},
    {"gdshader shader", GODOT_SHADER, KIND_SHADER, .only_in = 3},
    {"glsl", GODOT_GLSL, KIND_SHADER, SIDECAR_IMPORT, 4},
    {"gdextension", GODOT_EXTENSION, KIND_DATA, SIDECAR_UID, 4},
    {"gdnlib", GODOT_NATIVE_LIBRARY, KIND_DATA, .only_in = 3},
    {"png", ROLE_NONE, KIND_TEXTURE, SIDECAR_IMPORT, .formats = &png},
    {"jpg jpeg", ROLE_NONE, KIND_TEXTURE, SIDECAR_IMPORT, .formats = &jpeg},
    {"webp", ROLE_NONE, KIND_TEXTURE, SIDECAR_IMPORT, .formats = &webp},
    {"bmp", ROLE_NONE, KIND_TEXTURE, SIDECAR_IMPORT, .formats = &bmp},
    {"hdr exr", ROLE_NONE, KIND_TEXTURE, SIDECAR_IMPORT, .formats = &hdr},
    {"svg", ROLE_NONE, KIND_TEXTURE, SIDECAR_IMPORT, .formats = &svg},
    {"tga", ROLE_NONE, KIND_TEXTURE, SIDECAR_IMPORT, .formats = &tga},
    {"dds ktx pvr pkm", ROLE_NONE, KIND_TEXTURE},
    {"wav", ROLE_NONE, KIND_SOUND, SIDECAR_IMPORT, .formats = &wav},
    {"ogg", ROLE_NONE, KIND_SOUND, SIDECAR_IMPORT, 4, &ogg},
    {"ogg", ROLE_NONE, KIND_SOUND, SIDECAR_IMPORT, 3, &ogg_in_3},
    {"mp3", ROLE_NONE, KIND_SOUND, SIDECAR_IMPORT, .formats = &mp3},
    {"glb gltf dae fbx", GODOT_MODEL, KIND_MODEL, SIDECAR_IMPORT, .formats = &model},
    {"obj", GODOT_MODEL, KIND_MODEL, SIDECAR_IMPORT},
    {"blend", GODOT_MODEL, KIND_MODEL, SIDECAR_IMPORT, 4},
    {"mtl", GODOT_MODEL},
    {"ttf otf ttc otc woff woff2", ROLE_NONE, KIND_FONT, SIDECAR_IMPORT, 4, &font},
    {"pfb pfm", ROLE_NONE, KIND_FONT, SIDECAR_IMPORT, 4},
    {"ttf otf woff woff2", ROLE_NONE, KIND_FONT, .only_in = 3, &font},
    {"fnt", GODOT_MODEL, KIND_FONT, SIDECAR_IMPORT, 4},
    {"fnt", GODOT_MODEL, KIND_FONT, .only_in = 3},
    {"csv", GODOT_TABLE, KIND_DATA, SIDECAR_IMPORT},
    {"po", GODOT_CATALOG, KIND_DATA},
    {"mo ogv", ROLE_NONE, KIND_DATA},
    {"json cfg ini txt xml yaml yml toml tsv tmx tsx ldtk dialogue dtl dch esc", GODOT_DATA},
};

void godot_index_types(struct arena *arena, struct godot_settings *settings)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].only_in && types[i].only_in != settings->major)
            continue;
        for (struct str rest = str_from(types[i].extensions); rest.len;)
            *map_place(arena, &settings->types, str_split(&rest, ' ')) = (void *)&types[i];
    }
}

const struct godot_type *godot_type_of(const struct godot_settings *settings, struct str name)
{
    static const struct godot_type unknown;
    struct str extension = str_skip(path_extension(name), 1);
    char lower[16];

    if (!extension.len || extension.len > sizeof lower)
        return &unknown;
    for (size_t i = 0; i < extension.len; i++)
        lower[i] = to_lower(extension.ptr[i]);
    const struct godot_type *type = map_get(&settings->types, (struct str){lower, extension.len});
    return type ? type : &unknown;
}

unsigned godot_kind_of_class(struct str name)
{
    static const struct {
        struct str name;
        unsigned kind;
    } classes[] = {
        {STR_INIT("Script"), KIND_SCRIPT},
        {STR_INIT("GDScript"), KIND_SCRIPT},
        {STR_INIT("CSharpScript"), KIND_SCRIPT},
        {STR_INIT("PackedScene"), KIND_SCENE},
    };

    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (str_eq(name, classes[i].name))
            return classes[i].kind;
    if (str_ends(name, STR("Texture")) || str_ends(name, STR("Texture2D")))
        return KIND_TEXTURE;
    return str_starts(name, STR("AudioStream")) ? KIND_SOUND : 0;
}
