#include "syntax/json.h"

#include <cJSON.h>
#include <stdlib.h>

#include "base/unicode.h"

/* What cJSON's tree of a small text takes, for each byte of it. */
enum {
    TREE_BYTES_PER_BYTE = 8,
    LARGEST_FIRST_BLOCK = 64 << 10
};

struct builder {
    struct arena *arena;
    struct str text;
    unsigned flags;
    size_t offset;
    struct syntax_fault fault;
};

/* It takes the place of the backslash in \', and is never part of UTF-8. */
#define FILLER '\xFF'

/* cJSON's hooks take no context, so this is how they find the arena of the parse under way. */
static _Thread_local struct arena *tree_arena;

static void *allocate(size_t size)
{
    return tree_arena ? arena_room(tree_arena, size, 1) : malloc(size);
}

static void release(void *memory)
{
    if (!tree_arena)
        free(memory);
}

void json_tune_allocator(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate, release});
}

static bool is_punctuation(char c)
{
    return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}';
}

struct span json_token(struct str text, size_t offset)
{
    while (offset < text.len && (unsigned char)text.ptr[offset] <= ' ')
        offset++;
    if (offset >= text.len)
        return span_of(text.len, text.len);
    size_t end = offset + 1;
    if (text.ptr[offset] == '"') {
        size_t quote = str_find_char(text, end, '"');

        if (quote != NOT_FOUND && text.ptr[quote - 1] != '\\')
            return span_of(offset, quote + 1);
        while (end < text.len && text.ptr[end] != '"')
            end += text.ptr[end] == '\\' ? 2 : 1;
        return span_of(offset, end < text.len ? end + 1 : text.len);
    }
    if (!is_punctuation(text.ptr[offset]))
        while (end < text.len && (unsigned char)text.ptr[end] > ' ' && text.ptr[end] != '"' &&
               !is_punctuation(text.ptr[end]))
            end++;
    return span_of(offset, end);
}

/* The text is known to be good, so commas and colons can be passed over. */
static struct span take_token(struct builder *b)
{
    struct span token;

    do {
        token = json_token(b->text, b->offset);
        b->offset = token.end;
    } while (str_at(b->text, token.start) == ',' || str_at(b->text, token.start) == ':');
    return token;
}

static struct str without_fillers(struct arena *arena, struct str text)
{
    char *copy = arena_bytes(arena, text.len);
    size_t length = 0;

    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != FILLER || str_at(text, i + 1) != '\'')
            copy[length++] = text.ptr[i];
    return (struct str){copy, length};
}

static struct node take_string(struct builder *b, const char *decoded)
{
    struct span span = take_token(b);
    struct str text = str_slice(b->text, span.start + 1, span.end - 1);

    if (str_find_char(text, 0, '\\') != NOT_FOUND &&
        !(b->flags & JSON_RAW_UNICODE && str_contains(text, STR("\\u"))))
        text = str_copy(b->arena, str_from(decoded));
    if (b->flags & JSON_ESCAPED_APOSTROPHE && str_find_char(text, 0, FILLER) != NOT_FOUND)
        text = without_fillers(b->arena, text);
    return (struct node){.type = NODE_STRING, .is_quoted = true, .span = span, .text = text};
}

static void build(struct builder *b, const cJSON *value, struct node *node, unsigned depth);

static void build_members(struct builder *b, const cJSON *parent, struct node *node, unsigned depth)
{
    bool has_keys = node->type == NODE_MAP;
    const cJSON *child;

    cJSON_ArrayForEach (child, parent)
        node->count++;
    struct member *member = ARENA_ARRAY(b->arena, struct member, node->count);
    struct node *next = ARENA_ARRAY(b->arena, struct node, node->count << has_keys);
    node->members = member;
    for (child = parent->child; child && !b->fault.is_limit; child = child->next, member++) {
        if (has_keys) {
            *next = take_string(b, child->string);
            member->key = next++;
        }
        build(b, child, next, depth + 1);
        member->value = next++;
    }
    node->span.end = take_token(b).end;
}

static void build(struct builder *b, const cJSON *value, struct node *node, unsigned depth)
{
    if (cJSON_IsString(value)) {
        *node = take_string(b, value->valuestring);
        return;
    }
    node->span = take_token(b);
    if (value->type & (cJSON_Array | cJSON_Object)) {
        node->type = value->type & cJSON_Array ? NODE_LIST : NODE_MAP;
        node->last_key_wins = true;
        if (depth < DEEPEST_NESTING)
            build_members(b, value, node, depth);
        else
            b->fault = too_deep_at(b->arena, node->span);
        return;
    }
    node->text = str_slice(b->text, node->span.start, node->span.end);
    if (cJSON_IsNumber(value))
        node->type = NODE_NUMBER;
    else
        node->type = cJSON_IsNull(value) ? NODE_NULL : NODE_BOOL;
}

static size_t comment_end(struct str text, size_t start)
{
    bool is_block = str_starts(str_skip(text, start), STR("/*"));
    size_t end = str_find(text, start + 1 + is_block, is_block ? STR("*/") : STR("\n"));

    if (end == NOT_FOUND)
        return is_block ? start : text.len;
    return is_block ? end + 2 : end;
}

