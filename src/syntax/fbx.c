/*
 * A file is a tree of records. Each starts with the offset of its end, so most of the file can be
 * stepped over. Then come its name, its properties and its children.
 */
#include "syntax/fbx.h"

#include "base/bytes.h"
#include "base/map.h"

#define MAGIC STR("Kaydara FBX Binary  \0\x1a\0")

enum {
    FIRST_RECORD = 27,
    FIRST_VERSION = 7000,
    FIRST_WIDE_VERSION = 7500, /* whose offsets have 8 bytes */
    WINDOW_SIZE = 16 << 10,
    RECORD_HEAD = 1024, /* the part of a record that is looked at */
    MOST_RECORDS = 1000000,
    MOST_NAMES = 100000
};

struct parser {
    struct arena *keep, *scratch;
    media_read *read;
    void *source;
    char *room;
    struct str window;
    uint64_t window_offset;
    size_t word_size, record_count;
    bool has_failed;
    uint64_t declared_count; /* of nodes and materials */
    struct index nodes_by_id;
    struct fbx_scene scene;
};

/* Its slices last until the next record is read. */
struct record {
    struct str name, properties;
    uint64_t children, end;
};

static struct str bytes_at(struct parser *p, uint64_t offset)
{
    bool is_last_window = p->window.len && p->window.len < WINDOW_SIZE;

    if (offset < p->window_offset || offset - p->window_offset > p->window.len ||
        (offset - p->window_offset + RECORD_HEAD > p->window.len && !is_last_window)) {
        p->window = (struct str){p->room, p->read(p->source, offset, p->room, WINDOW_SIZE)};
        p->window_offset = offset;
    }
    return str_slice(str_skip(p->window, (size_t)(offset - p->window_offset)), 0, RECORD_HEAD);
}

/* Reads the record at `*at`, and moves past it. False at the end of a list. */
static bool next_record(struct parser *p, uint64_t *at, uint64_t limit, struct record *record)
{
    if (p->has_failed || *at >= limit)
        return false;
    struct str bytes = bytes_at(p, *at);
    size_t name_at = 3 * p->word_size + 1;
    size_t properties_at = name_at + (size_t)little_endian(bytes, name_at - 1, 1);
    uint64_t end = little_endian(bytes, 0, p->word_size);
    uint64_t size = little_endian(bytes, 2 * p->word_size, p->word_size);

    p->has_failed =
        bytes.len < name_at || p->record_count++ > MOST_RECORDS ||
        (end && (end > limit || end < *at + properties_at || size > end - *at - properties_at));
    if (p->has_failed || !end)
        return false;
    *record = (struct record){
        .name = str_slice(bytes, name_at, properties_at),
        .properties = str_slice(str_skip(bytes, properties_at), 0, (size_t)size),
        .children = *at + properties_at + size,
        .end = end,
    };
    *at = end;
    return true;
}

/* A property starts with a letter for its type: I and L are numbers, and S is a string. */
static struct str take_value(struct parser *p, struct str *properties, char type, uint64_t size)
{
    struct str value = str_slice(*properties, 1, 1 + (size_t)size);

    p->has_failed |= str_at(*properties, 0) != type || value.len != size;
    *properties = str_skip(*properties, 1 + value.len);
    return value;
}

static uint64_t take_id(struct parser *p, struct str *properties)
{
    return little_endian(take_value(p, properties, 'L', 8), 0, 8);
}

static struct str take_string(struct parser *p, struct str *properties)
{
    return str_skip(take_value(p, properties, 'S', 4 + little_endian(*properties, 1, 4)), 4);
}

/* An object's name is followed by a NUL and its class. */
static struct str take_name(struct parser *p, struct str *properties)
{
    struct str name = take_string(p, properties);

    p->has_failed |=
        p->scene.nodes.count + p->scene.materials.count + p->scene.takes.count >= MOST_NAMES;
    return str_copy(p->keep, str_split(&name, '\0'));
}

