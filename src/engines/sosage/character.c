/* Characters (read_character, read_character_skin). */
#include "engines/sosage/reading.h"

static const struct shape image = {ASSET_MEMBERS("images/characters", ".png", &sosage_image_site)};

static void read_poses(const struct visit *visit)
{
    struct context *c = context_of(visit);
    size_t at_rest = 0;

    c->item->is_vague = !visit->node->count;
    for (size_t i = 0; i < visit->node->count; i++) {
        const struct node *pose = node_item(visit->node, i);

        at_rest += str_among(node_string(pose), "default idle");
        sosage_define(c, (struct key){&sosage_poses, c->item->id, node_string(pose)},
                      node_mark(pose), TRAIT_POSE | TRAIT_NAME);
    }
    /* Animation.cpp draws poses at random until it gets another one. */
    if (str_is(node_string(node_item(visit->node, 0)), "transition") && at_rest < 2)
        sosage_reject(c, SEVERITY_ERROR, node_item(visit->node, 0),
                      "list both 'default' and 'idle', or do not start with 'transition'",
                      "poses that start with 'transition' need two to rest in, or the game hangs");
}

static void read_walk(const struct visit *visit)
{
    context_of(visit)->item->traits |= TRAIT_WALKS;
}

static const struct shape poses = {.type = SHAPE_LIST, .least_items = 1, .visit = read_poses};
static const struct shape three_positions = {.type = SHAPE_LIST, .least_items = 3};
static const struct shape part = {
    MAP_MEMBERS(NEED("skin", &image), NEED("dx_right", &sosage_number),
                NEED("dx_left", &sosage_number), NEED("dy", &sosage_number))};
static const struct shape head = {
    MAP_MEMBERS(ALL_OF(&part), {"positions", &three_positions, SEVERITY_ERROR, .before = V1_3},
                {"positions", LIST_OF(NULL), SEVERITY_ERROR, .since = V1_3})};
static const struct shape walk = {MAP_MEMBERS(NEED("skin", &image), MAY("steps", &sosage_number)),
                                  .visit = read_walk};

static const struct shape skin = {MAP_MEMBERS(
    NEED("mouth", MAP_OF(ALL_OF(&part), MAY("size", &sosage_number))), NEED("head", &head),
    NEED("idle", MAP_OF(NEED("skin", &image), NEED("positions", &poses))), MAY("walk", &walk),
    MAY("head_move_radius", &sosage_number))};

static void add_body(const struct visit *visit)
{
    static const struct str parts[] = {STR_INIT("_head"), STR_INIT("_body"), STR_INIT("_mouth")};
    struct context *c = context_of(visit);

    c->item->traits |= TRAIT_BODY | TRAIT_IMAGE;
    c->item->is_vague = true;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        sosage_derive(c, c->item->id, parts[i], c->item->span,
                      TRAIT_ANIMATION | TRAIT_IMAGE | TRAIT_POSITION);
}

/* The name stands on the label, and nowhere else. */
static void read_name(const struct visit *visit)
{
    sosage_refer_to_line(context_of(visit), visit->node,
                         visit->walk->version >= V1_3 && node_get(visit->parent->node, "label"));
}

static const struct shape name = {.type = SHAPE_TEXT, .visit = read_name};
static const struct shape states = {
    .type = SHAPE_LIST, .least_items = 1, .visit = sosage_read_states, .item = &sosage_word};

static const struct shape any_character = {MAP_MEMBERS(
    NEED("name", &name), NEED("color", &sosage_color), NEED("coordinates", &sosage_point))};

static const struct shape first_character = {
    MAP_MEMBERS(ALL_OF(&any_character), NEED("looking_right", &sosage_boolean), ALL_OF(&skin)),
    .visit = add_body,
};

static const struct shape bodiless = {MAP_MEMBERS(
    ALL_OF(&any_character), MAY("label", &sosage_point), MAY("view", &sosage_point),
    MAY("states", &states), MAY("no_interact", &sosage_anything),
    MAY("uses_secondary_ground_map", &sosage_boolean), ALL_OF(&sosage_verbs), MAY("skin", &skin))};
static const struct shape embodied = {
    MAP_MEMBERS(ALL_OF(&bodiless), NEED("looking_right", &sosage_boolean)),
    .visit = add_body,
};

/* `control` moves characters between these two states, so every character has them. */
static void add_states(struct context *c)
{
    static const struct str built_in[] = {STR_INIT("default"), STR_INIT("player")};

    c->item->traits |= TRAIT_HOLDER;
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (!map_get(&c->states, built_in[i]))
            sosage_derive_key(c, (struct key){&sosage_states, c->item->id, built_in[i]},
                              c->item->span, TRAIT_NAME);
}

static void read_character(const struct visit *visit)
{
    if (visit->walk->version < V1_3) {
        schema_descend(visit, &first_character, visit->node, visit->key);
        return;
    }
    schema_descend(visit, node_get(visit->node, "skin") ? &embodied : &bodiless, visit->node,
                   visit->key);
    add_states(context_of(visit));
}

const struct shape sosage_character = {.visit = read_character};
