/* Lists the game's files by extension, and works out the format of each extension. */
#include "base/path.h"
#include "engines/custom/values.h"
#include "learn/escape.h"
#include "learn/study.h"
#include "tree/gitignore.h"

/* Documents, translations, and the files of build systems and editors. */
#define FOR_TOOLS                                                                                \
    ".md .rst .adoc .lock .log .po .pot .patch .diff .sh .bat .ps1 .cmake .mk .am .ac "          \
    ".m4 .in .nix .gradle .sln .csproj .vcxproj .vcproj .filters .pbxproj .iml .iss .nsi .spec " \
    ".desktop .rc .blend .xcf .kra"
#define COMPILED_CODE                                                                            \
    ".c .h .cc .hh .cpp .cxx .hpp .hxx .inl .m .mm .cs .java .kt .scala .rs .go .hx .as .swift " \
    ".dart .zig .odin .nim .d .pas"
#define BUILD_SCRIPTS "makefile gruntfile gulpfile webpack.config rollup.config vite.config"
#define SCRIPTS ".lua .moon .js .mjs .jsx .ts .tsx .py .rb .gml .nut .wren"

enum {
    MOST_VOTES = 40
};

struct inventory {
    struct study *study;
    struct gitignore gitignore;
    struct map types;
    const struct entry *ignored; /* the last file or folder that git ignores */
};

bool is_for_people(struct str path)
{
    static const struct str words[] = {
        STR_INIT("readme"),  STR_INIT("licen"),  STR_INIT("copying"),   STR_INIT("copyright"),
        STR_INIT("credits"), STR_INIT("author"), STR_INIT("changelog"), STR_INIT("attribution"),
        STR_INIT("notice"),  STR_INIT("todo"),   STR_INIT("cmakelists")};
    struct str name = path_name(path);

    for (struct str rest = STR(BUILD_SCRIPTS); rest.len;)
        if (str_eq_nocase(path_stem(name), str_split(&rest, ' ')))
            return true;
    if (!path_has_extension(name, ".txt .csv .html .htm"))
        return path_has_extension(name, ".md .rst");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        for (size_t at = 0; at + words[i].len <= name.len; at++)
            if (str_eq_nocase(str_slice(name, at, at + words[i].len), words[i]))
                return true;
    return false;
}

static struct file_type *type_of(struct inventory *inventory, struct str path)
{
    struct study *study = inventory->study;
    void **place = map_place(study->arena, &inventory->types, path_extension(path));

    if (!*place) {
        struct file_type *type = ARENA_NEW(study->arena, struct file_type);

        *place = type;
        type->extension = path_extension(path);
        type->kind = kind_by_extension(path);
        type->is_code = path_has_extension(path, COMPILED_CODE " " SCRIPTS);
        type->is_for_tools = path_has_extension(path, COMPILED_CODE " " FOR_TOOLS);
        LIST_ADD(study->arena, &study->types, type);
    }
    return *place;
}

/* Ignored files are build output. They are no evidence, and the drafted globs must exclude them. */
static void exclude_ignored(struct inventory *inventory, struct file_type *type)
{
    struct study *study = inventory->study;
    struct str path = path_below(inventory->ignored->path, study->root->path);
    str_list *excluded = &type->excluded;

    if (!excluded->count || !str_eq(excluded->items[excluded->count - 1], path))
        LIST_ADD(study->arena, excluded, path);
}

static bool add_entry(void *context, const struct entry *entry)
{
    struct inventory *inventory = context;
    struct study *study = inventory->study;
    struct str path = path_below(entry->path, study->root->path);
    bool is_folder = entry->type == ENTRY_FOLDER;

    if (is_folder ? custom_passes_over(study->tree, entry) : !tree_is_file(study->tree, entry))
        return false;
    if (!is_plain_text(path) || is_own_file(path))
        return false;
    if (!inventory->ignored || !path_is_within(entry->path, inventory->ignored->path))
        inventory->ignored =
            gitignore_excludes(&inventory->gitignore, entry->path, is_folder) ? entry : NULL;
    struct file_type *type = is_folder ? NULL : type_of(inventory, path);
    if (inventory->ignored) {
        if (type)
            exclude_ignored(inventory, type);
        return true;
    }
    struct game_file *file = ARENA_NEW(study->arena, struct game_file);
    game_file_list *all = is_folder ? &study->folders : &study->files;
    *file = (struct game_file){entry, path, type};
    *map_place(study->arena, &study->by_path, path) = file;
    LIST_ADD(study->arena, all, file);
    if (type)
        LIST_ADD(study->arena, &type->files, file);
    return true;
}

