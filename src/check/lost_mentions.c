#include "check/lost_mentions.h"

#include "base/path.h"
#include "check/project.h"
#include "search/remarks.h"
#include "search/search.h"
#include "tree/gitignore.h"

/* Each costs a pass over the findings. */
enum {
    MOST_MENTIONS = 1000
};

struct losses {
    struct graph *graph;
    struct arena arena;
    struct gitignore ignored; /* as it is today */
    entry_list lost;          /* of the base */
};

/*
 * The compiler says when a source file is gone. What git now ignores has only left version
 * control.
 */
static bool may_be_missed(struct losses *l, const struct entry *entry)
{
    const struct graph *base = l->graph->base;
    const struct file *file = graph_find_file(base, entry);

    return !(file && file->scheme) && path_extension(entry->name).len &&
           entry->name.ptr[0] != '.' && !is_document(base, entry) &&
           !path_has_extension(entry->name, ".cs .c .cc .cpp .h .hpp") &&
           !graph_is_generated(l->graph, entry->path) &&
           !gitignore_excludes(&l->ignored, entry->path, false);
}

/* `now` is the same folder today, or null if it is gone. */
static void list_lost(struct losses *l, const struct entry *folder, const struct entry *now)
{
    const struct graph *graph = l->graph;
    const struct listing *listing = tree_list(graph->base->tree, folder);

    if (now && (now->type != ENTRY_FOLDER || tree_list(graph->tree, now)->problem))
        return;
    for (const struct entry *old = listing->entries; old != listing_end(listing); old++) {
        const struct entry *kept = now ? tree_child(graph->tree, now, old->name) : NULL;

        if (old->type == ENTRY_FOLDER && !is_passed_over(graph->base->tree, old))
            list_lost(l, old, kept);
        else if (old->type == ENTRY_FILE && !kept && may_be_missed(l, old))
            LIST_ADD(&l->arena, &l->lost, old);
    }
}

/* The engines' own formats have readers, and other files are mostly those of tools. */
static bool is_code_or_data(const struct entry *entry)
{
    return is_source_code(entry->name) ||
           path_has_extension(entry->name, ".json .xml .csv .tsv .yaml .yml .toml .ini .tmx .tsx "
                                           ".tmj .ldtk .ink .yarn .dialogue .html .asmdef");
}

/* A project inside this one has its own check and its own configuration. */
static bool is_part_of_game(const struct graph *graph, const struct entry *source)
{
    struct str path = path_below(source->path, graph->root->path);
    struct str top = str_split(&path, '/');

    if (str_starts(top, STR(".")) ||
        str_among(top, "ProjectSettings doc docs package.json mkdocs.yml"))
        return false;
    const struct entry *root = nearest_root(graph->tree, source->parent->path, NULL);
    return !root || !path_is_within(root->path, graph->root->path) || root == graph->root;
}

/*
 * A name from an unknown folder may as well mean a namesake, or the file in its new place. So may
 * any in an add-on, which does not know the game's files. Null if no lost file is meant.
 */
static const struct entry *lost_file_meant(struct arena *arena, const struct occurrence *found)
{
    if (found->is_remark || found->is_binary || found->is_foreign)
        return NULL;
    struct str near =
        path_tidy(arena, path_join(arena, found->source->parent->path, found->written));
    for (size_t i = 0; i < found->targets.count; i++)
        if (str_eq(found->targets.items[i]->path, near))
            return found->targets.items[i];
    bool is_sure = !found->has_rivals && !str_contains(found->source->path, STR("addons/")) &&
                   str_ends(found->written, found->targets.items[0]->name);
    return is_sure ? found->targets.items[0] : NULL;
}

/* Whether the place has a finding, or a rule of assetlint.yaml that says to give none. */
static bool is_settled(const struct graph *graph, const struct occurrence *found)
{
    const struct file *file = graph_find_file(graph, found->source);

    for (const struct link *link = file ? file->links : NULL; link; link = next_link(link))
        if (link->reference && link->site->is_severity_chosen &&
            spans_overlap(link->reference->span, found->span))
            return true;
    for (size_t i = 0; i < graph->findings.count; i++)
        if (spans_overlap(graph->findings.items[i].span, found->span) &&
            str_eq(graph->findings.items[i].path, found->source->path))
            return true;
    return false;
}

static void report(struct graph *graph, const struct occurrence *found, const struct entry *lost)
{
    graph_report(graph,
                 &(struct finding){
                     .rule = RULE_MISSING_ASSET,
                     .severity = SEVERITY_WARNING,
                     .path = found->source->path,
                     .span = found->span,
                     .target = str_copy(&graph->arena, found->written),
                     .cause = str_copy(&graph->arena, lost->path),
                     .message = str_format(&graph->arena,
                                           "'%.*s' is gone, so nothing is loaded if this text "
                                           "names it",
                                           STR_ARG(graph_show_path(graph, lost->path))),
                     .help = STR("write its present name, remove this use, or bring the file back"),
                 });
}

void check_lost_mentions(struct graph *graph)
{
    struct losses l = {graph};
    const struct graph *searched = graph;
    size_t count = 0;

    if (!graph->base || graph->slice || !str_eq(graph->base->root->path, graph->root->path))
        return;
    l.ignored = (struct gitignore){&l.arena, graph->tree};
    list_lost(&l, graph->base->root, graph->root);
    struct name_search search = {&l.arena,
                                 &searched,
                                 1,
                                 .gone = l.lost,
                                 .weakest = MATCH_NAME,
                                 .is_source = is_code_or_data};
    if (l.lost.count)
        search_names(&search);
    for (size_t i = 0; i < search.occurrences.count && count < MOST_MENTIONS; i++) {
        const struct occurrence *found = &search.occurrences.items[i];
        const struct entry *lost = lost_file_meant(&l.arena, found);

        count += lost != NULL;
        if (lost && is_part_of_game(graph, found->source) && !is_settled(graph, found))
            report(graph, found, lost);
    }
    arena_free(&l.arena);
}
