/* Translations: gettext files, and CSV tables after resource_importer_csv_translation.cpp. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/godot/godot.h"

enum {
    MOST_COLUMNS = 300,
    LONGEST_LOCALE = 20
};

struct table {
    struct str text;
    size_t at;
    char delimiter;
    struct literal cells[MOST_COLUMNS]; /* of one row, less their outer quotes */
    size_t count;
};

static char find_delimiter(struct str text)
{
    for (size_t i = 0; i < text.len && text.ptr[i] != '\n'; i++)
        if (text.ptr[i] == ',' || text.ptr[i] == ';' || text.ptr[i] == '\t')
            return text.ptr[i];
    return ',';
}

static struct literal take_cell(struct table *t)
{
    size_t start = t->at;

    for (bool is_quoted = false; t->at < t->text.len; t->at++) {
        char c = t->text.ptr[t->at];

        is_quoted ^= c == '"';
        if (!is_quoted && (c == t->delimiter || c == '\n'))
            break;
    }
    struct str text = str_slice(t->text, start, t->at);
    str_take_suffix(&text, STR("\r"));
    struct span span = span_of(start, start + text.len);
    if (str_take_prefix(&text, STR("\"")))
        str_take_suffix(&text, STR("\""));
    return (struct literal){text, span, false};
}

static bool take_row(struct table *t)
{
    if (t->at >= t->text.len)
        return false;
    t->count = 0;
    do {
        struct literal cell = take_cell(t);

        if (t->count < MOST_COLUMNS)
            t->cells[t->count++] = cell;
    } while (str_at(t->text, t->at++) == t->delimiter);
    return true;
}

/* "en", "pt_BR" or "zh-Hans". */
static bool looks_like_locale(struct str name)
{
    size_t length = 0;

    while (str_at(name, length) >= 'a' && str_at(name, length) <= 'z')
        length++;
    char next = str_at(name, length);
    char region = str_at(name, length + 1);
    return (length == 2 || length == 3) && name.len <= LONGEST_LOCALE &&
           (!next || ((next == '_' || next == '-') && (region < 'a' || name.len == length + 3)));
}

static void define_output(struct reader *r, struct str ending, struct span span)
{
    struct str stem = godot_res_path(r->arena, r->settings, r->path);

    str_take_suffix(&stem, path_extension(stem));
    emit_definition(
        r, &(struct definition){
               .key = {&godot_outputs,
                       .text = str_format(r->arena, "%.*s.%.*s", STR_ARG(stem), STR_ARG(ending))},
               .span = span,
           });
}

/* Gives each column's locale, or null if this is a table of other data. */
static const struct str *read_heading(struct reader *r, const struct table *t)
{
    struct str *locales = ARENA_ARRAY(r->arena, struct str, t->count);
    size_t count = 0;
    bool has_english = false;
    /* What the manual puts in the first cell, which the engine ignores. */
    bool has_keys = str_among(text_fold(r->arena, t->cells[0].text), "key keys");

    for (size_t i = 1; i < t->count; i++) {
        struct str name = str_trim(t->cells[i].text);
        /* The importer keeps the blanks around a locale in the file's name. */
        struct str ending = str_concat(r->arena, t->cells[i].text, STR(".translation"));

        define_output(r, ending, t->cells[i].span);
        if (str_contains(name, STR("-")))
            define_output(r, str_replace_char(r->arena, ending, '-', '_'), t->cells[i].span);
        if (looks_like_locale(name)) {
            locales[i] = name;
            count++;
            has_english |= str_is(str_slice(name, 0, 3), "en") || str_starts(name, STR("en_"));
        }
    }
    return has_english || has_keys || count * 2 >= t->count ? locales : NULL;
}

/* People part a table with headings and remarks in the first column. */
static bool is_remark(const struct table *t)
{
    for (size_t i = 1; i < t->count; i++)
        if (t->cells[i].text.len)
            return false;
    char first = str_at(t->cells[0].text, 0);
    return t->count == 1 || !(is_letter(first) || is_digit(first) || (unsigned char)first > 127);
}

