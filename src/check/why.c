#include "check/why.h"

#include "base/path.h"
#include "git/quoting.h"

static void want_asset_of(struct inquiry *q, struct absence *absence, const struct file *sidecar)
{
    struct str path = sidecar && sidecar->scheme ? sidecar->entry->path : STR("");

    if (path.len && str_take_suffix(&path, sidecar->scheme->suffix))
        LIST_ADD(&q->scratch, &absence->paths, path);
}

static void want_key(struct inquiry *q, struct absence *absence, struct key key)
{
    if (key.space == &path_space && !path_escapes(key.text))
        LIST_ADD(&q->scratch, &absence->paths, key.text);
    else if (key.space && key.space != &path_space)
        LIST_ADD(&q->scratch, &absence->keys, key);
}

static void want_target(struct inquiry *q, struct absence *absence, const struct link *link)
{
    if (link->state == LINK_GONE && link->symbol->definition->asset.len)
        LIST_ADD(&q->scratch, &absence->paths, link->symbol->definition->asset);
    else if (link->state == LINK_GONE)
        want_asset_of(q, absence, link->symbol->file);
    if (link->state != LINK_MISSING && link->state != LINK_OPEN)
        return;
    want_key(q, absence, link->reference->key);
    for (const struct fallback *next = link->reference->fallback; next; next = next->next)
        want_key(q, absence, next->key);
}

static void add_absence(struct inquiry *q, struct result *result, size_t project)
{
    struct absence absence = {result, project};
    const struct finding *finding = result->finding;

    if (result->rule == RULE_MISSING_META)
        LIST_ADD(&q->scratch, &absence.paths,
                 path_join(&q->scratch, path_folder(finding->path), finding->target));
    else if (result->rule == RULE_ORPHAN_META)
        want_asset_of(q, &absence, graph_file_at(result->graph, finding->path));
    else if (finding->link && finding->link->reference)
        want_target(q, &absence, finding->link);
    if (absence.paths.count || absence.keys.count)
        LIST_ADD(&q->scratch, &q->absences, absence);
}

static void note_if_lacking(struct inquiry *q, struct trail *trail, struct str path)
{
    for (size_t i = 0; i < trail->lacking.count; i++)
        if (str_eq(trail->lacking.items[i], path))
            return;
    if (!tree_find(q->comparison->workspace->tree, path))
        LIST_ADD(&q->scratch, &trail->lacking, path);
}

static struct trail trail_to(struct inquiry *q, const struct graph *other, struct trail trail)
{
    const struct file *asset = graph_file_at(other, trail.asset);

    note_if_lacking(q, &trail, trail.asset);
    for (const struct file *s = asset ? asset->sidecars : NULL; s; s = s->next_sidecar)
        note_if_lacking(q, &trail, s->entry->path);
    if (trail.definer.len)
        note_if_lacking(q, &trail, trail.definer);
    return trail;
}

struct trail trail_in(struct inquiry *q, const struct absence *absence, const struct graph *other)
{
    for (size_t i = 0; i < absence->paths.count; i++) {
        const struct entry *entry = tree_find(other->tree, absence->paths.items[i]);

        if (entry && !tree_find(q->comparison->workspace->tree, entry->path))
            return trail_to(q, other, (struct trail){entry->path});
    }
    for (size_t i = 0; i < absence->keys.count; i++) {
        const struct symbol *symbol = graph_lookup(other, absence->keys.items[i]);

        if (symbol && symbol->asset)
            return trail_to(q, other,
                            (struct trail){symbol->asset->entry->path, symbol->file->entry->path,
                                           symbol->definition->key.space});
    }
    return (struct trail){0};
}

void tell_story(struct inquiry *q, struct absence *absence, struct str story, struct str help)
{
    struct result *result = absence->result;

    result->message = str_format(q->arena, "%.*s; %.*s", STR_ARG(result->message), STR_ARG(story));
    result->help = str_copy(q->arena, help);
    absence->is_explained = true;
}

struct str path_in_story(struct inquiry *q, const struct absence *absence, struct str path)
{
    return path_relative(&q->scratch, path, absence->result->project->root);
}

struct str it_or_path(struct inquiry *q, const struct absence *absence, struct str path)
{
    struct str quoted = str_format(&q->scratch, "'%s'", path_in_story(q, absence, path).ptr);

    return absence->result->finding->link && str_contains(absence->result->message, quoted)
               ? STR("it")
               : quoted;
}

struct str command_words(struct inquiry *q, const struct str *paths, size_t count)
{
    const struct comparison *c = q->comparison;
    struct buffer words = {0};

    for (size_t i = 0; i < count; i++) {
        struct str whole = path_join(&q->scratch, tree_location(c->workspace->tree), paths[i]);

        buffer_add(&words, i ? STR(" ") : STR(""));
        buffer_add(&words, git_path_word(&q->scratch, path_relative(&q->scratch, whole,
                                                                    c->run->working_folder)));
    }
    return buffer_finish(&words, &q->scratch);
}

void explain_results(struct comparison *c, result_list *results, struct arena *arena)
{
    struct inquiry q = {c, arena};

    for (size_t i = 0; i < results->count; i++) {
        struct result *result = &results->items[i];
        size_t project = 0;

        if (!result->finding || result->severity == SEVERITY_NOTE)
            continue;
        while (c->today.items[project]->graph != result->graph)
            project++;
        if (result->rule == RULE_OUT_OF_BOUNDS)
            explain_resize(&q, result, project);
        else
            add_absence(&q, result, project);
    }
    if (q.absences.count && c->workspace->work_tree)
        explain_by_disk(&q);
    explain_by_bases(&q);
    if (q.absences.count && c->run->options.blames)
        explain_by_history(&q);
    arena_free(&q.scratch);
}
