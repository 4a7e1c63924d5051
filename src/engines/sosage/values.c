/* How the engine takes a value (Yaml.cpp), and the shapes of the simplest. */
#include "engines/sosage/reading.h"

const struct site sosage_image_site = {.noun = "image", .formats = &sosage_images};
const struct site sosage_sound_site = {.noun = "sound", .formats = &sosage_sounds};
const struct site sosage_font_site = {.noun = "font", .formats = &sosage_fonts};

static bool needs_a_key(const struct shape *shape)
{
    for (const struct field *field = shape->fields; field && field->key; field++)
        if (field->if_absent || (!*field->key && needs_a_key(field->shape)))
            return true;
    return !shape->fields;
}

static bool says_nothing(const struct node *node)
{
    if (!node_is_scalar(node))
        return !node->count;
    return !node->text.len || yaml_is_null(node) || str_among(node->text, "none false");
}

bool sosage_accepts(const struct visit *visit)
{
    const struct shape *shape = visit->shape;

    if (shape->type == SHAPE_NUMBER || shape->type == SHAPE_BOOL) {
        const struct sense *sense = shape->data;

        if (sosage_is_junk(sense, visit->node))
            sosage_report(context_of(visit),
                          sosage_describe_junk(visit->walk->reader->arena, sense, visit->node));
        return true;
    }
    if (schema_fits(shape, visit->node))
        return true;
    /* A list that is looped over, or a mapping with no required key, just counts as empty. */
    if (shape->type == SHAPE_TEXT || shape->least_items ||
        (shape->type == SHAPE_MAP && needs_a_key(shape)))
        schema_report_type(visit, SEVERITY_ERROR, NULL);
    else if (!says_nothing(visit->node))
        schema_report_type(visit, SEVERITY_WARNING, "so the engine ignores it");
    return false;
}

void sosage_read_tuple(const struct visit *visit)
{
    const struct shape *const *shapes = visit->shape->data;

    for (size_t i = 0; i < visit->shape->least_items; i++)
        schema_descend(visit, shapes[i], node_item(visit->node, i), visit->key);
}

void sosage_read_variant(const struct visit *visit)
{
    const struct variant *variant = visit->shape->data;

    while (variant->key && !node_get(visit->node, variant->key))
        variant++;
    schema_descend(visit, variant->shape, visit->node, visit->key);
}

void sosage_read_asset(const struct visit *visit)
{
    struct context *c = context_of(visit);
    struct reference reference = sosage_file_reference(c, visit->shape->data, visit->node);

    if (c->item && reference.site == &sosage_localized_site)
        c->item->traits |= TRAIT_LOCALIZED;
    emit_reference(c->r, &reference);
}

void sosage_read_name(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const struct sense *sense = visit->shape->data;

    if (sense->type == SENSE_MEMBER)
        sosage_refer(c, sosage_new_use(c, sense), c->item->id, visit->node);
    else if (!is_built_in(sense, visit->node->text))
        sosage_refer(c, sosage_new_use(c, sense), STR(""), visit->node);
}

/* color_from_string reads hexadecimal digits, and stops at anything else. */
static void read_color(const struct visit *visit)
{
    struct str text = str_trim(node_string(visit->node));
    size_t digits = 0;

    str_take_prefix(&text, STR("0x"));
    while (hex_value(str_at(text, digits)) >= 0)
        digits++;
    if (!digits || digits < text.len)
        sosage_reject(
            context_of(visit), SEVERITY_WARNING, visit->node,
            "write six hexadecimal digits with no '#', as in \"FF8800\"",
            "this is not a colour that the engine can read, so it draws the text in another");
}

static void read_text_shown(const struct visit *visit)
{
    sosage_refer_to_line(context_of(visit), visit->node, true);
}

static void read_text_unseen(const struct visit *visit)
{
    sosage_refer_to_line(context_of(visit), visit->node, false);
}

const struct shape sosage_anything = {.type = SHAPE_ANY};
const struct shape sosage_word = {.type = SHAPE_TEXT};
const struct shape sosage_number = {.type = SHAPE_NUMBER,
                                    .data = &(const struct sense){.type = SENSE_NUMBER}};
const struct shape sosage_boolean = {.type = SHAPE_BOOL,
                                     .data = &(const struct sense){.type = SENSE_BOOLEAN}};
const struct shape sosage_color = {.visit = read_color};
const struct shape sosage_text = {.type = SHAPE_TEXT, .visit = read_text_shown};
const struct shape sosage_quiet_text = {.type = SHAPE_TEXT, .visit = read_text_unseen};
const struct shape sosage_point = {TUPLE_MEMBERS(&sosage_number, &sosage_number)};
const struct shape sosage_point_in_depth = {
    TUPLE_MEMBERS(&sosage_number, &sosage_number, &sosage_number)};
const struct shape sosage_effect_sound = {
    ASSET_MEMBERS("sounds/effects", ".ogg", &sosage_sound_site)};
