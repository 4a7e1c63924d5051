/* What a game uses that no reference shows, and what binary files leave unchecked. */
#include "base/path.h"
#include "engines/unity/document.h"

struct bundle_walk {
    const struct graph *graph;
    struct derivation *out;
};

static void imply_entry_point(struct derivation *out, const struct file *file)
{
    imply_traits(out, file, (struct file_traits){.is_entry_point = true});
}

static bool mark_bundled(void *context, const struct entry *entry)
{
    const struct bundle_walk *walk = context;
    const struct file *file = graph_find_file(walk->graph, entry);

    if (!file)
        return false;
    /* A folder that is an entry point gets its own turn. */
    if (entry->type == ENTRY_FOLDER)
        return !file->is_entry_point;
    if (file->is_content && !file->scheme)
        imply_entry_point(walk->out, file);
    return false;
}

/* Only lighting data and terrains refer to these, and a later format of either may be unread. */
static bool is_for_binary_data(struct str name)
{
    return str_starts(name, STR("Lightmap-")) || str_starts(name, STR("ReflectionProbe-")) ||
           str_ends(name, STR(".terrainlayer"));
}

static void keep_for_binary_data(const struct graph *graph, struct derivation *out)
{
    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->can_be_unused && !file->is_reached && is_for_binary_data(file->entry->name))
            imply_entry_point(out, file);
    }
}

/* Code finds a shader by its name, and an atlas is built in unasked: what they hold is in use. */
static bool is_loaded_unnamed(const struct file *file)
{
    return !file->is_reached && file->links && !file->can_be_unused &&
           path_has_extension(file->entry->name,
                              ".shadergraph .shadersubgraph .spriteatlas .spriteatlasv2");
}

static bool is_binary(const struct view *view, const struct file *file)
{
    const struct unity_document *document = unity_document_of(view, file);

    return document && document->is_binary;
}

static void report_binary(const struct view *view, struct finding *finding, size_t count)
{
    const struct graph *graph = view->graph;

    finding->message = str_format(
        view->arena, "%zu file%s in Unity's binary format, so %s objects were not checked%s", count,
        count == 1 ? " is" : "s are", count == 1 ? "its" : "their",
        is_binary(view, graph->reached_opaque) ? ", and no asset can be called unused" : "");
    finding->help = STR("set Asset Serialization to Force Text in the editor's project settings; "
                        "lighting, terrain and navigation data stay binary even so");
    view_report(view, finding);
}

static void report_unread(const struct view *view)
{
    const struct graph *graph = view->graph;

    view_report(
        view, &(struct finding){
                  .rule = RULE_PARTLY_CHECKED,
                  .path = graph->main_file->path,
                  .target = STR("unused-asset"),
                  .message = str_format(
                      view->arena, "no asset can be called unused, since '%.*s' could not be read",
                      STR_ARG(view_show_path(view, graph->reached_opaque->entry->path))),
                  .help = STR("mend that file, or run 'git lfs pull' if it is a pointer"),
              });
}

void unity_imply_entry_points(const struct view *view, struct derivation *out)
{
    const struct graph *graph = view->graph;
    bool is_binary_reached = false;
    size_t comparisons = 0;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        unity_imply_loads(view, file, out, &comparisons);
        if (is_loaded_unnamed(file))
            imply_entry_point(out, file);
        if (file->kind == KIND_FOLDER && file->is_entry_point)
            tree_walk(graph->tree, file->entry, mark_bundled, &(struct bundle_walk){graph, out});
        is_binary_reached |= file->is_reached && file->unread && is_binary(view, file);
    }
    if (is_binary_reached)
        keep_for_binary_data(graph, out);
}

void unity_check_unread(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct finding finding = {.rule = RULE_PARTLY_CHECKED, .path = graph->main_file->path};
    size_t count = 0;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (!file->unread || !is_binary(view, file))
            continue;
        count++;
        finding_relate(view->arena, &finding,
                       (struct related){file->entry->path, WHOLE_FILE, STR("binary")});
    }
    if (count)
        report_binary(view, &finding, count);
    if (graph->reached_opaque && !is_binary(view, graph->reached_opaque))
        report_unread(view);
}
