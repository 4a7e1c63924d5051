#include "engines/unity/scan.h"

#include "base/lanes.h"
#include "syntax/markers.h"

/*
 * Every token shows in a pair of bytes that is otherwise rare: "D:" of fileID and GUID, "_N" of
 * m_Name, "dN" of m_MethodName, "nN" of functionName, "{c" of {class, a line that is not indented,
 * or a quote after a space. `| 5` makes " and ' alike, and `| 10` does that for d, f, l and n.
 */
#define CLUES(first, second)                                                           \
    ((((first) == 'D') & ((second) == ':')) |                                          \
     ((((first) == '_') | (((first) | 10) == 'n')) & ((second) == 'N')) |              \
     (((first) == '{') & ((second) == 'c')) | (((first) == '\n') & ((second) > ' ')) | \
     (((first) == ' ') & (((second) | 5) == '\'')))

static inline uint32_t clues_in(const char *bytes)
{
    lanes first = lanes_load(bytes);
    lanes second = lanes_load(bytes + 1);

    return lanes_bits(CLUES(first, second));
}

#ifdef WIDE
WIDE static size_t next_clue_by_wide_lanes(const char *bytes, size_t at, size_t limit)
{
    for (; at < limit; at += sizeof(wide_lanes)) {
        wide_lanes first = wide_load(bytes + at);
        wide_lanes second = wide_load(bytes + at + 1);
        uint32_t bits = wide_bits(CLUES(first, second));

        if (bits)
            return at + (size_t)__builtin_ctz(bits);
    }
    return at;
}
#endif

/* The first clue from `at` on, or a place at or past `limit`. It may look 33 bytes past that. */
static size_t next_clue(const char *bytes, size_t at, size_t limit)
{
#ifdef WIDE
    if (has_wide_lanes())
        return next_clue_by_wide_lanes(bytes, at, limit);
#endif
    for (; at < limit; at += 2 * sizeof(lanes)) {
        uint32_t bits = clues_in(bytes + at) | clues_in(bytes + at + sizeof(lanes))
                                                   << sizeof(lanes);

        if (bits)
            return at + (size_t)__builtin_ctz(bits);
    }
    return at;
}

char scan_line_end(struct str text)
{
    text = str_slice(text, 0, SCAN_MARGIN);
    return str_find_char(text, 0, '\n') == NOT_FOUND && str_find_char(text, 0, '\r') != NOT_FOUND
               ? '\r'
               : '\n';
}

struct str scan_with_line_feeds(struct arena *arena, struct str text)
{
    return scan_line_end(text) == '\r' ? str_replace_char(arena, text, '\r', '\n') : text;
}

static void read_window(struct scanner *s, uint64_t offset)
{
    size_t length = content_read(s->content, offset, s->room, SCAN_PIECE);

    memset(s->room + length, 0, SCAN_ROOM - SCAN_PIECE);
    s->window = (struct str){s->room, length};
    s->window_offset = offset;
    if (!offset)
        s->has_lone_returns = scan_line_end(s->window) == '\r';
    for (size_t i = 0; s->has_lone_returns && i < length; i++)
        if (s->room[i] == '\r')
            s->room[i] = '\n';
    s->limit = length == SCAN_PIECE ? length - SCAN_MARGIN : length;
}

struct str scan_begin(struct scanner *s)
{
    read_window(s, 0);
    return s->window;
}

static bool slide_window(struct scanner *s)
{
    if (s->window.len < SCAN_PIECE)
        return false;
    read_window(s, s->window_offset + s->at - SCAN_MARGIN);
    s->at = SCAN_MARGIN;
    return true;
}

static struct str ahead_of(const struct scanner *s, size_t at)
{
    return str_slice(s->window, at, at + SCAN_MARGIN);
}

static struct str behind(const struct scanner *s, size_t at)
{
    return str_slice(s->window, at > SCAN_MARGIN ? at - SCAN_MARGIN : 0, at);
}

