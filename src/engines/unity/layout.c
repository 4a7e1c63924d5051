/* What each file below an asset root is: whether it needs a .meta, and how it is read. */
#include "base/path.h"
#include "engines/unity/unity.h"
#include "graph/slice.h"

#define PLUGIN_FOLDERS ".bundle .framework .xcframework .plugin .androidlib .androidpack"

/* The editor fills in the importer's settings. */
static struct str compose_meta(const struct sidecar_draft *draft)
{
    return str_format(draft->arena, "fileFormatVersion: 2\nguid: %s\n%s",
                      guid_from(draft->arena, &draft->entropy, false).ptr,
                      tree_is_folder(draft->graph->tree, draft->asset) ? "folderAsset: yes\n" : "");
}

static const struct sidecar_scheme metas = {
    .suffix = STR_INIT(".meta"),
    .missing_help = "commit the .meta from the machine that added the asset, or else the one that "
                    "the editor writes",
    .orphan_help = "commit the asset, or delete the .meta if the asset was removed on purpose",
    .pairs_with_folders = true,
    .compose = compose_meta,
};

struct sort {
    const char *extensions;
    unsigned kind, role;
    bool is_never_unused;
};

/* A file with any other extension is opened, to see whether Unity wrote it. */
static const struct sort sorts[] = {
    {".cs", KIND_SCRIPT, UNITY_SCRIPT, true},
    {".dll .js .boo", KIND_SCRIPT, ROLE_NONE, true},
    {".png .jpg .jpeg .tga .psd .psb .tif .tiff .bmp .gif .exr .hdr .iff .pict .dds .ktx .pvr "
     ".astc",
     KIND_TEXTURE},
    {".wav .ogg .mp3 .aif .aiff .flac .mod .it .s3m .xm .m4a .aac", KIND_SOUND},
    {".fbx", KIND_MODEL, UNITY_FBX},
    {".dae .3ds .dxf .blend .max .ma .mb .c4d .spm .st .skp", KIND_MODEL},
    {".obj .glb .gltf", KIND_MODEL, UNITY_SHARED_FORMAT},
    {".mtl .fnt", KIND_DATA, UNITY_SHARED_FORMAT},
    {".ttf .otf .ttc .dfont", KIND_FONT},
    {".shader .compute .raytrace .cginc .hlsl .glsl .glslinc .cg", KIND_SHADER, UNITY_SHADER, true},
    {".shadergraph .shadersubgraph", KIND_SHADER, UNITY_SHADER_GRAPH, true},
    {".unity", KIND_SCENE, UNITY_DOCUMENT},
    {".prefab", KIND_PREFAB, UNITY_DOCUMENT},
    {".mat", KIND_MATERIAL, UNITY_DOCUMENT},
    {".anim .controller .overridecontroller .playable .mask", KIND_ANIMATION, UNITY_DOCUMENT},
    {".asset .mixer .preset .lighting .vfx .vfxoperator .vfxblock .terrainlayer .mesh .signal "
     ".rendertexture .cubemap .flare .guiskin .fontsettings .physicmaterial .physicsmaterial "
     ".physicsmaterial2d .shadervariants .giparams .brush .scenetemplate",
     KIND_DATA, UNITY_DOCUMENT},
    {".spriteatlas .spriteatlasv2", KIND_DATA, UNITY_DOCUMENT, true},
    {".asmdef", KIND_DATA, UNITY_ASSEMBLY, true},
    {".asmref", KIND_DATA, UNITY_ASSEMBLY_PART, true},
    {".uxml", KIND_DATA, UNITY_UXML},
    {".uss .tss", KIND_DATA, UNITY_STYLE_SHEET},
    {".txt .json .xml .bytes .csv .yaml .yml .html .htm .md .cube", KIND_DATA},
    {".inputactions", KIND_DATA, UNITY_INPUT_ACTIONS},
    {".rsp .ruleset .pdb .mdb .so .dylib .a .lib .aar .jar .jslib .jspre .c .cc .cpp .h .m .mm "
     ".swift .java .kt .rs .globalconfig .editorconfig .additionalfile",
     KIND_OTHER, ROLE_NONE, true},
    /* Sources of generated code, and the lists of NuGetForUnity. */
    {".qtn .proto .fbs .tt .t4 .config .nuspec", KIND_OTHER, ROLE_NONE, true},
    {".mp4 .mov .webm .avi .m4v .ogv .wmv .svg .pdf .zip .unitypackage .exe .bank", KIND_OTHER},
    /* Copies that a merge or a person left behind, which the editor never loads. */
    {".orig .rej .bak .backup .old", KIND_OTHER},
};

struct survey {
    struct plan *plan;
    struct unity_settings *settings;
    bool needs_metas;
    struct map sorts_by_extension;
};

