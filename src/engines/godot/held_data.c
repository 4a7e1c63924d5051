/*
 * The data files whose paths a script holds, or puts together. Code has no other use for such a
 * path than to read the file, mostly in a function of the game's own, which we do not follow.
 */
#include "base/path.h"
#include "engines/godot/presets.h"
#include "engines/godot/resolve.h"

#define DATA_FILES ".csv .dat .db .ini .json .lua .md .sqlite .toml .tsv .txt .xml .yaml .yml"

/* A table is imported as translations, but nothing can load it under its own name. */
static bool is_data(const struct view *view, const struct file *file)
{
    return file && file->is_content && path_has_extension(file->entry->name, DATA_FILES) &&
           (path_has_extension(file->entry->name, ".csv") || !godot_can_load(view, file)) &&
           !godot_is_tested_or_written(view, file);
}

static const struct file *first_match(const struct view *view, const struct pattern *pattern)
{
    struct tree *tree = view->graph->tree;
    const struct listing *listing = tree_list(tree, tree_find(tree, path_folder(pattern->start)));

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (str_starts(e->path, pattern->start) && str_ends(e->name, pattern->end))
            return graph_find_file(view->graph, e);
    return NULL;
}

held_data_list godot_find_held_data(struct arena *arena, const struct view *view,
                                    const struct file *script)
{
    enum {
        MOST_PATTERNS = 256
    };
    const struct godot_facts *facts = godot_facts_of(view, script);
    held_data_list found = {0};

    if (facts->abilities & ASKS_ABOUT_BUILD ||
        godot_is_in_add_ons(view->settings, script->entry->path))
        return found;
    for (const struct link *link = script->links; link; link = next_link(link))
        if (link->reference && (link->site->tag == USE_HELD || link->site->tag == USE_NAMED) &&
            link->state == LINK_FOUND && is_data(view, link->to))
            LIST_ADD(arena, &found, (struct held_data){link->to, link->reference->span});
    for (size_t i = 0; i < facts->patterns.count && i < MOST_PATTERNS; i++) {
        const struct pattern *pattern = &facts->patterns.items[i];
        const struct file *file = !pattern->is_anywhere && str_among(pattern->end, DATA_FILES)
                                      ? first_match(view, pattern)
                                      : NULL;

        if (is_data(view, file))
            LIST_ADD(arena, &found, (struct held_data){file, pattern->span});
    }
    return found;
}
