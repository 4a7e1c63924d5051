/* Rewrites a path that no reader knows, and so only where no escaping has to be guessed. */
#include "base/percent.h"
#include "edit/mentions.h"

/* A bare name that fits a file beside the source may be chance: the game may look elsewhere. */
static bool is_surely_relative(const struct occurrence *found, struct str text)
{
    struct str before = str_trim(str_slice(
        text, found->span.start > 16 ? found->span.start - 16 : 0, found->span.start - 1));

    return str_starts(found->written, STR(".")) || str_ends(before, STR("include")) ||
           path_has_extension(found->source->name,
                              ".gltf .obj .mtl .dae .fnt .atlas .tmx .tsx .tmj .tsj .ldtk .svg "
                              ".html .css .uss .uxml .csproj");
}

/* Without a scheme or an extension, "UI/Menu" may as well be a path of objects in a scene. */
static bool is_surely_folder(const struct occurrence *found, struct str text)
{
    return str_ends(str_slice(text, 0, found->span.start), STR("//")) ||
           path_extension(found->pattern).len ||
           str_eq_nocase(str_slice(found->written, 0, 7), STR("assets/"));
}

static bool is_quoted(struct str text, struct span span)
{
    struct str before = str_slice(text, 0, span.start);
    char quote;

    str_take_suffix(&before, STR("res://"));
    quote = str_at(before, before.len - 1);
    return is_one_of(quote, "\"'") && is_one_of(str_at(text, span.end), "\"'/");
}

static bool needs_no_escape(struct str path, struct str old, bool may_have_spaces)
{
    for (size_t i = 0; i < path.len; i++) {
        char c = path.ptr[i];

        if (!is_word_byte(c) && (unsigned char)c < 0x80 && !is_one_of(c, "./-") &&
            str_find_char(old, 0, c) == NOT_FOUND && !(c == ' ' && may_have_spaces))
            return false;
    }
    return true;
}

static struct str with_separators_of(struct arena *arena, struct str old, struct str path)
{
    if (str_starts(old, STR("./")) && !str_starts(path, STR("../")))
        path = str_concat(arena, STR("./"), path);
    if (str_contains(old, STR("\\/")))
        return str_backslashed(arena, path, "/");
    if (!str_contains(old, STR("\\")))
        return path;
    path = str_replace_char(arena, path, '/', '\\');
    return str_contains(old, STR("\\\\")) ? str_backslashed(arena, path, "\\") : path;
}

const char *rewrite_mention(struct mention_check *c, const struct occurrence *found)
{
    struct edit *edit = c->mover->edit;
    struct arena *arena = &c->arena;
    const struct entry *target = found->targets.items[0];
    const struct entry *base = found->is_relative ? found->source->parent : c->before->root;
    struct str new_base =
        found->is_relative ? path_folder(moved_path(c, found->source)) : c->after->root->path;
    struct str old = path_relative(arena, target->path, base->path);
    struct str path = path_relative(arena, moved_path(c, target), new_base);
    bool is_uri = str_contains(found->written, STR("%")) && !str_contains(old, STR("%"));

    if (str_eq(old, path) || edit_changes(c->mover->edit, found->source->path, found->span))
        return NULL;
    if (found->is_binary)
        return "a binary file is never edited";
    const struct file *source = graph_find_file(c->before, found->source);
    if (source && source->unread == GAP_CONFLICT)
        return "resolve the merge conflict first";
    if (source && source->unread == GAP_SYNTAX_ERROR)
        return "mend the syntax error first";
    const struct file_edit *file = edit_open(edit, found->source->path);
    if (!file || str_find_char(file->text, 0, '\0') != NOT_FOUND)
        return "this file cannot be edited";
    if (!found->is_relative && path_escapes(path))
        return "the new place is outside the project";
    if (target->type == ENTRY_FOLDER && !is_surely_folder(found, file->text))
        return "it is not certain that the folder is meant";
    bool keeps_folder = str_eq(path_folder(old), path_folder(path));
    bool has_folder = path_folder(old).len || target->type == ENTRY_FOLDER;
    bool source_stays = str_eq(base->path, new_base);
    if (found->is_relative && !is_surely_relative(found, file->text) &&
        !(has_folder && source_stays && !path_escapes(path)) &&
        !(keeps_folder && !is_source_code(found->source->name)))
        return "it is not certain from which folder the path starts";
    if (is_uri)
        path = percent_encoded(arena, path);
    if (str_contains(found->written, STR("\\u")) ||
        !needs_no_escape(path, found->written, is_quoted(file->text, found->span)))
        return "it is not certain how the new name must be escaped here";
    return edit_replace(edit, file->path, found->span,
                        with_separators_of(arena, found->written, path))
               ? NULL
               : "this file cannot be edited";
}
