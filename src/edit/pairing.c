#include "edit/pairing.h"

#include "base/path.h"
#include "base/unicode.h"
#include "edit/likeness.h"
#include "edit/settings.h"
#include "edit/sidecars.h"
#include "os/below.h"

/* A copy or a checkout writes an asset and its sidecar within this many seconds of each other. */
enum {
    WRITTEN_TOGETHER = 60
};

/* Lost and bare assets that have something in common. */
struct group {
    struct lost *lost; /* the last one */
    size_t lost_count, bare_count;
};

static bool is_orphan(const struct graph *graph, const struct file *file)
{
    return file->scheme && !file->asset && !graph_is_generated(graph, asset_path_of(file));
}

static struct str sidecar_path_of(struct arena *arena, const struct missing_sidecar *missing)
{
    return str_concat(arena, missing->asset->entry->path, missing->scheme->suffix);
}

/* Git is asked about a name inside the path, since a rule may be for folders alone. */
static struct str inside(struct arena *arena, struct str path)
{
    return str_concat(arena, path, STR("/-"));
}

static struct map ask_what_is_ignored(struct repairer *r)
{
    str_list paths = {0};

    for (size_t i = 0; i < r->analysis_count; i++) {
        const struct graph *graph = r->analyses[i] ? r->analyses[i]->graph : NULL;

        for (size_t k = 0; graph && k < graph->files.count; k++) {
            const struct file *file = graph->files.items[k];

            if (!is_orphan(graph, file) || tree_find(r->tree, asset_path_of(file)))
                continue;
            LIST_ADD(&r->arena, &paths, file->entry->path);
            LIST_ADD(&r->arena, &paths, asset_path_of(file));
            LIST_ADD(&r->arena, &paths, inside(&r->arena, asset_path_of(file)));
        }
        for (size_t k = 0; graph && k < graph->missing_sidecars.count; k++)
            LIST_ADD(&r->arena, &paths,
                     sidecar_path_of(&r->arena, &graph->missing_sidecars.items[k]));
    }
    return checkout_ignored(r->history->checkout, &paths);
}

const struct git_ignore_rule *rule_that_hides(struct repairer *r, const struct lost *lost)
{
    const struct map *ignored = r->ignored;
    const struct git_ignore_rule *rule = map_get(ignored, lost->path);

    if (!lost->orphan || history_tracked(r->history, lost->path).entry ||
        (map_get(ignored, lost->orphan->entry->path) &&
         !history_tracked(r->history, lost->orphan->entry->path).entry))
        return NULL;
    return rule ? rule : map_get(ignored, inside(&r->arena, lost->path));
}

static bool is_really_gone(struct repairer *r, const struct lost *lost)
{
    return !tree_find(r->tree, lost->path) && !rule_that_hides(r, lost);
}

static struct version on_disk(const struct pairing *p, const struct bare *bare)
{
    return (struct version){p->repairer->tree, bare->missing->asset->entry};
}

/* If the asset was once deleted too, today's may be another file that was given the same name. */
static void find_own_sidecar(struct pairing *p, struct bare *bare)
{
    struct file_history *history = p->repairer->history;
    struct str asset = bare->missing->asset->entry->path;

    bare->own = history_tracked(history, bare->sidecar_path);
    /* An ignored sidecar was taken out of git on purpose. */
    if (bare->own.entry || map_get(p->repairer->ignored, bare->sidecar_path))
        return;
    bare->own = history_deleted(history, bare->sidecar_path);
    struct version former = history_deleted(history, asset);
    if (!bare->own.entry || !former.entry)
        return;
    bool is_committed = history_committed(history, asset).entry;
    enum likeness likeness = compare_versions(former, on_disk(p, bare));
    /* Git records no folders, so there `former` only shows that some file in it was deleted. */
    if (likeness == LIKENESS_SAME || (is_committed && former.entry->type == ENTRY_FOLDER))
        return;
    bare->own = (struct version){0};
    if (is_committed || likeness == LIKENESS_UNKNOWN)
        bare->doubt = STR("git has an old sidecar for this path, but it may be that of an earlier "
                          "file, which was deleted");
}

