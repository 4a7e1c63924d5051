/* A document that is binary, empty, damaged or not here. */
#include "base/path.h"
#include "base/unicode.h"
#include "engines/unity/document_reader.h"
#include "syntax/markers.h"

#define RESTORE "restore it from an earlier version"

enum {
    BINARY_WITHIN = 64
};

static bool is_always_serialised(struct str path)
{
    return path_has_extension(path, ".unity .prefab .mat");
}

/* What a scene, prefab, material or list of scenes hides may be any asset at all. */
static bool may_hide_much(const struct reader *r)
{
    return r->role == UNITY_BUILD_SETTINGS || is_always_serialised(r->path);
}

static struct str without_bom(struct str text)
{
    str_take_prefix(&text, UTF8_BOM);
    return text;
}

static void report_corrupt(struct reader *r, enum severity severity, const char *fault,
                           const char *help)
{
    emit_finding(
        r, &(struct finding){
               .rule = RULE_CORRUPT_ASSET,
               .severity = severity,
               .message = str_format(r->arena, "'%.*s' %s", STR_ARG(path_name(r->path)), fault),
               .help = str_from(help),
           });
}

/* Some .asset files are JSON. */
void unity_read_other_file(struct reader *r, struct content *content, struct str head)
{
    static const struct unity_document binary = {.is_binary = true};
    struct span marker = find_conflict_marker(head);

    if (head.len < SCAN_MARGIN && !str_trim(without_bom(head)).len &&
        is_always_serialised(r->path)) {
        report_corrupt(r, SEVERITY_ERROR, "is empty", RESTORE);
        return;
    }
    r->facts.unread = GAP_UNSUPPORTED;
    r->facts.hides_little = !may_hide_much(r);
    if (is_utf16(head) && may_hide_much(r))
        report_corrupt(r, SEVERITY_WARNING, "is saved as UTF-16, which is not the editor's format",
                       "save it as UTF-8");
    else if (str_find_char(str_slice(head, 0, BINARY_WITHIN), 0, '\0') != NOT_FOUND)
        r->facts.detail = &binary;
    else if (span_is_set(marker))
        emit_merge_conflict(r, marker);
    else if (is_lfs_pointer(head))
        r->facts.unread = GAP_LFS_POINTER;
    else if (may_hide_much(r))
        report_corrupt(r, SEVERITY_WARNING,
                       "is not binary and does not start with '%YAML 1.1', so the editor is "
                       "unlikely to load it",
                       RESTORE);
    if (r->facts.detail == &binary) {
        r->facts.unread = GAP_BINARY;
        unity_read_binary_document(r, content, head);
    }
}
