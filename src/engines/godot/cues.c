#include "engines/godot/cues.h"

/* `word` is not empty. A single byte stands for both of the last two. */
static inline size_t slot_of(struct str word)
{
    const unsigned char *last = (const unsigned char *)word.ptr + word.len - 1;

    return ((size_t)*last * 61 + *(last - (word.len > 1))) % SIEVE_SLOTS;
}

static inline uint32_t length_bit(struct str word)
{
    return UINT32_C(1) << word.len % 32;
}

void sieve_add(struct word_sieve *sieve, struct str word)
{
    sieve->lengths[slot_of(word)] |= length_bit(word);
}

void sieve_add_all(struct word_sieve *sieve, const char *words)
{
    for (struct str rest = str_from(words); rest.len;)
        sieve_add(sieve, str_split(&rest, ' '));
}

void sieve_add_ending(struct word_sieve *sieve, struct str ending)
{
    sieve->lengths[slot_of(ending)] = UINT32_MAX;
}

/* Whether a token is a cue cannot be predicted, so each is written down, and counted only if so. */
struct script_code find_cues(struct arena *arena, struct code code, const struct word_sieve *sieve)
{
    static const signed char depth_changes[256] = {
        ['('] = 1, ['['] = 1, ['{'] = 1, [')'] = -1, [']'] = -1, ['}'] = -1};
    struct cue *cues = arena_room(arena, code.count, sizeof *cues);
    size_t count = 0;
    int depth = 0;
    bool has_stray_closer = false;

    for (size_t i = 0; i < code.count; i++) {
        const struct token *token = &code.tokens[i];

        cues[count] = (struct cue){token, depth > 0};
        if (token->type != TOKEN_WORD && token->type != TOKEN_SIGN) {
            count++;
            continue;
        }
        bool is_unindented = !i || (token->starts_line & ends_line(token->text.ptr[-1]));
        count += is_unindented | !!(sieve->lengths[slot_of(token->text)] & length_bit(token->text));
        depth += depth_changes[(unsigned char)token->initial];
        if (depth < 0) {
            has_stray_closer = true;
            depth = 0;
        }
    }
    return (struct script_code){code, cues, count, has_stray_closer || depth};
}
