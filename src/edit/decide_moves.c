/* Whether a missing file has only moved, so that the paths to it can follow. */
#include "base/path.h"
#include "edit/follower.h"
#include "edit/likeness.h"
#include "edit/repair.h"
#include "rules/suggestions.h"

/* The files of one content that have left a project since HEAD, and those that have come. */
struct turnover {
    size_t gone_count, new_count;
    const struct entry *newcomer;
};

static struct turnover *turnover_of(struct repairer *r, struct index *by_content,
                                    struct version file)
{
    void **place = index_place(&r->arena, by_content, hash_content(file).hash, NULL, NULL);

    if (!*place)
        *place = ARENA_NEW(&r->arena, struct turnover);
    return *place;
}

/* `now` is the same folder today, or null if it is gone. */
static void count_gone(struct repairer *r, struct index *by_content, struct version folder,
                       const struct entry *now)
{
    const struct listing *listing = tree_list(folder.tree, folder.entry);

    for (const struct entry *old = listing->entries; old != listing_end(listing); old++) {
        const struct entry *kept = now ? tree_child(r->tree, now, old->name) : NULL;

        if (old->type == ENTRY_FOLDER)
            count_gone(r, by_content, (struct version){folder.tree, old}, kept);
        else if (old->type == ENTRY_FILE && !kept)
            turnover_of(r, by_content, (struct version){folder.tree, old})->gone_count++;
    }
}

/* What git ignores, such as a build's output, is in no commit and so is never new. */
static void count_new(struct repairer *r, struct index *by_content, const struct graph *graph)
{
    str_list paths = {0};

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!file->scheme && file->entry->type == ENTRY_FILE &&
            !history_committed(r->history, file->entry->path).entry)
            LIST_ADD(&r->arena, &paths, file->entry->path);
    }
    struct map ignored = checkout_ignored(r->history->checkout, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        struct version file = {graph->tree, tree_find(graph->tree, paths.items[i])};

        if (map_get(&ignored, paths.items[i]) && !history_tracked(r->history, paths.items[i]).entry)
            continue;
        struct turnover *turnover = turnover_of(r, by_content, file);
        turnover->newcomer = file.entry;
        turnover->new_count++;
    }
}

/* Null unless HEAD has the file, and a new one has its content. */
static const struct turnover *find_turnover(struct repairer *r, const struct graph *graph,
                                            struct str path)
{
    struct version old = history_committed(r->history, path);
    uint64_t hash = old.entry && old.entry->type == ENTRY_FILE ? hash_content(old).hash : 0;

    if (!hash)
        return NULL;
    void **by_content = index_place(&r->arena, &r->turnovers, hash_pointer(graph), NULL, NULL);
    if (!*by_content) {
        struct version root = history_committed(r->history, graph->root->path);

        *by_content = ARENA_NEW(&r->arena, struct index);
        if (root.entry && root.entry->type == ENTRY_FOLDER)
            count_gone(r, *by_content, root, graph->root);
        count_new(r, *by_content, graph);
    }
    const struct turnover *turnover = index_get(*by_content, hash, NULL, NULL);
    return turnover && turnover->new_count ? turnover : NULL;
}

/* A name without its extension is often an id or a key too, which other code would still use. */
static struct decision follow_rename(struct repairer *r, const struct finding *finding,
                                     const struct turnover *turnover)
{
    struct fallback key = readable_key(finding->link);
    struct str old_name = path_name(finding->subject);
    struct str name;

    if (turnover->new_count > 1 || turnover->gone_count > 1)
        return decline(r, "several files that have come or gone have the content of '%.*s'",
                       STR_ARG(old_name));
    if (link_is_computed(finding->link) || !str_eq(key.key.text, finding->subject) ||
        !str_eq(path_extension(turnover->newcomer->name), path_extension(old_name)) ||
        !spell_path(&r->arena, key.spelling, turnover->newcomer->path, &name))
        return (struct decision){0};
    if (!str_ends(key.written, old_name) && !str_eq(turnover->newcomer->name, old_name))
        return decline(r, "the file seems to be '%.*s' now, but other code may use the old name",
                       STR_ARG(name));
    return (struct decision){
        repair_name(key.span, key.written, in_style_of(&r->arena, key.written, name))};
}

static bool has_namesake(const struct graph *graph, const struct entry *entry)
{
    for (size_t i = 0; i < graph->files.count; i++)
        if (graph->files.items[i]->entry != entry &&
            str_eq(graph->files.items[i]->entry->name, entry->name))
            return true;
    return false;
}

/* A file that HEAD has beside the missing one is a copy, and one that git ignores is an output. */
static bool is_bystander(struct repairer *r, struct str missing, const struct entry *file)
{
    str_list paths = {0};

    if (history_tracked(r->history, file->path).entry)
        return history_committed(r->history, missing).entry &&
               history_committed(r->history, file->path).entry;
    LIST_ADD(&r->arena, &paths, file->path);
    struct map ignored = checkout_ignored(r->history->checkout, &paths);
    return map_get(&ignored, file->path);
}

/* The one file of the same name is followed even if its move is committed, and it was edited. */
static bool has_moved_to_suggestion(struct repairer *r, const struct graph *graph,
                                    const struct finding *finding)
{
    const struct entry *moved = tree_find(graph->tree, finding->suggested_path);

    if (!finding->suggestion.len || !tree_is_file(graph->tree, moved) ||
        !str_eq(moved->name, path_name(finding->subject)) || has_namesake(graph, moved) ||
        is_bystander(r, finding->subject, moved))
        return false;
    struct version old = history_tracked(r->history, finding->subject);
    if (!old.entry)
        old = history_deleted(r->history, finding->subject);
    return compare_versions(old, (struct version){graph->tree, moved}) == LIKENESS_SAME ||
           compare_versions(old, history_committed(r->history, moved->path)) == LIKENESS_SAME;
}

struct decision decide_move(struct repairer *r, const struct graph *graph,
                            const struct finding *finding)
{
    if (!finding->link || !finding->link->reference || !finding->subject.len)
        return (struct decision){0};
    if (has_moved_to_suggestion(r, graph, finding))
        return (struct decision){repair_name(finding->span, finding->target, finding->suggestion)};
    const struct turnover *turnover = find_turnover(r, graph, finding->subject);
    return turnover ? follow_rename(r, finding, turnover) : (struct decision){0};
}
