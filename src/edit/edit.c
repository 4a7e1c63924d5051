#include "edit/edit.h"

#include "base/path.h"
#include "base/unicode.h"
#include "edit/spell.h"
#include "tree/content.h"

/* Scenes that are only ever scanned can be larger than LARGEST_TEXT. */
enum {
    LARGEST_EDITED = 1 << 30
};

void edit_free(struct edit *edit)
{
    arena_free(&edit->arena);
    *edit = (struct edit){edit->tree};
}

bool edit_is_empty(const struct edit *edit)
{
    return !edit->files.count && !edit->removals.count && !edit->moves.count &&
           !edit->creations.count;
}

bool edit_refuse(struct edit *edit, struct str path, struct span span, const char *format, ...)
{
    struct refusal refusal = {str_copy(&edit->arena, path), span};
    va_list arguments;

    va_start(arguments, format);
    refusal.message = str_vformat(&edit->arena, format, arguments);
    va_end(arguments);
    LIST_ADD(&edit->arena, &edit->refusals, refusal);
    return false;
}

static const char *load(struct edit *edit, const struct entry *entry, struct file_edit *file)
{
    struct buffer buffer = {0};
    struct loaded loaded = content_load(edit->tree, entry, LARGEST_EDITED, &buffer);

    file->path = str_copy(&edit->arena, entry->path);
    file->bytes = buffer_finish(&buffer, &edit->arena);
    file->text = text_decode(&edit->arena, file->bytes);
    return loaded.is_too_large ? "It is too large" : loaded.problem;
}

struct file_edit *edit_open(struct edit *edit, struct str path)
{
    const struct entry *entry = tree_follow(edit->tree, tree_find(edit->tree, path));
    struct file_edit *file = entry ? map_get(&edit->internal.files, entry->path) : NULL;

    if (file)
        return file;
    file = ARENA_NEW(&edit->arena, struct file_edit);
    const char *problem = entry ? load(edit, entry, file) : "It is not in the project's tree";
    if (problem) {
        edit_refuse(edit, path, WHOLE_FILE, "this file cannot be read: %s", problem);
        return NULL;
    }
    *map_place(&edit->arena, &edit->internal.files, file->path) = file;
    return file;
}

const struct file_edit *edit_of_file(const struct edit *edit, struct str path)
{
    const struct file_edit *file = map_get(&edit->internal.files, path);

    return file && file->edits.count ? file : NULL;
}

static void add_utf16_unit(struct buffer *out, int32_t unit, bool is_big_endian)
{
    buffer_add_char(out, (char)(is_big_endian ? unit >> 8 : unit & 0xFF));
    buffer_add_char(out, (char)(is_big_endian ? unit & 0xFF : unit >> 8));
}

static struct str encoded_like(struct arena *arena, struct str text, struct str bytes)
{
    bool is_big_endian = str_at(bytes, 0) == '\xFE';
    struct buffer out = {0};

    if (!is_utf16(bytes))
        return text;
    while (text.len) {
        int32_t c = utf8_take(&text);

        if (c >= 0x10000)
            add_utf16_unit(&out, 0xD800 | (c - 0x10000) >> 10, is_big_endian);
        add_utf16_unit(&out, c >= 0x10000 ? 0xDC00 | (c & 0x3FF) : c & 0xFFFF, is_big_endian);
    }
    return buffer_finish(&out, arena);
}

struct str edited_bytes(struct arena *arena, const struct file_edit *file)
{
    struct buffer out = {0};
    size_t done = 0;

    for (size_t i = 0; i < file->edits.count; i++) {
        buffer_add(&out, str_slice(file->text, done, file->edits.items[i].span.start));
        buffer_add(&out, file->edits.items[i].text);
        done = file->edits.items[i].span.end;
    }
    buffer_add(&out, str_skip(file->text, done));
    return encoded_like(arena, buffer_finish(&out, arena), file->bytes);
}

/* A binary file counts its bytes, and damaged UTF-16 would not come back as it was. */
static bool is_text(struct edit *edit, const struct file_edit *file)
{
    return str_find_char(file->text, 0, '\0') == NOT_FOUND &&
           (!is_utf16(file->bytes) ||
            str_eq(encoded_like(&edit->arena, file->text, file->bytes), file->bytes));
}

