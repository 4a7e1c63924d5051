#include "base/base64.h"

enum {
    NO_DIGIT = 0xFF
};

struct str base64_decode(struct arena *arena, struct str text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char values[256];
    char *bytes = arena_bytes(arena, text.len);
    size_t length = 0;

    memset(values, NO_DIGIT, sizeof values);
    for (size_t i = 0; digits[i]; i++)
        values[(unsigned char)digits[i]] = (unsigned char)i;
    values['='] = 0;
    for (size_t i = 0; i + 4 <= text.len; i += 4) {
        const unsigned char *group = (const unsigned char *)text.ptr + i;
        uint32_t a = values[group[0]];
        uint32_t b = values[group[1]];
        uint32_t c = values[group[2]];
        uint32_t d = values[group[3]];

        if ((a | b | c | d) == NO_DIGIT)
            return STR("");
        bytes[length++] = (char)(a << 2 | b >> 4);
        bytes[length++] = (char)(b << 4 | c >> 2);
        bytes[length++] = (char)(c << 6 | d);
    }
    if (text.len % 4)
        return STR("");
    return (struct str){bytes, length - str_ends(text, STR("=")) - str_ends(text, STR("=="))};
}
