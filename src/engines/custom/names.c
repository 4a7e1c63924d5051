/* Turns the values of `defines` and `references` into definitions and references. */
#include "base/path.h"
#include "base/percent.h"
#include "engines/custom/conditions.h"
#include "engines/custom/fields.h"

enum {
    MOST_WORDS_IN_A_NAME = 6
};

/* Notes which name the mapping around a definition stands for. */
static void note_owner(struct source_file *file, const struct value *value, struct key key)
{
    const struct node *mapping =
        value->is_key ? value->selected : source_holder(file, value->selected);
    void **place = index_place(file->r->arena, &file->owners,
                               hash_pointer(mapping) ^ hash_pointer(key.space), NULL, NULL);

    key.scope = str_copy(file->r->keep, key.scope);
    key.text = str_copy(file->r->keep, key.text);
    *place = arena_copy(file->r->keep, &key, 1, sizeof key);
}

/* The key of the definition that a reference stands in, or null. */
static const struct key *owner_of(struct source_file *file, const struct id_kind *id,
                                  const struct node *node)
{
    const struct key *owner = NULL;

    for (; node && !owner; node = source_holder(file, node))
        owner = index_get(&file->owners, hash_pointer(node) ^ hash_pointer(&id->space), NULL, NULL);
    return owner;
}

void source_define(struct source_file *file, const void *context, const struct value *value)
{
    const struct define_rule *rule = context;
    struct key key = {&rule->id->space, rule->is_file_scope ? file->r->path : STR(""),
                      id_key(file->r->arena, rule->id, value->text)};

    if (file->settings->lessons->has_acyclic_ids && value->selected)
        note_owner(file, value, key);
    if (source_is_first(file, key, value->span, true))
        emit_definition(file->r, &(struct definition){
                                     key, value->span,
                                     .written = rule->id->ignores_case ? value->text : STR("")});
}

/* Each of these gives the keys to try, in order. Null if a template's field is absent. */
static struct fallback *path_keys(struct source_file *file, const struct reference_rule *rule,
                                  const struct value *value, struct str name)
{
    struct arena *arena = file->r->arena;
    struct filling filling = {file->settings->root, file->path, name, value->matcher,
                              value->subject};
    struct fallback *keys = ARENA_ARRAY(arena, struct fallback, rule->templates.count);
    struct str *fields = ARENA_ARRAY(arena, struct str, rule->fields.count);

    for (size_t i = 0; i < rule->fields.count; i++) {
        const struct node *field =
            source_field(file, source_holder(file, value->selected), rule->fields.items[i].path);

        if (!field)
            return NULL;
        fields[i] = field->text;
        source_tally_field(file, rule->fields.items[i].line);
    }
    filling.fields = fields;
    for (size_t i = 0; i < rule->templates.count; i++) {
        struct spelling *spelling;

        keys[i].key.space = &path_space;
        keys[i].key.text = template_fill(arena, &rule->templates.items[i], &filling, &spelling);
        if (spelling && value->is_exact) {
            spelling->is_uri = rule->decodes_uri;
            keys[i].spelling = spelling;
        }
        if (i)
            keys[i - 1].next = &keys[i];
    }
    return keys;
}

/* Adds the keys for the names that the value would have with the words before it. */
static void add_wider_keys(struct source_file *file, const struct reference_rule *rule,
                           const struct value *value, struct fallback *keys)
{
    struct str wider = value->wider;
    size_t left = MOST_WORDS_IN_A_NAME;

    for (size_t at = wider.len > value->text.len ? wider.len - value->text.len : 0; left && at--;) {
        struct value whole = *value;

        if (wider.ptr[at] == ' ' || (at && wider.ptr[at - 1] != ' '))
            continue;
        left--;
        whole.text = str_skip(wider, at);
        whole.is_exact &= value->is_wider_exact;
        if (whole.is_exact)
            whole.span.start = whole.span.end - (uint32_t)whole.text.len;
        struct fallback *more = path_keys(file, rule, &whole, whole.text);
        for (size_t i = 0; i < rule->templates.count; i++) {
            more[i].span = whole.span;
            more[i].written = whole.text;
        }
        keys[rule->templates.count - 1].next = more;
        keys = more;
    }
}

static const struct fallback *id_keys(struct source_file *file, const struct id_kind *id,
                                      struct str name)
{
    struct fallback *keys = ARENA_ARRAY(file->r->arena, struct fallback, 2);

    name = id_key(file->r->arena, id, name);
    keys[0].key = (struct key){&id->space, file->r->path, name};
    keys[0].next = id->has_project_scope ? &keys[1] : NULL;
    keys[1].key = (struct key){&id->space, STR(""), name};
    return id->has_file_scope ? &keys[0] : &keys[1];
}

static const struct fallback *guid_keys(struct source_file *file, struct str name)
{
    struct fallback *key = ARENA_NEW(file->r->arena, struct fallback);

    key->key = (struct key){.space = &custom_guids, .text = guid_key(file->r->arena, name)};
    return guid_is_nil(key->key.text) ? NULL : key;
}

static void check_dots(struct source_file *file, const struct value *value)
{
    struct arena *arena = file->r->arena;
    struct str tidy = path_tidy(arena, value->text);
    bool has_dots = false;

    for (struct str rest = value->text; rest.len;)
        has_dots |= str_among(str_split(&rest, '/'), ". ..");
    if (!has_dots || value->is_partial)
        return;
    emit_finding(
        file->r,
        &(struct finding){
            .rule = RULE_UNPORTABLE_PATH,
            .severity = SEVERITY_WARNING,
            .span = value->span,
            .target = value->text,
            .message = str_format(arena, "the engine may refuse '%.*s' for its '.' or '..'",
                                  STR_ARG(value->text)),
            .help = path_escapes(tidy) ? STR("name a file inside the game's folder")
                                       : str_format(arena, "write '%.*s'", STR_ARG(tidy)),
        });
}

static const struct repeats *keep_repeats(struct arena *keep, struct repeats repeats)
{
    repeats.distances = arena_copy(keep, repeats.distances, repeats.count, sizeof(uint32_t));
    return arena_copy(keep, &repeats, 1, sizeof repeats);
}

void source_refer(struct source_file *file, const void *context, const struct value *value)
{
    const struct reference_rule *rule = context;
    struct str name =
        rule->decodes_uri ? percent_decoded(file->r->arena, value->text) : value->text;
    const struct fallback *first;

    if (rule->templates.count) {
        struct fallback *keys = path_keys(file, rule, value, name);

        add_wider_keys(file, rule, value, keys);
        first = keys;
    } else {
        first = rule->id ? id_keys(file, rule->id, name) : guid_keys(file, name);
    }
    if (!first)
        return;
    struct reference reference = {
        .site = value->is_partial ? &rule->mention : &rule->site,
        .key = first->key,
        .span = value->span,
        .written = value->text,
        .spelling = first->spelling,
        .fallback = first->next,
        .detail = rule->is_acyclic && rule->id ? owner_of(file, rule->id, value->selected)
                                               : conditions_detail(file, rule, value),
    };
    if (value->repeats.count)
        reference.repeats = keep_repeats(file->r->keep, value->repeats);
    if (source_is_first(file, first->key, value->span, false))
        emit_reference(file->r, &reference);
    if (rule->refuses_dots)
        check_dots(file, value);
    if (rule->region.sides[0])
        source_emit_regions(file, rule, value, reference);
}
