/* Plans a move: what goes with it, what must be rewritten, and a check of the outcome. */
#include "base/path.h"
#include "edit/follow.h"
#include "edit/mover.h"
#include "edit/outcome.h"

void add_risk(struct mover *m, struct str path, struct span span, const char *format, ...)
{
    struct arena *arena = &m->edit->arena;
    struct refusal risk = {str_copy(arena, path), span};
    va_list arguments;

    va_start(arguments, format);
    risk.message = str_vformat(arena, format, arguments);
    va_end(arguments);
    LIST_ADD(arena, &m->risks, risk);
}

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
    bool is_concerned = false;

    for (size_t i = 0; i < m->edit->moves.count && !is_concerned; i++)
        is_concerned = is_touched(graph, m->edit->moves.items[i]);
    if (!is_concerned)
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

struct str companion_ending(struct str owner, struct str companion)
{
    bool has_stem = str_take_prefix(&companion, path_less_extension(owner));

    return has_stem && is_one_of(str_at(companion, 0), "./") ? companion : STR("");
}

/* "hero.fr.png" goes with "hero.png", and for "world/cave.level" all "world" with "world.map". */
static void move_companions(struct mover *m, const struct graph *graph, struct move move)
{
    struct arena *arena = &m->edit->arena;
    const struct file *file = graph_file_at(graph, move.from);
    struct move stem = {path_less_extension(move.from), path_less_extension(move.to)};

    if (!file || str_eq(stem.from, stem.to))
        return;
    for (const struct link *link = file->links; link; link = next_link(link)) {
        struct str ending =
            link->is_companion ? companion_ending(move.from, link->to->entry->path) : STR("");
        struct move along = stem;

        if (str_starts(ending, STR(".")))
            along = (struct move){link->to->entry->path, str_concat(arena, stem.to, ending)};
        if (ending.len && !path_is_within(move.to, along.from) &&
            edit_move(m->edit, along.from, along.to))
            move_sidecars(m, along);
    }
}

/* A file such as "ore.png.mcmeta", which no engine here counts, is a sidecar to some other tool. */
static void move_unknown_sidecars(struct mover *m, struct move move)
{
    struct edit *edit = m->edit;
    const struct entry *asset = tree_find(edit->tree, move.from);
    const struct listing *siblings = tree_list(edit->tree, asset->parent);

    if (asset->type == ENTRY_FOLDER || !path_extension(asset->name).len)
        return;
    for (const struct entry *e = siblings->entries; e != listing_end(siblings); e++) {
        bool goes_along = e->type == ENTRY_FILE && str_eq(path_stem(e->name), asset->name);

        for (size_t i = 0; i < m->touched.count && goes_along; i++) {
            const struct file *file = graph_find_file(m->touched.items[i]->graph, e);

            goes_along = !file || !(file->is_named || file->readings || file->sidecars);
        }
        if (goes_along)
            edit_move(edit, e->path, str_concat(&edit->arena, move.to, path_extension(e->name)));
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
    for (size_t i = 0; i < m->touched.count && !edit->refusals.count; i++)
        judge_preview(edit, preview, m->touched.items[i], moved[i], m->planning->is_forced);
    if (edit->may_be_forced && obstacles.refusals.count)
        edit->refusals = obstacles.refusals;
    tree_free(preview);
}

/* Not even --force makes such a move, since nothing but the editor could mend what it breaks. */
static bool keeps_fixed_names(struct edit *edit, const struct analysis *before,
                              const struct analysis *moved)
{
    const struct engine *engine = before->project->parts[0].engine;
    struct arena scratch = {0};
    bool is_kept = true;

    for (size_t i = 0; engine->fixed_name && is_kept && i < before->graph->files.count; i++) {
        struct str path = before->graph->files.items[i]->entry->path;
        struct str name = engine->fixed_name(before->views, &scratch, path);
        struct str new_path = edit_new_path(&scratch, edit, path);

        is_kept = !name.len || str_eq(name, engine->fixed_name(moved->views, &scratch, new_path));
        if (!is_kept)
            edit_refuse(edit, path, WHOLE_FILE,
                        "%s knows this file as '%.*s', and only its editor can change that: make "
                        "the move there",
                        engine->title, STR_ARG(name));
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return is_kept;
}

static void rewrite_and_check(struct mover *m)
{
    struct edit *edit = m->edit;
    struct analysis **moved = ARENA_ARRAY(&edit->arena, struct analysis *, m->touched.count);
    struct tree *halfway = edit_preview(edit);
    bool is_possible = true;

    for (size_t i = 0; i < m->touched.count && is_possible; i++) {
        const struct analysis *before = m->touched.items[i];

        moved[i] = analyse_preview(edit, halfway, before, before);
        is_possible = moved[i] && keeps_fixed_names(edit, before, moved[i]);
        if (is_possible) {
            follow_moves(edit, before->graph, moved[i]->graph);
            add_new_sidecars(m, before, moved[i]);
        }
    }
    if (is_possible) {
        follow_mentions(m, moved);
        judge(m, moved);
    }
    for (size_t i = 0; i < m->touched.count; i++)
        analysis_free(moved[i]);
    tree_free(halfway);
}

/* They are given along with the other refusals, so that the user knows all that --force accepts. */
static void report_risks(struct mover *m)
{
    struct edit *edit = m->edit;

    if (edit->refusals.count && !edit->may_be_forced)
        return;
    for (size_t i = 0; i < m->risks.count; i++)
        if (m->planning->is_forced)
            LIST_ADD(&edit->arena, &edit->warnings, m->risks.items[i]);
        else
            LIST_ADD(&edit->arena, &edit->refusals, m->risks.items[i]);
    edit->may_be_forced = edit->refusals.count;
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
        move_unknown_sidecars(&m, moves[i]);
        for (size_t k = 0; k < m.touched.count; k++)
            move_companions(&m, m.touched.items[k]->graph, moves[i]);
    }
    if (edit->refusals.count || !count)
        return !edit->refusals.count;
    for (size_t i = 0; i < count; i++)
        remove_emptied_folders(&m, tree_find(edit->tree, moves[i].from)->parent);
    for (size_t i = 0; i < m.touched.count; i++)
        follow_globs(edit, m.touched.items[i]->project);
    rewrite_and_check(&m);
    check_new_names(&m);
    check_version_control(&m);
    report_risks(&m);
    return !edit->refusals.count;
}
