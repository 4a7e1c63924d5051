/* What a game uses that no reference shows, and what binary files leave unchecked. */
#include "base/path.h"
#include "engines/unity/document.h"

static bool mark_bundled(void *graph, const struct entry *entry)
{
    struct file *file = graph_find_file(graph, entry);

    if (!file)
        return false;
    /* A folder that is an entry point gets its own turn. */
    if (entry->type == ENTRY_FOLDER)
        return !file->is_entry_point;
    file->is_entry_point |= file->is_content && !file->scheme;
    return false;
}

/* Lighting and terrain data are always binary, and only they refer to these. */
static bool is_for_binary_data(struct str name)
{
    return str_starts(name, STR("Lightmap-")) || str_starts(name, STR("ReflectionProbe-")) ||
           str_ends(name, STR(".terrainlayer"));
}

static void keep_for_binary_data(struct graph *graph)
{
    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph->files.items[i];

        if (file->can_be_unused && !file->is_reached && is_for_binary_data(file->entry->name))
            file->is_entry_point = true;
    }
}

/* Code finds a shader by its name, and an atlas is built in unasked: what they hold is in use. */
static bool is_loaded_unnamed(const struct file *file)
{
    return !file->is_reached && file->links && !file->can_be_unused &&
           path_has_extension(file->entry->name,
                              ".shadergraph .shadersubgraph .spriteatlas .spriteatlasv2");
}

static bool is_binary(const struct pass *pass, const struct file *file)
{
    const struct unity_document *document = unity_document_of(pass, file);

    return document && document->is_binary;
}

static void report_binary(const struct pass *pass, struct finding *finding, size_t count)
{
    struct graph *graph = pass->graph;

    finding->message = str_format(
        &graph->arena, "%zu file%s in Unity's binary format, so what %s to was not checked%s",
        count, count == 1 ? " is" : "s are", count == 1 ? "it refers" : "they refer",
        is_binary(pass, graph->reached_opaque) ? ", and no asset can be called unused" : "");
    finding->help = STR("set Asset Serialization to Force Text in the editor's project settings; "
                        "lighting, terrain and navigation data stay binary even so");
    graph_report(graph, finding);
}

static void report_opaque(struct graph *graph)
{
    graph_report(
        graph,
        &(struct finding){
            .rule = RULE_PARTLY_CHECKED,
            .path = graph->main_file->path,
            .target = STR("unused-asset"),
            .message = str_format(
                &graph->arena, "no asset can be called unused, since '%.*s' could not be read",
                STR_ARG(graph_show_path(graph, graph->reached_opaque->entry->path))),
            .help = STR("mend that file, or run 'git lfs pull' if it is a pointer"),
        });
}

void unity_complete_reach(const struct pass *pass)
{
    struct graph *graph = pass->graph;
    struct finding finding = {.rule = RULE_PARTLY_CHECKED, .path = graph->main_file->path};
    bool is_binary_reached = false;
    size_t count = 0;

    for (size_t i = 0; i < graph->files.count; i++) {
        struct file *file = graph->files.items[i];

        file->is_entry_point |= is_loaded_unnamed(file);
        if (file->kind == KIND_FOLDER && file->is_entry_point)
            tree_walk(graph->tree, file->entry, mark_bundled, graph);
        if (!is_binary(pass, file))
            continue;
        is_binary_reached |= file->is_reached;
        count++;
        finding_relate(&graph->arena, &finding,
                       (struct related){file->entry->path, WHOLE_FILE, STR("binary")});
    }
    if (is_binary_reached)
        keep_for_binary_data(graph);
    if (count)
        report_binary(pass, &finding, count);
    if (graph->reached_opaque && !is_binary(pass, graph->reached_opaque))
        report_opaque(graph);
}
