/* Goes from a tree that the cache knows to the staged one, in steps that are each proved quiet. */
#include "check/select.h"
#include "check/workspace.h"
#include "incremental/difference.h"
#include "incremental/hook_state.h"
#include "tree/git_trees.h"

struct replay {
    struct run *run;
    struct hook_cache *cache;
    struct workspace *workspace;
    struct map pointers;
    struct known_tree counts; /* of the tree that the steps have come to */
};

/* A gap of these two sorts depends on the disk, so the cache must have counted it. */
static bool are_gaps_known(const struct replay *r, const struct graph *graph)
{
    for (size_t i = 0; i < graph->gaps.count; i++) {
        const struct gap *gap = &graph->gaps.items[i];

        if (gap->reason == GAP_UNREADABLE ||
            (gap->reason == GAP_LFS_POINTER && !map_get(&r->pointers, gap->path)))
            return false;
    }
    return true;
}

/* An `ignore` entry whose last finding is mended becomes a finding itself. */
static bool is_quiet(const struct replay *r, const struct scope *scope)
{
    return change_is_quiet(scope) && are_gaps_known(r, scope->sides[THEN]->graph) &&
           !(scope->may_mend_any && scope->project->config->ignores.count);
}

static void learn_from(struct replay *r, const struct scope *scope)
{
    const struct graph *then = scope->sides[THEN]->graph;
    const struct graph *now = scope->sides[NOW]->graph;
    struct key_index *index = &r->cache->index;

    r->counts.files += count_checked_files(now) - count_checked_files(then);
    r->counts.references += now->reference_count - then->reference_count;
    key_index_add_graph(index, now, then);
    /* A slice cannot show that a new file is unreached, and a row too many does no harm. */
    for (size_t i = 0; i < now->files.count; i++) {
        const struct file *file = now->files.items[i];

        if (!graph_file_at(then, file->entry->path))
            key_index_add(index, FILE_REACHED_FROM, id_of_file(file), id_of_file(file));
    }
}

static bool step_in_project(struct replay *r, struct scope scope)
{
    scope.index = &r->cache->index;
    scope.file_count = r->workspace->listing.count;
    scope.options = (struct analysis_options){.jobs = r->run->options.jobs,
                                              .folds_repeats = true,
                                              .work_tree = r->workspace->work_tree,
                                              .judges_storage = true};
    bool is_proved = scope_analyse(&scope) && is_quiet(r, &scope);
    if (is_proved)
        learn_from(r, &scope);
    scope_free(&scope);
    return is_proved;
}

static bool step(struct replay *r, const struct base *base, struct tree *after)
{
    const project_list *projects = &r->workspace->projects;
    struct scope scope = {.trees = {base->tree, after}};

    for (size_t i = 0; i < base->changes.count; i++) {
        const struct git_change *change = &base->changes.items[i];

        if (!change->id.len || !str_eq(change->before.path, change->path) ||
            (change->before.mode != GIT_ABSENT && change->before.mode != GIT_FILE))
            return false;
        LIST_ADD(&r->run->arena, &scope.paths, change->path);
    }
    if (base->changes.count > r->workspace->listing.count / 2 ||
        !keeps_projects(&base->changes, base->tree, after))
        return false;
    key_index_sort(&r->cache->index);
    for (size_t i = 0; i < projects->count; i++) {
        scope.project = projects->items[i];
        if (!step_in_project(r, scope))
            return false;
    }
    return true;
}

static void arrive_at(struct replay *r, struct known_tree tree)
{
    r->counts.digest = tree.digest;
    memcpy(r->counts.commit, tree.commit, sizeof tree.commit);
    cache_add_tree(r->cache, r->counts);
}

/*
 * Commits that the hook did not see, as after a pull, lie between the last known one and the base.
 */
static bool catch_up(struct replay *r, const struct base *base)
{
    struct repository *repository = r->workspace->repository;
    size_t i = r->cache->trees.count;

    while (i && !r->cache->trees.items[i - 1].commit[0])
        i--;
    if (!i)
        return false;
    r->counts = r->cache->trees.items[i - 1];
    struct base known = {.changes = git_changes(repository, str_from(r->counts.commit), base->id)};
    known.listing = git_list_before(repository, &base->listing, &known.changes);
    known.tree = tree_open_snapshot(repository, &known.listing, NULL);
    bool is_proved =
        identify_tree(repository, &known.listing, STR("")).digest == r->counts.digest &&
        step(r, &known, base->tree);
    tree_free(known.tree);
    return is_proved;
}

static bool find_projects(struct replay *r)
{
    struct workspace *workspace = r->workspace;
    struct discovery d = {&r->run->arena, workspace->tree, NULL, r->run->options.jobs};

    for (size_t i = 0; i < r->cache->roots.count; i++) {
        const struct entry *root = tree_find(workspace->tree, r->cache->roots.items[i]);

        if (!root || !discover_at(&d, root) || d.projects.count != i + 1 ||
            !scope_suits(d.projects.items[i]))
            return false;
    }
    workspace->projects = d.projects;
    return true;
}

static bool replay(struct replay *r)
{
    struct repository *repository = r->workspace->repository;

    if (!is_plain_workspace(r->workspace) || !find_projects(r) ||
        stamp_pointers(repository->top, &r->cache->pointers) != r->cache->pointer_stamps)
        return false;
    for (size_t i = 0; i < r->cache->pointers.count; i++)
        map_add(&r->run->arena, &r->pointers, r->cache->pointers.items[i]);
    const struct base *base = r->workspace->bases.items;
    struct known_tree before = identify_tree(repository, &base->listing, base->id);
    const struct known_tree *known = cache_find_tree(r->cache, before.digest);
    if (known)
        r->counts = *known;
    else if (!catch_up(r, base))
        return false;
    arrive_at(r, before);
    if (!step(r, base, r->workspace->tree))
        return false;
    arrive_at(r, identify_tree(repository, &r->workspace->listing, STR("")));
    return is_plain_workspace(r->workspace);
}

static void fill_report(const struct replay *r, struct report *report)
{
    const struct workspace *workspace = r->workspace;

    for (size_t i = 0; i < workspace->projects.count; i++)
        add_checked_project(report, workspace->projects.items[i], workspace->tree,
                            r->run->working_folder);
    report->files = (size_t)r->counts.files;
    report->references = (size_t)r->counts.references;
    report->unread_files = (size_t)r->counts.unread_files;
    report->unread_folders = (size_t)r->counts.unread_folders;
    report->lfs_pointers = (size_t)r->counts.lfs_pointers;
}

bool replay_from_cache(struct run *run, struct hook_cache *cache, struct report *report)
{
    struct repository *repository = open_repository(run->working_folder, run->working_folder);

    /* To ask the disk about every file would cost as much as `git status`. */
    repository->trusts_no_disk = true;
    LIST_ADD(&run->arena, &run->workspaces, (struct workspace){.repository = repository});
    struct replay r = {run, cache, run->workspaces.items};
    if (git_failure(repository))
        return false;
    open_git_workspace(&run->options, r.workspace);
    if (!replay(&r))
        return false;
    fill_report(&r, report);
    return true;
}
