#include "query/spare.h"

#include "base/path.h"
#include "query/weight.h"

static bool is_unreached(const struct web_node *node, const struct walk *live)
{
    bool can_be_unused = false;

    for (const struct membership *m = node->memberships; m; m = m->next) {
        const struct project *project = m->project->analysis->project;

        if (m->file->is_reached ||
            globs_match(&project->config->exclude, path_below(node->entry->path, project->root)))
            return false;
        can_be_unused |= m->file->can_be_unused;
    }
    return can_be_unused && !live->is_seen[node->index];
}

/* A project of the node's in which the game loads something that could not be read, or null. */
static const struct graph *blind_project(const struct web_node *node)
{
    for (const struct membership *m = node->memberships; m; m = m->next)
        if (m->project->graph->reached_opaque)
            return m->project->graph;
    return NULL;
}

static bool is_vital(const struct edge *edge)
{
    return edge->is_vital;
}

static int compare_spares(const void *a, const void *b)
{
    const struct web_node *x = ((const struct spare *)a)->node;
    const struct web_node *y = ((const struct spare *)b)->node;

    return x->bytes != y->bytes ? ORDER_OF(y->bytes, x->bytes) : str_compare(x->name, y->name);
}

static void sort_out(struct web *web, const struct walk *live, struct spares *spares)
{
    struct walk staying = {.follows = is_vital};
    web_node_list unreached = {0};

    walk_begin(web, &staying);
    for (size_t i = 0; i < web->nodes.count; i++) {
        struct web_node *node = web->nodes.items[i];
        bool is_spare = is_unreached(node, live);

        if (is_spare)
            LIST_ADD(&web->arena, &unreached, node);
        if (!is_spare || blind_project(node))
            walk_add(&staying, node);
    }
    walk_on(&staying);
    web_weigh(web, &unreached);
    for (size_t i = 0; i < unreached.count; i++) {
        struct spare spare = {unreached.items[i]};
        const struct edge *way = staying.way[spare.node->index];
        const struct graph *blind = blind_project(spare.node);

        node_name(web, spare.node);
        if (way)
            spare.reason =
                str_concat(&web->arena, STR("still named by "), node_name(web, way->from));
        else if (blind)
            spare.reason = STR("may be used by a file that could not be read");
        spare_list *list = spare.reason.len ? &spares->withheld : &spares->unused;
        LIST_ADD(&web->arena, list, spare);
    }
    LIST_SORT(&spares->unused, compare_spares);
    LIST_SORT(&spares->withheld, compare_spares);
}

struct doubts {
    const struct graph *blind; /* the first */
    size_t blind_count, computed, broken;
    bool has_entry_point, has_assets, is_partly_checked;
};

static struct doubts count_doubts(const struct web *web, const struct walk *live)
{
    struct doubts doubts = {0};

    for (size_t i = 0; i < web->projects.count; i++) {
        const struct graph *graph = web->projects.items[i].graph;

        if (graph->reached_opaque && !doubts.blind_count++)
            doubts.blind = graph;
        for (size_t k = 0; k < graph->findings.count; k++) {
            doubts.computed += graph->findings.items[k].rule == RULE_DYNAMIC_REFERENCE;
            doubts.is_partly_checked |= graph->findings.items[k].rule == RULE_PARTLY_CHECKED;
        }
        for (size_t k = 0; k < graph->files.count; k++) {
            doubts.has_entry_point |= graph->files.items[k]->is_entry_point;
            doubts.has_assets |= graph->files.items[k]->can_be_unused;
        }
    }
    for (size_t i = 0; i < live->order.count; i++)
        doubts.broken += !live->order.items[i]->entry;
    return doubts;
}

PRINTF_LIKE(3, 4) static void warn(struct web *web, struct spares *spares, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    LIST_ADD(&web->arena, &spares->caveats, str_vformat(&web->arena, format, arguments));
    va_end(arguments);
}

static void judge_trust(struct web *web, struct doubts doubts, struct spares *spares)
{
    if (doubts.blind) {
        struct str name =
            web_show_path(web, doubts.blind->tree, doubts.blind->reached_opaque->entry->path);

        warn(web, spares,
             "The game loads '%.*s', which could not be read and may use anything, so nothing in "
             "its project is called unused.",
             STR_ARG(name));
    }
    if (doubts.blind_count > 1)
        warn(web, spares, "The same holds for %zu more project%s.", doubts.blind_count - 1,
             plural(doubts.blind_count - 1));
    if (doubts.is_partly_checked && !doubts.blind)
        warn(web, spares, "Some content was only partly read: see 'assetlint --notes'.");
    if (!doubts.has_assets)
        warn(web, spares,
             "No file here counts as an asset. For an engine of your own, list them under 'assets' "
             "in " CONFIG_NAME ".");
    else if (!doubts.has_entry_point)
        warn(web, spares, "No entry point is known, so everything looks unused.");
    if (doubts.computed)
        warn(web, spares,
             "The content computes %zu name%s (see dynamic-reference), which may lead to these.",
             doubts.computed, plural(doubts.computed));
    if (doubts.broken)
        warn(web, spares,
             "The game asks for %zu thing%s that cannot be found. What was meant, or what that "
             "used, may look unused.",
             doubts.broken, plural(doubts.broken));
    spares->trust = spares->caveats.count ? "low" : "fair";
    if (doubts.blind_count == web->projects.count || !doubts.has_entry_point)
        spares->trust = "none";
    warn(
        web, spares,
        "A name that code puts together while the game runs may not be seen. List such files under "
        "'keep' in " CONFIG_NAME ".");
}

struct spares find_spares(struct web *web)
{
    struct walk live = walk_from_entry_points(web);
    struct spares spares = {0};

    sort_out(web, &live, &spares);
    judge_trust(web, count_doubts(web, &live), &spares);
    return spares;
}
