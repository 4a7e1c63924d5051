#include "query/weight.h"

#include "os/threads.h"
#include "query/dominators.h"
#include "syntax/markers.h"
#include "tree/content.h"

enum {
    FILES_PER_TURN = 32,
    SMALLEST_POINTER = 120,
    LARGEST_POINTER = 1024
};

static uint64_t size_behind_pointer(struct content *content, uint64_t size)
{
    char bytes[LARGEST_POINTER];
    struct str text = {bytes, content_read(content, 0, bytes, sizeof bytes)};
    int64_t stated;

    if (!is_lfs_pointer(text))
        return size;
    while (text.len) {
        struct str line = str_trim(str_split(&text, '\n'));

        if (str_take_prefix(&line, STR("size ")) && str_to_int(line, &stated) && stated >= 0)
            return (uint64_t)stated;
    }
    return size;
}

/* A symbolic link weighs nothing, since it has an edge to its file. A known weight stands. */
static void weigh_node(void *nodes, unsigned worker, size_t index)
{
    struct web_node *node = ((struct web_node **)nodes)[index];
    struct content content;

    (void)worker;
    if (node->bytes || !node_is_file(node) || (node->entry->type == ENTRY_LINK && node->uses))
        return;
    if (!content_open(node->tree, node->entry, &content)) {
        node->bytes = content_size(&content);
        if (node->bytes >= SMALLEST_POINTER && node->bytes <= LARGEST_POINTER)
            node->bytes = size_behind_pointer(&content, node->bytes);
    }
    content_close(&content);
}

void web_weigh(struct web *web, const web_node_list *nodes)
{
    os_parallel(web->run->options.jobs, nodes->count, FILES_PER_TURN, weigh_node, nodes->items);
}

struct keepers {
    bool *is_live;
    web_node_list roots;
};

static bool keeps(const struct keepers *keepers, const struct edge *edge)
{
    return edge_is_use(edge) &&
           keepers->is_live[edge->from->index] == keepers->is_live[edge->to->index];
}

static bool has_user(const struct web_node *node)
{
    const struct edge *edge = node->users;

    while (edge && !edge_is_use(edge))
        edge = edge->next_user;
    return edge;
}

static void add_root(struct web *web, struct keepers *keepers, struct walk *walk,
                     struct web_node *node)
{
    LIST_ADD(&web->arena, &keepers->roots, node);
    walk_add(walk, node);
    walk_on(walk);
}

static struct keepers find_keepers(struct web *web)
{
    const web_node_list *nodes = &web->nodes;
    struct walk walk = walk_from_entry_points(web);
    struct keepers keepers = {
        arena_copy(&web->arena, walk.is_seen, nodes->count, sizeof *walk.is_seen)};

    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i]->is_entry_point || !has_user(nodes->items[i]))
            add_root(web, &keepers, &walk, nodes->items[i]);
    /* What is left is used only from unreached cycles. */
    for (size_t i = 0; i < nodes->count; i++)
        if (!walk.is_seen[i])
            add_root(web, &keepers, &walk, nodes->items[i]);
    return keepers;
}

bool *find_kept_only_by(struct web *web, const web_node_list *targets)
{
    struct keepers keepers = find_keepers(web);
    size_t count = web->nodes.count;
    bool *is_lost = ARENA_ARRAY(&web->arena, bool, count);
    struct walk rest = {0};

    walk_begin(web, &rest);
    for (size_t i = 0; i < targets->count; i++)
        is_lost[targets->items[i]->index] = rest.is_seen[targets->items[i]->index] = true;
    for (size_t i = 0; i < keepers.roots.count; i++)
        walk_add(&rest, keepers.roots.items[i]);
    for (size_t i = 0; i < rest.order.count; i++)
        for (const struct edge *edge = rest.order.items[i]->uses; edge; edge = edge->next_use)
            if (keeps(&keepers, edge))
                walk_add(&rest, edge->to);
    for (size_t i = 0; i < count; i++)
        is_lost[i] |= !rest.is_seen[i];
    return is_lost;
}

uint64_t *weigh_kept(struct web *web)
{
    struct arena scratch = {0};
    struct keepers keepers = find_keepers(web);
    uint32_t root = (uint32_t)web->nodes.count;
    uint64_t *kept = ARENA_ARRAY(&web->arena, uint64_t, web->nodes.count + 1);
    arc_list arcs = {0};

    for (size_t i = 0; i < keepers.roots.count; i++)
        LIST_ADD(&scratch, &arcs, (struct arc){root, keepers.roots.items[i]->index});
    for (uint32_t i = 0; i < root; i++) {
        kept[i] = web->nodes.items[i]->bytes;
        for (const struct edge *edge = web->nodes.items[i]->uses; edge; edge = edge->next_use)
            if (keeps(&keepers, edge))
                LIST_ADD(&scratch, &arcs, (struct arc){i, edge->to->index});
    }
    struct dominators dominators = find_dominators(&scratch, web->nodes.count + 1, &arcs, root);
    for (size_t i = dominators.count; i-- > 1;)
        kept[dominators.of[dominators.order[i]]] += kept[dominators.order[i]];
    arena_free(&scratch);
    return kept;
}
