/* Takes all the tokens of a source, and most of them many at a time. */
#include "base/lanes.h"
#include "syntax/code_internal.h"

enum {
    WINDOW = 64,        /* the bytes that are sorted at once, one for each bit of a mask */
    BYTES_PER_TOKEN = 4 /* usual code has more, so its list of tokens need not grow */
};

/* What the bytes of a window are. Each mask has one bit for a byte, the first lowest. */
struct byte_classes {
    uint64_t names, blanks, line_ends;
    /* Each may open a string, a comment, a directive, a continued line or a long character. */
    uint64_t openers;
    uint64_t prefixes; /* each may be part of a string's prefix, as in r"..." or $@"..." */
};

static inline struct byte_classes classify_window(const char *window, signed char own_opener)
{
    struct byte_classes classes = {0};

    for (unsigned at = 0; at < WINDOW; at += sizeof(lanes)) {
        lanes bytes = lanes_load(window + at);
        lanes names = lanes_word_bytes(bytes);
        lanes blanks = (bytes == ' ') | ((bytes > '\t' - 1) & (bytes < '\r' + 1));
        lanes openers =
            (bytes == '"') | (bytes == '\'') | (bytes == '#') | (bytes == own_opener) | (bytes < 0);
        lanes prefixes = names | (bytes == '@') | (bytes == '$') | (bytes == '&') | (bytes == '^');

        classes.names |= (uint64_t)lanes_bits(names) << at;
        classes.blanks |= (uint64_t)lanes_bits(blanks) << at;
        classes.line_ends |= (uint64_t)lanes_bits((bytes == '\n') | (bytes == '\r')) << at;
        classes.openers |= (uint64_t)lanes_bits(openers) << at;
        classes.prefixes |= (uint64_t)lanes_bits(prefixes) << at;
    }
    return classes;
}

/*
 * Takes the words and signs of the next window, up to its first string or comment. Their bounds
 * come from the masks, so no branch depends on a token. `*token` needs room for WINDOW of them, and
 * is moved past those taken. Returns whether the next token may be of the same plain sort.
 */
static bool take_plain_tokens(struct lexer *l, struct token **token)
{
    const char *window = l->source.ptr + l->at;
    struct byte_classes classes = classify_window(window, has_hash_comments(l) ? '\\' : '/');
    uint64_t before_opener = (classes.openers - 1) & ~classes.openers;
    /* A word at the window's end may go on, and one before a quote may belong to the string. */
    uint64_t safe_ends = before_opener & ~classes.prefixes;

    if (!safe_ends)
        return false;
    uint64_t filled = ~classes.blanks & (UINT64_MAX >> __builtin_clzll(safe_ends));
    uint64_t firsts = filled & ~(classes.names & classes.names << 1);
    uint64_t lasts = filled & ~(classes.names & classes.names >> 1);
    /* The carry from a line's end runs through the blanks after it, to the next token. */
    uint64_t line_starts = classes.blanks + classes.line_ends;
    bool is_conditional = l->open_conditions > 0;
    struct token *next = *token;
    size_t base = l->at;

    for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
        size_t start = (size_t)__builtin_ctzll(firsts);
        size_t end = (size_t)__builtin_ctzll(lasts) + 1;

        *next++ = (struct token){classes.names >> start & 1 ? TOKEN_WORD : TOKEN_SIGN,
                                 line_starts >> start & 1,
                                 is_conditional,
                                 window[start],
                                 span_of(base + start, base + end),
                                 {window + start, end - start}};
    }
    if (!filled)
        return false;
    l->at = next[-1].span.end;
    *token = next;
    return !classes.openers;
}

/* Lua and JavaScript have further signs that open a string or a comment. */
static bool can_take_window(const struct lexer *l)
{
    return l->has_begun && l->source.len - l->at >= WINDOW && l->language != LANGUAGE_LUA &&
           l->language != LANGUAGE_JAVASCRIPT;
}

struct code lexer_take_all(struct lexer *l)
{
    LIST(struct token) tokens = {0};
    size_t expected = (l->source.len - l->at) / BYTES_PER_TOKEN;

    LIST_RESERVE(l->arena, &tokens, (expected < MOST_TOKENS ? expected : MOST_TOKENS) + WINDOW + 1);
    while (tokens.count <= MOST_TOKENS) {
        LIST_RESERVE(l->arena, &tokens, WINDOW + 1);
        struct token *next = tokens.items + tokens.count;

        if (!can_take_window(l) || !take_plain_tokens(l, &next))
            lexer_take_any_token(l, next++);
        tokens.count = (size_t)(next - tokens.items);
        if (next[-1].type == TOKEN_END && tokens.count - 1 <= MOST_TOKENS)
            return (struct code){tokens.items, tokens.count - 1};
    }
    return (struct code){0};
}

struct code code_scan(struct arena *arena, struct str source, enum language language)
{
    struct lexer l = lexer_open(arena, source, language);

    return lexer_take_all(&l);
}
