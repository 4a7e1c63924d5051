/* data/init.yaml (read_init in File_IO.cpp). */
#include "base/path.h"
#include "engines/sosage/menus.h"
#include "engines/sosage/signatures.h"

#define NEED_SINCE(version, name, of)                                                 \
    {                                                                                 \
        .key = (name), .shape = (of), .if_absent = SEVERITY_ERROR, .since = (version) \
    }
#define NEED_BEFORE(version, name, of)                                                 \
    {                                                                                  \
        .key = (name), .shape = (of), .if_absent = SEVERITY_ERROR, .before = (version) \
    }

static const struct shape image = {ASSET_MEMBERS("images/interface", ".png", &sosage_image_site)};
static const struct shape font = {ASSET_MEMBERS("fonts", ".ttf", &sosage_font_site)};
static const struct shape two_images = {TUPLE_MEMBERS(&image, &image)};
static const struct shape three_images = {TUPLE_MEMBERS(&image, &image, &image)};
static const struct shape four_images = {TUPLE_MEMBERS(&image, &image, &image, &image)};

static bool is_fetched(struct context *c, struct str id)
{
    unsigned version = c->settings->version;
    const struct menu_texts *row = sosage_next_menu_texts(NULL, version);

    id = sosage_function_key(c->r->arena, id);
    while (row && !str_among(id, row->ids))
        row = sosage_next_menu_texts(row, version);
    return row;
}

static void read_texts(const struct visit *visit)
{
    struct context *c = context_of(visit);
    struct map seen = {0};

    for (size_t i = 0; i < visit->node->count; i++) {
        const struct node *entry = node_item(visit->node, i);
        const struct node *written = node_get(entry, "id");
        const struct node *value = node_get(entry, "value");

        if (!node_is_scalar(written))
            continue;
        struct node *id = arena_copy(c->r->arena, written, 1, sizeof *id);
        id->text = sosage_capitalize(c->r->arena, id->text);
        sosage_expect_new(c, &seen, id, "text", SEVERITY_WARNING);
        sosage_define(c, item_key(id->text), node_mark(id), TRAIT_MESSAGE);
        if (node_get(entry, "icon"))
            sosage_derive(c, id->text, STR("_icon"), node_mark(id), TRAIT_IMAGE);
        if (node_is_scalar(value))
            sosage_refer_to_line(c, value, is_fetched(c, id->text));
    }
    c->notes->texts = node_mark(node_member(visit->parent->node, STR("text"))->key);
    sosage_note_feature(c, FEATURE_GAMEPAD, c->notes->texts); /* any player may have one */
}

static const struct shape texts = {
    .type = SHAPE_LIST,
    .least_items = 1,
    .visit = read_texts,
    .item = MAP_OF(NEED("id", &sosage_word), NEED("value", &sosage_word), MAY("icon", &image)),
};

static void read_achievement_id(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const struct node *seconds = node_item(visit->parent->node, 2);

    sosage_define(c, item_key(visit->node->text), node_mark(visit->node),
                  TRAIT_ACHIEVEMENT | TRAIT_MESSAGE);
    schema_descend(visit, &sosage_number, seconds, visit->key);
}

static const struct shape achievement_id = {.type = SHAPE_TEXT, .visit = read_achievement_id};

static void read_function_id(const struct visit *visit)
{
    struct reader *r = visit->walk->reader;

    emit_definition(r, &(struct definition){
                           .key = {.space = &sosage_functions,
                                   .text = sosage_function_key(r->arena, visit->node->text)},
                           .span = node_mark(visit->node),
                           .written = visit->node->text,
                       });
}

static const struct shape function_id = {.type = SHAPE_TEXT, .visit = read_function_id};

static void read_default(const struct visit *visit)
{
    if (node_get(visit->node, "effect"))
        sosage_derive(context_of(visit), STR("Default_"), str_from(visit->key),
                      node_mark(visit->node), TRAIT_ACTION);
}

static const struct shape default_verb = {
    MAP_MEMBERS(NEED("label", &sosage_text), MAY("effect", &sosage_alternatives)),
    .visit = read_default,
};

