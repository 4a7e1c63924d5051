#include "syntax/yaml.h"

#include <yaml.h>

#include "base/map.h"
#include "base/unicode.h"

/* A node with what it would cost to walk: aliases share nodes, but a walk visits each use. */
struct measured {
    const struct node *node;
    unsigned values, height; /* so small that the whole is returned in registers */
};

struct builder {
    struct arena *arena;
    struct str text;
    yaml_parser_t parser;
    yaml_event_t event;
    bool is_ascii;
    size_t cursor_index, cursor_offset; /* libyaml counts code points; we need bytes */
    LIST(struct member) pending;        /* the members of every collection still open */
    struct map anchors;
    size_t values;
    struct yaml_stream result;
};

static size_t start_of_text(struct str text)
{
    return str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0;
}

static size_t offset_of(struct builder *b, yaml_mark_t mark)
{
    if (b->is_ascii)
        return mark.index < b->text.len ? mark.index : b->text.len;
    for (; b->cursor_index > mark.index && b->cursor_offset; b->cursor_index--)
        do
            b->cursor_offset--;
        while (b->cursor_offset && (b->text.ptr[b->cursor_offset] & 0xC0) == 0x80);
    for (; b->cursor_index < mark.index && b->cursor_offset < b->text.len; b->cursor_index++)
        do
            b->cursor_offset++;
        while ((str_at(b->text, b->cursor_offset) & 0xC0) == 0x80);
    return b->cursor_offset;
}

static struct span event_span(struct builder *b)
{
    size_t start = offset_of(b, b->event.start_mark);

    return span_of(start, offset_of(b, b->event.end_mark));
}

static const char *help_for(struct str text, size_t at, struct str problem)
{
    if (str_at(text, at) == '\t' || str_contains(problem, STR("tab character")))
        return "indent with spaces, not tabs";
    if (str_contains(problem, STR("UTF-8")) || str_contains(problem, STR("Unicode")))
        return "save the file as UTF-8";
    if (str_contains(problem, STR("control char")))
        return "remove the character, and save the file as UTF-8";
    if (str_contains(problem, STR("mapping values")))
        return "check the indentation, and put quotes around text that holds ': '";
    return "check the indentation, quotes and brackets here and on the lines above";
}

static void note_parser_fault(struct builder *b)
{
    const yaml_parser_t *parser = &b->parser;
    struct str problem = str_from(must_have((void *)parser->problem));
    struct str context = str_from(parser->context);
    /* Where something was opened says more than where the parser gave up on it. */
    bool is_unclosed = str_contains(problem, STR("end of stream")) ||
                       str_contains(problem, STR("expected ':'")) ||
                       str_contains(problem, STR("expected ','"));
    size_t at = parser->error == YAML_READER_ERROR
                    ? parser->problem_offset
                    : offset_of(b, is_unclosed ? parser->context_mark : parser->problem_mark);

    b->result.fault = (struct syntax_fault){
        .span = span_of(at, at + 1),
        .message = str_format(b->arena, "this is not valid YAML: %.*s%s%.*s", STR_ARG(problem),
                              context.len ? " " : "", STR_ARG(context)),
        .help = str_from(help_for(b->text, at, problem)),
    };
}

static bool has_failed(const struct builder *b)
{
    return b->result.fault.message.len;
}

static bool next_event(struct builder *b)
{
    yaml_event_delete(&b->event);
    if (!has_failed(b) && !yaml_parser_parse(&b->parser, &b->event))
        note_parser_fault(b);
    return !has_failed(b);
}

static struct measured take_alias(struct builder *b, unsigned depth)
{
    struct str name = str_from((const char *)b->event.data.alias.anchor);
    const struct measured *anchor = map_get(&b->anchors, name);
    struct span span = event_span(b);

    if (!span_is_set(b->result.first_alias))
        b->result.first_alias = span;
    if (!anchor) {
        b->result.fault = (struct syntax_fault){
            span, str_format(b->arena, "no anchor above is named '%.*s'", STR_ARG(name)),
            STR("if this is text, put it in quotes"), false};
        return (struct measured){0};
    }
    if (depth + anchor->height > DEEPEST_NESTING)
        b->result.fault = too_deep_at(b->arena, span);
    b->values += anchor->values;
    return *anchor;
}

static void fill_scalar(struct builder *b, struct node *node)
{
    struct str value = {(const char *)b->event.data.scalar.value, b->event.data.scalar.length};

    node->type = NODE_STRING;
    node->is_quoted = b->event.data.scalar.style == YAML_SINGLE_QUOTED_SCALAR_STYLE ||
                      b->event.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    node->text = str_copy(b->arena, value);
}

static struct measured take_node(struct builder *b, unsigned depth);

