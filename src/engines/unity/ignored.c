/*
 * Teams keep bought art out of git on purpose. A checkout then has thousands of faults with that
 * one cause, which are reported as one finding.
 */
#include "base/path.h"
#include "engines/unity/evidence.h"

enum {
    FEWEST_FOLDED = 50, /* fewer lost assets are better reported one by one */
    /* Over the years a large game loses that many by mistake, so they must be a good share too. */
    MOST_KEPT_FOR_EACH_LOST = 10
};

/* The usual .gitignore files name these, which hold tools and what a build makes, and no art. */
static bool holds_no_art(struct arena *arena, struct str path)
{
    struct str words = STR("assetstoretools streamingassets addressableassetsdata /editor .meta "
                           "buildreport /builds /logs cache _recovery addressables_temp "
                           "visualscripting.generated");

    path = str_lower(arena, path);
    while (words.len)
        if (str_contains(path, str_split(&words, ' ')))
            return true;
    return false;
}

/* The folder that a line such as "/[Aa]ssets/Bought Art/" names, from "Assets" on; else empty. */
static struct str folder_in(struct arena *arena, struct str line)
{
    size_t at = str_find(line, 0, STR("ssets/"));

    if (at == NOT_FOUND || is_one_of(str_at(line, 0), "#!"))
        return STR("");
    line = str_skip(line, at + STR("ssets/").len);
    while (str_take_suffix(&line, STR("*")) || str_take_suffix(&line, STR("/")))
        continue;
    if (!line.len || str_contains(line, STR("*")) || path_extension(line).len)
        return STR("");
    struct buffer path = {0};
    buffer_add(&path, STR("Assets/"));
    /* Of a choice such as [Aa], the first letter is the usual one. */
    while (line.len) {
        buffer_add(&path, str_split(&line, '['));
        buffer_add(&path, str_slice(str_split(&line, ']'), 0, 1));
    }
    return buffer_finish(&path, arena);
}

static struct str absent_folder_in(const struct view *view, const struct entry *rules)
{
    const struct unity_settings *settings = view->settings;
    struct tree *tree = view->graph->tree;

    for (struct str rest = content_text(view->arena, tree, rules); rest.len;) {
        struct str folder = folder_in(view->arena, str_trim(str_split(&rest, '\n')));
        struct str path = path_join(view->arena, settings->root, folder);

        if (folder.len && !holds_no_art(view->arena, folder) && !tree_find_folded(tree, path) &&
            gitignore_excludes(settings->gitignore, path_join(view->arena, path, STR("a")), false))
            return path;
    }
    return STR("");
}

/* A folder of assets that a .gitignore names and the checkout lacks; empty if there is none. */
static struct str find_absent_folder(const struct view *view)
{
    const struct unity_settings *settings = view->settings;
    const struct graph *graph = view->graph;
    struct str found = STR("");

    for (const struct entry *above = graph->root; above && !found.len; above = above->parent)
        found = absent_folder_in(view, tree_child(graph->tree, above, STR(".gitignore")));
    for (size_t i = 0; !found.len && i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct unity_meta *meta = file->asset ? NULL : unity_meta_of(view, file);
        struct str folder = unity_asset_of(file->entry->path);

        if (meta && meta->is_folder && !holds_no_art(view->arena, folder) &&
            gitignore_excludes(settings->gitignore, folder, true))
            found = folder;
    }
    return found;
}

static bool is_orphan_of_ignored(const struct view *view, const struct file *file)
{
    const struct unity_settings *settings = view->settings;
    const struct reading *reading = file->asset ? NULL : file_reading(file, view->part);

    if (!reading || reading->role != UNITY_ORPHAN_META)
        return false;
    const struct unity_meta *meta = unity_meta_of(view, file);
    return gitignore_excludes(settings->gitignore, unity_asset_of(file->entry->path),
                              meta && meta->is_folder);
}

/* Any game has leftovers in soft fields, and one lost asset can have many uses. */
static size_t count_needed_assets(const struct evidence *e)
{
    struct map guids = {0};

    for (size_t i = 0; i < e->ignored_uses.count; i++)
        if (unity_need_of(e->view, e->ignored_uses.items[i]) >= UNITY_HARD)
            map_add(e->view->arena, &guids, e->ignored_uses.items[i]->reference->key.text);
    return guids.index.count;
}

void unity_find_ignored_art(struct evidence *e)
{
    const struct graph *graph = e->view->graph;
    size_t orphans = 0;
    size_t kept = 0;
    size_t lost = count_needed_assets(e);

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        orphans += is_orphan_of_ignored(e->view, file);
        kept += file->is_named &&
                file->kind & (KIND_TEXTURE | KIND_SOUND | KIND_MODEL | KIND_MATERIAL | KIND_PREFAB);
    }
    e->ignored_orphan_count = orphans >= FEWEST_FOLDED ? orphans : 0;
    if (lost >= FEWEST_FOLDED && kept <= lost * MOST_KEPT_FOR_EACH_LOST)
        e->ignored_folder = find_absent_folder(e->view);
    if (!e->ignored_folder.len)
        e->ignored_uses.count = 0;
}

static void report_orphans(const struct view *view, size_t count)
{
    const struct graph *graph = view->graph;
    struct finding finding = {
        .rule = RULE_ORPHAN_META,
        .severity = SEVERITY_WARNING,
        .path = graph->main_file->path,
        .target = STR(".gitignore"),
        .message = str_format(
            view->arena, "%zu .meta files have no asset, since a .gitignore excludes those", count),
        .help = STR("the editor deletes a .meta wherever its asset is absent: ignore both, or "
                    "list the assets under 'generated'"),
    };

    for (size_t i = 0; i < graph->files.count && finding.related_count < MOST_RELATED; i++)
        if (is_orphan_of_ignored(view, graph->files.items[i]))
            finding_relate(view->arena, &finding,
                           (struct related){graph->files.items[i]->entry->path, WHOLE_FILE,
                                            STR("one of them")});
    view_report(view, &finding);
}

static void report_references(const struct view *view, const struct evidence *e)
{
    struct finding finding = {
        .rule = RULE_MISSING_ASSET,
        .severity = SEVERITY_WARNING,
        .path = view->graph->main_file->path,
        .target = STR(".gitignore"),
        .message =
            str_format(view->arena,
                       "%zu references lead to assets that are not in this checkout, "
                       "likely because a .gitignore excludes folders such as '%.*s'",
                       e->ignored_uses.count, STR_ARG(view_show_path(view, e->ignored_folder))),
        .help = STR("to have them checked, run assetlint on a machine that has those folders"),
    };

    for (size_t i = 0; i < e->ignored_uses.count && i < MOST_RELATED; i++) {
        const struct link *link = e->ignored_uses.items[i];

        finding_relate(
            view->arena, &finding,
            (struct related){link->from->entry->path, link->reference->span, STR("one of them")});
    }
    view_report(view, &finding);
}

void unity_check_ignored(const struct view *view)
{
    const struct evidence *e = view->cache;

    if (e->ignored_orphan_count)
        report_orphans(view, e->ignored_orphan_count);
    if (e->ignored_uses.count)
        report_references(view, e);
}
