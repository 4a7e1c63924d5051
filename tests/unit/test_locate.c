#include "support.h"

#include "base/buffer.h"
#include "os/files.h"
#include "tree/locate.h"
#include "tree/overlay.h"

static struct location locate(void **state, struct str text, size_t start, size_t end)
{
    return locate_in_text(*state, text, span_of(start, end));
}

static void locate_in_a_file(struct arena *arena, struct str text, struct location **locations,
                             size_t count)
{
    struct str name = STR("not on the disk");
    struct str here;
    const char *problem;

    assert_int_equal(os_working_folder(arena, &here), 0);
    struct tree *disk = tree_open_disk(here, &problem);
    struct overlay *overlay = overlay_new(disk, NULL);
    overlay_add(overlay, name, ENTRY_FILE);
    overlay_write(overlay, name, text);
    struct tree *tree = overlay_finish(overlay);
    locate_each(arena, tree, tree_find(tree, name), locations, count);
    tree_free(tree);
    tree_free(disk);
}

static void an_excerpt_is_the_first_line_of_the_span(void **state)
{
    struct location location = locate(state, STR("one\r\nt\xC3\xA9o [a,\r\nb]"), 10, 17);

    assert_int_equal(location.start.line, 2);
    assert_int_equal(location.start.column, 5);
    assert_int_equal(location.end.line, 3);
    assert_str(location.before, "t\xC3\xA9o ");
    assert_str(location.marked, "[a,");
}

static void a_bom_takes_no_column(void **state)
{
    struct location location = locate(state, STR("\xEF\xBB\xBF{x"), 0, 4);

    assert_int_equal(location.end.column, 2);
    assert_str(location.marked, "{");
    assert_str(location.after, "x");
    assert_int_equal(locate(state, STR("ab"), 9, 10).start.column, 3);
}

/* The text is several times the size of a piece, so that code points straddle the seams. */
static void positions_agree_with_counting(void **state)
{
    static const char *const pieces[] = {"x",    "\t",  "\xC3\xA9", "\xF0\x9F\x98\x80", "\xFF",
                                         "\r\n", "y\n", "\rz",      "0123456789abcdef"};
    static const uint32_t widths[] = {1, 1, 1, 1, 1, 0, 0, 1, 16};
    enum {
        COUNT = 60000,
        FIRST_BREAK = 5,
        LAST_BREAK = 7,
        EVERY = 50
    };
    struct location **locations = ARENA_ARRAY(*state, struct location *, COUNT / EVERY);
    struct position *expected = ARENA_ARRAY(*state, struct position, COUNT / EVERY);
    struct position position = {1, 1};
    struct buffer text = {0};
    uint64_t dice = 4;

    for (size_t i = 0; i < COUNT; i++) {
        size_t choice = roll(&dice, COUNT_OF(pieces));

        if (i % EVERY == 0) {
            locations[i / EVERY] = ARENA_NEW(*state, struct location);
            locations[i / EVERY]->span = span_of(text.len, text.len);
            expected[i / EVERY] = position;
        }
        buffer_add(&text, str_from(pieces[choice]));
        if (choice >= FIRST_BREAK && choice <= LAST_BREAK)
            position = (struct position){position.line + 1, 1};
        position.column += widths[choice];
    }
    locate_in_a_file(*state, buffer_finish(&text, *state), locations, COUNT / EVERY);
    for (size_t i = 0; i < COUNT / EVERY; i++)
        assert_memory_equal(&locations[i]->start, &expected[i], sizeof position);
}

static void a_long_run_of_empty_lines_is_counted(void **state)
{
    enum {
        LINES = 100000
    };
    char *bytes = memset(arena_bytes(*state, LINES + 1), '\n', LINES + 1);
    struct location location =
        locate_in_text(*state, (struct str){bytes, LINES + 1}, span_of(LINES, LINES + 1));

    assert_int_equal(location.start.line, LINES + 1);
    assert_int_equal(location.start.column, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_excerpt_is_the_first_line_of_the_span), TEST(a_bom_takes_no_column),
        TEST(a_long_run_of_empty_lines_is_counted), TEST(positions_agree_with_counting)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