/* Blanks in their place keep every offset. */
static struct str without_comments_and_stray_commas(struct arena *arena, struct str text,
                                                    unsigned flags)
{
    char *copy = arena_copy(arena, text.ptr, text.len, 1);
    size_t comma = NOT_FOUND;

    for (size_t at = 0, end; at < text.len; at = end) {
        char c = text.ptr[at];
        char next = str_at(text, at + 1);
        bool is_comment =
            c == '#' ? flags & JSON_HASH_COMMENTS : c == '/' && (next == '/' || next == '*');

        if (is_comment && (end = comment_end(text, at)) > at) {
            memset(copy + at, ' ', end - at);
            continue;
        }
        end = c == '"' ? json_token(text, at).end : at + 1;
        if ((c == ']' || c == '}') && comma != NOT_FOUND)
            copy[comma] = ' ';
        if (!is_blank(c))
            comma = c == ',' ? at : NOT_FOUND;
    }
    return (struct str){copy, text.len};
}

/* Each stand-in is as long as what it replaces, in bytes and in an editor's columns. */
static struct str with_readable_escapes(struct arena *arena, struct str text)
{
    char *copy = NULL;

    for (size_t at = 0; (at = str_find_char(text, at, '\\')) != NOT_FOUND;) {
        struct str rest = str_skip(text, at);
        int32_t code_point = unicode_take_escape(&rest);

        if (!code_point || is_surrogate(code_point)) {
            struct str stand_in = code_point ? STR("\\uFFFD") : STR("\\u0001");

            copy = copy ? copy : arena_copy(arena, text.ptr, text.len, 1);
            memcpy(copy + at, stand_in.ptr, stand_in.len);
        }
        at = code_point < 0 ? at + 2 : text.len - rest.len;
    }
    return copy ? (struct str){copy, text.len} : text;
}

static struct str with_plain_apostrophes(struct arena *arena, struct str text)
{
    char *copy = NULL;

    for (size_t at = 0; (at = str_find_char(text, at, '\\')) != NOT_FOUND; at += 2) {
        if (str_at(text, at + 1) == '\'') {
            copy = copy ? copy : arena_copy(arena, text.ptr, text.len, 1);
            copy[at] = FILLER;
        }
    }
    return copy ? (struct str){copy, text.len} : text;
}

static struct str with_lower_case_words(struct arena *arena, struct str text)
{
    static const struct str words[] = {STR_INIT("true"), STR_INIT("false"), STR_INIT("null")};
    char *copy = NULL;

    for (struct span token = json_token(text, 0); token.end > token.start;
         token = json_token(text, token.end)) {
        struct str word = str_slice(text, token.start, token.end);

        for (size_t i = 0; is_letter(word.ptr[0]) && i < COUNT_OF(words); i++) {
            if (str_eq(word, words[i]) || !str_eq_nocase(word, words[i]))
                continue;
            copy = copy ? copy : arena_copy(arena, text.ptr, text.len, 1);
            memcpy(copy + token.start, words[i].ptr, word.len);
        }
    }
    return copy ? (struct str){copy, text.len} : text;
}

/* Asked before cJSON spends memory on them. */
static bool has_too_many_values(struct str text)
{
    size_t count = 0;

    if (text.len < (size_t)MOST_VALUES * 2)
        return false;
    for (struct span token = json_token(text, 0); token.end > token.start && count <= MOST_VALUES;
         token = json_token(text, token.end))
        count += is_one_of(text.ptr[token.start], ",[{");
    return count > MOST_VALUES;
}

/* Null if cJSON refuses the text. Either way `*end` is where it stopped. */
static const struct node *parse_root(struct builder *b, size_t *end)
{
    size_t expected = b->text.len * TREE_BYTES_PER_BYTE;
    struct arena scratch = {0};
    struct node *root = NULL;
    const char *stop = NULL;

    arena_reserve(&scratch, expected < LARGEST_FIRST_BLOCK ? expected : LARGEST_FIRST_BLOCK);
    tree_arena = &scratch;
    cJSON *parsed = cJSON_ParseWithLengthOpts(b->text.ptr, b->text.len, &stop, false);
    if (parsed) {
        root = ARENA_NEW(b->arena, struct node);
        build(b, parsed, root, 0);
    }
    cJSON_Delete(parsed);
    tree_arena = NULL;
    arena_free(&scratch);
    *end = stop ? (size_t)(stop - b->text.ptr) : 0;
    return root;
}

struct json_document json_parse(struct arena *arena, struct str text, unsigned flags)
{
    if (flags & JSON_COMMENTS)
        text = without_comments_and_stray_commas(arena, text, flags);
    if (flags & JSON_ANY_ESCAPE)
        text = with_readable_escapes(arena, text);
    if (flags & JSON_ESCAPED_APOSTROPHE)
        text = with_plain_apostrophes(arena, text);
    if (flags & JSON_ANY_CASE)
        text = with_lower_case_words(arena, text);
    if (has_too_many_values(text))
        return (struct json_document){.fault = too_many_values(arena)};

    struct builder b = {arena, text, flags,
                        .offset = str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0};
    size_t end;
    const struct node *root = parse_root(&b, &end);
    struct span next = json_token(text, end);
    struct span trailing = root && next.end > next.start ? next : WHOLE_FILE;
    bool is_rejected = !root || (span_is_set(trailing) && !(flags & JSON_TEXT_MAY_FOLLOW));

    if (!b.fault.is_limit && (is_rejected || flags & JSON_STRICT))
        b.fault = json_diagnose(arena, text, flags);
    if (is_rejected && !b.fault.message.len)
        b.fault = (struct syntax_fault){span_of(end, end + 1), STR("this is not valid JSON")};
    return (struct json_document){b.fault.message.len ? NULL : root, b.fault, trailing};
}
