/* The trees of a run whose options name git. */
#include "check/workspace.h"
#include "tree/git_trees.h"
#include "tree/overlay.h"

static bool checks_disk(const struct workspace *workspace)
{
    return workspace->repository->has_work_tree && !workspace->work_tree;
}

bool is_left_on_server(const struct workspace *workspace, const struct entry *folder)
{
    if (workspace->checkout)
        return checkout_is_on_server(workspace->checkout, folder->path);
    if (!workspace->work_tree)
        return false;
    struct arena scratch = {0};
    const struct git_listing *index = git_index(workspace->repository);
    size_t first = git_seek(index, str_concat(&scratch, folder->path, STR("/")));
    arena_free(&scratch);
    return first < index->count && index->items[first].is_skipped &&
           !tree_find(workspace->work_tree, folder->path) && git_is_partial(workspace->repository);
}

struct base open_base(const struct workspace *workspace, struct str id,
                      const git_change_list *changes)
{
    struct repository *repository = workspace->repository;
    struct git_listing listing = git_list_before(repository, &workspace->listing, changes);
    struct successor today = {workspace->tree, workspace->listing, changes, workspace->is_merging};
    struct base base = {.id = id,
                        .listing = listing,
                        .changes = *changes,
                        .stand_ins = stand_ins_new(&repository->arena)};

    base.tree = tree_open_base(repository, &listing, &today, base.stand_ins);
    base.renames = renames_find(&repository->arena, changes, base.tree, workspace->tree);
    return base;
}

static void open_disk(struct workspace *workspace)
{
    struct repository *repository = workspace->repository;
    struct tree *disk = tree_open_work_tree(repository);

    if (!disk)
        return;
    workspace->checkout = checkout_of(repository);
    workspace->tree = checkout_complete(workspace->checkout, disk);
    if (!workspace->tree) {
        const struct failure *failure = checkout_failure(workspace->checkout);

        git_fail(repository, failure->help, "%s", failure->message.ptr);
    }
}

static void open_trees(const struct run_options *options, struct workspace *workspace)
{
    struct repository *repository = workspace->repository;

    workspace->listing =
        options->rev.len ? git_list(repository, workspace->revision.id) : *git_index(repository);
    if (!options->is_staged && !options->rev.len) {
        open_disk(workspace);
        return;
    }
    workspace->stand_ins = stand_ins_new(&repository->arena);
    workspace->tree = tree_open_snapshot(repository, &workspace->listing, workspace->stand_ins);
    if (repository->has_work_tree)
        workspace->work_tree = tree_open_work_tree(repository);
}

/* A pull request is checked as a merge, whose other parent alone has what main deleted. */
static void add_witnesses(const struct run_options *options, const struct workspace *workspace,
                          str_list *ids)
{
    struct repository *repository = workspace->repository;

    if (ids->count != 1 || options->is_staged)
        return;
    struct revision checked = options->rev.len ? workspace->revision : git_head(repository);
    if (!checked.id.len || !checked.is_commit)
        return;
    str_list others = git_other_parents(repository, checked.id, ids->items[0]);
    for (size_t i = 0; i < others.count; i++)
        LIST_ADD(&repository->arena, ids, others.items[i]);
}

/* What git ignores is in no commit and part of no change, so a base is given the disk's. */
static void add_ignored(struct base *base, struct tree *disk, const str_list *ignored)
{
    struct overlay *overlay = overlay_new(base->tree, disk);

    for (size_t i = 0; i < ignored->count; i++) {
        const struct entry *entry = tree_find(disk, ignored->items[i]);

        if (entry && !tree_find(base->tree, entry->path))
            overlay_place(overlay, entry->path, entry);
    }
    base->committed = base->tree;
    base->tree = overlay_finish(overlay);
}

void open_git_workspace(const struct run_options *options, struct workspace *workspace)
{
    struct repository *repository = workspace->repository;
    str_list ids = {0};

    if (!repository->has_work_tree && !options->rev.len)
        git_fail(repository, STR("name a commit to check with --rev"),
                 "the repository at '%s' has no work tree here", repository->top.ptr);
    git_index_ahead(repository);
    if (options->rev.len)
        workspace->revision = git_resolve(repository, options->rev);
    for (size_t i = 0; i < options->since.count; i++)
        git_add_bases(repository, options->since.items[i],
                      options->rev.len ? &workspace->revision : NULL, &ids);
    workspace->is_merging = options->is_staged && ids.count > options->since.count;
    size_t first_witness = ids.count;
    add_witnesses(options, workspace, &ids);
    git_change_list *changes = ARENA_ARRAY(&repository->arena, git_change_list, ids.count);
    for (size_t i = 0; i < ids.count; i++)
        changes[i] = git_changes(repository, ids.items[i], workspace->revision.id);
    open_trees(options, workspace);
    str_list ignored =
        ids.count && checks_disk(workspace) ? git_list_ignored(repository) : (str_list){0};
    for (size_t i = 0; i < ids.count && !git_failure(repository); i++) {
        struct base base = open_base(workspace, ids.items[i], &changes[i]);

        if (ignored.count)
            add_ignored(&base, workspace->tree, &ignored);
        base.is_witness = i >= first_witness;
        LIST_ADD(&repository->arena, &workspace->bases, base);
    }
}
