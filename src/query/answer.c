#include "query/answer.h"

#include <inttypes.h>

#include "base/unicode.h"

struct str size_in_words(struct arena *arena, uint64_t bytes)
{
    static const char prefixes[] = "kMGTPE";
    const char *prefix = prefixes;
    double size = (double)bytes / 1000;

    if (bytes < 1000)
        return str_format(arena, "%" PRIu64 " B", bytes);
    for (; size >= 999.95; prefix++)
        size /= 1000;
    return str_format(arena, "%.1f %cB", size, *prefix);
}

void say(const struct question *q, enum paint color, struct str text)
{
    paint(q->out, q->has_color, color, text);
}

void say_size(const struct question *q, enum paint color, uint64_t bytes)
{
    struct str size = size_in_words(&q->web->arena, bytes);

    buffer_repeat(q->out, ' ', SIZE_COLUMNS - size.len);
    say(q, color, size);
}

void say_target(const struct question *q)
{
    const struct target *target = q->target;
    bool is_one_file = target->nodes.count == 1 && !target->is_id;

    buffer_add_char(q->out, '\'');
    say(q, PAINT_BOLD, is_one_file ? node_name(q->web, target->nodes.items[0]) : target->given);
    buffer_add_char(q->out, '\'');
}

const char *node_kind_name(const struct web_node *node)
{
    return node->entry ? kind_name(node->kind) : "missing";
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<';
}

/* A large graph has a million paths to write, which is too many for a tree of cJSON's. */
void add_json_text(struct buffer *out, struct str text)
{
    buffer_add_char(out, '"');
    while (text.len) {
        size_t plain = 0;

        while (plain < text.len && is_plain(text.ptr[plain]))
            plain++;
        buffer_add(out, str_slice(text, 0, plain));
        text = str_skip(text, plain);
        if (!text.len)
            break;
        int32_t code_point = utf8_take(&text);
        if (code_point > 0 && code_point < 0xA0)
            buffer_format(out, "\\u%04x", (unsigned)code_point);
        else
            utf8_add(out, code_point > 0 ? code_point : 0xFFFD);
    }
    buffer_add_char(out, '"');
}

void add_json_item(struct buffer *out)
{
    buffer_add(out, str_ends(buffer_str(out), STR("[")) ? STR("\n") : STR(",\n"));
}

void add_json_texts(struct buffer *out, const str_list *texts)
{
    buffer_add_char(out, '[');
    for (size_t i = 0; i < texts->count; i++) {
        add_json_item(out);
        add_json_text(out, texts->items[i]);
    }
    buffer_add_char(out, ']');
}

void add_json_place(struct buffer *out, const struct place *place)
{
    add_json_item(out);
    buffer_add(out, STR("{\"path\":"));
    add_json_text(out, place->shown_path);
    if (span_is_set(place->location.span))
        buffer_format(out, ",\"line\":%u,\"column\":%u", place->location.start.line,
                      place->location.start.column);
}

void begin_json(const struct question *q)
{
    buffer_add(q->out, STR("{\"version\":1"));
    if (!q->target)
        return;
    buffer_add(q->out, STR(",\n\"targets\":["));
    for (size_t i = 0; i < q->target->nodes.count; i++) {
        add_json_item(q->out);
        add_json_text(q->out, node_name(q->web, q->target->nodes.items[i]));
    }
    buffer_add_char(q->out, ']');
}
