#include "support.h"

#include "engines/godot/md5.h"
#include "engines/godot/text.h"
#include "engines/godot/uid.h"

static struct str md5_of(struct arena *arena, struct str text, size_t piece)
{
    struct md5 md5 = {0};

    for (; text.len; text = str_skip(text, piece))
        md5_add(&md5, str_slice(text, 0, piece));
    return md5_finish(&md5, arena);
}

static void md5_gives_the_digests_of_rfc_1321_in_pieces_of_any_size(void **state)
{
    struct str digits = STR("1234567890123456789012345678901234567890"
                            "1234567890123456789012345678901234567890");

    assert_str(md5_of(*state, STR(""), 1), "d41d8cd98f00b204e9800998ecf8427e");
    assert_str(md5_of(*state, STR("abc"), 3), "900150983cd24fb0d6963f7d28e17f72");
    for (size_t piece = 1; piece <= digits.len; piece++)
        assert_str(md5_of(*state, digits, piece), "57edf4a22be3c955ac49da2e2107b67a");
}

static void uids_are_numbers(void **state)
{
    assert_str(uid_text(*state, UINT64_MAX), "uid://d4n4ub6itg400");
    assert_str(uid_normal(*state, STR("uid://aabz")), "uid://b0");
    assert_str(uid_normal(*state, STR("uid://9")), "uid://ba");
    assert_str(uid_normal(*state, STR("uid://d4n4ub6itg402")), "uid://b");
    assert_str(uid_normal(*state, STR("uid://<invalid>")), "");
    assert_str(uid_normal(*state, STR("uid://B")), "");
    assert_str(uid_normal(*state, STR("res://b")), "");
}

static void a_leading_a_never_changes_a_uid(void **state)
{
    uint64_t dice = 1;

    for (int round = 0; round < 5000; round++) {
        char digits[16] = {0};

        for (size_t i = roll(&dice, sizeof digits - 1) + 1; i-- > 0;)
            digits[i] = "abcdefghijklmnopqrstuvwxyz0123456789"[roll(&dice, 36)];
        assert_str(uid_normal(*state, str_format(*state, "uid://%s", digits)),
                   uid_normal(*state, str_format(*state, "uid://a%s", digits)).ptr);
    }
}

static void a_derived_uid_is_the_editors(void **state)
{
    assert_str(uid_derive(*state, STR("Material Maker"),
                          STR("res://material_maker/icons/godot_logo.svg"),
                          STR("1a052fbd4565315f407c36c224c6a34d")),
               "uid://bc6or0m45wo0f");
}

static struct godot_text read_all(struct arena *arena, struct str source)
{
    struct godot_text text = {.arena = arena, .source = source};

    while (godot_next_statement(&text))
        continue;
    return text;
}

static void a_value_keeps_its_strings_and_resources(void **state)
{
    struct godot_text text = {
        *state,
        STR("a b = Array[ExtResource(1)]([{&\"k\": \"\\u00e9\\\"\\q\"}, SubResource( \"s\" ),])")};
    const struct statement *s = &text.statement;

    assert_true(godot_next_statement(&text));
    assert_str(s->name, "ab");
    assert_int_equal(s->leaves.count, 4);
    assert_int_equal(s->leaves.items[0].type, VALUE_EXTERNAL);
    assert_true(s->leaves.items[1].is_key);
    assert_str(s->leaves.items[2].text, "\xC3\xA9\"q");
    assert_str(str_slice(text.source, s->leaves.items[3].span.start, s->leaves.items[3].span.end),
               "SubResource( \"s\" )");
}