/* Takes what follows the last line break off `*text`. */
static struct str take_line_start(struct str *text)
{
    size_t last_break = str_find_last(*text, '\n');
    size_t start = last_break == NOT_FOUND ? 0 : last_break + 1;
    struct str line = {text->ptr + start, text->len - start};
    text->len = start;
    return line;
}

struct str scan_take_last_line(struct str *text)
{
    str_take_suffix(text, STR("\n"));
    return str_trim(take_line_start(text));
}

/* What is left of a line after its indentation and dashes. */
static struct str skip_indentation(struct str line, bool *is_item)
{
    size_t at = 0;

    while (at < line.len && line.ptr[at] == ' ')
        at++;
    for (; str_at(line, at) == '-' && str_at(line, at + 1) == ' '; at += 2)
        *is_item = true;
    return str_skip(line, at);
}

static inline bool take_number(struct str *text, int64_t *number)
{
    bool is_negative = str_take_prefix(text, STR("-"));
    uint64_t value = 0;
    size_t length = 0;

    for (; length < text->len && is_digit(text->ptr[length]); length++)
        value = value * 10 + (uint64_t)(text->ptr[length] - '0');
    *number = (int64_t)(is_negative ? 0 - value : value);
    *text = str_skip(*text, length);
    return length;
}

size_t scan_pointer(struct str text, int64_t *id, struct str *guid)
{
    struct str rest = text;

    *guid = STR("");
    if (!str_take_prefix(&rest, STR("{fileID: ")) || !take_number(&rest, id))
        return 0;
    if (str_take_prefix(&rest, STR(","))) {
        rest = str_trim_start(rest);
        if (!str_take_prefix(&rest, STR("guid: ")))
            return 0;
        *guid = str_slice(rest, 0, GUID_LENGTH);
        if (!unity_is_guid(*guid))
            return 0;
        rest = str_skip(rest, GUID_LENGTH);
    } else if (!str_starts(rest, STR("}"))) {
        return 0;
    }
    return text.len - rest.len;
}

static void place_token(const struct scanner *s, struct scan_token *token, const char *start,
                        size_t length)
{
    token->offset = s->window_offset + (size_t)(start - s->window.ptr);
    token->length = length;
}

/* Moves the start of the token's own line from `above` to `field`. */
static void take_field(struct scan_token *token)
{
    token->is_item = false;
    token->field = skip_indentation(take_line_start(&token->above), &token->is_item);
}

/* An item's field is the key above the first item, however many came between. */
static struct str field_of_item(struct scanner *s, struct str above, size_t start)
{
    struct str line = scan_take_last_line(&above);
    bool is_item = false;

    if (str_take_suffix(&line, STR(":"))) {
        line = str_slice(skip_indentation(line, &is_item), 0, LONGEST_FIELD);
        memcpy(s->list_field, line.ptr, line.len);
        s->list_field_length = line.len;
    } else if (s->window_offset + start - s->list_end > SCAN_MARGIN) {
        s->list_field_length = 0;
    }
    s->list_end = s->window_offset + start;
    return (struct str){s->list_field, s->list_field_length};
}

/* An override has both a value and a pointer, and the pointer is null if the value is in use. */
static bool is_beside_plain_value(struct str above)
{
    if (!str_take_suffix(&above, STR("\n      objectReference: ")))
        return false;
    str_take_suffix(&above, STR("\r"));
    return !str_ends(above, STR(" value: ")) && !str_ends(above, STR(" value:"));
}

/* The token's `above` ends before the null pointer of an override. */
static enum token_sort take_overridden_tag(struct scan_token *token)
{
    struct str above = token->above;

    take_line_start(&above);
    token->text = scan_take_last_line(&above);
    str_take_suffix(&above, STR("\n"));
    str_take_suffix(&above, STR("\r"));
    return str_ends(above, STR(" m_TagString")) && str_take_prefix(&token->text, STR("value: "))
               ? SCAN_OVERRIDDEN_TAG
               : SCAN_NONE;
}

