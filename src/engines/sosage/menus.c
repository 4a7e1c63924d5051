#include "engines/sosage/menus.h"

const struct menus sosage_menus[] = {
    {"Exit Phone Settings Message", .feature = FEATURE_ALWAYS},
    {"hints", .before = V1_3, .feature = FEATURE_HINTS},
    {"Gps", .before = V1_3},
    {"Credits Wanna_restart", .before = V1_4},
    {"New_game Save Load Saved Wanna_save Wanna_load", .since = V1_3},
    {"Controls", .since = V1_4},
    {"End", .since = V1_4, .feature = FEATURE_END},
    {0},
};

static const struct menu_texts rows[] = {
    {"ok cancel new_game settings phone", .needs_icon = true},
    {"wanna_restart no_number_text no_phone_allowed switch_target language fullscreen text_speed "
     "music_volume sound_volume",
     .feature = FEATURE_ALWAYS},
    {"skip_cutscene", .feature = FEATURE_CUTSCENE},
    {"continue", .feature = FEATURE_GAMEPAD},

    {"gps save_and_quit", .needs_icon = true, .before = V1_3},
    {"no_gps_text text_size", .before = V1_3},
    {"hint_welcome hint_bye hint_end", .feature = FEATURE_HINTS, .before = V1_3},
    {"credits", .needs_icon = true, .before = V1_4},
    {"credits_text", .before = V1_4},

    {"load save quit", .needs_icon = true, .since = V1_3},
    {"wanna_save wanna_load saved free_slot no_savegame game_time interface_scale action",
     .since = V1_3},
    {"you_got", .feature = FEATURE_INVENTORY, .since = V1_3},
    {"saving", .feature = FEATURE_SAVE, .since = V1_3},

    {"controls", .needs_icon = true, .since = V1_4},
    {"controls_mouse controls_touchscreen controls_gamepad gamepad_style gamepad_orient",
     .since = V1_4},
    {"end end_message", .feature = FEATURE_END, .since = V1_4},
    {"end_new_game end_quit", .needs_icon = true, .feature = FEATURE_END, .since = V1_4},
    {"achievement", .feature = FEATURE_ACHIEVEMENT, .since = V1_5},
};

const struct menu_texts *sosage_next_menu_texts(const struct menu_texts *row, unsigned version)
{
    for (row = row ? row + 1 : rows; row < rows + COUNT_OF(rows); row++)
        if (is_between(version, row->since, row->before))
            return row;
    return NULL;
}
