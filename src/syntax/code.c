#include "syntax/code.h"

#include "base/lanes.h"
#include "base/unicode.h"

/* Bounds the search for an argument, which unclosed brackets would make quadratic. */
enum {
    LONGEST_CALL = 4096
};

enum {
    WINDOW = 64,        /* the bytes that are sorted at once, one for each bit of a mask */
    BYTES_PER_TOKEN = 4 /* usual code has more, so its list of tokens need not grow */
};

/* How one string literal is written. */
struct quoting {
    struct str closer;
    bool keeps_backslashes;  /* they are part of the value */
    bool backslash_protects; /* a quote after one does not close the string */
    bool doubles_quotes;     /* "" stands for one quote */
    bool spans_lines, is_template;
};

static bool has_hash_comments(const struct lexer *l)
{
    return l->language == LANGUAGE_PYTHON || l->language == LANGUAGE_GDSCRIPT;
}

/* Whether '...' is one character rather than a string. */
static bool has_character_literals(const struct lexer *l)
{
    return l->language == LANGUAGE_C || l->language == LANGUAGE_CSHARP ||
           l->language == LANGUAGE_JAVA;
}

/* A letter, a digit, `_` or a part of a longer character. Without branches, for speed. */
static inline bool is_name_byte(char c)
{
    unsigned byte = (unsigned char)c;

    return ((byte | ' ') - 'a' < 26) | (byte - '0' < 10) | (byte == '_') | (byte >= 0x80);
}

/* The length of the blank outside ASCII that starts `text`, such as a no-break space; else 0. */
static size_t wide_blank_length(const struct lexer *l, struct str text)
{
    struct str rest = text;

    if (l->language != LANGUAGE_CSHARP || (unsigned char)str_at(text, 0) < 0x80)
        return 0;
    int32_t c = utf8_take(&rest);
    bool is_space = c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) ||
                    c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 ||
                    c == 0xFEFF;
    return is_space ? text.len - rest.len : 0;
}

static inline struct str rest_of(const struct lexer *l)
{
    return str_skip(l->source, l->at);
}

static void skip_to_line_end(struct lexer *l)
{
    size_t at = l->at;

    for (unsigned run = sizeof(lanes); run == sizeof(lanes) && at + run <= l->source.len;
         at += run) {
        lanes bytes = lanes_load(l->source.ptr + at);

        run = lanes_leading((bytes != '\n') & (bytes != '\r'));
    }
    while (at < l->source.len && !ends_line(l->source.ptr[at]))
        at++;
    l->at = at;
}

static void skip_block_comment(struct lexer *l)
{
    size_t end = str_find(l->source, l->at + 2, STR("*/"));

    l->at = end == NOT_FOUND ? l->source.len : end + 2;
}

/* The length of Lua's `[[` or `[==[` at the start of `text`; 0 if there is none. */
static size_t long_bracket_length(struct str text)
{
    size_t length = 1;

    while (str_at(text, 0) == '[' && str_at(text, length) == '=')
        length++;
    return str_at(text, 0) == '[' && str_at(text, length) == '[' ? length + 1 : 0;
}

/* Takes a long bracket, and all up to the one that closes it. Returns what lies between. */
static struct str take_long_brackets(struct lexer *l)
{
    size_t length = long_bracket_length(rest_of(l));
    struct str closer = str_replace_char(l->arena, str_slice(rest_of(l), 0, length), '[', ']');
    size_t start = l->at + length;
    size_t end = str_find(l->source, start, closer);

    l->at = end == NOT_FOUND ? l->source.len : end + length;
    return str_slice(l->source, start, end);
}

static bool skip_lua_comment(struct lexer *l)
{
    if (!str_starts(rest_of(l), STR("--")))
        return false;
    l->at += 2;
    if (long_bracket_length(rest_of(l)))
        take_long_brackets(l);
    else
        skip_to_line_end(l);
    return true;
}

