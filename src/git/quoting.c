#include "git/quoting.h"

#include "base/buffer.h"
#include "os/terminal.h"

/* Whether `sh` takes the text for one word, and leaves it as it is. */
static bool is_plain_word(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_word_byte(text.ptr[i]) && !is_one_of(text.ptr[i], "+,-./:@"))
            return false;
    return text.len > 0;
}

struct str shell_word(struct arena *arena, struct str text)
{
    struct buffer quoted = {0};

    if (is_plain_word(text))
        return str_copy(arena, text);
    buffer_add_char(&quoted, '\'');
    for (size_t i = 0; i < text.len; i++)
        buffer_add(&quoted, text.ptr[i] == '\'' ? STR("'\\''") : str_slice(text, i, i + 1));
    buffer_add_char(&quoted, '\'');
    return buffer_finish(&quoted, arena);
}

/* PowerShell also ends a string at the quotation marks U+201C to U+201E. */
static bool is_active_in_quotes(struct str text)
{
    return is_one_of(text.ptr[0], "$`") || str_starts(text, STR("\xE2\x80\x9C")) ||
           str_starts(text, STR("\xE2\x80\x9D")) || str_starts(text, STR("\xE2\x80\x9E"));
}

/*
 * cmd and PowerShell both know double quotes. What PowerShell would act on inside them is escaped
 * for it; cmd then finds no such file, but runs nothing either.
 */
struct str windows_shell_word(struct arena *arena, struct str text)
{
    struct buffer quoted = {0};

    /* To PowerShell, a comma makes a list, and a first `@` names a variable. */
    if (is_plain_word(text) && !str_contains(text, STR(",")) && !str_starts(text, STR("@")))
        return str_copy(arena, text);
    buffer_add_char(&quoted, '"');
    for (; text.len; text = str_skip(text, 1)) {
        if (text.ptr[0] == '"')
            buffer_add_char(&quoted, '"');
        else if (is_active_in_quotes(text))
            buffer_add_char(&quoted, '`');
        buffer_add_char(&quoted, text.ptr[0]);
    }
    buffer_add_char(&quoted, '"');
    return buffer_finish(&quoted, arena);
}

struct str command_word(struct arena *arena, struct str text)
{
    return os_has_posix_shell() ? shell_word(arena, text) : windows_shell_word(arena, text);
}

struct str git_path_word(struct arena *arena, struct str path)
{
    bool is_special = is_one_of(str_at(path, 0), ":-");

    for (size_t i = 0; i < path.len; i++)
        is_special |= is_one_of(path.ptr[i], "*?[\\");
    return command_word(arena, is_special ? str_concat(arena, STR(":(literal)"), path) : path);
}
