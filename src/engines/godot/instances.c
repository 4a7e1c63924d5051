/*
 * The resolver for the nodes that a scene's own headers name: parents, overrides and connections.
 */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* So many connections are not lost at both ends by renaming a node or two. */
enum {
    FEWEST_SAVED_IN_BULK = 20
};

enum verdict {
    NEED_MET,
    NEED_LOST,
    NEED_FIRST_LEFTOVER,
    NEED_FIRST_UNLISTED,
    NEED_COUNTED, /* in the finding of one of the two above, or of the connection's other end */
};

struct need_verdicts {
    uint8_t *of_need;
    size_t leftovers;
};

typedef LIST(const struct node_need *) need_list;

static uint64_t hash_id(int32_t id)
{
    return hash_number((uint32_t)id);
}

static void gather_ids(struct scene_tree *s)
{
    const struct graph *graph = s->view->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct scene *scene = godot_facts_of(s->view, graph->files.items[i])->scene;

        for (size_t k = 0; scene && k < scene->node_count; k++)
            if (scene->nodes[k].is_new)
                index_add(s->view->arena, &s->ids, hash_id(scene->nodes[k].id));
    }
}

/* Ids are drawn at random, so one that any scene has is taken for the same node. */
static bool is_id_known(struct scene_tree *s, int32_t id)
{
    if (!s->ids.count)
        gather_ids(s);
    return index_has(&s->ids, hash_id(id));
}

/* The engine names a node with an `@` if nobody else gave it a name of its own. */
static bool is_made_at_run_time(const struct node_need *need)
{
    return str_contains(need->path, STR("@"));
}

static struct explanation explain_lost(const struct view *view, const struct node_need *need)
{
    static const struct {
        const char *before, *after, *help;
    } wordings[] = {
        [NODE_AS_PARENT] = {"its child", "is lost",
                            "name a parent that stands above it in the file, or remove the node"},
        [NODE_AS_OVERRIDE] = {"the changes to", "are lost",
                              "it was renamed or removed in its own scene: make the changes again "
                              "there, or remove them"},
        [NODE_AS_SENDER] = {"the connection of its signal", "is dropped",
                            "connect the signal again, or remove this line"},
        [NODE_AS_RECEIVER] = {"the signal", "never reaches it",
                              "connect the signal again, or remove this line"},
    };
    bool is_certain =
        need->use == NODE_AS_PARENT && !need->is_below_instance && !is_made_at_run_time(need);

    return (struct explanation){
        .severity = is_certain ? SEVERITY_ERROR : SEVERITY_WARNING,
        .message =
            str_format(view->arena, "there is no node '%.*s', so %s '%.*s' %s", STR_ARG(need->path),
                       wordings[need->use].before, STR_ARG(need->user), wordings[need->use].after),
        .help = str_from(wordings[need->use].help),
        .has_known_cause = need->is_below_instance,
    };
}

static bool is_lost(struct scene_tree *s, const struct file *file, const struct node_need *need)
{
    scenes_begin(s);
    if (need->is_below_instance &&
        scenes_find_in_instances(s, (struct node_place){file, need->path}) != ABSENT)
        return false;
    return !need->id || !is_id_known(s, need->id);
}

static bool has_lost_both_ends(const need_list *lost, size_t i)
{
    uint32_t connection = lost->items[i]->connection;

    return connection && i + 1 < lost->count && lost->items[i + 1]->connection == connection;
}

static bool is_saved_in_bulk(const need_list *lost)
{
    size_t count = 0;

    for (size_t i = 0; i < lost->count; i++)
        count += has_lost_both_ends(lost, i);
    return count >= FEWEST_SAVED_IN_BULK;
}

static bool is_leftover(const need_list *lost, size_t i)
{
    return has_lost_both_ends(lost, i) && is_made_at_run_time(lost->items[i]);
}

static const struct node_need *find_leftover(const need_list *lost)
{
    for (size_t i = 0; i < lost->count; i++)
        if (is_leftover(lost, i))
            return lost->items[i];
    return NULL;
}

/*
 * The editor saves the inner connections of scene tiles and of what a tool script adds, by the
 * thousand, though it does not save those nodes. They all get one finding.
 */
static void judge_needs(struct scene_tree *s, const struct file *file,
                        struct indexed_scene *indexed)
{
    const struct scene *scene = indexed->scene;
    struct arena scratch = {0};
    need_list lost = {0};
    size_t listed = 0;

