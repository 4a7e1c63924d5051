#include "report/paint.h"

#include "base/unicode.h"

enum paint paint_for(enum severity severity)
{
    if (severity == SEVERITY_ERROR)
        return PAINT_ERROR;
    return severity == SEVERITY_WARNING ? PAINT_WARNING : PAINT_NOTE;
}

void paint(struct buffer *out, bool has_color, enum paint color, struct str text)
{
    static const char *const codes[] = {
        [PAINT_BOLD] = "1",       [PAINT_FRAME] = "1;34", [PAINT_NOTE] = "1;36",
        [PAINT_WARNING] = "1;33", [PAINT_ERROR] = "1;31",
    };
    bool is_painted = has_color && color != PAINT_NONE;

    if (is_painted)
        buffer_format(out, "\033[%sm", codes[color]);
    text_add_printable(out, text);
    if (is_painted)
        buffer_add(out, STR("\033[0m"));
}
