/* What a file's new name may break although every reference follows it. */
#include "edit/mover.h"
#include "engines/custom/presets.h"
#include "syntax/code.h"
#include "tree/content.h"

static bool are_synonyms(struct str from, struct str to)
{
    static const char *const groups[] = {".jpg .jpeg", ".yml .yaml", ".tif .tiff", ".aif .aiff"};

    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (path_has_extension(from, groups[i]) && path_has_extension(to, groups[i]))
            return true;
    return str_eq_nocase(path_extension(from), path_extension(to));
}

/* Whether the move mends a misleading extension. */
static bool holds_format_of(struct tree *tree, const struct entry *file, struct str to)
{
    static const struct {
        enum media_format format;
        const char *extensions;
    } formats[] = {
        {MEDIA_PNG, ".png"},   {MEDIA_JPEG, ".jpg .jpeg"}, {MEDIA_BMP, ".bmp"}, {MEDIA_GIF, ".gif"},
        {MEDIA_WEBP, ".webp"}, {MEDIA_WAV, ".wav"},        {MEDIA_OGG, ".ogg"}, {MEDIA_OTF, ".otf"},
    };
    struct content content;
    enum media_format format =
        content_open(tree, file, &content) ? MEDIA_UNKNOWN : content_probe(&content).format;

    content_close(&content);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].format == format)
            return path_has_extension(to, formats[i].extensions);
    return false;
}

static void check_extension(struct mover *m, const struct file *file, struct str to)
{
    struct str from = file->entry->path;
    struct str before = path_extension(from);

    if (!before.len || are_synonyms(from, to) || holds_format_of(m->edit->tree, file->entry, to))
        return;
    struct str message =
        str_format(&m->edit->arena,
                   path_extension(to).len
                       ? "this is a '%.*s' file and is not converted, so the engine may misread it"
                       : "this file loses its extension '%.*s'; if a new folder was meant, end its "
                         "name with '/'",
                   STR_ARG(before));
    if (file->is_named)
        add_risk(m, from, WHOLE_FILE, "%s", message.ptr);
    else
        edit_warn(m->edit, from, WHOLE_FILE, "%s", message.ptr);
}

static const struct token *find_class(const struct code *code, struct str name)
{
    for (size_t i = 1; code->tokens && i < code->count; i++)
        if (token_is(&code->tokens[i - 1], "class") && str_eq(code->tokens[i].text, name))
            return &code->tokens[i];
    return NULL;
}

static bool is_referenced(const struct graph *graph, const struct file *file)
{
    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link->to == file && link->reference)
                return true;
    return false;
}

/* Engines that attach a C# file to an object take from it the class that has the file's name. */
static void check_class(struct mover *m, const struct graph *graph, const struct file *file,
                        struct str to)
{
    struct arena scratch = {0};
    struct code code =
        code_scan(&scratch, content_text(&scratch, graph->tree, file->entry), LANGUAGE_CSHARP);
    const struct token *name = find_class(&code, path_stem(file->entry->name));

    if (name && !find_class(&code, path_stem(to))) {
        struct str message = str_format(&scratch,
                                        "the class '%.*s' must have its file's name, or the engine "
                                        "may not find it: rename it to '%.*s'",
                                        STR_ARG(name->text), STR_ARG(path_stem(to)));

        if (is_referenced(graph, file))
            add_risk(m, file->entry->path, name->span, "%s", message.ptr);
        else
            edit_warn(m->edit, file->entry->path, name->span, "%s", message.ptr);
    }
    arena_free(&scratch);
}

static void check_companions(struct mover *m, const struct file *file, struct str to)
{
    for (const struct link *link = file->links; link; link = next_link(link)) {
        struct str path = link->is_companion ? link->to->entry->path : STR("");

        if (companion_ending(file->entry->path, path).len &&
            !companion_ending(to, edit_new_path(&m->edit->arena, m->edit, path)).len)
            add_risk(m, path, WHOLE_FILE,
                     "this belongs with '%s', and is looked for beside it and under its name",
                     file->entry->name.ptr);
    }
}

static void check_fixed_path(struct mover *m, const struct graph *graph, const struct file *file,
                             struct str to)
{
    struct str root = edit_new_path(&m->edit->arena, m->edit, graph->root->path);
    struct str place = path_below(file->entry->path, graph->root->path);

    if (preset_fixes_path(graph->tree, graph->root, file->entry) &&
        !str_eq(to, path_join(&m->edit->arena, root, place)))
        add_risk(m, file->entry->path, WHOLE_FILE, "the engine looks for this file at '%.*s'",
                 STR_ARG(place));
}

static void check_file(struct mover *m, const struct graph *graph, const struct file *file)
{
    struct str path = file->entry->path;
    struct str to = edit_new_path(&m->edit->arena, m->edit, path);

    check_companions(m, file, to);
    if (!str_eq(path, to))
        check_fixed_path(m, graph, file, to);
    if (str_eq(file->entry->name, path_name(to)))
        return;
    check_extension(m, file, to);
    if (path_has_extension(path, ".cs"))
        check_class(m, graph, file, to);
}

void check_new_names(struct mover *m)
{
    struct arena scratch = {0};
    struct index seen = {0}; /* since projects may share a file */

    for (size_t i = 0; i < m->touched.count; i++) {
        const struct graph *graph = m->touched.items[i]->graph;

        for (size_t k = 0; k < graph->files.count; k++) {
            const struct file *file = graph->files.items[k];

            if (!file->scheme && file->entry->type != ENTRY_FOLDER &&
                index_add(&scratch, &seen, hash_pointer(file->entry)))
                check_file(m, graph, file);
        }
    }
    arena_free(&scratch);
}
