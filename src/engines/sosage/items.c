/* The simpler kinds of item (File_IO__read_room.cpp). */
#include "engines/sosage/reading.h"

void sosage_read_states(const struct visit *visit)
{
    struct context *c = context_of(visit);

    c->item->traits |= TRAIT_HOLDER;
    c->item->is_vague = false;
    for (size_t i = 0; i < visit->node->count; i++) {
        const struct node *entry = node_item(visit->node, i);
        const struct node *id = node_is_scalar(entry) ? entry : node_get(entry, "id");

        if (!node_is_scalar(id)) {
            c->item->is_vague = true;
            continue;
        }
        sosage_expect_new(c, &c->states, id, "state", SEVERITY_ERROR);
        sosage_define(c, (struct key){&sosage_states, c->item->id, id->text}, node_mark(id),
                      TRAIT_NAME);
    }
}

/* Actions */

static void read_label(const struct visit *visit)
{
    struct context *c = context_of(visit);

    c->item->label = str_copy(c->r->keep, visit->node->text);
    c->item->label_span = node_mark(visit->node);
    sosage_refer_to_line(c, visit->node, true);
}

static void read_mode(const struct visit *visit)
{
    if (!str_among(visit->node->text, "Mouse Touchscreen Gamepad"))
        sosage_reject(context_of(visit), SEVERITY_ERROR, visit->node,
                      "write 'Mouse', 'Touchscreen' or 'Gamepad'",
                      "'%.*s' is no input mode, so the game quits when it loads this action",
                      STR_ARG(visit->node->text));
}

static const struct shape label = {.type = SHAPE_TEXT, .visit = read_label};
static const struct shape mode = {.type = SHAPE_TEXT, .visit = read_mode};
static const struct shape action_states = {STATES_MEMBERS(NEED("effect", &sosage_steps))};
static const struct shape modes = {
    .type = SHAPE_LIST, .item = MAP_OF(NEED("id", &mode), NEED("effect", &sosage_steps))};

const struct shape sosage_action = {
    ONE_OF_MEMBERS({"states", MAP_OF(MAY("label", &label), NEED("states", &action_states))},
                   {"modes", MAP_OF(MAY("label", &label), {"modes", &modes, .since = V1_3},
                                    {"effect", &sosage_steps, SEVERITY_ERROR, .before = V1_3})},
                   {NULL, MAP_OF(MAY("label", &label), NEED("effect", &sosage_steps))})};

/* Animations */

static void read_count(const struct visit *visit)
{
    if (sosage_atoi(node_string(visit->node)) <= 0)
        sosage_reject(context_of(visit), SEVERITY_ERROR, visit->node,
                      "write the number of frames, or [ columns, rows ]",
                      "the engine divides the image by 'length', which must be 1 or more");
    else
        schema_descend(visit, &sosage_number, visit->node, visit->key);
}

/* 0 if `length` is at fault. */
static int64_t frames_in(const struct node *length)
{
    bool is_pair = node_length(length);
    int64_t columns = sosage_atoi(node_string(is_pair ? node_item(length, 0) : length));
    int64_t rows = is_pair ? sosage_atoi(node_string(node_item(length, 1))) : 1;

    return columns > 0 && rows > 0 ? columns * rows : 0;
}

/* INDEX, or COUNTxINDEX. */
static void read_frame(struct context *c, const struct node *node, long long frames)
{
    struct str text = node_string(node);
    size_t cross = str_find_char(text, 0, 'x');
    struct str index = cross == NOT_FOUND ? text : str_skip(text, cross + 1);
    int frame = sosage_atoi(index);

    if (!sosage_is_number(index) ||
        (cross != NOT_FOUND && !sosage_is_number(str_slice(text, 0, cross))))
        sosage_reject(c, SEVERITY_WARNING, node,
                      "write a frame's number, or 3x1 to show frame 1 three times",
                      "'%.*s' is not a frame", STR_ARG(text));
    else if (frames && (frame < 0 || frame >= frames))
        sosage_report(c, (struct finding){
                             .rule = RULE_OUT_OF_BOUNDS,
                             .span = node_mark(node),
                             .target = text,
                             .message = str_format(c->r->arena,
                                                   "there is no frame %d: the sheet has 0 to %lld",
                                                   frame, frames - 1),
                             .help = STR("frames count from 0; correct this one, or 'length'"),
                         });
}

static void read_frames(const struct visit *visit)
{
    int64_t frames = frames_in(node_get(visit->parent->node, "length"));

    for (size_t i = 0; i < visit->node->count; i++)
        read_frame(context_of(visit), node_item(visit->node, i), frames);
}

static const struct shape count = {.visit = read_count};
static const struct shape length = {TUPLE_MEMBERS(&count, &count), .otherwise = &count};
static const struct shape frame_list = {.type = SHAPE_LIST, .visit = read_frames};