static void gather_bare(struct pairing *p)
{
    struct arena *arena = &p->repairer->arena;
    const struct graph *graph = p->analysis->graph;

    for (size_t i = 0; i < graph->missing_sidecars.count; i++) {
        struct bare bare = {&graph->missing_sidecars.items[i]};

        bare.sidecar_path = sidecar_path_of(arena, bare.missing);
        find_own_sidecar(p, &bare);
        LIST_ADD(arena, &p->bare, bare);
    }
}

static void gather_orphans(struct pairing *p)
{
    struct file_history *history = p->repairer->history;
    const struct graph *graph = p->analysis->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!is_orphan(graph, file))
            continue;
        struct lost lost = {asset_path_of(file), file->scheme->suffix, .orphan = file};
        if (p->bare.count)
            lost.version = history_tracked(history, lost.path);
        if (p->bare.count && !lost.version.entry)
            lost.version = history_deleted(history, lost.path);
        LIST_ADD(&p->repairer->arena, &p->lost, lost);
    }
}

struct old_project {
    struct pairing *pairing;
    struct version root;
    struct str suffix;
};

static bool add_if_vanished(void *context, const struct entry *sidecar)
{
    const struct old_project *old = context;
    struct pairing *p = old->pairing;
    struct repairer *r = p->repairer;
    struct str name = sidecar->name;
    const struct entry *asset = str_take_suffix(&name, old->suffix)
                                    ? tree_child(old->root.tree, sidecar->parent, name)
                                    : NULL;

    if (!asset)
        return true;
    struct str path = path_join(&r->arena, p->analysis->graph->root->path,
                                path_below(asset->path, old->root.entry->path));
    if (!tree_find(r->tree, path) && !tree_find(r->tree, str_concat(&r->arena, path, old->suffix)))
        LIST_ADD(
            &r->arena, &p->lost,
            (struct lost){path, old->suffix, {old->root.tree, asset}, {old->root.tree, sidecar}});
    return true;
}

/* The assets that have gone with their sidecars since the base, or else since HEAD. */
static void gather_vanished(struct pairing *p)
{
    const struct graph *graph = p->analysis->graph;
    struct old_project old = {p};
    struct map suffixes = {0};

    for (size_t i = 0; i < p->bare.count; i++) {
        old.suffix = p->bare.items[i].missing->scheme->suffix;
        if (p->bare.items[i].own.entry || !map_add(&p->repairer->arena, &suffixes, old.suffix))
            continue;
        old.root = graph->base ? (struct version){graph->base->tree, graph->base->root}
                               : history_committed(p->repairer->history, graph->root->path);
        if (old.root.entry)
            tree_walk(old.root.tree, old.root.entry, add_if_vanished, &old);
    }
}

/* What lost and bare assets are grouped by. It is 0 for one that is in no group. */
typedef uint64_t grouping(struct str path, uint64_t content);

static uint64_t by_content_and_name(struct str path, uint64_t content)
{
    return content ? str_hash(path_name(path), content) : 0;
}

static uint64_t by_content(struct str path, uint64_t content)
{
    return content ? str_hash(path_extension(path), content) : 0;
}

static uint64_t by_folded_path(struct str path, uint64_t content)
{
    struct arena scratch = {0};
    uint64_t hash = str_hash(text_fold(&scratch, path), 0);

    (void)content;
    arena_free(&scratch);
    return hash;
}

static uint64_t by_name(struct str path, uint64_t content)
{
    (void)content;
    return str_hash(path_name(path), 0);
}

static struct group *group_at(struct arena *arena, struct index *groups, uint64_t key,
                              struct str suffix)
{
    void **place = index_place(arena, groups, str_hash(suffix, key), NULL, NULL);

    if (!*place)
        *place = ARENA_NEW(arena, struct group);
    return *place;
}

