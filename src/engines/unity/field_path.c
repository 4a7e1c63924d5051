/* Works out from the indentation which fields hold a value that the scanner has found. */
#include "engines/unity/calls.h"

static void take_line(struct field_path *path, struct str line)
{
    size_t indent = 0;

    while (str_at(line, indent) == ' ' ||
           (str_at(line, indent) == '-' && str_at(line, indent + 1) == ' '))
        indent++;
    if (indent < TOP_INDENT)
        return;
    while (path->depth && path->keys[path->depth - 1].indent >= indent)
        path->depth--;
    struct str key = str_slice(line, indent, indent + LONGEST_FIELD);
    size_t length = str_find_char(key, 0, ':');
    size_t start = path->depth ? path->keys[path->depth - 1].end + 1 : 0;
    if (length == NOT_FOUND || key.ptr[0] == '{' || path->depth == DEEPEST_FIELD ||
        start + length > sizeof path->text)
        return;
    if (start)
        path->text[start - 1] = '.';
    memcpy(path->text + start, key.ptr, length);
    path->keys[path->depth].indent = indent;
    path->keys[path->depth++].end = start + length;
}

struct str unity_field_path(struct field_path *path, const struct scanner *scanner,
                            const struct unity_object *object, const struct scan_token *token)
{
    struct str window = scanner->window;
    size_t end = (size_t)(token->offset - scanner->window_offset);

    /* The commonest case needs no walk: a pointer in one of the object's own fields. */
    if (token->sort == SCAN_POINTER && scan_is_own_field(token))
        return token->field;
    if (path->offset < object->offset || path->offset < scanner->window_offset) {
        size_t start = object->offset > scanner->window_offset
                           ? (size_t)(object->offset - scanner->window_offset)
                           : 0;

        path->depth = 0;
        path->offset = scanner->window_offset + str_find_char(window, start, '\n') + 1;
    }
    for (size_t at = (size_t)(path->offset - scanner->window_offset); at < end;) {
        struct str rest = str_skip(window, at);

        take_line(path, str_split(&rest, '\n'));
        at = window.len - rest.len;
        path->offset = scanner->window_offset + at;
    }
    if (!path->depth || path->keys[0].indent != TOP_INDENT)
        return STR("");
    return (struct str){path->text, path->keys[path->depth - 1].end};
}