/* What a folder passes on to all below it. */
struct place {
    struct survey *survey;
    bool is_shipped;  /* whether or not anything refers to it */
    bool is_streamed; /* copied as it is, and never imported */
};

/* Some teams keep ProjectVersion.txt out of git, so that each may use another editor. */
const struct entry *unity_project_marker(struct tree *tree, const struct entry *folder)
{
    if (!tree_child(tree, folder, STR("Assets")))
        return NULL;
    /* Some teams keep the first two out of git, since each editor rewrites them. */
    const struct entry *marker = tree_below(tree, folder, UNITY_VERSION_FILE);
    if (!marker)
        marker = tree_below(tree, folder, STR("ProjectSettings/ProjectSettings.asset"));
    if (!marker)
        marker = tree_below(tree, folder, STR("ProjectSettings/TagManager.asset"));
    return tree_is_file(tree, marker) ? marker : NULL;
}

bool unity_is_hidden(struct str name)
{
    return str_at(name, 0) == '.' || str_ends(name, STR("~")) || str_eq_nocase(name, STR("cvs"));
}

bool unity_is_imported(struct str path)
{
    while (path.len)
        if (unity_is_hidden(str_split(&path, '/')))
            return false;
    return true;
}

bool unity_is_meta(const struct entry *entry)
{
    return entry->type == ENTRY_FILE && str_ends(entry->name, UNITY_META) &&
           !unity_is_hidden(entry->name);
}

static bool has_suffix(struct str name, struct str suffix)
{
    return name.len > suffix.len && str_eq_nocase(str_skip(name, name.len - suffix.len), suffix);
}

static bool is_temporary(struct str name)
{
    return has_suffix(name, STR(".tmp"));
}

static const struct sort *sort_of(struct survey *survey, struct str name)
{
    static const struct sort unknown = {"", KIND_OTHER, UNITY_UNKNOWN_FILE};
    struct str extension = path_extension(name);
    const struct sort *sort = map_get(&survey->sorts_by_extension, extension);

    if (!sort)
        sort = map_get(&survey->sorts_by_extension, str_lower(survey->plan->arena, extension));
    return sort ? sort : &unknown;
}

static bool add_foreign_meta(void *context, const struct entry *entry)
{
    struct plan *plan = context;

    if (!slice_has(plan->graph->slice, entry))
        return false;
    if (unity_is_meta(entry))
        plan_add_foreign(plan, entry, UNITY_FOREIGN_META);
    return !unity_is_hidden(entry->name);
}

bool unity_is_passed_over(void *context, const struct entry *folder)
{
    (void)context;
    return unity_is_hidden(folder->name);
}

bool unity_add_foreign_metas(struct plan *plan, const struct entry *folder)
{
    bool is_whole = true;

    tree_list_below(plan->tree, folder, plan->graph->jobs, unity_is_passed_over, NULL);
    plan_walk(plan, folder, add_foreign_meta, plan, &is_whole);
    return is_whole;
}

static void report_meta_of_hidden(struct plan *plan, const struct entry *meta, struct str name)
{
    plan_add(plan, meta, ROLE_NONE);
    plan_report(plan,
                &(struct finding){
                    .rule = RULE_ORPHAN_META,
                    .severity = SEVERITY_WARNING,
                    .path = meta->path,
                    .target = name,
                    .message = str_format(plan->arena,
                                          "the editor does not import a name like '%.*s', so it "
                                          "complains of this .meta file",
                                          STR_ARG(name)),
                    .help = STR("delete the .meta"),
                });
}

static void add_meta(struct plan *plan, const struct entry *entry)
{
    struct str name = unity_asset_of(entry->name);

    if (unity_is_hidden(name) ||
        (is_temporary(name) &&
         !tree_is_folder(plan->tree, tree_child(plan->tree, entry->parent, name)))) {
        report_meta_of_hidden(plan, entry, name);
        return;
    }
    const struct file *meta = plan_add_sidecar(plan, entry, &metas, ROLE_NONE);
    plan_add(plan, entry, meta->asset ? UNITY_META_FILE : UNITY_ORPHAN_META);
}

static void add_file(const struct place *place, const struct entry *entry)
{
    struct plan *plan = place->survey->plan;
    const struct sort *sort = sort_of(place->survey, entry->name);
    bool is_file = tree_is_file(plan->tree, entry);
    struct file_traits traits = {
        .kind = sort->kind,
        .is_entry_point = place->is_shipped,
        .can_be_unused = is_file && !sort->is_never_unused && !str_is(entry->name, "link.xml"),
    };
    const struct file *file =
        plan_add_with(plan, entry, place->is_streamed ? ROLE_NONE : sort->role, traits);

    /* A .META is at fault for its case, and needs no .meta of its own. */
    plan_pair(plan, file, &metas,
              place->survey->needs_metas && is_file && !has_suffix(entry->name, UNITY_META));
}

