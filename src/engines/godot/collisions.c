/* Which of the files that claim one UID a reference leads to. */
#include "base/unicode.h"
#include "engines/godot/refine.h"

/* The scan takes a folder's subfolders before its files, each in name order without case. */
static bool is_scanned_later(struct arena *scratch, struct str a, struct str b)
{
    for (;;) {
        struct str x = str_split(&a, '/');
        struct str y = str_split(&b, '/');

        if (!a.len != !b.len)
            return !a.len;
        if (!a.len || !str_eq(x, y))
            return str_compare(text_fold(scratch, x), text_fold(scratch, y)) > 0;
    }
}

/* Files each claimant under its path, and gives the one that the engine takes. */
static const struct symbol *list_claimants(struct arena *scratch, struct map *claimants,
                                           const struct symbol *first)
{
    const struct symbol *last = first;

    for (const struct symbol *symbol = first; symbol; symbol = symbol->next) {
        *map_place(scratch, claimants, symbol->asset->entry->path) = (void *)symbol;
        if (is_scanned_later(scratch, symbol->asset->entry->path, last->asset->entry->path))
            last = symbol;
    }
    return last;
}

void godot_choose_claimant(struct graph *graph, struct link *link, struct map *claimants,
                           struct arena *scratch)
{
    const struct reference *reference = link->reference;
    void **winner = map_place(scratch, claimants, reference->key.text);

    if (!*winner)
        *winner = (void *)list_claimants(scratch, claimants, link->symbol);
    link_bind(link, *winner);
    /* The collision is the one fault: a path that names a claimant is not out of date. */
    const struct symbol *named =
        reference->fallback ? map_get(claimants, reference->fallback->key.text) : NULL;
    if (named && named != link->symbol &&
        str_eq(named->definition->key.text, reference->key.text)) {
        graph_add_edge(graph, link->from, link->to);
        link_bind(link, named);
    }
}
