/* Emits the references to nodes and to their members, for scenes and for scripts. */
#include "base/path.h"
#include "engines/godot/scene.h"
#include "engines/godot/script.h"

/* The quotes around a string, and one sign before them. */
enum {
    LONGEST_QUOTING = 3
};

static const struct site checked = {.missing = SEVERITY_WARNING};
static const struct site only_named = {.missing = SEVERITY_OFF};

struct str scene_path_from(struct arena *arena, struct str from, struct str written)
{
    struct str path = from.len ? path_join(arena, from, written) : written;

    if (str_eq(path, STR(".")))
        return STR("");
    return str_find_char(path, 0, '.') == NOT_FOUND ? path : path_tidy(arena, path);
}

/* Where the text starts in the file; NOT_FOUND if escapes make that uncertain. */
static size_t text_start(struct literal literal)
{
    size_t quoting = literal.span.end - literal.span.start - literal.text.len;

    return quoting > LONGEST_QUOTING ? NOT_FOUND : literal.span.start + (quoting + 1) / 2;
}

/* Each reference has the path up to its name as its key. `model` has what they share. */
static void name_each(struct reader *r, struct reference model, struct str from, struct str path,
                      size_t start)
{
    if (!r->inner_names || start == NOT_FOUND || path.len > LONGEST_NODE_PATH)
        return;
    for (size_t at = 0; at < path.len;) {
        struct str rest = str_skip(path, at);
        struct str segment = str_split(&rest, '/');
        size_t end = at + segment.len;

        model.site = &only_named;
        model.written = node_name_of(segment);
        model.span = span_of(start + end - model.written.len, start + end);
        model.key.text = model.detail ? str_slice(path, 0, end)
                                      : scene_path_from(r->arena, from, str_slice(path, 0, end));
        if (model.written.len && !str_among(segment, ". .."))
            emit_reference(r, &model);
        at = end + 1;
    }
}

void scene_name_nodes(struct reader *r, struct str from, struct literal path)
{
    name_each(r, (struct reference){.key = {&godot_nodes, r->path}}, from, path.text,
              text_start(path));
}

void scene_look_up(struct reader *r, struct literal path, struct node_lookup lookup)
{
    struct str rest = path.text;
    struct str nodes = str_split(&rest, ':');

    /* An absolute path depends on which scenes the game has loaded at that moment. */
    if (!nodes.len || nodes.len > LONGEST_NODE_PATH || nodes.ptr[0] == '/' ||
        str_eq(nodes, STR(".")) || (lookup.is_optional && !r->inner_names))
        return;
    lookup.from = str_copy(r->keep, lookup.from);
    lookup.user = str_copy(r->keep, lookup.user);
    lookup.type = str_copy(r->keep, lookup.type);
    struct reference whole = {.site = &checked,
                              .key = {&godot_node_paths, r->path, nodes},
                              .span = path.span,
                              .detail = arena_copy(r->keep, &lookup, 1, sizeof lookup)};
    name_each(r, whole, STR(""), nodes, text_start(path));
    if (nodes.len < path.text.len && text_start(path) != NOT_FOUND)
        whole.span = span_of(text_start(path), text_start(path) + nodes.len);
    if (!lookup.is_optional)
        emit_reference(r, &whole);
}

void scene_need_member(struct reader *r, struct literal name, struct member_need need)
{
    if (!name.text.len || need.node.len > LONGEST_NODE_PATH ||
        need.other_end.len > LONGEST_NODE_PATH)
        return;
    need.node = str_copy(r->keep, need.node);
    need.other_end = str_copy(r->keep, need.other_end);
    need.user = str_copy(r->keep, need.user);
    emit_reference(
        r, &(struct reference){.site = need.use == MEMBER_AS_PROPERTY ? &only_named : &checked,
                               .key = {&godot_members, r->path, name.text},
                               .span = name.span,
                               .detail = arena_copy(r->keep, &need, 1, sizeof need)});
}
