/* Files each value of the game under every selector or pattern that would find it. */
#include "base/path.h"
#include "engines/custom/values.h"
#include "learn/spell.h"
#include "learn/study.h"

/* Without `%`, `{` and `$`, which make it a format for names rather than a name. */
#define VALUE "([^\"'%{$\\n]+)"
#define LITERAL "[\"']" VALUE "[\"']"

enum {
    LONGEST_VALUE = 300,
    MOST_OCCURRENCES = 2000000
};

/* What may follow a name in text: a first or second argument, or a setting's value. */
static const char *const shapes[] = {
    "\\(\\s*" LITERAL "\\s*[,)]",
    "\\([^(),\\n]*,\\s*" LITERAL "\\s*[,)]",
    " *[=:] *" LITERAL "(?! *[.+%])",
    "[\"'] *: *" LITERAL "(?! *[.+%])",
};

struct gathering {
    struct study *study;
    struct arena scratch;
    struct sample *file;
    size_t count;
};

/* The keys above a value, the nearest first; null for an item of a list. */
struct way {
    const struct node *keys[3];
    unsigned depth;
};

const char *comment_pattern(struct str extension)
{
    static const struct {
        const char *extensions, *pattern;
    } languages[] = {
        {".c .h .cc .cpp .cxx .hpp .cs .java .kt .js .mjs .jsx .ts .rs .go .hx .swift .dart .zig "
         ".odin .gml .nut .wren",
         "//.*|/\\*[\\s\\S]*?\\*/|"},
        {".lua .moon", "--\\[\\[[\\s\\S]*?]]|--.*|"},
        {".py .rb .nim .toml", "#.*|"},
        {".xml", "<!--[\\s\\S]*?-->|"},
    };

    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (extension.len && str_among(extension, languages[i].extensions))
            return languages[i].pattern;
    return NULL;
}

static struct occurrence *occurrence_of(struct gathering *g, struct str text)
{
    struct occurrence *value = ARENA_NEW(g->study->arena, struct occurrence);

    value->text = str_copy(g->study->arena, str_slice(text, 0, LONGEST_VALUE));
    value->file = g->file;
    g->count++;
    return value;
}

static struct candidate *file_under(struct gathering *g, struct occurrence *value,
                                    struct str selector, struct str name,
                                    enum narrowness narrowness)
{
    struct arena *arena = g->study->arena;
    struct family *family = g->file->family;
    struct candidate *candidate = map_get(&family->fields, selector);

    if (!candidate) {
        candidate = ARENA_NEW(arena, struct candidate);
        *candidate = (struct candidate){family, str_copy(arena, selector), str_copy(arena, name),
                                        narrowness};
        *map_place(arena, &family->fields, candidate->selector) = candidate;
        if (is_plain_text(selector))
            LIST_ADD(arena, &g->study->candidates, candidate);
    }
    LIST_ADD(arena, &candidate->values, value);
    return candidate;
}

static struct str anywhere(struct arena *arena, const struct node *key)
{
    struct str step = selector_step(arena, key->text);

    return str_concat(arena, step.ptr[0] == '.' ? STR("$.") : STR("$.."), step);
}

static void gather_scalar(struct gathering *g, const struct node *node, struct way way)
{
    struct arena *scratch = &g->scratch;
    struct occurrence *value = occurrence_of(g, node->text);
    const struct node *key = way.keys[0];
    const struct node *parent = way.keys[1];

    if (parent || way.depth == 1) {
        struct candidate *siblings = file_under(
            g, value,
            str_concat(scratch, parent ? anywhere(scratch, parent) : STR("$"), STR("[*]")),
            node_string(parent), BY_CONTAINER);

        if (key && !map_get(&siblings->keys, key->text))
            map_add(g->study->arena, &siblings->keys, str_copy(g->study->arena, key->text));
    }
    if (!key)
        return;
    struct str step = selector_step(scratch, key->text);
    file_under(g, value, anywhere(scratch, key), key->text, BY_NAME);
    if (parent)
        file_under(g, value, str_concat(scratch, anywhere(scratch, parent), step), key->text,
                   BY_BOTH);
    if (way.keys[2])
        file_under(g, value,
                   str_concat(scratch, anywhere(scratch, way.keys[2]),
                              str_concat(scratch, STR("[*]"), step)),
                   key->text, BY_BOTH);
}

