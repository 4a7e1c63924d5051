/* Chooses the scanner for a text, and splits the values that it finds into names. */
#include "base/path.h"
#include "base/unicode.h"
#include "syntax/csv.h"
#include "syntax/strings_scanner.h"

#define IDEOGRAPHIC_COMMA STR("\xE3\x80\x81")
#define IDEOGRAPHIC_STOP STR("\xE3\x80\x82")

enum {
    LONGEST_NAME = 512,
    LONGEST_EXTENSION = 8,
    BLANKS_OF_A_SENTENCE = 3
};

bool strings_is_markup(struct str text)
{
    str_take_prefix(&text, UTF8_BOM);
    return str_at(str_trim_start(text), 0) == '<';
}

enum strings_syntax strings_syntax_of(struct str path, struct str text)
{
    /* A language with no lexer of its own takes the one whose strings and comments are alike. */
    static const char *const extensions[STRINGS_SYNTAX_COUNT] = {
        [STRINGS_CSV] = ".csv .tsv",
        [STRINGS_C] = ".c .h .cc .hh .cpp .hpp .cxx .hxx .inl .m .mm .glsl .hlsl .rs .zig .d",
        [STRINGS_CSHARP] = ".cs .csx",
        [STRINGS_PYTHON] = ".py .pyw .rb .nim",
        [STRINGS_GDSCRIPT] = ".gd .rpy .rpym",
        [STRINGS_LUA] = ".lua .luau .script .gui_script .tl",
        [STRINGS_JAVA] = ".java .kt .kts .scala .swift",
        [STRINGS_JAVASCRIPT] = (".js .mjs .cjs .jsx .ts .tsx .json .jsonc .json5 .hx .as .dart "
                                ".gml .go .nut .groovy .qml"),
    };

    for (unsigned syntax = STRINGS_CSV; syntax < STRINGS_SYNTAX_COUNT; syntax++)
        if (path_has_extension(path, extensions[syntax]))
            return strings_is_markup(text) ? STRINGS_PLAIN : syntax;
    return STRINGS_PLAIN;
}

bool strings_is_number(struct str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];

        if (!is_digit(c) && c != '-' && c != '.' && c != '+' && c != ' ')
            return false;
    }
    return true;
}

static bool ends_in_extension(struct str text)
{
    size_t length = 0;

    while (length < text.len && length <= LONGEST_EXTENSION &&
           is_word_byte(text.ptr[text.len - 1 - length]))
        length++;
    return length >= 2 && length < text.len && text.ptr[text.len - 1 - length] == '.' &&
           is_letter(text.ptr[text.len - length]);
}

/* A URL, or what follows its scheme where code chooses between two. */
static bool is_address(struct str text)
{
    struct str first = str_split(&text, '/');

    return str_starts(first, STR("http:")) || str_starts(first, STR("https:")) ||
           (text.len && path_has_extension(first, ".com .org .net .io"));
}

/* A sentence does not start with a folder and end in an extension. */
static bool is_path_with_blanks(struct str text)
{
    return str_find_char(text, 0, '/') < str_find_char(text, 0, ' ') && ends_in_extension(text);
}

static bool is_partial(struct str text)
{
    size_t blanks = 0;

    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];

        if (c == '%' || c == '$' || c == '{' || c == '}' || c == '*' || c == '?' ||
            (c == ':' && str_at(text, i + 1) == ' '))
            return true;
        blanks += c == ' ';
    }
    /* A sentence in Chinese or Japanese has no blanks, but has its own comma or full stop. */
    if (str_contains(text, IDEOGRAPHIC_COMMA) || str_contains(text, IDEOGRAPHIC_STOP))
        return true;
    struct str name = path_name(text);
    bool is_extension_alone = str_find_last(name, '.') == 0;
    return (blanks >= BLANKS_OF_A_SENTENCE && !is_path_with_blanks(text)) || is_extension_alone ||
           is_address(text);
}

static bool always_divides(char c)
{
    return c == '^' || c == '|' || c == '<' || c == '>' || c == '"' || c == '=' ||
           (unsigned char)c < ' ';
}

/* A file's name may hold these, so they divide only once an extension has ended a name. */
static bool may_divide(char c)
{
    return !is_word_byte(c) && is_one_of(c, " ,:~()[]#?'");
}

static void visit_part(const struct strings_scanner *s, const struct string_token *value,
                       struct span part, size_t field_start, bool is_in_sentence)
{
    struct string_token token = *value;
    size_t start = value->span.start + value->is_quoted;

