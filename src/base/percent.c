#include "base/percent.h"

#include "base/buffer.h"

struct str percent_decoded(struct arena *arena, struct str text)
{
    struct buffer out = {0};

    for (size_t i = 0; i < text.len; i++) {
        int high = hex_value(str_at(text, i + 1));
        int low = hex_value(str_at(text, i + 2));
        bool is_escape = text.ptr[i] == '%' && high >= 0 && low >= 0;

        buffer_add_char(&out, (char)(is_escape ? high << 4 | low : text.ptr[i]));
        i += is_escape ? 2 : 0;
    }
    return buffer_finish(&out, arena);
}

struct str percent_encoded(struct arena *arena, struct str path)
{
    struct buffer out = {0};

    for (size_t i = 0; i < path.len; i++) {
        char c = path.ptr[i];

        if (is_word_byte(c) || is_one_of(c, "/-.~"))
            buffer_add_char(&out, c);
        else
            buffer_format(&out, "%%%02X", (unsigned char)c);
    }
    return buffer_finish(&out, arena);
}
