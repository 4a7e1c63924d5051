/* What to do about a missing or an orphaned sidecar, once the project's pairs are known. */
#include "base/path.h"
#include "edit/needs.h"
#include "edit/pairing.h"
#include "edit/settings.h"
#include "edit/sidecars.h"
#include "syntax/markers.h"
#include "tree/content.h"

static struct decision reunite(const struct lost *lost)
{
    return (struct decision){
        {REPAIR_MOVE, .text = lost->heir->sidecar_path, .path = lost->orphan->entry->path}};
}

static struct decision restore(struct pairing *p, const struct bare *bare, struct version sidecar)
{
    struct repairer *r = p->repairer;
    struct buffer buffer = {0};
    struct loaded loaded = content_load(sidecar.tree, sidecar.entry, LARGEST_TEXT, &buffer);
    struct str bytes = str_copy(&r->arena, loaded.bytes);

    buffer_free(&buffer);
    if (history_is_unmerged(r->history, bare->sidecar_path))
        return decline(r, "its sidecar is part of a merge that is not resolved");
    if (loaded.problem || loaded.is_too_large || is_lfs_pointer(bytes))
        return decline(r, "git has its sidecar, but cannot give it here");
    if (r->is_only_round && holds_known_guid(p->analysis->graph, bytes))
        return decline(r, "its old GUID may have been taken");
    return (struct decision){{REPAIR_SIDECAR, .old = bytes, .text = bare->missing->scheme->suffix},
                             .missing = bare->missing};
}

static struct decision decide_bare(struct pairing *p, const struct bare *bare,
                                   const struct finding *finding)
{
    struct repairer *r = p->repairer;
    const struct missing_sidecar *missing = bare->missing;
    struct str asset = missing->asset->entry->path;

    if (bare->own.entry)
        return restore(p, bare, bare->own);
    if (bare->was)
        return bare->was->orphan ? reunite(bare->was) : restore(p, bare, bare->was->sidecar);
    if (bare->doubt.len)
        return (struct decision){.doubt = bare->doubt};
    /* Only the other sidecars tell whether one can be copied, and no check reads them for that. */
    if (missing->scheme->compose
            ? finding->repair.type != REPAIR_SIDECAR
            : !compose_sidecar(&r->arena, p->analysis, missing, &(struct entropy){{1}}).len)
        return (struct decision){0};
    if (history_is_shallow(r->history, asset) && history_committed(r->history, asset).entry &&
        !map_get(r->ignored, bare->sidecar_path))
        return decline(r, "this shallow clone lacks commits that may have its sidecar");
    return (struct decision){{REPAIR_SIDECAR, .text = missing->scheme->suffix}, .missing = missing};
}

/* Settings that another asset has too can be had again from there. */
static bool has_twin(struct pairing *p, const struct file *orphan)
{
    const struct graph *graph = p->analysis->graph;
    bool is_gathered = p->settings.count;

    for (size_t i = 0; !is_gathered && i < graph->files.count; i++)
        if (graph->files.items[i]->asset)
            index_add(&p->repairer->arena, &p->settings,
                      hash_settings(graph, graph->files.items[i]));
    return index_has(&p->settings, hash_settings(graph, orphan));
}

static struct decision decide_orphan(struct pairing *p, const struct lost *lost,
                                     const struct finding *finding)
{
    struct repairer *r = p->repairer;

    if (lost->heir)
        return reunite(lost);
    if (finding->repair.type != REPAIR_REMOVE)
        return (struct decision){0};
    const struct git_ignore_rule *rule = rule_that_hides(r, lost);
    if (rule)
        return decline(r, "git ignores its asset (%.*s:%.*s), which may be on another disk",
                       STR_ARG(rule->file), STR_ARG(rule->line));
    if (lost->orphan->unread)
        return decline(r, "it could not be read, so nothing shows that its GUID is unused");
    struct str need = need_of_orphan(r, p->analysis->graph, lost->orphan);
    if (need.len)
        return decline(r, "%s", need.ptr);
    if (has_uncommitted_settings(p, lost->orphan) &&
        (map_get(&p->bare_extensions, path_extension(lost->path)) || !has_twin(p, lost->orphan)))
        return decline(r, "it holds settings that no commit has; delete it if they can go");
    return (struct decision){finding->repair};
}

struct decision decide_sidecar(struct repairer *r, const struct analysis *analysis,
                               const struct finding *finding)
{
    struct pairing *p = pairing_of(r, analysis);

    if (finding->rule == RULE_ORPHAN_META) {
        const struct lost *lost = map_get(&p->lost_by_sidecar, finding->path);

        return lost ? decide_orphan(p, lost, finding) : (struct decision){0};
    }
    const struct bare *bare = map_get(
        &p->bare_by_sidecar, path_join(&r->arena, path_folder(finding->path), finding->target));
    return bare ? decide_bare(p, bare, finding) : (struct decision){0};
}
