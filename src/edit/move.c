/* Plans a move: what goes with it, the folders that come and go, and a check of the outcome. */
#include "base/path.h"
#include "edit/follow.h"
#include "edit/outcome.h"
#include "edit/planning.h"
#include "edit/sidecars.h"
#include "tree/content.h"

struct mover {
    struct edit *edit;
    const struct planning *planning;
    LIST(const struct analysis *) touched;
    LIST(const struct sidecar_scheme *) schemes;
    uint64_t seed; /* for the sidecars of new folders */
};

static bool is_touched(const struct graph *graph, struct move move)
{
    for (size_t i = 0; i < graph->files.count; i++)
        if (path_is_within(graph->files.items[i]->entry->path, move.from))
            return true;
    return path_is_within(move.from, graph->root->path) ||
           path_is_within(move.to, graph->root->path);
}

static void add_scheme(struct mover *m, const struct sidecar_scheme *scheme)
{
    for (size_t i = 0; i < m->schemes.count; i++)
        if (m->schemes.items[i] == scheme)
            return;
    LIST_ADD(&m->edit->arena, &m->schemes, scheme);
}

static void add_project(struct mover *m, const struct analysis *analysis)
{
    const struct graph *graph = analysis->graph;
    size_t move = 0;

    while (move < m->edit->moves.count && !is_touched(graph, m->edit->moves.items[move]))
        move++;
    if (move == m->edit->moves.count)
        return;
    LIST_ADD(&m->edit->arena, &m->touched, analysis);
    for (size_t i = 0; i < graph->files.count; i++)
        if (graph->files.items[i]->scheme)
            add_scheme(m, graph->files.items[i]->scheme);
}

/* Those that the engine has paired, in any case, and those in a folder that it passes over. */
static void move_sidecars(struct mover *m, struct move move)
{
    struct edit *edit = m->edit;

    for (size_t i = 0; i < m->touched.count; i++) {
        const struct file *file = graph_file_at(m->touched.items[i]->graph, move.from);

        for (const struct file *s = file ? file->sidecars : NULL; s; s = s->next_sidecar) {
            struct str to = str_concat(&edit->arena, move.to, s->scheme->suffix);

            if (!str_eq(s->entry->path, to))
                edit_move(edit, s->entry->path, to);
        }
    }
    for (size_t i = 0; i < m->schemes.count && !edit->refusals.count; i++) {
        struct str suffix = m->schemes.items[i]->suffix;
        struct str from = str_concat(&edit->arena, move.from, suffix);

        if (tree_is_file(edit->tree, tree_find(edit->tree, from)))
            edit_move(edit, from, str_concat(&edit->arena, move.to, suffix));
    }
}

/* "hero.fr.png" goes with "hero.png". */
static void move_companions(struct mover *m, const struct graph *graph, struct move move)
{
    struct arena *arena = &m->edit->arena;
    const struct file *file = graph_file_at(graph, move.from);
    struct str old = str_slice(move.from, 0, move.from.len - path_extension(move.from).len);
    struct str new = str_slice(move.to, 0, move.to.len - path_extension(move.to).len);

    for (const struct link *link = file ? file->links : NULL; link; link = link->next) {
        struct str ending = link->is_companion ? link->to->entry->path : STR("");

        if (!str_take_prefix(&ending, old) || str_eq(old, new))
            continue;
        struct move along = {link->to->entry->path, str_concat(arena, new, ending)};
        if (edit_move(m->edit, along.from, along.to))
            move_sidecars(m, along);
    }
}

static void refuse_lone_sidecar(struct mover *m, struct move move)
{
    for (size_t i = 0; i < m->touched.count; i++) {
        const struct file *file = graph_file_at(m->touched.items[i]->graph, move.from);

        if (!file || !file->asset)
            continue;
        struct str asset = edit_new_path(&m->edit->arena, m->edit, file->asset->entry->path);
        if (!str_eq(move.to, str_concat(&m->edit->arena, asset, file->scheme->suffix))) {
            edit_refuse(m->edit, move.from, WHOLE_FILE,
                        "this is a sidecar: move '%s', and it goes along",
                        file->asset->entry->name.ptr);
            return;
        }
    }
}

/* The GUID of what is moved, which is as random as any and is the same on the way back. */
static uint64_t seed_of(const struct mover *m, struct str path)
{
    for (size_t i = 0; i < m->touched.count; i++) {
        const struct graph *graph = m->touched.items[i]->graph;

        for (size_t k = 0; k < graph->symbols.count; k++) {
            const struct symbol *symbol = graph->symbols.items[k];

            if (symbol->definition->key.space->duplicate_rule == RULE_GUID_COLLISION &&
                symbol->asset && str_eq(symbol->asset->entry->path, path))
                return str_hash(symbol->definition->key.text, 0);
        }
    }
    return 0;
}

/* The same move gives the same GUID, by which a move back knows a folder that it may remove. */
static struct entropy entropy_for(const struct mover *m, const struct entry *folder,
                                  struct str content)
{
    struct str way = path_below(content, folder->parent->path);
    uint64_t halves[] = {str_hash(way, m->seed), str_hash(way, ~m->seed)};
    struct entropy entropy;

    for (size_t i = 0; i < sizeof entropy.bytes; i++)
        entropy.bytes[i] = (uint8_t)(halves[i / 8] >> i % 8 * 8);
    return entropy;
}

