#include "search/sources.h"

#include "base/path.h"
#include "base/unicode.h"
#include "engines/engine.h"
#include "syntax/markers.h"
#include "tree/content.h"
#include "tree/gitignore.h"

enum {
    LARGEST_SEARCHED = 512 << 20,
    BINARY_TEST_LENGTH = 8000 /* as in git */
};

bool may_name_files(struct str path)
{
    return !path_has_extension(
        path, ".png .jpg .jpeg .bmp .tga .gif .webp .psd .psb .qoi .dds .hdr .exr .tif .tiff .ico "
              ".icns .ktx .ktx2 .xcf .kra .ase .aseprite .wav .ogg .mp3 .flac .qoa .xm .it .s3m "
              ".aif .aiff .opus .m4a .mid .sf2 .ttf .otf .ttc .woff .woff2 .mp4 .ogv .webm .mov "
              ".avi .pdf .pdb .mdb .so .dylib .a .lib .o .exe .stl .ply .cube "
              ".dll .jar .aar .apk .tar .pck .zip .7z .gz .rar .bank .bnk .wem");
}

bool is_source_code(struct str path)
{
    return path_has_extension(
        path, ".c .h .cc .cpp .hpp .inl .m .mm .cs .csx .gd .lua .py .js .ts .java .kt .rs .hx "
              ".shader .cginc .hlsl .glsl .compute .gdshader .gdshaderinc");
}

struct lister {
    struct arena *arena;
    struct tree *tree;
    const struct index *roots;
    struct gitignore ignored;
    struct index seen;
    entry_list entries;
};

static void add_entry(struct lister *lister, const struct entry *entry)
{
    if (index_add(lister->arena, &lister->seen, hash_pointer(entry)))
        LIST_ADD(lister->arena, &lister->entries, entry);
}

static bool is_cache(struct tree *tree, const struct entry *folder)
{
    for (const struct engine *const *engine = engines; *engine; engine++)
        if ((*engine)->is_cache && (*engine)->is_cache(tree, folder))
            return true;
    return false;
}

static bool visit(void *context, const struct entry *entry)
{
    struct lister *lister = context;
    bool is_folder = entry->type == ENTRY_FOLDER;

    /* Dot folders belong to tools. Those of CI services hold scripts that may name assets. */
    if (str_starts(entry->name, STR(".")) && is_folder &&
        !str_among(entry->name, ".github .gitlab .ci .circleci"))
        return false;
    if (index_has(lister->roots, hash_pointer(entry)) ||
        (is_folder && is_cache(lister->tree, entry)))
        return false;
    /* Export settings are often ignored for the passwords in them, and name files all the same. */
    if (gitignore_excludes(&lister->ignored, entry->path, is_folder) &&
        !path_has_extension(entry->name, ".cfg"))
        return false;
    add_entry(lister, entry);
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return str_compare((*(const struct entry *const *)a)->path,
                       (*(const struct entry *const *)b)->path);
}

entry_list list_project(struct arena *arena, const struct graph *const *graphs, size_t count,
                        const struct index *roots)
{
    struct tree *tree = graphs[0]->tree;
    struct lister lister = {arena, tree, roots, {arena, tree}};

    tree_walk(tree, graphs[0]->root, visit, &lister);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < graphs[i]->files.count; k++)
            add_entry(&lister, graphs[i]->files.items[k]->entry);
    LIST_SORT(&lister.entries, compare_paths);
    return lister.entries;
}

/* These name files as a record, and `mv` has its own way to make each follow. */
static bool is_bookkeeping(struct str name)
{
    return is_own_file(name) || str_among(name, ".gitignore .gitattributes .gitmodules");
}

/* Whether the text has `part` at its start, with any line ends. */
static bool starts_with_lines(struct str text, struct str part)
{
    while (part.len) {
        if (!str_take_prefix(&text, str_split(&part, '\n')))
            return false;
        str_take_prefix(&text, STR("\r"));
        if (!str_take_prefix(&text, STR("\n")))
            return false;
    }
    return true;
}

/*
 * An answer that was saved in the project names its files without using them. It is known by its
 * opening lines, which are broken where no other writer of JSON breaks them.
 */
static bool is_saved_answer(struct str text)
{
    enum {
        TITLE_END = 400
    };
    static const struct str openings[] = {
        STR_INIT("{\"version\":1,\n\"nodes\":[\n"), STR_INIT("{\"version\":1,\n\"files\":[\n"),
        STR_INIT("{\"version\":1,\n\"projects\":[\n"), STR_INIT("{\"version\":1,\n\"targets\":[\n"),
        STR_INIT("digraph assets {\n  rankdir=LR;\n")};

    str_take_prefix(&text, UTF8_BOM);
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        if (starts_with_lines(text, openings[i]))
            return true;
    return str_contains(str_slice(text, 0, TITLE_END), STR("<title>assetlint</title>"));
}

static struct source_text unsearchable(struct str problem)
{
    return (struct source_text){.problem = problem};
}

struct source_text load_source(struct arena *arena, struct buffer *buffer, struct tree *tree,
                               const struct entry *entry)
{
    if (entry->type == ENTRY_SUBMODULE)
        return unsearchable(STR("is a submodule that is not checked out"));
    const char *unlisted = entry->type == ENTRY_FOLDER ? tree_list(tree, entry)->problem : NULL;
    if (unlisted)
        return unsearchable(str_format(arena, "could not be listed (%s)", unlisted));
    if (entry->type != ENTRY_FILE || !may_name_files(entry->name) || is_bookkeeping(entry->name))
        return (struct source_text){0};
    struct loaded loaded = content_load(tree, entry, LARGEST_SEARCHED, buffer);
    if (loaded.problem)
        return unsearchable(str_format(arena, "could not be read (%s)", loaded.problem));
    if (loaded.is_too_large)
        return unsearchable(STR("is too large to search"));
    if (is_lfs_pointer(loaded.bytes))
        return unsearchable(STR("is a Git LFS pointer"));
    struct str text = text_decode(arena, loaded.bytes);
    if (is_saved_answer(text))
        return (struct source_text){0};
    return (struct source_text){
        text, str_find_char(str_slice(text, 0, BINARY_TEST_LENGTH), 0, '\0') != NOT_FOUND};
}
