/* Before the editor deletes files: a warning if the game uses them, and their sidecars go along. */
#include "base/path.h"
#include "lsp/request.h"
#include "lsp/uri.h"
#include "lsp/workspace_edit.h"

/* The paths in one tree that the editor is about to delete. */
static struct map deleted_within(struct request *request, struct str root)
{
    const struct node *files = param(request->params, "files");
    struct map deleted = {0};

    for (size_t i = 0; i < node_length(files); i++) {
        struct str path = uri_to_own_path(&request->arena, param_text(node_item(files, i), "uri"));

        if (path.len > root.len && path_is_within(path, root))
            map_add(&request->arena, &deleted, path_below(path, root));
    }
    return deleted;
}

static bool is_deleted(const struct map *deleted, const struct entry *entry)
{
    while (entry && !map_get(deleted, entry->path))
        entry = entry->parent;
    return entry;
}

/* The references that would lose their target. */
struct broken_uses {
    const struct link *first;
    size_t count;
};

static void count_broken_uses(const struct graph *graph, const struct map *deleted,
                              struct broken_uses *uses)
{
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *user = graph->files.items[i];

        if (!user->links || is_deleted(deleted, file_subject(user)->entry))
            continue;
        for (const struct link *link = user->links; link; link = next_link(link))
            if (link->reference && link->to && is_deleted(deleted, link->to->entry) &&
                !uses->count++)
                uses->first = link;
    }
}

static void warn_of_uses(struct request *request, struct broken_uses uses)
{
    struct str others = STR("");

    if (uses.count > 1)
        others = str_format(&request->arena, ", and so do%s %zu more reference%s",
                            uses.count == 2 ? "es" : "", uses.count - 1, plural(uses.count - 1));
    send_warning(
        request->out,
        str_format(
            &request->arena,
            "assetlint: '%s' still needs '%s'%s. Undo the deletion, or change what refers to it.",
            uses.first->from->entry->path.ptr, uses.first->to->entry->name.ptr,
            others.len ? others.ptr : ""));
}

static void remove_sidecars(struct edit *edit, const struct graph *graph, const struct map *deleted)
{
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->asset && is_deleted(deleted, file->asset->entry) &&
            !is_deleted(deleted, file->entry))
            edit_remove(edit, file->entry->path);
    }
}

static void follow_deletion(struct request *request, const struct checked_tree *checked,
                            const struct map *deleted)
{
    const struct project_set *projects = &checked->discovered;
    struct edit edit = {.tree = current_tree(checked)};
    struct broken_uses uses = {0};

    for (size_t i = 0; i < projects->projects.count; i++) {
        if (!projects->analyses[i])
            continue;
        count_broken_uses(projects->analyses[i]->graph, deleted, &uses);
        remove_sidecars(&edit, projects->analyses[i]->graph, deleted);
    }
    if (uses.count)
        warn_of_uses(request, uses);
    if (!edit.refusals.count && !edit_is_empty(&edit) && !request->result.len &&
        client_can_apply(&request->session->client, &edit))
        add_workspace_edit(&request->texts, &request->result, NULL, &edit);
    edit_free(&edit);
}

void handle_will_delete(struct request *request)
{
    for (const struct checked_tree *checked = request->session->trees; checked;
         checked = checked->next) {
        struct map deleted = deleted_within(request, tree_location(current_tree(checked)));

        if (deleted.index.count)
            follow_deletion(request, checked, &deleted);
    }
}
