/*
 * The cells of a tile map against its TileSet, after tile_map_layer.cpp. A cell holds only the
 * numbers of its tile, so the editor leaves it behind when that tile goes, and the game draws
 * nothing there and says nothing.
 */
#include <inttypes.h>

#include "base/base64.h"
#include "base/bytes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/resource.h"
#include "engines/godot/scene_tree.h"

enum {
    CELL_BYTES = 12,
    HEADER_BYTES = 2,         /* of a TileMapLayer's data: the number of its format, which is 0 */
    NO_SOURCE = 0xFFFF,       /* an erased cell */
    ALTERNATIVE_MASK = 0xFFF, /* the bits above flip the tile */
    ID_MASK = 0x1FFFFFFF      /* in Godot 3, the three bits above flip the tile */
};

static const struct site painted = {.missing = SEVERITY_WARNING};

struct tile_source {
    struct index tiles; /* by coordinates_of */
    bool holds_scenes;
};

/* In Godot 3 each tile is a source of its own. */
struct tile_set {
    struct index sources; /* by number: a struct tile_source, or `any_tile` */
    bool is_open;         /* it has proxies or a script, or is converted as it loads */
};

static const struct tile_source any_tile;

/* The `tile_set` property of a node. */
struct tile_set_use {
    const struct tile_set *built_in;
    int32_t reference; /* as for an instance */
};

struct painted_tile {
    uint64_t coordinates; /* see coordinates_of */
    uint32_t cell_count;
};

/* The cells of one layer that take their tiles from one source: the `detail` of a reference. */
struct painted_source {
    struct str node;
    uint32_t number;
    LIST(struct painted_tile *) tiles;
};

static struct tile_set *tile_set_in_hand(struct resource *resource)
{
    struct tile_set **place =
        resource->internal ? &resource->internal->tile_set : &godot_facts(resource->r)->tile_set;

    return *place = *place ? *place : ARENA_NEW(resource->r->keep, struct tile_set);
}

static void read_tile_set(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    struct reader *r = resource->r;
    struct tile_set *set = tile_set_in_hand(resource);
    struct str key = s->name;
    bool is_source = str_take_prefix(&key, STR("sources/"));
    int64_t number;

    set->is_open |= str_starts(key, STR("tile_proxies/")) || str_is(key, "script");
    if (!str_to_int(str_split(&key, '/'), &number))
        return;
    set->is_open |= is_source != (godot_settings(r)->major >= 4);
    const struct declaration *atlas = is_source ? resource_declaration(resource, s->value) : NULL;
    *index_place(r->keep, &set->sources, hash_number((uint64_t)number), NULL, NULL) =
        (void *)(atlas && atlas->tiles ? atlas->tiles : &any_tile);
}

/* As a cell has them: 16 bits each, from the lowest. */
static uint64_t coordinates_of(int64_t x, int64_t y, int64_t alternative)
{
    return (uint64_t)(uint16_t)alternative << 32 | (uint64_t)(uint16_t)y << 16 | (uint16_t)x;
}

static void add_tile(struct resource *resource, struct declaration *source, uint64_t coordinates)
{
    struct arena *keep = resource->r->keep;

    if (!source->tiles)
        source->tiles = ARENA_NEW(keep, struct tile_source);
    index_add(keep, &source->tiles->tiles, hash_number(coordinates));
}

/* Any key that starts with "X:Y/" makes that tile, and "X:Y/N" also its alternative N. */
static void read_atlas(struct resource *resource, struct declaration *atlas)
{
    struct str rest = resource->text.statement.name;
    int64_t x;
    int64_t y;
    int64_t alternative;

    if (!str_to_int(str_split(&rest, ':'), &x) || !str_to_int(str_split(&rest, '/'), &y))
        return;
    add_tile(resource, atlas, coordinates_of(x, y, 0));
    if (str_to_int(str_split(&rest, '/'), &alternative))
        add_tile(resource, atlas, coordinates_of(x, y, alternative));
}

/* A scene is an alternative of the only tile that its collection has. */
static void read_scene_collection(struct resource *resource, struct declaration *collection)
{
    struct str rest = resource->text.statement.name;
    int64_t number;

    if (!str_take_prefix(&rest, STR("scenes/")) || !str_to_int(str_split(&rest, '/'), &number))
        return;
    add_tile(resource, collection, coordinates_of(0, 0, number));
    collection->tiles->holds_scenes = true;
}

void tiles_read_resource(struct resource *resource)
{
    if (str_is(resource->class_name, "TileSet"))
        read_tile_set(resource);
    else if (str_is(resource->class_name, "TileSetAtlasSource") && resource->internal)
        read_atlas(resource, resource->internal);
    else if (str_is(resource->class_name, "TileSetScenesCollectionSource") && resource->internal)
        read_scene_collection(resource, resource->internal);
}

