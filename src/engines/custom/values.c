#include "engines/custom/values.h"

#include "base/unicode.h"
#include "engines/custom/tokens.h"
#include "syntax/csv.h"
#include "syntax/ini.h"
#include "syntax/toml.h"
#include "syntax/xml.h"

struct extraction {
    struct source_file *file;
    const struct extractor *extractor;
    value_visit *visit;
    const void *rule;
    struct matcher *matcher, *skipper;
    bool may_repeat; /* an alias shares the node of its anchor */
    struct index seen;
    const struct distinct_token *token; /* the one that is being offered, or null */
    const struct node *node;            /* the one that is being offered, or null */
    size_t selected, taken;
};

static const struct node *list_of(struct arena *arena, const struct node *document)
{
    struct node *list = ARENA_NEW(arena, struct node);

    *list = (struct node){
        .type = NODE_LIST,
        .members = arena_copy(arena, &(struct member){.value = document}, 1, sizeof(struct member)),
        .count = document != NULL,
    };
    return list;
}

static unsigned json_flags_of(enum format format)
{
    return JSON_ANY_ESCAPE | (format == FORMAT_JSONC ? JSON_COMMENTS | JSON_HASH_COMMENTS : 0);
}

/* For the formats whose text holds one document. */
static const struct node *parse_document(struct arena *arena, struct str text, enum format format,
                                         struct syntax_fault *fault)
{
    if (format == FORMAT_INI)
        return ini_parse(arena, text, INI_INLINE_COMMENTS, fault);
    if (format == FORMAT_TOML)
        return toml_parse(arena, text, fault);
    if (format == FORMAT_CSV || format == FORMAT_CSV_WITHOUT_HEADER)
        return csv_parse(arena, text, format == FORMAT_CSV, fault);
    if (format == FORMAT_XML) {
        struct xml_document xml = xml_parse(arena, text);

        *fault = xml.fault;
        return xml.root;
    }
    struct json_document json = json_parse(arena, text, json_flags_of(format));
    *fault = json.fault;
    return json.root;
}

const struct node *parse_documents(struct arena *arena, struct str text, enum format format,
                                   struct syntax_fault *fault)
{
    if (format == FORMAT_TEXT || format == FORMAT_STRINGS)
        return list_of(arena, NULL);
    if (format == FORMAT_YAML) {
        struct yaml_stream stream = yaml_parse_with_tabs(arena, text);

        *fault = stream.fault;
        return stream.documents;
    }
    const struct node *document = parse_document(arena, text, format, fault);
    return document ? list_of(arena, document) : NULL;
}

/* JSON must be UTF-8, but many parsers let other bytes through. */
static void check_encoding(struct source_file *file)
{
    size_t at = utf8_find_invalid(file->text);

    if (at != NOT_FOUND)
        emit_finding(file->r, &(struct finding){
                                  .rule = RULE_SYNTAX_ERROR,
                                  .severity = SEVERITY_WARNING,
                                  .span = span_of(at, at + 1),
                                  .message = STR("this is not valid UTF-8, so the engine may "
                                                 "refuse the file or garble the text"),
                                  .help = STR("save it as UTF-8"),
                              });
}

static const struct node *read_as_json(struct source_file *file, enum format format)
{
    struct reader *r = file->r;
    struct json_document json =
        json_parse(r->arena, file->text, json_flags_of(format) | file->allowances);

    if (json.fault.is_tolerated) {
        r->facts.unread = GAP_UNSUPPORTED;
        emit_finding(r, &(struct finding){
                            .rule = RULE_SYNTAX_ERROR,
                            .severity = SEVERITY_WARNING,
                            .span = json.fault.span,
                            .message = str_format(r->arena, "%.*s; the engine may take it anyway",
                                                  STR_ARG(json.fault.message)),
                            .help = json.fault.help,
                        });
        return NULL;
    }
    emit_json_faults(r, &json);
    if (!json.root)
        return NULL;
    check_encoding(file);
    return list_of(r->arena, json.root);
}

static const struct node *read_documents(struct source_file *file, enum format format)
{
    struct syntax_fault fault;

    if (format == FORMAT_JSON || format == FORMAT_JSONC)
        return read_as_json(file, format);
    const struct node *documents = parse_documents(file->r->arena, file->text, format, &fault);
    if (!documents)
        emit_syntax_fault(file->r, &fault);
    return documents;
}

