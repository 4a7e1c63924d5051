/*
 * Unity. Its asset database is closed source, so this follows the manual, the published C# source
 * (UnityCsReference) and what the editor logs. docs/engines/unity.md has the rules.
 *
 * Before reading:  layout.c sorts the files; packages.c and cache.c say which packages are at hand.
 * Readers:         meta.c, document.c (over scan.c), and one small file for each other format.
 * Resolving:       evidence.c gathers what is known of unclaimed GUIDs, and resolve.c decides.
 * Checks:          objects.c, sheets.c, assemblies.c and reach.c.
 * Last:            review.c fits the findings about .meta files to the editor.
 */
#ifndef ENGINES_UNITY_UNITY_H
#define ENGINES_UNITY_UNITY_H

#include "engines/engine.h"
#include "tree/gitignore.h"

#define UNITY_META STR(".meta")
#define UNITY_VERSION_FILE STR("ProjectSettings/ProjectVersion.txt")
#define UNITY_MANIFEST STR("Packages/manifest.json")
#define UNITY_LOCK STR("Packages/packages-lock.json")
#define UNITY_CACHE STR("Library/PackageCache")
#define UNITY_PACKAGE_FILE STR("package.json")
#define UNITY_TUANJIE_GUID STR("tuanjie")   /* the cause of a finding */
#define UNITY_INDEX_HEAD "assetlint-index " /* and the number of the format */

enum unity_role {
    UNITY_META_FILE = 1,
    UNITY_ORPHAN_META,
    UNITY_FOREIGN_META, /* in the package cache or inside a plug-in: only its GUID counts */
    UNITY_DOCUMENT,     /* what Unity serialises, as text or binary */
    UNITY_UNKNOWN_FILE, /* a document if it starts like one */
    UNITY_SETTINGS,
    UNITY_BUILD_SETTINGS,
    UNITY_PLAIN_TEXT,
    UNITY_MANIFEST_FILE,
    UNITY_LOCK_FILE,
    UNITY_PACKAGE_JSON,
    UNITY_ASSEMBLY,
    UNITY_ASSEMBLY_PART,
    UNITY_UXML,
    UNITY_STYLE_SHEET,
    UNITY_INPUT_ACTIONS,
    UNITY_SHADER_GRAPH,
    UNITY_SHADER,
    UNITY_SCRIPT,
    UNITY_SHARED_FORMAT,
    UNITY_FBX,
};

/* A site's tag: what it means that no .meta claims the GUID there. */
enum unity_need {
    UNITY_QUIET,    /* nothing */
    UNITY_SOFT,     /* the field may be left over */
    UNITY_HARD,     /* the object breaks */
    UNITY_PACKAGED, /* hard, but such assets mostly come from packages */
    UNITY_IN_BUILD, /* a scene of the build */
};

/* A package that the manifest, the lock or another package names. */
struct unity_package {
    struct str name;
    struct str version;         /* as locked; the commit, for one from git */
    const struct entry *root;   /* if its source is in the tree */
    const struct entry *cached; /* its folder in Library/PackageCache, perhaps of another version */
    struct str indexed_guids;   /* one to a line */
    bool is_embedded;
    bool is_cache_current;
    bool is_indexed, is_index_current;
    bool is_as_when_indexed; /* the index has this version, though perhaps not its GUIDs */
};

/* An asset that the project once had, as the index records it. */
struct unity_former_asset {
    struct str guid, path; /* the path is from the project's root */
    bool is_deleted;       /* no package can have taken it over */
};

typedef LIST(struct unity_former_asset) unity_former_list;

struct unity_settings {
    struct str root;
    bool is_project; /* rather than a package that stands alone */
    struct str editor_version;

    LIST(struct unity_package *) packages;
    struct map packages_by_name;
    LIST(const struct entry *) asset_roots;
    bool are_packages_known; /* the manifest was read, and the lock agrees with it */
    bool is_whole;           /* no link, folder or submodule hides assets */
    LIST(const struct entry *) absent_submodules;
    unity_former_list former_assets;

    /* For the steps after linking, and not for readers. */
    struct gitignore *gitignore;
};

/* Where a slice of `text` stands in it. */
static inline struct span unity_span(struct str text, struct str slice)
{
    if (!slice.len)
        return WHOLE_FILE;
    size_t start = (size_t)(slice.ptr - text.ptr);
    return span_of(start, start + slice.len);
}

/* The name or path of a .meta file's asset. */
static inline struct str unity_asset_of(struct str meta)
{
    str_take_suffix(&meta, UNITY_META);
    return meta;
}

/* guids.c */
enum {
    GUID_LENGTH = 32
};

