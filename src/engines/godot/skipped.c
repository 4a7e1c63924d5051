/* Files that are there, but which the editor never imports or never puts in an export. */
#include "base/path.h"
#include "engines/godot/refine.h"

struct str godot_why_skipped(struct graph *graph, const struct entry *entry)
{
    if (!path_is_within(entry->path, graph->root->path))
        return STR("it lies outside the project");
    for (; entry != graph->root; entry = entry->parent) {
        struct str shown = graph_show_path(graph, entry->path);

        if (entry->name.ptr[0] == '.')
            return str_format(&graph->arena, "the name of '%.*s' starts with a dot",
                              STR_ARG(shown));
        if (tree_child(graph->tree, entry, STR(".gdignore")))
            return str_format(&graph->arena, "'%.*s' holds a .gdignore", STR_ARG(shown));
        if (tree_child(graph->tree, entry, GODOT_PROJECT))
            return str_format(&graph->arena, "'%.*s' is another project", STR_ARG(shown));
    }
    return STR("");
}

void godot_report_not_loaded(const struct pass *pass, struct link *link)
{
    struct graph *graph = pass->graph;
    const struct godot_type *type = godot_type_of(pass->settings, link->to->entry->name);
    bool needs_import =
        type->sidecar == SIDECAR_IMPORT && type->kind & (KIND_TEXTURE | KIND_SOUND | KIND_MODEL);
    bool is_skipped = !link->to->is_content;
    struct str reason = is_skipped ? godot_why_skipped(graph, link->to->entry)
                                   : STR("its import is set to 'Keep File' or 'Skip File'");

    if (!reason.len || (!is_skipped && !needs_import))
        return;
    bool is_fatal =
        is_skipped && needs_import && link->reference->site->missing == SEVERITY_DEFAULT;
    struct finding finding =
        finding_at(link, RULE_NOT_LOADED, is_fatal ? SEVERITY_ERROR : SEVERITY_WARNING);
    if (link->reference->fallback) {
        finding.span = link->reference->fallback->span;
        finding.target = link->reference->fallback->written;
    }
    finding.cause = link->to->entry->path;
    finding.message = str_format(&graph->arena, "'%.*s' %s: %.*s", STR_ARG(finding.target),
                                 needs_import ? "is never imported, so it cannot be loaded"
                                              : "is left out of an exported game",
                                 STR_ARG(reason));
    finding.help = is_skipped ? STR("move it to a folder that the editor shows")
                              : STR("choose an importer for it in the Import dock");
    link->is_settled = true;
    graph_report(graph, &finding);
}