static enum token_sort take_pointer(struct scanner *s, size_t start, struct scan_token *token)
{
    const char *text = s->window.ptr + start;
    bool is_bare_item = text[-2] == '-';

    if (text[-1] != ' ' || (text[-2] != ':' && !is_bare_item))
        return SCAN_NONE;
    /* Every object starts with several null pointers. */
    if (!s->wants_nulls && !is_bare_item && str_starts(ahead_of(s, start), STR("{fileID: 0}")))
        return SCAN_NONE;
    size_t length = scan_pointer(ahead_of(s, start), &token->id, &token->text);
    token->above = behind(s, start);
    bool is_wanted = token->id || (s->wants_nulls && !is_beside_plain_value(token->above));
    /* The items after a null item need its field. */
    if (!length || (!is_wanted && !is_bare_item))
        return length && s->wants_nulls ? take_overridden_tag(token) : SCAN_NONE;
    take_field(token);
    if (!token->field.len)
        token->field = field_of_item(s, token->above, start);
    else if (!str_take_suffix(&token->field, STR(": ")))
        return SCAN_NONE;
    if (token->text.len)
        place_token(s, token, token->text.ptr, GUID_LENGTH);
    else
        place_token(s, token, text + STR("{fileID: ").len, length - STR("{fileID: ").len);
    token->id_offset = s->window_offset + start + STR("{fileID: ").len;
    s->at = start + length;
    if (!is_wanted)
        return SCAN_NONE;
    return token->id ? SCAN_POINTER : SCAN_NULL;
}

/* The token's `above` must reach to the end of its key. */
static enum token_sort take_bare_guid(const struct scanner *s, struct str value,
                                      struct scan_token *token)
{
    token->text = str_slice(value, 0, GUID_LENGTH);
    if (!unity_is_guid(token->text))
        return SCAN_NONE;
    token->id = 0;
    take_field(token);
    place_token(s, token, token->text.ptr, GUID_LENGTH);
    token->below = value;
    str_split(&token->below, '\n');
    return SCAN_BARE_GUID;
}

/* "m_TableCollectionName: GUID:…", or an override of that. `colon` follows the word GUID. */
static enum token_sort take_table(const struct scanner *s, size_t colon, struct scan_token *token)
{
    if (!take_bare_guid(s, ahead_of(s, colon + 1), token))
        return SCAN_NONE;
    struct str above = token->above;
    struct str key =
        str_is(token->field, "value: GUID") ? scan_take_last_line(&above) : token->field;

    str_take_suffix(&key, STR(": GUID"));
    token->field = SCAN_TABLE_FIELD;
    return str_ends(key, SCAN_TABLE_FIELD) ? SCAN_BARE_GUID : SCAN_NONE;
}

/* The Entities package writes a GUID as four numbers, each with its lowest digit first. */
static enum token_sort take_guid_in_numbers(struct scanner *s, size_t colon,
                                            struct scan_token *token)
{
    struct str rest = str_trim_start(ahead_of(s, colon + 1));
    int64_t number = 0;

    if (!str_take_prefix(&rest, STR("Value:")))
        return SCAN_NONE;
    for (size_t i = 0; i < GUID_LENGTH; i++, number >>= 4) {
        if (i % 8 == 0) {
            rest = str_skip(str_trim_start(rest), STR("x: ").len);
            if (!take_number(&rest, &number) || number < 0)
                return SCAN_NONE;
        }
        s->decoded_guid[i] = "0123456789abcdef"[number & 15];
    }
    take_field(token);
    token->id = 0;
    token->text = (struct str){s->decoded_guid, GUID_LENGTH};
    token->below = rest;
    place_token(s, token, token->field.ptr, token->field.len);
    return SCAN_BARE_GUID;
}

/* `colon` ends a key in "D". */
static enum token_sort take_id(struct scanner *s, size_t colon, struct scan_token *token)
{
    const size_t key_length = STR("{fileID").len;

