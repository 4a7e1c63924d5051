/*
 * The diagnostics of the documents that are being typed in, from a slice of a large project.
 *
 * A preview changes nothing in the session. The whole analysis follows in a pause or at the next
 * request, and sends whatever else differs.
 */
#ifndef LSP_PREVIEW_H
#define LSP_PREVIEW_H

#include "lsp/session.h"

enum preview {
    PREVIEW_NONE,    /* nothing was sent, since only a whole analysis will do */
    PREVIEW_PARTIAL, /* other files' diagnostics change too */
    PREVIEW_SENT,
};

enum preview session_preview(struct session *session, struct buffer *out);

#endif