static bool insert(struct edit *edit, struct file_edit *file, struct text_edit added)
{
    size_t at = file->edits.count;

    while (at && file->edits.items[at - 1].span.start > added.span.start)
        at--;
    const struct text_edit *before = at ? &file->edits.items[at - 1] : NULL;
    if (before && before->span.start == added.span.start && before->span.end == added.span.end &&
        str_eq(before->text, added.text))
        return true;
    if ((before && before->span.end > added.span.start) ||
        (at < file->edits.count && file->edits.items[at].span.start < added.span.end))
        return edit_refuse(edit, file->path, added.span,
                           "this names several things at once, and they would need different text");
    if (!file->edits.count)
        LIST_ADD(&edit->arena, &edit->files, file);
    LIST_ADD(&edit->arena, &file->edits, added);
    memmove(file->edits.items + at + 1, file->edits.items + at,
            (file->edits.count - 1 - at) * sizeof added);
    file->edits.items[at] = added;
    return true;
}

bool edit_replace(struct edit *edit, struct str path, struct span span, struct str text)
{
    struct file_edit *file = edit_open(edit, path);

    if (!file || file->is_removed)
        return file;
    if (!file->edits.count && !is_text(edit, file))
        return edit_refuse(edit, path, WHOLE_FILE, "this file is not text, so it cannot be edited");
    if (span.end > file->text.len)
        return edit_refuse(edit, path, WHOLE_FILE, "this file has changed since it was read");
    return str_eq(str_slice(file->text, span.start, span.end), text) ||
           insert(edit, file, (struct text_edit){span, str_copy(&edit->arena, text)});
}

bool edit_replace_name(struct edit *edit, struct str path, struct span span, struct str old,
                       struct str name)
{
    const struct file_edit *file = edit_open(edit, path);
    struct text_edit spelt;

    if (!file || str_eq(old, name))
        return file;
    const char *problem = spell_name(&edit->arena, file, span, old, name, &spelt);
    if (problem)
        return edit_refuse(edit, path, span, "'%.*s' cannot become '%.*s': %s", STR_ARG(old),
                           STR_ARG(name), problem);
    return edit_replace(edit, path, spelt.span, spelt.text);
}

static struct str through_moves(struct arena *arena, const struct map *moves, struct str path)
{
    for (struct str start = path; moves->index.count && start.len; start = path_folder(start)) {
        const struct str *end = map_get(moves, start);

        if (end)
            return str_concat(arena, *end, str_skip(path, start.len));
        if (str_is(start, "/"))
            break;
    }
    return path;
}

struct str edit_new_path(struct arena *arena, const struct edit *edit, struct str path)
{
    return through_moves(arena, &edit->internal.by_source, path);
}

struct str edit_old_path(struct arena *arena, const struct edit *edit, struct str path)
{
    return through_moves(arena, &edit->internal.by_target, path);
}

/* Nothing is there, or promised a place there, and the way to it leads through folders alone. */
static bool is_free(struct edit *edit, struct str path)
{
    if (tree_find(edit->tree, path) || map_get(&edit->internal.by_target, path))
        return edit_refuse(edit, path, WHOLE_FILE, "this exists already, and is never overwritten");
    for (struct str way = path; way.len; way = path_folder(way)) {
        const struct entry *entry = tree_find(edit->tree, way);

        if (path_escapes(way) || str_eq_nocase(path_name(way), STR(".git")))
            return edit_refuse(edit, path, WHOLE_FILE, "this lies outside the project's tree");
        if (entry && entry->type != ENTRY_FOLDER)
            return edit_refuse(edit, way, WHOLE_FILE, "this is not a folder");
    }
    return true;
}

static void index_move(struct edit *edit, struct move move)
{
    struct move *kept = arena_copy(&edit->arena, &move, 1, sizeof move);

    *map_place(&edit->arena, &edit->internal.by_source, kept->from) = &kept->to;
    *map_place(&edit->arena, &edit->internal.by_target, kept->to) = &kept->from;
}

