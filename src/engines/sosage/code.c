/* Codes: keypads that the player types on (read_code). */
#include "engines/sosage/reading.h"

static const struct site keypad_site = {
    .noun = "image",
    .formats = &sosage_images,
    .out_of_bounds = SEVERITY_WARNING,
};
static const struct asset keypad_file = {"images/windows", ".png", &keypad_site};

static const struct node *code_around(const struct visit *visit)
{
    while (visit->shape != &sosage_code)
        visit = visit->parent;
    return visit->node;
}

static double coordinate(const struct node *coordinates, size_t index)
{
    return sosage_atoi(node_string(node_item(coordinates, index)));
}

/* The rectangle of the button that is the first to leave the image along an axis, or null. */
static const struct node *outermost(const struct node *buttons, size_t axis)
{
    const struct node *best = NULL;
    double best_end = 0;

    for (size_t i = 0; i < node_length(buttons); i++) {
        const struct node *rectangle = node_get(node_item(buttons, i), "coordinates");
        double end = coordinate(rectangle, axis) + coordinate(rectangle, axis + 2);

        if (node_length(rectangle) < 4)
            continue;
        if (coordinate(rectangle, axis) < 0)
            return rectangle;
        if (end > best_end) {
            best = rectangle;
            best_end = end;
        }
    }
    return best;
}

/*
 * A reference has one region. A state's two images lie on top of each other, so the first is tried
 * with the button furthest to the side, and the second with the one furthest down.
 */
static void read_states(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const struct node *buttons = node_get(code_around(visit), "buttons");
    const struct node *rectangles[] = {outermost(buttons, 0), outermost(buttons, 1)};

    if (rectangles[0] == rectangles[1])
        rectangles[1] = NULL;
    sosage_read_states(visit);
    for (size_t i = 0; i < visit->node->count * 2; i++) {
        const struct node *skin = node_item(node_get(node_item(visit->node, i / 2), "skin"), i % 2);
        const struct node *at = rectangles[i % 2];
        struct region region = {coordinate(at, 0), coordinate(at, 1), coordinate(at, 2),
                                coordinate(at, 3), at ? at->span : WHOLE_FILE};

        if (!node_is_scalar(skin))
            continue;
        struct reference reference = sosage_file_reference(c, &keypad_file, skin);
        reference.region = at ? &region : NULL;
        emit_reference(c->r, &reference);
    }
}

static struct key button_key(const struct visit *visit)
{
    return (struct key){&sosage_buttons, sosage_scope_of(context_of(visit), code_around(visit)),
                        visit->node->text};
}

static void read_button(const struct visit *visit)
{
    emit_definition(visit->walk->reader,
                    &(struct definition){.key = button_key(visit), .span = node_mark(visit->node)});
}

static void read_answer(const struct visit *visit)
{
    static const struct site site = {
        .missing = SEVERITY_WARNING,
        .consequence = "so the code can never be solved",
        .help = "use the 'value' of one of the buttons",
        .is_weak = true,
    };

    emit_reference(visit->walk->reader, &(struct reference){.site = &site,
                                                            .key = button_key(visit),
                                                            .span = node_mark(visit->node)});
}

static void read_code_item(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const struct item *item = c->item;

    sosage_derive(c, item->id, STR("_button"), item->span,
                  TRAIT_SOUND | TRAIT_IMAGE | TRAIT_POSITION);
    sosage_derive(c, item->id, STR("_success"), item->span, TRAIT_SOUND);
    sosage_derive(c, item->id, STR("_failure"), item->span, TRAIT_SOUND);
}

static const struct shape button = {.type = SHAPE_TEXT, .visit = read_button};
static const struct shape answer = {.type = SHAPE_TEXT, .visit = read_answer};
static const struct shape states = {
    .type = SHAPE_LIST,
    .visit = read_states,
    .item = MAP_OF(NEED("id", &sosage_word), NEED("skin", TUPLE_OF(&sosage_word, &sosage_word))),
};
static const struct shape rectangle = {
    TUPLE_MEMBERS(&sosage_number, &sosage_number, &sosage_number, &sosage_number)};

static const struct field fields[] = {
    NEED("button_sound", &sosage_effect_sound),
    NEED("success_sound", &sosage_effect_sound),
    NEED("failure_sound", &sosage_effect_sound),
    NEED("states", &states),
    NEED("buttons", LIST_OF(MAP_OF(NEED("value", &button), NEED("coordinates", &rectangle)))),
    NEED("answer", LIST_OF(&answer)),
    NEED("on_success", &sosage_plain_steps),
    {0},
};

const struct shape sosage_code = {.type = SHAPE_MAP, .fields = fields, .visit = read_code_item};
