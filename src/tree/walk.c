/* Going through all that lies below a folder. */
#include "os/threads.h"
#include "tree/tree.h"

enum {
    FOLDERS_PER_TURN = 4
};

struct level {
    struct tree *tree;
    LIST(const struct entry *) folders;
};

static void list_folder(void *context, unsigned worker, size_t index)
{
    const struct level *level = context;

    (void)worker;
    tree_list(level->tree, level->folders.items[index]);
}

static size_t count_unlisted(const struct level *level)
{
    size_t count = 0;

    for (size_t i = 0; i < level->folders.count; i++)
        count += !level->folders.items[i]->listing;
    return count;
}

/* One depth at a time, so that the threads need no queue. */
void tree_list_below(struct tree *tree, const struct entry *folder, unsigned jobs,
                     tree_filter *skip, void *context)
{
    struct arena arena = {0};
    struct level level = {.tree = tree};

    LIST_ADD(&arena, &level.folders, folder);
    while (level.folders.count) {
        struct level next = {.tree = tree};

        if (count_unlisted(&level) > FOLDERS_PER_TURN)
            os_parallel(jobs, level.folders.count, FOLDERS_PER_TURN, list_folder, &level);
        for (size_t i = 0; i < level.folders.count; i++) {
            const struct listing *listing = tree_list(tree, level.folders.items[i]);

            for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
                if (e->type == ENTRY_FOLDER && !skip(context, e))
                    LIST_ADD(&arena, &next.folders, e);
        }
        level = next;
    }
    arena_free(&arena);
}

void tree_walk(struct tree *tree, const struct entry *folder, tree_filter *visit, void *context)
{
    const struct listing *listing = tree_list(tree, folder);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (visit(context, e) && e->type == ENTRY_FOLDER)
            tree_walk(tree, e, visit, context);
}
