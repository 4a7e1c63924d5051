/* All that it pulls in, and how heavy that is. */
#include <inttypes.h>

#include "query/answer.h"
#include "query/weight.h"

/* Deeper levels are numbered, or a long chain would print as a triangle of spaces. */
enum {
    MOST_INDENTS = 24
};

/* Each asset stands once, below the one that is nearest to the target. */
struct branch {
    struct web_node *node;
    struct branch *parent, *first_child, *next;
    uint64_t bytes; /* with all below it */
    uint32_t depth;
    bool is_exclusive;
};

struct load {
    struct branch **branches; /* heaviest first */
    size_t count;
    struct branch *first_root;
    size_t files, exclusive_files, missing; /* without the target */
    uint64_t bytes, exclusive_bytes;        /* with it */
};

static int compare_branches(const void *a, const void *b)
{
    const struct branch *x = *(struct branch *const *)a;
    const struct branch *y = *(struct branch *const *)b;

    if (x->bytes != y->bytes)
        return ORDER_OF(y->bytes, x->bytes);
    int order = str_compare(x->node->name, y->node->name);
    return order ? order : ORDER_OF(x->node->index, y->node->index);
}

static void count_in(struct load *load, const struct branch *branch)
{
    bool is_pulled_in = branch->parent && node_is_file(branch->node);

    load->files += is_pulled_in;
    load->exclusive_files += is_pulled_in && branch->is_exclusive;
    load->missing += !branch->node->entry;
    load->bytes += branch->node->bytes;
    load->exclusive_bytes += branch->is_exclusive ? branch->node->bytes : 0;
}

/* Backwards through the walk, so that each branch has its full weight when its turn comes. */
static struct load find_load(const struct question *q)
{
    struct web *web = q->web;
    struct walk walk = {.follows = edge_is_use};

    walk_from(web, &walk, &q->target->nodes);
    web_weigh(web, &walk.order);
    const bool *is_exclusive = find_kept_only_by(web, &q->target->nodes);
    struct branch *by_node = ARENA_ARRAY(&web->arena, struct branch, web->nodes.count);
    struct load load = {ARENA_ARRAY(&web->arena, struct branch *, walk.order.count),
                        walk.order.count};
    for (size_t i = load.count; i-- > 0;) {
        struct web_node *node = walk.order.items[i];
        const struct edge *way = walk.way[node->index];
        struct branch *branch = load.branches[i] = &by_node[node->index];

        node_name(web, node);
        *branch = (struct branch){.node = node,
                                  .parent = way ? &by_node[way->from->index] : NULL,
                                  .bytes = branch->bytes + node->bytes,
                                  .depth = walk.steps[node->index],
                                  .is_exclusive = is_exclusive[node->index]};
        if (branch->parent)
            branch->parent->bytes += branch->bytes;
        count_in(&load, branch);
    }
    return load;
}

static void grow_tree(struct load *load)
{
    sort_items(load->branches, load->count, sizeof(struct branch *), compare_branches);
    for (size_t i = load->count; i-- > 0;) {
        struct branch *branch = load->branches[i];
        struct branch **first = branch->parent ? &branch->parent->first_child : &load->first_root;

        branch->next = *first;
        *first = branch;
    }
}

/* `has_more[depth]` says whether the latest branch at that depth has a sibling to come. */
static void say_branch(const struct question *q, const struct branch *branch, const bool *has_more)
{
    struct buffer *out = q->out;

    if (branch->node->entry) {
        say_size(q, PAINT_BOLD, branch->bytes);
        say_size(q, PAINT_NONE, branch->node->bytes);
    } else {
        say(q, PAINT_ERROR, str_format(&q->web->arena, "%*s", 2 * SIZE_COLUMNS, "missing"));
    }
    buffer_add(out, branch->is_exclusive && branch->node->entry ? STR(" * ") : STR("   "));
    for (uint32_t depth = 1; depth < branch->depth && depth < MOST_INDENTS; depth++)
        buffer_add(out, has_more[depth] ? STR("|  ") : STR("   "));
    if (branch->depth > MOST_INDENTS)
        buffer_format(out, "[%" PRIu32 "] ", branch->depth);
    else if (branch->depth)
        buffer_add(out, branch->next ? STR("|- ") : STR("`- "));
    say(q, PAINT_NONE, branch->node->name);
    buffer_add_char(out, '\n');
}

