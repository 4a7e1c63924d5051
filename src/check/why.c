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

void tell(struct inquiry *q, struct absence *absence, struct str story, struct str help)
{
    struct result *result = absence->result;

    result->message = str_format(q->arena, "%.*s; %.*s", STR_ARG(result->message), STR_ARG(story));
    result->help = str_copy(q->arena, help);
    absence->is_explained = true;
}

struct str named(struct inquiry *q, const struct absence *absence, struct str path)
{
    return path_relative(&q->scratch, path, absence->result->project->root);
}

struct str mention(struct inquiry *q, const struct absence *absence, struct str path)
{
    struct str quoted = str_format(&q->scratch, "'%s'", named(q, absence, path).ptr);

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

static struct str help_after_rename(struct inquiry *q, const struct absence *absence,
                                    const struct trail *trail, struct str new_path)
{
    const struct result *result = absence->result;

    if (result->rule == RULE_ORPHAN_META) {
        struct str suffix = str_skip(result->place.path, trail->asset.len);
        struct str paths[] = {result->place.path, str_concat(&q->scratch, new_path, suffix)};

        return str_format(&q->scratch, "move this file with it: git mv -f %s",
                          command_words(q, paths, COUNT_OF(paths)).ptr);
    }
    if (trail->space && trail->space->is_opaque)
        return str_format(&q->scratch, "give it its old %s back, by moving '%s' along with it",
                          trail->space->key_noun ? trail->space->key_noun : "id",
                          named(q, absence, trail->definer).ptr);
    if (str_starts(result->help, STR("did you mean")))
        return result->help;
    return STR("use the new name here, or move the file back; 'assetlint mv' moves a file and "
               "rewrites what refers to it");
}

/* The definer is still there, but no longer says what it did. */
static void tell_edit(struct inquiry *q, struct absence *absence, const struct trail *trail,
                      struct str base_id, struct str culprit)
{
    const char *definer = command_words(q, &trail->definer, 1).ptr;

    if (trail->space->duplicate_rule == RULE_GUID_COLLISION)
        tell(q, absence,
             str_format(&q->scratch, "%s gave '%s' another %s", culprit.ptr,
                        named(q, absence, trail->asset).ptr,
                        trail->space->key_noun ? trail->space->key_noun : "id"),
             str_format(&q->scratch, "put the old one back: git checkout %.*s -- %s",
                        STR_ARG(base_id), definer));
    else
        tell(q, absence,
             str_format(&q->scratch, "%s took it out of '%s'", culprit.ptr,
                        named(q, absence, trail->definer).ptr),
             str_format(&q->scratch,
                        "put it back, or change this too; to see what went: git diff %.*s -- %s",
                        STR_ARG(base_id), definer));
}

static bool is_edited(const struct inquiry *q, struct tree *base, struct str path)
{
    struct tree *today = q->comparison->workspace->tree;

    return tree_stamp(base, tree_find(base, path)) != tree_stamp(today, tree_find(today, path));
}

void explain_by_base(struct inquiry *q, struct absence *absence, const struct base *base,
                     const struct analysis *then, struct str culprit)
{
    struct trail trail = then ? trail_in(q, absence, then->graph) : (struct trail){0};
    struct str id = str_slice(base->id, 0, SHORT_ID);
    struct str new_path = renamed_to(&base->renames, trail.asset);

    if (!trail.asset.len)
        return;
    /* Git pairs a deleted sidecar with any new one, so that is no rename. */
    if (!str_eq(new_path, trail.asset) && absence->result->rule != RULE_MISSING_META)
        tell(q, absence,
             str_format(&q->scratch, "%s renamed %s to '%s'", culprit.ptr,
                        mention(q, absence, trail.asset).ptr, named(q, absence, new_path).ptr),
             help_after_rename(q, absence, &trail, new_path));
    else if (trail.lacking.count)
        tell(q, absence,
             str_format(&q->scratch, "%s deleted %s", culprit.ptr,
                        mention(q, absence, trail.lacking.items[0]).ptr),
             str_format(
                 &q->scratch, "%s, or restore it: git checkout %.*s -- %s",
                 absence->result->finding->link ? "remove what refers to it" : "delete this too",
                 STR_ARG(id), command_words(q, trail.lacking.items, trail.lacking.count).ptr));
    else if (is_edited(q, base->tree, trail.definer))
        tell_edit(q, absence, &trail, id, culprit);
}

static void explain_by_bases(struct inquiry *q)
{
    const struct comparison *c = q->comparison;

    for (size_t i = 0; i < q->absences.count; i++) {
        struct absence *absence = &q->absences.items[i];

        for (size_t k = 0; k < c->workspace->bases.count && !absence->is_explained; k++)
            explain_by_base(q, absence, &c->workspace->bases.items[k],
                            c->before[k].items[absence->project],
                            c->workspace->bases.count > 1 ? STR("this merge") : STR("this change"));
    }
}

static void explain_resize(struct inquiry *q, struct result *result, size_t project)
{
    const struct comparison *c = q->comparison;
    const struct file *image = result->finding->link ? result->finding->link->to : NULL;
    const struct analysis *then = c->workspace->bases.count ? c->before[0].items[project] : NULL;
    const struct file *old = image && then ? graph_file_at(then->graph, image->entry->path) : NULL;

    if (!old || !old->probe || !image->probe)
        return;
    struct media was = old->probe->media;
    if (was.width > image->probe->media.width || was.height > image->probe->media.height)
        result->message = str_format(q->arena, "%.*s; this change shrank it from %u x %u",
                                     STR_ARG(result->message), was.width, was.height);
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