static void check_row(struct reader *r, const struct table *t, const struct str *locales,
                      size_t columns)
{
    struct str key = t->cells[0].text;
    struct buffer lacking = {0};

    if (!key.len || is_remark(t) || str_eq_nocase(key, STR("?pluralrule")))
        return;
    for (size_t i = 1; i < columns; i++)
        if (locales[i].len && (i >= t->count || !t->cells[i].text.len))
            buffer_format(&lacking, "%s'%.*s'", lacking.len ? ", " : "", STR_ARG(locales[i]));
    struct str listed = utf8_clip(buffer_str(&lacking), 200);
    if (listed.len)
        emit_finding(r, &(struct finding){
                            .rule = RULE_MISSING_TRANSLATION,
                            .severity = SEVERITY_WARNING,
                            .span = t->cells[0].span,
                            .target = key,
                            .cause = str_concat(r->arena, r->path, listed),
                            .message = str_format(r->arena, "'%.*s' has no text for %.*s",
                                                  STR_ARG(utf8_clip(key, 80)), STR_ARG(listed)),
                            .help = STR("fill in the empty cell"),
                        });
    buffer_free(&lacking);
}

/* Spreadsheets save in other encodings unless they are told not to. */
static void check_encoding(struct reader *r, struct str text, bool was_utf16)
{
    size_t at = utf8_find_invalid(text);

    if (was_utf16 || at != NOT_FOUND)
        godot_report(r, RULE_SYNTAX_ERROR, SEVERITY_WARNING,
                     was_utf16 ? WHOLE_FILE : span_of(at, at + 1), STR(""),
                     "save it as 'CSV UTF-8'",
                     "this table is %s, so the importer loses or garbles its texts",
                     was_utf16 ? "UTF-16" : "not valid UTF-8");
}

void godot_read_table(struct reader *r)
{
    struct table t;
    bool was_utf16;

    if (!read_text(r, &t.text, &was_utf16)) {
        define_output(r, STR("*"), WHOLE_FILE);
        return;
    }
    t.at = str_starts(t.text, UTF8_BOM) ? UTF8_BOM.len : 0;
    t.delimiter = find_delimiter(t.text);
    godot_mention_all(r, t.text);
    if (!take_row(&t))
        return;
    size_t columns = t.count;
    const struct str *locales = read_heading(r, &t);
    if (!locales)
        return;
    check_encoding(r, t.text, was_utf16);
    while (take_row(&t)) {
        if (t.cells[0].text.len)
            godot_define_translation_key(r, t.cells[0]);
        if (r->facts.finding_count <= MOST_FINDINGS_IN_A_FILE)
            check_row(r, &t, locales, columns);
    }
}

static struct str take_quoted_line(struct str *rest)
{
    struct str line = str_trim(str_split(rest, '\n'));

    return str_slice(line, 1, line.len - 1);
}

/* A long text goes on in the lines below, each in quotes of its own. */
static struct str take_message(struct arena *arena, struct str *rest)
{
    struct str text = take_quoted_line(rest);

    if (str_at(*rest, 0) == '"') {
        struct buffer joined = {0};

        buffer_add(&joined, text);
        while (str_at(*rest, 0) == '"')
            buffer_add(&joined, take_quoted_line(rest));
        text = buffer_finish(&joined, arena);
    }
    if (str_contains(text, STR("\\")))
        godot_unescape(arena, &text);
    return text;
}

void godot_read_catalog(struct reader *r)
{
    const struct str keyword = STR("msgid ");
    struct str text;

    if (!read_text(r, &text, NULL) || !godot_settings(r)->has_translations)
        return;
    for (size_t at = 0; (at = str_find(text, at, keyword)) != NOT_FOUND; at += keyword.len) {
        struct str entry = str_skip(text, at + keyword.len);

        /* The first entry is the header, which has no key. */
        if (str_at(text, at - 1) == '\n')
            godot_define_translation_key(r, (struct literal){take_message(r->arena, &entry)});
    }
}
