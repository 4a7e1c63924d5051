#include "check/pruning.h"

#include "base/path.h"

/* Findings of these rules depend on files that they do not name. */
#define RULES_OF_THE_WHOLE_PROJECT                                                    \
    "unused-asset unreachable guid-collision name-collision duplicate-id not-loaded " \
    "undefined-id reference-cycle missing-translation unused-config"

struct blind_spots {
    struct arena arena;
    struct map unread;         /* the paths of files and folders */
    struct map with_open_link; /* the paths of files that refer to something unread or unknown */
    bool hides_anything;
};

static bool is_in_doubt(const struct link *link)
{
    return link->state == LINK_OPEN || link->state == LINK_UNVERIFIED ||
           (link->to && link->to->unread);
}

static void add_blind_spots(struct blind_spots *spots, const struct graph *graph)
{
    bool has_gaps = false;

    for (size_t i = 0; i < graph->gaps.count; i++) {
        const struct gap *gap = &graph->gaps.items[i];

        if (gap->reason == GAP_COMPUTED_NAME)
            continue;
        has_gaps = true;
        spots->hides_anything |= !gap->hides_little || (gap->file && gap->file->scheme);
        map_add(&spots->arena, &spots->unread, gap->path);
        /* An asset and its sidecar are compared with each other. */
        if (gap->file && gap->file->asset)
            map_add(&spots->arena, &spots->unread, gap->file->asset->entry->path);
        for (const struct file *s = gap->file ? gap->file->sidecars : NULL; s; s = s->next_sidecar)
            map_add(&spots->arena, &spots->unread, s->entry->path);
    }
    for (size_t i = 0; has_gaps && i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (is_in_doubt(link) || (link->to && map_get(&spots->unread, link->to->entry->path)))
                *map_place(&spots->arena, &spots->with_open_link, link->from->entry->path) =
                    (void *)link->from;
}

/* A finding about an unread target may quote a region or a node in it, and not its name. */
static bool names_doubtful_target(const struct blind_spots *spots, const struct file *file,
                                  const struct baseline_entry *entry)
{
    for (const struct link *link = file ? file->links : NULL; link; link = next_link(link)) {
        bool is_unread = link->to && map_get(&spots->unread, link->to->entry->path);

        if ((is_unread && !str_is(entry->rule, "missing-asset")) ||
            (is_in_doubt(link) && link->reference &&
             str_eq(link->reference->written, entry->target)))
            return true;
    }
    return false;
}

static bool is_unverified(struct blind_spots *spots, struct str root,
                          const struct baseline_entry *entry)
{
    struct str path = path_tidy(&spots->arena, path_join(&spots->arena, root, entry->path));

    if (spots->hides_anything && str_among(entry->rule, RULES_OF_THE_WHOLE_PROJECT))
        return true;
    if (names_doubtful_target(spots, map_get(&spots->with_open_link, path), entry))
        return true;
    while (path.len > 1 && !map_get(&spots->unread, path))
        path = path_folder(path);
    return map_get(&spots->unread, path);
}

void keep_unverified_entries(const analysis_list *analyses, const struct baseline *unmatched,
                             struct arena *arena, struct baseline *kept)
{
    struct blind_spots spots = {0};

    for (size_t i = 0; i < analyses->count; i++)
        add_blind_spots(&spots, analyses->items[i]->graph);
    for (size_t i = 0; i < unmatched->entries.count; i++)
        if (is_unverified(&spots, analyses->items[0]->project->root, &unmatched->entries.items[i]))
            LIST_ADD(arena, &kept->entries, unmatched->entries.items[i]);
    arena_free(&spots.arena);
}
