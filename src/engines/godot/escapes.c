/* The backslashes in a string of Godot's text syntax. */
#include "base/unicode.h"
#include "engines/godot/text.h"

/* -1 unless `raw` starts with that many hex digits. */
static int32_t hex_number(struct str raw, size_t digits)
{
    int32_t number = 0;

    for (size_t i = 0; i < digits; i++) {
        int digit = hex_value(str_at(raw, i));

        if (digit < 0)
            return -1;
        number = number * 16 + digit;
    }
    return number;
}

static char escaped_byte(char letter)
{
    static const char letters[] = "btnfr";

    if (!is_one_of(letter, letters))
        return letter;
    return "\b\t\n\f\r"[strchr(letters, letter) - letters];
}

/* Takes what follows a backslash, and gives whether the engine accepts it. */
static bool take_escape(struct str *raw, struct buffer *out)
{
    char letter = str_at(*raw, 0);
    size_t digits = letter == 'u' ? 4 : 6;

    *raw = str_skip(*raw, 1);
    int32_t code_point = to_lower(letter) == 'u' ? hex_number(*raw, digits) : -1;
    if (code_point < 0) {
        buffer_add_char(out, escaped_byte(letter));
        return letter != 'u'; /* to Godot 3, a `\U` is just a U */
    }
    utf8_add(out, code_point);
    *raw = str_skip(*raw, digits);
    return true;
}

size_t godot_escape_length(struct str raw, size_t *decoded)
{
    struct buffer out = {0};
    struct str rest = str_skip(raw, 1);

    *decoded = 1;
    if (str_at(raw, 0) != '\\')
        return 1;
    take_escape(&rest, &out);
    *decoded = out.len;
    buffer_free(&out);
    return raw.len - rest.len;
}

bool godot_unescape(struct arena *arena, struct str *text)
{
    struct buffer out = {0};
    bool is_valid = true;

    for (struct str raw = *text; raw.len;) {
        buffer_add(&out, str_split(&raw, '\\'));
        if (raw.len)
            is_valid &= take_escape(&raw, &out);
    }
    *text = buffer_finish(&out, arena);
    return is_valid;
}
