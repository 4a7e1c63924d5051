/* Writes what was learnt as YAML, each line with its evidence. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/custom/kinds.h"
#include "learn/escape.h"
#include "learn/names.h"

enum {
    LONGEST_EXAMPLE = 60,
    LINE_WIDTH = 100
};

static const char *const format_names[] = {[FORMAT_STRINGS] = "strings",
                                           [FORMAT_JSON] = "json",
                                           [FORMAT_JSONC] = "jsonc",
                                           [FORMAT_YAML] = "yaml"};

static void write_text(struct buffer *out, const char *key, struct str text)
{
    if (!text.len)
        return;
    buffer_format(out, "%s: ", key);
    add_yaml_text(out, text);
    buffer_add_char(out, '\n');
}

static void write_list(struct buffer *out, const char *key, const str_list *items)
{
    size_t width = strlen(key);

    if (!items->count)
        return;
    buffer_format(out, "%s: [", key);
    for (size_t i = 0; i < items->count; i++) {
        width += items->items[i].len + STR("\"\", ").len;
        if (i && width > LINE_WIDTH) {
            buffer_add(out, STR(",\n"));
            buffer_repeat(out, ' ', strlen(key) + STR(": [").len);
            width = strlen(key) + items->items[i].len + STR("\"\", ").len;
        } else if (i) {
            buffer_add(out, STR(", "));
        }
        add_yaml_text(out, items->items[i]);
    }
    buffer_add(out, STR("]\n"));
}

static void write_one_or_list(struct buffer *out, const char *key, const str_list *items)
{
    if (items->count == 1)
        write_text(out, key, items->items[0]);
    else
        write_list(out, key, items);
}

static void write_presets(const struct study *study, struct buffer *out)
{
    if (study->presets.count)
        buffer_add(out, STR("\n# Ready configurations that know some of these files.\n"));
    write_list(out, "extends", &study->presets);
}

/* Counts the media files of this type that a reference names, and finds their common folder. */
static size_t count_named(const struct file_type *type, struct str *folder)
{
    size_t named = 0;

    for (size_t i = 0; i < type->files.count; i++) {
        struct str path = type->files.items[i]->path;

        if (type->files.items[i]->is_named && type->kind & MEDIA_KINDS)
            *folder = folder_around(named++ ? *folder : path_folder(path), path);
    }
    return named;
}

static void write_assets(const struct study *study, struct buffer *out)
{
    str_list globs = {0};
    size_t all_named = 0;
    size_t covered = 0;

    for (size_t i = 0; i < study->types.count; i++) {
        const struct file_type *type = study->types.items[i];
        struct str folder = STR("");
        size_t named = count_named(type, &folder);

        if (named * 2 <= type->files.count)
            continue;
        LIST_ADD(study->arena, &globs, glob_below(study->arena, folder, type->extension));
        all_named += named;
        for (size_t k = 0; k < type->files.count; k++)
            covered += path_is_within(type->files.items[k]->path, folder);
    }
    if (globs.count)
        buffer_format(out,
                      "\n# What can be unused. The references below name %zu of these %zu files.\n"
                      "# If code works out the names of others, list those under 'keep'.\n",
                      all_named, covered);
    write_list(out, "assets", &globs);
}

static void write_sidecars(struct buffer *out, const struct inferred_sidecar *sidecar)
{
    buffer_format(out, "  # %zu of %zu files have one\n", sidecar->paired, sidecar->assets);
    write_list(out, "  - for", &sidecar->globs);
    write_list(out, "    except", &sidecar->except);
    write_text(out, "    suffix", sidecar->type->extension);
    if (sidecar->has_folders)
        buffer_add(out, STR("    folders: true\n"));
    if (sidecar->guid.len || sidecar->path.len)
        buffer_format(out, "    format: %s\n", format_names[sidecar->type->format]);
    write_text(out, "    guid", sidecar->guid);
    write_text(out, "    path", sidecar->path);
}

static void write_evidence(struct buffer *out, const struct inferred_reference *inferred)
{
    if (inferred->strictness == MISS_IS_NOTHING) {
        buffer_format(out, "      # Nothing is reported, but %zu more file%s as used, named %s\n",
                      inferred->hits, inferred->hits == 1 ? " counts" : "s count",
                      inferred->reason);
        return;
    }
    buffer_format(out, "      # %zu of %zu value%s %s", inferred->hits, inferred->total,
                  plural(inferred->total), inferred->total == 1 ? "names" : "name");
    buffer_add(out, inferred->templates.count ? STR(" a file") : STR(" the GUID of a sidecar"));
    if (inferred->miss.len)
        buffer_format(out, "; '%.*s' does not",
                      STR_ARG(utf8_clip(inferred->miss, LONGEST_EXAMPLE)));
    buffer_add_char(out, '\n');
}

