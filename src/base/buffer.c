#include "base/buffer.h"

#include <stdlib.h>

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    if (!buffer->bytes || extra > buffer->capacity - buffer->len) {
        size_t needed = buffer->len + extra;
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : 128;

        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->bytes = must_have(realloc(buffer->bytes, buffer->capacity));
    }
    return buffer->bytes + buffer->len;
}

void buffer_add(struct buffer *buffer, struct str text)
{
    if (text.len)
        memcpy(buffer_reserve(buffer, text.len), text.ptr, text.len);
    buffer->len += text.len;
}

void buffer_add_char(struct buffer *buffer, char c)
{
    *buffer_reserve(buffer, 1) = c;
    buffer->len++;
}

void buffer_repeat(struct buffer *buffer, char c, size_t count)
{
    memset(buffer_reserve(buffer, count), c, count);
    buffer->len += count;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;

    va_start(arguments, format);
    buffer_add(buffer, str_vformat(&arena, format, arguments));
    va_end(arguments);
    arena_free(&arena);
}

struct str buffer_str(const struct buffer *buffer)
{
    return buffer->len ? (struct str){buffer->bytes, buffer->len} : STR("");
}

struct str buffer_finish(struct buffer *buffer, struct arena *arena)
{
    enum {
        LONGEST_COPY = 64 << 10 /* past which fresh pages cost more than the spare room */
    };
    struct str text = buffer_str(buffer);

    if (text.len <= LONGEST_COPY) {
        text = str_copy(arena, text);
        buffer_free(buffer);
        return text;
    }
    *buffer_reserve(buffer, 1) = '\0';
    text = buffer_str(buffer);
    arena_adopt(arena, buffer->bytes, free);
    *buffer = (struct buffer){0};
    return text;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