/* The directive's name, leaving what follows it in `*line`; empty for any other line. */
static struct str take_directive(const struct lexer *l, struct str *line)
{
    size_t length;

    *line = str_trim(*line);
    while ((length = wide_blank_length(l, *line)))
        *line = str_trim(str_skip(*line, length));
    if (!str_take_prefix(line, STR("#")))
        return STR("");
    *line = str_trim(*line);
    while (is_letter(str_at(*line, length)))
        length++;
    struct str name = str_slice(*line, 0, length);
    *line = str_trim(str_skip(*line, length));
    return name;
}

static bool skip_disabled_block(struct lexer *l)
{
    struct str rest = rest_of(l);
    struct str head = str_slice(rest, 0, 256);
    struct str line = str_split(&head, '\n');

    if (!str_is(take_directive(l, &line), "if") ||
        !str_among(str_trim(str_split(&line, '/')), "0 false"))
        return false;
    str_split(&rest, '\n');
    for (size_t depth = 1; depth && rest.len;) {
        line = str_split(&rest, '\n');
        struct str name = take_directive(l, &line);
        if (str_starts(name, STR("if")))
            depth++;
        else if (str_is(name, "endif") || (depth == 1 && str_starts(name, STR("el"))))
            depth--;
        l->open_conditions += !depth && !str_is(name, "endif");
    }
    l->at = l->source.len - rest.len;
    return true;
}

/* Passes over the directive that the lexer is at, unless its tokens are wanted. */
static bool skip_directive(struct lexer *l)
{
    size_t start = l->at;

    if (skip_disabled_block(l))
        return true;
    if (!l->drops_directives)
        return false;
    skip_to_line_end(l);
    struct str line = str_slice(l->source, start, l->at);
    struct str name = take_directive(l, &line);
    if (str_is(name, "if"))
        l->open_conditions++;
    else if (str_is(name, "endif") && l->open_conditions)
        l->open_conditions--;
    l->branch_count += str_among(name, "if elif else endif");
    return true;
}

/* Passes over the comment or directive that the lexer is at. False if it is at neither. */
static bool skip_comment(struct lexer *l, bool starts_line)
{
    struct str rest = rest_of(l);

    if (str_starts(rest, has_hash_comments(l) ? STR("#") : STR("//")))
        skip_to_line_end(l);
    else if (!has_hash_comments(l) && str_starts(rest, STR("/*")))
        skip_block_comment(l);
    else
        return rest.ptr[0] == '#' && starts_line && skip_directive(l);
    return true;
}

/* Returns whether the next token starts a line. */
static bool skip_blanks_and_comments(struct lexer *l, bool starts_line)
{
    while (l->at < l->source.len) {
        char c = l->source.ptr[l->at];

        if (is_blank(c)) {
            starts_line |= ends_line(c);
            l->at++;
        } else if (wide_blank_length(l, rest_of(l))) {
            l->at += wide_blank_length(l, rest_of(l));
        } else if (l->language == LANGUAGE_LUA) {
            if (!skip_lua_comment(l))
                break;
        } else if ((c != '/' && c != '#') || !skip_comment(l, starts_line)) {
            break;
        }
    }
    return starts_line;
}

static void add_escape(struct buffer *out, struct str *text)
{
    static const char letters[] = "abfnrtv0";
    static const char meanings[] = "\a\b\f\n\r\t\v";
    char c = str_at(*text, 0);
    const char *letter = c ? strchr(letters, c) : NULL;
    int32_t value = 0;

    *text = str_skip(*text, 1);
    if (c != 'x') {
        if (c != '\n')
            buffer_add_char(out, (char)(letter ? meanings[letter - letters] : c));
        return;
    }
    for (int left = 2; left && hex_value(str_at(*text, 0)) >= 0; left--) {
        value = value * 16 + hex_value(text->ptr[0]);
        *text = str_skip(*text, 1);
    }
    buffer_add_char(out, (char)value);
}

