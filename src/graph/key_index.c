#include "graph/key_index.h"

#include "base/unicode.h"
#include "graph/lookups.h"

uint64_t path_key_id(struct str path)
{
    struct arena scratch = {0};
    uint64_t id = str_hash(text_fold(&scratch, path), 0);

    arena_free(&scratch);
    return id;
}

/* A namespace's address changes from run to run, so its noun stands for it. */
uint64_t key_id(struct key key)
{
    if (key.space == &path_space)
        return path_key_id(key.text);
    return str_hash(key.text, str_hash(key.scope, str_hash(str_from(key.space->noun), 0)));
}

file_id id_of_file(const struct file *file)
{
    if (file->scheme && !file->asset)
        return tree_hash_without(file->entry, file->scheme->suffix);
    return file_subject(file)->entry->folded_hash;
}

bool is_exported(const struct file *file, const struct definition *definition)
{
    return !str_eq(definition->key.scope, file->entry->path);
}

static uint64_t row_hash(enum relation relation, uint64_t from)
{
    return from + relation * UINT64_C(0x9E3779B97F4A7C15);
}

static struct key_row *rows_of(const struct key_index *index)
{
    return (struct key_row *)(void *)index->rows.bytes;
}

static size_t count_of(const struct key_index *index)
{
    return index->rows.len / sizeof(struct key_row);
}

static int compare_rows(const void *a, const void *b)
{
    const struct key_row *x = a;
    const struct key_row *y = b;

    return x->from == y->from ? ORDER_OF(x->to, y->to) : ORDER_OF(x->from, y->from);
}

void key_index_add(struct key_index *index, enum relation relation, uint64_t from, file_id to)
{
    struct key_row row = {row_hash(relation, from), to};

    /* A file often names one key many times in a row. */
    if (!index->rows.len || compare_rows(&row, &rows_of(index)[count_of(index) - 1]))
        buffer_add(&index->rows, (struct str){(const char *)&row, sizeof row});
}

static void add_facts(struct key_index *index, const struct file *file, const struct facts *facts)
{
    file_id id = id_of_file(file);

    for (size_t i = 0; i < facts->definition_count; i++)
        if (is_exported(file, &facts->definitions[i]))
            key_index_add(index, KEY_DEFINED_BY, key_id(facts->definitions[i].key), id);
    for (size_t i = 0; i < facts->reference_count; i++) {
        struct fallback first = first_key(&facts->references[i]);

        /* Whoever names something inside a file also names that file. */
        for (const struct fallback *key = &first; key; key = key->next)
            if (!key->key.space->is_inner || !key->key.scope.len)
                key_index_add(index, KEY_USED_BY, key_id(key->key), id);
    }
}

static void add_misses(struct key_index *index, const struct file *file)
{
    for (const struct link *link = file->links; link; link = next_link(link)) {
        if (link->state == LINK_FOUND || link->state == LINK_OPEN || link_is_inner(link))
            continue;
        if (link->symbol)
            key_index_add(index, KEY_MISSED, key_id(link_key(link)), 0);
        if (link->state == LINK_UNVERIFIED)
            key_index_add(index, KEY_NOTED_IN, key_id(link_key(link)), id_of_file(file));
    }
}

static const struct file *reached_from(const struct file *file)
{
    return file->reached_by ? file->reached_by->from : file;
}

static void add_file(struct key_index *index, const struct file *file)
{
    const struct entry *entry = file->entry;

    for (const struct reading *reading = file->readings; reading; reading = reading->next)
        if (reading->facts)
            add_facts(index, file, reading->facts);
    if (entry->parent && !file->asset)
        key_index_add(index, FILE_FOLDER, id_of_file(file), entry->parent->folded_hash);
    if (entry->type != ENTRY_FILE && entry->type != ENTRY_FOLDER)
        key_index_add(index, FILES_ALWAYS, 0, id_of_file(file));
    if (file->is_reached && !file->asset)
        key_index_add(index, FILE_REACHED_FROM, id_of_file(file), id_of_file(reached_from(file)));
}