extern const struct space unity_guids, unity_foreign_guids, unity_tuanjie_guids;

bool unity_is_guid(struct str text);
/* Tuanjie, the edition for China, writes GUIDs in a form from which the real one cannot be had. */
bool unity_is_tuanjie_guid(struct str text);
struct key unity_guid_key(struct arena *arena, struct str written);
bool unity_is_built_in(struct str guid);
bool unity_is_typed_guid(struct str guid);
bool unity_is_well_known(const struct unity_settings *settings, struct str guid);
/* The name of a component of Unity's packages that nearly every game uses; else empty. */
struct str unity_packaged_script_name(struct str guid);
/* Emits a reference, unless `written` is no GUID or names something that the editor ships. */
void unity_emit_guid(struct reader *r, const struct site *site, struct str written,
                     struct span span);

/* sites.c */
extern const struct site unity_quiet_site, unity_soft_site, unity_hard_site, unity_script_site;
extern const struct site unity_slot_site, unity_drawn_site, unity_asset_reference_site;

/* scene_list.c */
extern const struct site unity_build_scene_site, unity_packaged_scene_site,
    unity_profile_scene_site;

/* build.c */
/* 0 if there is no list, or if a build profile may have another. */
size_t unity_count_scenes_in_build(const struct view *view);
/*
 * Whether the game reaches the asset, or may well do so although its list of scenes does not tell.
 */
bool unity_is_in_game(const struct view *view, const struct file *file);

/* layout.c */
/* The file that shows `folder` to be a project, or null. */
const struct entry *unity_project_marker(struct tree *tree, const struct entry *folder);
/* Whether the editor passes over a file or folder of this name. */
bool unity_is_hidden(struct str name);
/* Whether it passes over no part of the path. */
bool unity_is_imported(struct str path);
/* unity_is_hidden as a tree_filter. */
bool unity_is_passed_over(void *context, const struct entry *folder);
/* Whether it is a .meta file that the editor reads. */
bool unity_is_meta(const struct entry *entry);
/* Does nothing for a folder that is imported as a part of another root. */
void unity_add_root(struct plan *plan, struct unity_settings *settings, const struct entry *folder);
void unity_add_assets(struct plan *plan, struct unity_settings *settings);
/* Whether the project has its GUIDs in Library, and so needs no .meta files. If so, it says so. */
bool unity_note_library_guids(struct plan *plan, const struct unity_settings *settings);
/* Reads the .meta files below `folder` for their GUIDs alone. False if some could not be seen. */
bool unity_add_foreign_metas(struct plan *plan, const struct entry *folder);

/* packages.c */
/* Works out the editor's version, the packages and the asset roots. */
struct unity_settings *unity_survey(struct plan *plan);
/* Whether the editor is the edition for China, whose versions are like 2022.3.48t2. */
bool unity_is_tuanjie(const struct unity_settings *settings);
struct unity_package *unity_add_package(struct plan *plan, struct unity_settings *settings,
                                        struct str name, struct str version);
void unity_add_dependencies(struct plan *plan, struct unity_settings *settings,
                            const struct node *manifest);
/* Null if the file is absent or is not JSON. Its reader reports why. */
const struct node *unity_load_json(struct arena *arena, struct tree *tree,
                                   const struct entry *file);
/* Whether its assets, if it has any, come from outside the tree. */
bool unity_is_external(const struct unity_package *package);
/* Whether it is external, and neither the cache nor the index shows what it holds. */
bool unity_is_out_of_sight(const struct unity_package *package);
/* Whether Unity publishes the package. */
bool unity_is_own_package(struct str name);
/* The folder that a `file:` dependency names; empty if it is absolute or no such dependency. */
struct str unity_local_path(struct str version);
/* The folders that the manifest at `root` names as `file:` packages, unless they are projects. */
str_list unity_local_packages(struct arena *arena, struct tree *tree, const struct entry *root);

/* cache.c */
/* `suffix` follows the `@` in the name of the folder, and `json` is the package.json in it. */
bool unity_is_at_version(struct str suffix, const struct node *json, struct str locked);
void unity_find_cached(struct plan *plan, struct unity_settings *settings);
void unity_add_cached(struct plan *plan, struct unity_settings *settings);

/* changes.c */
extern const struct change_rules unity_change_rules;

/* compilation.c: `assembly` is the JSON of an .asmdef, or null. */
void unity_define_built_assembly(struct reader *r, const struct node *assembly);

/* field_style.c */
/* Whether a component whose first field has this name seems to be a game's own. */
bool unity_is_game_style(struct str field);
/* Whether the package is known to have no such component. */
bool unity_keeps_to_engine_style(struct str package);

