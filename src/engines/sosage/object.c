/* Objects, and the verbs that they share with characters (read_object, read_object_action). */
#include "engines/sosage/reading.h"

/* Verbs */

static const struct sense own_state = {
    .type = SENSE_MEMBER,
    .space = &sosage_states,
    .traits = TRAIT_NAME,
    .reach = REACH_VISITED,
    .severity = SEVERITY_WARNING,
    .consequence = "this is never offered",
};
static const struct sense used_object = {
    .type = SENSE_NAME,
    .space = &sosage_items,
    .traits = TRAIT_OBJECT,
    .reach = REACH_VISITED,
    .severity = SEVERITY_WARNING,
    .consequence = "this is never offered",
};

static const struct shape state_name = {
    .type = SHAPE_TEXT, .visit = sosage_read_name, .data = &own_state};
static const struct shape object_name = {
    .type = SHAPE_TEXT, .visit = sosage_read_name, .data = &used_object};

/* A verb is also an action that steps can trigger. */
static void read_verb(const struct visit *visit)
{
    struct context *c = context_of(visit);
    struct arena *arena = c->r->arena;
    struct str object = node_string(node_get(visit->node, "object"));

    if (!node_get(visit->node, "effect"))
        return;
    struct str suffix = str_concat(arena, STR("_"), str_from(visit->key));
    if (object.len)
        suffix = str_format(arena, "%s_%.*s", suffix.ptr, STR_ARG(object));
    sosage_derive(c, c->item->id, suffix, node_mark(visit->node), TRAIT_ACTION);
}

static const struct shape any_verb = {
    MAP_MEMBERS(MAY("label", &sosage_text), MAY("effect", &sosage_steps),
                MAY("right", &sosage_boolean), MAY("object", &object_name))};
static const struct shape single_verb = {MAP_MEMBERS(ALL_OF(&any_verb), MAY("state", &state_name)),
                                         .visit = read_verb};
static const struct shape verb_in_state = {
    MAP_MEMBERS(
        ALL_OF(&any_verb),
        {"state", &state_name, SEVERITY_ERROR,
         .consequence = "which each item of a verb's list needs (steps belong under 'effect')"}),
    .visit = read_verb};
static const struct shape verb = {
    .type = SHAPE_LIST, .item = &verb_in_state, .otherwise = &single_verb};

const struct shape sosage_verbs = {MAP_MEMBERS(
    MAY("look", &verb), MAY("move", &verb), MAY("take", &verb), MAY("inventory", LIST_OF(&verb)),
    MAY("use", &verb), MAY("combine", &verb), MAY("goto", &verb))};

/* States */

static const struct shape carried_skin = {
    ASSET_MEMBERS("images/inventory", ".png", &sosage_image_site)};
static const struct shape placed_skin = {
    ASSET_MEMBERS("images/objects", ".png", &sosage_image_site)};
static const struct shape mask = {ASSET_MEMBERS("images/masks", ".png", &sosage_image_site)};
static const struct shape animated = {MAP_MEMBERS(NEED("duration", &sosage_number))};

static void read_state(const struct visit *visit)
{
    struct context *c = context_of(visit);
    bool is_later = visit->walk->version >= V1_3;
    struct str id = node_string(node_get(visit->node, "id"));
    bool is_carried = is_later ? str_starts(id, STR("inventory")) : str_is(id, "inventory");
    const struct node *skin = node_get(visit->node, "skin");
    const struct node *outline = is_later ? node_get(visit->node, "mask") : NULL;
    const struct node *size = node_get(visit->node, "size");

    c->item->is_carried |= is_carried;
    /* With no id, we cannot tell which folder was meant. */
    if (skin && id.len)
        schema_descend(visit, is_carried ? &carried_skin : &placed_skin, skin, "skin");
    else if (!skin && outline)
        schema_descend(visit, &mask, outline, "mask");
    else if (!skin)
        schema_descend(visit, &sosage_point, size, "size");
    if ((skin || outline || size) && node_get(visit->node, "frames")) {
        c->item->traits |= TRAIT_ANIMATION;
        schema_descend(visit, &animated, visit->node, visit->key);
    }
}

static const struct shape state = {
    MAP_MEMBERS(NEED("id", &sosage_word), MAY("skin", &sosage_anything),
                MAY("mask", &sosage_anything), MAY("size", &sosage_anything),
                MAY("frames", &sosage_number)),
    .visit = read_state,
};
static const struct shape states = {
    .type = SHAPE_LIST, .visit = sosage_read_states, .item = &state};

static const struct field fields[] = {
    NEED("name", &sosage_text),
    NEED("coordinates", &sosage_point_in_depth),
    NEED("view", &sosage_point),
    NEED("box_collision", &sosage_boolean),
    MAY("label", &sosage_point),
    MAY("reach_factor", &sosage_number),
    NEED("states", &states),
    ALL_OF(&sosage_verbs),
    {0},
};

const struct shape sosage_object = {.type = SHAPE_MAP, .fields = fields};