/* Gives the group of each bare asset that has no sidecar in sight yet, and null for the others. */
static struct group **form_groups(struct pairing *p, grouping *key_of, bool only_orphans)
{
    struct arena *arena = &p->repairer->arena;
    struct group **result = ARENA_ARRAY(arena, struct group *, p->bare.count);
    struct index groups = {0};

    for (size_t i = 0; i < p->lost.count; i++) {
        struct lost *lost = &p->lost.items[i];
        uint64_t key = key_of(lost->path, lost->content);

        if (!key || lost->heir || (only_orphans && !lost->orphan))
            continue;
        struct group *group = group_at(arena, &groups, key, lost->suffix);
        group->lost = lost;
        group->lost_count++;
    }
    for (size_t i = 0; i < p->bare.count; i++) {
        const struct bare *bare = &p->bare.items[i];
        uint64_t key = key_of(bare->missing->asset->entry->path, bare->content);

        if (!key || bare->own.entry || bare->was)
            continue;
        result[i] = group_at(arena, &groups, key, bare->missing->scheme->suffix);
        result[i]->bare_count++;
    }
    return result;
}

static void pair(struct bare *bare, struct lost *lost)
{
    bare->was = lost;
    lost->heir = bare;
}

static struct str doubt_among_several(struct pairing *p, const struct group *group)
{
    return str_format(&p->repairer->arena,
                      "it may be '%.*s' under a new name, but several files fit",
                      STR_ARG(group->lost->path));
}

static void pair_by_content(struct pairing *p, grouping *key_of)
{
    struct group **groups = form_groups(p, key_of, false);

    for (size_t i = 0; i < p->bare.count; i++) {
        if (!groups[i] || !groups[i]->lost_count)
            continue;
        if (groups[i]->lost_count == 1 && groups[i]->bare_count == 1)
            pair(&p->bare.items[i], groups[i]->lost);
        else
            p->bare.items[i].doubt = doubt_among_several(p, groups[i]);
    }
}

/* A move keeps a file's time, and an asset is there before its sidecar is written. */
static bool is_newer_than_orphan(struct repairer *r, const struct entry *asset,
                                 const struct file *orphan)
{
    struct str top = tree_location(r->tree);
    int64_t asset_time;
    int64_t orphan_time;

    return os_modified_time(path_join(&r->arena, top, asset->path).ptr, &asset_time) ||
           os_modified_time(path_join(&r->arena, top, orphan->entry->path).ptr, &orphan_time) ||
           asset_time > orphan_time + WRITTEN_TOGETHER;
}

/* Why a bare asset may not be the lost one whose name it has; null if all speaks for it. */
static const char *difference_of_namesakes(struct pairing *p, const struct bare *bare,
                                           const struct lost *lost)
{
    struct version asset = on_disk(p, bare);
    enum likeness likeness = compare_versions(lost->version, asset);

    if (!is_really_gone(p->repairer, lost))
        return "that one is only hidden here";
    if (likeness == LIKENESS_DIFFERENT)
        return "git shows that its content differs";
    if (likeness == LIKENESS_UNKNOWN && lost->version.entry && hash_content(asset).hash)
        return "git cannot give the content to compare";
    if (likeness == LIKENESS_UNKNOWN && asset.entry->type != ENTRY_FOLDER &&
        is_newer_than_orphan(p->repairer, asset.entry, lost->orphan))
        return "it is newer than that one's sidecar";
    return NULL;
}

/* In folders that differ only in case, the two are a pair already on Windows and macOS. */
static void pair_across_twin_folders(struct pairing *p)
{
    struct group **groups = form_groups(p, by_folded_path, true);

    for (size_t i = 0; i < p->bare.count; i++)
        if (groups[i] && groups[i]->lost_count == 1 && groups[i]->bare_count == 1)
            pair(&p->bare.items[i], groups[i]->lost);
}

