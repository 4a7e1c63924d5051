/* Whether a missing file has only moved, so that the paths to it can follow. */
#include "base/path.h"
#include "edit/follower.h"
#include "edit/likeness.h"
#include "edit/repair.h"
#include "rules/suggestions.h"

/* The files of a project with one content that HEAD does not have at their paths. */
struct arrival {
    const struct entry *entry;
    size_t count;
};

static bool has_namesake(const struct graph *graph, const struct entry *entry)
{
    for (size_t i = 0; i < graph->files.count; i++)
        if (graph->files.items[i]->entry != entry &&
            str_eq(graph->files.items[i]->entry->name, entry->name))
            return true;
    return false;
}

/* Under its own name, a file may have been edited since its move was committed. */
static struct decision follow_move(struct repairer *r, const struct graph *graph,
                                   const struct finding *finding, const struct entry *moved)
{
    if (!finding->suggestion.len || has_namesake(graph, moved))
        return (struct decision){0};
    struct version old = history_tracked(r->history, finding->subject);
    if (!old.entry)
        old = history_deleted(r->history, finding->subject);
    if (compare_versions(old, (struct version){graph->tree, moved}) != LIKENESS_SAME &&
        compare_versions(old, history_committed(r->history, moved->path)) != LIKENESS_SAME)
        return (struct decision){0};
    return (struct decision){repair_name(finding->span, finding->target, finding->suggestion)};
}

static const struct index *arrivals_in(struct repairer *r, const struct graph *graph)
{
    void **known = index_place(&r->arena, &r->arrivals, hash_pointer(graph), NULL, NULL);

    if (*known)
        return *known;
    struct index *by_content = *known = ARENA_NEW(&r->arena, struct index);
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->scheme || file->entry->type != ENTRY_FILE ||
            history_committed(r->history, file->entry->path).entry)
            continue;
        uint64_t hash = hash_content((struct version){graph->tree, file->entry}).hash;
        void **place = index_place(&r->arena, by_content, hash, NULL, NULL);
        if (!*place)
            *place =
                arena_copy(&r->arena, &(struct arrival){file->entry}, 1, sizeof(struct arrival));
        ((struct arrival *)*place)->count++;
    }
    return by_content;
}

/*
 * Under another name, only a rename that is not committed yet is certain. An older file with the
 * same content may be a copy that has settings of its own.
 */
static struct decision follow_rename(struct repairer *r, const struct graph *graph,
                                     const struct finding *finding)
{
    struct fallback key = readable_key(finding->link);
    struct version old = history_committed(r->history, finding->subject);
    uint64_t hash = old.entry && old.entry->type == ENTRY_FILE ? hash_content(old).hash : 0;
    const struct arrival *arrival =
        hash ? index_get(arrivals_in(r, graph), hash, NULL, NULL) : NULL;
    struct str name;

    if (!arrival || link_is_computed(finding->link) || !str_eq(key.key.text, finding->subject) ||
        !str_eq(path_extension(arrival->entry->name), path_extension(finding->subject)))
        return (struct decision){0};
    if (arrival->count > 1)
        return decline(r, "%zu new files have the content that '%s' had", arrival->count,
                       old.entry->name.ptr);
    if (!spell_path(&r->arena, key.spelling, arrival->entry->path, &name))
        return (struct decision){0};
    return (struct decision){
        repair_name(key.span, key.written, in_style_of(&r->arena, key.written, name))};
}

struct decision decide_move(struct repairer *r, const struct graph *graph,
                            const struct finding *finding)
{
    const struct entry *near = tree_find(graph->tree, finding->suggested_path);

    if (!finding->link || !finding->link->reference || !finding->subject.len)
        return (struct decision){0};
    if (tree_is_file(graph->tree, near) && str_eq(near->name, path_name(finding->subject)))
        return follow_move(r, graph, finding, near);
    return follow_rename(r, graph, finding);
}
