/* From names and paths to entries, through links. */
#include "base/path.h"
#include "tree/source.h"

/* Links may form a ring, and folders that differ only in case multiply the ways to try. */
enum {
    MOST_LINKS_FOLLOWED = 40,
    MOST_FOLDERS_TRIED = 1024
};

const struct entry *tree_child(struct tree *tree, const struct entry *folder, struct str name)
{
    const struct listing *listing = tree_list(tree, folder);

    for (size_t low = 0, high = listing->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = str_compare(name, listing->entries[middle].name);

        if (!order)
            return &listing->entries[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

struct link_walk {
    unsigned budget;
    bool leaves_tree; /* it ended where the listing cannot tell what exists */
    bool enters_submodule;
};

static const struct entry *follow(struct tree *tree, const struct entry *entry,
                                  struct link_walk *walk)
{
    if (!entry || entry->type != ENTRY_LINK)
        return entry;
    if (!walk->budget)
        return NULL;
    walk->budget--;

    struct arena scratch = {0};
    struct str target = {0};
    const struct entry *place = entry->parent;
    if (tree_read_link(tree, &scratch, entry, &target)) {
        place = NULL;
    } else if (str_starts(target, STR("/"))) {
        place = path_is_within(target, tree_location(tree)) ? tree_root(tree) : NULL;
        target = path_below(target, tree_location(tree));
    }
    walk->leaves_tree |= !place;
    while (place && target.len) {
        struct str name = str_split(&target, '/');

        if (str_is(name, "..")) {
            place = place->parent;
            walk->leaves_tree |= !place;
        } else if (name.len && !str_is(name, ".")) {
            walk->enters_submodule |= place->type == ENTRY_SUBMODULE;
            place = follow(tree, tree_child(tree, place, name), walk);
        }
    }
    arena_free(&scratch);
    return place;
}

const struct entry *tree_follow(struct tree *tree, const struct entry *entry)
{
    struct link_walk walk = {MOST_LINKS_FOLLOWED};

    return entry && entry->type == ENTRY_LINK ? follow(tree, entry, &walk) : entry;
}

bool tree_is_dangling(struct tree *tree, const struct entry *entry)
{
    struct link_walk walk = {MOST_LINKS_FOLLOWED};

    return entry->type == ENTRY_LINK && !follow(tree, entry, &walk) && !walk.leaves_tree &&
           !walk.enters_submodule;
}

bool tree_leads_into_submodule(struct tree *tree, const struct entry *entry)
{
    struct link_walk walk = {MOST_LINKS_FOLLOWED};

    return !follow(tree, entry, &walk) && walk.enters_submodule;
}

bool tree_is_file(struct tree *tree, const struct entry *entry)
{
    entry = tree_follow(tree, entry);
    return entry && entry->type == ENTRY_FILE;
}

bool tree_is_folder(struct tree *tree, const struct entry *entry)
{
    entry = tree_follow(tree, entry);
    return entry && entry->type == ENTRY_FOLDER;
}

const struct entry *tree_below(struct tree *tree, const struct entry *folder, struct str path)
{
    while (folder && path.len)
        folder = tree_child(tree, folder, str_split(&path, '/'));
    return folder;
}

const struct entry *tree_find(struct tree *tree, struct str path)
{
    return tree_below(tree, tree_root(tree), path);
}

static const struct entry *find_folded(struct tree *tree, const struct entry *folder,
                                       struct str path, unsigned *budget)
{
    if (!folder || !path.len)
        return folder;
    if (!*budget)
        return NULL;
    --*budget;

    struct str name = str_split(&path, '/');
    const struct entry *exact = tree_child(tree, folder, name);
    const struct entry *found = find_folded(tree, exact, path, budget);
    if (found)
        return found;
    struct entry_range others = tree_namesakes(tree, folder, name);
    for (size_t i = 0; !found && i < others.count; i++)
        if (others.items[i] != exact)
            found = find_folded(tree, others.items[i], path, budget);
    return found;
}

const struct entry *tree_find_folded(struct tree *tree, struct str path)
{
    unsigned budget = MOST_FOLDERS_TRIED;

    return find_folded(tree, tree_root(tree), path, &budget);
}

const struct entry *tree_find_obstacle(struct tree *tree, struct str path)
{
    for (const struct entry *entry = tree_root(tree); entry && path.len;) {
        const struct entry *target = tree_follow(tree, entry);

        if (!target || target->type == ENTRY_SUBMODULE || tree_list(tree, target)->problem)
            return entry;
        entry = tree_child(tree, target, str_split(&path, '/'));
    }
    return NULL;
}
