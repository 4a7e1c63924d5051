/* Text that may name an asset, and so makes it used. Only a whole path in data can be a fault. */
#include "base/lanes.h"
#include "base/path.h"
#include "engines/godot/godot.h"
#include "engines/godot/uid.h"
#include "syntax/json.h"

enum {
    LONGEST_PATH = 1024,
    LONGEST_ESCAPED_PATH = 3 * LONGEST_PATH
};

const struct site godot_start_of_path_site = {
    .is_mention = true, .takes_folder = true, .is_weak = true};

static const struct site in_text = {"file", .tag = USE_IN_TEXT, GODOT_WARNS,
                                    .consequence = "so nothing can load it by this name"};

void godot_add_pattern(struct reader *r, struct pattern pattern)
{
    struct godot_facts *facts = godot_facts(r);

    pattern.start = str_copy(r->keep, pattern.start);
    pattern.end = str_copy(r->keep, pattern.end);
    LIST_ADD(r->keep, &facts->patterns, pattern);
}

size_t godot_find_placeholder(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] == '%' || text.ptr[i] == '{' || text.ptr[i] == '*')
            return i;
    return NOT_FOUND;
}

bool godot_is_start_of_path(struct str text)
{
    return godot_find_placeholder(text) != NOT_FOUND || str_ends(text, STR("_")) ||
           str_ends(text, STR("-"));
}

struct pattern godot_pattern_of(struct arena *arena, const struct godot_settings *settings,
                                struct str text, struct str ending)
{
    struct str start = str_slice(text, 0, godot_find_placeholder(text));
    size_t slash = str_find_last(start, '/');
    struct str folder = godot_tree_path(arena, settings, str_slice(start, 0, slash + 1), STR(""));

    return (struct pattern){
        .start = str_format(arena, "%.*s%s%.*s", STR_ARG(folder), folder.len ? "/" : "",
                            STR_ARG(str_skip(start, slash + 1))),
        .end = godot_find_placeholder(ending) == NOT_FOUND ? ending : STR(""),
        .is_anywhere = start.len == RES_SCHEME.len,
    };
}

static void mention_built_path(struct reader *r, struct literal text, bool is_continued)
{
    struct str start = str_slice(text.text, 0, godot_find_placeholder(text.text));
    size_t slash = str_find_last(start, '/');
    struct str ending = is_continued ? STR("") : path_extension(str_skip(text.text, start.len));
    struct pattern pattern = godot_pattern_of(r->arena, r->settings, text.text, ending);

    pattern.span = text.span;
    godot_add_pattern(r, pattern);
    if (slash >= RES_SCHEME.len)
        godot_refer(r, &godot_start_of_path_site, literal_part(text, 0, slash), STR(""));
}

void godot_add_path_end(struct reader *r, struct str path, struct span span)
{
    struct godot_facts *facts = godot_facts(r);

    path = path_tidy(r->arena, path);
    while (str_take_prefix(&path, STR("../")) || str_take_prefix(&path, STR("/")))
        continue;
    LIST_ADD(r->keep, &facts->path_ends, (struct path_end){str_copy(r->keep, path), span});
}

static bool is_loaded_by_game(struct reader *r)
{
    return path_has_extension(r->path, ".gd .cs .tscn .tres") && !godot_holds_examples(r);
}

void godot_mention(struct reader *r, struct literal text, bool is_continued)
{
    /* Most text has neither an extension nor a scheme. */
    if (str_at(text.text, strlen("res")) != ':' && str_find_char(text.text, 0, '.') == NOT_FOUND)
        return;
    if (text.text.len > LONGEST_PATH || str_find_char(text.text, 0, '\n') != NOT_FOUND)
        return;
    if (str_starts(text.text, UID_SCHEME)) {
        if (uid_normal(r->arena, text.text).len)
            godot_refer(r, &godot_mention_site, text, STR(""));
        return;
    }
    bool is_whole = godot_type_of(r->settings, text.text)->extensions;
    if (!str_starts(text.text, RES_SCHEME)) {
        if (is_whole && !str_contains(text.text, STR("://")))
            godot_add_path_end(r, text.text, is_loaded_by_game(r) ? text.span : WHOLE_FILE);
        return;
    }
    size_t fixed = godot_find_placeholder(text.text);
    size_t end = text.text.len - str_ends(text.text, STR("/"));
    is_continued |= str_ends(text.text, STR("_")) || str_ends(text.text, STR("-"));
    if (fixed != NOT_FOUND || (is_continued && !is_whole))
        mention_built_path(r, text, is_continued);
    else if (end > RES_SCHEME.len)
        godot_refer(r, &godot_mention_site, literal_part(text, 0, end), STR(""));
}

