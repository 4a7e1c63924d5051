#include "engines/shared_formats.h"

#include "base/path.h"
#include "base/percent.h"
#include "base/unicode.h"
#include "syntax/markers.h"

enum {
    OBJ_HEAD = 64 << 10
};

/* `is_cut` says that the last line of the text may be incomplete. */
static struct named_files names_in_text(struct reader *r, struct str bytes, bool is_cut)
{
    struct str text = text_decode(r->arena, bytes);
    struct span conflict = find_conflict_marker(text);

    if (span_is_set(conflict))
        return (struct named_files){.conflict = conflict};
    if (path_has_extension(r->path, ".fnt"))
        return bitmap_font_names(r->arena, text);
    /* A compiler's object files end in .obj too. */
    if (str_find_char(text, 0, '\0') != NOT_FOUND)
        return (struct named_files){0};
    while (is_cut && text.len && !ends_line(text.ptr[text.len - 1]))
        text.len--;
    return wavefront_names(r->arena, text);
}

static struct named_files names_in_model(struct reader *r)
{
    bool is_obj = path_has_extension(r->path, ".obj");
    size_t size = is_obj ? OBJ_HEAD : LONGEST_LFS_POINTER;
    char *room = read_buffer(r, size);
    struct named_files found = {0};
    struct content content;

    if (!read_open(r, &content))
        return found;
    struct str head = {room, content_read(&content, 0, room, size)};
    if (is_lfs_pointer(head))
        emit_lfs_pointer(r, head);
    else if (is_obj)
        found = names_in_text(r, head, head.len == size);
    else
        found = gltf_names(r->arena, content_read_piece, &content);
    return read_close(r, &content) ? found : (struct named_files){0};
}

static void emit_name(struct reader *r, const struct site *site, const struct named_file *name)
{
    struct spelling spelling = {.folder = path_folder(r->path),
                                .may_climb = true,
                                .may_be_absolute = true,
                                .is_uri = name->is_uri};
    struct str path = name->is_uri ? percent_decoded(r->arena, name->text) : name->text;

    /* Exporters on Windows write backslashes and drive letters. */
    path = str_replace_char(r->arena, path, '\\', '/');
    if (str_contains(path, STR("://")))
        return;
    if (is_letter(str_at(path, 0)) && str_at(path, 1) == ':')
        path = str_concat(r->arena, STR("/"), path);
    emit_reference(r, &(struct reference){
                          .site = site,
                          .key = path_key(r->arena, &spelling, path),
                          .span = name->span,
                          .written = name->text,
                          .spelling = span_is_set(name->span) ? &spelling : NULL,
                      });
}

bool read_shared_format(struct reader *r, const struct shared_format_policy *policy)
{
    struct named_files found = {0};
    struct str bytes;

    if (!path_has_extension(r->path, ".mtl .fnt"))
        found = names_in_model(r);
    else if (read_bytes(r, &bytes))
        found = names_in_text(r, bytes, false);
    r->facts.quoting = found.quoting;
    if (span_is_set(found.conflict))
        emit_merge_conflict(r, found.conflict);
    else if (found.fault.message.len && path_has_extension(r->path, policy->parsed))
        emit_syntax_fault(r, &found.fault);
    else if (found.fault.message.len)
        r->facts.unread = found.fault.is_limit ? GAP_TOO_LARGE : GAP_SYNTAX_ERROR;
    for (size_t i = 0; !span_is_set(found.conflict) && i < found.names.count; i++) {
        const struct site *site = policy->site_of(r, &found.names.items[i]);

        if (site)
            emit_name(r, site, &found.names.items[i]);
    }
    if (policy->look_inside && !r->facts.unread)
        policy->look_inside(r, &found);
    return !r->facts.unread;
}
