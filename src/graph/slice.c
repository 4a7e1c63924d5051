#include "graph/slice.h"

file_id slice_id_of(const struct slice *slice, const struct entry *entry)
{
    return tree_hash_without(entry, slice->sidecar_suffix);
}

/* A sidecar that is read only for what it defines has an id of its own. */
bool slice_has(const struct slice *slice, const struct entry *entry)
{
    return !slice || index_has(&slice->members, entry->folded_hash) ||
           index_has(&slice->members, slice_id_of(slice, entry));
}

bool slice_lacks(const struct slice *slice, struct key key)
{
    if (!slice)
        return false;
    struct key_rows definers = key_index_find(slice->index, KEY_DEFINED_BY, key_id(key));
    for (size_t i = 0; i < definers.count; i++)
        if (!index_has(&slice->members, definers.items[i].to))
            return true;
    return false;
}

void slice_add_entry(struct slice *slice, const struct entry *entry)
{
    for (; entry; entry = entry->parent)
        index_add(&slice->arena, &slice->members, slice_id_of(slice, entry));
}

void slice_add_file(struct slice *slice, file_id file)
{
    if (index_add(&slice->arena, &slice->members, file))
        slice_add_all(slice, key_index_find(slice->index, FILE_FOLDER, file));
}

void slice_add_all(struct slice *slice, struct key_rows rows)
{
    for (size_t i = 0; i < rows.count; i++)
        slice_add_file(slice, rows.items[i].to);
}

void slice_add_way(struct slice *slice, file_id file)
{
    struct arena scratch = {0};
    LIST(file_id) waiting = {0};

    LIST_ADD(&scratch, &waiting, file);
    while (waiting.count) {
        file = waiting.items[--waiting.count];
        if (!index_add(&slice->arena, &slice->ways, file))
            continue;
        slice_add_file(slice, file);
        struct key_rows users = key_index_find(slice->index, FILE_REACHED_FROM, file);
        for (size_t i = 0; i < users.count; i++)
            LIST_ADD(&scratch, &waiting, users.items[i].to);
    }
    arena_free(&scratch);
}