/* A folder that is no content, such as an asset root, still leads to those that are. */
static void add_folders(struct key_index *index, const struct graph *graph,
                        const struct entry *folder)
{
    for (; folder && folder->parent && !graph_find_file(graph, folder); folder = folder->parent)
        key_index_add(index, FILE_FOLDER, folder->folded_hash, folder->parent->folded_hash);
}

static bool is_same_file(const struct file *file, const struct file *other)
{
    if (!other || file->is_reached != other->is_reached || !file->asset != !other->asset ||
        file->entry->type != other->entry->type ||
        reached_from(file)->entry->folded_hash != reached_from(other)->entry->folded_hash)
        return false;
    for (const struct reading *reading = file->readings; reading; reading = reading->next) {
        const struct reading *twin = file_reading(other, reading->part);

        if (!twin || twin->facts != reading->facts)
            return false;
    }
    return true;
}

void key_index_add_graph(struct key_index *index, const struct graph *graph,
                         const struct graph *known)
{
    const struct entry *folder = NULL;
    const struct entry *known_folder = NULL;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->entry->parent && file->entry->parent != folder) {
            folder = file->entry->parent;
            known_folder = known ? tree_find(known->tree, folder->path) : NULL;
            add_folders(index, graph, folder);
        }
        if (!known_folder ||
            !is_same_file(file, graph_find_file(known, tree_child(known->tree, known_folder,
                                                                  file->entry->name))))
            add_file(index, file);
        add_misses(index, file);
    }
    lookups_store(graph->lookups, index);
    if (graph->reached_opaque)
        key_index_add(index, FILES_ALWAYS, 0, id_of_file(graph->reached_opaque));
}

/* Hashes are spread evenly, so dealing the rows out by their top bits leaves little to sort. */
static struct key_row *sorted_copy(struct arena *arena, const struct key_row *rows, size_t count)
{
    enum {
        BITS = 16
    };
    size_t *next = ARENA_ARRAY(arena, size_t, (1 << BITS) + 1);
    struct key_row *sorted = arena_room(arena, count, sizeof *sorted);

    for (size_t i = 0; i < count; i++)
        next[(rows[i].from >> (64 - BITS)) + 1]++;
    for (size_t bucket = 1; bucket < 1 << BITS; bucket++)
        next[bucket] += next[bucket - 1];
    for (size_t i = 0; i < count; i++)
        sorted[next[rows[i].from >> (64 - BITS)]++] = rows[i];
    for (size_t bucket = 0, start = 0; bucket < 1 << BITS; start = next[bucket++])
        sort_items(sorted + start, next[bucket] - start, sizeof *sorted, compare_rows);
    return sorted;
}

void key_index_sort(struct key_index *index)
{
    struct key_row *rows = rows_of(index);
    size_t count = count_of(index);
    size_t old = index->sorted_count;
    size_t kept = 0;

    if (old == count)
        return;
    struct arena scratch = {0};
    const struct key_row *added = sorted_copy(&scratch, rows + old, count - old);
    for (size_t new = count - old, end = count; new;)
        rows[--end] =
            old && compare_rows(&rows[old - 1], &added[new - 1]) > 0 ? rows[--old] : added[--new];
    for (size_t i = 0; i < count; i++)
        if (!kept || compare_rows(&rows[kept - 1], &rows[i]))
            rows[kept++] = rows[i];
    index->sorted_count = kept;
    index->rows.len = kept * sizeof *rows;
    arena_free(&scratch);
}

struct key_rows key_index_find(const struct key_index *index, enum relation relation, uint64_t from)
{
    const struct key_row *rows = rows_of(index);
    uint64_t hash = row_hash(relation, from);
    size_t first = 0;

    for (size_t high = index->sorted_count; first < high;) {
        size_t middle = first + (high - first) / 2;

        if (rows[middle].from < hash)
            first = middle + 1;
        else
            high = middle;
    }
    size_t end = first;
    while (end < index->sorted_count && rows[end].from == hash)
        end++;
    return (struct key_rows){end > first ? rows + first : NULL, end - first};
}

bool key_index_has(const struct key_index *index, enum relation relation, uint64_t from)
{
    return key_index_find(index, relation, from).count;
}
