#include "base/version.h"

/* Without its leading zeros, so that numbers of any length compare. */
static struct str take_number(struct str *version)
{
    struct str part = str_split(version, '.');
    size_t length = 0;

    while (str_at(part, 0) == '0')
        part = str_skip(part, 1);
    while (is_digit(str_at(part, length)))
        length++;
    if (length < part.len)
        *version = STR("");
    return str_slice(part, 0, length);
}

int version_compare(struct str a, struct str b)
{
    while (a.len || b.len) {
        struct str x = take_number(&a);
        struct str y = take_number(&b);
        int order = x.len == y.len ? str_compare(x, y) : ORDER_OF(x.len, y.len);

        if (order)
            return order;
    }
    return 0;
}
