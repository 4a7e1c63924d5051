/* Files that contain themselves. The search keeps its own stack, since chains may be very long. */
#include "base/buffer.h"
#include "rules/table.h"

struct frame {
    const struct file *file;
    const struct link *taken; /* the link being followed, or null before the first */
    uint32_t conditions;      /* how many of the links that led here are conditional */
};

struct mark {
    uint32_t depth; /* from 1 while the file is on the stack */
    bool is_done;
    const struct file *reported_to;
};

struct cycle_search {
    struct graph *graph;
    struct arena arena;
    struct frame *stack;
    struct mark *marks;
    struct index reported; /* the links that have closed a cycle */
    bool follows_conditions, has_met_condition;
};

static const struct link *next_inclusion(struct cycle_search *s, const struct frame *frame)
{
    const struct link *link = frame->taken ? frame->taken->next : frame->file->links;

    for (; link; link = next_link(link)) {
        if (!link->to || !link->site->is_inclusion)
            continue;
        s->has_met_condition |= link->site->is_conditional;
        if (s->follows_conditions || !link->site->is_conditional)
            break;
    }
    return link;
}

static uint32_t conditions_after(const struct frame *frame)
{
    return frame->conditions + frame->taken->site->is_conditional;
}

static void report_cycle(struct cycle_search *s, const struct frame *ring, size_t count)
{
    struct graph *graph = s->graph;
    const struct link *closing = ring[count - 1].taken;
    bool is_conditional = conditions_after(&ring[count - 1]) > ring->conditions;

    if (is_conditional != s->follows_conditions ||
        !index_add(&s->arena, &s->reported, hash_pointer(closing)))
        return;
    struct finding finding = finding_at(closing, RULE_REFERENCE_CYCLE, SEVERITY_DEFAULT);
    struct buffer chain = {0};

    buffer_add(&chain, closing->from->entry->name);
    for (size_t i = 0; i + 1 < count && i < MOST_RELATED; i++) {
        buffer_format(&chain, " -> %s", ring[i].file->entry->name.ptr);
        finding_relate(&graph->arena, &finding,
                       (struct related){ring[i].file->entry->path, ring[i].taken->reference->span,
                                        STR("the cycle goes on here")});
    }
    if (count - 1 > MOST_RELATED)
        buffer_format(&chain, " -> %zu more", count - 1 - MOST_RELATED);
    finding.message = str_format(&graph->arena, "'%s' contains itself: %.*s -> %s",
                                 closing->from->entry->name.ptr, STR_ARG(buffer_str(&chain)),
                                 closing->from->entry->name.ptr);
    buffer_free(&chain);
    if (is_conditional) {
        finding.severity = SEVERITY_WARNING;
        finding.message = str_concat(&graph->arena, finding.message, STR(", if a condition holds"));
    }
    graph_report(graph, &finding);
}

static void search_from(struct cycle_search *s, const struct file *start)
{
    struct frame *stack = s->stack;
    struct mark *marks = s->marks;
    uint32_t depth = marks[start->index].depth = 1;

    stack[0] = (struct frame){start, NULL};
    while (depth) {
        struct frame *top = &stack[depth - 1];

        top->taken = next_inclusion(s, top);
        if (!top->taken) {
            marks[top->file->index] = (struct mark){.is_done = true};
            depth--;
            continue;
        }
        struct mark *target = &marks[top->taken->to->index];
        if (target->depth && target->reported_to != top->file) {
            target->reported_to = top->file;
            report_cycle(s, &stack[target->depth - 1], depth - target->depth + 1);
        } else if (!target->depth && !target->is_done) {
            stack[depth++] = (struct frame){top->taken->to, NULL, conditions_after(top)};
            target->depth = depth;
        }
    }
}

static void search_all(struct cycle_search *s)
{
    const struct graph *graph = s->graph;

    s->marks = ARENA_ARRAY(&s->arena, struct mark, graph->files.count);
    for (size_t i = 0; i < graph->files.count; i++)
        if (!s->marks[i].is_done && graph->files.items[i]->links)
            search_from(s, graph->files.items[i]);
}

/* Unconditional cycles are searched for first, since a conditional link could hide one. */
static void check_cycles(struct graph *graph)
{
    struct cycle_search s = {graph};

    s.stack = arena_room(&s.arena, graph->files.count, sizeof *s.stack);
    search_all(&s);
    s.follows_conditions = true;
    if (s.has_met_condition)
        search_all(&s);
    arena_free(&s.arena);
}

const struct rule_row reference_cycle_rule = {
    .name = "reference-cycle",
    .severity = SEVERITY_ERROR,
    .summary = "a scene, prefab or include contains itself",
    .why = "Loading it never ends, so the engine gives up or crashes.",
    .repair = "remove one reference of the cycle",
    .example = "In a Godot project, two scripts extend each other.",
    .example_files = "  bat.gd\n"
                     "      extends \"res://enemy.gd\"\n"
                     "  enemy.gd\n"
                     "-     extends \"res://bat.gd\"\n"
                     "+     extends Node\n",
    .check = check_cycles,
};
