#include "edit/diff.h"

#include "base/unicode.h"
#include "report/paint.h"

enum {
    CONTEXT = 3
};

struct differ {
    struct buffer *out;
    const struct edit *edit;
    bool is_for_terminal, has_color;
    struct arena arena;
    struct map shown; /* the old paths that have had their turn */
};

/* A run of lines that differ. */
struct change {
    size_t old_start, old_end, new_start, new_end;
};

typedef LIST(struct change) change_list;

static str_list lines_of(struct arena *arena, struct str text)
{
    str_list lines = {0};

    while (text.len) {
        size_t end = str_find_char(text, 0, '\n');
        struct str line = str_slice(text, 0, end == NOT_FOUND ? end : end + 1);

        LIST_ADD(arena, &lines, line);
        text = str_skip(text, line.len);
    }
    return lines;
}

static change_list differing_lines(struct arena *arena, str_list before, str_list after)
{
    change_list changes = {0};

    for (size_t i = 0; i < before.count; i++) {
        struct change *last = changes.count ? &changes.items[changes.count - 1] : NULL;

        if (str_eq(before.items[i], after.items[i]))
            continue;
        if (last && last->old_end == i)
            last->old_end = last->new_end = i + 1;
        else
            LIST_ADD(arena, &changes, (struct change){i, i + 1, i, i + 1});
    }
    return changes;
}

/* Edits nearly always keep the number of lines. If not, all between the outermost is one change. */
static change_list changes_between(struct arena *arena, str_list before, str_list after)
{
    size_t fewer = before.count < after.count ? before.count : after.count;
    size_t head = 0;
    size_t tail = 0;
    change_list changes = {0};

    if (before.count == after.count)
        return differing_lines(arena, before, after);
    while (head < fewer && str_eq(before.items[head], after.items[head]))
        head++;
    while (head + tail < fewer &&
           str_eq(before.items[before.count - 1 - tail], after.items[after.count - 1 - tail]))
        tail++;
    LIST_ADD(arena, &changes, (struct change){head, before.count - tail, head, after.count - tail});
    return changes;
}

static void write_printable(struct differ *d, enum paint color, struct str text)
{
    str_take_suffix(&text, STR("\r"));
    paint(d->out, d->has_color, color, str_replace_char(&d->arena, text, '\t', ' '));
}

static void write_line(struct differ *d, enum paint color, struct str line)
{
    bool is_ended = str_take_suffix(&line, STR("\n"));

    if (d->is_for_terminal)
        write_printable(d, color, line);
    else
        buffer_add(d->out, line);
    buffer_add(d->out, is_ended ? STR("\n") : STR("\n\\ No newline at end of file\n"));
}

static void write_lines(struct differ *d, struct str mark, str_list lines, size_t start, size_t end)
{
    enum paint color = str_is(mark, "-") ? PAINT_ERROR : PAINT_NOTE;

    for (size_t i = start; lines.items && i < end; i++)
        write_line(d, str_is(mark, " ") ? PAINT_NONE : color,
                   str_concat(&d->arena, mark, lines.items[i]));
}

static void write_hunk(struct differ *d, str_list old, str_list new, const struct change *first,
                       const struct change *last)
{
    size_t lead = first->old_start < CONTEXT ? first->old_start : CONTEXT;
    size_t tail = old.count - last->old_end < CONTEXT ? old.count - last->old_end : CONTEXT;
    size_t old_count = lead + last->old_end - first->old_start + tail;
    size_t new_count = lead + last->new_end - first->new_start + tail;
    size_t done = first->old_start - lead;

    write_line(d, PAINT_FRAME,
               str_format(&d->arena, "@@ -%zu,%zu +%zu,%zu @@\n", done + !!old_count, old_count,
                          first->new_start - lead + !!new_count, new_count));
    for (const struct change *change = first; change <= last; change++) {
        write_lines(d, STR(" "), old, done, change->old_start);
        write_lines(d, STR("-"), old, change->old_start, change->old_end);
        write_lines(d, STR("+"), new, change->new_start, change->new_end);
        done = change->old_end;
    }
    write_lines(d, STR(" "), old, done, done + tail);
}