static struct str string_value(struct arena *arena, struct str text, const struct quoting *quoting)
{
    char special = quoting->doubles_quotes ? '"' : '\\';
    struct buffer out = {0};

    if ((quoting->keeps_backslashes && !quoting->doubles_quotes) ||
        str_find_char(text, 0, special) == NOT_FOUND)
        return text;
    while (text.len) {
        int32_t code_point = special == '\\' ? unicode_take_escape(&text) : -1;

        if (code_point >= 0) {
            utf8_add(&out, code_point);
        } else if (str_take_prefix(&text, (struct str){&special, 1})) {
            add_escape(&out, &text);
        } else {
            buffer_add_char(&out, text.ptr[0]);
            text = str_skip(text, 1);
        }
    }
    return buffer_finish(&out, arena);
}

static bool has_letter(struct str prefix, char letter)
{
    return to_lower(str_at(prefix, 0)) == letter || to_lower(str_at(prefix, 1)) == letter;
}

/* Takes the opening quote, which the lexer is at. */
static struct quoting open_string(struct lexer *l, struct str prefix)
{
    struct str rest = rest_of(l);
    bool is_raw = l->language == LANGUAGE_C && str_ends(prefix, STR("R"));
    size_t delimiter_end = is_raw ? str_find_char(str_slice(rest, 0, 18), 0, '(') : NOT_FOUND;
    struct quoting quoting = {.closer = str_slice(rest, 0, 1), .backslash_protects = true};

    if (delimiter_end != NOT_FOUND) {
        l->at += delimiter_end + 1;
        return (struct quoting){
            .closer = str_format(l->arena, ")%.*s\"", STR_ARG(str_slice(rest, 1, delimiter_end))),
            .keeps_backslashes = true,
            .spans_lines = true,
        };
    }
    if (has_letter(prefix, '@')) {
        quoting.doubles_quotes = quoting.keeps_backslashes = quoting.spans_lines = true;
        quoting.backslash_protects = false;
    } else if (l->language != LANGUAGE_C && l->language != LANGUAGE_LUA &&
               l->language != LANGUAGE_JAVASCRIPT && str_at(rest, 1) == rest.ptr[0] &&
               str_at(rest, 2) == rest.ptr[0]) {
        quoting.closer = str_slice(rest, 0, 3);
        quoting.spans_lines = true;
        quoting.keeps_backslashes = l->language == LANGUAGE_CSHARP;
        quoting.backslash_protects = !quoting.keeps_backslashes;
    }
    quoting.keeps_backslashes |= has_letter(prefix, 'r');
    quoting.spans_lines |= l->language == LANGUAGE_GDSCRIPT || rest.ptr[0] == '`';
    quoting.is_template = has_letter(prefix, '$') || has_letter(prefix, 'f');
    l->at += quoting.closer.len;
    return quoting;
}

/* In C#, the value between a template's braces may hold strings of its own. */
static void skip_hole(struct lexer *l)
{
    struct str rest = str_slice(rest_of(l), 0, LONGEST_CALL);
    bool is_in_string = false;

    if (str_at(rest, 1) == '{') {
        l->at++;
        return;
    }
    for (size_t i = 1; i < rest.len && rest.ptr[i] != '\n' && (is_in_string || rest.ptr[i] != '{');
         i++) {
        is_in_string ^= rest.ptr[i] == '"' && rest.ptr[i - 1] != '\\';
        if (rest.ptr[i] == '}' && !is_in_string) {
            l->at += i;
            return;
        }
    }
}

/* From `at`, passes over most of the bytes that can neither end a string nor change its reading. */
static size_t skip_plain_content(struct str source, size_t at, char closer)
{
    for (unsigned run = sizeof(lanes); run == sizeof(lanes) && at + run < source.len; at += run) {
        lanes bytes = lanes_load(source.ptr + at);

        run = lanes_leading((bytes != (signed char)closer) & (bytes != '"') & (bytes != '\\') &
                            (bytes != '\n') & (bytes != '{'));
    }
    return at;
}