/* The cells of one property, while they are counted. */
struct layer {
    struct reader *r;
    struct str node;
    struct index sources, tiles;
    LIST(struct painted_source *) in_order;
};

static struct painted_source *source_numbered(struct layer *layer, uint32_t number)
{
    struct reader *r = layer->r;
    void **place = index_place(r->arena, &layer->sources, hash_number(number), NULL, NULL);

    if (!*place) {
        *place = arena_copy(r->keep, &(struct painted_source){layer->node, number}, 1,
                            sizeof(struct painted_source));
        LIST_ADD(r->arena, &layer->in_order, *place);
    }
    return *place;
}

static struct painted_tile *tile_at(struct layer *layer, uint32_t source, uint64_t coordinates)
{
    struct reader *r = layer->r;
    void **place =
        index_place(r->arena, &layer->tiles, hash_number(coordinates << 16 ^ source), NULL, NULL);
    struct painted_tile *tile = *place;

    if (!tile) {
        struct painted_source *painted_source = source_numbered(layer, source);

        tile = *place = ARENA_NEW(r->keep, struct painted_tile);
        tile->coordinates = coordinates;
        LIST_ADD(r->keep, &painted_source->tiles, tile);
    }
    return tile;
}

/*
 * A cell has its place in four bytes. In Godot 4, two bytes each for source, x, y and alternative
 * follow.
 */
static void count_cells(struct layer *layer, struct str bytes)
{
    bool has_sources = godot_settings(layer->r)->major >= 4;
    struct painted_tile *tile = NULL;
    uint64_t last = 0;

    for (size_t at = 0; at + CELL_BYTES <= bytes.len; at += CELL_BYTES) {
        uint64_t cell = little_endian(bytes, at + 4, 8);

        if (has_sources && (uint16_t)cell == NO_SOURCE)
            continue;
        /* Most cells are like the one before. */
        if (!tile || cell != last)
            tile = has_sources ? tile_at(layer, (uint16_t)cell,
                                         cell >> 16 & coordinates_of(-1, -1, ALTERNATIVE_MASK))
                               : tile_at(layer, cell & ID_MASK, 0);
        last = cell;
        tile->cell_count++;
    }
}

/* A packed array as the engine holds it. Empty if an item is no whole number. */
static struct str bytes_of_numbers(struct arena *arena, struct str numbers, size_t item_bytes)
{
    char *bytes = arena_bytes(arena, (numbers.len / 2 + 1) * item_bytes);
    size_t length = 0;

    /* The parser has seen to it that commas stand between the numbers. */
    for (size_t at = 0; at < numbers.len; at++) {
        if (is_blank(numbers.ptr[at]) || numbers.ptr[at] == ',')
            continue;
        bool is_negative = numbers.ptr[at] == '-';
        uint32_t magnitude = 0;

        for (at += is_negative; is_digit(str_at(numbers, at)); at++)
            magnitude = magnitude * 10 + (uint32_t)(numbers.ptr[at] - '0');
        if (at < numbers.len && numbers.ptr[at] != ',' && !is_blank(numbers.ptr[at]))
            return STR("");
        for (size_t i = 0; i < item_bytes; i++)
            bytes[length++] = (char)((is_negative ? -magnitude : magnitude) >> 8 * i);
    }
    return (struct str){bytes, length};
}

/* Empty unless the present property holds cells, in a format that we know. */
static struct str cells_in_hand(const struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    struct arena *arena = resource->r->arena;
    struct str numbers = s->value.type == VALUE_NUMBERS ? s->value.text : STR("");

    if (str_ends(s->name, STR("tile_data")) && resource->has_known_cell_format)
        return bytes_of_numbers(arena, numbers, sizeof(int32_t));
    if (!str_is(s->name, "tile_map_data"))
        return STR("");
    struct str bytes = s->leaves.count ? base64_decode(arena, s->leaves.items[0].text)
                                       : bytes_of_numbers(arena, numbers, 1);
    return str_at(bytes, 0) || str_at(bytes, 1) ? STR("") : str_skip(bytes, HEADER_BYTES);
}

static void refer_to_sources(struct reader *r, struct str node, struct str cells, struct span span)
{
    struct layer layer = {r, str_copy(r->keep, node)};

    count_cells(&layer, cells);
    for (size_t i = 0; i < layer.in_order.count; i++) {
        const struct painted_source *source = layer.in_order.items[i];
        struct str name = str_format(r->arena, "%.*s:%" PRIu32, STR_ARG(node), source->number);

        emit_reference(r, &(struct reference){.site = &painted,
                                              .key = {&godot_tiles, r->path, name},
                                              .span = span,
                                              .detail = source});
    }
}