static void write_hunks(struct differ *d, struct str before, struct str after)
{
    str_list old = lines_of(&d->arena, before);
    str_list new = lines_of(&d->arena, after);
    change_list changes = changes_between(&d->arena, old, new);

    for (size_t start = 0, end = 1; start < changes.count; start = end++) {
        while (end < changes.count &&
               changes.items[end].old_start - changes.items[end - 1].old_end <= (size_t)CONTEXT * 2)
            end++;
        write_hunk(d, old, new, &changes.items[start], &changes.items[end - 1]);
    }
}

/* As git quotes a path. */
static const char *quoted(struct differ *d, const char *prefix, struct str path)
{
    struct buffer out = {0};

    for (size_t i = 0; i < path.len; i++) {
        unsigned char c = (unsigned char)path.ptr[i];

        if (c < ' ' || c == '"' || c == '\\' || c == 0x7F)
            buffer_format(&out, "\\%03o", c);
        else
            buffer_add_char(&out, path.ptr[i]);
    }
    struct str text = buffer_finish(&out, &d->arena);
    return str_format(&d->arena, text.len > path.len ? "\"%s%s\"" : "%s%s", prefix, text.ptr).ptr;
}

static void write_header(struct differ *d, const char *words, const char *prefix, struct str path)
{
    /* A tab tells `patch` where a name with a space in it ends. */
    bool has_tab = *prefix && str_contains(path, STR(" "));

    write_line(
        d, PAINT_BOLD,
        str_format(&d->arena, "%s%s%s\n", words, quoted(d, prefix, path), has_tab ? "\t" : ""));
}

/* A file that is new has no old path, and one that goes no new one. */
static void write_file(struct differ *d, struct whole_file old, struct whole_file new)
{
    write_line(d, PAINT_BOLD,
               str_format(&d->arena, "diff --git %s %s\n",
                          quoted(d, "a/", old.path.len ? old.path : new.path),
                          quoted(d, "b/", new.path.len ? new.path : old.path)));
    if (!old.path.len || !new.path.len) {
        write_line(d, PAINT_BOLD,
                   old.path.len ? STR("deleted file mode 100644\n")
                                : STR("new file mode 100644\n"));
    } else if (!str_eq(old.path, new.path)) {
        write_header(d, "rename from ", "", old.path);
        write_header(d, "rename to ", "", new.path);
    }
    if (str_eq(old.bytes, new.bytes))
        return;
    write_header(d, "--- ", old.path.len ? "a/" : "/dev/null", old.path);
    write_header(d, "+++ ", new.path.len ? "b/" : "/dev/null", new.path);
    if (d->is_for_terminal)
        write_hunks(d, text_decode(&d->arena, old.bytes), text_decode(&d->arena, new.bytes));
    else
        write_hunks(d, old.bytes, new.bytes);
}

static void write_kept_file(struct differ *d, struct str path)
{
    const struct file_edit *file = edit_of_file(d->edit, path);

    if (map_add(&d->arena, &d->shown, path))
        write_file(d, (struct whole_file){path, file ? file->bytes : STR("")},
                   (struct whole_file){edit_new_path(&d->arena, d->edit, path),
                                       file ? edited_bytes(&d->arena, file) : STR("")});
}

static bool write_moved(void *context, const struct entry *entry)
{
    if (entry->type != ENTRY_FOLDER)
        write_kept_file(context, entry->path);
    return entry->type == ENTRY_FOLDER;
}

void write_diff(struct buffer *out, const struct edit *edit, bool is_for_terminal, bool has_color)
{
    struct differ d = {out, edit, is_for_terminal || has_color, has_color};

    for (size_t i = 0; i < edit->moves.count; i++) {
        const struct entry *entry = tree_find(edit->tree, edit->moves.items[i].from);

        if (write_moved(&d, entry))
            tree_walk(edit->tree, entry, write_moved, &d);
    }
    for (size_t i = 0; i < edit->files.count; i++)
        write_kept_file(&d, edit->files.items[i]->path);
    for (size_t i = 0; i < edit->creations.count; i++)
        write_file(&d, (struct whole_file){0}, edit->creations.items[i]);
    for (size_t i = 0; i < edit->removals.count; i++)
        write_file(&d, edit->removals.items[i], (struct whole_file){0});
    arena_free(&d.arena);
}
