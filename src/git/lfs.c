#include "git/lfs.h"

#include "base/path.h"
#include "git/marker.h"

enum {
    ID_LENGTH = 64
};

struct str lfs_object_below_store(struct arena *arena, struct str bytes)
{
    const struct str label = STR("\noid sha256:");

    if (bytes.len > LARGEST_POINTER || !str_starts(bytes, STR("version https://git-lfs")))
        return STR("");
    size_t at = str_find(bytes, 0, label);
    struct str id = at == NOT_FOUND ? STR("") : str_skip(bytes, at + label.len);
    for (size_t i = 0; i < ID_LENGTH; i++)
        if (hex_value(str_at(id, i)) < 0)
            return STR("");
    return str_format(arena, "objects/%.2s/%.2s/%.*s", id.ptr, id.ptr + 2, ID_LENGTH, id.ptr);
}

struct str lfs_default_store(struct arena *arena, struct str path)
{
    struct str top = find_work_tree(arena, path);

    return top.len ? path_join(arena, work_tree_common_folder(arena, top), STR("lfs")) : top;
}
