/* Turns a finding's repair into changes. */
#include "base/path.h"
#include "edit/broken.h"
#include "edit/follow.h"
#include "edit/planning.h"
#include "edit/sidecars.h"

enum {
    LONGEST_SHOWN = 300
};

static struct str path_of(const struct finding *finding)
{
    return finding->repair.path.len ? finding->repair.path : finding->path;
}

/* Of the references to a shared GUID, only one with the copy's path beside it means the copy. */
static void redirect_to_copy(struct edit *edit, const struct graph *graph,
                             const struct symbol *copy, struct str id)
{
    struct key key = copy->definition->key;

    for (size_t i = 0; i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = link->next) {
            const struct reference *r = link->reference;

            if (r && r->fallback && r->key.space == key.space && str_eq(r->key.text, key.text) &&
                str_eq(r->fallback->key.text, copy->asset->entry->path))
                edit_replace_name(edit, link->from->entry->path, r->span, r->written, id);
        }
}

static void change_key(struct edit *edit, const struct graph *graph, const struct finding *finding)
{
    struct str path = path_of(finding);
    const struct symbol *symbol = symbol_at(graph, path, finding->repair.span);
    struct str id = finding->repair.text;
    struct entropy entropy;

    if (symbol && !id.len && draw_entropy(edit, &entropy))
        id = draw_id(&edit->arena, symbol->definition, &entropy);
    if (!symbol || !symbol->asset || !id.len)
        edit_refuse(edit, path, finding->span, "only the engine can give this a new id");
    else if (!graph_lookup(graph, symbol->definition->key)->next)
        rename_symbol(edit, graph, symbol, id);
    else if (edit_replace_name(edit, path, symbol->definition->span,
                               written_name(symbol->definition), id))
        redirect_to_copy(edit, graph, symbol, id);
}

static void add_sidecar(struct edit *edit, const struct analysis *analysis,
                        const struct finding *finding)
{
    const struct graph *graph = analysis->graph;
    const struct file *asset = graph_file_at(graph, path_of(finding));
    struct str path = str_concat(&edit->arena, path_of(finding), finding->repair.text);
    struct str bytes = finding->repair.old;
    struct entropy entropy;

    for (size_t i = 0; i < graph->missing_sidecars.count && !bytes.len; i++) {
        const struct missing_sidecar *missing = &graph->missing_sidecars.items[i];

        if (missing->asset == asset && str_eq(missing->scheme->suffix, finding->repair.text) &&
            draw_entropy(edit, &entropy))
            bytes = compose_sidecar(&edit->arena, analysis, missing, &entropy);
    }
    if (bytes.len)
        edit_create(edit, path, bytes);
    else
        edit_refuse(edit, path_of(finding), WHOLE_FILE, "only the engine can write its sidecar");
}

static bool remove_orphan(struct edit *edit, const struct graph *graph, struct str path)
{
    const struct finding *fault = broken_user_of_orphan(graph, graph_file_at(graph, path));

    if (fault)
        return edit_refuse(edit, path, WHOLE_FILE,
                           "'%.*s' seems to need this, and must be mended first",
                           STR_ARG(path_name(fault->path)));
    return edit_remove(edit, path);
}

bool plan_repair(struct edit *edit, const struct analysis *analysis, const struct finding *finding)
{
    const struct repair *repair = &finding->repair;
    size_t refusals = edit->refusals.count;

    switch (repair->type) {
    case REPAIR_NAME:
        return edit_replace_name(edit, path_of(finding), repair->span, repair->old, repair->text);
    case REPAIR_BYTES:
        return edit_replace(edit, path_of(finding), repair->span, repair->text);
    case REPAIR_MOVE:
        return edit_move(edit, path_of(finding), repair->text);
    case REPAIR_REMOVE:
        return remove_orphan(edit, analysis->graph, path_of(finding));
    case REPAIR_SIDECAR:
        add_sidecar(edit, analysis, finding);
        break;
    case REPAIR_KEY:
        change_key(edit, analysis->graph, finding);
        break;
    case REPAIR_NONE:
        return edit_refuse(edit, finding->path, finding->span, "this has no one right repair");
    }
    return edit->refusals.count == refusals;
}

static struct str title_of_text(struct arena *arena, const struct repair *repair, struct str name)
{
    if (str_contains(str_trim(repair->text), STR("\n")) || repair->text.len > LONGEST_SHOWN)
        return str_format(arena, "write '%.*s' anew", STR_ARG(name));
    if (repair->text.len)
        return str_format(arena, "write '%.*s'", STR_ARG(str_trim(repair->text)));
    return repair->type == REPAIR_KEY ? STR("draw a new GUID") : STR("remove the text");
}

struct str repair_title(struct arena *arena, const struct finding *finding)
{
    const struct repair *repair = &finding->repair;
    struct str path = path_of(finding);
    struct str name = path_name(path);

    switch (repair->type) {
    case REPAIR_MOVE:
        return str_format(arena, "move '%.*s' to '%.*s'", STR_ARG(name),
                          STR_ARG(path_relative(arena, repair->text, path_folder(path))));
    case REPAIR_REMOVE:
        return str_format(arena, "remove '%.*s'", STR_ARG(name));
    case REPAIR_SIDECAR:
        return str_format(arena,
                          repair->old.len ? "restore '%.*s%.*s' from git" : "create '%.*s%.*s'",
                          STR_ARG(name), STR_ARG(repair->text));
    default:
        return title_of_text(arena, repair, name);
    }
}
