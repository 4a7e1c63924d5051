/*
 * The files that a document in Unity's binary format refers to. Its metadata lists their GUIDs,
 * after the tables of its types and objects. Which object uses each is not worked out.
 */
#include "base/bytes.h"
#include "engines/unity/document_reader.h"

/* Each is the first version of the format that has the feature. */
enum format {
    FORMAT_OF_UNITY_5 = 15,
    FORMAT_STRIPPED_TYPES = 16,
    FORMAT_SCRIPTS_IN_TYPES = 17,
    FORMAT_LONG_NODES = 19,
    FORMAT_TYPE_DEPENDENCIES = 21,
    FORMAT_LARGE_FILES = 22,
    FORMAT_LATEST = 22
};

enum {
    HEADER_BYTES = 20,
    LARGE_HEADER_BYTES = 48,
    HASH_BYTES = 16,
    SCRIPT_BYTES = 12
};

struct metadata {
    struct str rest;
    size_t size;
    uint64_t format;
    bool has_failed, has_terrain, has_lighting;
};

static struct str take(struct metadata *m, uint64_t size)
{
    m->has_failed |= size > m->rest.len;
    struct str taken = str_slice(m->rest, 0, m->has_failed ? 0 : (size_t)size);

    m->rest = str_skip(m->rest, taken.len);
    return taken;
}

static uint64_t take_number(struct metadata *m, size_t size)
{
    return little_endian(take(m, size), 0, size);
}

static void skip_string(struct metadata *m)
{
    size_t end = str_find_char(m->rest, 0, '\0');

    take(m, end == NOT_FOUND ? UINT64_MAX : end + 1);
}

static void align(struct metadata *m)
{
    take(m, (m->rest.len - m->size) % 4);
}

static void read_type(struct metadata *m, bool has_tree)
{
    int32_t class_id = (int32_t)take_number(m, 4);
    bool is_script =
        m->format < FORMAT_STRIPPED_TYPES ? class_id < 0 : class_id == CLASS_MONO_BEHAVIOUR;

    m->has_terrain |= class_id == CLASS_TERRAIN_DATA;
    m->has_lighting |= class_id == CLASS_LIGHTING_DATA;
    take(m, m->format >= FORMAT_STRIPPED_TYPES ? 1 : 0);
    take(m, m->format >= FORMAT_SCRIPTS_IN_TYPES ? 2 : 0);
    take(m, is_script ? 2 * HASH_BYTES : HASH_BYTES);
    if (!has_tree)
        return;
    uint64_t nodes = take_number(m, 4);
    uint64_t strings = take_number(m, 4);
    take(m, nodes * (m->format >= FORMAT_LONG_NODES ? 32 : 24) + strings);
    if (m->format >= FORMAT_TYPE_DEPENDENCIES)
        take(m, take_number(m, 4) * 4);
}

/* An object has an id, a place, a size and a type. Older formats add its class and some flags. */
static uint64_t size_of_object(uint64_t format)
{
    if (format >= FORMAT_SCRIPTS_IN_TYPES)
        return format >= FORMAT_LARGE_FILES ? 24 : 20;
    return format >= FORMAT_STRIPPED_TYPES ? 23 : 25;
}

static void skip_table(struct metadata *m, uint64_t row_size)
{
    for (uint64_t count = take_number(m, 4); count && !m->has_failed; count--) {
        align(m);
        take(m, row_size);
    }
}

/* The text form has the two halves of each byte the other way round. */
static struct str guid_text(struct arena *arena, struct str bytes)
{
    static const char digits[] = "0123456789abcdef";
    char *text = arena_bytes(arena, 2 * bytes.len);

    for (size_t i = 0; i < bytes.len; i++) {
        text[2 * i] = digits[(unsigned char)bytes.ptr[i] & 0xF];
        text[2 * i + 1] = digits[(unsigned char)bytes.ptr[i] >> 4];
    }
    return (struct str){text, 2 * bytes.len};
}

static str_list read_guids(struct arena *arena, struct metadata *m)
{
    str_list guids = {0};

    skip_string(m); /* the editor's version */
    take(m, 4);     /* the platform */
    bool has_trees = take_number(m, 1) != 0;
    for (uint64_t count = take_number(m, 4); count && !m->has_failed; count--)
        read_type(m, has_trees);
    skip_table(m, size_of_object(m->format));
    skip_table(m, SCRIPT_BYTES);
    for (uint64_t count = take_number(m, 4); count && !m->has_failed; count--) {
        skip_string(m);
        LIST_ADD(arena, &guids, guid_text(arena, take(m, GUID_LENGTH / 2)));
        take(m, 4); /* whether the file is imported */
        skip_string(m);
    }
    return guids;
}

void unity_read_binary_document(struct reader *r, struct content *content, struct str head)
{
    uint64_t format = big_endian(head, 8, 4);
    bool is_large = format >= FORMAT_LARGE_FILES;
    uint64_t size = big_endian(head, is_large ? HEADER_BYTES : 0, 4);
    bool is_big_endian = str_at(head, 16) != 0;

    if (format < FORMAT_OF_UNITY_5 || format > FORMAT_LATEST || is_big_endian ||
        size > LARGEST_TEXT || size > content_size(content))
        return;
    char *bytes = arena_bytes(r->arena, (size_t)size);
    size_t length =
        content_read(content, is_large ? LARGE_HEADER_BYTES : HEADER_BYTES, bytes, (size_t)size);
    struct metadata m = {{bytes, length}, length, format};
    str_list guids = read_guids(r->arena, &m);

    /* Lighting data names the scene that it was baked in, which its users do not need. */
    if (m.has_failed || m.has_lighting)
        return;
    /* A terrain holds no leftovers, only its layers, trees and details. */
    for (size_t i = 0; i < guids.count; i++)
        unity_emit_guid(r, m.has_terrain ? &unity_drawn_site : &unity_soft_site, guids.items[i],
                        WHOLE_FILE);
}