void tiles_read_node(struct resource *resource, struct scene_node *node)
{
    const struct statement *s = &resource->text.statement;
    struct reader *r = resource->r;
    struct str cells = cells_in_hand(resource);

    if (cells.len) {
        refer_to_sources(r, node->path, cells, s->span);
    } else if (str_is(s->name, "format")) {
        resource->has_known_cell_format =
            str_is(s->value.text, godot_settings(r)->major < 4 ? "1" : "2");
    } else if (str_is(s->name, "tile_set")) {
        const struct declaration *declared = resource_declaration(resource, s->value);
        struct tile_set_use use = {declared ? declared->tile_set : NULL,
                                   declared ? declared->reference : UNSEEN_INSTANCE};

        node->tile_set = arena_copy(r->keep, &use, 1, sizeof use);
    }
}

struct loss {
    bool is_of_source, is_of_scene;
    uint64_t first_coordinates;
    size_t tile_count, cell_count;
};

static struct loss loss_in(const struct tile_set *set, const struct painted_source *source)
{
    const struct tile_source *known =
        index_get(&set->sources, hash_number(source->number), NULL, NULL);
    struct loss loss = {!known, known && known->holds_scenes};

    for (size_t i = 0; known != &any_tile && i < source->tiles.count; i++) {
        const struct painted_tile *tile = source->tiles.items[i];

        if (known && index_has(&known->tiles, hash_number(tile->coordinates)))
            continue;
        if (!loss.tile_count++)
            loss.first_coordinates = tile->coordinates;
        loss.cell_count += tile->cell_count;
    }
    return loss;
}

static struct str tile_in_words(struct arena *arena, struct loss loss)
{
    uint64_t coordinates = loss.first_coordinates;
    struct str tile =
        str_format(arena, "tile (%d, %d)", (uint16_t)coordinates, (uint16_t)(coordinates >> 16));
    uint16_t alternative = (uint16_t)(coordinates >> 32);

    if (loss.is_of_scene)
        return str_format(arena, "scene %d", alternative);
    return alternative ? str_format(arena, "alternative %d of %s", alternative, tile.ptr) : tile;
}

static struct explanation explain(const struct view *view, const struct link *link,
                                  struct loss loss)
{
    const struct godot_settings *settings = view->settings;
    const struct painted_source *source = link->reference->detail;
    struct str node = scene_node_label(godot_facts_of(view, link->from)->scene, source->node);
    struct str lost = str_format(view->arena, "%s %" PRIu32,
                                 settings->major < 4 ? "tile" : "source", source->number);

    if (!loss.is_of_source)
        lost = str_format(view->arena, "%s%s of %s", tile_in_words(view->arena, loss).ptr,
                          loss.tile_count > 1 ? " and others" : "", lost.ptr);
    return (struct explanation){
        .message = str_format(view->arena, "the TileSet of '%.*s' lacks %s, so %zu %s not drawn",
                              STR_ARG(node), lost.ptr, loss.cell_count,
                              loss.cell_count == 1 ? "cell is" : "cells are"),
        .help = STR("restore it in the TileSet under that number, or paint or erase those cells"),
        .has_known_cause = true,
    };
}

static struct resolution resolve_source(const struct view *view, const struct link *link)
{
    const struct painted_source *source = link->reference->detail;
    struct scene_tree *tree = scenes_of(view);

    scenes_begin(tree);
    struct found_node found = scenes_find_node(tree, (struct node_place){link->from, source->node});
    const struct tile_set_use *use = found.tiled.use;
    const struct file *file = use && use->reference >= 0
                                  ? scenes_index(tree, found.tiled.scene)->links[use->reference].to
                                  : NULL;
    const struct tile_set *set =
        use && use->built_in ? use->built_in : godot_facts_of(view, file)->tile_set;

    if (!set || set->is_open)
        return (struct resolution){LINK_PROVIDED};
    struct loss loss = loss_in(set, source);
    if (!loss.cell_count)
        return (struct resolution){LINK_FOUND};
    struct explanation why = explain(view, link, loss);
    if (file)
        why.related[0] = (struct related){file->entry->path, WHOLE_FILE, STR("the TileSet")};
    return project_effects(tree, true) & CHANGES_TILE_SETS
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

/* A key's scope is a scene's file, and its text is "NODE:SOURCE". Nothing defines one. */
const struct space godot_tiles = {
    .noun = "tile",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .is_opaque = true,
    .resolve = resolve_source,
    .resolves_last = true,
};
