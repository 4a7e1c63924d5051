/* Gathers what a reader says, and packs it into the store of facts. */
#include "base/path.h"
#include "engines/reader.h"
#include "rules/table.h"

enum {
    LONGEST_MENTION = 1024
};

#define APPEND(buffer, item) buffer_add(buffer, (struct str){(const char *)&(item), sizeof(item)})

void reader_begin(struct reader *r, struct tree *tree, const struct entry *file)
{
    struct facts_store *store = r->facts.store ? r->facts.store : facts_store_new();

    r->path = file->path;
    r->facts = (struct facts){.store = store};
    r->arena = &r->internal.scratch;
    r->keep = facts_store_room(store);
    r->internal.tree = tree;
    r->internal.entry = file;
    r->internal.last_scope = STR("");
}

static const void *take_all(struct reader *r, struct buffer *buffer)
{
    const void *items = arena_copy(r->keep, buffer->bytes, buffer->len, 1);

    buffer->len = 0;
    return items;
}

const struct facts *reader_end(struct reader *r)
{
    struct facts *facts = &r->facts;

    arena_reset(r->arena);
    if (!facts->definition_count && !facts->reference_count && !facts->finding_count &&
        !facts->open_scope_count && !facts->kind && !facts->is_entry_point && !facts->unread &&
        !facts->detail)
        return NULL;
    struct facts *kept = ARENA_NEW(r->keep, struct facts);
    facts->definitions = take_all(r, &r->internal.definitions);
    facts->references = take_all(r, &r->internal.references);
    facts->findings = take_all(r, &r->internal.findings);
    facts->open_scopes = take_all(r, &r->internal.open_scopes);
    *kept = *facts;
    return facts_share(kept);
}

void reader_free(struct reader *r)
{
    facts_store_release(r->facts.store);
    arena_free(&r->internal.scratch);
    buffer_free(&r->internal.text);
    buffer_free(&r->internal.piece);
    buffer_free(&r->internal.definitions);
    buffer_free(&r->internal.references);
    buffer_free(&r->internal.findings);
    buffer_free(&r->internal.open_scopes);
}

static struct key keep_key(struct reader *r, struct key key)
{
    if (key.scope.len && !str_eq(key.scope, r->internal.last_scope))
        r->internal.last_scope = str_copy(r->keep, key.scope);
    return (struct key){key.space, key.scope.len ? r->internal.last_scope : STR(""),
                        str_copy(r->keep, key.text)};
}

static struct str keep_written(struct reader *r, struct str written, struct str kept_key)
{
    if (!written.len)
        return kept_key;
    return str_ends(kept_key, written) ? str_skip(kept_key, kept_key.len - written.len)
                                       : str_copy(r->keep, written);
}

static bool spellings_equal(const struct spelling *a, const struct spelling *b)
{
    return str_eq(a->prefix, b->prefix) && str_eq(a->folder, b->folder) &&
           str_eq(a->stem_prefix, b->stem_prefix) && str_eq(a->suffix, b->suffix) &&
           str_eq(a->ending, b->ending) && a->is_dotted == b->is_dotted &&
           a->may_climb == b->may_climb && a->may_be_absolute == b->may_be_absolute &&
           a->is_uri == b->is_uri;
}

static const struct spelling *keep_spelling(struct reader *r, const struct spelling *spelling)
{
    if (!spelling)
        return NULL;
    const struct spelling **recent =
        &r->internal.spellings[str_hash(spelling->folder, spelling->suffix.len) % RECENT_SPELLINGS];

    if (*recent && spellings_equal(spelling, *recent))
        return *recent;
    struct spelling *kept = arena_copy(r->keep, spelling, 1, sizeof *spelling);
    kept->prefix = str_copy(r->keep, spelling->prefix);
    kept->folder = str_copy(r->keep, spelling->folder);
    kept->stem_prefix = str_copy(r->keep, spelling->stem_prefix);
    kept->suffix = str_copy(r->keep, spelling->suffix);
    kept->ending = str_copy(r->keep, spelling->ending);
    return *recent = kept;
}