bool edit_move(struct edit *edit, struct str from, struct str to)
{
    struct move move = {str_copy(&edit->arena, from), str_copy(&edit->arena, to)};
    struct str promised = edit_new_path(&edit->arena, edit, from);

    if (!str_eq(promised, from))
        return str_eq(promised, to) ||
               edit_refuse(edit, from, WHOLE_FILE, "this cannot be moved to two places");
    if (!tree_find(edit->tree, from))
        return edit_refuse(edit, from, WHOLE_FILE, "this does not exist");
    if (!is_free(edit, to))
        return false;
    if (path_is_within(to, from))
        return edit_refuse(edit, from, WHOLE_FILE, "this cannot be moved into itself");
    index_move(edit, move);
    LIST_ADD(&edit->arena, &edit->moves, move);
    return true;
}

static struct whole_file *creation_at(const struct edit *edit, struct str path)
{
    for (size_t i = 0; i < edit->creations.count; i++)
        if (str_eq(edit->creations.items[i].path, path))
            return &edit->creations.items[i];
    return NULL;
}

bool edit_create(struct edit *edit, struct str path, struct str bytes)
{
    if (creation_at(edit, path))
        return true;
    if (!is_free(edit, path))
        return false;
    LIST_ADD(&edit->arena, &edit->creations,
             (struct whole_file){str_copy(&edit->arena, path), str_copy(&edit->arena, bytes)});
    return true;
}

bool edit_remove(struct edit *edit, struct str path)
{
    struct file_edit *file = edit_open(edit, path);
    size_t kept = 0;

    if (!file || file->is_removed)
        return file;
    if (!str_eq(file->path, path))
        return edit_refuse(edit, path, WHOLE_FILE, "this is a link, so it is left alone");
    for (size_t i = 0; i < edit->files.count; i++)
        if (edit->files.items[i] != file)
            edit->files.items[kept++] = edit->files.items[i];
    edit->files.count = kept;
    file->edits.count = 0;
    file->is_removed = true;
    LIST_ADD(&edit->arena, &edit->removals, (struct whole_file){file->path, file->bytes});
    return true;
}

static void add_folders_above(struct arena *arena, const struct edit *edit, struct str path,
                              struct map *seen, str_list *folders)
{
    for (size_t slash = 0; (slash = str_find_char(path, slash + 1, '/')) != NOT_FOUND;) {
        struct str folder = str_slice(path, 0, slash);

        if (!tree_find(edit->tree, edit_old_path(arena, edit, folder)) &&
            map_add(arena, seen, folder))
            LIST_ADD(arena, folders, str_copy(arena, folder));
    }
}

str_list edit_new_folders(struct arena *arena, const struct edit *edit)
{
    str_list folders = {0};
    struct map seen = {0};

    for (size_t i = 0; i < edit->moves.count; i++)
        add_folders_above(arena, edit, edit->moves.items[i].to, &seen, &folders);
    for (size_t i = 0; i < edit->creations.count; i++)
        add_folders_above(arena, edit, edit->creations.items[i].path, &seen, &folders);
    return folders;
}

static void merge_file(struct edit *edit, const struct file_edit *later)
{
    struct str bytes = edited_bytes(&edit->arena, later);
    struct whole_file *created = creation_at(edit, later->path);
    struct str origin = edit_old_path(&edit->arena, edit, later->path);
    struct file_edit *file = created ? NULL : edit_open(edit, origin);

    if (created)
        created->bytes = str_copy(&edit->arena, bytes);
    if (!file)
        return;
    if (!str_eq(edited_bytes(&edit->arena, file), later->bytes)) {
        edit_refuse(edit, origin, WHOLE_FILE, "this file has changed since it was read");
        return;
    }
    if (!file->edits.count) {
        for (size_t i = 0; i < later->edits.count; i++)
            edit_replace(edit, origin, later->edits.items[i].span, later->edits.items[i].text);
        return;
    }
    file->edits.count = 1;
    file->edits.items[0] = (struct text_edit){
        span_of(0, file->text.len), str_copy(&edit->arena, text_decode(&edit->arena, bytes))};
}

void edit_merge(struct edit *edit, const struct edit *later)
{
    for (size_t i = 0; i < later->files.count; i++)
        merge_file(edit, later->files.items[i]);
    for (size_t i = 0; i < later->removals.count; i++)
        edit_remove(edit, later->removals.items[i].path);
    for (size_t i = 0; i < later->moves.count; i++)
        edit_move(edit, later->moves.items[i].from, later->moves.items[i].to);
    for (size_t i = 0; i < later->creations.count; i++)
        edit_create(edit, later->creations.items[i].path, later->creations.items[i].bytes);
}