static const struct field default_fields[] = {
    NEED("look", &default_verb),
    NEED("move", &default_verb),
    NEED("take", &default_verb),
    NEED("inventory", &default_verb),
    NEED("use", &default_verb),
    NEED("combine", &default_verb),
    NEED("goto", &default_verb),
    NEED_BEFORE(V1_3, "inventory_button", MAP_OF(NEED("label", &sosage_text))),
    {0},
};
static const struct shape defaults = {.type = SHAPE_MAP, .fields = default_fields};

static void read_start(const struct visit *visit)
{
    if (visit->node->count)
        sosage_read_load(context_of(visit), node_item(visit->node, 0), node_item(visit->node, 1));
}

static const struct shape start = {.type = SHAPE_LIST, .least_items = 2, .visit = read_start};

static const struct field fields[] = {
    NEED("name", &sosage_text),
    NEED("load", &start),
    NEED("click_sound", &sosage_effect_sound),
    MAY("step_sound", &sosage_effect_sound),
    NEED("debug_font", &font),
    NEED("interface_font", &font),
    NEED("interface_light_font", &font),
    NEED("dialog_font", &font),
    NEED("loading_spin", TUPLE_OF(&image, &sosage_number)),
    NEED("icon", &image),
    NEED_SINCE(V1_3, "hand", &image),
    NEED("inventory_chamfer", &image),
    NEED("menu_background", &image),
    NEED("menu_logo", &image),
    NEED("cursor", &four_images),
    NEED_BEFORE(V1_3, "circle", &three_images),
    NEED_SINCE(V1_3, "circle", TUPLE_OF(&image, &image, &image, &image, &image)),
    NEED("inventory_arrows", &two_images),
    NEED_SINCE(V1_3, "code_results", &two_images),
    NEED("menu_arrows", &two_images),
    NEED("menu_buttons", &two_images),
    NEED("menu_oknotok", &two_images),
    {"fast_forward", &image, SEVERITY_ERROR, .since = V1_3, .before = V1_4},
    NEED_SINCE(V1_4, "fast_forward", &two_images),
    NEED_SINCE(V1_4, "playstation", &four_images),
    {"achievements", LIST_OF(TUPLE_OF(&achievement_id, &sosage_text)), .since = V1_5},
    NEED_SINCE(V1_3, "functions",
               LIST_OF(MAP_OF(NEED("id", &function_id), NEED("effect", &sosage_function_steps)))),
    NEED("text", &texts),
    NEED("default", &defaults),
    {"", &sosage_globals, .since = V1_3},
    MAY("locale", &sosage_anything), /* only the engine's own checker reads it */
    {0},
};

/* Keys that only some games need. */
static const struct shape *const later_versions =
    MAP_OF(NEED("data_version", &sosage_anything), NEED("data_variant", &sosage_anything),
           NEED("min_sosage_version", &sosage_anything));
static const struct shape *const first_version = MAP_OF(NEED("version", &sosage_anything));
static const struct shape *const steps_heard = MAP_OF(NEED("step_sound", &sosage_anything));
static const struct shape *const notifications = MAP_OF(NEED("achievement_notif", &three_images));

static void need_file(struct context *c, struct str name)
{
    static const struct site site = {
        .noun = "file",
        .consequence = "so the game quits at start-up",
    };
    struct str folder = path_folder(c->settings->init_path);

    emit_reference(c->r,
                   &(struct reference){
                       .site = &site,
                       .key = {.space = &path_space, .text = path_join(c->r->arena, folder, name)},
                       .written = name,
                   });
}

static void read_init(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const struct settings *settings = c->settings;
    bool is_later = settings->layout == LAYOUT_1_3;

    schema_descend(visit,
                   is_later && !settings->is_between_releases ? later_versions : first_version,
                   visit->node, visit->key);
    /* The first games in the layout of 1.2 ran on an engine that made no sound of steps. */
    if (is_later || settings->engine >= V1_2)
        schema_descend(visit, steps_heard, visit->node, visit->key);
    if (settings->version >= V1_5 && node_get(visit->node, "achievements"))
        schema_descend(visit, notifications, visit->node, visit->key);
    if (!settings->has_functions)
        emit_open_scope(c->r, &sosage_functions, STR(""));
    need_file(c, STR("locale.yaml"));
    if (!is_later)
        need_file(c, STR("hints.yaml"));
}

const struct shape sosage_init = {.type = SHAPE_MAP, .fields = fields, .visit = read_init};
