/* Collects every value in the game, under each selector or key that would find it. */
#include "engines/custom/values.h"
#include "base/path.h"
#include "learn/escape.h"
#include "learn/names.h"
#include "syntax/strings.h"

enum {
    MOST_ARGUMENTS = 4,
    MOST_WORDS_IN_A_NAME = 6,
    MOST_VALUES_PER_TYPE = 4000000
};

struct value_collector {
    struct study *study;
    struct arena scratch;
    struct game_file *file;
    size_t count;
    size_t tokens; /* in this file */
};

/* The keys above a value, the nearest first; null for an item of a list. */
struct key_path {
    const struct node *keys[3];
    unsigned depth;
};

/* Notes a text that the file has. Even one that no rule can check may mention a file. */
static struct word *add_word(struct value_collector *c, struct str text)
{
    struct file_type *type = c->file->type;
    struct word *word = word_for(c->study, text);

    word->only_file = !word->count++ || word->only_file == c->file ? c->file : NULL;
    if (word->last_seen_in == type)
        return word;
    word->last_seen_in = type;
    LIST_ADD(c->study->arena, &type->words, word);
    if (word->ending.len)
        map_add(c->study->arena, &type->endings, word->ending);
    return word;
}

static struct candidate *candidate_for(struct value_collector *c, struct candidate wanted)
{
    struct arena *arena = c->study->arena;
    uint64_t hash = str_hash(wanted.selector.len ? wanted.selector : wanted.name,
                             wanted.argument * (BY_BOTH + 1) + wanted.specificity);
    void **place = index_place(arena, &c->file->type->candidates, hash, NULL, NULL);

    if (*place)
        return *place;
    wanted.type = c->file->type;
    wanted.selector = str_copy(arena, wanted.selector);
    wanted.name = str_copy(arena, wanted.name);
    *place = arena_copy(arena, &wanted, 1, sizeof wanted);
    if (is_plain_text(wanted.selector) && is_plain_text(wanted.name))
        LIST_ADD(arena, &c->study->candidates, *place);
    return *place;
}

static struct candidate *add_to_candidate(struct value_collector *c, struct field_value *value,
                                          struct candidate wanted)
{
    struct candidate *candidate = candidate_for(c, wanted);

    LIST_ADD(c->study->arena, &candidate->values, value);
    candidate->known += value->word->namesakes != NULL;
    return candidate;
}

/* A value that looks like a path is a candidate whatever its key. */
static struct field_value *add_value(struct value_collector *c, const struct word *word)
{
    struct field_value *value = ARENA_NEW(c->study->arena, struct field_value);
    bool is_document = c->file->type->format != FORMAT_STRINGS;

    *value = (struct field_value){word, c->file};
    c->count++;
    if (word->ending.len || str_find_char(word->name, 1, '/') != NOT_FOUND)
        add_to_candidate(c, value,
                         (struct candidate){.selector = is_document ? STR("$..*") : STR("")});
    return value;
}

static struct str descendant_selector(struct arena *arena, const struct node *key)
{
    struct str step = selector_step(arena, key->text);

    return str_concat(arena, step.ptr[0] == '.' ? STR("$.") : STR("$.."), step);
}

static struct candidate *add_under(struct value_collector *c, struct field_value *value,
                                   struct str selector, const struct node *key,
                                   enum specificity specificity)
{
    return add_to_candidate(c, value,
                            (struct candidate){NULL, selector, node_string(key), specificity});
}

static void collect_scalar(struct value_collector *c, const struct node *node,
                           struct key_path above)
{
    struct arena *scratch = &c->scratch;
    struct field_value *value = add_value(c, add_word(c, node->text));
    const struct node *key = above.keys[0];
    const struct node *parent = above.keys[1];
    struct str container = parent ? descendant_selector(scratch, parent) : STR("$");

    if (parent || above.depth == 1) {
        struct candidate *siblings =
            add_under(c, value, str_concat(scratch, container, STR("[*]")), parent, BY_CONTAINER);

        if (key && !map_get(&siblings->keys, key->text))
            map_add(c->study->arena, &siblings->keys, str_copy(c->study->arena, key->text));
    }
    if (!key)
        return;
    struct str step = selector_step(scratch, key->text);
    add_under(c, value, descendant_selector(scratch, key), key, BY_NAME);
    if (parent)
        add_under(c, value, str_concat(scratch, container, step), key, BY_BOTH);
    if (above.keys[2])
        add_under(c, value,
                  str_concat(scratch, descendant_selector(scratch, above.keys[2]),
                             str_concat(scratch, STR("[*]"), step)),
                  key, BY_BOTH);
}

static bool is_number(const struct node *node)
{
    char first = str_at(node->text, 0);
    char last = str_at(node->text, node->text.len - 1);

    return !node->is_quoted && (is_digit(first) || first == '-') && is_digit(last);
}

static void collect_node(struct value_collector *c, const struct node *node, struct key_path above)
{
    bool has_number = false;

    if (node->text.len && is_name_value(node) && above.depth)
        collect_scalar(c, node, above);
    for (size_t i = 0; i < node->count && c->count < MOST_VALUES_PER_TYPE; i++) {
        const struct member *member = &node->members[i];

        if (member->key && namesakes_of(c->study, last_component(member->key->text)))
            add_word(c, member->key->text);
        /* One number of a list is evidence enough, and a tile map has thousands. */
        if (!member->key && is_number(member->value)) {
            if (has_number)
                continue;
            has_number = true;
        }
        collect_node(
            c, member->value,
            (struct key_path){{member->key, above.keys[0], above.keys[1]}, above.depth + 1});
    }
}

