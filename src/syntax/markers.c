#include "syntax/markers.h"

#include "base/unicode.h"

static size_t find_at_line_start(struct str text, size_t at, struct str marker)
{
    for (; (at = str_find(text, at, marker)) != NOT_FOUND; at++)
        if (!at || text.ptr[at - 1] == '\n' || text.ptr[at - 1] == '\r' ||
            str_eq(str_slice(text, 0, at), UTF8_BOM))
            break;
    return at;
}

struct span find_conflict_marker(struct str text)
{
    size_t at = find_at_line_start(text, 0, STR("<<<<<<<"));
    size_t end = at;

    if (at == NOT_FOUND || (find_at_line_start(text, at, STR("=======")) == NOT_FOUND &&
                            find_at_line_start(text, at, STR(">>>>>>>")) == NOT_FOUND))
        return WHOLE_FILE;
    /* Git writes seven characters, and more in a conflict inside a conflict. */
    while (str_at(text, end) == '<')
        end++;
    return span_of(at, end);
}

bool is_lfs_pointer(struct str head)
{
    return str_starts(head, STR("version https://git-lfs.github.com/spec/v1"));
}
