/* Fits the shared rules' findings to what the editor does about each. */
#include "base/path.h"
#include "engines/unity/document.h"

struct dependents {
    size_t count;
    const struct link *first[MOST_RELATED];
};

void unity_blame(const struct pass *pass, struct str path, const struct link *link)
{
    const struct unity_settings *settings = pass->settings;
    void **place = map_place(&pass->graph->arena, settings->dependents, path);

    if (!*place)
        *place = ARENA_NEW(&pass->graph->arena, struct dependents);
    struct dependents *dependents = *place;
    if (dependents->count < MOST_RELATED)
        dependents->first[dependents->count] = link;
    dependents->count++;
}

static void list_dependents(const struct pass *pass, struct finding *finding)
{
    const struct unity_settings *settings = pass->settings;
    const struct dependents *dependents = map_get(settings->dependents, finding->path);
    struct arena *arena = &pass->graph->arena;

    if (!dependents)
        return;
    finding->message =
        str_format(arena, "%.*s, and %zu reference%s on it", STR_ARG(finding->message),
                   dependents->count, dependents->count == 1 ? " depends" : "s depend");
    for (size_t i = 0; i < dependents->count && i < MOST_RELATED; i++) {
        const struct link *link = dependents->first[i];
        struct str label = unity_label(pass, link);

        finding_relate(arena, finding,
                       (struct related){link->from->entry->path, link->reference->span,
                                        label.len ? label : STR("refers to it")});
    }
}

/* The team keeps the file out of git on purpose, which no repair should undo. */
static void excuse_ignored(struct finding *finding, const char *help)
{
    finding->severity = SEVERITY_WARNING;
    finding->cause = STR("ignored");
    finding->help = str_from(help);
    finding->repair = (struct repair){REPAIR_NONE};
}

/* A folder that came without any .meta files is one mistake. */
static struct str outermost_without_meta(const struct graph *graph, const struct file *asset)
{
    for (;;) {
        const struct file *above = graph_find_file(graph, asset->entry->parent);

        if (!above || above->sidecars || !above->is_content)
            return asset->entry->path;
        asset = above;
    }
}

static void review_missing(const struct pass *pass, struct finding *finding)
{
    const struct unity_settings *settings = pass->settings;
    struct graph *graph = pass->graph;
    struct str meta = str_concat(&graph->arena, finding->path, UNITY_META);
    struct str in_project = path_below(finding->path, settings->root);

    if (gitignore_excludes(settings->gitignore, meta, false)) {
        excuse_ignored(
            finding,
            "a .gitignore excludes the .meta, so each machine makes up its own GUID: that is "
            "safe only while nothing refers to the asset");
    } else if (settings->is_project && str_starts(in_project, STR("Assets/StreamingAssets/"))) {
        finding->severity = SEVERITY_WARNING;
        finding->cause = STR("streamed");
        finding->help =
            STR("the game opens it by path and so runs, but every editor will write another .meta: "
                "commit one");
    } else {
        finding->cause = outermost_without_meta(graph, graph_file_at(graph, finding->path));
    }
}

static void review_orphan(const struct pass *pass, struct finding *finding)
{
    const struct unity_settings *settings = pass->settings;
    struct graph *graph = pass->graph;
    const struct unity_meta *meta = unity_meta_of(pass, graph_file_at(graph, finding->path));
    struct str asset = unity_asset_of(finding->path);
    bool is_folder = meta && meta->is_folder;

    if (is_folder) {
        finding->message =
            str_format(&graph->arena, "the folder '%.*s' is gone, but its .meta file is still here",
                       STR_ARG(path_name(asset)));
        finding->help = STR("git keeps no empty folder: delete the .meta, or commit a .gitkeep "
                            "file in the folder");
        /* The editor makes the folder again, unless it is in an installed package. */
        if (settings->is_project)
            finding->severity = SEVERITY_WARNING;
        finding->cause = STR("folder");
    }
    if (gitignore_excludes(settings->gitignore, asset, is_folder))
        excuse_ignored(
            finding,
            "a .gitignore excludes the asset, so the editor deletes the .meta wherever the "
            "asset is absent: ignore both, or list the asset under 'generated'");
}

static void review_configured(const struct pass *pass, struct finding *finding)
{
    const struct unity_settings *settings = pass->settings;
    const struct reference *reference = finding->link->reference;
    const char *help = map_get(settings->doubts, reference->key.text);

    if (!help || reference->key.space == &unity_guids || reference->site->is_severity_chosen)
        return;
    finding->severity = SEVERITY_WARNING;
    finding->message =
        str_format(&pass->graph->arena, "no asset in this checkout has the GUID '%.*s'",
                   STR_ARG(finding->target));
    finding->help = str_from(help);
}

static bool is_in_cache(const struct pass *pass, const struct finding *finding)
{
    const struct unity_settings *settings = pass->settings;

    return str_starts(path_below(finding->path, settings->root), STR("Library/PackageCache/"));
}

/* Two assets whose names collide are the fault. Their .meta files only follow them. */
static bool is_paired_meta(const struct pass *pass, const struct finding *finding)
{
    const struct file *file = graph_file_at(pass->graph, finding->path);
    const struct file *other =
        finding->related_count ? graph_file_at(pass->graph, finding->related[0].path) : NULL;

    return file && other && file->asset && other->asset && file->asset != other->asset;
}

void unity_review(const struct pass *pass, struct finding *finding)
{
    enum rule rule = finding->rule;

    if (is_in_cache(pass, finding) ||
        (rule == RULE_CASE_COLLISION && is_paired_meta(pass, finding)))
        finding->severity = SEVERITY_OFF;
    if (rule == RULE_MISSING_META && str_ends(finding->target, UNITY_META))
        review_missing(pass, finding);
    if (rule == RULE_ORPHAN_META && finding->severity == SEVERITY_ERROR &&
        str_ends(finding->path, UNITY_META))
        review_orphan(pass, finding);
    if (rule == RULE_MISSING_META || rule == RULE_ORPHAN_META || rule == RULE_INVALID_META ||
        rule == RULE_MERGE_CONFLICT)
        list_dependents(pass, finding);
    if (rule == RULE_MISSING_ASSET && finding->link && finding->link->reference)
        review_configured(pass, finding);
    if (rule == RULE_TYPE_MISMATCH && finding->link)
        finding->label = unity_label(pass, finding->link);
}
