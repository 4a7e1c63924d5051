/*
 * --blame. One pass over the log picks out suspects: commits that deleted a wanted path, or took a
 * wanted key's text out of a file. A suspect is named only if its parent had what is missing.
 */
#include "base/path.h"
#include "base/unicode.h"
#include "check/why.h"
#include "check/workspace.h"
#include "git/blobs.h"
#include "git/history.h"

/* Each trial analyses the project once more. */
enum {
    MOST_TRIALS = 200,
    LONGEST_SUBJECT = 72
};

struct clue {
    struct str text;
    LIST(struct absence *) absences;
};

typedef LIST(struct clue *) clue_list;

struct hunt {
    struct inquiry *q;
    struct repository *repository;
    struct map by_path, by_key;
    clue_list keys;
    struct map extensions;   /* of the files that define such keys */
    bool is_definer_unknown; /* no such file is left, so any that was deleted may be one */
    size_t unexplained, trials;
    struct buffer before, after;
};

static struct clue *add_clue(struct hunt *h, struct map *clues, struct str text,
                             struct absence *absence)
{
    struct arena *arena = &h->q->scratch;
    void **place = map_place(arena, clues, text);

    if (!*place)
        *place = arena_copy(arena, &(struct clue){text}, 1, sizeof(struct clue));
    struct clue *clue = *place;
    LIST_ADD(arena, &clue->absences, absence);
    return clue;
}

static void add_key_clue(struct hunt *h, struct str text, struct absence *absence)
{
    struct clue *clue = text.len ? add_clue(h, &h->by_key, text, absence) : NULL;

    if (clue && clue->absences.count == 1)
        LIST_ADD(&h->q->scratch, &h->keys, clue);
}

static void add_extensions(struct hunt *h, const struct graph *graph, struct index *seen,
                           const struct space *space)
{
    bool has_definer = false;

    if (!index_add(&h->q->scratch, seen, (uintptr_t)space * 31 + (uintptr_t)graph))
        return;
    for (size_t i = 0; i < graph->symbols.count; i++) {
        const struct symbol *symbol = graph->symbols.items[i];

        if (symbol->definition->key.space == space) {
            map_add(&h->q->scratch, &h->extensions, path_extension(symbol->file->entry->name));
            has_definer = true;
        }
    }
    h->is_definer_unknown |= !has_definer;
}

static void gather_clues(struct hunt *h)
{
    struct index seen = {0};

    for (size_t i = 0; i < h->q->absences.count; i++) {
        struct absence *absence = &h->q->absences.items[i];

        if (absence->is_explained)
            continue;
        h->unexplained++;
        for (size_t k = 0; k < absence->paths.count; k++)
            add_clue(h, &h->by_path, absence->paths.items[k], absence);
        for (size_t k = 0; k < absence->keys.count; k++) {
            add_key_clue(h, absence->keys.items[k].text, absence);
            add_extensions(h, absence->result->graph, &seen, absence->keys.items[k].space);
        }
        /* A key may be a normal form that no file spells. */
        if (absence->keys.count)
            add_key_clue(h, absence->result->finding->link->reference->written, absence);
    }
}

static bool is_open(const struct clue *clue)
{
    for (size_t i = 0; clue && i < clue->absences.count; i++)
        if (!clue->absences.items[i]->is_explained)
            return true;
    return false;
}

static void suspect(struct arena *arena, clue_list *hits, struct clue *clue)
{
    if (is_open(clue))
        LIST_ADD(arena, hits, clue);
}

static struct str text_of(struct hunt *h, struct str id, struct buffer *buffer)
{
    struct str bytes = {0};

    if (id.len)
        git_read_blob(h->repository, id, false, buffer, &bytes);
    return bytes;
}

static void search_text(struct hunt *h, struct arena *arena, const struct git_change *change,
                        clue_list *hits)
{
    struct str before = text_of(h, change->before.id, &h->before);
    struct str after = {0};

    for (size_t i = 0; i < h->keys.count; i++) {
        struct clue *clue = h->keys.items[i];

        if (!is_open(clue) || !str_contains(before, clue->text))
            continue;
        if (!after.len)
            after = text_of(h, change->id, &h->after);
        if (!str_contains(after, clue->text))
            LIST_ADD(arena, hits, clue);
    }
}