static void a_fault_points_at_its_cause(void **state)
{
    static const struct {
        const char *source, *place;
    } cases[] = {
        {"a = [inf, -inf, inf_neg, nan, 1e-05, #fff, nil]", ""},
        {"a = Dictionary[int, String]({}) b = New(1, \"x\") c = PackedByteArray()", ""},
        {"a = Color(1, 1, 1)", "Color(1, 1, 1)"},
        {"a = Vector2(1, \"2\")", "\"2\")"},
        {"a = .5", ".5"},
        {"a = {1 2}", "2}"},
        {"a = \"b", "\""},
        {"a = [\"\\\\\", \"\\\\\\\"\", \"\"]", ""},
        {"a = \"b\\\"", "\""},
        {"a = 1 ; no end of line", ""},
        {"[node name=\"a\"\n", "\""},
        {"a = [\n<<<<<<< x\n1\n=======\n]", "<<<<<<<"},
        {"a = 1\n>>>>>>> x\nb = 1", ">>>>>>>"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct godot_text text = read_all(*state, str_from(cases[i].source));

        assert_str(str_slice(text.source, text.fault.span.start, text.fault.span.end),
                   cases[i].place);
    }
}

static void nesting_is_bounded(void **state)
{
    char *source = arena_alloc(*state, 100000, 1);

    memset(source, '[', 99999);
    source[0] = '=';
    assert_true(read_all(*state, str_from(source)).fault.is_limit);
}

static void any_text_is_read_to_its_end_or_to_a_fault_inside_it(void **state)
{
    static const char *const pieces[] = {
        "[",   "]", "{", "}", "(", ")", "\"", "\\",  "=",     ",",       ":",      ";",
        "\n",  " ", "-", "1", "#", "&", "a",  "\\u", "Array", "Object(", "Rect2(", "ExtResource(",
        "x = "};
    uint64_t dice = 2;

    for (int round = 0; round < 20000; round++) {
        struct str source = STR("");

        for (size_t count = roll(&dice, 12); count; count--)
            source = str_concat(*state, source, str_from(pieces[roll(&dice, COUNT_OF(pieces))]));
        struct godot_text text = read_all(*state, source);
        assert_true(text.fault.message.len || text.at == source.len);
        assert_in_range(text.fault.span.end, text.fault.span.start, source.len);
        arena_reset(*state);
    }
}

/* Only numbers with one space after each comma are taken several at a time. */
static void a_row_of_numbers_reads_the_same_however_it_is_spaced(void **state)
{
    static const char *const numbers[] = {"0",  "12",   "-3",  "4.5", "-0.25", "7",     "100", "8",
                                          "6.", "1e-5", "inf", "--1", "1-2",   "1.2.3", "",    "x"};
    uint64_t dice = 1;

    for (int round = 0; round < 20000; round++) {
        /* A Basis must have nine numbers, and a long row is taken in wider steps. */
        bool is_long = round % 4 == 0;
        struct str tight = is_long ? STR("a = PackedFloat32Array(1") : STR("a = Basis(1");
        struct str loose = tight;

        for (size_t left = is_long ? 60 : 7 + roll(&dice, 3); left; left--) {
            bool is_plain = roll(&dice, is_long ? 40 : 6);
            const char *number = numbers[roll(&dice, is_plain ? 8 : COUNT_OF(numbers))];

            tight = str_format(*state, "%s, %s", tight.ptr, number);
            loose = str_format(*state, "%s,\t%s", loose.ptr, number);
        }
        struct godot_text a = read_all(*state, str_concat(*state, tight, STR(")\n")));
        struct godot_text b = read_all(*state, str_concat(*state, loose, STR(")\n")));
        assert_int_equal(a.fault.message.len, b.fault.message.len);
        assert_int_equal(a.fault.span.start, b.fault.span.start);
        arena_reset(*state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(md5_gives_the_digests_of_rfc_1321_in_pieces_of_any_size),
        TEST(uids_are_numbers),
        TEST(a_leading_a_never_changes_a_uid),
        TEST(a_derived_uid_is_the_editors),
        TEST(a_value_keeps_its_strings_and_resources),
        TEST(a_fault_points_at_its_cause),
        TEST(a_row_of_numbers_reads_the_same_however_it_is_spaced),
        TEST(nesting_is_bounded),
        TEST(any_text_is_read_to_its_end_or_to_a_fault_inside_it),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
