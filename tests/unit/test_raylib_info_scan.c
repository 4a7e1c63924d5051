#include "support.h"

#include <stdio.h>

#include "engines/raylib_info/raylib_info.h"

#define FORMAT "%c,%lf-%lf,%d"

/* The loader calls sscanf, so the C library is the judge. */
static void scanning_agrees_with_sscanf(void **state)
{
    static const char *const slips[] = {"", " ", "-", ",", ".", "7", "x", "+"};
    uint64_t dice = 1;
    int complete = 0;

    for (int round = 0; round < 5000; round++) {
        struct str good = STR("b,-6.5--20,3");
        size_t at = roll(&dice, good.len);
        struct str value =
            str_format(*state, "%.*s%s%s", (int)at, good.ptr, slips[roll(&dice, COUNT_OF(slips))],
                       good.ptr + at + round % 2);
        struct raylib_scan scan = raylib_scan(value, FORMAT);
        char letter;
        double low, high;
        int count;

        /* NOLINTNEXTLINE(cert-err34-c) */
        int fields = sscanf(value.ptr, FORMAT, &letter, &low, &high, &count);
        assert_int_equal(scan.is_complete, fields == 4);
        if (scan.is_complete)
            assert_true(scan.numbers[1] == low && scan.numbers[2] == high &&
                        scan.numbers[3] == count);
        complete += scan.is_complete;
    }
    assert_in_range(complete, 500, 4500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(scanning_agrees_with_sscanf)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