/*
 * Games keep their items and levels in JSON or CSV, and load what an entry names. Null for prose.
 */
static const struct site *site_of_data(struct reader *r)
{
    static const struct site in_data = {"file", .tag = USE_IN_DATA, GODOT_WARNS,
                                        .consequence = "so the code cannot load it by this name"};

    if (godot_holds_examples(r))
        return NULL;
    if (r->role == GODOT_TABLE || path_has_extension(r->path, ".json"))
        return &in_data;
    return r->role == GODOT_DATA && !path_has_extension(r->path, ".txt") ? &in_text : NULL;
}

static void mention_quoted(struct reader *r, struct literal text, const struct site *site)
{
    if (site && str_starts(text.text, RES_SCHEME) && text.text.len <= LONGEST_PATH &&
        godot_type_of(r->settings, text.text)->kind &&
        godot_find_placeholder(text.text) == NOT_FOUND)
        godot_refer(r, site, text, STR(""));
    else
        godot_mention(r, text, false);
}

void godot_mention_in_setting(struct reader *r, struct literal text)
{
    mention_quoted(r, text, &in_text);
}

/* A JSON writer may escape each slash, and all that is not ASCII. Gives the end, or else 0. */
static size_t mention_escaped(struct reader *r, struct str text, size_t quote,
                              const struct site *site)
{
    text = str_slice(text, 0, quote + LONGEST_ESCAPED_PATH);
    struct str rest = str_skip(text, quote + 1);
    struct str path = str_split(&rest, '"');
    size_t escape = str_find_char(path, 0, '\\');

    if (escape == NOT_FOUND || !is_one_of(str_at(path, escape + 1), "/u"))
        return 0;
    struct span span = json_token(text, quote);
    const struct node *string =
        json_parse(r->arena, str_slice(text, span.start, span.end), JSON_STRICT).root;

    if (!string || !str_starts(str_skip(string->text, 3), STR("://")))
        return 0;
    mention_quoted(r, (struct literal){string->text, span}, site);
    return span.end;
}

/* A table that is typed by hand often has blanks after its separators. */
static bool fills_cell(struct str table, size_t start, size_t end)
{
    while (str_at(table, start - 1) == ' ')
        start--;
    return is_one_of(str_at(table, start - 1), ",;\t\n") &&
           (end == table.len || is_one_of(table.ptr[end], ",;\t\r\n"));
}

/* The colon of the next "res:" or "uid:". JSON has a colon in every line, so this looks further. */
static size_t find_scheme_end(struct str text, size_t from)
{
    for (size_t at = from < 3 ? 3 : from; at < text.len; at++) {
        for (uint32_t bits = 0; !bits && at + sizeof(lanes) < text.len;) {
            lanes last = lanes_load(text.ptr + at - 1);

            bits = lanes_bits((lanes_load(text.ptr + at) == ':') & ((last == 's') | (last == 'd')));
            at += bits ? (size_t)__builtin_ctz(bits) : sizeof(lanes);
        }
        if (str_among(str_slice(text, at - 3, at + 1), "res: uid:"))
            return at;
    }
    return NOT_FOUND;
}

void godot_mention_all(struct reader *r, struct str text)
{
    bool is_table = r->role == GODOT_TABLE;
    const struct site *site = site_of_data(r);

    for (size_t at = 0; (at = find_scheme_end(text, at)) != NOT_FOUND; at++) {
        size_t start = at - strlen("res");
        char before = str_at(text, start - 1);
        size_t end = before == '"' ? mention_escaped(r, text, start - 1, site) : 0;
        if (end) {
            at = end - 1;
            continue;
        }
        if (!str_starts(str_skip(text, at), STR("://")))
            continue;
        /* Without quotes, a blank ends it. */
        bool is_quoted = before == '"' || before == '\'';
        const char *enders = is_quoted ? "\"'\\" : "\"'\\ ,;<>[]()";
        while ((unsigned char)str_at(text, at) >= ' ' && !is_one_of(text.ptr[at], enders))
            at++;
        struct literal found = {str_slice(text, start, at), span_of(start, at)};
        bool is_closed = str_at(text, at + (str_at(text, at) == '\\')) == '"';
        if ((is_table && fills_cell(text, start, at)) || (before == '"' && is_closed))
            mention_quoted(r, found, site);
        else
            godot_mention(r, found, false);
    }
}