const struct node *study_parse(struct arena *arena, struct str text, struct file_type *type)
{
    struct syntax_fault fault;
    const struct node *documents = parse_documents(arena, text, type->format, &fault);

    if (!documents && type->format == FORMAT_JSON &&
        (documents = parse_documents(arena, text, FORMAT_JSONC, &fault)))
        type->format = FORMAT_JSONC;
    return documents;
}

static bool holds_collection(const struct node *node)
{
    for (size_t i = 0; i < node->count; i++)
        if (node->members[i].value->count)
            return true;
    return false;
}

/*
 * Many formats have flat `key: value` lines, so only a nested document proves that a type is YAML.
 */
static enum format format_of_text(struct arena *arena, struct str text, bool *is_nested)
{
    if (str_find_char(text, 0, '\0') != NOT_FOUND)
        return FORMAT_NONE;
    const struct node *root = json_parse(arena, text, JSON_COMMENTS).root;
    if (root && !node_is_scalar(root))
        return FORMAT_JSON;
    root = node_item(yaml_parse(arena, text).documents, 0);
    if (!node_is(root, NODE_MAP))
        return FORMAT_STRINGS;
    *is_nested |= holds_collection(root);
    return FORMAT_YAML;
}

static enum format format_by_vote(struct study *study, const struct file_type *type)
{
    size_t votes[FORMAT_NONE + 1] = {0};
    size_t count = 0;
    struct arena scratch = {0};
    bool is_nested = false;

    for (size_t i = 0; i < type->files.count; i += type->files.count / MOST_VOTES + 1) {
        const struct game_file *file = type->files.items[i];
        struct str text = content_text(&scratch, study->tree, file->entry);

        if (text.len) {
            votes[format_of_text(&scratch, text, &is_nested)]++;
            count++;
        }
        /* A tool writes all sidecars alike, so even flat ones can be taken for YAML. */
        is_nested |= path_extension(path_stem(file->path)).len &&
                     tree_child(study->tree, file->entry->parent, path_stem(file->path));
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    if (is_nearly_all(votes[FORMAT_JSON], count))
        return FORMAT_JSON;
    if (is_nested && is_nearly_all(votes[FORMAT_YAML], count))
        return FORMAT_YAML;
    return is_nearly_all(count - votes[FORMAT_NONE], count) ? FORMAT_STRINGS : FORMAT_NONE;
}

/* An engine's own parser may take what no other does. Such files are read as strings. */
static enum format format_if_parsed(struct study *study, struct file_type *type, enum format format)
{
    size_t parsed = 0;
    size_t count = 0;
    struct arena scratch = {0};

    type->format = format;
    for (size_t i = 0; i < type->files.count; i += type->files.count / MOST_VOTES + 1, count++) {
        struct str text = content_text(&scratch, study->tree, type->files.items[i]->entry);

        parsed += study_parse(&scratch, text, type) != NULL;
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return is_all_but_few(parsed, count) ? type->format : FORMAT_STRINGS;
}

static enum format format_of(struct study *study, struct file_type *type)
{
    struct str name = str_concat(study->arena, STR("a"), type->extension);

    if (path_has_extension(name, ".json .jsonc"))
        return format_if_parsed(study, type, FORMAT_JSON);
    if (path_has_extension(name, ".yaml .yml"))
        return format_if_parsed(study, type, FORMAT_YAML);
    if (!type->extension.len || path_has_extension(name, FOR_TOOLS " .svg") ||
        type->kind & (KIND_TEXTURE | KIND_SOUND))
        return FORMAT_NONE;
    return type->is_code ? FORMAT_STRINGS : format_by_vote(study, type);
}

void study_list_files(struct study *study)
{
    struct inventory inventory = {study, {study->arena, study->tree}};

    tree_walk(study->tree, study->root, add_entry, &inventory);
    for (size_t i = 0; i < study->types.count; i++)
        study->types.items[i]->format = format_of(study, study->types.items[i]);
}