static void add_sidecars(struct mover *m, const struct analysis *before,
                         const struct analysis *moved)
{
    struct edit *edit = m->edit;

    for (size_t i = 0; i < moved->graph->missing_sidecars.count; i++) {
        const struct missing_sidecar *missing = &moved->graph->missing_sidecars.items[i];
        const struct entry *asset = missing->asset->entry;
        const struct file *old =
            graph_file_at(before->graph, edit_old_path(&edit->arena, edit, asset->path));
        /* The moved sidecars are not yet true again, so they are no models. */
        const struct analysis *source = missing->scheme->compose ? moved : before;
        struct entropy entropy = entropy_for(m, asset, edit->moves.items[0].to);

        if (old && old->is_content)
            continue;
        struct str bytes = compose_sidecar(&edit->arena, source, missing, &entropy);
        bool is_seeded = m->seed && !old && path_is_within(edit->moves.items[0].to, asset->path) &&
                         !holds_known_guid(moved->graph, bytes);
        if (!is_seeded && draw_entropy(edit, &entropy))
            bytes = compose_sidecar(&edit->arena, source, missing, &entropy);
        if (bytes.len)
            edit_create(edit, str_concat(&edit->arena, asset->path, missing->scheme->suffix),
                        bytes);
    }
}

static bool was_made_by_move(const struct mover *m, const struct analysis *analysis,
                             struct file *folder)
{
    struct arena *arena = &m->edit->arena;
    struct missing_sidecar sidecar = {folder, folder->sidecars->scheme};
    struct entropy entropy = entropy_for(m, folder->entry, m->edit->moves.items[0].from);
    struct str made = compose_sidecar(arena, analysis, &sidecar, &entropy);

    return made.len && str_eq(made, content_text(arena, m->edit->tree, folder->sidecars->entry));
}

/* A folder stays if something names it, or if its sidecar is not one that a move made. */
static bool may_remove(struct mover *m, const struct entry *folder, const struct file **sidecar)
{
    for (size_t i = 0; i < m->touched.count; i++) {
        const struct analysis *analysis = m->touched.items[i];
        struct file *file = graph_find_file(analysis->graph, folder);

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

static void remove_emptied_folders(struct mover *m, const struct entry *folder)
{
    struct edit *edit = m->edit;

    for (; folder->parent; folder = folder->parent) {
        struct tree *preview = edit_preview(edit);
        const struct entry *then = tree_find(preview, folder->path);
        bool is_empty = then && !tree_list(preview, then)->count;
        const struct file *sidecar = NULL;

        tree_free(preview);
        if (!is_empty || !may_remove(m, folder, &sidecar))
            return;
        if (sidecar)
            edit_remove(edit, sidecar->entry->path);
        LIST_ADD(&edit->arena, &edit->emptied_folders, folder->path);
    }
}

/*
 * A reference that could not be rewritten may still come right, as when it only repeats a name that
 * is written elsewhere. So the outcome decides, and `obstacles` are the better way to say why not.
 */
static void judge(struct mover *m, struct analysis *const *moved)
{
    struct edit *edit = m->edit;
    const struct edit obstacles = *edit;
    struct tree *preview = edit_preview(edit);

    memset(&edit->refusals, 0, sizeof edit->refusals);
    for (size_t i = 0; i < m->touched.count && !edit->refusals.count; i++) {
        const struct analysis *before = m->touched.items[i];
        struct analysis *after = analyse_preview(edit, preview, before, moved[i]);

        if (after && !m->planning->is_forced)
            check_outcome(edit, before, after);
        edit->may_be_forced = after && edit->refusals.count;
        if (after && !edit->refusals.count)
            follow_baseline(edit, before, after);
        analysis_free(after);
    }
    if (edit->may_be_forced && obstacles.refusals.count)
        edit->refusals = obstacles.refusals;
    tree_free(preview);
}

static void rewrite_and_check(struct mover *m)
{
    struct edit *edit = m->edit;
    struct analysis **moved = ARENA_ARRAY(&edit->arena, struct analysis *, m->touched.count);
    struct tree *halfway = edit_preview(edit);
    bool is_found = true;

    for (size_t i = 0; i < m->touched.count && is_found; i++) {
        const struct analysis *before = m->touched.items[i];

        moved[i] = analyse_preview(edit, halfway, before, before);
        is_found = moved[i];
        if (is_found) {
            follow_moves(edit, before->graph, moved[i]->graph);
            add_sidecars(m, before, moved[i]);
        }
    }
    if (is_found)
        judge(m, moved);
    for (size_t i = 0; i < m->touched.count; i++)
        analysis_free(moved[i]);
    tree_free(halfway);
}

bool plan_moves(struct edit *edit, const struct planning *planning, const struct move *moves,
                size_t count)
{
    struct mover m = {edit, planning};

    for (size_t i = 0; i < count; i++)
        edit_move(edit, moves[i].from, moves[i].to);
    for (size_t i = 0; i < planning->count; i++)
        add_project(&m, planning->analyses[i]);
    for (size_t i = 0; i < count && !edit->refusals.count; i++) {
        refuse_lone_sidecar(&m, moves[i]);
        move_sidecars(&m, moves[i]);
        for (size_t k = 0; k < m.touched.count; k++)
            move_companions(&m, m.touched.items[k]->graph, moves[i]);
    }
    if (edit->refusals.count || !count)
        return !edit->refusals.count;
    m.seed = seed_of(&m, moves[0].from);
    for (size_t i = 0; i < count; i++)
        remove_emptied_folders(&m, tree_find(edit->tree, moves[i].from)->parent);
    for (size_t i = 0; i < m.touched.count; i++)
        follow_globs(edit, m.touched.items[i]->project);
    rewrite_and_check(&m);
    return !edit->refusals.count;
}
