#include "git/quoting.h"

#include "base/buffer.h"

static bool is_plain(char c)
{
    return is_word_byte(c) || is_one_of(c, "+,-./:@");
}

struct str shell_word(struct arena *arena, struct str text)
{
    struct buffer quoted = {0};
    size_t plain = 0;

    while (plain < text.len && is_plain(text.ptr[plain]))
        plain++;
    if (text.len && plain == text.len)
        return str_copy(arena, text);
    buffer_add_char(&quoted, '\'');
    for (size_t i = 0; i < text.len; i++)
        buffer_add(&quoted, text.ptr[i] == '\'' ? STR("'\\''") : str_slice(text, i, i + 1));
    buffer_add_char(&quoted, '\'');
    return buffer_finish(&quoted, arena);
}

struct str git_path_word(struct arena *arena, struct str path)
{
    bool is_special = is_one_of(str_at(path, 0), ":-");

    for (size_t i = 0; i < path.len; i++)
        is_special |= is_one_of(path.ptr[i], "*?[\\");
    return shell_word(arena, is_special ? str_concat(arena, STR(":(literal)"), path) : path);
}
