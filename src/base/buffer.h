/* Bytes that grow on the heap. A zeroed buffer is empty; its owner calls buffer_free. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/str.h"

struct buffer {
    char *bytes;
    size_t len, capacity;
};

/* Makes room for `extra` more bytes and returns where they go. The caller advances `len`. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_add(struct buffer *buffer, struct str text);
void buffer_add_char(struct buffer *buffer, char c);
void buffer_repeat(struct buffer *buffer, char c, size_t count);
PRINTF_LIKE(2, 3) void buffer_format(struct buffer *buffer, const char *format, ...);
/* Valid until the buffer next grows. */
struct str buffer_str(const struct buffer *buffer);
/* Moves the content into `arena` and frees the buffer. */
struct str buffer_finish(struct buffer *buffer, struct arena *arena);
void buffer_free(struct buffer *buffer);

#endif
