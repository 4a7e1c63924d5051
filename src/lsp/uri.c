#include "lsp/uri.h"

#include "base/buffer.h"
#include "base/path.h"
#include "os/files.h"

enum {
    LONGEST_PATH = 16 << 10
};

struct str uri_decoded(struct arena *arena, struct str text)
{
    struct buffer out = {0};

    for (size_t i = 0; i < text.len; i++) {
        int high = hex_value(str_at(text, i + 1));
        int low = hex_value(str_at(text, i + 2));
        bool is_escape = text.ptr[i] == '%' && high >= 0 && low >= 0;

        buffer_add_char(&out, (char)(is_escape ? high << 4 | low : text.ptr[i]));
        i += is_escape ? 2 : 0;
    }
    return buffer_finish(&out, arena);
}

struct str uri_to_path(struct arena *arena, struct str uri)
{
    if (!str_eq_nocase(str_split(&uri, ':'), STR("file")))
        return STR("");
    if (str_take_prefix(&uri, STR("//")))
        str_take_prefix(&uri, STR("localhost"));
    struct str path = uri_decoded(arena, uri);
    if (!str_starts(path, STR("/")) || path.len > LONGEST_PATH ||
        str_find_char(path, 0, '\0') != NOT_FOUND)
        return STR("");
    return path_tidy(arena, path);
}

struct str uri_to_real_path(struct arena *arena, struct str uri)
{
    struct str path = uri_to_path(arena, uri);
    struct arena scratch = {0};
    struct str existing = path;
    struct str real = STR("");

    while (existing.len && os_real_path(&scratch, str_copy(&scratch, existing).ptr, &real)) {
        existing = str_is(existing, "/") ? STR("") : path_folder(existing);
        arena_reset(&scratch);
    }
    if (existing.len)
        path = path_join(arena, real, path_below(path, existing));
    arena_free(&scratch);
    return path;
}

struct str uri_below(struct arena *arena, struct str folder_uri, struct str path)
{
    struct buffer out = {0};

    buffer_add(&out, folder_uri);
    if (path.len && !str_ends(folder_uri, STR("/")))
        buffer_add_char(&out, '/');
    for (size_t i = 0; i < path.len; i++) {
        char c = path.ptr[i];

        if (is_letter(c) || is_digit(c) || (c && strchr("/-._~", c)))
            buffer_add_char(&out, c);
        else
            buffer_format(&out, "%%%02X", (unsigned char)c);
    }
    return buffer_finish(&out, arena);
}

struct str uri_from_path(struct arena *arena, struct str path)
{
    return uri_below(arena, STR("file:///"), str_skip(path, 1));
}