/* Several keys become a union: $..['icon','portrait']. */
static struct str selector_of(struct arena *arena, const struct inferred_reference *inferred)
{
    struct buffer text = {0};

    if (inferred->keys.count < 2 || !inferred->selector.len)
        return inferred->selector;
    for (size_t i = 0; i < inferred->keys.count; i++)
        buffer_format(&text, "%s'%s'", i ? "," : "$..[",
                      str_backslashed(arena, inferred->keys.items[i], "\\'").ptr);
    buffer_add_char(&text, ']');
    return buffer_finish(&text, arena);
}

static struct str regex_of(struct arena *arena, const struct inferred_reference *inferred)
{
    struct str prefix = regex_literal(arena, inferred->prefix);
    struct str folders = regex_choice(arena, &inferred->folders);

    if (inferred->folders.count > 1)
        folders = str_format(arena, "(?:%.*s)", STR_ARG(folders));
    if (!prefix.len && !folders.len)
        return inferred->regex;
    return str_format(arena, "^%.*s(%.*s.+)", STR_ARG(prefix), STR_ARG(folders));
}

static struct str skip_of(struct arena *arena, const struct inferred_reference *inferred)
{
    struct buffer text = {0};

    if (inferred->keywords.count)
        buffer_format(&text, "|^(%s)$", regex_choice(arena, &inferred->keywords).ptr);
    if (inferred->skips_prefixes && !inferred->folders.count)
        buffer_add(&text, STR("|" ANY_PREFIX));
    if (inferred->skips_markup)
        buffer_add(&text, STR("|[" MARKUP_SIGNS "]"));
    if (inferred->skips_numbers && !inferred->endings.count)
        buffer_add(&text, STR("|^[-+\\d. ]+$"));
    if (inferred->skipped_endings.count)
        buffer_format(&text, "|(?i:%s)$", regex_choice(arena, &inferred->skipped_endings).ptr);
    return str_skip(buffer_finish(&text, arena), 1);
}

static void write_selection(struct arena *arena, struct buffer *out,
                            const struct inferred_reference *inferred)
{
    size_t start = out->len;

    write_text(out, "        at", selector_of(arena, inferred));
    if (inferred->format == FORMAT_STRINGS)
        write_one_or_list(out, "        after", &inferred->keys);
    if (inferred->argument)
        buffer_format(out, "        argument: %zu\n", inferred->argument);
    write_one_or_list(out, "        ending", &inferred->endings);
    write_text(out, "        regex", regex_of(arena, inferred));
    /* The first key opens the item of the list. */
    out->bytes[start + STR("      ").len] = '-';
    if (inferred->is_joined)
        buffer_add(out, STR("        joined: true  # also where code puts a folder before it\n"));
}

static void write_exceptions(struct arena *arena, struct buffer *out,
                             const struct inferred_reference *inferred)
{
    if (inferred->keywords.count)
        buffer_format(out, "        # Taken to be %s. Strike out any that is a lost asset.\n",
                      inferred->templates.count ? "keywords" : "built into the engine");
    write_text(out, "        skip", skip_of(arena, inferred));
    if (inferred->provided.count)
        buffer_add(out, STR("        # Nothing here has these. They seem to come from a base game, "
                            "an archive or a build.\n"));
    write_list(out, "        provided", &inferred->provided);
    if (inferred->unsure.count)
        buffer_add(out, STR("        # These name no file today, and only warn. Mend each, or move "
                            "it to 'provided'.\n"));
    write_list(out, "        unsure", &inferred->unsure);
}

static void write_reference(struct arena *arena, struct buffer *out,
                            const struct inferred_reference *inferred)
{
    write_evidence(out, inferred);
    write_selection(arena, out, inferred);
    write_one_or_list(out, "        path", &inferred->templates);
    if (!inferred->templates.count)
        buffer_add(out, STR("        guid: true\n"));
    write_exceptions(arena, out, inferred);
    if (inferred->strictness == MISS_IS_WARNING)
        buffer_format(out, "        severity: warning  # %s\n", inferred->reason);
    if (inferred->strictness == MISS_IS_ERROR && inferred->has_titles)
        buffer_add(out, STR("        wrong-case: warning  # some of these seem to be titles\n"));
    if (inferred->strictness == MISS_IS_NOTHING)
        buffer_add(out, STR("        severity: \"off\"\n"));
}

static struct str glob_of(const struct study *study, struct rule_source source)
{
    const struct game_file *scope = map_get(&study->by_path, source.scope);

