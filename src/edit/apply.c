#include "edit/apply.h"

#include "base/path.h"
#include "base/unicode.h"
#include "edit/journal.h"

struct applier {
    const struct edit *edit;
    struct journal journal;
    struct str home; /* in the tree */
};

static void widen(struct str *folder, struct str path)
{
    while (!path_is_within(path_folder(path), *folder))
        *folder = path_folder(*folder);
}

/* A project's root or a folder above it, which the next run will list whatever it is asked. */
static struct str home_of(const struct edit *edit, const struct workspace *workspace,
                          struct str first)
{
    struct str home = STR("");

    for (size_t i = 0; i < workspace->projects.count; i++)
        if (path_is_within(first, workspace->projects.items[i]->root) && !home.len)
            home = workspace->projects.items[i]->root;
    for (size_t i = 0; i < edit->files.count; i++)
        widen(&home, edit->files.items[i]->path);
    for (size_t i = 0; i < edit->removals.count; i++)
        widen(&home, edit->removals.items[i].path);
    for (size_t i = 0; i < edit->moves.count; i++) {
        widen(&home, edit->moves.items[i].from);
        widen(&home, edit->moves.items[i].to);
    }
    for (size_t i = 0; i < edit->creations.count; i++)
        widen(&home, edit->creations.items[i].path);
    for (size_t i = 0; i < edit->emptied_folders.count; i++)
        widen(&home, edit->emptied_folders.items[i]);
    return home;
}

static struct str first_path(const struct edit *edit)
{
    if (edit->moves.count)
        return edit->moves.items[0].from;
    if (edit->files.count)
        return edit->files.items[0]->path;
    return edit->removals.count ? edit->removals.items[0].path : edit->creations.items[0].path;
}

static struct str from_home(struct applier *a, struct str path)
{
    return str_copy(a->journal.arena, path_below(path, a->home));
}

static struct str next_slot(struct applier *a, const char *suffix)
{
    return journal_slot(&a->journal, a->journal.steps.count, suffix);
}

static void add_step(struct applier *a, struct step step)
{
    LIST_ADD(a->journal.arena, &a->journal.steps, step);
}

static void put_away(struct applier *a, struct str path, const struct str *bytes)
{
    add_step(a, (struct step){from_home(a, path), next_slot(a, ".old"), .expect = bytes});
}

static bool bring_file(struct applier *a, struct str path, struct str bytes, bool replaces)
{
    struct step step = {next_slot(a, ".new"), from_home(a, path), journal_hash(bytes)};
    int error =
        os_create_file(a->journal.root, step.from.ptr, bytes, replaces ? step.to.ptr : NULL);

    add_step(a, step);
    return !error || journal_fail(&a->journal, "write", step.to, error);
}

static bool bring_folder(struct applier *a, struct str path)
{
    struct step step = {next_slot(a, ".new"), from_home(a, path)};
    int error = os_create_folder(a->journal.root, step.from.ptr);

    add_step(a, step);
    return !error || journal_fail(&a->journal, "make", step.to, error);
}

/* Where case is ignored, the new name counts as taken while the old one exists. */
static void add_move(struct applier *a, struct move move)
{
    struct arena *arena = a->journal.arena;
    struct str from = from_home(a, move.from);

    if (str_eq(text_fold(arena, move.from), text_fold(arena, move.to))) {
        struct str slot = next_slot(a, ".old");

        add_step(a, (struct step){from, slot});
        from = slot;
    }
    add_step(a, (struct step){from, from_home(a, move.to)});
}

static bool prepare(struct applier *a)
{
    static const struct str nothing = STR_INIT("");
    const struct edit *edit = a->edit;
    str_list folders = edit_new_folders(a->journal.arena, edit);
    struct arena scratch = {0};
    bool is_good = true;

    for (size_t i = 0; i < edit->files.count && is_good; i++) {
        const struct file_edit *file = edit->files.items[i];

        put_away(a, file->path, &file->bytes);
        is_good = bring_file(a, file->path, edited_bytes(&scratch, file), true);
        arena_free(&scratch);
    }
    for (size_t i = 0; i < edit->removals.count; i++)
        put_away(a, edit->removals.items[i].path, &edit->removals.items[i].bytes);
    for (size_t i = 0; i < folders.count && is_good; i++)
        is_good = bring_folder(a, folders.items[i]);
    for (size_t i = 0; i < edit->moves.count; i++)
        add_move(a, edit->moves.items[i]);
    for (size_t i = 0; i < edit->creations.count && is_good; i++)
        is_good =
            bring_file(a, edit->creations.items[i].path, edit->creations.items[i].bytes, false);
    for (size_t i = 0; i < edit->emptied_folders.count; i++)
        put_away(a, edit->emptied_folders.items[i], &nothing);
    return is_good;
}

static void undo(struct journal *journal, struct run *run)
{
    if (journal_undo(journal))
        journal_discard(journal);
    else
        run->failure.help = str_format(
            &run->arena, "the edit is half done, and 'assetlint fix' undoes it (for now: %.*s)",
            STR_ARG(journal->failure.message));
}

bool edit_apply(const struct edit *edit, struct run *run, const struct workspace *workspace)
{
    struct applier a = {edit, {&run->arena}};

    if (edit_is_empty(edit))
        return true;
    a.home = home_of(edit, workspace, first_path(edit));
    a.journal.home = path_join(&run->arena, tree_location(edit->tree), a.home);
    bool has_begun = journal_begin(&a.journal);
    bool is_done = has_begun && prepare(&a) && journal_carry_out(&a.journal);
    if (!is_done) {
        run->failure = (struct failure){a.journal.failure.message, STR("nothing has changed")};
        if (has_begun)
            undo(&a.journal, run);
    } else if (!journal_discard(&a.journal)) {
        LIST_ADD(&run->arena, &run->remarks,
                 str_format(&run->arena,
                            "The edit is done, but %.*s. The next one clears that away.",
                            STR_ARG(a.journal.failure.message)));
    }
    journal_close(&a.journal);
    return is_done;
}