static bool is_number(const struct node *node)
{
    char first = str_at(node->text, 0);
    char last = str_at(node->text, node->text.len - 1);

    return !node->is_quoted && (is_digit(first) || first == '-') && is_digit(last);
}

static void gather_node(struct gathering *g, const struct node *node, struct way way)
{
    bool has_number = false;

    if (node->text.len && is_name_value(node) && way.depth)
        gather_scalar(g, node, way);
    for (size_t i = 0; i < node->count && g->count < MOST_OCCURRENCES; i++) {
        const struct member *member = &node->members[i];

        /* One number says as much about a list as a whole tile map does. */
        if (!member->key && is_number(member->value)) {
            if (has_number)
                continue;
            has_number = true;
        }
        gather_node(g, member->value,
                    (struct way){{member->key, way.keys[0], way.keys[1]}, way.depth + 1});
    }
}

static void gather_document(struct gathering *g, struct str text)
{
    struct family *family = g->file->family;
    const struct node *documents = study_parse(&g->scratch, text, family);

    /* A broken .json file is a finding; under another extension it may be another format. */
    if (!documents && path_has_extension(g->file->path, ".json .jsonc .yaml .yml"))
        LIST_ADD(g->study->arena, &g->study->unparsed, g->file->path);
    else if (!documents)
        LIST_ADD(g->study->arena, &family->outsiders, g->file->path);
    for (size_t i = 0; i < node_length(documents); i++)
        gather_node(g, node_item(documents, i), (struct way){0});
}

static struct str pattern_for(struct arena *arena, const struct family *family, struct str name,
                              size_t shape)
{
    const char *comment = comment_pattern(family->extension);

    return str_format(arena, "%s\\b%.*s%s", comment ? comment : "", STR_ARG(name), shapes[shape]);
}

struct str pattern_with_prefix(struct arena *arena, struct str pattern, struct str prefix)
{
    size_t value = str_find(pattern, 0, STR(VALUE));

    return str_concat(arena, str_slice(pattern, 0, value),
                      str_concat(arena, prefix, str_skip(pattern, value)));
}

static void gather_text(struct gathering *g, struct str text, const struct regex *regex,
                        size_t shape)
{
    struct matcher *matcher = matcher_new(&g->scratch, regex);
    struct span match = {0};
    struct span name;
    struct span value;

    while (g->count < MOST_OCCURRENCES && matcher_find(matcher, text, match.end) == REGEX_MATCH) {
        matcher_group(matcher, 0, &match);
        if (!matcher_group(matcher, 1, &name) || !matcher_group(matcher, 2, &value))
            continue;
        struct str word = str_slice(text, name.start, name.end);
        file_under(g, occurrence_of(g, str_slice(text, value.start, value.end)),
                   pattern_for(&g->scratch, g->file->family, word, shape), word, BY_NAME);
    }
}

static void gather_family(struct gathering *g, struct family *family)
{
    struct arena *arena = g->study->arena;
    const struct regex *patterns[COUNT_OF(shapes)];
    size_t pattern_count = family->format == FORMAT_TEXT ? COUNT_OF(shapes) : 0;
    struct regex_fault fault;

    for (size_t i = 0; i < pattern_count; i++)
        patterns[i] = regex_compile(arena, pattern_for(arena, family, STR("(\\w+)"), i), 0, &fault);
    g->count = 0;
    for (size_t i = 0; i < family->files.count && g->count < MOST_OCCURRENCES; i++) {
        g->file = family->files.items[i];
        struct str text = content_text(&g->scratch, g->study->tree, g->file->entry);

        if (!pattern_count)
            gather_document(g, text);
        for (size_t k = 0; k < pattern_count; k++)
            gather_text(g, text, patterns[k], k);
        arena_reset(&g->scratch);
    }
}

void study_gather_values(struct study *study)
{
    struct gathering g = {.study = study};

    for (size_t i = 0; i < study->families.count; i++) {
        struct family *family = study->families.items[i];

        if (family->format != FORMAT_NONE && !family->is_sidecar)
            gather_family(&g, family);
    }
    arena_free(&g.scratch);
}
