/*
 * The folders that a move makes and empties. The GUID of a new folder follows from that of what is
 * moved, so a move back knows a sidecar that nobody else can have relied on, and removes it.
 */
#include "base/path.h"
#include "edit/mover.h"
#include "edit/sidecars.h"
#include "os/change.h"
#include "tree/content.h"

/* From the GUID of what is moved first; 0 if that has none. */
static uint64_t seed_of(const struct mover *m)
{
    struct str path = m->edit->moves.items[0].from;

    for (size_t i = 0; i < m->touched.count; i++) {
        const struct graph *graph = m->touched.items[i]->graph;

        for (size_t k = 0; k < graph->symbols.count; k++) {
            const struct symbol *symbol = graph->symbols.items[k];

            if (symbol->definition->key.space->is_guid && symbol->asset &&
                str_eq(symbol->asset->entry->path, path))
                return str_hash(symbol->definition->key.text, 0);
        }
    }
    return 0;
}

static struct entropy entropy_for(uint64_t seed, const struct entry *folder, struct str content)
{
    struct str way = path_below(content, folder->parent->path);
    uint64_t halves[] = {str_hash(way, seed), str_hash(way, ~seed)};
    struct entropy entropy;

    for (size_t i = 0; i < sizeof entropy.bytes; i++)
        entropy.bytes[i] = (uint8_t)(halves[i / 8] >> i % 8 * 8);
    return entropy;
}

void add_new_sidecars(const struct mover *m, const struct analysis *before,
                      const struct analysis *moved)
{
    struct edit *edit = m->edit;
    uint64_t seed = seed_of(m);

    for (size_t i = 0; i < moved->graph->missing_sidecars.count; i++) {
        const struct missing_sidecar *missing = &moved->graph->missing_sidecars.items[i];
        const struct entry *asset = missing->asset->entry;
        const struct file *old =
            graph_file_at(before->graph, edit_old_path(&edit->arena, edit, asset->path));
        /* The moved sidecars are not yet true again, so they are no models. */
        const struct analysis *source = missing->scheme->compose ? moved : before;
        struct entropy entropy = entropy_for(seed, asset, edit->moves.items[0].to);

        if (old && old->is_content)
            continue;
        struct str bytes = compose_sidecar(&edit->arena, source, missing, &entropy);
        bool is_seeded = seed && !old && path_is_within(edit->moves.items[0].to, asset->path) &&
                         !holds_known_guid(moved->graph, bytes);
        if (!is_seeded && draw_entropy(edit, &entropy))
            bytes = compose_sidecar(&edit->arena, source, missing, &entropy);
        if (bytes.len)
            edit_create(edit, str_concat(&edit->arena, asset->path, missing->scheme->suffix),
                        bytes);
    }
}

static bool was_made_by_move(const struct mover *m, const struct analysis *analysis,
                             const struct file *folder)
{
    struct arena *arena = &m->edit->arena;
    struct missing_sidecar sidecar = {folder, folder->sidecars->scheme};
    struct entropy entropy = entropy_for(seed_of(m), folder->entry, m->edit->moves.items[0].from);
    struct str made = compose_sidecar(arena, analysis, &sidecar, &entropy);

    return made.len && str_eq(made, content_text(arena, m->edit->tree, folder->sidecars->entry));
}

/* A folder stays if something names it, or if its sidecar is not one that a move made. */
static bool may_remove(const struct mover *m, const struct entry *folder,
                       const struct file **sidecar)
{
    for (size_t i = 0; i < m->touched.count; i++) {
        const struct analysis *analysis = m->touched.items[i];
        const struct file *file = graph_find_file(analysis->graph, folder);

        if (analysis->graph->root == folder || (file && file->is_named && !file->is_entry_point))
            return false;
        if (!file || !file->sidecars)
            continue;
        if (!was_made_by_move(m, analysis, file))
            return false;
        *sidecar = file->sidecars;
    }
    return !path_is_within(m->planning->kept_folder, folder->path);
}

static bool is_in_use(struct edit *edit, const struct entry *folder)
{
    return os_is_folder_in_use(
        path_join(&edit->arena, tree_location(edit->tree), folder->path).ptr);
}

void remove_emptied_folders(const struct mover *m, const struct entry *folder)
{
    struct edit *edit = m->edit;

    for (; folder->parent; folder = folder->parent) {
        struct tree *preview = edit_preview(edit);
        const struct entry *then = tree_find(preview, folder->path);
        bool is_empty = then && !tree_list(preview, then)->count;
        const struct file *sidecar = NULL;

        tree_free(preview);
        if (!is_empty || !may_remove(m, folder, &sidecar) || is_in_use(edit, folder))
            return;
        if (sidecar)
            edit_remove(edit, sidecar->entry->path);
        LIST_ADD(&edit->arena, &edit->emptied_folders, folder->path);
    }
}
