#include "support.h"

#include "base/buffer.h"
#include "syntax/code.h"

/* The value of each plain string literal, with `|` after it. */
static struct str literals(void **state, enum language language, const char *source)
{
    struct code code = code_scan(*state, str_from(source), language);
    struct buffer out = {0};

    for (size_t i = 0; i < code.count; i++)
        if (code.tokens[i].type == TOKEN_STRING)
            buffer_format(&out, "%.*s|", STR_ARG(code.tokens[i].text));
    return buffer_finish(&out, *state);
}

static void c_hides_comments_and_disabled_blocks(void **state)
{
    assert_str(
        literals(state, LANGUAGE_C, "\"a//\" // \"b\"\n/* \"c\" */ '\"' 1'000 \"d\\\"\\x41\""),
        "a//|d\"A|");
    assert_str(literals(state, LANGUAGE_C,
                        "#if 0\n\"a\"\n#ifdef X\n#else\n#endif\n\"b\"\n# else\n\"c\"\n#endif"),
               "c|");
    assert_str(literals(state, LANGUAGE_C, "R\"x(a\\)\")x\" L\"b\" \"open\n\"c\""), "a\\)\"|b|c|");
}

static void csharp_has_verbatim_and_template_strings(void **state)
{
    assert_str(literals(state, LANGUAGE_CSHARP, "// \"a\"\r\"b\""), "b|");
    assert_str(literals(state, LANGUAGE_CSHARP, "@\"a\\\"\"b\\\" $\"{x}\" \"\" \"\"\"c\\\"\"\""),
               "a\\\"b\\||c\\|");
    assert_str(literals(state, LANGUAGE_CSHARP, "$\"{F(\"a\")} {{\" \"b\""), "b|");
}

static void csharp_takes_any_space_for_a_blank(void **state)
{
    /* An ideographic space and a no-break space, and a letter that is neither. */
    struct code code =
        code_scan(*state, STR("void\xE3\x80\x80T\xC3\xBCr\xC2\xA0()"), LANGUAGE_CSHARP);

    assert_int_equal(code.count, 4);
    assert_str(code.tokens[0].text, "void");
    assert_str(code.tokens[1].text, "T\xC3\xBCr");
    assert_str(literals(state, LANGUAGE_CSHARP, "\xC2\xA0#if false\n\"a\"\n \xC2\xA0#endif\n\"b\""),
               "b|");
}

static void python_and_gdscript_have_long_strings(void **state)
{
    assert_str(literals(state, LANGUAGE_PYTHON, "'a' # 'b'\nf'{c}' r'\\d' '''e\n'f'''"),
               "a|\\d|e\n'f|");
    assert_str(literals(state, LANGUAGE_GDSCRIPT, "&\"a\" ^\"b\" \"c\nd\" \"\\u00e9\""),
               "a|b|c\nd|\xC3\xA9|");
}

static void only_a_lone_literal_is_an_argument(void **state)
{
    const struct token *open =
        code_scan(*state, STR("f(g(1, \"a\"), \"b\", \"c\" + d) \"e\""), LANGUAGE_C).tokens + 1;

    assert_null(call_literal(open, 0));
    assert_str(call_literal(open, 1)->text, "b");
    assert_null(call_literal(open, 2));
    assert_null(call_argument(open, 3));
}

static void any_bytes_give_tokens_in_order(void **state)
{
    static const char alphabet[] = "\"\"'\\/*#@$R({})\n a0";
    uint64_t dice = 3;

    for (int round = 0; round < 20000; round++) {
        char bytes[16];

        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = alphabet[roll(&dice, sizeof alphabet)];
        struct code code =
            code_scan(*state, (struct str){bytes, sizeof bytes}, (enum language)(round % 4));
        for (size_t i = 0; i < code.count; i++) {
            assert_true(code.tokens[i].span.start < code.tokens[i].span.end);
            assert_true(code.tokens[i].span.end <= code.tokens[i + 1].span.start);
        }
        assert_int_equal(code.tokens[code.count].span.end, sizeof bytes);
        arena_reset(*state);
    }
}

static void assert_same_token(const struct token *a, const struct token *b)
{
    assert_int_equal(a->type, b->type);
    assert_int_equal(a->starts_line, b->starts_line);
    assert_int_equal(a->is_conditional, b->is_conditional);
    assert_true(spans_equal(a->span, b->span));
    assert_true(str_eq(a->text, b->text));
}

static void all_tokens_at_once_are_those_taken_one_by_one(void **state)
{
    static const char *const pieces[] = {
        "a",        "r",        "R",  "u8", "1",        "word_of_some_length",
        "\xC3\xA9", "\xC2\xA0", " ",  " ",  "\t\t\t\t", "\n",
        "\r",       "\f",       "(",  ".",  "@",        "$",
        "&",        "^",        "{",  "}",  "\\",       "\"",
        "'",        "/*",       "*/", "//", "#",        "#if A",
        "#endif"};
    enum {
        PLAIN_PIECES = 23
    };
    uint64_t dice = 5;

    for (int round = 0; round < 6000; round++) {
        struct buffer text = {0};
        struct token token;

        while (text.len < 300)
            buffer_add(
                &text,
                str_from(pieces[roll(&dice, roll(&dice, 4) ? PLAIN_PIECES : COUNT_OF(pieces))]));
        struct lexer stepwise =
            lexer_open(*state, buffer_finish(&text, *state), (enum language)(round % 7));
        stepwise.drops_directives = round % 2;
        struct lexer at_once = stepwise;
        struct code code = lexer_take_all(&at_once);
        for (size_t i = 0; i <= code.count; i++) {
            lexer_next(&stepwise, &token);
            assert_same_token(&code.tokens[i], &token);
        }
        arena_reset(*state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(csharp_takes_any_space_for_a_blank),
        TEST(all_tokens_at_once_are_those_taken_one_by_one),
        TEST(c_hides_comments_and_disabled_blocks),
        TEST(csharp_has_verbatim_and_template_strings),
        TEST(python_and_gdscript_have_long_strings),
        TEST(only_a_lone_literal_is_an_argument),
        TEST(any_bytes_give_tokens_in_order),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
