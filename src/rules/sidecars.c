/* Assets and sidecars that have lost each other. */
#include "base/path.h"
#include "rules/table.h"
#include "tree/gitignore.h"

/* The orphans with one file name, and the assets that lack a sidecar of that name. */
struct namesakes {
    const struct file *orphan, *bare;
    size_t orphan_count, bare_count;
};

struct sidecar_check {
    struct graph *graph;
    struct map by_name;
    struct map wanted; /* the keys that references ask for in vain */
    struct gitignore gitignore;
};

static struct str asset_path_of(const struct file *sidecar)
{
    struct str path = sidecar->entry->path;

    return str_slice(path, 0, path.len - sidecar->scheme->suffix.len);
}

static struct namesakes *namesakes_of(struct sidecar_check *s, struct str sidecar_name)
{
    void **place = map_place(&s->graph->arena, &s->by_name, sidecar_name);

    if (!*place)
        *place = ARENA_NEW(&s->graph->arena, struct namesakes);
    return *place;
}

static struct str sidecar_name_of(struct graph *graph, const struct missing_sidecar *missing)
{
    return str_concat(&graph->arena, missing->asset->entry->name, missing->scheme->suffix);
}

/* One sidecar has lost its asset, and one asset of that name its sidecar. */
static struct repair reunion(struct graph *graph, const struct namesakes *n)
{
    if (n->orphan_count != 1 || n->bare_count != 1)
        return (struct repair){REPAIR_NONE};
    return (struct repair){
        REPAIR_MOVE, .path = n->orphan->entry->path,
        .text = str_concat(&graph->arena, n->bare->entry->path, n->orphan->scheme->suffix)};
}

static void gather_wanted_keys(struct sidecar_check *s)
{
    struct graph *graph = s->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->scheme && !file->asset)
            continue;
        for (const struct link *link = file->links; link; link = next_link(link)) {
            if (!link->reference || (link->state == LINK_FOUND && !link->fallback))
                continue;
            map_add(&graph->arena, &s->wanted, link->reference->key.text);
            for (const struct fallback *key = link->reference->fallback; key; key = key->next)
                map_add(&graph->arena, &s->wanted, key->key.text);
        }
    }
}

/* An asset that git ignores may well be on a teammate's disk. */
static bool is_needed(struct sidecar_check *s, const struct file *orphan)
{
    struct str asset = asset_path_of(orphan);

    for (const struct reading *reading = orphan->readings; reading; reading = reading->next)
        for (size_t i = 0; reading->facts && i < reading->facts->definition_count; i++)
            if (map_get(&s->wanted, reading->facts->definitions[i].key.text))
                return true;
    return map_get(&s->wanted, asset) || gitignore_excludes(&s->gitignore, asset, false) ||
           gitignore_excludes(&s->gitignore, asset, true) || tree_find(s->graph->tree, asset);
}

static void report_orphan(struct sidecar_check *s, const struct file *sidecar)
{
    struct str name = path_name(asset_path_of(sidecar));
    const struct namesakes *namesakes = namesakes_of(s, sidecar->entry->name);
    struct finding finding = {
        .rule = RULE_ORPHAN_META,
        .severity = sidecar->scheme->orphan,
        .path = sidecar->entry->path,
        .target = name,
        .message = str_format(&s->graph->arena, "'%.*s' is gone, but its %.*s file is still here",
                              STR_ARG(name), STR_ARG(sidecar->scheme->suffix)),
        .help = str_from(sidecar->scheme->orphan_help),
        .repair = reunion(s->graph, namesakes),
    };

    if (!namesakes->bare_count && !is_needed(s, sidecar))
        finding.repair.type = REPAIR_REMOVE;
    graph_report(s->graph, &finding);
}

static void check_spelling(struct graph *graph, const struct file *sidecar)
{
    struct str asset = sidecar->asset->entry->name;
    struct str suffix = sidecar->scheme->suffix;
    struct str name = sidecar->entry->name;

    if (str_take_suffix(&name, suffix) && str_eq(name, asset))
        return;
    graph_report(
        graph, &(struct finding){
                   .rule = RULE_CASE_MISMATCH,
                   .severity = sidecar->scheme->wrong_case,
                   .path = sidecar->entry->path,
                   .target = asset,
                   .message = str_format(&graph->arena,
                                         "'%.*s' belongs to '%.*s' only where case is ignored",
                                         STR_ARG(sidecar->entry->name), STR_ARG(asset)),
                   .help = str_format(&graph->arena, "rename it to '%.*s%.*s'", STR_ARG(asset),
                                      STR_ARG(suffix)),
                   .repair = {REPAIR_MOVE, .text = str_concat(&graph->arena,
                                                              sidecar->asset->entry->path, suffix)},
               });
}

