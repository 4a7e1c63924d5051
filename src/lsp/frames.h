/*
 * The base protocol: messages behind a Content-Length header. After anything malformed, reading
 * goes on at the next such header.
 */
#ifndef LSP_FRAMES_H
#define LSP_FRAMES_H

#include "base/buffer.h"

/* A zeroed one is ready. */
struct frames {
    struct buffer pending;
    size_t taken;    /* of `pending` */
    size_t searched; /* no second header ends before this */
};

void frames_add(struct frames *frames, struct str bytes);
/* False if no message is complete. The body is valid until the next frames_add. */
bool frames_take(struct frames *frames, struct str *body);
void frames_free(struct frames *frames);

void frame_write(struct buffer *out, struct str body);

#endif