    if (colon >= key_length + 2 && s->window.ptr[colon - key_length] == '{')
        return take_pointer(s, colon - key_length, token);
    struct str value = ahead_of(s, colon + STR(": ").len);
    token->above = behind(s, colon);
    if (str_ends(token->above, STR("\n  m_SortingLayerID")) && str_at(value, 0) != '0') {
        token->text = str_trim(str_split(&value, '\n'));
        if (token->text.len)
            place_token(s, token, token->text.ptr, token->text.len);
        return SCAN_SORTING_LAYER;
    }
    if (str_ends(token->above, STR(": GUID")))
        return take_table(s, colon, token);
    if (str_ends(token->above, STR(" AssetGUID")) && ends_line(str_at(s->window, colon + 1)))
        return take_guid_in_numbers(s, colon, token);
    if (!str_ends(token->above, STR("GUID")) || str_at(value, GUID_LENGTH) > ' ')
        return SCAN_NONE;
    return take_bare_guid(s, value, token);
}

static enum token_sort take_name(struct scanner *s, size_t underscore, struct scan_token *token)
{
    struct str before = behind(s, underscore);
    struct str rest = ahead_of(s, underscore);

    if (!str_take_prefix(&rest, STR("_Name")))
        return SCAN_NONE;
    if (str_ends(before, STR(" propertyPath: m"))) {
        if (!is_blank(str_at(rest, 0)))
            return SCAN_NONE;
        rest = str_trim(rest);
        if (!str_take_prefix(&rest, STR("value: ")))
            return SCAN_NONE;
    } else if (!str_ends(before, STR("\n  m")) || !str_take_prefix(&rest, STR(": "))) {
        return SCAN_NONE;
    }
    token->text = str_trim(str_split(&rest, '\n'));
    token->tag = STR("");
    if (str_take_prefix(&rest, STR("  m_TagString: ")) && !str_starts(rest, STR("Untagged\n")))
        token->tag = str_trim(str_split(&rest, '\n'));
    if (token->tag.len)
        place_token(s, token, token->tag.ptr, token->tag.len);
    return SCAN_NAME;
}

/* `at` is where "Name" starts. */
static enum token_sort take_call(struct scanner *s, size_t at, struct scan_token *token)
{
    struct str rest = ahead_of(s, at);
    enum token_sort sort = SCAN_CALL;

    token->above = behind(s, at);
    if (str_ends(token->above, STR(" function")))
        sort = SCAN_FUNCTION;
    else if (str_ends(token->above, STR("].m_Method")))
        sort = SCAN_OVERRIDDEN_CALL;
    else if (!str_ends(token->above, STR(" m_Method")))
        return SCAN_NONE;
    take_field(token);
    if (!str_take_prefix(&rest, STR("Name")))
        return SCAN_NONE;
    if (sort == SCAN_OVERRIDDEN_CALL) {
        rest = str_trim_start(rest);
        if (!str_take_prefix(&token->field, STR("propertyPath: ")) ||
            !str_take_prefix(&rest, STR("value")))
            return SCAN_NONE;
    }
    if (!str_take_prefix(&rest, STR(":")) || !is_blank(str_at(rest, 0)))
        return SCAN_NONE;
    const char *after_colon = rest.ptr;
    token->text = str_trim(str_split(&rest, '\n'));
    token->below = rest;
    place_token(s, token, token->text.len ? token->text.ptr : after_colon, token->text.len);
    return sort;
}

static enum token_sort take_managed_type(struct scanner *s, size_t brace, struct scan_token *token)
{
    struct str rest = ahead_of(s, brace + 1);

    if (!str_starts(rest, STR("class: ")) || !str_ends(behind(s, brace), STR(" type: ")))
        return SCAN_NONE;
    token->text = str_split(&rest, '}');
    place_token(s, token, token->text.ptr, token->text.len);
    return SCAN_MANAGED_TYPE;
}

static bool starts_with_marker(struct str text)
{
    return conflict_marker_length(text, "<>");
}