    token.text = str_trim(str_slice(value->text, part.start, part.end));
    if (!token.text.len || token.text.len > LONGEST_NAME)
        return;
    size_t offset = (size_t)(token.text.ptr - value->text.ptr);
    token.is_partial = (value->is_partial && part.end == value->text.len) || is_in_sentence ||
                       is_partial(token.text);
    token.is_tail = value->is_tail && !part.start;
    if (field_start < part.start)
        token.wider = str_slice(value->text, field_start, offset + token.text.len);
    if (!ends_in_extension(token.text))
        token.wider = STR("");
    token.is_number = strings_is_number(token.text);
    if (token.text.len < value->text.len) {
        token.is_exact = s->source.ptr + start == value->text.ptr;
        if (token.is_exact) {
            token.span = span_of(start + offset, start + offset + token.text.len);
            token.is_quoted = false;
        }
    }
    s->visit(s->context, &token);
}

/* Most values have no sign that could divide them or put them in doubt. */
static bool is_simple(struct str text)
{
    bool has_dot = false;

    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];

        if (!is_word_byte(c) && c != '-' && (c != '/' || has_dot) &&
            (c != '.' || !i || text.ptr[i - 1] == '/'))
            return false;
        has_dot |= c == '.';
    }
    return text.len && text.len <= LONGEST_NAME;
}

static void offer_parts(const struct strings_scanner *s, const struct string_token *value)
{
    struct str text = value->text;
    size_t start = 0;
    size_t field_start = 0;
    bool is_list = false;
    /* In "cannot open a.png or b.png", the second name is as doubtful as the first. */
    bool is_in_sentence = str_contains(text, IDEOGRAPHIC_STOP);

    for (size_t i = 0; i < text.len; i++) {
        bool starts_field = always_divides(text.ptr[i]);
        struct str part = str_slice(text, start, i);

        if (starts_field || text.ptr[i] == ';' ||
            (may_divide(text.ptr[i]) && (is_list || ends_in_extension(part)))) {
            visit_part(s, value, span_of(start, i), field_start, is_in_sentence);
            is_in_sentence = !starts_field && (is_in_sentence || is_partial(part));
            is_list |= !starts_field;
            start = i + 1;
            if (starts_field || text.ptr[i] == ',')
                field_start = start;
        } else if (i == start && text.ptr[i] == '(' && text.len > i + 1 &&
                   !is_digit(text.ptr[i + 1])) {
            start++;
        }
    }
    visit_part(s, value, span_of(start, text.len), field_start, is_in_sentence);
}

void strings_offer(const struct strings_scanner *s, struct string_token *value)
{
    if (!is_simple(value->text)) {
        offer_parts(s, value);
        return;
    }
    value->is_number = strings_is_number(value->text);
    if (value->is_number || !ends_in_extension(value->text))
        value->wider = STR("");
    s->visit(s->context, value);
}

static bool scan_table(const struct strings_scanner *s)
{
    struct syntax_fault fault;
    const struct node *rows = csv_parse(s->arena, s->source, false, &fault);

    for (size_t i = 0; i < node_length(rows); i++) {
        const struct node *row = node_item(rows, i);

        for (size_t k = 0; k < row->count; k++) {
            const struct node *cell = node_item(row, k);
            struct str heading = node_string(i ? node_item(node_item(rows, 0), k) : NULL);

            strings_offer(s, &(struct string_token){cell->text, cell->span, heading, heading,
                                                    .argument = 1, .is_quoted = cell->is_quoted,
                                                    .is_exact = true});
        }
    }
    return rows;
}

bool strings_scan(struct arena *arena, struct str text, enum strings_syntax syntax,
                  string_visit *visit, void *context)
{
    static const enum language languages[] = {
        [STRINGS_C] = LANGUAGE_C,
        [STRINGS_CSHARP] = LANGUAGE_CSHARP,
        [STRINGS_PYTHON] = LANGUAGE_PYTHON,
        [STRINGS_GDSCRIPT] = LANGUAGE_GDSCRIPT,
        [STRINGS_LUA] = LANGUAGE_LUA,
        [STRINGS_JAVA] = LANGUAGE_JAVA,
        [STRINGS_JAVASCRIPT] = LANGUAGE_JAVASCRIPT,
    };
    struct strings_scanner scanner = {arena, text, visit, context};

    if (syntax > STRINGS_CSV)
        return strings_scan_code(&scanner, languages[syntax]);
    if (syntax == STRINGS_PLAIN || !scan_table(&scanner))
        strings_scan_plain(&scanner);
    return true;
}