/* history.c */
extern const struct past_files unity_past_files;

/* index.c */
void unity_read_index(struct plan *plan, struct unity_settings *settings);

/* index_writer.c */
void unity_make_index(struct plan *plan, const struct index_request *request,
                      struct index_file *index);

/* meta.c */
struct unity_sprite {
    struct str name;
    struct region rect;
};

/* The `detail` of its facts, if it is an orphan of a folder or belongs to a texture or a model. */
struct unity_meta {
    bool is_folder;
    bool makes_no_sprite, makes_one_sprite;
    bool remembers_ids;      /* of sprites, although it makes only one */
    struct index sprite_ids; /* empty unless it lists them all */
    struct index sliced_ids; /* those that are not only remembered in a table of names */
    LIST(struct unity_sprite) sprites;
    const struct model_importer *importer;
};

void unity_read_meta(struct reader *r);
/* Null unless `file` is a .meta with that detail. */
const struct unity_meta *unity_meta_of(const struct view *view, const struct file *file);
/* What follows `guid:`, as a slice of `text`; empty if no line starts so. */
struct str unity_meta_guid(struct str text);

/* The other readers. */
void unity_read_sheet(struct reader *r, struct str text);
void unity_read_document(struct reader *r);
void unity_read_scene_list(struct reader *r, bool is_profile);
void unity_read_manifest(struct reader *r);
void unity_read_lock(struct reader *r);
void unity_read_package(struct reader *r);
void unity_read_assembly(struct reader *r);
void unity_read_assembly_part(struct reader *r);
void unity_read_shader(struct reader *r);
void unity_read_shared_format(struct reader *r);
void unity_read_fbx(struct reader *r);
void unity_read_uxml(struct reader *r);
void unity_read_style_sheet(struct reader *r);
void unity_read_input_actions(struct reader *r);
void unity_read_shader_graph(struct reader *r);
void unity_read_shader_slots(struct reader *r, struct str text);
void unity_read_graph_slots(struct reader *r, struct str text);

/* Code. See script.h. */
void unity_read_script(struct reader *r);
/* These define the names by which code can load an asset. `meta` is the text of its .meta. */
void unity_define_load_names(struct reader *r, struct str meta);
void unity_define_shader_name(struct reader *r, struct str text);
void unity_read_addresses(struct reader *r, struct str text);

/* Whether a link stands in a field that its script's class surely still reads. */
enum field_life {
    FIELD_LEFT_OVER, /* or may be so */
    FIELD_LIVE,
    FIELD_OF_OWN_CLASS, /* live, and of a class that is declared in Assets */
};

enum field_life unity_life_of_field(const struct view *view, const struct link *link);
resolver unity_resolve_script;
/* `*comparisons` bounds the work for a whole project. */
void unity_imply_loads(const struct view *view, const struct file *script, struct derivation *out,
                       size_t *comparisons);
engine_check unity_check_renamed_fields, unity_check_empty_fields, unity_check_cleared;
engine_check unity_check_scene_names, unity_check_missing_components, unity_check_empty_targets;
engine_check unity_check_overridden_calls;
engine_check unity_check_lost_children, unity_check_lost_names, unity_check_lost_parameters;

/* paths.c */
/*
 * The file that the editor knows as `path`, such as "Packages/com.example.kit/a.png", and how such
 * a path is written, which is `style` with a folder. False if the tree lacks its package.
 */
bool unity_find_path(struct reader *r, struct spelling style, struct str path,
                     struct fallback *found);
/* The same for a path that starts at the folder of the file that is being read. */
bool unity_find_relative(struct reader *r, struct spelling spelling, struct str path,
                         struct fallback *found);
/* Emits a reference by GUID and then by path, or by the path alone if `guid` is empty. */
void unity_emit_address(struct reader *r, const struct site *site, struct str guid,
                        struct span span, const struct fallback *path);
/* The editor's path of the file that is being read. */
struct str unity_own_path(struct reader *r);

/* After linking. */
extern const struct space unity_assemblies;

void *unity_gather_evidence(const struct view *view);
resolver unity_resolve_guid, unity_resolve_assembly;
bool unity_list_guids(const struct view *view, const struct link *link, name_taker *take,
                      void *context);
/* "Player/Gun, MeshRenderer, m_Materials"; empty if the link does not come from a document. */
struct str unity_label(const struct view *view, const struct link *link);
void unity_imply_entry_points(const struct view *view, struct derivation *out);
engine_check unity_check_assemblies, unity_check_objects, unity_check_sheets, unity_check_unread;
engine_check unity_check_ignored, unity_check_plugins;
void unity_review(const struct view *view, struct finding *finding);

#endif
