#include "graph/repair.h"

#include "base/buffer.h"

struct str guid_from(struct arena *arena, const struct entropy *entropy, bool has_dashes)
{
    struct entropy drawn = *entropy;
    struct buffer out = {0};

    if (has_dashes) {
        drawn.bytes[6] = (uint8_t)((drawn.bytes[6] & 0x0F) | 0x40);
        drawn.bytes[8] = (uint8_t)((drawn.bytes[8] & 0x3F) | 0x80);
    }
    for (size_t i = 0; i < sizeof drawn.bytes; i++) {
        if (has_dashes && i >= 4 && i <= 10 && i % 2 == 0)
            buffer_add_char(&out, '-');
        buffer_format(&out, "%02x", drawn.bytes[i]);
    }
    return buffer_finish(&out, arena);
}
