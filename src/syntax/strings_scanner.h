/* What the scanners behind syntax/strings.h share. */
#ifndef SYNTAX_STRINGS_SCANNER_H
#define SYNTAX_STRINGS_SCANNER_H

#include "syntax/strings.h"

/* Keys are kept for brackets that are nested this deep. */
enum {
    DEEPEST_KEY = 64
};

struct strings_scanner {
    struct arena *arena;
    struct str source;
    string_visit *visit;
    void *context;
};

/* Visits a value, or each of its parts. */
void strings_offer(const struct strings_scanner *s, struct string_token *value);

bool strings_scan_code(const struct strings_scanner *s, enum language language);
void strings_scan_plain(const struct strings_scanner *s);
/* Whether the text starts with a tag. */
bool strings_is_markup(struct str text);

#endif
