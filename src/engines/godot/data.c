/* Files that the engine does not check, but which name assets and so make them used. */
#include "base/path.h"
#include "base/percent.h"
#include "engines/godot/godot.h"
#include "syntax/conflicts.h"
#include "syntax/markers.h"

enum {
    FIRST_PIECE = 64 << 10,
    LARGEST_SCAN = 16 << 20,
    LONGEST_NAME = 255,
};

static bool is_text(struct str bytes)
{
    return str_find_char(bytes, 0, '\0') == NOT_FOUND;
}

/* False if the names in the file cannot be seen. */
static bool load(struct reader *r, struct str *bytes)
{
    struct content content;

    if (!read_open(r, &content))
        return false;
    char *room = read_buffer(r, FIRST_PIECE);
    *bytes = (struct str){room, content_read(&content, 0, room, FIRST_PIECE)};
    uint64_t size = bytes->len < FIRST_PIECE ? bytes->len : content_size(&content);
    if (size > bytes->len && size <= LARGEST_SCAN) {
        room = read_buffer(r, (size_t)size);
        *bytes = (struct str){room, content_read(&content, 0, room, (size_t)size)};
    }
    if (is_lfs_pointer(*bytes))
        emit_lfs_pointer(r, *bytes);
    /* A model that is not read is taken to use the images around it, which leaves little open. */
    if (size > LARGEST_SCAN && (r->role == GODOT_MODEL || is_text(*bytes))) {
        r->facts.unread = GAP_TOO_LARGE;
        r->facts.hides_little = r->role == GODOT_MODEL;
    }
    return read_close(r, &content) && size <= LARGEST_SCAN && !is_lfs_pointer(*bytes);
}

static void check_for_conflict(struct reader *r, struct str bytes)
{
    /* Plain text may be about anything, merges too. */
    if (!is_text(bytes) || path_has_extension(r->path, ".txt"))
        return;
    struct span marker = find_conflict_in_file(r->arena, r->path, bytes);
    if (!span_is_set(marker))
        return;
    if (path_has_extension(r->path, ".json .ldtk .dae .tmx .tsx"))
        emit_merge_conflict(r, marker);
    else
        godot_report(r, RULE_MERGE_CONFLICT, SEVERITY_WARNING, marker, STR(""), NULL,
                     "this file seems to hold the markers of an unfinished merge");
}

void godot_read_data(struct reader *r)
{
    struct str bytes;

    r->facts.is_optional = true;
    if (path_has_extension(r->path, ".json .ldtk"))
        r->facts.quoting = QUOTING_BACKSLASH;
    if (!load(r, &bytes))
        return;
    check_for_conflict(r, bytes);
    if (is_text(bytes))
        godot_mention_all(r, bytes);
}

/* Where a name starts is not certain, so each word before the extension may be its first. */
static void add_names(struct reader *r, struct map *seen, struct str text, size_t dot, size_t end)
{
    for (size_t start = dot; end - start < LONGEST_NAME; start--) {
        char before = str_at(text, start - 1);
        bool is_edge = (unsigned char)before < ' ' || is_one_of(before, "\"/\\<>=");
        struct str name = str_slice(text, start, end);

        if ((is_edge || before == ' ') && map_add(r->arena, seen, name))
            godot_add_path_end(r, percent_decoded(r->arena, name), WHOLE_FILE);
        if (is_edge)
            break;
    }
}

/* FBX and COLLADA have their own ways to name a texture, but both spell its file name out. */
static void find_file_names(struct reader *r, struct str text)
{
    struct map seen = {0};

    for (size_t dot = 1; (dot = str_find_char(text, dot, '.')) != NOT_FOUND; dot++) {
        size_t end = dot + 1;

        while (is_letter(str_at(text, end)))
            end++;
        if (end - dot < 4 || seen.index.count > MOST_VALUES)
            continue;
        struct str name = str_slice(text, dot - 1, end);
        if (godot_type_of(r->settings, name)->kind == KIND_TEXTURE)
            add_names(r, &seen, text, dot, end);
    }
}

bool godot_find_file_names(struct reader *r)
{
    struct str bytes;

    if (!load(r, &bytes))
        return false;
    check_for_conflict(r, bytes);
    find_file_names(r, bytes);
    return true;
}
