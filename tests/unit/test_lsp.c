/* The language server's framing, positions and URIs. */
#include "lsp/frames.h"
#include "lsp/lines.h"
#include "lsp/uri.h"
#include "support.h"

static void frames_come_out_whole_however_they_are_cut(void **state)
{
    static const char *const junk[] = {"", "", "\r\n", "Content-Length: x\r\n\r\n", "Content-Le"};
    uint64_t dice = 1;
    struct buffer stream = {0};
    struct frames frames = {0};
    str_list sent = {0};
    size_t received = 0;

    for (int i = 0; i < 500; i++) {
        struct str body = str_format(*state, "[%*d\n]", (int)roll(&dice, 300), i);

        buffer_add(&stream, str_from(junk[roll(&dice, COUNT_OF(junk))]));
        frame_write(&stream, body);
        LIST_ADD(*state, &sent, body);
    }
    for (struct str rest = buffer_finish(&stream, *state), body; rest.len;) {
        size_t length = roll(&dice, roll(&dice, 2) ? 4 : 900);

        frames_add(&frames, str_slice(rest, 0, length));
        rest = str_skip(rest, length);
        for (; frames_take(&frames, &body); received++) {
            assert_true(received < sent.count);
            assert_str(body, sent.items[received].ptr);
        }
    }
    assert_int_equal(received, sent.count);
    frames_free(&frames);
}

static void junk_does_not_pile_up(void **state)
{
    struct frames frames = {0};
    struct str junk = str_format(*state, "%1000s", "no header\r\n");
    struct str body;

    for (int i = 0; i < 1000; i++) {
        frames_add(&frames, junk);
        assert_false(frames_take(&frames, &body));
    }
    assert_true(frames.pending.len < 2 * junk.len);
    frames_free(&frames);
}

static void positions_agree_with_counting_in_any_order(void **state)
{
    enum {
        COUNT = 3000
    };
    static const struct {
        const char *text;
        size_t units[3]; /* by enum encoding; none for a line's end */
    } pieces[] = {
        {"a", {1, 1, 1}},
        {"\xC3\xA9", {1, 2, 1}},
        {"\xF0\x9F\x8D\x8E", {2, 4, 1}},
        {"\xFF", {1, 1, 1}},
        {"\xE2\x80\xA8", {1, 3, 1}},
        {"b\n", {0}},
        {"\r\n", {0}},
        {"\r", {0}},
    };
    size_t *offsets = ARENA_ARRAY(*state, size_t, COUNT);
    struct point *points = ARENA_ARRAY(*state, struct point, COUNT);
    uint64_t dice = 2;

    for (enum encoding encoding = ENCODING_UTF16; encoding <= ENCODING_UTF32; encoding++) {
        struct buffer text = {0};
        struct point point = {0};

        for (size_t i = 0; i < COUNT; i++) {
            size_t choice = roll(&dice, roll(&dice, 8) ? 5 : COUNT_OF(pieces));
            size_t units = pieces[choice].units[encoding];

            offsets[i] = text.len;
            points[i] = point;
            buffer_add(&text, str_from(pieces[choice].text));
            point = (struct point){point.line + !units, units ? point.character + units : 0};
        }
        struct lines *lines = lines_index(*state, buffer_finish(&text, *state), 0, encoding);
        for (size_t turn = 0; turn < COUNT; turn++) {
            size_t i = (turn + roll(&dice, 9)) % COUNT;

            point = lines_point(lines, offsets[i]);
            assert_memory_equal(&point, &points[i], sizeof point);
            assert_int_equal(lines_offset(lines, point), offsets[i]);
        }
    }
}

static void places_that_do_not_exist_take_the_nearest(void **state)
{
    struct lines *lines =
        lines_index(*state, STR("\xEF\xBB\xBF\xF0\x9F\x8D\x8E\r\nb"), 3, ENCODING_UTF16);

    assert_int_equal(lines_offset(lines, (struct point){0, 1}), 3);
    assert_int_equal(lines_offset(lines, (struct point){0, 99}), 7);
    assert_int_equal(lines_offset(lines, (struct point){9, 0}), 10);
    assert_int_equal(lines_point(lines, 0).character, 0);
    assert_int_equal(lines_point(lines, 5).character, 0);
    assert_int_equal(lines_point(lines, 8).character, 2);
    assert_int_equal(lines_point(lines, 99).character, 1);
}

static void uris_name_paths_of_this_machine(void **state)
{
    static const char *const pairs[][2] = {
        {"file:///a%20b/c%3a%C3%A9", "/a b/c:\xC3\xA9"},
        {"FILE://localhost/a/../b/", "/b"},
        {"file:/a+100%", "/a+100%"},
        {"file://server/a", ""},
        {"file:///a%00", ""},
        {"untitled:/a", ""},
    };

    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        assert_str(uri_to_path(*state, str_from(pairs[i][0])), pairs[i][1]);
    assert_str(uri_from_path(*state, STR("/a b/#?%\xFF.png")), "file:///a%20b/%23%3F%25%FF.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(frames_come_out_whole_however_they_are_cut),
        TEST(junk_does_not_pile_up),
        TEST(positions_agree_with_counting_in_any_order),
        TEST(places_that_do_not_exist_take_the_nearest),
        TEST(uris_name_paths_of_this_machine),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
