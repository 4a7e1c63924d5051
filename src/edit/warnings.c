/* What a move may break although no reference shows it. The user is told, and the move goes on. */
#include "edit/mover.h"
#include "syntax/code.h"
#include "tree/content.h"

struct warner {
    struct edit *edit;
    struct arena arena;
    struct map seen;       /* paths, since projects may share a file */
    struct map lost_names; /* the entry that each named before the move, and no longer does */
    LIST(const struct entry *) unread_code;
};

static bool is_csharp(const struct file *file)
{
    return path_has_extension(file->entry->name, ".cs");
}

static struct code scan_csharp(struct arena *arena, struct tree *tree, const struct entry *file)
{
    return code_scan(arena, content_text(arena, tree, file), LANGUAGE_CSHARP);
}

static void warn_of_extension(struct edit *edit, struct str from, struct str to)
{
    struct str before = path_extension(from);
    struct str after = path_extension(to);

    if (!before.len || str_eq_nocase(before, after))
        return;
    if (after.len)
        edit_warn(edit, from, WHOLE_FILE,
                  "this was a '%.*s' file and is not converted, so the engine may misread it",
                  STR_ARG(before));
    else
        edit_warn(edit, from, WHOLE_FILE,
                  "this file loses its extension '%.*s'; if a new folder was meant, end its name "
                  "with '/'",
                  STR_ARG(before));
}

static const struct token *find_class(const struct code *code, struct str name)
{
    for (size_t i = 1; code->tokens && i < code->count; i++)
        if (token_is(&code->tokens[i - 1], "class") && str_eq(code->tokens[i].text, name))
            return &code->tokens[i];
    return NULL;
}

/* Engines that attach a C# file to an object take from it the class that has the file's name. */
static void warn_of_class(struct edit *edit, const struct entry *file, struct str to)
{
    struct arena scratch = {0};
    struct code code = scan_csharp(&scratch, edit->tree, file);
    const struct token *name = find_class(&code, path_stem(file->name));

    if (name && !find_class(&code, path_stem(to)))
        edit_warn(edit, file->path, name->span,
                  "the class '%.*s' no longer has its file's name, so the engine may not find it: "
                  "rename it to '%.*s'",
                  STR_ARG(name->text), STR_ARG(path_stem(to)));
    arena_free(&scratch);
}

static void warn_of_companions(struct warner *w, const struct file *file, struct str to)
{
    for (const struct link *link = file->links; link; link = link->next) {
        struct str path = link->is_companion ? link->to->entry->path : STR("");

        if (companion_ending(file->entry->path, path).len &&
            !companion_ending(to, edit_new_path(&w->arena, w->edit, path)).len)
            edit_warn(w->edit, path, WHOLE_FILE,
                      "this belongs with '%s', and is looked for beside it and under its name",
                      file->entry->name.ptr);
    }
}

/* Each end of the old path, down to the bare name, that is no end of the new one. */
static void add_lost_names(struct warner *w, const struct entry *file, struct str from,
                           struct str to)
{
    for (; from.len; str_split(&from, '/')) {
        struct str start = to;

        if (!str_take_suffix(&start, from) || (start.len && !str_ends(start, STR("/"))))
            *map_place(&w->arena, &w->lost_names, from) = (void *)file;
    }
}

static void look_at_moved(struct warner *w, const struct file *file, struct str to)
{
    const struct entry *entry = file->entry;

    warn_of_extension(w->edit, entry->path, to);
    if (is_csharp(file)) {
        if (!str_eq(path_stem(entry->name), path_stem(to)))
            warn_of_class(w->edit, entry, to);
        return;
    }
    add_lost_names(w, entry, entry->path, to);
    /* What is loaded with no reference is asked for by name, and mostly without its extension. */
    if (file->is_entry_point || file->kind == KIND_SCENE)
        add_lost_names(w, entry, less_extension(entry->path), less_extension(to));
}

static void look_at(struct warner *w, const struct file *file)
{
    struct str path = file->entry->path;

    if (file->scheme || file->entry->type == ENTRY_FOLDER || !map_add(&w->arena, &w->seen, path))
        return;
    struct str to = edit_new_path(&w->arena, w->edit, path);
    if (!str_eq(path, to))
        look_at_moved(w, file, to);
    warn_of_companions(w, file, to);
    if (is_csharp(file) && !file->readings)
        LIST_ADD(&w->arena, &w->unread_code, file->entry);
}

static void warn_of_strings(struct warner *w, const struct entry *file)
{
    struct arena scratch = {0};
    struct code code = scan_csharp(&scratch, w->edit->tree, file);

    for (size_t i = 0; code.tokens && i < code.count; i++) {
        const struct token *token = &code.tokens[i];
        const struct entry *meant =
            token->type == TOKEN_STRING ? map_get(&w->lost_names, token->text) : NULL;

        if (meant)
            edit_warn(w->edit, file->path, token->span,
                      "'%.*s' is not rewritten: if it loads '%s', change it by hand",
                      STR_ARG(token->text), meant->name.ptr);
    }
    arena_free(&scratch);
}

void warn_of_move(const struct mover *m)
{
    struct warner w = {m->edit};

    for (size_t i = 0; i < m->touched.count; i++) {
        const struct graph *graph = m->touched.items[i]->graph;

        for (size_t k = 0; k < graph->files.count; k++)
            look_at(&w, graph->files.items[k]);
    }
    for (size_t i = 0; w.lost_names.index.count && i < w.unread_code.count; i++)
        warn_of_strings(&w, w.unread_code.items[i]);
    arena_free(&w.arena);
}