static const struct fallback *keep_fallbacks(struct reader *r, const struct fallback *fallback,
                                             const struct reference *reference)
{
    const struct fallback *first = NULL;

    for (const struct fallback **place = &first; fallback; fallback = fallback->next) {
        struct fallback *kept = ARENA_NEW(r->keep, struct fallback);
        bool is_apart = span_is_set(fallback->span) || fallback->written.len;

        kept->key = keep_key(r, fallback->key);
        kept->span = is_apart ? fallback->span : reference->span;
        kept->written =
            is_apart ? keep_written(r, fallback->written, kept->key.text) : reference->written;
        kept->spelling = keep_spelling(r, fallback->spelling);
        *place = kept;
        place = &kept->next;
    }
    return first;
}

void emit_definition(struct reader *r, const struct definition *definition)
{
    struct definition kept = *definition;

    kept.key = keep_key(r, definition->key);
    kept.written = str_copy(r->keep, definition->written);
    kept.asset = str_copy(r->keep, definition->asset);
    kept.value = str_copy(r->keep, definition->value);
    APPEND(&r->internal.definitions, kept);
    r->facts.definition_count++;
}

void emit_reference(struct reader *r, const struct reference *reference)
{
    struct reference kept = *reference;

    kept.key = keep_key(r, reference->key);
    kept.written = keep_written(r, reference->written, kept.key.text);
    kept.spelling = keep_spelling(r, reference->spelling);
    kept.fallback = keep_fallbacks(r, reference->fallback, &kept);
    kept.region =
        arena_copy(r->keep, reference->region, !!reference->region, sizeof(struct region));
    APPEND(&r->internal.references, kept);
    r->facts.reference_count++;
}

void emit_open_scope(struct reader *r, const struct space *space, struct str scope)
{
    struct key kept = keep_key(r, (struct key){.space = space, .scope = scope});

    APPEND(&r->internal.open_scopes, kept);
    r->facts.open_scope_count++;
}

void emit_finding(struct reader *r, const struct finding *finding)
{
    struct finding kept = *finding;
    enum severity severity =
        finding->severity ? finding->severity : rule_row(finding->rule)->severity;

    if (r->facts.finding_count > MOST_FINDINGS_IN_A_FILE) {
        struct finding *last =
            (struct finding *)(void *)r->internal.findings.bytes + MOST_FINDINGS_IN_A_FILE;

        if (severity > last->severity)
            last->severity = severity;
        return;
    }
    /* One finding stands for all past the limit, and is an error if any of those is. */
    if (r->facts.finding_count == MOST_FINDINGS_IN_A_FILE)
        kept = (struct finding){
            .rule = RULE_TOO_LARGE,
            .severity = severity == SEVERITY_ERROR ? severity : SEVERITY_WARNING,
            .message = str_format(r->arena, "only the first %d faults in this file are listed",
                                  MOST_FINDINGS_IN_A_FILE),
        };
    if (!kept.path.len)
        kept.path = r->path;
    kept = finding_copy(r->keep, &kept);
    APPEND(&r->internal.findings, kept);
    r->facts.finding_count++;
}

struct key path_key(struct arena *arena, const struct spelling *spelling, struct str written)
{
    if (spelling->may_be_absolute && str_starts(written, STR("/")))
        return (struct key){.space = &path_space, .text = written};
    str_take_prefix(&written, spelling->prefix);
    str_take_suffix(&written, spelling->ending);
    if (spelling->is_dotted)
        written = str_replace_char(arena, written, '.', '/');
    if (spelling->stem_prefix.len)
        written = str_concat(arena, spelling->stem_prefix, written);
    struct str path =
        path_join(arena, spelling->folder, str_concat(arena, written, spelling->suffix));
    return (struct key){.space = &path_space,
                        .text = spelling->may_climb ? path_tidy(arena, path) : path};
}

void emit_path_mention(struct reader *r, const struct code *code, const struct token *token,
                       const struct spelling *spelling)
{
    static const struct site mention = {.is_mention = true};
    struct str text = token->text;

    if (token->type != TOKEN_STRING || text.len > LONGEST_MENTION ||
        (path_extension(text).len < 2 && !str_contains(text, STR("/"))) ||
        str_contains(text, STR("\n")) || (token > code->tokens && token_is(token - 1, "include")))
        return;
    emit_reference(r, &(struct reference){
                          .site = &mention,
                          .key = path_key(r->arena, spelling, text),
                          .span = token->span,
                          .written = text,
                          .spelling = spelling,
                      });
}
