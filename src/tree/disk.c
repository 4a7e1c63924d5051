/* The files on disk, as the engine sees them: what git ignores counts too. */
#include <stdlib.h>

#include "os/files.h"
#include "tree/source.h"

struct disk {
    os_handle root;
};

static const char *problem_of(int error)
{
    return error ? os_error_text(error) : NULL;
}

static const char *list(void *state, struct arena *scratch, const struct entry *folder,
                        source_item_list *items)
{
    static const enum entry_type types[] = {
        [OS_ABSENT] = ENTRY_SPECIAL, [OS_FILE] = ENTRY_FILE,       [OS_FOLDER] = ENTRY_FOLDER,
        [OS_LINK] = ENTRY_LINK,      [OS_SPECIAL] = ENTRY_SPECIAL,
    };
    const struct disk *disk = state;
    os_item_list found = {0};
    int error = os_list(scratch, disk->root, folder->path.ptr, &found);

    for (size_t i = 0; i < found.count; i++)
        if (!str_is(found.items[i].name, ".git"))
            LIST_ADD(scratch, items,
                     (struct source_item){found.items[i].name, types[found.items[i].kind], NULL});
    return problem_of(error);
}

static const char *read_link(void *state, struct arena *scratch, const struct entry *link,
                             struct str *target)
{
    const struct disk *disk = state;

    return problem_of(os_read_link(scratch, disk->root, link->path.ptr, target));
}

static const char *open_file(void *state, const struct entry *file, struct content *content)
{
    const struct disk *disk = state;
    int error = os_open_file(disk->root, file->path.ptr, &content->handle);

    content->has_handle = !error;
    return problem_of(error);
}

static void close_disk(void *state)
{
    struct disk *disk = state;

    os_close(disk->root);
    free(disk);
}

struct tree *tree_open_disk(struct str root, const char **problem)
{
    static const struct source source = {list, read_link, open_file, NULL, close_disk};
    struct arena scratch = {0};
    os_handle handle;

    *problem = problem_of(os_open_folder(str_copy(&scratch, root).ptr, &handle));
    arena_free(&scratch);
    if (*problem)
        return NULL;
    struct disk *disk = must_have(malloc(sizeof *disk));
    disk->root = handle;
    return tree_new(&source, disk, root, NULL);
}
