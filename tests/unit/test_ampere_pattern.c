#include "support.h"

#include "engines/ampere/pattern.h"

static void patterns_match_and_expand_as_in_dot_net(void **state)
{
    static const struct {
        const char *pattern, *name, *input, *expanded; /* the last is null for no match */
    } rows[] = {
        {"*.*.shader", "fx/a.b.PS.shader", "$1|$2", "fx/a.b|PS"},
        {"*_?.icon", "ship_\xC3\xA9.icon", "${1}2-$2", "ship2-\xC3\xA9"},
        {"a+(b).*", "a+(b).c", "$0 $& $$1", "a+(b).c a+(b).c $1"},
        {"*.tex", "a.tex", "$12 $2 ${x} ${1 $(Input[0]) $", "$12 $2 ${x} ${1 $(Input[0]) $"},
        {"*.tex", "a.Tex", "", NULL},
        {"*.tex", "a.texture", "", NULL},
        {"/(.*)\\.tex/", "a.tex", "", NULL},
        {"/(?<set>\\w+)-(\\w+)/", "ui/big-ok/x", "$1 $2 ${set} $+", "ok big big big"},
        {"/(a)|(b)/", "xb/y", "[$1] $` $' $_", "[] x y xb/y"},
    };

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct ampere_pattern pattern = ampere_compile(*state, str_from(rows[i].pattern));
        struct matcher *matcher = matcher_new(*state, pattern.regex);
        struct str name = str_from(rows[i].name);

        assert_int_equal(matcher_find(matcher, name, 0),
                         rows[i].expanded ? REGEX_MATCH : REGEX_NO_MATCH);
        if (rows[i].expanded)
            assert_str(ampere_expand(*state, &pattern, matcher, name, str_from(rows[i].input)).text,
                       rows[i].expanded);
    }
}

static struct str random_text(struct arena *arena, uint64_t *dice, const char *alphabet)
{
    size_t length = roll(dice, 7);
    char *bytes = arena_bytes(arena, length + 1);

    for (size_t i = 0; i < length; i++)
        bytes[i] = alphabet[roll(dice, strlen(alphabet))];
    return (struct str){bytes, length};
}

static void an_input_is_always_among_its_expansions(void **state)
{
    struct ampere_pattern pattern = ampere_compile(*state, STR("*.*"));
    struct matcher *matcher = matcher_new(*state, pattern.regex);
    uint64_t dice = 1;

    for (int round = 0; round < 500; round++) {
        struct str name = str_concat(*state, random_text(*state, &dice, "a/.$("), STR(".b"));
        struct str input = random_text(*state, &dice, "$$${}012&a.[\\");

        assert_int_equal(matcher_find(matcher, name, 0), REGEX_MATCH);
        struct str expanded = ampere_expand(*state, &pattern, matcher, name, input).text;
        struct matcher *all = matcher_new(*state, ampere_expansions(*state, &pattern, input));
        assert_int_equal(matcher_find(all, expanded, 0), REGEX_MATCH);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(patterns_match_and_expand_as_in_dot_net),
        TEST(an_input_is_always_among_its_expansions),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
