/* A reader's way to its file's bytes, and the findings for a file that gives none. */
#include "base/unicode.h"
#include "engines/reader.h"
#include "syntax/conflicts.h"
#include "syntax/markers.h"

static void emit_unreadable(struct reader *r, const char *problem)
{
    struct finding finding = unreadable_finding(r->arena, problem);

    r->facts.unread = GAP_UNREADABLE;
    finding.only_matters_if_used = r->facts.is_optional;
    /* Links and special files are reported once for all engines, read or not. */
    if (tree_is_file(r->internal.tree, r->internal.entry))
        emit_finding(r, &finding);
}

void emit_too_large(struct reader *r, struct span span, struct str reason)
{
    r->facts.unread = GAP_TOO_LARGE;
    emit_finding(
        r, &(struct finding){
               .rule = RULE_TOO_LARGE,
               .span = span,
               .message = str_format(r->arena, "this file was not checked: %.*s", STR_ARG(reason)),
           });
}

void emit_syntax_fault(struct reader *r, const struct syntax_fault *fault)
{
    if (fault->is_limit) {
        emit_too_large(r, fault->span, fault->message);
        return;
    }
    r->facts.unread = GAP_SYNTAX_ERROR;
    emit_finding(r, &(struct finding){
                        .rule = RULE_SYNTAX_ERROR,
                        .span = fault->span,
                        .message = fault->message,
                        .help = fault->help,
                    });
}

void emit_json_faults(struct reader *r, const struct json_document *document)
{
    if (!document->root)
        emit_syntax_fault(r, &document->fault);
    else if (span_is_set(document->trailing))
        emit_finding(r, &(struct finding){
                            .rule = RULE_SYNTAX_ERROR,
                            .severity = SEVERITY_WARNING,
                            .span = document->trailing,
                            .message = STR("the engine never reads what follows the last bracket"),
                            .help = STR("remove it, or look for a bracket that closes too early"),
                        });
}

void emit_merge_conflict(struct reader *r, struct span marker)
{
    struct finding finding = conflict_finding(marker);

    r->facts.unread = GAP_CONFLICT;
    r->facts.hides_little = false;
    emit_finding(r, &finding);
}

void emit_lfs_pointer(struct reader *r, struct str pointer)
{
    struct span marker = find_conflict_marker(pointer);

    if (span_is_set(marker))
        emit_merge_conflict(r, marker);
    else
        r->facts.unread = GAP_LFS_POINTER;
}

bool read_bytes(struct reader *r, struct str *bytes)
{
    struct loaded loaded =
        content_load(r->internal.tree, r->internal.entry, LARGEST_TEXT, &r->internal.text);

    *bytes = loaded.bytes;
    if (!loaded.problem && !loaded.is_too_large && !is_lfs_pointer(loaded.bytes))
        return true;
    if (loaded.problem)
        emit_unreadable(r, loaded.problem);
    else if (loaded.is_too_large)
        emit_too_large(r, WHOLE_FILE,
                       str_format(r->arena, "it is larger than %d MiB", LARGEST_TEXT >> 20));
    else
        emit_lfs_pointer(r, loaded.bytes);
    return false;
}

bool read_text(struct reader *r, struct str *text, bool *was_utf16)
{
    if (!read_bytes(r, text))
        return false;
    if (was_utf16)
        *was_utf16 = is_utf16(*text);
    *text = text_decode(r->arena, *text);
    struct span marker = find_conflict_in_file(r->arena, r->path, *text);
    if (span_is_set(marker))
        emit_merge_conflict(r, marker);
    return !span_is_set(marker);
}

const struct node *read_json(struct reader *r, unsigned json_flags)
{
    struct str text;
    bool was_utf16;

    if (!read_text(r, &text, &was_utf16))
        return NULL;
    r->facts.quoting = QUOTING_BACKSLASH;
    /* JSON readers know no UTF-16, so it is parsed as it was saved, and the fault names it. */
    struct json_document document =
        json_parse(r->arena, was_utf16 ? buffer_str(&r->internal.text) : text, json_flags);
    emit_json_faults(r, &document);
    return document.root;
}

struct yaml_stream read_yaml(struct reader *r)
{
    struct yaml_stream stream = {0};
    struct str text;

    if (read_text(r, &text, NULL)) {
        r->facts.quoting = QUOTING_YAML;
        stream = yaml_parse(r->arena, text);
        if (!stream.documents)
            emit_syntax_fault(r, &stream.fault);
    }
    return stream;
}

struct code read_code_in(struct reader *r, struct str text, enum language language)
{
    struct code code = code_scan(r->arena, text, language);

    r->facts.quoting = QUOTING_BACKSLASH;
    if (!code.tokens) {
        emit_too_large(r, WHOLE_FILE,
                       str_format(r->arena, "it has more than %d tokens", MOST_TOKENS));
        return code;
    }
    struct span marker = find_conflict_in_code(text, code);
    if (!span_is_set(marker))
        return code;
    emit_merge_conflict(r, marker);
    return (struct code){0};
}

struct code read_code(struct reader *r, enum language language)
{
    struct str bytes;

    if (!read_bytes(r, &bytes))
        return (struct code){0};
    return read_code_in(r, text_decode(r->arena, bytes), language);
}

bool read_open(struct reader *r, struct content *content)
{
    return !content_open(r->internal.tree, r->internal.entry, content) || read_close(r, content);
}

bool read_open_start(struct reader *r, struct content *content)
{
    return !content_open_start(r->internal.tree, r->internal.entry, content) ||
           read_close(r, content);
}

bool read_open_quietly(struct reader *r, struct content *content)
{
    if (!content_open(r->internal.tree, r->internal.entry, content))
        return true;
    content_close(content);
    return false;
}

bool read_close(struct reader *r, struct content *content)
{
    content_close(content);
    if (content->problem)
        emit_unreadable(r, content->problem);
    return !content->problem;
}

char *read_buffer(struct reader *r, size_t size)
{
    return buffer_reserve(&r->internal.piece, size);
}
