/* The shared readers on their own, which is quicker and lets the sanitizer see the input's end. */
#include "target.h"

#include "base/path.h"
#include "base/unicode.h"
#include "syntax/code.h"
#include "syntax/csharp_strings.h"
#include "syntax/csharp_uses.h"
#include "syntax/csv.h"
#include "syntax/fbx.h"
#include "syntax/glob.h"
#include "syntax/ini.h"
#include "syntax/json.h"
#include "syntax/jsonpath.h"
#include "syntax/media.h"
#include "syntax/named_files.h"
#include "syntax/strings.h"
#include "syntax/tar.h"
#include "syntax/toml.h"
#include "syntax/xml.h"
#include "syntax/yaml.h"
#include "tree/disk.h"

static void check_spans(const struct node *node, size_t size)
{
    if (!node)
        return;
    insist(node->span.start <= node->span.end && node->span.end <= size, "a span lies in the text");
    for (size_t i = 0; i < node->count; i++) {
        check_spans(node->members[i].key, size);
        check_spans(node->members[i].value, size);
    }
}

static void check_selected(void *text, const struct member *selected)
{
    insist(selected->value->span.end <= ((struct str *)text)->len, "a selector gives a value");
}

static size_t read_slice(void *source, uint64_t offset, char *bytes, size_t size)
{
    struct str piece = str_slice(str_skip(*(struct str *)source, (size_t)offset), 0, size);

    memcpy(bytes, piece.ptr, piece.len);
    return piece.len;
}

static bool read_on(void *rest, char *bytes, size_t size)
{
    size_t count = read_slice(rest, 0, bytes, size);

    *(struct str *)rest = str_skip(*(struct str *)rest, count);
    return count == size;
}

static void check_member(void *size, struct str path, struct str head)
{
    insist(path.len + head.len <= *(size_t *)size, "a member lies in the archive");
}

static void check_names(struct named_files found, size_t size)
{
    for (size_t i = 0; i < found.names.count; i++) {
        struct span span = found.names.items[i].span;

        insist(span.start <= span.end && span.end <= size, "a name lies in the text");
    }
}

/* Every word counts as a field, so that each place in the member is graded. */
static void check_uses(struct arena *arena, struct code member, size_t size)
{
    struct field_use use = {0};
    struct map fields = {0};

    for (size_t i = 0; i < member.count; i++)
        *map_place(arena, &fields, member.tokens[i].text) = &use;
    csharp_grade_uses(arena, member, true, &fields);
    insist(use.span.end <= size, "a use lies in the text");
}

static void check_declarations(struct arena *arena, struct str text)
{
    struct csharp_file file = csharp_parse(arena, text);
    struct csharp_context context = {arena, text, &file};

    for (struct str rest = text, name; (name = csharp_take_assigned_member(&rest)).len;)
        insist(name.ptr + name.len < text.ptr + (text.len - rest.len),
               "an assigned name comes before its sign");
    for (size_t i = 0; i < file.types.count; i++) {
        const struct csharp_type *type = file.types.items[i];

        insist(type->span.end <= text.len, "a type's name lies in the text");
        for (size_t k = 0; k < type->members.count; k++) {
            struct span whole = type->members.items[k].whole;

            insist(whole.start < whole.end && whole.end <= text.len, "a member lies in the text");
            context.type = type;
            context.member = csharp_tokens(arena, text, &type->members.items[k]);
            check_uses(arena, context.member, text.len);
            csharp_constant(&context, &type->members.items[k]);
            for (size_t t = 0; t < context.member.count; t++)
                if (token_is(&context.member.tokens[t], "("))
                    insist(csharp_evaluate(&context, &context.member.tokens[t + 1]).span.end <=
                               text.len,
                           "an expression lies in the text");
        }
    }
}

static void check_token(void *text, const struct string_token *token)
{
    insist(token->span.start < token->span.end && token->span.end <= ((struct str *)text)->len,
           "a token lies in the text");
}

static void check_data_formats(struct arena *arena, struct str text)
{
    struct syntax_fault fault;
    const struct node *toml = toml_parse(arena, text, &fault);

    insist(!toml != !fault.message.len, "TOML gives a document or a fault");
    check_spans(toml, text.len);
    check_spans(csv_parse(arena, text, true, &fault), text.len);
    for (unsigned flags = 0; flags <= (INI_INLINE_COMMENTS | INI_LONG_VALUES); flags++)
        check_spans(ini_parse(arena, text, flags, &fault), text.len);
    check_spans(json_parse(arena, text, JSON_COMMENTS | JSON_HASH_COMMENTS).root, text.len);
    for (enum strings_syntax syntax = STRINGS_PLAIN; syntax < STRINGS_SYNTAX_COUNT; syntax++)
        strings_scan(arena, text, syntax, check_token, &text);
}

/* The first line is a selector and a glob, and the rest is what they are tried on. */
static void try_patterns(struct arena *arena, struct str text)
{
    struct str pattern = str_split(&text, '\n');
    struct jsonpath_fault fault;
    const struct jsonpath *path = jsonpath_compile(arena, pattern, &fault);
    const struct node *root = path ? xml_parse(arena, text).root : NULL;
    struct glob glob;

    if (path && !root)
        root = node_item(yaml_parse(arena, text).documents, 0);
    if (root) {
        jsonpath_select(path, root, check_selected, &text);
        jsonpath_find_gaps(path, root, check_selected, &text);
    }
    if (!glob_compile(pattern, &glob))
        glob_matches(&glob, str_slice(text, 0, 256), false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = {(const char *)data, size};
    struct arena arena = {0};

    for (unsigned flags = 0; flags <= JSON_ANY_ESCAPE; flags = flags ? flags * 2 : 1) {
        struct json_document document = json_parse(&arena, text, flags);

        insist(!document.root != !document.fault.message.len, "JSON gives a document or a fault");
        check_spans(document.root, size);
    }
    struct str decoded = text_decode(&arena, text);
    check_spans(yaml_parse_with_tabs(&arena, decoded).documents, decoded.len);
    struct xml_document xml = xml_parse(&arena, decoded);
    insist(!xml.root != !xml.fault.message.len, "XML gives a document or a fault");
    check_spans(xml.root, decoded.len);
    for (enum language language = LANGUAGE_C; language <= LANGUAGE_JAVASCRIPT; language++) {
        struct code code = code_scan(&arena, text, language);

        insist(code.tokens[code.count].span.end == size, "the lexer reaches the end");
        check_names(shader_includes(&arena, code, text), size);
    }
    check_declarations(&arena, text);
    check_data_formats(&arena, text);
    media_probe(read_slice, &text);
    fbx_read(&arena, &arena, read_slice, &text);
    tar_walk(read_on, &(struct str){text.ptr, size}, check_member, &size);
    check_names(gltf_names(&arena, read_slice, &text), size);
    check_names(wavefront_names(&arena, text), size);
    check_names(bitmap_font_names(&arena, text), size);
    try_patterns(&arena, text);
    str_list submodules = submodule_paths(&arena, text);
    for (size_t i = 0; i < submodules.count; i++)
        insist(!path_escapes(submodules.items[i]), "a submodule lies in the tree");
    arena_free(&arena);
    return 0;
}
