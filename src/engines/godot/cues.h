/*
 * The tokens of a script at which some reader may have work to do.
 *
 * Nine tokens in ten mean nothing to us. One quick pass picks out the others, and the readers visit
 * only those, looking around each as far as they need.
 */
#ifndef ENGINES_GODOT_CUES_H
#define ENGINES_GODOT_CUES_H

#include "syntax/code.h"

enum {
    SIEVE_SLOTS = 2048
};

/* A set of words and signs, which also lets a few others through. A zeroed one is empty. */
struct word_sieve {
    uint32_t lengths[SIEVE_SLOTS]; /* by the last two bytes, a bit for each length */
};

void sieve_add(struct word_sieve *sieve, struct str word);
/* `words` has a space between them. */
void sieve_add_all(struct word_sieve *sieve, const char *words);
/* Lets every word through that ends so. `ending` has at least two bytes. */
void sieve_add_ending(struct word_sieve *sieve, struct str ending);

/* A string, a token that passes the sieve, or the first token of a line that is not indented. */
struct cue {
    const struct token *token;
    bool is_in_brackets;
};

struct script_code {
    struct code code;
    const struct cue *cues;
    size_t cue_count;
    bool has_unmatched_bracket;
};

/* Borrows `code`, and the source that its words lie in. */
struct script_code find_cues(struct arena *arena, struct code code, const struct word_sieve *sieve);

#endif