/* Moves to the string's closing quote, or to where it breaks off. Returns whether it is closed. */
static bool skip_string_content(struct lexer *l, const struct quoting *quoting)
{
    for (; l->at < l->source.len; l->at++) {
        l->at = skip_plain_content(l->source, l->at, quoting->closer.ptr[0]);
        char c = l->source.ptr[l->at];

        if ((c == '\\' && quoting->backslash_protects) ||
            (quoting->doubles_quotes && str_starts(rest_of(l), STR("\"\"")))) {
            l->at += l->at + 1 < l->source.len;
            continue;
        }
        if (c == quoting->closer.ptr[0] && str_starts(rest_of(l), quoting->closer))
            return true;
        if (c == '\n' && !quoting->spans_lines)
            break;
        if (c == '{' && quoting->is_template && l->language == LANGUAGE_CSHARP)
            skip_hole(l);
    }
    return false;
}

static void take_string(struct lexer *l, struct token *token, struct str prefix)
{
    bool is_character = has_character_literals(l) && l->source.ptr[l->at] == '\'';
    struct quoting quoting = open_string(l, prefix);
    size_t start = l->at;
    bool is_closed = skip_string_content(l, &quoting);

    token->text = string_value(l->arena, str_slice(l->source, start, l->at), &quoting);
    l->at += is_closed ? quoting.closer.len : 0;
    quoting.is_template |= quoting.closer.ptr[0] == '`' && str_contains(token->text, STR("${"));
    /* The value of a string that is never closed is not known either. */
    token->type = quoting.is_template || !is_closed ? TOKEN_TEMPLATE : TOKEN_STRING;
    if (is_character)
        token->type = TOKEN_CHARACTER;
}

/* The length of the prefix of the string that starts here, or NOT_FOUND if none does. */
static size_t string_prefix_length(const struct lexer *l)
{
    static const char *const prefixes[] = {
        [LANGUAGE_C] = "L u U u8 R LR uR UR u8R",
        [LANGUAGE_CSHARP] = "@ $ $@ @$ $$",
        [LANGUAGE_PYTHON] = "r b u f R B U F rb br rf fr Rb bR RB BR Rf fR RF FR",
        [LANGUAGE_GDSCRIPT] = "r & ^",
        [LANGUAGE_LUA] = "",
        [LANGUAGE_JAVA] = "",
        [LANGUAGE_JAVASCRIPT] = "",
    };
    struct str rest = rest_of(l);

    if (l->language == LANGUAGE_JAVASCRIPT && str_at(rest, 0) == '`')
        return 0;
    for (size_t length = 0; length <= 3; length++)
        if (str_at(rest, length) == '"' || str_at(rest, length) == '\'')
            return !length || str_among(str_slice(rest, 0, length), prefixes[l->language])
                       ? length
                       : NOT_FOUND;
    return NOT_FOUND;
}

static void take_word(struct lexer *l)
{
    /* C++ groups digits with an apostrophe. */
    bool takes_apostrophe = l->language == LANGUAGE_C && is_digit(l->source.ptr[l->at]);
    size_t at = l->at;

    while (at < l->source.len &&
           (is_name_byte(l->source.ptr[at]) || (takes_apostrophe && l->source.ptr[at] == '\'')) &&
           !wide_blank_length(l, str_skip(l->source, at)))
        at++;
    l->at = at;
}