static bool is_imported_with(const struct entry *folder, const struct entry *root)
{
    while (folder && folder != root && !unity_is_hidden(folder->name))
        folder = folder->parent;
    return folder == root;
}

void unity_add_root(struct plan *plan, struct unity_settings *settings, const struct entry *folder)
{
    for (size_t i = 0; i < settings->asset_roots.count; i++)
        if (is_imported_with(folder, settings->asset_roots.items[i]))
            return;
    LIST_ADD(plan->arena, &settings->asset_roots, folder);
}

/* The editor follows a link. One that leads to a folder above itself would never end. */
static void add_linked(struct plan *plan, struct unity_settings *settings, const struct entry *link)
{
    const struct entry *folder = tree_follow(plan->tree, link);

    if (!path_is_within(link->path, folder->path))
        unity_add_root(plan, settings, folder);
}

static bool add_entry(void *context, const struct entry *entry);

static void add_folder(struct place place, const struct entry *entry)
{
    static const struct str shipped[] = {
        STR_INIT("Resources"),
        STR_INIT("StreamingAssets"),
        STR_INIT("Editor"),
        STR_INIT("Gizmos"),
        STR_INIT("Plugins"),
        STR_INIT("Editor Default Resources"),
        STR_INIT("AddressableAssetsData"),
        STR_INIT("WebGLTemplates"),
    };
    struct plan *plan = place.survey->plan;
    struct unity_settings *settings = place.survey->settings;
    const struct file *file =
        plan_add_with(plan, entry, ROLE_NONE, (struct file_traits){.kind = KIND_FOLDER});

    plan_pair(plan, file, &metas, place.survey->needs_metas);
    for (size_t i = 0; i < COUNT_OF(shipped); i++)
        place.is_shipped |= str_eq_nocase(entry->name, shipped[i]);
    place.is_streamed |= settings->is_project && entry->parent == settings->asset_roots.items[0] &&
                         str_eq_nocase(entry->name, STR("StreamingAssets"));

    if (entry->type == ENTRY_LINK)
        add_linked(plan, settings, entry);
    else if (path_has_extension(entry->name, PLUGIN_FOLDERS))
        settings->is_whole &= unity_add_foreign_metas(plan, entry);
    else if (entry != plan->root) /* a package may hold the project that tries it out */
        plan_walk(plan, entry, add_entry, &place, &settings->is_whole);
}

static bool add_entry(void *context, const struct entry *entry)
{
    const struct place *place = context;
    struct plan *plan = place->survey->plan;

    if (unity_is_hidden(entry->name) || !slice_has(plan->graph->slice, entry))
        return false;
    if (entry->type == ENTRY_SUBMODULE) {
        plan_pair(plan, plan_add(plan, entry, ROLE_NONE), &metas, false);
        LIST_ADD(plan->arena, &place->survey->settings->absent_submodules, entry);
    } else if (tree_is_folder(plan->tree, entry)) {
        add_folder(*place, entry);
    } else if (str_ends(entry->name, UNITY_META)) {
        add_meta(plan, entry);
    } else if (!is_temporary(entry->name)) {
        add_file(place, entry);
    }
    return false;
}

static bool add_setting(void *context, const struct entry *entry)
{
    unsigned role =
        str_is(entry->name, "EditorBuildSettings.asset") ? UNITY_BUILD_SETTINGS : UNITY_SETTINGS;

    if (entry->type != ENTRY_FOLDER && str_ends(entry->name, STR(".asset")))
        plan_add_with(context, entry, role, (struct file_traits){.is_entry_point = true});
    return false;
}

void unity_add_assets(struct plan *plan, struct unity_settings *settings)
{
    struct survey survey = {plan, settings, !unity_note_library_guids(plan, settings)};
    const struct entry *assets =
        tree_follow(plan->tree, tree_child(plan->tree, plan->root, STR("Assets")));

    for (size_t i = 0; i < COUNT_OF(sorts); i++)
        for (struct str rest = str_from(sorts[i].extensions); rest.len;)
            *map_place(plan->arena, &survey.sorts_by_extension, str_split(&rest, ' ')) =
                (void *)&sorts[i];
    if (unity_is_tuanjie(settings))
        *map_place(plan->arena, &survey.sorts_by_extension, STR(".scene")) =
            map_get(&survey.sorts_by_extension, STR(".unity"));
    /* The list grows as links to other folders are met. */
    for (size_t i = 0; i < settings->asset_roots.count; i++) {
        const struct entry *root = settings->asset_roots.items[i];
        struct place place = {&survey, .is_shipped = root != assets};

        plan_walk(plan, root, add_entry, &place, &settings->is_whole);
    }
    if (settings->is_project)
        plan_walk(plan, tree_child(plan->tree, plan->root, STR("ProjectSettings")), add_setting,
                  plan, NULL);
}
