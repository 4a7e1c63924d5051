#include "incremental/hook_state.h"

#include "base/path.h"
#include "git/filters.h"
#include "os/files.h"
#include "tree/stand_ins.h"

bool is_plain_workspace(const struct workspace *workspace)
{
    return workspace->bases.count == 1 && !workspace->is_merging && !workspace->lost.count &&
           !workspace->stand_ins->all.count && !workspace->bases.items[0].stand_ins->all.count &&
           !git_has_filters(workspace->repository) && !git_failure(workspace->repository);
}

static bool keeps_project_at(struct str path, struct tree *before, struct tree *after)
{
    const struct entry *then = nearest_root(before, path, NULL);
    const struct entry *now = nearest_root(after, path, NULL);
    struct str name = path_name(path);

    if (str_starts(name, STR(".git")) || str_starts(name, STR("assetlint")))
        return false;
    /* A file that comes or goes outside every project may make one of the folder beside it. */
    if (!then || !now)
        return then == now && tree_find(before, path) && tree_find(after, path);
    return str_eq(then->path, now->path);
}

bool keeps_projects(const git_change_list *changes, struct tree *before, struct tree *after)
{
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].before.mode == GIT_SUBMODULE ||
            !keeps_project_at(changes->items[i].path, before, after) ||
            !keeps_project_at(changes->items[i].before.path, before, after))
            return false;
    return true;
}

struct known_tree identify_tree(struct repository *repository, const struct git_listing *listing,
                                struct str commit)
{
    struct git_listing whole = git_with_submodules(repository, listing);
    struct known_tree tree = {0};

    for (size_t i = 0; i < whole.count; i++) {
        const struct git_item *item = &whole.items[i];
        uint64_t state = (uint64_t)item->mode << 1 | item->is_unmerged;

        tree.digest += str_hash(item->path, str_hash(item->id, 0) + state);
    }
    if (commit.len && commit.len < sizeof tree.commit)
        memcpy(tree.commit, commit.ptr, commit.len);
    return tree;
}

uint64_t stamp_pointers(struct str work_tree, const str_list *paths)
{
    struct arena scratch = {0};
    uint64_t sum = 0;

    for (size_t i = 0; i < paths->count; i++) {
        struct os_status status;

        if (!os_status(OS_NO_FOLDER, path_join(&scratch, work_tree, paths->items[i]).ptr, &status))
            sum += str_hash(paths->items[i], status.stamp);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return sum;
}
