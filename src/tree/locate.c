#include "tree/locate.h"

#include "base/lanes.h"
#include "base/unicode.h"
#include "tree/content.h"

enum {
    PIECE_BYTES = 64 << 10,
    CONTEXT_BYTES = 100
};

struct cursor {
    struct content *content;
    char *bytes;          /* room for a piece */
    uint64_t piece_start; /* the offset of `bytes` */
    size_t piece_length;
    uint64_t offset;
    struct position position;
    bool follows_cr;
};

struct stop {
    uint32_t offset;
    struct position *position;
};

/* What has been read from the cursor on. A code point is never split unless the file ends. */
static struct str ahead(struct cursor *c)
{
    if (c->offset + 4 > c->piece_start + c->piece_length) {
        c->piece_start = c->offset;
        c->piece_length = content_read(c->content, c->offset, c->bytes, PIECE_BYTES);
    }
    return str_skip((struct str){c->bytes, c->piece_length}, (size_t)(c->offset - c->piece_start));
}

/* Eight bytes at a time: whether all are ASCII and none is a control character. */
static size_t plain_run(struct str text)
{
    const uint64_t ones = UINT64_MAX / 255;
    size_t length = 0;

    for (uint64_t word; length + sizeof word <= text.len; length += sizeof word) {
        memcpy(&word, text.ptr + length, sizeof word);
        if ((word | (word - ones * ' ')) & ones * 0x80)
            break;
    }
    return length;
}

/* Passes the whole lines at the start of `text`, and says whether there were any. */
static bool skip_lines(struct cursor *c, struct str text)
{
    size_t end = 0;

    for (size_t at = 0; at + sizeof(lanes) < text.len; at += sizeof(lanes)) {
        lanes bytes = lanes_load(text.ptr + at);
        uint32_t ends = lanes_bits((bytes == '\n') |
                                   ((bytes == '\r') & (lanes_load(text.ptr + at + 1) != '\n')));

        for (; ends; ends &= ends - 1) {
            end = at + (size_t)__builtin_ctz(ends) + 1;
            c->position = (struct position){c->position.line + 1, 1};
        }
    }
    c->offset += end;
    return end;
}

static void advance(struct cursor *c, uint64_t target)
{
    /* A search that found no end of a line must not be repeated for each character. */
    uint64_t searched = 0;

    for (struct str text; c->offset < target && (text = ahead(c)).len;) {
        struct str wanted = str_slice(text, 0, (size_t)(target - c->offset));

        if (c->offset >= searched && !c->follows_cr) {
            searched = c->offset + wanted.len;
            if (skip_lines(c, wanted))
                continue;
        }
        size_t run = plain_run(wanted);
        struct str rest = str_skip(text, run);
        int32_t last = run ? ' ' : utf8_take(&rest);

        if (last == '\r' || (last == '\n' && !c->follows_cr))
            c->position = (struct position){c->position.line + 1, 1};
        else if (last != '\n' && (last != 0xFEFF || c->offset))
            c->position.column += run ? (uint32_t)run : 1;
        c->follows_cr = last == '\r';
        c->offset += text.len - rest.len;
    }
}

static void take_excerpt(struct arena *arena, struct content *content, struct location *location)
{
    char bytes[3 * CONTEXT_BYTES];
    struct span span = location->span;
    size_t lead = span.start < CONTEXT_BYTES ? span.start : CONTEXT_BYTES;
    struct str window = {bytes, content_read(content, span.start - lead, bytes, sizeof bytes)};
    size_t first = lead = lead < window.len ? lead : window.len;
    size_t last = lead;

    while (first && !ends_line(bytes[first - 1]))
        first--;
    while (last < window.len && !ends_line(bytes[last]))
        last++;
    location->is_cut_before = !first && span.start > CONTEXT_BYTES;
    location->is_cut_after = last == sizeof bytes;
    while (location->is_cut_before && first < lead && (bytes[first] & 0xC0) == 0x80)
        first++;
    if (location->is_cut_after)
        last = utf8_clip(window, last - 1).len;

    struct str line = str_copy(arena, str_slice(window, first, last));
    size_t marked_end = lead - first + (span.end - span.start);
    location->before = str_slice(line, 0, lead - first);
    location->marked = str_slice(line, lead - first, marked_end);
    location->after = str_skip(line, marked_end);
    if (!str_take_prefix(&location->before, UTF8_BOM) && !span.start &&
        str_starts(line, UTF8_BOM)) {
        location->marked = str_skip(location->marked, UTF8_BOM.len);
        location->after = str_skip(line, UTF8_BOM.len + location->marked.len);
    }
}

static int compare_stops(const void *a, const void *b)
{
    return ORDER_OF(((const struct stop *)a)->offset, ((const struct stop *)b)->offset);
}

static void locate(struct arena *arena, struct content *content, struct location **locations,
                   size_t count)
{
    struct arena scratch = {0};
    struct stop *stops = ARENA_ARRAY(&scratch, struct stop, 2 * count);
    struct cursor *cursor = ARENA_NEW(&scratch, struct cursor);

    for (size_t i = 0; i < count; i++) {
        stops[2 * i] = (struct stop){locations[i]->span.start, &locations[i]->start};
        stops[2 * i + 1] = (struct stop){locations[i]->span.end, &locations[i]->end};
        take_excerpt(arena, content, locations[i]);
    }
    sort_items(stops, 2 * count, sizeof *stops, compare_stops);
    cursor->content = content;
    cursor->bytes = arena_bytes(&scratch, PIECE_BYTES);
    cursor->position = (struct position){1, 1};
    for (size_t i = 0; i < 2 * count; i++) {
        advance(cursor, stops[i].offset);
        *stops[i].position = cursor->position;
    }
    arena_free(&scratch);
}

void locate_each(struct arena *arena, struct tree *tree, const struct entry *file,
                 struct location **locations, size_t count)
{
    struct content content;
    char head[2];

    content_open(tree, file, &content);
    if (is_utf16((struct str){head, content_read(&content, 0, head, sizeof head)})) {
        struct arena scratch = {0};

        locate(arena, &(struct content){.bytes = content_text(&scratch, tree, file)}, locations,
               count);
        arena_free(&scratch);
    } else {
        locate(arena, &content, locations, count);
    }
    content_close(&content);
}

struct location locate_in_text(struct arena *arena, struct str text, struct span span)
{
    struct location location = {.span = span};

    locate(arena, &(struct content){.bytes = text}, &(struct location *){&location}, 1);
    return location;
}

struct location locate_in_file(struct arena *arena, struct tree *tree, const struct entry *file,
                               struct span span)
{
    struct location location = {.span = span};

    locate_each(arena, tree, file, &(struct location *){&location}, 1);
    return location;
}
