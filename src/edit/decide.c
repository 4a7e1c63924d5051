/* Whether a proposed repair is known to be right. */
#include "base/path.h"
#include "edit/likeness.h"
#include "edit/needs.h"
#include "edit/pairing.h"
#include "edit/sidecars.h"
#include "search/search.h"

struct decision decline(struct repairer *repairer, const char *format, ...)
{
    struct decision decision = {0};
    va_list arguments;

    va_start(arguments, format);
    decision.doubt = str_vformat(&repairer->arena, format, arguments);
    va_end(arguments);
    return decision;
}

void repairer_free(struct repairer *repairer)
{
    needs_free(repairer->needs);
    edit_free(&repairer->trial);
    arena_free(&repairer->arena);
}

typedef LIST(struct rivalry) rivalry_list;

/* A GUID that one file alone had in the base is settled by the check already. */
static void add_rivalries(struct arena *arena, const struct graph *graph, struct map *seen,
                          rivalry_list *rivalries)
{
    for (size_t i = 0; i < graph->findings.count; i++) {
        const struct finding *finding = &graph->findings.items[i];

        if (finding->rule != RULE_GUID_COLLISION || map_get(seen, finding->path))
            continue;
        const struct symbol *own = symbol_at(graph, finding->path, finding->span);
        const struct symbol *before =
            own && graph->base ? graph_lookup(graph->base, own->definition->key) : NULL;
        if (!own || (graph->base && !(before && before->next)))
            continue;
        struct rivalry rivalry = {written_name(own->definition)};
        for (const struct symbol *s = graph_lookup(graph, own->definition->key); s; s = s->next) {
            LIST_ADD(arena, &rivalry.paths, s->file->entry->path);
            if (s->file->scheme)
                map_add(arena, seen, s->file->entry->path);
        }
        LIST_ADD(arena, rivalries, rivalry);
    }
}

static struct str rival_key(struct arena *arena, struct str path, struct str id)
{
    return str_format(arena, "%.*s/%.*s", STR_ARG(path), STR_ARG(id));
}

/* From each file that shares a GUID, with that GUID, to the file that had it first. */
static struct map *find_originals(struct repairer *r)
{
    struct map *originals = ARENA_NEW(&r->arena, struct map);
    rivalry_list rivalries = {0};
    struct map seen = {0};

    for (size_t i = 0; i < r->analysis_count; i++)
        if (r->analyses[i])
            add_rivalries(&r->arena, r->analyses[i]->graph, &seen, &rivalries);
    history_find_originals(r->history, rivalries.items, rivalries.count);
    for (size_t i = 0; i < rivalries.count; i++) {
        struct rivalry *rivalry = &rivalries.items[i];

        for (size_t k = 0; rivalry->original.len && k < rivalry->paths.count; k++)
            *map_place(&r->arena, originals,
                       rival_key(&r->arena, rivalry->paths.items[k], rivalry->id)) =
                &rivalry->original;
    }
    return originals;
}

static struct repair repair_of_copy(struct repairer *r, const struct graph *graph,
                                    const struct finding *finding)
{
    const struct symbol *own = symbol_at(graph, finding->path, finding->span);

    if (!own || !own->asset)
        return (struct repair){REPAIR_NONE};
    if (!r->originals)
        r->originals = find_originals(r);
    const struct str *path =
        map_get(r->originals, rival_key(&r->arena, finding->path, written_name(own->definition)));
    const struct file *original = path ? graph_file_at(graph, *path) : NULL;
    if (!original || original == own->file || (original->scheme && !original->asset))
        return (struct repair){REPAIR_NONE};
    return (struct repair){REPAIR_KEY, finding->span};
}

/* Where a reference has an id and a path, the repair may be of either. */
static bool replaces_id_of_reference(const struct finding *finding)
{
    return finding->rule == RULE_STALE_REFERENCE && finding->link &&
           finding->link->reference->key.space->is_opaque &&
           spans_equal(finding->repair.span, finding->link->reference->span);
}

