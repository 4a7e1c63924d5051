#include "support.h"

#include "base/base64.h"
#include "base/map.h"
#include "base/nearest.h"
#include "base/path.h"
#include "base/unicode.h"
#include "base/version.h"

enum {
    LONGEST_TRIED = 14
};

static void count_release(void *count)
{
    ++*(int *)count;
}

static void arena_aligns_zeroes_and_releases(void **state)
{
    int released = 0;

    for (size_t size = 1; size < 3000000; size *= 3) {
        memset(arena_bytes(*state, size), 0xFF, size);
        const uint64_t *number = ARENA_NEW(*state, uint64_t);
        assert_int_equal((uintptr_t)number % 8, 0);
        assert_int_equal(*number, 0);
    }
    arena_adopt(*state, &released, count_release);
    arena_reset(*state);
    arena_free(*state);
    assert_int_equal(released, 1);
}

static void integers_stop_at_64_bits(void **state)
{
    int64_t value;

    (void)state;
    assert_true(str_to_int(STR("-9223372036854775808"), &value) && value == INT64_MIN);
    assert_true(str_to_int(STR("9007199254740993"), &value) && value == 9007199254740993);
    assert_true(str_to_int(STR("9223372036854775807"), &value) && value == INT64_MAX);
    assert_false(str_to_int(STR("9223372036854775808"), &value));
    assert_false(str_to_int(STR("-9223372036854775809"), &value));
    assert_false(str_to_int(STR("18446744073709551617"), &value));
    assert_false(str_to_int(STR("-"), &value));
    assert_false(str_to_int(STR("1x"), &value));
}

static void the_last_of_a_byte_is_found_at_any_distance_from_the_end(void **state)
{
    char text[70];

    (void)state;
    for (size_t at = 0; at < sizeof text; at++) {
        memset(text, '/', at + 1);
        memset(text + at + 1, 'a', sizeof text - at - 1);
        assert_int_equal(str_find_last((struct str){text, sizeof text}, '/'), at);
    }
}

static void map_keeps_every_key_as_it_grows(void **state)
{
    enum {
        COUNT = 5000
    };
    struct str *keys = ARENA_ARRAY(*state, struct str, COUNT);
    struct map map = {0};

    for (int i = 0; i < COUNT; i++) {
        keys[i] = str_format(*state, "key%d", i);
        *map_place(*state, &map, keys[i]) = &keys[i];
    }
    for (int i = 0; i < COUNT; i++)
        assert_ptr_equal(map_get(&map, str_format(*state, "key%d", i)), &keys[i]);
    assert_null(map_get(&map, STR("key")));
    assert_false(map_add(*state, &map, STR("key7")));
}

static void paths_come_apart(void **state)
{
    (void)state;
    assert_str(path_folder(STR("art/hero.idle.png")), "art");
    assert_str(path_folder(STR("/art")), "/");
    assert_str(path_stem(STR("art/hero.idle.png")), "hero.idle");
    assert_str(path_extension(STR("art.d/.hidden")), "");
    assert_true(path_has_extension(STR("A.PNG"), ".jpg .png"));
    assert_false(path_is_within(STR("artist/a"), STR("art")));
}

static void paths_are_tidied(void **state)
{
    assert_str(path_tidy(*state, STR("a//b/./../c/")), "a/c");
    assert_str(path_tidy(*state, STR("a/../../../b")), "../../b");
    assert_str(path_tidy(*state, STR("/a/../..")), "/");
    assert_true(path_escapes(STR("../a")));
    assert_false(path_escapes(STR("..a")));
}

static struct str random_path(struct arena *arena, uint64_t *dice)
{
    static const char *const names[] = {"a", "ab", "b"};
    struct str path = STR("");

    for (size_t depth = roll(dice, 4); depth; depth--)
        path = path_join(arena, path, str_from(names[roll(dice, COUNT_OF(names))]));
    return path;
}

static void a_relative_path_leads_back(void **state)
{
    uint64_t dice = 1;

    for (int i = 0; i < 2000; i++) {
        struct str path = random_path(*state, &dice);
        struct str folder = random_path(*state, &dice);
        struct str way = path_relative(*state, path, folder);

        assert_str(path_tidy(*state, path_join(*state, folder, way)), path.ptr);
    }
}

static void folding_joins_case_and_form_only(void **state)
{
    assert_str(text_fold(*state, STR("CAFE\xCC\x81.PNG")), "caf\xC3\xA9.png");
    assert_str(text_fold(*state, STR("x\xC2\xB2")), "x\xC2\xB2");
    assert_str(text_fold(*state, STR("A\xE9")), "a\xE9");
    assert_true(text_differs_in_form_only(STR("e\xCC\x81"), STR("\xC3\xA9")));
    assert_false(text_differs_in_form_only(STR("\xC3\x89"), STR("\xC3\xA9")));
}

static void utf16_is_decoded_in_both_orders(void **state)
{
    assert_str(text_decode(*state, STR("\xFF\xFEx\0\x3D\xD8\0\xDE")),
               "\xEF\xBB\xBFx\xF0\x9F\x98\x80");
    assert_str(text_decode(*state, STR("\xFE\xFF\0x\xD8\x3D")), "\xEF\xBB\xBFx\xEF\xBF\xBD");
}

static void printable_text_has_no_controls(void **state)
{
    struct buffer out = {0};

    assert_int_equal(text_add_printable(&out, STR("\x1b\n\xE9\xC2\x9B\xE7\x8C\xAB")), 18);
    assert_str(buffer_finish(&out, *state), "\\x1b\\n\\xe9\\u009b\xE7\x8C\xAB");
}