/* Returns the height of the collection. */
static unsigned fill_collection(struct builder *b, struct node *node, unsigned depth)
{
    size_t first = b->pending.count;
    const struct node *key = NULL;
    unsigned height = 0;

    node->type = b->event.type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    if (depth >= DEEPEST_NESTING)
        b->result.fault = too_deep_at(b->arena, node_mark(node));
    while (next_event(b) && b->event.type != YAML_MAPPING_END_EVENT &&
           b->event.type != YAML_SEQUENCE_END_EVENT) {
        struct measured child = take_node(b, depth + 1);

        if (child.height > height)
            height = child.height;
        if (node->type == NODE_MAP && !key) {
            key = child.node;
            continue;
        }
        LIST_ADD(b->arena, &b->pending, (struct member){key, child.node});
        key = NULL;
    }
    node->count = b->pending.count - first;
    if (node->count)
        node->members =
            arena_copy(b->arena, &b->pending.items[first], node->count, sizeof(struct member));
    b->pending.count = first;
    if (!has_failed(b))
        node->span.end = event_span(b).end;
    return height + 1;
}

/* Null if the node has none. */
static const char *anchor_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    if (event->type == YAML_MAPPING_START_EVENT)
        return (const char *)event->data.mapping_start.anchor;
    return (const char *)event->data.sequence_start.anchor;
}

static struct measured take_node(struct builder *b, unsigned depth)
{
    if (b->values > MOST_VALUES)
        b->result.fault = too_many_values(b->arena);
    if (b->event.type == YAML_ALIAS_EVENT)
        return take_alias(b, depth);

    const char *name = anchor_of(&b->event);
    struct str anchor = name ? str_copy(b->arena, str_from(name)) : STR("");
    struct node *node = ARENA_NEW(b->arena, struct node);
    struct measured made = {.node = node};
    size_t values_before = b->values++;

    node->span = event_span(b);
    if (b->event.type == YAML_SCALAR_EVENT)
        fill_scalar(b, node);
    else
        made.height = fill_collection(b, node, depth);
    made.values = (unsigned)(b->values - values_before);
    if (anchor.len)
        *map_place(b->arena, &b->anchors, anchor) = arena_copy(b->arena, &made, 1, sizeof made);
    return made;
}

struct yaml_stream yaml_parse(struct arena *arena, struct str text)
{
    struct builder b = {
        .arena = arena,
        .text = text,
        .is_ascii = is_ascii(text),
        .cursor_offset = start_of_text(text),
    };
    struct node *documents = ARENA_NEW(arena, struct node);

    must_have(yaml_parser_initialize(&b.parser) ? &b : NULL);
    yaml_parser_set_input_string(&b.parser, (const unsigned char *)(text.len ? text.ptr : ""),
                                 text.len);
    while (next_event(&b) && b.event.type != YAML_STREAM_END_EVENT) {
        if (b.event.type != YAML_DOCUMENT_START_EVENT || !next_event(&b))
            continue;
        const struct node *root = take_node(&b, 0).node;
        LIST_ADD(arena, &b.pending, (struct member){NULL, root});
    }
    yaml_event_delete(&b.event);
    yaml_parser_delete(&b.parser);
    *documents = (struct node){NODE_LIST, .members = b.pending.items, .count = b.pending.count};
    b.result.documents = has_failed(&b) ? NULL : documents;
    return b.result;
}

/* Turns into spaces the tabs at the start of a line that only separate, and indent nothing. */
static void replace_separating_tabs(char *line, size_t length)
{
    struct str text = {line, length};
    struct str content = str_trim_start(text);
    size_t start = 0;

    if (content.len && content.ptr[0] != '#') {
        /* A tab may follow the spaces that indent a value, but must not indent a key or item. */
        while (line[start] == ' ')
            start++;
        bool is_item = is_one_of(content.ptr[0], "-?:") && is_blank(str_at(content, 1));
        if (is_item ? line + start != content.ptr : !start || str_contains(content, STR(":")))
            return;
    }
    for (size_t i = start; i < length; i++) {
        if (line[i] == '\t')
            line[i] = ' ';
        else if (line[i] != ' ' && !(is_one_of(line[i], "-?:") && is_blank(str_at(text, i + 1))))
            break;
    }
}

struct yaml_stream yaml_parse_with_tabs(struct arena *arena, struct str text)
{
    struct yaml_stream stream = yaml_parse(arena, text);

    if (stream.documents || str_at(text, stream.fault.span.start) != '\t')
        return stream;
    char *copy = arena_copy(arena, text.ptr, text.len, 1);
    for (struct str rest = str_skip(text, start_of_text(text)); rest.len;) {
        char *line = copy + text.len - rest.len;

        replace_separating_tabs(line, str_split(&rest, '\n').len);
    }
    return yaml_parse(arena, (struct str){copy, text.len});
}

bool yaml_is_null(const struct node *node)
{
    return node_is(node, NODE_STRING) && !node->is_quoted && !node->is_xml &&
           (!node->text.len || str_among(node->text, "~ null Null NULL"));
}