static bool load_text(struct source_file *file)
{
    if (!file->is_loaded)
        file->has_text = read_text(file->r, &file->text, NULL);
    file->is_loaded = true;
    return file->has_text;
}

bool source_may_contain(struct source_file *file, const struct regex *pattern)
{
    if (!pattern || !load_text(file))
        return true;
    struct str text = file->text;
    str_take_prefix(&text, UTF8_BOM);
    return matcher_find(matcher_new(file->r->arena, pattern), text, 0) != REGEX_NO_MATCH;
}

const struct node *source_documents(struct source_file *file, enum format format)
{
    static const enum quoting quotings[FORMAT_COUNT] = {
        [FORMAT_JSON] = QUOTING_BACKSLASH,
        [FORMAT_JSONC] = QUOTING_BACKSLASH,
        [FORMAT_YAML] = QUOTING_YAML,
        [FORMAT_XML] = QUOTING_XML,
    };

    if (quotings[format] > file->r->facts.quoting)
        file->r->facts.quoting = quotings[format];
    if (load_text(file) && !file->is_parsed[format])
        file->documents[format] = read_documents(file, format);
    file->is_parsed[format] = true;
    return file->documents[format];
}

void source_give_up(struct source_file *file, struct str culprit)
{
    if (!file->has_given_up)
        emit_too_large(file->r, WHOLE_FILE,
                       str_format(file->r->arena, "matching '%.*s' in it takes too many steps",
                                  STR_ARG(culprit)));
    file->has_given_up = true;
}

bool source_is_first(struct source_file *file, struct key key, struct span span, bool defines)
{
    const uint64_t parts[] = {(uintptr_t)key.space, key.scope.len, span.start, defines};

    return index_add(
        file->r->arena, &file->stated,
        str_hash(key.text, str_hash((struct str){(const char *)parts, sizeof parts}, 0)));
}

void source_tally_unread(struct source_file *file, size_t line)
{
    LIST_ADD(file->r->arena, &file->tallies, (struct tally){.line = (uint32_t)line});
}

void source_tally_field(struct source_file *file, size_t line)
{
    for (size_t i = 0; i < file->tallies.count; i++)
        if (file->tallies.items[i].line == line) {
            file->tallies.items[i].selected = ++file->tallies.items[i].taken;
            return;
        }
    LIST_ADD(file->r->arena, &file->tallies, (struct tally){(uint32_t)line, 1, 1});
}

static void give_up(struct extraction *e)
{
    source_give_up(e->file, e->file->settings->lessons->lines.items[e->extractor->line].text);
}

static bool finds(struct extraction *e, struct matcher **matcher, const struct regex *regex,
                  struct str subject, size_t offset)
{
    if (!*matcher)
        *matcher = matcher_new(e->file->r->arena, regex);
    enum regex_result result = matcher_find(*matcher, subject, offset);
    if (result == REGEX_GAVE_UP)
        give_up(e);
    return result == REGEX_MATCH;
}

static bool has_ending(const struct extractor *extractor, struct str text)
{
    for (size_t i = 0; i < extractor->endings.count; i++) {
        struct str ending = extractor->endings.items[i];

        if (text.len >= ending.len && str_eq_nocase(str_skip(text, text.len - ending.len), ending))
            return true;
    }
    return !extractor->endings.count;
}

static void visit_each_place(const struct extraction *e, const struct value *first)
{
    struct value value = *first;

    value.repeats.count = 0;
    e->visit(e->file, e->rule, &value);
    for (size_t i = 0; i < first->repeats.count; i++) {
        value.span = span_moved(first->span, first->repeats.distances[i]);
        e->visit(e->file, e->rule, &value);
    }
}

static void offer(struct extraction *e, struct value *value)
{
    const struct regex *skip = e->extractor->skip;
    const struct string_token *token = e->token ? &e->token->first : NULL;

    if (!value->text.len || !has_ending(e->extractor, value->text) ||
        (skip && finds(e, &e->skipper, skip, value->text, 0)) || e->file->has_given_up)
        return;
    value->selected = e->node;
    value->is_key = e->extractor->takes_keys;
    if (token) {
        value->is_exact &= token->is_exact;
        value->is_partial = token->is_partial || (token->is_tail && !e->extractor->takes_tails);
        value->wider = value->text.len == token->text.len ? token->wider : STR("");
        value->is_wider_exact = value->wider.len && value->wider.ptr + value->wider.len ==
                                                        e->file->text.ptr + value->span.end;
        value->repeats =
            (struct repeats){e->token->distances.items, (uint32_t)e->token->distances.count};
    }
    e->taken += 1 + value->repeats.count;
    if (e->taken + e->file->r->facts.reference_count > MOST_VALUES)
        give_up(e);
    else if (e->extractor->may_fold_repeats && e->file->r->folds_repeats)
        e->visit(e->file, e->rule, value);
    else
        visit_each_place(e, value);
}

