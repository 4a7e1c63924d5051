/* The text edits of an edit: reading a file, placing each, and the bytes that come of them. */
#include "base/unicode.h"
#include "edit/spell.h"
#include "tree/content.h"

/* Scenes that are only ever scanned can be larger than LARGEST_TEXT. */
enum {
    LARGEST_EDITED = 1 << 30
};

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
    return text_encode_like(arena, buffer_finish(&out, arena), file->bytes);
}

/* A binary file counts its bytes, and damaged UTF-16 would not come back as it was. */
static bool is_text(struct edit *edit, const struct file_edit *file)
{
    return str_find_char(file->text, 0, '\0') == NOT_FOUND &&
           (!is_utf16(file->bytes) ||
            str_eq(text_encode_like(&edit->arena, file->text, file->bytes), file->bytes));
}

static bool insert(struct edit *edit, struct file_edit *file, struct text_edit added)
{
    size_t at = file->edits.count;

    while (at && file->edits.items[at - 1].span.start > added.span.start)
        at--;
    const struct text_edit *before = at ? &file->edits.items[at - 1] : NULL;
    if (before && spans_equal(before->span, added.span) && str_eq(before->text, added.text))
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
        return file != NULL;
    if (!file->edits.count && !is_text(edit, file))
        return edit_refuse(edit, path, WHOLE_FILE, "this file is not text, so it cannot be edited");
    if (span.end > file->text.len)
        return edit_refuse(edit, path, WHOLE_FILE, "this file has changed since it was read");
    return str_eq(str_slice(file->text, span.start, span.end), text) ||
           insert(edit, file, (struct text_edit){span, str_copy(&edit->arena, text)});
}

bool edit_changes(const struct edit *edit, struct str path, struct span span)
{
    const struct file_edit *file = edit_of_file(edit, path);
    size_t low = 0;
    size_t high = file ? file->edits.count : 0;

    while (low < high) {
        size_t middle = (low + high) / 2;
        struct span edited = file->edits.items[middle].span;

        if (edited.end <= span.start)
            low = middle + 1;
        else if (edited.start >= span.end)
            high = middle;
        else
            return true;
    }
    return false;
}

bool edit_replace_name(struct edit *edit, struct str path, enum quoting quoting, struct span span,
                       struct str old, struct str name)
{
    const struct file_edit *file = edit_open(edit, path);
    struct text_edit spelt;

    if (!file || str_eq(old, name))
        return file != NULL;
    const char *problem = spell_name(&edit->arena, file, quoting, span, old, name, &spelt);
    if (problem)
        return edit_refuse(edit, path, span, "'%.*s' cannot become '%.*s': %s", STR_ARG(old),
                           STR_ARG(name), problem);
    return edit_replace(edit, path, spelt.span, spelt.text);
}
