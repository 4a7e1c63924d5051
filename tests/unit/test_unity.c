#include "engines/unity/scan.h"
#include "engines/unity/unity.h"
#include "support.h"

#define GUID "5f0c8e3ab7d94216a0e4c97b31d2f68e"

/* Each token as a word, with its offset checked against the text. */
static struct str tokens_of(struct arena *arena, struct str text)
{
    struct content content = {.bytes = text};
    struct scanner scanner = {&content, arena_bytes(arena, SCAN_ROOM)};
    struct scan_token token = {0};
    struct buffer out = {0};

    scan_begin(&scanner);
    for (scan_next(&scanner, &token); token.sort; scan_next(&scanner, &token)) {
        struct str at = str_slice(text, token.offset, token.offset + token.length);

        if (token.sort == SCAN_NAME)
            buffer_format(&out, "name=%.*s ", STR_ARG(token.text));
        else if (token.sort == SCAN_OBJECT)
            buffer_format(&out, "%.*s&%.*s%s ", STR_ARG(token.text), STR_ARG(at),
                          token.is_stripped ? "-" : "");
        else if (token.sort == SCAN_CONFLICT)
            buffer_format(&out, "%.*s ", STR_ARG(at));
        else
            buffer_format(&out, "%.*s=%.*s ", STR_ARG(token.field), STR_ARG(at));
    }
    return buffer_finish(&out, arena);
}

static const char sample[] = "\n--- !u!23 &-12 stripped\r\nMeshRenderer:\r\n"
                             "  m_Name: Gun\n"
                             "  m_Materials:\n  - {fileID: 0}\n"
                             "  - {fileID: 21,\n      guid: " GUID ", type: 2}\n"
                             "  a: 'it''s\n    b: {fileID: 1}'\n"
                             "  c: \"\\\" d: {fileID: 2}\\\\\"\n"
                             "  e: plain - 'text\n"
                             "  f: {fileID: 3}\n"
                             "  m_AssetGUID: " GUID "\n"
                             "=======\n"
                             "  g: 'never closed\n"
                             "<<<<<<<< ours\n";
static const char expected[] = "MeshRenderer&-12- name=Gun m_Materials=" GUID " f=3 "
                               "m_AssetGUID=" GUID " <<<<<<<< ";

static void tokens_do_not_depend_on_where_a_piece_ends(void **state)
{
    const size_t edges[] = {SCAN_PIECE - SCAN_MARGIN, SCAN_PIECE};

    assert_str(tokens_of(*state, str_from(sample)), expected);
    for (size_t e = 0; e < COUNT_OF(edges); e++)
        for (size_t lead = edges[e] - sizeof sample; lead <= edges[e]; lead++) {
            struct buffer text = {0};

            buffer_repeat(&text, 'f', lead);
            buffer_add(&text, str_from(sample));
            assert_str(tokens_of(*state, buffer_str(&text)), expected);
            buffer_free(&text);
            arena_reset(*state);
        }
}

static void a_text_cut_anywhere_gives_no_more_tokens(void **state)
{
    for (size_t length = 0; length < sizeof sample; length++) {
        struct str tokens = tokens_of(*state, (struct str){sample, length});

        assert_false(str_contains(tokens, STR("b=")) || str_contains(tokens, STR("d=")));
        assert_true(tokens.len <= strlen(expected));
        arena_reset(*state);
    }
}

static void typed_guids_are_told_from_random_ones(void **state)
{
    static const char *const typed[] = {
        "a1b2c3d47e09f85c2b6d41aa90c37e15", "1234567890abcdef1234567890abcdef",
        "77777777777777777777777777777a01", "b7e3f1a9c2d4e8f0a6b5c1d9e3f7a2b8",
        "9c4e17b09c4e17b09c4e17b09c4e17b0",
    };
    uint64_t dice = 1;
    char guid[GUID_LENGTH];

    (void)state;
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        assert_true(unity_is_typed_guid(str_from(typed[i])));
    for (int round = 0; round < 200000; round++) {
        for (size_t i = 0; i < GUID_LENGTH; i++)
            guid[i] = "0123456789abcdef"[roll(&dice, 16)];
        assert_true(unity_is_guid((struct str){guid, GUID_LENGTH}));
        assert_false(unity_is_typed_guid((struct str){guid, GUID_LENGTH}));
    }
}

static void only_hexadecimal_digits_make_a_guid(void **state)
{
    char guid[] = GUID;

    (void)state;
    for (int c = 0; c < 256; c++) {
        guid[7] = (char)c;
        assert_int_equal(unity_is_guid((struct str){guid, GUID_LENGTH}), hex_value((char)c) >= 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(tokens_do_not_depend_on_where_a_piece_ends),
        TEST(a_text_cut_anywhere_gives_no_more_tokens),
        TEST(typed_guids_are_told_from_random_ones),
        TEST(only_hexadecimal_digits_make_a_guid),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
