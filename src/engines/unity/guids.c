/* What can be told from a GUID alone. */
#include "engines/unity/unity.h"

#define COPY_HELP "delete the .meta of the copy, and commit the new one that the editor writes"

/* A random GUID has so many steps of one pattern less than once in a thousand million. */
enum {
    MOST_REGULAR_STEPS = 15
};

const struct space unity_guids = {
    .noun = "asset",
    .key_noun = "GUID",
    .missing_rule = RULE_MISSING_ASSET,
    .duplicate_rule = RULE_GUID_COLLISION,
    .is_guid = true,
    .duplicate_help = COPY_HELP,
    .is_opaque = true,
    .resolve = unity_resolve_guid,
    .list_names = unity_list_guids,
    .label = unity_label,
};

const struct space unity_foreign_guids = {.noun = "asset", .key_noun = "GUID", .is_opaque = true};

/* No reference has this form, but a copied .meta does. */
const struct space unity_tuanjie_guids = {
    .noun = "asset",
    .key_noun = "GUID",
    .duplicate_rule = RULE_GUID_COLLISION,
    .duplicate_help = COPY_HELP,
    .is_opaque = true,
};

bool unity_is_guid(struct str text)
{
    unsigned digits = 0;

    if (text.len != GUID_LENGTH)
        return false;
    /* No branch, since digits and letters come at random. */
    for (size_t i = 0; i < GUID_LENGTH; i++)
        digits += (unsigned)((unsigned char)(text.ptr[i] - '0') < 10) |
                  (unsigned)((unsigned char)((text.ptr[i] | ' ') - 'a') < 6);
    return digits == GUID_LENGTH;
}

bool unity_is_tuanjie_guid(struct str guid)
{
    enum {
        LENGTH = 56
    };

    if (guid.len != LENGTH || !str_take_suffix(&guid, STR("=")))
        return false;
    for (size_t i = 0; i < guid.len; i++)
        if (!is_letter(guid.ptr[i]) && !is_digit(guid.ptr[i]) && !is_one_of(guid.ptr[i], "+/"))
            return false;
    return true;
}

struct key unity_guid_key(struct arena *arena, struct str written)
{
    char *restrict lower = arena_bytes(arena, GUID_LENGTH);
    char digits[GUID_LENGTH];

    memcpy(digits, written.ptr, GUID_LENGTH);
    for (size_t i = 0; i < GUID_LENGTH; i++)
        lower[i] = (char)(digits[i] | ' ');
    return (struct key){.space = &unity_guids, .text = {lower, GUID_LENGTH}};
}

/* The default resources, and the UI assembly that editors before 2019.2 held. */
bool unity_is_built_in(struct str guid)
{
    return str_starts(guid, STR("0000000000000000")) ||
           str_eq_nocase(guid, STR("f70555f144d8491a825f0804e09c671c")) ||
           str_eq_nocase(guid, STR("f5f67c52d1564df4a8936ccd202a3bd8"));
}

bool unity_is_typed_guid(struct str guid)
{
    /* Each digit is `step` more than the one `lag` before it: 1111, 1234, a1b2, 1122, abab. */
    static const struct {
        unsigned char lag, step;
    } patterns[] = {{1, 0}, {1, 1}, {1, 15}, {2, 0}, {2, 1}, {2, 15}, {4, 0}, {8, 0}, {16, 0}};
    unsigned char digits[2 * GUID_LENGTH];
    unsigned changes_of_sort = 0;

    /* hex_value with no branch, and then what no digit equals, so that the loops are vectorised. */
    for (size_t i = 0; i < GUID_LENGTH; i++)
        digits[i] = (unsigned char)((guid.ptr[i] & 15) + (guid.ptr[i] >> 6) * 9);
    memset(digits + GUID_LENGTH, 0x80, GUID_LENGTH);
    for (size_t p = 0; p < COUNT_OF(patterns); p++) {
        unsigned char steps = 0;

        for (size_t i = 0; i < GUID_LENGTH; i++)
            steps = (unsigned char)(steps + (digits[i + patterns[p].lag] ==
                                             ((digits[i] + patterns[p].step) & 15)));
        if (steps > MOST_REGULAR_STEPS)
            return true;
    }
    for (size_t i = 1; i < GUID_LENGTH; i++)
        changes_of_sort += (digits[i] > 9) != (digits[i - 1] > 9);
    return changes_of_sort == GUID_LENGTH - 1 ||
           str_among(str_slice(guid, 0, 8),
                     "a1b2c3d4 b2c3d4e5 c3d4e5f6 1a2b3c4d 01234567 12345678 abcdef01 abcdef12 "
                     "deadbeef");
}