/* A regular expression counts as one sign, so that its quotes open no string. */
static size_t javascript_sign_length(const struct lexer *l)
{
    struct str rest = str_slice(rest_of(l), 0, LONGEST_CALL);
    struct str before = str_slice(l->source, 0, l->at);
    bool is_in_class = false;

    if (rest.ptr[0] != '/')
        return 1;
    while (before.len && is_blank(before.ptr[before.len - 1]))
        before.len--;
    if (!str_ends(before, STR("return")) &&
        !is_one_of(str_at(before, before.len - 1), "(,=:[!&|?{;"))
        return 1;
    for (size_t i = 1; i < rest.len && !ends_line(rest.ptr[i]); i += rest.ptr[i] == '\\' ? 2 : 1) {
        is_in_class = rest.ptr[i] == '[' || (is_in_class && rest.ptr[i] != ']');
        if (rest.ptr[i] == '/' && !is_in_class)
            return i + 1;
    }
    return 1;
}

struct lexer lexer_open(struct arena *arena, struct str source, enum language language)
{
    return (struct lexer){.arena = arena,
                          .source = source,
                          .language = language,
                          .at = str_starts(source, UTF8_BOM) ? UTF8_BOM.len : 0};
}

/* Passes over up to a vector's worth of blanks, and says whether a line ends among them. */
static inline bool skip_few_blanks(const char *bytes, size_t *at)
{
    lanes ahead = lanes_load(bytes + *at);
    lanes line_ends = (ahead == '\n') | (ahead == '\r');
    unsigned count = lanes_leading(line_ends | (ahead == ' ') | (ahead == '\t'));

    *at += count;
    return lanes_bits(line_ends) & ((1U << count) - 1);
}

/*
 * Nearly every token of C# is a short word or a bracket after a few blanks. This takes those with
 * hardly a branch. It returns false, and has not moved, for anything else.
 */
static inline bool take_plain_csharp(struct lexer *l, struct token *token)
{
    static const bool is_plain_sign[256] = {
        ['('] = true, [')'] = true, ['{'] = true, ['}'] = true, ['['] = true, [']'] = true,
        ['<'] = true, ['>'] = true, ['.'] = true, [','] = true, [';'] = true, ['='] = true};
    const char *bytes = l->source.ptr;
    size_t at = l->at;

    if (l->language != LANGUAGE_CSHARP || !l->has_begun || at + 3 * sizeof(lanes) > l->source.len)
        return false;
    bool starts_line = skip_few_blanks(bytes, &at);
    size_t length = lanes_leading(lanes_word_bytes(lanes_load(bytes + at)));
    enum token_type type = length ? TOKEN_WORD : TOKEN_SIGN;

    if (length == sizeof(lanes))
        length += lanes_leading(lanes_word_bytes(lanes_load(bytes + at + length)));
    if (length == 2 * sizeof(lanes) || (unsigned char)bytes[at + length] >= 0x80 ||
        !(length | is_plain_sign[(unsigned char)bytes[at]]))
        return false;
    length += !length;
    l->at = at + length;
    *token = (struct token){
        type, starts_line, l->open_conditions > 0, span_of(at, l->at), {bytes + at, length}};
    return true;
}

static void take_any_token(struct lexer *l, struct token *token)
{
    *token = (struct token){.starts_line = skip_blanks_and_comments(l, !l->has_begun)};
    size_t start = l->at;
    size_t prefix = string_prefix_length(l);

    l->has_begun = true;
    if (prefix != NOT_FOUND) {
        l->at += prefix;
        take_string(l, token, str_slice(l->source, start, l->at));
    } else if (l->language == LANGUAGE_LUA && long_bracket_length(rest_of(l))) {
        token->type = TOKEN_STRING;
        token->text = take_long_brackets(l);
    } else if (start < l->source.len) {
        token->type = is_name_byte(l->source.ptr[start]) ? TOKEN_WORD : TOKEN_SIGN;
        if (token->type == TOKEN_WORD)
            take_word(l);
        else
            l->at += l->language == LANGUAGE_JAVASCRIPT ? javascript_sign_length(l) : 1;
        token->text = (struct str){l->source.ptr + start, l->at - start};
    }
    token->span = span_of(start, l->at);
    token->is_conditional = l->open_conditions > 0;
}