static void report_missing(struct sidecar_check *s, const struct missing_sidecar *missing)
{
    struct graph *graph = s->graph;
    const struct entry *asset = missing->asset->entry;
    struct str suffix = missing->scheme->suffix;
    struct str name = sidecar_name_of(graph, missing);
    const struct namesakes *namesakes = namesakes_of(s, name);
    const struct file *left_behind = namesakes->orphan;
    struct str path = str_concat(&graph->arena, asset->path, suffix);
    struct finding finding = {
        .rule = RULE_MISSING_META,
        .severity = missing->scheme->missing,
        .path = asset->path,
        .target = name,
        .message = str_format(&graph->arena, "%s'%.*s' has no %.*s file",
                              asset->type == ENTRY_FOLDER ? "the folder " : "",
                              STR_ARG(asset->name), STR_ARG(suffix)),
        .help = str_from(missing->scheme->missing_help),
    };

    if (graph_is_generated(graph, path))
        return;
    if (left_behind) {
        finding.help = str_format(&graph->arena,
                                  "it seems to have been moved without '%.*s': move that beside it",
                                  STR_ARG(graph_show_path(graph, left_behind->entry->path)));
        finding_relate(&graph->arena, &finding,
                       (struct related){left_behind->entry->path, WHOLE_FILE, STR("left behind")});
        finding.repair = reunion(graph, namesakes);
    } else if (missing->scheme->compose || graph_file_at(graph->base, path)) {
        finding.repair = (struct repair){REPAIR_SIDECAR, .text = suffix};
    }
    graph_report(graph, &finding);
}

static void check_sidecars(struct graph *graph)
{
    struct sidecar_check s = {graph, .gitignore = {&graph->arena, graph->tree}};
    LIST(const struct file *) orphans = {0};

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!file->scheme)
            continue;
        if (file->asset) {
            check_spelling(graph, file);
        } else if (!graph_is_generated(graph, asset_path_of(file))) {
            struct namesakes *namesakes = namesakes_of(&s, file->entry->name);

            namesakes->orphan = file;
            namesakes->orphan_count++;
            LIST_ADD(&graph->arena, &orphans, file);
        }
    }
    for (size_t i = 0; i < graph->missing_sidecars.count; i++) {
        const struct missing_sidecar *missing = &graph->missing_sidecars.items[i];
        struct namesakes *namesakes = namesakes_of(&s, sidecar_name_of(graph, missing));

        namesakes->bare = missing->asset;
        namesakes->bare_count++;
    }
    if (orphans.count)
        gather_wanted_keys(&s);
    for (size_t i = 0; i < orphans.count; i++)
        report_orphan(&s, orphans.items[i]);
    for (size_t i = 0; i < graph->missing_sidecars.count; i++)
        report_missing(&s, &graph->missing_sidecars.items[i]);
}

const struct rule_row missing_meta_rule = {
    .name = "missing-meta",
    .severity = SEVERITY_ERROR,
    .summary = "an asset has no sidecar, such as a .meta or .import file",
    .why = "A sidecar is the file beside an asset that holds its identity and import settings. "
           "This one was never made, was not committed, or stayed behind when the asset moved.",
    .repair = "restore the sidecar, or have the engine's tools make one, and commit it "
              "with the asset",
    .example = "In a Unity project, a file was committed without its .meta file.",
    .example_files = "  Assets/credits.txt\n"
                     "+ Assets/credits.txt.meta\n"
                     "+     fileFormatVersion: 2\n"
                     "+     guid: 5f1c0e7a9b2d4c68a3e1d7b04c9f2e86\n",
    .check = check_sidecars,
};

const struct rule_row orphan_meta_rule = {
    .name = "orphan-meta",
    .severity = SEVERITY_ERROR,
    .summary = "a sidecar, such as a .meta or .import file, has no asset",
    .why = "The asset was moved, deleted or never committed, and its sidecar stayed.",
    .repair = "restore the asset, or delete the sidecar",
    .example = "In a Unity project, credits.txt was deleted outside the editor.",
    .example_files = "- Assets/credits.txt.meta\n"
                     "-     fileFormatVersion: 2\n"
                     "-     guid: 5f1c0e7a9b2d4c68a3e1d7b04c9f2e86\n",
    .check = check_sidecars,
};