static void say_tree(const struct question *q, const struct branch *branch)
{
    bool has_more[MOST_INDENTS] = {0};

    buffer_format(q->out, "%*s%*s\n", SIZE_COLUMNS, "in all", SIZE_COLUMNS, "itself");
    while (branch) {
        say_branch(q, branch, has_more);
        if (branch->depth < MOST_INDENTS)
            has_more[branch->depth] = branch->next;
        if (branch->first_child && (!q->depth || branch->depth < q->depth)) {
            branch = branch->first_child;
            continue;
        }
        while (branch->parent && !branch->next)
            branch = branch->parent;
        branch = branch->next;
    }
    buffer_add_char(q->out, '\n');
}

static void say_totals(const struct question *q, const struct load *load)
{
    struct arena *arena = &q->web->arena;
    const char *size = size_in_words(arena, load->bytes).ptr;

    say_target(q);
    if (load->files)
        buffer_format(q->out, " pulls in %zu file%s, and weighs %s with %s.", load->files,
                      plural(load->files), size, load->files == 1 ? "it" : "them");
    else
        buffer_format(q->out, " weighs %s, and pulls in no other file.", size);
    if (load->missing)
        buffer_format(q->out, " It asks for %zu that cannot be found.", load->missing);
    buffer_add_char(q->out, '\n');
    if (load->exclusive_files)
        buffer_format(q->out, "It alone keeps %s alive (*): itself and %zu other file%s.\n",
                      size_in_words(arena, load->exclusive_bytes).ptr, load->exclusive_files,
                      plural(load->exclusive_files));
    else
        buffer_add(q->out, STR("It keeps only itself alive (*).\n"));
}

void deps_as_text(const struct question *q)
{
    struct load load = find_load(q);

    if (!load.count) {
        say_target(q);
        buffer_add(q->out, STR(" is not here, so it pulls in nothing.\n"));
        return;
    }
    grow_tree(&load);
    say_tree(q, load.first_root);
    say_totals(q, &load);
}

static void add_file(const struct question *q, const struct branch *branch)
{
    add_json_place(q->out, &(struct place){.shown_path = branch->node->name});
    buffer_format(q->out, ",\"bytes\":%" PRIu64 ",\"depth\":%" PRIu32 ",\"exclusive\":%s,\"via\":",
                  branch->node->bytes, branch->depth, branch->is_exclusive ? "true" : "false");
    add_json_text(q->out, branch->parent->node->name);
    buffer_add_char(q->out, '}');
}

void deps_as_json(const struct question *q)
{
    struct load load = find_load(q);

    begin_json(q);
    buffer_add(q->out, STR(",\n\"files\":["));
    for (size_t i = 0; i < load.count; i++) {
        const struct branch *branch = load.branches[i];

        if (branch->parent && node_is_file(branch->node) &&
            (!q->depth || branch->depth <= q->depth))
            add_file(q, branch);
    }
    buffer_add(q->out, STR("],\n\"missing\":["));
    for (size_t i = 0; i < load.count; i++) {
        if (!load.branches[i]->node->entry) {
            add_json_item(q->out);
            add_json_text(q->out, load.branches[i]->node->name);
        }
    }
    buffer_format(q->out, "],\n\"bytes\":%" PRIu64 ",\"exclusive_bytes\":%" PRIu64 "}\n",
                  load.bytes, load.exclusive_bytes);
}