void lexer_next(struct lexer *l, struct token *token)
{
    if (!take_plain_csharp(l, token))
        take_any_token(l, token);
}

/* The next brace, quote, slash or `#`, or else the end. */
static size_t next_in_block(struct str source, size_t at)
{
    for (; at + sizeof(lanes) <= source.len; at += sizeof(lanes)) {
        lanes bytes = lanes_load(source.ptr + at);
        uint32_t bits = lanes_bits((bytes == '{') | (bytes == '}') | (bytes == '"') |
                                   (bytes == '\'') | (bytes == '/') | (bytes == '#'));

        if (bits)
            return at + (size_t)__builtin_ctz(bits);
    }
    while (at < source.len && !is_one_of(source.ptr[at], "{}\"'/#"))
        at++;
    return at;
}

static void skip_csharp_string(struct lexer *l)
{
    size_t start = l->at;

    while (start && l->at - start < 2 && is_one_of(l->source.ptr[start - 1], "@$"))
        start--;
    struct quoting quoting = open_string(l, str_slice(l->source, start, l->at));
    if (skip_string_content(l, &quoting))
        l->at += quoting.closer.len;
}

bool lexer_skip_block(struct lexer *l)
{
    const char *bytes = l->source.ptr;

    for (size_t depth = 1; depth;) {
        size_t at = l->at = next_in_block(l->source, l->at);

        if (at == l->source.len)
            return false;
        if (bytes[at] == '"' || bytes[at] == '\'') {
            skip_csharp_string(l);
        } else if (bytes[at] == '{' || bytes[at] == '}') {
            depth = bytes[at] == '{' ? depth + 1 : depth - 1;
            l->at++;
        } else if (!skip_comment(l, true)) {
            l->at++;
        }
    }
    return true;
}

/* What the bytes of a window are. Each mask has one bit for a byte, the first lowest. */
struct byte_classes {
    uint64_t names, blanks, line_ends;
    uint64_t openers;  /* each may open a string, a comment, a directive or a long character */
    uint64_t prefixes; /* each may be part of a string's prefix, as in r"..." or $@"..." */
};

static inline struct byte_classes classify_window(const char *window, signed char comment_sign)
{
    struct byte_classes classes = {0};

    for (unsigned at = 0; at < WINDOW; at += sizeof(lanes)) {
        lanes bytes = lanes_load(window + at);
        lanes names = lanes_word_bytes(bytes);
        lanes blanks = (bytes == ' ') | ((bytes > '\t' - 1) & (bytes < '\r' + 1));
        lanes openers = (bytes == '"') | (bytes == '\'') | (bytes == '#') |
                        (bytes == comment_sign) | (bytes < 0);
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
    struct byte_classes classes = classify_window(window, has_hash_comments(l) ? '#' : '/');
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
            take_any_token(l, next++);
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

const struct token *call_argument(const struct token *open, size_t index)
{
    const struct token *token = open + 1;
    size_t depth = 0;

    if (!token_is(open, "("))
        return NULL;
    for (; index && token->type != TOKEN_END && token - open < LONGEST_CALL; token++) {
        if (token->type != TOKEN_SIGN)
            continue;
        if (token_is(token, "(") || token_is(token, "[") || token_is(token, "{"))
            depth++;
        else if ((token_is(token, ")") || token_is(token, "]") || token_is(token, "}")) && !depth--)
            return NULL;
        else if (!depth && token_is(token, ","))
            index--;
    }
    return index || token->type == TOKEN_END || token_is(token, ")") ? NULL : token;
}

const struct token *call_literal(const struct token *open, size_t index)
{
    const struct token *argument = call_argument(open, index);

    if (!argument || argument->type != TOKEN_STRING)
        return NULL;
    return token_is(argument + 1, ",") || token_is(argument + 1, ")") ? argument : NULL;
}
