/* Animated sprites, as animated_sprite_rendering_ec_system.h plays them. */
#include "engines/red/red.h"

static const struct space animation_names = {
    .noun = "animation", .missing_rule = RULE_UNDEFINED_ID, .duplicate_rule = RULE_DUPLICATE_ID};
static const struct site current_site = {
    .noun = "animation of this sprite",
    .consequence = RED_SCENE_STOPS,
    .help = "use the 'name' of one of its 'animations'",
};

static void visit_animated_sprite(const struct visit *visit)
{
    struct reader *r = visit->walk->reader;
    const struct node *current = node_get(visit->node, "current_animation");
    const struct node *animations = node_get(visit->node, "animations");
    struct str scope = str_format(r->arena, "%.*s:%u", STR_ARG(r->path), visit->node->span.start);
    bool is_whole = node_is(animations, NODE_LIST);

    for (size_t i = 0; i < node_length(animations); i++) {
        const struct node *name = node_get(node_item(animations, i), "name");

        if (node_is(name, NODE_STRING))
            emit_definition(r, &(struct definition){.key = {&animation_names, scope, name->text},
                                                    .span = name->span});
        else
            is_whole = false;
    }
    if (is_whole && node_is(current, NODE_STRING) &&
        (node_length(animations) || !red_settings_of(visit)->is_seika))
        emit_reference(r, &(struct reference){.site = &current_site,
                                              .key = {&animation_names, scope, current->text},
                                              .span = current->span});
}

struct frame {
    int number;
    const struct node *node;
};

static int compare_frames(const void *a, const void *b)
{
    const struct frame *x = a;
    const struct frame *y = b;
    int order = ORDER_OF(x->number, y->number);

    return order ? order : ORDER_OF(x->node->span.start, y->node->span.start);
}

static void report_gap(const struct visit *visit, const struct frame *frame, size_t absent)
{
    struct arena *arena = visit->walk->reader->arena;

    red_report(visit, (struct finding){
                          .span = frame->node->span,
                          .target = STR("frame"),
                          .message = str_format(arena,
                                                "there is a frame %d but no frame %zu, so the game "
                                                "stops when it plays this animation",
                                                frame->number, absent),
                          .help = str_format(arena, "number the frames from 0 to %zu",
                                             visit->node->count - 1),
                      });
}

/* Frames are stored by number, and fetched from 0 to one less than their count. */
static void check_numbers(const struct visit *visit, const struct frame *frames, size_t count)
{
    const struct frame *stray = NULL;
    bool has_twins = false;
    size_t next = 0;

    for (size_t i = 0; i < count; i++) {
        if (i && frames[i].number == frames[i - 1].number) {
            red_report_twice(visit->walk->reader, "frame", frames[i].node, frames[i - 1].node,
                             "give each frame of an animation its own number");
            has_twins = true;
        } else if (frames[i].number >= 0 && (size_t)frames[i].number == next) {
            next++;
        } else if (!stray) {
            stray = &frames[i];
        }
    }
    /* A number that is used twice leaves a gap as well. */
    if (stray && !has_twins)
        report_gap(visit, stray, next);
}

static void visit_frames(const struct visit *visit)
{
    size_t count = node_length(visit->node);
    struct frame *frames = ARENA_ARRAY(visit->walk->reader->arena, struct frame, count);

    if (!count)
        red_report(visit, (struct finding){
                              .message = STR("this animation has no frames, so the game stops "
                                             "when it plays it"),
                              .help = STR("add a frame, or remove the animation"),
                          });
    for (size_t i = 0; i < count; i++) {
        frames[i].node = node_get(node_item(visit->node, i), "frame");
        if (!red_integer(visit, frames[i].node, &frames[i].number))
            return;
    }
    sort_items(frames, count, sizeof *frames, compare_frames);
    check_numbers(visit, frames, count);
}

/* Unlike a sprite's, it may not be empty. */
static void visit_texture(const struct visit *visit)
{
    red_refer_to_texture(visit->parent, visit->node);
}

static const struct shape texture = {SHAPE_TEXT, .visit = visit_texture};
static const struct shape frame = {SHAPE_MAP, (const struct field[]){
                                                  {"frame", &red_number, SEVERITY_ERROR},
                                                  {"texture_path", &texture, SEVERITY_ERROR},
                                                  {"draw_source", &red_rectangle, SEVERITY_ERROR},
                                                  {0},
                                              }};
static const struct shape frames = {SHAPE_LIST, .item = &frame, .visit = visit_frames};
static const struct shape animation = {SHAPE_MAP, (const struct field[]){
                                                      {"name", &red_text, SEVERITY_ERROR},
                                                      {"speed", &red_divisor, SEVERITY_ERROR},
                                                      {"frames", &frames, SEVERITY_ERROR},
                                                      {0},
                                                  }};
static const struct shape animations = {SHAPE_LIST, .item = &animation};

const struct shape red_animated_sprite = {SHAPE_MAP,
                                          (const struct field[]){
                                              {"current_animation", &red_text, SEVERITY_ERROR},
                                              {"is_playing", &red_bool, SEVERITY_ERROR},
                                              {"flip_x", &red_bool, SEVERITY_ERROR},
                                              {"flip_y", &red_bool, SEVERITY_ERROR},
                                              {"modulate", &red_colour, SEVERITY_ERROR},
                                              {"animations", &animations, SEVERITY_ERROR},
                                              {"enabled", &red_bool},
                                              {0},
                                          },
                                          .visit = visit_animated_sprite};
