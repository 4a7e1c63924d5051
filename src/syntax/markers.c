#include "syntax/markers.h"

#include "base/unicode.h"

struct span find_conflict_marker(struct str text)
{
    /* Git writes seven characters, and more in a conflict inside a conflict. */
    for (size_t at = 0; (at = str_find(text, at, STR("<<<<<<<"))) != NOT_FOUND; at++) {
        if (at && text.ptr[at - 1] != '\n' && !str_eq(str_slice(text, 0, at), UTF8_BOM))
            continue;
        if (str_find(text, at, STR("\n=======")) == NOT_FOUND &&
            str_find(text, at, STR("\n>>>>>>>")) == NOT_FOUND)
            break;
        size_t end = at;
        while (str_at(text, end) == '<')
            end++;
        return span_of(at, end);
    }
    return WHOLE_FILE;
}

bool is_lfs_pointer(struct str head)
{
    return str_starts(head, STR("version https://git-lfs.github.com/spec/v1"));
}