static void pair_by_name(struct pairing *p)
{
    struct group **groups = form_groups(p, by_name, true);

    for (size_t i = 0; i < p->bare.count; i++) {
        struct bare *bare = &p->bare.items[i];

        if (!groups[i] || !groups[i]->lost_count)
            continue;
        struct lost *lost = groups[i]->lost;
        bool is_unique = groups[i]->lost_count == 1 && groups[i]->bare_count == 1;
        const char *difference =
            is_unique ? difference_of_namesakes(p, bare, lost) : "several files fit";
        if (difference)
            bare->doubt = str_format(&p->repairer->arena, "it may be '%.*s' in a new place, but %s",
                                     STR_ARG(lost->path), difference);
        else
            pair(bare, lost);
    }
}

static bool is_committed(struct repairer *r, const struct file *sidecar)
{
    return compare_versions(history_committed(r->history, sidecar->entry->path),
                            (struct version){r->tree, sidecar->entry}) == LIKENESS_SAME;
}

bool has_uncommitted_settings(const struct pairing *p, const struct file *orphan)
{
    return has_own_settings(p->analysis, orphan) && !is_committed(p->repairer, orphan);
}

/* A new sidecar would put default settings in place of those that an orphan may hold for it. */
static void hold_back_possible_heirs(struct pairing *p)
{
    struct arena *arena = &p->repairer->arena;
    struct map by_extension = {0};

    for (size_t i = 0; i < p->lost.count; i++) {
        const struct lost *lost = &p->lost.items[i];

        if (lost->orphan && !lost->heir && !lost->content && is_really_gone(p->repairer, lost) &&
            has_uncommitted_settings(p, lost->orphan))
            *map_place(arena, &by_extension, path_extension(lost->path)) = &p->lost.items[i];
    }
    for (size_t i = 0; i < p->bare.count; i++) {
        struct bare *bare = &p->bare.items[i];
        struct str extension = path_extension(bare->missing->asset->entry->name);
        const struct lost *lost = map_get(&by_extension, extension);

        if (bare->own.entry || bare->was)
            continue;
        map_add(arena, &p->bare_extensions, extension);
        if (lost && !bare->doubt.len)
            bare->doubt =
                str_format(arena, "it may be '%.*s' under a new name: if so, move '%s' to it",
                           STR_ARG(lost->path), lost->orphan->entry->name.ptr);
    }
}

static void hash_contents(struct pairing *p)
{
    bool has_any = false;

    for (size_t i = 0; i < p->lost.count; i++) {
        struct lost *lost = &p->lost.items[i];

        if (lost->version.entry && is_really_gone(p->repairer, lost))
            lost->content = hash_content(lost->version).hash;
        has_any |= lost->content != 0;
    }
    for (size_t i = 0; i < p->bare.count && has_any; i++)
        if (!p->bare.items[i].own.entry)
            p->bare.items[i].content = hash_content(on_disk(p, &p->bare.items[i])).hash;
}

static void find_pairs(struct pairing *p)
{
    struct arena *arena = &p->repairer->arena;

    gather_bare(p);
    gather_orphans(p);
    gather_vanished(p);
    if (p->bare.count) {
        hash_contents(p);
        pair_across_twin_folders(p);
        pair_by_content(p, by_content_and_name);
        pair_by_content(p, by_content);
        pair_by_name(p);
        hold_back_possible_heirs(p);
    }
    for (size_t i = 0; i < p->bare.count; i++)
        *map_place(arena, &p->bare_by_sidecar, p->bare.items[i].sidecar_path) = &p->bare.items[i];
    for (size_t i = 0; i < p->lost.count; i++)
        if (p->lost.items[i].orphan)
            *map_place(arena, &p->lost_by_sidecar, p->lost.items[i].orphan->entry->path) =
                &p->lost.items[i];
}

struct pairing *pairing_of(struct repairer *r, const struct analysis *analysis)
{
    if (!r->ignored) {
        r->ignored = ARENA_NEW(&r->arena, struct map);
        *r->ignored = ask_what_is_ignored(r);
    }
    void **place = index_place(&r->arena, &r->pairings, hash_pointer(analysis), NULL, NULL);
    if (*place)
        return *place;
    struct pairing *p = *place = ARENA_NEW(&r->arena, struct pairing);
    *p = (struct pairing){r, analysis};
    find_pairs(p);
    return p;
}
