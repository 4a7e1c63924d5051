#include "check/since_orphans.h"

#include "check/select.h"
#include "rules/dependents.h"
#include "rules/misses.h"

void gather_orphans(struct arena *arena, struct map *orphans, const struct graph *base,
                    const struct renames *renames)
{
    for (size_t i = 0; i < base->findings.count; i++)
        if (base->findings.items[i].rule == RULE_ORPHAN_META)
            map_add(arena, orphans, renamed_to(renames, base->findings.items[i].path));
}

/* From the path of each orphan that has references listed under it, to a copy of its finding. */
static struct map find_used_orphans(struct graph *graph)
{
    struct map by_path = {0};

    for (size_t i = 0; i < graph->findings.count; i++) {
        const struct finding *finding = &graph->findings.items[i];

        if (finding->rule == RULE_ORPHAN_META && finding->dependents)
            *map_place(&graph->arena, &by_path, finding->path) =
                arena_copy(&graph->arena, finding, 1, sizeof *finding);
    }
    return by_path;
}

static void report_use(struct graph *graph, const struct link *link, const struct finding *orphan,
                       enum severity gravest)
{
    struct link gone = *link;

    gone.state = LINK_GONE;
    struct finding finding = describe_miss(graph, &gone, NULL);

    finding.link = link;
    if (link->explanation->severity)
        finding.severity = link->explanation->severity;
    if (gravest > orphan->severity)
        gravest = orphan->severity;
    if (!finding.severity || finding.severity > gravest)
        finding.severity = gravest;
    finding.message = str_format(&graph->arena, "'%.*s' is gone: only '%s' is left of it",
                                 STR_ARG(orphan->target), link->symbol->file->entry->name.ptr);
    graph_report(graph, &finding);
}

void report_uses_of_orphans(const struct analysis *analysis, const struct map *only)
{
    struct graph *graph = analysis->graph;
    struct map used = find_used_orphans(graph);

    for (size_t i = 0; used.index.count && i < graph->files.count; i++) {
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link)) {
            struct str sidecar = link_blamed_file(link);

            if (!sidecar.len || !link->symbol || link->to)
                continue;
            const struct finding *orphan = map_get(&used, sidecar);
            if (orphan && !only)
                report_use(graph, link, orphan, SEVERITY_ERROR);
            else if (orphan && map_get(only, sidecar))
                report_use(graph, link, orphan,
                           configured_severity(analysis->project->config, orphan,
                                               graph_show_path(graph, sidecar)));
        }
    }
}