    indexed->verdicts = ARENA_NEW(s->view->arena, struct need_verdicts);
    indexed->verdicts->of_need = ARENA_ARRAY(s->view->arena, uint8_t, scene->need_count);
    for (size_t i = 0; i < scene->need_count; i++)
        if (is_lost(s, file, &scene->needs[i]))
            LIST_ADD(&scratch, &lost, &scene->needs[i]);
    const struct node_need *example = find_leftover(&lost);
    /* The first tile of each kind keeps its plain name. */
    bool takes_plain_names = example && is_saved_in_bulk(&lost);
    for (size_t i = 0; i < lost.count; i++) {
        uint8_t *verdict = &indexed->verdicts->of_need[lost.items[i] - scene->needs];

        if (takes_plain_names ? has_lost_both_ends(&lost, i) : is_leftover(&lost, i)) {
            verdict[0] = lost.items[i++] == example ? NEED_FIRST_LEFTOVER : NEED_COUNTED;
            verdict[1] = NEED_COUNTED;
            indexed->verdicts->leftovers++;
        } else if (i && has_lost_both_ends(&lost, i - 1)) {
            *verdict = NEED_COUNTED;
        } else if (++listed <= MOST_FINDINGS_IN_A_FILE) {
            *verdict = NEED_LOST;
        } else {
            *verdict = listed == MOST_FINDINGS_IN_A_FILE + 1 ? NEED_FIRST_UNLISTED : NEED_COUNTED;
        }
    }
    arena_free(&scratch);
}

static struct explanation explain_leftovers(const struct view *view,
                                            const struct node_need *example, size_t count)
{
    return (struct explanation){
        .message = str_format(view->arena,
                              "the engine drops %zu connection%s between nodes that are not in "
                              "this scene, such as '%.*s'",
                              count, plural(count), STR_ARG(example->path)),
        .help = STR("if those nodes are scene tiles or a tool script adds them, the editor "
                    "saved these lines by accident: remove them"),
        .has_known_cause = true,
    };
}

static struct explanation explain_unlisted(const struct view *view)
{
    static const struct fallback whole_file = {.key.space = &godot_nodes};

    return (struct explanation){
        .rule = RULE_TOO_LARGE,
        .key = &whole_file,
        .message = str_format(view->arena, "only the first %d lost nodes in this file are listed",
                              MOST_FINDINGS_IN_A_FILE),
        .has_known_cause = true,
    };
}

static struct resolution resolve_need(struct scene_tree *s, const struct link *link)
{
    const struct node_need *need = link->reference->detail;
    struct indexed_scene *scene = scenes_index(s, link->from);
    struct explanation why;

    if (!scene->verdicts)
        judge_needs(s, link->from, scene);
    switch (scene->verdicts->of_need[need - scene->scene->needs]) {
    case NEED_MET:
        return (struct resolution){LINK_FOUND};
    case NEED_LOST:
        why = explain_lost(s->view, need);
        break;
    case NEED_FIRST_LEFTOVER:
        why = explain_leftovers(s->view, need, scene->verdicts->leftovers);
        break;
    case NEED_FIRST_UNLISTED:
        why = explain_unlisted(s->view);
        break;
    default:
        return (struct resolution){LINK_EXCUSED};
    }
    /* A node that stands further down in the file comes too late. */
    struct resolution lost = resolved_as(s->view, link, LINK_MISSING, &why);
    lost.symbol = NULL;
    return lost;
}

static struct resolution resolve_node(const struct view *view, const struct link *link)
{
    struct scene_tree *s = scenes_of(view);

    if (link->reference->detail)
        return resolve_need(s, link);
    if (link->symbol)
        return as_looked_up(link);
    scenes_begin(s);
    struct found_node found =
        scenes_find_node(s, (struct node_place){link->from, link->reference->key.text});
    const struct symbol *symbol = scenes_node_symbol(s, found.scene, found.node);
    return symbol ? resolved_to(symbol) : (struct resolution){LINK_IGNORED};
}

struct sibling_lister {
    const struct scene_tree *tree;
    struct str parent;
    name_taker *take;
    void *context;
};

static void offer_sibling(void *context, struct str path, const struct file *scene,
                          const struct scene_node *node)
{
    const struct sibling_lister *lister = context;

    if (str_eq(path_folder(path), lister->parent))
        lister->take(lister->context, path_name(node->path),
                     scenes_node_symbol(lister->tree, scene, node));
}

/* For a whole path, the scene's own nodes. For one name in a path, the nodes that could stand
 * there. */
static bool list_nodes(const struct view *view, const struct link *link, name_taker *take,
                       void *context)
{
    const struct scene *scene = godot_facts_of(view, link->from)->scene;
    struct str wanted = link->reference->key.text;
    struct sibling_lister lister = {scenes_of(view), path_folder(wanted), take, context};

    if (!link->reference->detail)
        scenes_visit_nodes(scenes_of(view), link->from, offer_sibling, &lister);
    for (size_t i = 0; link->reference->detail && i < scene->node_count; i++)
        if (scene->nodes[i].is_new && !path_is_within(scene->nodes[i].path, wanted))
            take(context, scene->nodes[i].path, NULL);
    return true;
}

const struct space godot_nodes = {
    .noun = "node",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .why_not_renamed = godot_why_not_renamed,
    .resolve = resolve_node,
    .resolves_last = true,
    .list_names = list_nodes,
};
