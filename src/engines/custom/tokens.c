#include "engines/custom/tokens.h"

struct token_scan {
    struct source_file *file;
    struct index by_content;
    size_t count;
    struct str last_key; /* of a number */
    bool is_last_key_wanted;
};

/* Whether `key` starts and ends as `pattern` does, before and after its `*`. */
static bool fits_pattern(struct str pattern, struct str key)
{
    size_t star = str_find_char(pattern, 0, '*');

    return star != NOT_FOUND && key.len && str_take_prefix(&key, str_slice(pattern, 0, star)) &&
           str_ends(key, str_skip(pattern, star + 1));
}

/* "newImage" and "graphics.newImage" both mean the key "love.graphics.newImage". */
static bool is_after(const str_list *keys, const struct string_token *token)
{
    for (size_t i = 0; i < keys->count; i++) {
        struct str owner = token->qualified_key;

        if (fits_pattern(keys->items[i], token->key))
            return true;
        if (str_take_suffix(&owner, keys->items[i]) &&
            (!owner.len || is_one_of(owner.ptr[owner.len - 1], ".:>")))
            return true;
    }
    return false;
}

static bool holds_extension(struct str text, struct str ending)
{
    for (size_t at = 0; (at = str_find_char(text, at, '.')) != NOT_FOUND; at++)
        if (to_lower(str_at(text, at + 1)) == to_lower(str_at(ending, 1)) &&
            str_eq_nocase(str_slice(text, at, at + ending.len), ending))
            return true;
    return false;
}

/* Most code names no file, and a search for what the rule asks is far quicker than a scan. */
static bool may_hold_tokens(const struct extractor *extractor, struct str text)
{
    bool has_key = !extractor->after.count;
    bool has_extension = !extractor->endings.count;

    for (size_t i = 0; !has_key && i < extractor->after.count; i++) {
        struct str key = extractor->after.items[i];

        has_key = str_find(text, 0, str_split(&key, '*')) != NOT_FOUND;
    }
    for (size_t i = 0; has_key && !has_extension && i < extractor->endings.count; i++) {
        struct str ending = extractor->endings.items[i];

        has_extension = ending.len < 2 || ending.ptr[0] != '.' || holds_extension(text, ending);
    }
    return has_key && has_extension;
}

bool tokens_is_selected(const struct extractor *extractor, const struct string_token *token)
{
    return (!extractor->argument || token->argument == extractor->argument) &&
           (extractor->after.count ? is_after(&extractor->after, token) : !token->is_number);
}

/* Meshes and maps are mostly numbers, and only a rule with `after` can take one. */
static bool is_number_wanted(struct token_scan *scan, const struct string_token *token)
{
    const struct lessons *lessons = scan->file->settings->lessons;

    if (!token->key.len)
        return false;
    if (!str_eq(token->qualified_key, scan->last_key)) {
        scan->last_key = token->qualified_key;
        scan->is_last_key_wanted = is_after(&lessons->token_keys, token);
    }
    return scan->is_last_key_wanted;
}

static struct str source_of(const struct source_file *file, const struct string_token *token)
{
    return str_slice(file->text, token->span.start, token->span.end);
}

static bool is_repeat(const struct source_file *file, const struct string_token *a,
                      const struct string_token *b)
{
    return a->span.start < b->span.start && a->argument == b->argument &&
           a->is_exact == b->is_exact && a->is_tail == b->is_tail &&
           a->is_partial == b->is_partial && str_eq(a->text, b->text) &&
           str_eq(a->qualified_key, b->qualified_key) && str_eq(a->wider, b->wider) &&
           str_eq(source_of(file, a), source_of(file, b));
}

static void keep_token(void *context, const struct string_token *token)
{
    struct token_scan *scan = context;
    struct source_file *file = scan->file;
    struct arena *arena = file->r->arena;

    if ((token->is_number && !is_number_wanted(scan, token)) || ++scan->count > MOST_VALUES)
        return;
    uint64_t hash = str_hash(token->text, str_hash(token->qualified_key, token->argument)) ^
                    str_hash(token->wider, token->is_tail * 2U + token->is_partial) * 31;
    struct distinct_token *known = index_get(&scan->by_content, hash, NULL, NULL);

    if (known && is_repeat(file, &known->first, token)) {
        LIST_ADD(arena, &known->distances, token->span.start - known->first.span.start);
        return;
    }
    known = arena_copy(arena, &(struct distinct_token){*token}, 1, sizeof *known);
    LIST_ADD(arena, &file->tokens, known);
    *index_place(arena, &scan->by_content, hash, NULL, NULL) = known;
}

static void scan_tokens(struct source_file *file)
{
    struct token_scan scan = {file};
    enum strings_syntax syntax = file->language == STRINGS_SYNTAX_COUNT
                                     ? strings_syntax_of(file->path, file->text)
                                     : file->language;

    if (file->scanned_as == syntax)
        return;
    file->scanned_as = syntax;
    file->tokens.count = 0;
    if (syntax > STRINGS_CSV && file->r->facts.quoting < QUOTING_BACKSLASH)
        file->r->facts.quoting = QUOTING_BACKSLASH;
    if (strings_scan(file->r->arena, file->text, syntax, keep_token, &scan) &&
        scan.count <= MOST_VALUES)
        return;
    emit_too_large(file->r, WHOLE_FILE, too_many_values(file->r->arena).message);
    file->has_given_up = true;
}

bool tokens_scan_for(struct source_file *file, const struct extractor *extractor)
{
    if (!may_hold_tokens(extractor, file->text))
        return false;
    scan_tokens(file);
    return true;
}