static enum token_sort take_unindented(struct scanner *s, size_t start, struct scan_token *token)
{
    struct str rest = ahead_of(s, start);

    if (starts_with_marker(rest)) {
        place_token(s, token, rest.ptr, conflict_marker_length(rest, "<>"));
        return SCAN_CONFLICT;
    }
    if (!str_take_prefix(&rest, STR("--- !u!")) || !take_number(&rest, &token->class_id) ||
        !str_take_prefix(&rest, STR(" &")))
        return SCAN_NONE;
    struct str id = rest;
    if (!take_number(&rest, &token->id))
        return SCAN_NONE;
    place_token(s, token, id.ptr, id.len - rest.len);
    token->is_stripped = str_starts(str_split(&rest, '\n'), STR(" stripped"));
    token->text = str_split(&rest, '\n');
    token->text = str_split(&token->text, ':');
    return SCAN_OBJECT;
}

static bool starts_value(struct str before)
{
    bool is_item = false;

    return str_ends(before, STR(": ")) ||
           (str_ends(before, STR("- ")) &&
            !skip_indentation(take_line_start(&before), &is_item).len);
}

/* A visual effect holds its textures and meshes as JSON in a string. */
static enum token_sort take_guid_in_json(struct scanner *s, size_t quote, struct scan_token *token)
{
    struct str rest = ahead_of(s, quote + 1);

    if (!str_take_prefix(&rest, STR("{\"obj\":{\"fileID\":")) || !take_number(&rest, &token->id) ||
        !str_take_prefix(&rest, STR(",\"guid\":\"")))
        return SCAN_NONE;
    token->above = behind(s, quote - STR(": ").len);
    return take_bare_guid(s, rest, token);
}

/* A quote opens a string only at the start of a value. */
static enum token_sort open_string(struct scanner *s, size_t quote, struct scan_token *token)
{
    char c = s->window.ptr[quote];

    if ((c != '"' && c != '\'') || !starts_value(behind(s, quote)))
        return SCAN_NONE;
    s->quote = c;
    s->at = quote + 1;
    return take_guid_in_json(s, quote, token);
}

/* A string that is never closed ends with its object, and hides no conflict. */
static void skip_string(struct scanner *s)
{
    const char *bytes = s->window.ptr;
    size_t at = s->at;

    for (; at < s->limit && s->quote; at++) {
        if (bytes[at] == '\n' && (str_starts(ahead_of(s, at + 1), STR("--- !u!")) ||
                                  starts_with_marker(ahead_of(s, at + 1)))) {
            s->quote = '\0';
            break;
        }
        if (s->quote == '"' ? bytes[at] == '\\' && bytes[at + 1] != '\n'
                            : bytes[at] == '\'' && bytes[at + 1] == '\'')
            at++;
        else if (bytes[at] == s->quote)
            s->quote = '\0';
    }
    s->at = at;
}

static enum token_sort follow_clue(struct scanner *s, size_t clue, struct scan_token *token)
{
    s->at = clue + 1;
    switch (s->window.ptr[clue]) {
    case 'D':
        return take_id(s, clue + 1, token);
    case '_':
        return take_name(s, clue, token);
    case '{':
        return take_managed_type(s, clue, token);
    case '\n':
        return take_unindented(s, clue + 1, token);
    case ' ':
        return open_string(s, clue + 1, token);
    default:
        return take_call(s, clue + 1, token);
    }
}

void scan_next(struct scanner *s, struct scan_token *token)
{
    token->sort = SCAN_NONE;
    if (!s->at && !s->window_offset && starts_with_marker(s->window))
        token->sort = take_unindented(s, s->at++, token);
    while (!token->sort && (s->at < s->limit || slide_window(s))) {
        if (s->quote) {
            skip_string(s);
            continue;
        }
        size_t clue = next_clue(s->window.ptr, s->at, s->limit);
        if (clue < s->limit)
            token->sort = follow_clue(s, clue, token);
        else if (s->at < s->limit)
            s->at = s->limit;
    }
}