static void a_finished_buffer_ends_in_nul_at_any_size(void **state)
{
    for (size_t size = 1; size <= 1 << 18; size *= 2) {
        struct buffer out = {0};

        buffer_repeat(&out, 'a', size);
        struct str text = buffer_finish(&out, *state);
        assert_int_equal(text.len, size);
        assert_int_equal(strlen(text.ptr), size);
        assert_null(out.bytes);
    }
}

static void only_near_names_are_suggested(void **state)
{
    (void)state;
    assert_str(nearest_word(STR("playr.png"), "layers.png player.png"), "player.png");
    assert_str(nearest_word(STR("haert"), "hart2 heart"), "heart");
    assert_str(nearest_word(STR("cat.png"), "dog.png"), "");
    assert_str(nearest_word(STR("tile3"), "tile2 tile1"), "tile1");
}

/* The textbook's recurrence, with no short cut. */
static size_t count_edits(struct str a, struct str b)
{
    size_t table[LONGEST_TRIED + 1][LONGEST_TRIED + 1];

    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            size_t best = i + j;
            size_t ways[] = {
                i && j ? table[i - 1][j - 1] + (to_lower(a.ptr[i - 1]) != to_lower(b.ptr[j - 1]))
                       : best,
                i ? table[i - 1][j] + 1 : best,
                j ? table[i][j - 1] + 1 : best,
                i > 1 && j > 1 && to_lower(a.ptr[i - 1]) == to_lower(b.ptr[j - 2]) &&
                        to_lower(a.ptr[i - 2]) == to_lower(b.ptr[j - 1])
                    ? table[i - 2][j - 2] + 1
                    : best,
            };

            for (size_t k = 0; k < COUNT_OF(ways); k++)
                best = ways[k] < best ? ways[k] : best;
            table[i][j] = best;
        }
    }
    return table[a.len][b.len];
}

static void a_name_is_near_exactly_if_few_edits_lead_to_it(void **state)
{
    static const char letters[] = "abcABz0p_\xC3";
    uint64_t dice = 7;
    size_t near_count = 0;

    (void)state;
    for (int round = 0; round < 50000; round++) {
        char first[LONGEST_TRIED];
        char second[LONGEST_TRIED];

        for (size_t i = 0; i < LONGEST_TRIED; i++) {
            first[i] = letters[roll(&dice, sizeof letters - 1)];
            second[i] =
                (char)(roll(&dice, 4) ? first[i] : letters[roll(&dice, sizeof letters - 1)]);
        }
        size_t shift = roll(&dice, 2);
        struct str wanted = {first, 2 + roll(&dice, LONGEST_TRIED - 2)};
        struct str other = {second + shift, wanted.len - shift + roll(&dice, 2)};
        size_t edits = count_edits(wanted, other);
        struct nearest nearest = {wanted};

        nearest_offer(&nearest, other, NULL);
        bool is_near = !str_eq(wanted, other) && edits <= 3 && edits <= (wanted.len + 1) / 3;
        assert_int_equal(nearest.best.len > 0, is_near);
        assert_int_equal(nearest.distance, is_near ? edits : 0);
        near_count += is_near;
    }
    assert_in_range(near_count, 5000, 45000);
}

static void versions_compare_number_by_number(void **state)
{
    (void)state;
    assert_true(version_compare(STR("1.5.10"), STR("1.5.2")) > 0);
    assert_true(version_compare(STR("2021.3"), STR("2021.3.20f1")) < 0);
    assert_int_equal(version_compare(STR("1.05"), STR("1.5.0-beta.3")), 0);
}

static void base_64_is_decoded_whole_or_not_at_all(void **state)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"Zg==", "f"},
        {"Zm8=", "fo"},
        {"Zm9vYmFy", "foobar"},
        {"+/+/", "\xFB\xFF\xBF"},
        {"Zm9vYmF", ""},
        {"Zm9v!mFy", ""},
        {"=", ""},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_true(str_is(base64_decode(*state, str_from(cases[i][0])), cases[i][1]));
}

static void a_search_finds_the_first_place_at_any_distance(void **state)
{
    uint64_t dice = 1;
    char text[200];

    (void)state;
    for (int round = 0; round < 20000; round++) {
        struct str s = {text, roll(&dice, sizeof text)};
        struct str needle = str_slice(STR("abcab"), 0, 1 + roll(&dice, 5));
        size_t from = roll(&dice, s.len + 2);
        size_t first = from;

        for (size_t i = 0; i < s.len; i++)
            text[i] = (char)('a' + roll(&dice, 3));
        while (first < s.len && !str_starts(str_skip(s, first), needle))
            first++;
        assert_int_equal(str_find(s, from, needle), first < s.len ? first : NOT_FOUND);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(arena_aligns_zeroes_and_releases),
        TEST(a_search_finds_the_first_place_at_any_distance),
        TEST(base_64_is_decoded_whole_or_not_at_all),
        TEST(integers_stop_at_64_bits),
        TEST(the_last_of_a_byte_is_found_at_any_distance_from_the_end),
        TEST(map_keeps_every_key_as_it_grows),
        TEST(paths_come_apart),
        TEST(paths_are_tidied),
        TEST(a_relative_path_leads_back),
        TEST(folding_joins_case_and_form_only),
        TEST(utf16_is_decoded_in_both_orders),
        TEST(printable_text_has_no_controls),
        TEST(a_finished_buffer_ends_in_nul_at_any_size),
        TEST(only_near_names_are_suggested),
        TEST(a_name_is_near_exactly_if_few_edits_lead_to_it),
        TEST(versions_compare_number_by_number),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
