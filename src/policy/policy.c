/* Matches the entries to files, runs each check, and words what all findings share. */
#include "base/path.h"
#include "policy/checker.h"
#include "rules/table.h"
#include "syntax/regex.h"
#include "tree/gitignore.h"

struct asset_lister {
    struct arena *arena;
    const struct graph *graph;
    tree_filter *is_passed_over;
    struct gitignore ignored;
    entry_list files;
};

static bool list_if_asset(void *context, const struct entry *entry)
{
    struct asset_lister *lister = context;
    struct tree *tree = lister->graph->tree;

    if (entry->type == ENTRY_FOLDER)
        return !lister->is_passed_over(tree, entry);
    const struct file *file = graph_find_file(lister->graph, entry);
    if ((file && file->scheme) || entry->name.ptr[0] == '.' || !tree_is_file(tree, entry) ||
        is_own_file(entry->name))
        return false;
    bool is_loaded = file && (file->readings || file->is_named);
    if (is_loaded || !gitignore_excludes(&lister->ignored, entry->path, false))
        LIST_ADD(lister->arena, &lister->files, entry);
    return false;
}

entry_list list_assets(struct arena *arena, const struct graph *graph, tree_filter *is_passed_over)
{
    struct asset_lister lister = {arena, graph, is_passed_over, {arena, graph->tree}};

    tree_walk(graph->tree, graph->root, list_if_asset, &lister);
    return lister.files;
}

struct asset_graph *checker_assets(struct checker *c)
{
    if (!c->assets.projects.count) {
        c->assets.jobs = c->graph->jobs;
        assets_add_project(&c->assets, c->graph, NULL);
        assets_build(&c->assets);
    }
    return &c->assets;
}

void report_breach(struct checker *c, const struct policy_entry *entry, struct finding finding)
{
    struct arena *arena = &c->graph->arena;

    finding.is_severity_chosen = entry->severity != SEVERITY_DEFAULT;
    finding.severity = entry->severity ? entry->severity : rule_row(finding.rule)->severity;
    if (entry->reason.len)
        finding.message = str_format(arena, "%.*s (reason: %.*s)", STR_ARG(finding.message),
                                     STR_ARG(entry->reason));
    if (!str_eq(finding.path, c->graph->config_path))
        finding_relate(arena, &finding,
                       (struct related){c->graph->config_path, entry->span, STR("the policy")});
    graph_report(c->graph, &finding);
}

void note_unmeasured(struct checker *c, const struct entry *file, const char *what, const char *why)
{
    struct arena *arena = &c->graph->arena;

    if (index_add(&c->scratch, &c->unmeasured_set, hash_pointer(file)) &&
        c->unmeasured_set.count <= MOST_RELATED)
        finding_relate(
            arena, &c->unmeasured,
            (struct related){file->path, WHOLE_FILE, str_format(arena, "%s: %s", what, why)});
}

static void report_unmeasured(struct checker *c, const struct policy_entry *entry)
{
    size_t count = c->unmeasured_set.count;
    struct finding note = c->unmeasured;

    c->unmeasured = (struct finding){0};
    c->unmeasured_set = (struct index){0};
    if (!count)
        return;
    note.rule = RULE_PARTLY_CHECKED;
    note.severity = rule_row(note.rule)->severity;
    note.path = c->graph->config_path;
    note.span = entry->span;
    note.target = STR("policy");
    note.message = str_format(&c->graph->arena,
                              "this 'policy' entry could not be checked in full for %zu file%s",
                              count, plural(count));
    note.help = STR("fetch what is in Git LFS, save binary content as text, or narrow 'paths'");
    graph_report(c->graph, &note);
}

static void check_names(struct checker *c, const struct scope *scope)
{
    const struct policy_entry *entry = scope->entry;
    struct matcher *matcher = entry->name ? matcher_new(&c->scratch, entry->name) : NULL;

    for (size_t i = 0; matcher && i < scope->files.count; i++) {
        const struct entry *file = scope->files.items[i];
        enum regex_result result = matcher_find(matcher, file->name, 0);

        if (result == REGEX_GAVE_UP)
            note_unmeasured(c, file, "name", "the pattern takes too long on this name");
        if (result == REGEX_NO_MATCH)
            report_breach(
                c, entry,
                (struct finding){
                    .rule = RULE_WRONG_NAME,
                    .path = file->path,
                    .target = STR("name"),
                    .message = str_format(&c->graph->arena, "the name '%s' does not match '%.*s'",
                                          file->name.ptr, STR_ARG(entry->name_pattern)),
                });
    }
}

static void report_unmatched(struct checker *c, const struct policy_entry *entry)
{
    graph_report(c->graph,
                 &(struct finding){
                     .rule = RULE_UNUSED_CONFIG,
                     .severity = rule_row(RULE_UNUSED_CONFIG)->severity,
                     .path = c->graph->config_path,
                     .span = entry->paths.items[0].span,
                     .target = entry->paths.items[0].source,
                     .message = STR("the 'paths' of this 'policy' entry match no asset"),
                     .help = STR("globs start at the folder of assetlint.yaml, and never match a "
                                 "sidecar: name its asset, and use 'in: sidecar'"),
                 });
}

static const struct glob *later_of(const struct glob *a, const struct glob *b)
{
    return !a || (b && b > a) ? b : a;
}

/* As globs_match for each file, but the folders above are tried once for all the files of one. */
static entry_list match_files(struct checker *c, const glob_list *globs, const entry_list *all)
{
    const struct entry *root = c->graph->root;
    const struct entry *folder = NULL;
    const struct glob *of_folder = NULL;
    entry_list files = {0};

    for (size_t i = 0; i < all->count; i++) {
        const struct entry *file = all->items[i];

        if (file->parent != folder) {
            folder = file->parent;
            of_folder = NULL;
            for (const struct entry *e = folder; e != root; e = e->parent)
                of_folder = later_of(
                    of_folder, globs_find_exactly(globs, path_below(e->path, root->path), true));
        }
        const struct glob *last = later_of(
            of_folder, globs_find_exactly(globs, path_below(file->path, root->path), false));
        if (last && !last->is_negated)
            LIST_ADD(&c->scratch, &files, file);
    }
    return files;
}

static void check_entry(struct checker *c, const struct policy_entry *entry, const entry_list *all)
{
    struct scope scope = {entry, match_files(c, &entry->paths, all)};

    if (!scope.files.count) {
        report_unmatched(c, entry);
        return;
    }
    /* Those that open a file come first, since they learn its size as well. */
    check_images(c, &scope);
    check_sounds(c, &scope);
    check_sizes(c, &scope);
    check_weights(c, &scope);
    check_names(c, &scope);
    check_settings(c, &scope);
    check_dependencies(c, &scope);
    check_unique(c, &scope);
    check_lfs(c, &scope);
    report_unmeasured(c, entry);
}

const struct measurements *policy_check(struct graph *graph, const struct config *config,
                                        const struct policy_options *options)
{
    struct checker c = {graph, options};

    if (config->policy.count) {
        entry_list all = list_assets(&c.scratch, graph, options->is_passed_over);

        for (size_t i = 0; i < config->policy.count; i++)
            check_entry(&c, config->policy.items[i], &all);
    }
    if (options->judges_storage)
        check_lfs_attributes(&c);
    arena_free(&c.assets.arena);
    arena_free(&c.scratch);
    return c.measurements;
}
