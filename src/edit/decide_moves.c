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

/* How a project differs from HEAD. */
struct news {
    str_list uncommitted;
    struct map ignored; /* those of them that git ignores, such as a build's output */
    /* The rest is filled in when first needed, since it takes reading the files. */
    struct index *by_content;
    struct map strangers; /* by extension, a new file whose content no lost one had */
};

static struct news *news_of(struct repairer *r, const struct graph *graph)
{
    void **place = index_place(&r->arena, &r->news, hash_pointer(graph), NULL, NULL);
    str_list untracked = {0};

    if (*place)
        return *place;
    struct news *news = *place = ARENA_NEW(&r->arena, struct news);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        struct str path = file->entry->path;

        if (file->scheme || file->entry->type != ENTRY_FILE ||
            history_committed(r->history, path).entry)
            continue;
        LIST_ADD(&r->arena, &news->uncommitted, path);
        if (!history_tracked(r->history, path).entry)
            LIST_ADD(&r->arena, &untracked, path);
    }
    news->ignored = checkout_ignored(r->history->checkout, &untracked);
    return news;
}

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

static void count_new(struct repairer *r, struct news *news)
{
    for (size_t i = 0; i < news->uncommitted.count; i++) {
        struct version file = {r->tree, tree_find(r->tree, news->uncommitted.items[i])};

        if (map_get(&news->ignored, file.entry->path))
            continue;
        struct turnover *turnover = turnover_of(r, news->by_content, file);
        turnover->newcomer = file.entry;
        turnover->new_count++;
        if (!turnover->gone_count)
            *map_place(&r->arena, &news->strangers, path_extension(file.entry->name)) =
                (void *)file.entry;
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
    struct news *news = news_of(r, graph);
    if (!news->by_content) {
        struct version root = history_committed(r->history, graph->root->path);

        news->by_content = ARENA_NEW(&r->arena, struct index);
        if (root.entry && root.entry->type == ENTRY_FOLDER)
            count_gone(r, news->by_content, root, graph->root);
        count_new(r, news);
    }
    const struct turnover *turnover = index_get(news->by_content, hash, NULL, NULL);
    return turnover && turnover->new_count ? turnover : NULL;
}

static struct decision follow_rename(struct repairer *r, const struct news *news,
                                     const struct finding *finding, const struct turnover *turnover)
{
    struct fallback key = readable_key(finding->link);
    struct str old_name = path_name(finding->subject);
    const struct entry *stranger = map_get(&news->strangers, path_extension(old_name));
    struct str name;

    if (turnover->new_count > 1 || turnover->gone_count > 1)
        return decline(r, "several files that have come or gone have the content of '%.*s'",
                       STR_ARG(old_name));
    if (link_is_computed(finding->link) || !str_eq(key.key.text, finding->subject) ||
        !str_eq(path_extension(turnover->newcomer->name), path_extension(old_name)) ||
        !spell_path(&r->arena, key.spelling, turnover->newcomer->path, &name))
        return (struct decision){0};
    if (stranger)
        return decline(
            r, "'%s' has the content of '%.*s', but may be a copy if '%s' is that file, edited",
            turnover->newcomer->name.ptr, STR_ARG(old_name), stranger->name.ptr);
    /* A name without its extension is often an id or a key too. */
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
static bool is_bystander(struct repairer *r, const struct graph *graph, struct str missing,
                         struct str path)
{
    if (history_committed(r->history, path).entry)
        return history_committed(r->history, missing).entry;
    return map_get(&news_of(r, graph)->ignored, path);
}

/* The one file of the same name is followed even if its move is committed, and it was edited. */
static bool has_moved_to_suggestion(struct repairer *r, const struct graph *graph,
                                    const struct finding *finding)
{
    const struct entry *moved = tree_find(graph->tree, finding->suggested_path);

    if (!finding->suggestion.len || !tree_is_file(graph->tree, moved) ||
        !str_eq(moved->name, path_name(finding->subject)) || has_namesake(graph, moved) ||
        is_bystander(r, graph, finding->subject, moved->path))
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
    return turnover ? follow_rename(r, news_of(r, graph), finding, turnover) : (struct decision){0};
}
