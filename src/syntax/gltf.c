/*
 * The URIs of a glTF 2.0 model's buffers and images, and the names of its nodes and animations. A
 * model may embed hundreds of megabytes in its JSON, so this follows the brackets through a small
 * window, and builds no document.
 */
#include "base/buffer.h"
#include "base/bytes.h"
#include "base/lanes.h"
#include "base/unicode.h"
#include "syntax/json.h"
#include "syntax/markers.h"
#include "syntax/named_files.h"

enum {
    WINDOW_SIZE = 64 << 10,
    LONGEST_URI = 4096,
    GLB_JSON_LENGTH_AT = 12,
    GLB_HEADER = 20,
    SECTION_DEPTH = 1, /* {"buffers": [{"uri": ...}]} */
    ITEM_DEPTH = 3
};

struct scanner {
    struct arena *arena;
    media_read *read;
    void *source;
    char *window;
    struct str rest;      /* of the window */
    uint64_t offset, end; /* in the file, of the window's end and the JSON's end */
    bool is_binary;
    size_t depth;
    const char *wanted_key; /* in the items of this section; null if it does not matter */
    bool is_value_next;
    enum named_role role; /* of a section with URIs */
    str_list *names;      /* of any other */
    struct buffer string; /* the last one, with its quotes, if it may matter */
    struct named_files found;
};

static uint64_t position(const struct scanner *s)
{
    return s->offset - s->rest.len;
}

/* Moves the window to the current position. False at the end of the JSON. */
static bool refill(struct scanner *s)
{
    uint64_t start = position(s);
    size_t size = s->end - start < WINDOW_SIZE ? (size_t)(s->end - start) : WINDOW_SIZE;

    s->rest = (struct str){s->window, size ? s->read(s->source, start, s->window, size) : 0};
    s->offset = start + s->rest.len;
    return s->rest.len;
}

static bool has_more(struct scanner *s)
{
    return s->rest.len || refill(s);
}

static void take_bytes(struct scanner *s, size_t count, bool keeps)
{
    if (keeps && s->string.len <= LONGEST_URI)
        buffer_add(&s->string, str_slice(s->rest, 0, count));
    s->rest = str_skip(s->rest, count);
}

/* How many bytes come before a quote or a backslash. */
static size_t plain_in_string(struct str text)
{
    size_t at = 0;

    for (; at + sizeof(lanes) <= text.len; at += sizeof(lanes)) {
        lanes bytes = lanes_load(text.ptr + at);
        unsigned count = lanes_leading((bytes != '"') & (bytes != '\\'));

        if (count < sizeof(lanes))
            return at + count;
    }
    while (at < text.len && text.ptr[at] != '"' && text.ptr[at] != '\\')
        at++;
    return at;
}

/* How many blanks, numbers and commas come first. Near the window's end it may give fewer. */
static size_t plain_between_strings(struct str text)
{
    size_t at = 0;

    for (; at + sizeof(lanes) <= text.len; at += sizeof(lanes)) {
        lanes bytes = lanes_load(text.ptr + at);
        unsigned count = lanes_leading((bytes <= '9') & (bytes != '"'));

        if (count < sizeof(lanes))
            return at + count;
    }
    return at;
}

/* False if the JSON ends inside it. */
static bool take_string(struct scanner *s)
{
    bool keeps = s->depth == SECTION_DEPTH || (s->wanted_key && s->depth == ITEM_DEPTH);

    s->string.len = 0;
    take_bytes(s, 1, keeps);
    while (has_more(s)) {
        take_bytes(s, plain_in_string(s->rest), keeps);
        char next = str_at(s->rest, 0);
        if (next != '"' && next != '\\')
            continue;
        take_bytes(s, 1, keeps);
        if (next == '"' || !has_more(s))
            return next == '"';
        take_bytes(s, 1, keeps);
    }
    return false;
}

/* Empty if it was not kept, or is no valid string. */
static struct str last_string(struct scanner *s)
{
    struct str written = buffer_str(&s->string);

    if (written.len > LONGEST_URI)
        return STR("");
    if (str_find_char(written, 0, '\\') == NOT_FOUND)
        return str_slice(written, 1, written.len - 1);
    return node_string(json_parse(s->arena, written, JSON_ANY_ESCAPE).root);
}

