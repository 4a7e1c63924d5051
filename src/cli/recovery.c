/*
 * The journals that interrupted edits have left: finding them, undoing them, and telling of them.
 */
#include "base/path.h"
#include "cli/edits.h"
#include "edit/journal.h"

/* A folder that holds a journal. */
struct journal_home {
    struct tree *tree;
    const struct entry *folder;
    struct str absolute;
};

struct journal_search {
    struct arena *arena;
    struct tree *tree;
    LIST(struct journal_home) homes;
};

static bool look_for_journal(void *context, const struct entry *entry)
{
    struct journal_search *search = context;

    if (entry->type == ENTRY_FOLDER && str_is(entry->name, JOURNAL_NAME))
        LIST_ADD(search->arena, &search->homes,
                 (struct journal_home){
                     search->tree, entry->parent,
                     path_join(search->arena, tree_location(search->tree), entry->parent->path)});
    return entry->listing != NULL;
}

/* Looks only in the folders that the run has listed. */
static struct journal_search find_journals(struct run *run)
{
    struct journal_search search = {&run->arena};

    for (size_t i = 0; i < run->workspaces.count; i++) {
        search.tree = run->workspaces.items[i].tree;
        if (search.tree && !run->options.is_staged && !run->options.rev.len)
            tree_walk(search.tree, tree_root(search.tree), look_for_journal, &search);
    }
    return search;
}

static bool recover(struct cli *cli, struct str home)
{
    struct journal journal = {&cli->arena, home};
    struct str account;

    if (cli_has(cli, "dry-run"))
        return cli_refuse(STR("run the command without --dry-run, which puts that right first"),
                          "an earlier edit in '%s' was interrupted", home.ptr);
    bool is_recovered = journal_recover(&journal, &account);
    journal_close(&journal);
    if (is_recovered)
        cli_remark("%s", account.ptr);
    else
        cli_fail(journal.failure.help, "an earlier edit is unfinished: %s",
                 journal.failure.message.ptr);
    return is_recovered;
}

/* A half-done edit may hide its project, so the run is opened again once that is put right. */
bool cli_open_recovered(struct cli *cli, struct run *run)
{
    struct run_options options = run->options;

    run_open(run);
    struct journal_search search = find_journals(run);
    for (size_t i = 0; i < search.homes.count; i++)
        if (!recover(cli, search.homes.items[i].absolute))
            return false;
    if (search.homes.count) {
        run_close(run);
        *run = (struct run){.options = options};
        run_open(run);
    }
    return true;
}

/* A project reports what is put away in it, unless that is the file that makes it a project. */
static bool check_hidden_projects(struct run *run, const struct journal_home *home)
{
    put_away_list files = find_put_away(&run->arena, home->tree, home->folder);

    for (size_t i = 0; i < files.count; i++)
        if (!nearest_root(home->tree, files.items[i].path, run->options.engine))
            return run_fail(run,
                            str_format(&run->arena,
                                       "run 'assetlint fix', which brings it back from '%s'",
                                       files.items[i].slot.ptr),
                            "an interrupted edit has put away '%s', so its project was not checked",
                            files.items[i].path.ptr);
    return true;
}

bool cli_check_interruption(struct run *run)
{
    struct journal_search search = find_journals(run);
    bool is_whole = true;

    for (size_t i = 0; i < search.homes.count; i++) {
        cli_remark("An edit in '%s' was interrupted, or is still under way, so files may be half "
                   "moved. 'assetlint fix' puts that right.",
                   search.homes.items[i].absolute.ptr);
        is_whole &= check_hidden_projects(run, &search.homes.items[i]);
    }
    return is_whole;
}
