/* The engine's tables, and what its source says of their sizes and of the loader's version. */
#include "engines/raylib_info/raylib_info.h"

static const struct formats images = {
    .noun = "an image",
    .accepted = MEDIA_IMAGES,
    .doubtful = MEDIA_JPEG,
    .doubt = "raylib decodes that only if it was built with SUPPORT_FILEFORMAT_JPG",
    .trusted_extensions = ".tga .pkm .pvr .astc",
};
static const struct formats any_bytes = {.accepted = MEDIA_ANY_BYTES};

/* Twins are judged by the manifest's reader, since those of two manifests do no harm. */
#define NAMES(what)                                                        \
    {                                                                      \
        .noun = what, .missing_rule = RULE_UNDEFINED_ID, .last_wins = true \
    }
#define PATH(what, kind, demand)                                                           \
    {                                                                                      \
        .noun = what, .wants = kind, .wrong_kind = SEVERITY_OFF, .tag = RAYLIB_ENTRY_PATH, \
        .formats = demand                                                                  \
    }

const struct raylib_table raylib_tables[RAYLIB_TABLE_COUNT] = {
    [RAYLIB_TEXTURES] = {"Texture", "MAX_TEXTURES", 16, "get_texture",
                         "add_texture add_texture_rres add_texture_from_img", NAMES("texture"),
                         PATH("texture", KIND_TEXTURE, &images)},
    [RAYLIB_SPRITES] = {"Sprite", "MAX_SPRITES", 127, "get_sprite", "add_sprite", NAMES("sprite")},
    [RAYLIB_SOUNDS] = {"Sound", "MAX_SOUNDS", 32, "get_sound load_sfx", "add_sound add_sound_rres",
                       NAMES("sound"), PATH("sound", KIND_SOUND, &any_bytes)},
    [RAYLIB_FONTS] = {"Font", "MAX_FONTS", 4, "get_font", "add_font", NAMES("font"),
                      PATH("font", KIND_FONT, &any_bytes)},
    [RAYLIB_EMITTERS] = {"Emitter", "MAX_EMITTER_CONF", 8, "get_emitter_conf", "add_emitter_conf",
                         NAMES("emitter")},
    [RAYLIB_LEVEL_PACKS] = {"LevelPack", "MAX_LEVEL_PACK", 4, "get_level_pack",
                            "add_level_pack add_level_pack_rres uncompress_level_pack",
                            NAMES("level pack"), PATH("level pack", KIND_DATA, &any_bytes)},
};

const struct raylib_table *raylib_section(struct str line)
{
    if (!str_take_prefix(&line, STR("-")))
        return NULL;
    for (size_t i = 0; i < RAYLIB_TABLE_COUNT; i++)
        if (str_is(line, raylib_tables[i].section))
            return &raylib_tables[i];
    return NULL;
}

void raylib_open_tables(struct reader *r)
{
    for (size_t i = 0; i < RAYLIB_TABLE_COUNT; i++)
        emit_open_scope(r, &raylib_tables[i].names, STR(""));
}

/* 0 unless the rest of the line, which starts at `token`, is a decimal number. */
static size_t macro_value(const struct token *token)
{
    int64_t value = 0;
    size_t words = 0;

    for (; token->type != TOKEN_END && !token->starts_line; token++)
        if (!token_is(token, "(") && !token_is(token, ")") &&
            (words++ || str_at(token->text, 0) == '0' || !str_to_int(token->text, &value)))
            return 0;
    return value > 0 ? (size_t)value : 0;
}

/* Of values under different conditions, only the most generous is sure to be passed. */
static void learn_limit(struct raylib_limit *limit, size_t value)
{
    if (!limit->is_certain || !value || (limit->value && value > limit->value))
        *limit = (struct raylib_limit){value, true};
}

static void learn_macro(struct raylib_settings *settings, const struct token *token)
{
    if (!token_is(token, "#") || !token_is(token + 1, "define"))
        return;
    if (token_is(token + 2, "MAX_NAME_LEN"))
        learn_limit(&settings->name_size, macro_value(token + 3));
    for (size_t i = 0; i < RAYLIB_TABLE_COUNT; i++)
        if (token_is(token + 2, raylib_tables[i].size_macro))
            learn_limit(&settings->table_sizes[i], macro_value(token + 3));
}

static void learn_format(struct plan *plan, struct raylib_settings *settings,
                         const struct token *token)
{
    if (token->type == TOKEN_STRING && str_starts(token->text, STR("%f,%f,%f,%f")))
        settings->sprite_format = str_copy(plan->arena, token->text).ptr;
    if (token->type == TOKEN_STRING && str_starts(token->text, STR("%c,%f-")))
        settings->emitter_format = str_copy(plan->arena, token->text).ptr;
}

void raylib_study_source(struct plan *plan, struct raylib_settings *settings,
                         const struct entry *file)
{
    bool has_limits = str_is(file->name, "engine_conf.h");

    if (!has_limits && !str_is(file->name, "assets_loader.c"))
        return;
    struct code code = code_scan(plan->arena, plan_read(plan, file), LANGUAGE_C);
    for (size_t i = 0; i < code.count; i++) {
        if (has_limits)
            learn_macro(settings, &code.tokens[i]);
        else
            learn_format(plan, settings, &code.tokens[i]);
    }
}