/* A part of a value has a span of its own where a run of the file spells just that part. */
static struct value part_of(const struct source_file *file, const struct node *whole,
                            struct span part)
{
    struct value value = {str_slice(whole->text, part.start, part.end), whole->span, true};
    size_t start = whole->span.start + whole->is_quoted;
    struct str spelt = str_slice(file->text, start, whole->span.end - whole->is_quoted);

    if (value.text.len == whole->text.len)
        return value;
    if (spelt.ptr == whole->text.ptr || str_eq(spelt, whole->text))
        value.span = span_of(start + part.start, start + part.end);
    else
        value.is_exact = whole->is_xml && xml_locate_part(file->text, whole, part, &value.span);
    return value;
}

static void offer_matches(struct extraction *e, const struct node *whole)
{
    struct span match;
    struct span group;

    for (size_t at = 0;
         !e->file->has_given_up && finds(e, &e->matcher, e->extractor->regex, whole->text, at);) {
        matcher_group(e->matcher, 0, &match);
        at = match.end > at ? match.end : at + 1;
        if (!matcher_group(e->matcher, 1, &group))
            continue;
        struct value value = part_of(e->file, whole, group);
        value.matcher = e->matcher;
        value.subject = whole->text;
        offer(e, &value);
    }
}

bool is_name_value(const struct node *node)
{
    if (node->type != NODE_STRING)
        return node->type == NODE_NUMBER;
    return node->is_quoted || node->is_xml ||
           !(yaml_is_null(node) || str_among(node->text, YAML_TRUE " " YAML_FALSE));
}

static void offer_selected(void *context, const struct member *selected)
{
    struct extraction *e = context;
    const struct node *node =
        e->extractor->takes_keys ? selected->key : xml_scalar(selected->value);

    e->selected++;
    e->node = selected->value;
    if (!node || !(e->extractor->takes_keys || is_name_value(node)))
        return;
    if (e->may_repeat &&
        !index_add(e->file->r->arena, &e->seen,
                   str_hash((struct str){(const char *)&node->span, sizeof node->span}, 0)))
        return;
    if (e->extractor->regex)
        offer_matches(e, node);
    else
        offer(e, &(struct value){node->text, node->span, true});
}

static void offer_tokens(struct extraction *e)
{
    if (!tokens_scan_for(e->file, e->extractor))
        return;
    for (size_t i = 0; i < e->file->tokens.count && !e->file->has_given_up; i++) {
        const struct string_token *token = &e->file->tokens.items[i]->first;

        if (!tokens_is_selected(e->extractor, token))
            continue;
        e->token = e->file->tokens.items[i];
        if (e->extractor->regex)
            offer_matches(e, &(struct node){NODE_STRING, token->is_quoted, .span = token->span,
                                            .text = token->text});
        else
            offer(e, &(struct value){token->text, token->span, true});
    }
}

size_t source_extract(struct source_file *file, enum format format,
                      const struct extractor *extractor, value_visit *visit, const void *rule)
{
    struct extraction e = {file, extractor, visit, rule, .may_repeat = format == FORMAT_YAML};
    const struct node *documents = file->documents[format];

    if (extractor->at) {
        for (size_t i = 0; i < documents->count && !file->has_given_up; i++)
            if (!jsonpath_select(extractor->at, node_item(documents, i), offer_selected, &e))
                give_up(&e);
    } else if (extractor->takes_tokens) {
        offer_tokens(&e);
    } else if (extractor->regex) {
        struct node whole = {.text = file->text};

        str_take_prefix(&whole.text, UTF8_BOM);
        whole.span = span_of(file->text.len - whole.text.len, file->text.len);
        offer_matches(&e, &whole);
    }
    if (e.selected || e.taken)
        LIST_ADD(
            file->r->arena, &file->tallies,
            (struct tally){(uint32_t)extractor->line, (uint32_t)e.selected, (uint32_t)e.taken});
    return e.taken;
}