static void note_key(struct scanner *s)
{
    if (s->depth == SECTION_DEPTH) {
        struct str key = last_string(s);

        s->role = str_is(key, "buffers") ? NAMED_BUFFER : NAMED_IMAGE;
        s->names = NULL;
        s->wanted_key = str_among(key, "buffers images") ? "uri" : NULL;
        if (str_among(key, "nodes animations")) {
            s->names = str_is(key, "nodes") ? &s->found.nodes : &s->found.animations;
            s->wanted_key = "name";
        }
    }
    s->is_value_next =
        s->wanted_key && s->depth == ITEM_DEPTH && str_is(last_string(s), s->wanted_key);
    s->string.len = 0;
}

static void add_uri(struct scanner *s, uint64_t start)
{
    struct str uri = last_string(s);
    bool has_span = !s->is_binary && position(s) <= UINT32_MAX;

    if (!uri.len || str_eq_nocase(str_slice(uri, 0, STR("data:").len), STR("data:")))
        return;
    if (s->found.names.count == MOST_VALUES)
        s->found.fault = too_many_values(s->arena);
    LIST_ADD(
        s->arena, &s->found.names,
        (struct named_file){s->role, str_copy(s->arena, uri),
                            has_span ? span_of((size_t)start, (size_t)position(s)) : WHOLE_FILE,
                            .is_uri = true});
}

static void add_value(struct scanner *s, uint64_t start)
{
    if (!s->names)
        add_uri(s, start);
    else if (s->names->count < MOST_VALUES)
        LIST_ADD(s->arena, s->names, str_copy(s->arena, last_string(s)));
}

/* JSON has no `<` outside its strings, so the scan ends here, at a conflict or a fault. */
static void stop_at_angle_bracket(struct scanner *s)
{
    size_t start = (size_t)position(s);

    refill(s);
    size_t length = conflict_marker_length(s->rest, "<");
    if (length && !s->is_binary && start < UINT32_MAX - WINDOW_SIZE)
        s->found.conflict = span_of(start, start + length);
    else
        s->found.fault = (struct syntax_fault){.message = STR("this model is not valid JSON"),
                                               .help = STR("export it again")};
}

static void scan(struct scanner *s)
{
    while (has_more(s) && !s->found.fault.message.len) {
        uint64_t start = position(s);
        char c = s->rest.ptr[0];

        if (c == '"') {
            if (take_string(s) && s->is_value_next)
                add_value(s, start);
            s->is_value_next = false;
            continue;
        }
        if (c == '<') {
            stop_at_angle_bracket(s);
            return;
        }
        if (c == ':')
            note_key(s);
        else if (c > ' ')
            s->is_value_next = false;
        s->depth += c == '{' || c == '[';
        if ((c == '}' || c == ']') && !--s->depth)
            return;
        s->rest = str_skip(s->rest, 1);
        if (!s->is_value_next)
            s->rest = str_skip(s->rest, plain_between_strings(s->rest));
    }
    /* Like an image or a sound, a binary model is judged by its header alone. */
    if (!s->found.fault.message.len && !s->is_binary)
        s->found.fault = (struct syntax_fault){
            .message = STR("this model ends before its JSON is complete"),
            .help = STR("the file may have been cut short: restore it, or export it again")};
}

struct named_files gltf_names(struct arena *arena, media_read *read, void *source)
{
    struct scanner s = {arena, read, source, arena_bytes(arena, WINDOW_SIZE), .end = UINT64_MAX};
    struct str header = {s.window, read(source, 0, s.window, GLB_HEADER)};

    s.is_binary = str_starts(header, STR("glTF"));
    if (s.is_binary) {
        s.offset = GLB_HEADER;
        s.end = GLB_HEADER + little_endian(header, GLB_JSON_LENGTH_AT, 4);
    } else if (str_starts(header, UTF8_BOM)) {
        s.offset = UTF8_BOM.len;
    }
    while (has_more(&s) && is_blank(s.rest.ptr[0]))
        s.rest = str_trim_start(s.rest);
    /* A file that is no model at all is for the check of headers to report. */
    if (str_at(s.rest, 0) == '{' || conflict_marker_length(s.rest, "<"))
        scan(&s);
    buffer_free(&s.string);
    s.found.quoting = QUOTING_BACKSLASH;
    return s.found;
}