static void examine(struct hunt *h, struct arena *arena, const struct git_change *change,
                    clue_list *hits)
{
    if (!change->id.len) {
        for (struct str path = change->path; path.len > 1; path = path_folder(path))
            suspect(arena, hits, map_get(&h->by_path, path));
        suspect(arena, hits, map_get(&h->by_key, path_name(change->path)));
        suspect(arena, hits, map_get(&h->by_key, path_stem(change->path)));
    }
    if (change->before.mode == GIT_FILE && (map_get(&h->extensions, path_extension(change->path)) ||
                                            (h->is_definer_unknown && !change->id.len)))
        search_text(h, arena, change, hits);
}

static struct str describe(struct arena *arena, const struct git_commit *commit)
{
    struct str subject = utf8_clip(commit->subject, LONGEST_SUBJECT);

    return str_format(arena, "commit %.*s (%.*s, %.*s, \"%.*s%s\")",
                      STR_ARG(str_slice(commit->id, 0, SHORT_ID)), STR_ARG(commit->author),
                      STR_ARG(commit->date), STR_ARG(subject),
                      subject.len < commit->subject.len ? "..." : "");
}

static void try_suspect(struct hunt *h, const struct git_commit *commit, struct str parent,
                        const clue_list *hits)
{
    const struct comparison *today = h->q->comparison;
    const struct workspace *workspace = today->workspace;
    struct comparison trial = comparison_start(today->run, workspace);
    git_change_list since = git_changes(h->repository, parent, workspace->revision.id);
    git_change_list own = git_changes(h->repository, parent, commit->id);
    struct base base = open_base(workspace, parent, &since);
    /* The story tells of the commit's own renames, and not of all since. */
    struct base deed = {parent, base.tree,
                        renames_find(&trial.arena, &own, base.tree, workspace->tree)};
    const struct analysis **then =
        ARENA_ARRAY(&trial.arena, const struct analysis *, today->today.count);

    for (size_t i = 0; i < hits->count; i++) {
        for (size_t k = 0; k < hits->items[i]->absences.count; k++) {
            struct absence *absence = hits->items[i]->absences.items[k];
            const struct analysis *now = today->today.items[absence->project];

            if (absence->is_explained)
                continue;
            if (!then[absence->project])
                then[absence->project] = comparison_analyse(&trial, now->project, &base, now, NULL);
            explain_by_base(h->q, absence, &deed, then[absence->project],
                            describe(&trial.arena, commit));
            h->unexplained -= absence->is_explained;
        }
    }
    comparison_free(&trial);
    tree_free(base.tree);
    h->trials++;
}

static bool goes_on(const struct hunt *h)
{
    return h->unexplained && h->trials < MOST_TRIALS && !git_failure(h->repository);
}

static void search_log(struct hunt *h, struct str tip, enum git_log which)
{
    struct arena arena = {0};

    for (struct str log = goes_on(h) ? git_log(h->repository, tip, which) : STR("");
         log.len && goes_on(h); arena_reset(&arena)) {
        struct git_commit commit = git_take_commit(h->repository, &arena, &log);
        clue_list hits = {0};

        for (size_t i = 0; i < commit.changes.count; i++)
            examine(h, &arena, &commit.changes.items[i], &hits);
        for (struct str parents = commit.parents; hits.count && parents.len && goes_on(h);)
            try_suspect(h, &commit, str_split(&parents, ' '), &hits);
    }
    arena_free(&arena);
}

void explain_by_history(struct inquiry *q)
{
    const struct workspace *workspace = q->comparison->workspace;
    struct hunt h = {q, workspace->repository};
    struct revision tip = workspace->revision.id.len ? workspace->revision : git_head(h.repository);

    if (!tip.id.len || !tip.is_commit)
        return;
    gather_clues(&h);
    search_log(&h, tip.id, h.keys.count ? GIT_LOG_DELETIONS_AND_EDITS : GIT_LOG_DELETIONS);
    /* Last, since a merge also lacks all that either side deleted. */
    search_log(&h, tip.id, GIT_LOG_MERGES);
    buffer_free(&h.before);
    buffer_free(&h.after);
}