static void read_definitions(struct parser *p, struct record section)
{
    struct record type;
    struct record count;

    while (next_record(p, &section.children, section.end, &type))
        if (str_is(type.name, "ObjectType") &&
            str_among(take_string(p, &type.properties), "Model Material") &&
            next_record(p, &type.children, type.end, &count) && str_is(count.name, "Count"))
            p->declared_count += little_endian(take_value(p, &count.properties, 'I', 4), 0, 4);
}

static void add_node(struct parser *p, struct str properties)
{
    struct fbx_node *node = ARENA_NEW(p->keep, struct fbx_node);

    *index_place(p->scratch, &p->nodes_by_id, hash_number(take_id(p, &properties)), NULL, NULL) =
        node;
    node->name = take_name(p, &properties);
    node->is_mesh = str_is(take_string(p, &properties), "Mesh");
    LIST_ADD(p->keep, &p->scene.nodes, node);
}

/* Exporters write the curves last, and those can be most of the file. */
static void read_objects(struct parser *p, struct record section)
{
    struct record object;

    while (next_record(p, &section.children, section.end, &object)) {
        if (str_is(object.name, "Model")) {
            add_node(p, object.properties);
        } else if (str_is(object.name, "Material")) {
            take_id(p, &object.properties);
            struct str name = take_name(p, &object.properties);
            LIST_ADD(p->keep, &p->scene.materials, name);
        } else if (str_is(object.name, "AnimationCurve") && p->declared_count &&
                   p->declared_count == p->scene.nodes.count + p->scene.materials.count) {
            return;
        }
    }
}

/* A bone is connected to its skin too, so only a node or the scene, which is 0, is a parent. */
static void read_connections(struct parser *p, struct record section)
{
    struct record connection;
    struct index placed = {0};

    while (placed.count < p->scene.nodes.count &&
           next_record(p, &section.children, section.end, &connection)) {
        if (!str_is(take_string(p, &connection.properties), "OO"))
            continue;
        uint64_t id = take_id(p, &connection.properties);
        uint64_t parent_id = take_id(p, &connection.properties);
        struct fbx_node *node = index_get(&p->nodes_by_id, hash_number(id), NULL, NULL);
        const struct fbx_node *parent =
            index_get(&p->nodes_by_id, hash_number(parent_id), NULL, NULL);

        if (node && (parent || !parent_id) && index_add(p->scratch, &placed, hash_number(id)))
            node->parent = parent;
    }
}

static void read_takes(struct parser *p, struct record section)
{
    struct record take;

    while (next_record(p, &section.children, section.end, &take)) {
        if (!str_is(take.name, "Take"))
            continue;
        struct str name = take_name(p, &take.properties);
        LIST_ADD(p->keep, &p->scene.takes, name);
    }
}

const struct fbx_scene *fbx_read(struct arena *keep, struct arena *scratch, media_read *read,
                                 void *source)
{
    struct parser p = {keep, scratch, read, source, arena_bytes(scratch, WINDOW_SIZE)};
    struct str head = bytes_at(&p, 0);
    uint64_t version = little_endian(head, MAGIC.len, 4);
    struct record section;

    if (!str_starts(head, MAGIC) || version < FIRST_VERSION)
        return NULL;
    p.word_size = version < FIRST_WIDE_VERSION ? 4 : 8;
    for (uint64_t at = FIRST_RECORD; next_record(&p, &at, INT64_MAX, &section);) {
        if (str_is(section.name, "Definitions"))
            read_definitions(&p, section);
        else if (str_is(section.name, "Objects"))
            read_objects(&p, section);
        else if (str_is(section.name, "Connections"))
            read_connections(&p, section);
        else if (str_is(section.name, "Takes"))
            read_takes(&p, section);
    }
    return p.has_failed || !p.scene.nodes.count ? NULL
                                                : arena_copy(keep, &p.scene, 1, sizeof p.scene);
}
