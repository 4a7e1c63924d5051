/* "This change deleted it": what a base had, and today lacks. */
#include "base/nearest.h"
#include "check/why.h"

static const char *key_noun_of(const struct space *space)
{
    return space->key_noun ? space->key_noun : "id";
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
                          key_noun_of(trail->space), path_in_story(q, absence, trail->definer).ptr);
    if (name_meant(result->help).len)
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
        tell_story(q, absence,
                   str_format(&q->scratch, "%s gave '%s' another %s", culprit.ptr,
                              path_in_story(q, absence, trail->asset).ptr,
                              key_noun_of(trail->space)),
                   str_format(&q->scratch, "put the old one back: git checkout %.*s -- %s",
                              STR_ARG(base_id), definer));
    else
        tell_story(
            q, absence,
            str_format(&q->scratch, "%s took it out of '%s'", culprit.ptr,
                       path_in_story(q, absence, trail->definer).ptr),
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
        tell_story(q, absence,
                   str_format(&q->scratch, "%s renamed %s to '%s'", culprit.ptr,
                              it_or_path(q, absence, trail.asset).ptr,
                              path_in_story(q, absence, new_path).ptr),
                   help_after_rename(q, absence, &trail, new_path));
    else if (trail.lacking.count)
        tell_story(q, absence,
                   str_format(&q->scratch, "%s deleted %s", culprit.ptr,
                              it_or_path(q, absence, trail.lacking.items[0]).ptr),
                   str_format(&q->scratch, "%s, or restore it: git checkout %.*s -- %s",
                              absence->result->finding->link ? "remove what refers to it"
                                                             : "delete this too",
                              STR_ARG(id),
                              command_words(q, trail.lacking.items, trail.lacking.count).ptr));
    else if (is_edited(q, base->tree, trail.definer))
        tell_edit(q, absence, &trail, id, culprit);
}

void explain_by_bases(struct inquiry *q)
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

void explain_resize(struct inquiry *q, struct result *result, size_t project)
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
