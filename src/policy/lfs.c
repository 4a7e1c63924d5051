/* not-in-lfs: for the files of `lfs: true`, and for those that .gitattributes gives to Git LFS. */
#include "base/size.h"
#include "graph/slice.h"
#include "policy/checker.h"
#include "tree/gitattributes.h"

#define HELP_TO_CONVERT "run 'git lfs install', and then 'git add --renormalize' on it"

/* Asking git about each file would slow a hook, and both sides would give the same answer. */
static bool is_same_on_other_side(const struct checker *c, const struct entry *file)
{
    struct tree *other = c->options->other_side;
    const struct entry *twin = other ? tree_find(other, file->path) : NULL;
    uint64_t stamp = twin ? tree_stamp(other, twin) : 0;

    return stamp && stamp == tree_stamp(c->graph->tree, file);
}

static struct finding held_whole(struct checker *c, const struct entry *file, uint64_t bytes,
                                 bool has_attribute)
{
    struct arena *arena = &c->graph->arena;

    return (struct finding){
        .rule = RULE_NOT_IN_LFS,
        .path = file->path,
        .target = STR("lfs"),
        .message = str_format(arena, "git holds this file of %s whole, %s",
                              size_in_words(arena, bytes).ptr,
                              has_attribute ? "though .gitattributes gives it to Git LFS"
                                            : "since .gitattributes does not give it to Git LFS"),
        .help = has_attribute ? STR(HELP_TO_CONVERT) : STR(""),
    };
}

/* Git LFS makes no pointer for an empty file or a link, so those pass. */
void check_lfs(struct checker *c, const struct scope *scope)
{
    struct tree *tree = c->graph->tree;
    struct gitattributes attributes = {&c->scratch, tree};

    for (size_t i = 0; scope->entry->wants_lfs && i < scope->files.count; i++) {
        const struct entry *file = scope->files.items[i];
        bool has_attribute = gitattributes_give_to_lfs(&attributes, file);

        if (file->type != ENTRY_FILE ||
            (has_attribute && (!c->options->judges_storage || is_same_on_other_side(c, file))))
            continue;
        enum storage storage = c->options->judges_storage ? tree_storage(tree, file) : STORED_WHOLE;
        if (storage == STORED_UNKNOWN)
            note_unmeasured(c, file, "how git holds it", "git could not give it");
        struct file_size size =
            storage == STORED_WHOLE ? content_weigh(tree, file, true) : (struct file_size){0};
        if (size.bytes && !size.is_pointer)
            report_breach(c, scope->entry, held_whole(c, file, size.bytes, has_attribute));
    }
}

struct attribute_search {
    struct checker *checker;
    struct gitattributes own, other;
    struct map reported;
};

static bool was_so_on_other_side(struct attribute_search *s, const struct entry *file)
{
    return is_same_on_other_side(s->checker, file) &&
           gitattributes_give_to_lfs(&s->other, tree_find(s->other.tree, file->path));
}

static bool check_attribute(void *context, const struct entry *entry)
{
    struct attribute_search *s = context;
    struct checker *c = s->checker;
    struct tree *tree = c->graph->tree;

    if (!slice_has(c->graph->slice, entry))
        return false;
    if (entry->type != ENTRY_FILE)
        return !c->options->is_passed_over(tree, entry);
    if (!gitattributes_give_to_lfs(&s->own, entry) || map_get(&s->reported, entry->path) ||
        was_so_on_other_side(s, entry) || tree_storage(tree, entry) != STORED_WHOLE)
        return false;
    uint64_t bytes = content_weigh(tree, entry, false).bytes;
    struct finding finding = held_whole(c, entry, bytes, true);
    finding.severity = SEVERITY_WARNING;
    if (bytes)
        graph_report(c->graph, &finding);
    return false;
}

static bool has_attributes(struct tree *tree, const struct entry *folder)
{
    return tree_child(tree, folder, STR(".gitattributes"));
}

/* Passes over the folders that no .gitattributes governs, at the cost of one look-up each. */
static bool find_attributes(void *context, const struct entry *entry)
{
    struct attribute_search *s = context;
    struct tree *tree = s->own.tree;

    if (entry->type != ENTRY_FOLDER || !slice_has(s->checker->graph->slice, entry) ||
        s->checker->options->is_passed_over(tree, entry))
        return false;
    if (!has_attributes(tree, entry))
        return true;
    tree_walk(tree, entry, check_attribute, s);
    return false;
}

void check_lfs_attributes(struct checker *c)
{
    const struct graph *graph = c->graph;
    struct attribute_search s = {
        c, {&c->scratch, graph->tree}, {&c->scratch, c->options->other_side}};
    bool is_governed = false;

    for (size_t i = 0; i < graph->findings.count; i++)
        if (graph->findings.items[i].rule == RULE_NOT_IN_LFS)
            map_add(&c->scratch, &s.reported, graph->findings.items[i].path);
    for (const struct entry *folder = graph->root; folder; folder = folder->parent)
        is_governed |= has_attributes(graph->tree, folder);
    tree_walk(graph->tree, graph->root, is_governed ? check_attribute : find_attributes, &s);
}
