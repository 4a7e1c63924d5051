/*
 * The tokens of a file in the format `strings`. A map may have one name a million times, so each
 * distinct token is kept once, with the places where it is repeated.
 */
#ifndef ENGINES_CUSTOM_TOKENS_H
#define ENGINES_CUSTOM_TOKENS_H

#include "engines/custom/values.h"

struct distinct_token {
    struct string_token first;
    LIST(uint32_t) distances; /* see struct repeats */
};

/* Whether the file may have a token that the extractor takes. If so, `file->tokens` is filled. */
bool tokens_scan_for(struct source_file *file, const struct extractor *extractor);
/* By its key and its place among the key's values. */
bool tokens_is_selected(const struct extractor *extractor, const struct string_token *token);

#endif