/* Default materials, fonts and shapes, which games with the package often use at a hard site. */
bool unity_is_well_known(const struct unity_settings *settings, struct str guid)
{
    static const char text_mesh_pro[] =
        "8f586378b4e144a9851e7b34d9b748ee dffef66376be4fa480fb02b19edbe903";
    static const char shapes[] =
        "311925a002f4447b3a28927169b83ea6 a86470a33a6bf42c4b3595704624658b "
        "75f5f34dc1b5347e0b8351032682f224 48e93eef0688c4a259cb0eddcd8661f7 "
        "ebe73ca9363db456bacf42c025bb4847 bd3cb4af8406d4436a2ae8c2aafe1f8d "
        "71ebafeef3c03457483266a33ab2b270 045b15ec09bba42448d89db77fa6f20a "
        "16037dbd798344f57a526d53d48f5ead eed45a33cd08446c8b88325cf82fc52f "
        "87aaca0a643d54397ba969dab4fc8875 b670ab75dde984907b8570040daa08c5 "
        "19fb86013d8c24d6cb8410c0aadf30fa";
    static const char pro_builder[] =
        "c22777d6e868e4f2fb421913386b154e 2b3b02d65d5a24a20a12332c4125d74b "
        "6344bf96fbda94141a525046d088fb23";
    static const struct {
        const char *package, *guids;
    } known[] = {
        {"com.unity.render-pipelines.universal",
         "31321ba15b8f8eb4c954353edc038b1d e823cd5b5d27c0f4b8256e7c12ee3e6d "
         "9dfc825aed78fcd4ba02077103263b40 a97c105638bdf8b4a8650670310a4cd3 "
         "6a1143ee683302f4aa628c052723efc1 15d0c3709176029428a0da2f8cecf0b5"},
        {"com.unity.render-pipelines.high-definition",
         "73c176f402d2c2f4d929aa5da7585d17 500e733574922d04ea961553b1b26a63 "
         "9e0af751bc36ea146940ba245193e28c 232ab27f257e8524eacc2e73daf536f5 "
         "abd6f93423e74814797118f1c6d9393b 127279d577f25ac4ea17dae3782e5074"},
        {"com.unity.inputsystem", "ca9f5fa95ffab41fb9a615ab714db018"},
        {"com.unity.probuilder", pro_builder},
        {"com.unity.feature.worldbuilding", pro_builder},
        {"com.unity.xr.arfoundation", "f1a110d32af21aa4d872c707dfcc6043"},
        {"com.unity.2d.sprite", shapes},
        {"com.unity.feature.2d", shapes},
        {"com.unity.textmeshpro", text_mesh_pro},
        {"com.unity.ugui", text_mesh_pro},
    };

    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (str_among(guid, known[i].guids) &&
            (!settings->is_project ||
             map_get(&settings->packages_by_name, str_from(known[i].package))))
            return true;
    return false;
}

struct str unity_packaged_script_name(struct str guid)
{
    static const struct {
        const char *guid, *name;
    } scripts[] = {
        {"fe87c0e1cc204ed48ad3b37840f39efc", "Image"},
        {"1344c3c82d62a2a41a3576d8abb8e3ea", "RawImage"},
        {"5f7201a12d95ffc409449d95f23cf332", "Text"},
        {"4e29b1a8efbd4b44bb3f3716e73f07ff", "Button"},
        {"9085046f02f69544eb97fd06b6048fe2", "Toggle"},
        {"2fafe2cfe61f6974895a912c3755e8f1", "ToggleGroup"},
        {"67db9e8f0e2ae9c40bc1e2b64352a6b4", "Slider"},
        {"2a4db7a114972834c8e4117be1d82ba3", "Scrollbar"},
        {"1aa08ab6e0800fa44ae55d278d1423e3", "ScrollRect"},
        {"d199490a83bb2b844b9695cbf13b01ef", "InputField"},
        {"0d0b652f32a2cc243917e4028fa0f046", "Dropdown"},
        {"31a19414c41e5ae4aae2af33fee712f6", "Mask"},
        {"3312d7739989d2b4e91e6319e9a96d76", "RectMask2D"},
        {"e19747de3f5aca642ab2be37e372fb86", "Outline"},
        {"30649d3a9faa99c48a7b1166b86bf2a0", "HorizontalLayoutGroup"},
        {"59f8146938fff824cb5fd77236b75775", "VerticalLayoutGroup"},
        {"8a8695521f0d02e499659fee002a26c2", "GridLayoutGroup"},
        {"306cc8c2b49d7114eaa3623786fc2126", "LayoutElement"},
        {"3245ec927659c4140ac4f8d17403cc18", "ContentSizeFitter"},
        {"86710e43de46f6f4bac7c8e50813a599", "AspectRatioFitter"},
        {"0cd44c1031e13a943bb63640046fad76", "CanvasScaler"},
        {"dc42784cf147c0c48a680349fa168899", "GraphicRaycaster"},
        {"76c392e42b5098c458856cdf6ecaaaa1", "EventSystem"},
        {"d0b148fe25e99eb48b9724523833bab1", "EventTrigger"},
        {"4f231c4fb786f3946a6b90b886c48677", "StandaloneInputModule"},
        {"01614664b831546d2ae94a42149d80ac", "InputSystemUIInputModule"},
        {"9541d86e2fd84c1d9990edf0852d74ab", "TextMeshPro"},
        {"f4688fdb7df04437aeb418b961361dc5", "TextMeshProUGUI"},
        {"2da0c512f12947e489f739169773d7ca", "TMP_InputField"},
        {"7b743370ac3e4ec2a1668f5455a8ef8a", "TMP_Dropdown"},
        {"a79441f348de89743a2939f4d699eac1", "UniversalAdditionalCameraData"},
        {"474bcb49853aa07438625e644c072ee6", "UniversalAdditionalLightData"},
    };

    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        if (str_at(guid, 0) == scripts[i].guid[0] && str_is(guid, scripts[i].guid))
            return str_from(scripts[i].name);
    return STR("");
}

void unity_emit_guid(struct reader *r, const struct site *site, struct str written,
                     struct span span)
{
    if (!unity_is_guid(written))
        return;
    struct key key = unity_guid_key(r->arena, written);
    if (!unity_is_built_in(key.text))
        emit_reference(r, &(struct reference){
                              .site = site,
                              .key = key,
                              .span = span,
                              .written = written,
                          });
}
