#include "base/base64.h"

struct str base64_decode(struct arena *arena, struct str text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    signed char values[256];
    char *bytes = arena_bytes(arena, text.len);
    size_t length = 0;
    uint32_t bits = 0;

    memset(values, -1, sizeof values);
    for (size_t i = 0; digits[i]; i++)
        values[(unsigned char)digits[i]] = (signed char)i;
    for (size_t i = 0; i < text.len && text.ptr[i] != '='; i++) {
        signed char value = values[(unsigned char)text.ptr[i]];

        if (value < 0)
            return STR("");
        bits = bits << 6 | (uint32_t)(unsigned char)value;
        /* Each digit but the first of four completes a byte, and leaves 4, 2 or 0 bits over. */
        if (i % 4)
            bytes[length++] = (char)(bits >> (6 - 2 * (i % 4)));
    }
    return (struct str){bytes, length};
}
