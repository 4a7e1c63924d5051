/* Keeps a move from harming the checkout: its submodules, its locks, and what it leaves out. */
#include "edit/mover.h"
#include "git/marker.h"
#include "os/files.h"

struct guard {
    struct mover *mover;
    struct arena arena;
    str_list changed; /* each file that is moved, rewritten or removed */
};

static struct str on_disk(struct guard *g, struct str path)
{
    return path_join(&g->arena, tree_location(g->mover->edit->tree), path);
}

static struct str repository_of(struct guard *g, struct str path)
{
    return find_work_tree(&g->arena, on_disk(g, path_folder(path)));
}

/* Git finds a submodule by relative paths and by .gitmodules, which only `git mv` updates. */
static bool visit_moved(void *context, const struct entry *entry)
{
    struct guard *g = context;
    bool is_submodule =
        entry->type == ENTRY_SUBMODULE ||
        (entry->type == ENTRY_FOLDER &&
         os_kind_of(on_disk(g, path_join(&g->arena, entry->path, STR(".git"))).ptr) != OS_ABSENT);

    if (is_submodule)
        add_risk(g->mover, entry->path, WHOLE_FILE,
                 "this is a submodule, which git would no longer find: move it with 'git mv'");
    else if (entry->type == ENTRY_FILE)
        LIST_ADD(&g->arena, &g->changed, entry->path);
    return !is_submodule;
}

/* One commit must be able to hold the whole edit, or a checkout of either half is broken. */
static void check_one_repository(struct guard *g)
{
    const struct edit *edit = g->mover->edit;
    struct move first = edit->moves.items[0];
    struct str home = repository_of(g, first.from);

    if (!str_eq(home, repository_of(g, first.to)))
        add_risk(g->mover, first.from, WHOLE_FILE,
                 "this would move into or out of a submodule, which is another repository");
    for (size_t i = 0; i < edit->files.count; i++)
        if (!str_eq(home, repository_of(g, edit->files.items[i]->path)))
            add_risk(g->mover, edit->files.items[i]->path, WHOLE_FILE,
                     "this file must be rewritten, but a submodule's boundary lies between it and "
                     "'%.*s', so one commit cannot hold both",
                     STR_ARG(path_name(first.from)));
}

/* Git LFS and Perforce keep a file read-only until the user holds its lock. */
static void check_locks(struct guard *g)
{
    struct checkout *checkout = g->mover->planning->checkout;
    struct map lockable = checkout ? checkout_lockable(checkout, &g->changed) : (struct map){0};
    struct map seen = {0};

    for (size_t i = 0; i < g->changed.count; i++) {
        struct str path = g->changed.items[i];
        bool is_lockable = map_get(&lockable, path);
        struct os_status status;

        if (!map_add(&g->arena, &seen, path) ||
            os_status(OS_NO_FOLDER, on_disk(g, path).ptr, &status))
            continue;
        if (status.is_read_only)
            add_risk(g->mover, path, WHOLE_FILE,
                     is_lockable
                         ? "this file is lockable and read-only: take its lock with 'git lfs lock'"
                         : "this file is read-only: check it out, or make it writable");
        else if (is_lockable)
            edit_warn(g->mover->edit, path, WHOLE_FILE,
                      "this file is lockable: make sure that you hold its lock");
    }
}

/* A new folder beside one that is left out is outside the sparse checkout, unless it was added. */
static void check_destination(struct guard *g, const struct entry *moved, struct str to)
{
    struct edit *edit = g->mover->edit;
    const struct checkout *checkout = g->mover->planning->checkout;
    struct str home = moved->type == ENTRY_FOLDER ? to : path_folder(to);
    struct str folder = home;

    while (folder.len && !tree_find(edit->tree, folder))
        folder = path_folder(folder);
    if (!checkout || !checkout_left_out(checkout, folder).len)
        return;
    if (os_kind_of(on_disk(g, folder).ptr) == OS_ABSENT) {
        edit_refuse(edit, folder, WHOLE_FILE,
                    "the sparse checkout leaves out this folder: add it with "
                    "'git sparse-checkout add'");
        edit->may_be_forced = false;
    } else if (!str_eq(folder, home)) {
        edit_warn(edit, home, WHOLE_FILE,
                  "git stages nothing in this new folder unless the sparse checkout has it: add it "
                  "with 'git sparse-checkout add'");
    }
}

void refuse_left_out(struct edit *edit, const struct checkout *checkout, struct str path)
{
    struct str absent = checkout ? checkout_left_out(checkout, path) : STR("");

    if (!absent.len)
        return;
    edit_refuse(edit, absent, WHOLE_FILE,
                "this file must change too, but the sparse checkout leaves it out: add its folder "
                "with 'git sparse-checkout add'");
    edit->may_be_forced = false;
}

/* A caller without a checkout, because git would not answer, has read only what is on disk. */
static void check_unseen_sparseness(struct guard *g)
{
    struct str from = g->mover->edit->moves.items[0].from;
    struct str top = repository_of(g, from);

    if (!g->mover->planning->checkout && top.len && work_tree_sparseness(top) == SPARSE_YES)
        add_risk(g->mover, from, WHOLE_FILE,
                 "a file outside the sparse checkout may name this: move it with 'assetlint mv', "
                 "which reads those too");
}

void check_version_control(struct mover *m)
{
    struct edit *edit = m->edit;
    struct guard g = {m};

    for (size_t i = 0; i < edit->moves.count; i++) {
        const struct entry *moved = tree_find(edit->tree, edit->moves.items[i].from);

        refuse_left_out(edit, m->planning->checkout, moved->path);
        check_destination(&g, moved, edit->moves.items[i].to);
        if (visit_moved(&g, moved) && moved->type == ENTRY_FOLDER)
            tree_walk(edit->tree, moved, visit_moved, &g);
    }
    size_t moved_count = g.changed.count; /* they come first */
    for (size_t i = 0; i < edit->files.count; i++) {
        refuse_left_out(edit, m->planning->checkout, edit->files.items[i]->path);
        LIST_ADD(&g.arena, &g.changed, edit->files.items[i]->path);
    }
    for (size_t i = 0; i < edit->removals.count; i++) {
        refuse_left_out(edit, m->planning->checkout, edit->removals.items[i].path);
        LIST_ADD(&g.arena, &g.changed, edit->removals.items[i].path);
    }
    check_one_repository(&g);
    check_unseen_sparseness(&g);
    check_locks(&g);
    check_git_patterns(m, &(str_list){.items = g.changed.items, .count = moved_count});
    arena_free(&g.arena);
}
