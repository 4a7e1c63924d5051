#include "lsp/preview.h"

#include "base/path.h"
#include "incremental/difference.h"

/* The place of the only project that reads the file, or NOT_FOUND. */
static size_t find_reader(const struct project_set *set, struct str path)
{
    size_t reader = NOT_FOUND;

    for (size_t i = 0; i < set->projects.count; i++) {
        const struct file *file =
            set->analyses[i] ? graph_file_at(set->analyses[i]->graph, path) : NULL;

        if (file && (reader != NOT_FOUND || !file->readings))
            return NOT_FOUND;
        if (file)
            reader = i;
    }
    return reader;
}

/* Sets up the scope for the documents whose text the client has no diagnostics for yet. */
static bool find_edits(const struct checked_tree *checked, struct arena *arena, struct scope *scope)
{
    const struct project_set *set = &checked->discovered;
    struct tree *tree = current_tree(checked);

    for (const struct document *d = *checked->documents; d; d = d->next) {
        if (!d->is_edited || !path_is_within(d->path, tree_location(tree)))
            continue;
        struct str path = path_below(d->path, tree_location(tree));
        size_t reader = find_reader(set, path);
        if (reader == NOT_FOUND || !set->indexes[reader].rows.len ||
            (scope->whole && scope->whole != set->analyses[reader]))
            return false;
        scope->whole = set->analyses[reader];
        scope->index = &set->indexes[reader];
        LIST_ADD(arena, &scope->paths, path);
    }
    if (!scope->whole)
        return false;
    scope->project = scope->whole->project;
    scope->trees[THEN] = scope->trees[NOW] = tree;
    scope->file_count = scope->whole->graph->files.count;
    return true;
}

/* A slice that gets the earlier text right has all the context that those files need. */
static bool agrees_with_whole(const struct scope *scope)
{
    for (size_t i = 0; i < scope->paths.count; i++)
        if (hash_findings_in(scope->sides[THEN]->graph, scope->paths.items[i]) !=
            hash_findings_in(scope->whole->graph, scope->paths.items[i]))
            return false;
    return true;
}

static void send_results(struct session *session, const struct scope *scope, struct buffer *out)
{
    struct tree *tree = scope->trees[NOW];
    struct report report = {0};

    select_results(&report, tree, &scope->sides[NOW], 1, scope->project->root);
    results_sort(&report.results);
    for (size_t i = 0; i < scope->paths.count; i++)
        session_publish_file(session,
                             path_join(&report.arena, tree_location(tree), scope->paths.items[i]),
                             &report.results, out);
    arena_free(&report.arena);
}

/* Null unless just one tree has changed, and only by typing. */
static const struct checked_tree *find_typed_tree(const struct session *session)
{
    const struct checked_tree *typed = NULL;

    for (const struct checked_tree *checked = session->trees; checked; checked = checked->next) {
        enum vfs_change change = vfs_pending_change(checked->vfs);

        if (change && (typed || change != VFS_TYPED))
            return NULL;
        if (change)
            typed = checked;
    }
    return session->has_current_trees ? typed : NULL;
}

enum preview session_preview(struct session *session, struct buffer *out)
{
    const struct checked_tree *checked = find_typed_tree(session);

    if (!checked)
        return PREVIEW_NONE;
    struct arena scratch = {0};
    struct map open_files = checked_tree_open_files(checked, &scratch);
    struct scope scope = {
        .options = {.jobs = session->options.jobs, .inner_names = true, .open_files = &open_files}};
    enum preview preview = PREVIEW_NONE;
    if (find_edits(checked, &scratch, &scope) && scope_analyse(&scope) &&
        agrees_with_whole(&scope)) {
        send_results(session, &scope, out);
        preview = change_reaches_others(&scope) ? PREVIEW_PARTIAL : PREVIEW_SENT;
    }
    scope_free(&scope);
    arena_free(&scratch);
    return preview;
}