/* Text is edited in place, but a new image or sound with a new GUID may be a new asset. */
static bool may_be_another_asset(const struct graph *graph, const struct entry *asset)
{
    struct str old_path = renamed_from(graph->renames, asset->path);
    struct version old = {graph->base->tree, tree_find(graph->base->tree, old_path)};

    return asset->type != ENTRY_FOLDER &&
           (!str_eq(old_path, asset->path) || !may_name_files(asset->path)) &&
           compare_versions(old, (struct version){graph->tree, asset}) == LIKENESS_DIFFERENT;
}

static struct decision decide_changed_guid(struct repairer *r, const struct graph *graph,
                                           const struct finding *finding)
{
    const struct symbol *symbol = symbol_at(graph, finding->path, finding->span);

    if (!symbol || !symbol->asset)
        return (struct decision){0};
    if (may_be_another_asset(graph, symbol->asset->entry))
        return decline(r, "the content of '%s' has changed too, so it may be another asset",
                       symbol->asset->entry->name.ptr);
    struct str need = need_of_id(r, symbol);
    return need.len ? decline(r, "%s", need.ptr) : (struct decision){finding->repair};
}

static struct decision propose(struct repairer *r, const struct analysis *analysis,
                               const struct finding *finding)
{
    if (finding->rule == RULE_MISSING_META || finding->rule == RULE_ORPHAN_META)
        return decide_sidecar(r, analysis, finding);
    if (finding->rule == RULE_GUID_COLLISION && !finding->repair.type)
        return (struct decision){repair_of_copy(r, analysis->graph, finding)};
    if (finding->rule == RULE_GUID_CHANGED && finding->repair.type)
        return decide_changed_guid(r, analysis->graph, finding);
    if (finding->rule == RULE_MISSING_ASSET && !finding->repair.type)
        return decide_move(r, analysis->graph, finding);
    return (struct decision){finding->repair};
}

/* A file that differs from the new one only in case is the same file on Windows and macOS. */
static const struct entry *namesake_of_new_file(struct repairer *r, const struct finding *finding,
                                                const struct repair *repair)
{
    struct str source = repair_path(finding, repair);
    struct str path =
        repair->type == REPAIR_MOVE ? repair->text : str_concat(&r->arena, source, repair->text);
    struct entry_range namesakes =
        tree_namesakes(r->tree, tree_find(r->tree, path_folder(path)), path_name(path));

    for (size_t i = 0; i < namesakes.count; i++)
        if (!str_eq(namesakes.items[i]->path, source))
            return namesakes.items[i];
    return NULL;
}

struct decision decide_repair(struct repairer *r, const struct analysis *analysis,
                              const struct finding *finding)
{
    struct decision decision = propose(r, analysis, finding);
    enum repair_type type = decision.repair.type;
    bool changes_identity = type == REPAIR_SIDECAR || type == REPAIR_REMOVE || type == REPAIR_KEY ||
                            (type == REPAIR_MOVE && finding->rule != RULE_CASE_MISMATCH) ||
                            (type && replaces_id_of_reference(finding));
    struct checkout *checkout = r->history->checkout;

    if (changes_identity && checkout_failure(checkout))
        return decline(r, "only git can show what is right here, and it cannot be asked: %.*s",
                       STR_ARG(checkout_failure(checkout)->message));
    /* An editor's tree has only the files on disk. */
    struct str left_out = changes_identity ? checkout_left_out(checkout, STR("")) : STR("");
    if (left_out.len && !tree_find(r->tree, left_out))
        return decline(r, "a sparse checkout leaves out files that may matter here");
    const struct entry *namesake = type == REPAIR_MOVE || type == REPAIR_SIDECAR
                                       ? namesake_of_new_file(r, finding, &decision.repair)
                                       : NULL;
    if (namesake)
        return decline(r, "its sidecar would collide with '%s' where case is ignored",
                       namesake->name.ptr);
    return decision;
}