static void collect_document(struct value_collector *c, struct str text)
{
    struct file_type *type = c->file->type;
    const struct node *documents = study_parse(&c->scratch, text, type);

    /* A broken .json file is a finding; under another extension it may be another format. */
    if (!documents && path_has_extension(c->file->path, ".json .jsonc .yaml .yml"))
        LIST_ADD(c->study->arena, &c->study->unparsed, c->file->path);
    else if (!documents)
        LIST_ADD(c->study->arena, &type->excluded, c->file->path);
    for (size_t i = 0; i < node_length(documents); i++)
        collect_node(c, node_item(documents, i), (struct key_path){0});
}

/* "SND_*" for SND_JUMP, or with `is_suffix`, "*_SOUND" for JUMP_SOUND. Empty if it has one part. */
static struct str family_of(struct arena *arena, struct str key, bool is_suffix)
{
    size_t at = is_suffix ? str_find_last(key, '_') : str_find_char(key, 1, '_');

    if (at == NOT_FOUND || !at || at + 1 == key.len)
        return STR("");
    return is_suffix ? str_concat(arena, STR("*"), str_skip(key, at))
                     : str_concat(arena, str_slice(key, 0, at + 1), STR("*"));
}

/* `after: image` also means the keys "button.image" and "ui:image". */
static struct str last_word_of(struct str key)
{
    size_t at = key.len;

    while (at && !is_one_of(key.ptr[at - 1], ".:>"))
        at--;
    return str_skip(key, at);
}

/* A name may have blanks, so the words before a token count if they make it a file's name. */
static struct str whole_name(const struct study *study, const struct string_token *token)
{
    struct str wider = token->wider;

    if (wider.len <= token->text.len || !has_known_ending(study, token->text) ||
        ends_a_path(study, token->text))
        return token->text;
    for (size_t at = wider.len - token->text.len, left = MOST_WORDS_IN_A_NAME; left && at--;) {
        if (wider.ptr[at] == ' ' || (at && wider.ptr[at - 1] != ' '))
            continue;
        if (ends_a_path(study, str_skip(wider, at)))
            return str_skip(wider, at);
        left--;
    }
    return token->text;
}

/* Maps hold millions of numbers, so of a number (a null value) only the key is noted. */
static void add_keyed(struct value_collector *c, struct field_value *value, struct candidate wanted)
{
    if (value)
        add_to_candidate(c, value, wanted);
    else
        candidate_for(c, wanted)->has_numbers = true;
}

static void add_under_key(struct value_collector *c, struct field_value *value,
                          const struct string_token *token)
{
    struct str key = last_word_of(token->key);

    if (!key.len || has_wildcard(key) || strings_is_number(key))
        return;
    add_keyed(c, value, (struct candidate){.name = key, .specificity = BY_NAME});
    if (token->argument <= MOST_ARGUMENTS)
        add_keyed(c, value, (struct candidate){NULL, STR(""), key, BY_BOTH, token->argument});
    for (int side = 0; side < 2 && c->file->type->is_code; side++) {
        struct str family = family_of(&c->scratch, key, side);

        if (family.len)
            add_keyed(c, value, (struct candidate){.name = family, .specificity = BY_CONTAINER});
    }
}

static void collect_token(void *context, const struct string_token *token)
{
    struct value_collector *c = context;
    struct field_value *value = NULL;

    if (token->is_number && !token->key.len)
        return;
    c->tokens++;
    if (c->count >= MOST_VALUES_PER_TYPE)
        return;
    if (!token->is_number) {
        const struct word *word = add_word(c, whole_name(c->study, token));

        if (token->is_partial)
            return;
        value = add_value(c, word);
        value->is_tail = token->is_tail;
    }
    add_under_key(c, value, token);
}

static void collect_strings(struct value_collector *c, struct str text)
{
    struct str path = c->file->path;

    c->tokens = 0;
    /* A check would find such a file too large, so the draft leaves it out. */
    if (str_find_char(text, 0, '\0') != NOT_FOUND ||
        !strings_scan(&c->scratch, text, strings_syntax_of(path, text), collect_token, c) ||
        c->tokens > MOST_VALUES / 2)
        LIST_ADD(c->study->arena, &c->file->type->excluded, path);
}

static void collect_from_type(struct value_collector *c, struct file_type *type)
{
    c->count = 0;
    for (size_t i = 0; i < type->files.count && c->count < MOST_VALUES_PER_TYPE; i++) {
        c->file = type->files.items[i];
        if (str_among(top_folder(c->file->path), "doc docs Doc Docs documentation Documentation")) {
            list_add_once(c->study->arena, &type->excluded, top_folder(c->file->path));
            continue;
        }
        if (is_for_people(c->file->path)) {
            list_add_once(c->study->arena, &type->excluded_names, c->file->entry->name);
            continue;
        }
        struct str text = content_text(&c->scratch, c->study->tree, c->file->entry);

        if (type->format == FORMAT_STRINGS)
            collect_strings(c, text);
        else
            collect_document(c, text);
        arena_reset(&c->scratch);
    }
    type->is_cut_short = c->count >= MOST_VALUES_PER_TYPE;
}

void study_collect_values(struct study *study)
{
    struct value_collector c = {.study = study};

    for (size_t i = 0; i < study->types.count; i++) {
        struct file_type *type = study->types.items[i];

        if (type->format != FORMAT_NONE && !type->is_sidecar &&
            !is_nearly_all(type->preset_files, type->files.count))
            collect_from_type(&c, type);
    }
    arena_free(&c.scratch);
}