    if (scope && scope->type)
        return glob_exactly(study->arena, source.scope);
    return glob_below(study->arena, scope ? source.scope : top_folder(source.type->read_folder),
                      source.type->extension);
}

static void add_exclusions(const struct study *study, struct rule_source source, str_list *globs)
{
    struct arena *arena = study->arena;
    const struct file_type *type = source.type;
    struct str glob = glob_of(study, source);

    for (size_t i = 0; i < type->excluded.count; i++)
        if (globs_reach(arena, &(str_list){&glob, 1}, type->excluded.items[i], type->extension))
            list_add_once(
                arena, globs,
                str_concat(arena, STR("!"), glob_exactly(arena, type->excluded.items[i])));
    for (size_t i = 0; i < type->excluded_names.count; i++)
        for (size_t k = 0; k < type->files.count; k++)
            if (str_eq(type->files.items[k]->entry->name, type->excluded_names.items[i]) &&
                globs_reach(arena, &(str_list){&glob, 1}, type->files.items[k]->path, STR("")))
                list_add_once(arena, globs,
                              str_concat(arena, STR("!"),
                                         glob_literal(arena, type->excluded_names.items[i])));
}

/* The lines that open the reference's entry. References with equal ones share the entry. */
static struct str entry_head(const struct study *study, const struct inferred_reference *inferred)
{
    struct buffer head = {0};
    str_list globs = {0};

    for (size_t i = 0; i < inferred->sources.count; i++)
        list_add_once(study->arena, &globs, glob_of(study, inferred->sources.items[i]));
    for (size_t i = 0; i < inferred->sources.count; i++)
        add_exclusions(study, inferred->sources.items[i], &globs);
    write_list(&head, "  - match", &globs);
    buffer_format(&head, "    format: %s\n    entry: true\n    references:\n",
                  format_names[inferred->format]);
    return buffer_finish(&head, study->arena);
}

static void write_files(const struct study *study, struct buffer *out)
{
    const inferred_list *references = &study->references;
    struct str *heads = ARENA_ARRAY(study->arena, struct str, references->count);
    struct map written = {0};

    for (size_t i = 0; i < references->count; i++)
        heads[i] = entry_head(study, references->items[i]);
    for (size_t i = 0; i < references->count; i++) {
        if (!map_add(study->arena, &written, heads[i]))
            continue;
        buffer_add(out, heads[i]);
        for (size_t k = i; k < references->count; k++)
            if (str_eq(heads[k], heads[i]))
                write_reference(study->arena, out, references->items[k]);
    }
}

static bool is_read(const struct study *study, struct str path)
{
    const struct game_file *file = map_get(&study->by_path, path);

    return file->type->is_read && path_is_within(path, top_folder(file->type->read_folder));
}

static void write_rules(const struct study *study, struct buffer *out)
{
    bool ignores_case = false;

    for (size_t i = 0; i < study->references.count; i++)
        ignores_case |= study->references.items[i]->ignores_case;
    if (ignores_case)
        buffer_add(out,
                   STR("\n# Names often differ from their files in case or in their slashes, so "
                       "the engine may not mind.\nrules: { case-mismatch: warning }\n"));
}

static void write_overrides(const struct study *study, struct buffer *out)
{
    str_list globs = {0};

    for (size_t i = 0; i < study->unparsed.count; i++)
        if (is_read(study, study->unparsed.items[i]))
            LIST_ADD(study->arena, &globs, glob_exactly(study->arena, study->unparsed.items[i]));
    if (!globs.count)
        return;
    buffer_add(out, STR("\n# These do not parse, but the game may never load them. Once they are "
                        "mended, remove this.\noverrides:\n"));
    write_list(out, "  - paths", &globs);
    buffer_add(out, STR("    rules: { syntax-error: warning }\n"));
}

void study_write(const struct study *study, struct buffer *out)
{
    write_presets(study, out);
    write_assets(study, out);
    if (study->sidecars.count)
        buffer_add(out, STR("\nsidecars:\n"));
    for (size_t i = 0; i < study->sidecars.count; i++)
        write_sidecars(out, &study->sidecars.items[i]);
    if (study->references.count)
        buffer_add(out, STR("\n# Remove 'entry' from files that count as used only when another "
                            "file names them.\nfiles:\n"));
    else if (!study->presets.count)
        buffer_add(out,
                   STR("\n# No field or call was found that names files. Describe them like this:\n"
                       "# files:\n"
                       "#   - match: [\"levels/*.json\"]\n"
                       "#     format: json\n"
                       "#     references:\n"
                       "#       - { at: $..sprite, path: \"textures/{}.png\" }\n"));
    write_files(study, out);
    write_rules(study, out);
    write_overrides(study, out);
}
