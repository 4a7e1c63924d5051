/* Rooms, and the lists of items in them and in init.yaml (read_room, read_init_global_items). */
#include "engines/sosage/reading.h"

static const struct {
    const struct shape *shape;
    unsigned traits;    /* the shape's visits add more */
    bool needs_members; /* it is vague until its states or sources are read */
} kinds[SECTION_COUNT] = {
    [SECTION_ACTIONS] = {&sosage_action, TRAIT_ACTION},
    [SECTION_ANIMATIONS] = {&sosage_animation, TRAIT_ANIMATION | TRAIT_IMAGE | TRAIT_POSITION},
    [SECTION_CHARACTERS] = {&sosage_character, TRAIT_CHARACTER | TRAIT_POSITION},
    [SECTION_CODES] = {&sosage_code, TRAIT_ACTION | TRAIT_IMAGE | TRAIT_HOLDER | TRAIT_POSITION,
                       true},
    [SECTION_DIALOGS] = {&sosage_dialog, TRAIT_DIALOG},
    [SECTION_INTEGERS] = {&sosage_integer, TRAIT_INTEGER},
    [SECTION_MUSICS] = {&sosage_music, TRAIT_MUSIC, true},
    [SECTION_OBJECTS] = {&sosage_object, TRAIT_OBJECT | TRAIT_IMAGE | TRAIT_HOLDER | TRAIT_POSITION,
                         true},
    [SECTION_SCENERY] = {&sosage_scenery, TRAIT_IMAGE | TRAIT_POSITION},
    [SECTION_SOUNDS] = {&sosage_sound, TRAIT_SOUND},
    [SECTION_TEXTS] = {&sosage_text_item, 0},
    [SECTION_WINDOWS] = {&sosage_window, TRAIT_IMAGE | TRAIT_POSITION},
};

static void need_own_file(struct context *c, const struct node *id)
{
    static const struct site site = {
        .noun = "file",
        .missing = SEVERITY_WARNING,
        .wrong_case = SEVERITY_WARNING,
        .consequence = "so the game quits if this object is carried into another room",
        .help = "move the object to a file of its own in data/objects, and list it by name",
    };
    static const struct asset file = {"data/objects", ".yaml", &site};
    struct reference reference = sosage_file_reference(c, &file, id);

    emit_reference(c->r, &reference);
}

void sosage_read_item(const struct visit *from, enum section section, struct str id,
                      const struct node *id_node)
{
    struct context *c = context_of(from);
    struct item *item = ARENA_NEW(c->r->keep, struct item);

    *item = (struct item){
        .id = str_copy(c->r->keep, id),
        .span = node_mark(id_node),
        .section = section,
        .traits = kinds[section].traits,
        .is_vague = kinds[section].needs_members,
    };
    c->item = item;
    c->states = (struct map){0};
    schema_descend(from, kinds[section].shape, from->node, sosage_section_name(section));
    if (id.len)
        sosage_define(c, item_key(id), item->span, item->traits);
    if (item->is_carried && id_node)
        need_own_file(c, id_node);
    c->item = NULL;
}

static void read_listed(const struct visit *visit)
{
    struct context *c = context_of(visit);
    struct asset file = {str_concat(c->r->arena, STR("data/"), str_from(visit->key)).ptr, ".yaml",
                         &sosage_listing_site};
    struct reference reference = sosage_file_reference(c, &file, visit->node);

    emit_reference(c->r, &reference);
}

static void read_inline(const struct visit *visit)
{
    const struct node *id = node_get(visit->node, "id");

    context_of(visit)->notes->hides_items |= !node_string(id).len;
    sosage_read_item(visit, sosage_section_named(str_from(visit->key)), node_string(id), id);
}

/* To list a file twice only reads it twice. */
static void check_ids(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const char *noun = sosage_section_noun(sosage_section_named(str_from(visit->key)));
    struct map seen = {0};
    struct map listed = {0};

    for (size_t i = 0; visit->node->count > 1 && i < visit->node->count; i++) {
        const struct node *entry = node_item(visit->node, i);
        const struct node *id = node_is_scalar(entry) ? entry : node_get(entry, "id");

        if (!node_is_scalar(id))
            continue;
        bool is_listed_again = id == entry && !map_add(c->r->arena, &listed, id->text);
        sosage_expect_new(c, &seen, id, noun, is_listed_again ? SEVERITY_WARNING : SEVERITY_ERROR);
    }
}

static void check_global(const struct visit *visit)
{
    struct context *c = context_of(visit);

    c->notes->hides_items = true;
    sosage_reject(c, SEVERITY_ERROR, visit->node,
                  "move the item to a file of its own, and list it here by name",
                  "init.yaml can only list names in '%s', so the game quits at start-up",
                  visit->key);
}

static const struct shape inline_entry = {
    MAP_MEMBERS(NEED("id", &sosage_word)),
    .visit = read_inline,
};
static const struct shape entry = {
    .type = SHAPE_TEXT, .visit = read_listed, .otherwise = &inline_entry};
static const struct shape entries = {.type = SHAPE_LIST, .visit = check_ids, .item = &entry};

static const struct shape inline_global = {.visit = check_global};
static const struct shape global = {
    .type = SHAPE_TEXT, .visit = read_listed, .otherwise = &inline_global};
static const struct shape globals = {.type = SHAPE_LIST, .visit = check_ids, .item = &global};

#define SECTIONS(list)                                                                          \
    MAY("actions", list), MAY("animations", list), MAY("characters", list), MAY("codes", list), \
        MAY("dialogs", list), MAY("integers", list), MAY("musics", list), MAY("objects", list), \
        MAY("scenery", list), MAY("sounds", list), MAY("texts", list), MAY("windows", list)

const struct shape sosage_globals = {.fields = (const struct field[]){SECTIONS(&globals), {0}}};

static const struct asset background_file = {"images/backgrounds", ".png", &sosage_image_site};

static void read_background(const struct visit *visit)
{
    sosage_read_asset(visit);
    sosage_derive(context_of(visit), STR("background"), STR(""), node_mark(visit->node),
                  TRAIT_IMAGE | TRAIT_POSITION);
}

static void read_ground_map(const struct visit *visit)
{
    bool is_first_of_pair = node_item(visit->parent->node, 0) == visit->node;

    if (is_first_of_pair && str_is(visit->node->text, "null"))
        return;
    sosage_read_asset(visit);
    if (!str_ends(visit->node->text, STR("_map")))
        sosage_reject(context_of(visit), SEVERITY_WARNING, visit->node,
                      "rename the image so that its name ends in '_map'",
                      "the packager makes no walking graph for a ground map named '%.*s'",
                      STR_ARG(visit->node->text));
}

static const struct shape background = {
    .type = SHAPE_TEXT, .visit = read_background, .data = &background_file};
static const struct shape ground_map = {
    .type = SHAPE_TEXT, .visit = read_ground_map, .data = &background_file};
static const struct shape ground_maps = {TUPLE_MEMBERS(&ground_map, &ground_map),
                                         .otherwise = &ground_map};

static const struct field fields[] = {
    NEED("name", &sosage_quiet_text),
    MAY("background", &background),
    {"ground_map", &ground_map, .before = V1_3},
    {"ground_map", &ground_maps, .since = V1_3},
    SECTIONS(&entries),
    {0},
};
static const struct shape any_room = {.type = SHAPE_MAP, .fields = fields};

const struct shape sosage_room = {
    ONE_OF_MEMBERS({"ground_map", MAP_OF(ALL_OF(&any_room), NEED("front_z", &sosage_number),
                                         NEED("back_z", &sosage_number))},
                   {NULL, &any_room})};
