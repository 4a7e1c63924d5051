#include "engines/custom/wildcards.h"

#include "base/path.h"

struct sorted_entry {
    struct str key; /* its name or its path, in lower case */
    struct str lower_path;
    const struct entry *entry;
};

struct sorted_range {
    const struct sorted_entry *items;
    size_t count;
};

struct glob wildcards_glob(struct arena *arena, struct str pattern)
{
    struct glob glob;

    glob_compile(str_concat(arena, STR("/"), str_backslashed(arena, pattern, "\\[?")), &glob);
    return glob;
}

static int compare_keys(const void *a, const void *b)
{
    const struct sorted_entry *x = a;
    const struct sorted_entry *y = b;

    return str_compare(x->key, y->key);
}

static int compare_paths(const void *a, const void *b)
{
    return str_compare((*(const struct entry *const *)a)->path,
                       (*(const struct entry *const *)b)->path);
}

static void sort_entries(struct wildcard_index *index)
{
    struct arena *arena = index->view->arena;
    size_t count = index->entries->count;

    index->by_name = ARENA_ARRAY(arena, struct sorted_entry, count + 1);
    index->by_path = ARENA_ARRAY(arena, struct sorted_entry, count + 1);
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = index->entries->items[i];
        struct str path = str_lower(arena, entry->path);

        index->by_name[i] = (struct sorted_entry){path_name(path), path, entry};
        index->by_path[i] = (struct sorted_entry){path, path, entry};
    }
    sort_items(index->by_name, count, sizeof *index->by_name, compare_keys);
    sort_items(index->by_path, count, sizeof *index->by_path, compare_keys);
}

/* How many keys sort before those that start with `prefix`; with `past`, before or among them. */
static size_t bound(struct sorted_range range, struct str prefix, bool past)
{
    size_t low = 0;

    for (size_t high = range.count; low < high;) {
        size_t middle = low + (high - low) / 2;

        if (str_compare(str_slice(range.items[middle].key, 0, prefix.len), prefix) < (int)past)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The entries whose key starts with what `pattern` has before its first wildcard. */
static struct sorted_range narrowed(struct sorted_range range, struct str pattern)
{
    struct str prefix = str_split(&pattern, '*');
    size_t first = bound(range, prefix, false);

    return (struct sorted_range){range.items + first, bound(range, prefix, true) - first};
}

static struct wildcard_matches search(struct wildcard_index *index, struct str pattern,
                                      bool wants_folder)
{
    struct arena *arena = index->view->arena;
    struct str lower =
        str_lower(arena, path_tidy(arena, str_replace_char(arena, pattern, '\\', '/')));
    size_t count = index->entries->count;
    struct sorted_range names =
        narrowed((struct sorted_range){index->by_name, count}, path_name(lower));
    struct sorted_range paths = narrowed((struct sorted_range){index->by_path, count}, lower);
    struct sorted_range range = names.count < paths.count ? names : paths;
    struct glob exact_glob = wildcards_glob(arena, pattern);
    struct glob loose_glob = wildcards_glob(arena, lower);
    entry_list exact = {0};
    entry_list loose = {0};

    for (size_t i = 0; i < range.count; i++) {
        const struct sorted_entry *item = &range.items[i];

        if (!glob_matches_exactly(&loose_glob, item->lower_path, wants_folder) ||
            tree_is_folder(index->view->graph->tree, item->entry) != wants_folder)
            continue;
        entry_list *list =
            glob_matches_exactly(&exact_glob, item->entry->path, wants_folder) ? &exact : &loose;
        LIST_ADD(arena, list, item->entry);
    }
    struct wildcard_matches matches = {exact.count ? exact : loose, !exact.count};
    LIST_SORT(&matches.entries, compare_paths);
    return matches;
}

const struct wildcard_matches *wildcards_find(struct wildcard_index *index, struct str pattern,
                                              bool wants_folder)
{
    struct arena *arena = index->view->arena;
    void **place = map_place(arena, &index->matches[wants_folder], pattern);

    if (!index->by_name)
        sort_entries(index);
    if (!*place) {
        struct wildcard_matches matches = search(index, pattern, wants_folder);

        *place = arena_copy(arena, &matches, 1, sizeof matches);
    }
    return *place;
}

/* Whether `text` is what `pattern` means. The `x` keeps a slash at either end from counting. */
static bool fits(struct arena *arena, struct str pattern, struct str text)
{
    struct glob glob = wildcards_glob(arena, str_format(arena, "%.*sx", STR_ARG(pattern)));

    return glob_matches_exactly(&glob, str_concat(arena, text, STR("x")), false);
}

const struct fallback *wildcards_fill(struct arena *arena, const struct fallback *key,
                                      struct str path)
{
    if (!key->spelling)
        return NULL;
    struct spelling spelling = *key->spelling;
    struct str before =
        spelling.folder.len ? str_concat(arena, spelling.folder, STR("/")) : STR("");
    struct str value = key->key.text;

    before = str_concat(arena, before, spelling.stem_prefix);
    if (!str_take_prefix(&value, before) || !str_take_suffix(&value, spelling.suffix))
        return NULL;
    for (size_t at = 0; at + value.len <= path.len; at++) {
        struct str head = str_slice(path, 0, at);
        struct str tail = str_skip(path, at + value.len);

        if (!str_eq_nocase(str_slice(path, at, at + value.len), value) ||
            !fits(arena, before, head) ||
            !fits(arena, str_concat(arena, STR("x"), spelling.suffix),
                  str_concat(arena, STR("x"), tail)))
            continue;
        struct fallback *filled = arena_copy(arena, key, 1, sizeof *key);
        spelling.folder = path_folder(head);
        spelling.stem_prefix = path_name(head);
        spelling.suffix = tail;
        filled->key.text = str_concat(arena, head, str_concat(arena, value, tail));
        filled->spelling = arena_copy(arena, &spelling, 1, sizeof spelling);
        filled->next = NULL;
        return filled;
    }
    return NULL;
}
