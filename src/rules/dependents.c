#include "rules/dependents.h"

struct dependents {
    size_t count;
    const struct link *first[MOST_RELATED];
};

struct str link_blamed_file(const struct link *link)
{
    return link->explanation ? link->explanation->blamed : STR("");
}

static void count_dependent(struct arena *arena, struct map *by_path, const struct link *link)
{
    void **place = map_place(arena, by_path, link_blamed_file(link));

    if (!*place)
        *place = ARENA_NEW(arena, struct dependents);
    struct dependents *dependents = *place;
    if (dependents->count < MOST_RELATED)
        dependents->first[dependents->count] = link;
    dependents->count++;
}

static bool breaks_sidecar(enum rule rule)
{
    return rule == RULE_MISSING_META || rule == RULE_ORPHAN_META || rule == RULE_INVALID_META ||
           rule == RULE_MERGE_CONFLICT;
}

static void list_under(struct graph *graph, struct finding *finding,
                       const struct dependents *dependents)
{
    finding->dependents = dependents->count;
    finding->message =
        str_format(&graph->arena, "%.*s, and %zu reference%s on it", STR_ARG(finding->message),
                   dependents->count, dependents->count == 1 ? " depends" : "s depend");
    for (size_t i = 0; i < dependents->count && i < MOST_RELATED; i++) {
        const struct link *link = dependents->first[i];
        struct str label = link_label(graph, link);

        finding_relate(&graph->arena, finding,
                       (struct related){link->from->entry->path, link->reference->span,
                                        label.len ? label : STR("refers to it")});
    }
}

void add_dependents(struct graph *graph)
{
    struct arena scratch = {0};
    struct map by_path = {0};

    for (size_t i = 0; graph->has_dependents && i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link))
            if (link_blamed_file(link).len)
                count_dependent(&scratch, &by_path, link);
    for (size_t i = 0; by_path.index.count && i < graph->findings.count; i++) {
        struct finding *finding = &graph->findings.items[i];
        const struct dependents *dependents = map_get(&by_path, finding->path);

        if (dependents && breaks_sidecar(finding->rule))
            list_under(graph, finding, dependents);
    }
    arena_free(&scratch);
}