const struct shape sosage_animation = {
    MAP_MEMBERS(NEED("coordinates", &sosage_point_in_depth), NEED("skin", IMAGE_IN("animations")),
                NEED("length", &length), NEED("loop", &sosage_boolean),
                MAY("duration", &sosage_number), MAY("frames", &frame_list))};

/* Integers */

static void read_threshold(const struct visit *visit)
{
    if (!str_is(node_string(visit->node), "default"))
        schema_descend(visit, &sosage_number, visit->node, visit->key);
}

static const struct shape threshold = {.visit = read_threshold};

const struct shape sosage_integer = {MAP_MEMBERS(
    NEED("value", &sosage_number),
    MAY("triggers",
        LIST_OF(MAP_OF(NEED("value", &threshold), NEED("effect", &sosage_plain_steps)))))};

/* Musics */

static void read_mix(const struct visit *sources, const struct node *mix, size_t tracks)
{
    size_t volumes = node_length(mix);

    if (mix && volumes < tracks)
        sosage_reject(context_of(sources), SEVERITY_ERROR, mix,
                      "give a list with one volume for each track",
                      "'mix' has %zu volume%s, but the music has %zu track%s", volumes,
                      plural(volumes), tracks, plural(tracks));
    for (size_t i = 0; i < tracks && i < volumes; i++)
        schema_descend(sources, &sosage_number, node_item(mix, i), "mix");
}

static void read_sources(const struct visit *visit)
{
    struct context *c = context_of(visit);
    size_t tracks = node_length(node_get(visit->parent->node, "tracks"));

    c->item->is_vague = false;
    for (size_t i = 0; i < visit->node->count; i++) {
        const struct node *entry = node_item(visit->node, i);
        const struct node *id = node_get(entry, "id");

        read_mix(visit, node_get(entry, "mix"), tracks);
        if (node_is_scalar(id))
            sosage_define(c, (struct key){&sosage_sources, c->item->id, id->text}, node_mark(id),
                          TRAIT_NAME);
        else
            c->item->is_vague = true;
    }
}

static const struct shape track = {ASSET_MEMBERS("sounds/musics", ".ogg", &sosage_sound_site)};
static const struct shape any_source = {MAP_MEMBERS(
    NEED("id", &sosage_word), NEED("mix", &sosage_anything), MAY("radius", &sosage_point))};
static const struct shape source = {
    ONE_OF_MEMBERS({"radius", MAP_OF(ALL_OF(&any_source), NEED("coordinates", &sosage_point))},
                   {NULL, &any_source})};
static const struct shape sources = {.type = SHAPE_LIST, .visit = read_sources, .item = &source};
static const struct shape mixed_music = {
    MAP_MEMBERS(NEED("tracks", LIST_OF(&track)), NEED("sources", &sources))};
static const struct shape music_states = {STATES_MEMBERS(NEED("sound", &track))};
static const struct shape plain_music = {ONE_OF_MEMBERS(
    {"states", MAP_OF(NEED("states", &music_states))}, {NULL, MAP_OF(NEED("sound", &track))})};

static void read_music(const struct visit *visit)
{
    schema_descend(visit, visit->walk->version < V1_3 ? &plain_music : &mixed_music, visit->node,
                   visit->key);
}

const struct shape sosage_music = {.visit = read_music};

/* Scenery, sounds, texts and windows */

static const struct shape scenery_skin = {
    ASSET_MEMBERS("images/scenery", ".png", &sosage_localized_site)};
static const struct shape scenery_states = {STATES_MEMBERS(MAY("skin", &scenery_skin))};

const struct shape sosage_scenery = {ONE_OF_MEMBERS(
    {"states",
     MAP_OF(NEED("coordinates", &sosage_point_in_depth), NEED("states", &scenery_states))},
    {NULL, MAP_OF(NEED("coordinates", &sosage_point_in_depth), NEED("skin", &scenery_skin))})};

const struct shape sosage_sound = {MAP_MEMBERS(NEED("sound", &sosage_effect_sound))};

static void read_text_item(const struct visit *visit)
{
    context_of(visit)->item->traits = node_get(visit->node, "coordinates")
                                          ? TRAIT_IMAGE | TRAIT_POSITION | TRAIT_LOCALIZED
                                          : TRAIT_MESSAGE;
}

const struct shape sosage_text_item = {
    MAP_MEMBERS(NEED("text", &sosage_text), {"coordinates", &sosage_point, .before = V1_3},
                {"coordinates", &sosage_point_in_depth, .since = V1_3},
                MAY("color", &sosage_color)),
    .visit = read_text_item,
};

static const struct shape window_skin = {
    ASSET_MEMBERS("images/windows", ".png", &sosage_localized_site)};

const struct shape sosage_window = {MAP_MEMBERS(NEED("skin", &window_skin))};
