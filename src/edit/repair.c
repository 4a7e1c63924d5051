/* Turns a decision into changes. */
#include "edit/repair.h"

#include "base/path.h"
#include "edit/follow.h"
#include "edit/sidecars.h"
#include "edit/spell.h"
#include "os/files.h"

enum {
    LONGEST_SHOWN = 300
};

struct use {
    const struct link *link;
    const struct use *next;
};

struct str repair_path(const struct finding *finding, const struct repair *repair)
{
    return repair->path.len ? repair->path : finding->path;
}

static bool is_on_disk(struct repairer *r, struct edit *edit, struct str path)
{
    struct str absolute = path_join(&r->arena, tree_location(r->tree), path);

    return !checkout_left_out(r->history->checkout, path).len ||
           os_kind_of(absolute.ptr) != OS_ABSENT ||
           edit_refuse(edit, path, WHOLE_FILE,
                       "the sparse checkout leaves it out: add its folder with "
                       "'git sparse-checkout add'");
}

/* Git LFS and Perforce keep a file read-only until the user holds its lock. */
static bool may_change(struct repairer *r, struct edit *edit, struct str path)
{
    struct os_status status;

    if (os_status(OS_NO_FOLDER, path_join(&r->arena, tree_location(r->tree), path).ptr, &status))
        return is_on_disk(r, edit, path);
    return !status.is_read_only ||
           edit_refuse(edit, path, WHOLE_FILE,
                       "it is read-only: take its lock, or make it writable");
}

/* The references to a key, whichever of its definitions they lead to. */
static const struct use *uses_of(struct repairer *r, const struct graph *graph, struct key key)
{
    bool is_new = index_add(&r->arena, &r->uses, hash_pointer(graph));

    for (size_t i = 0; is_new && i < graph->files.count; i++)
        for (const struct link *link = graph->files.items[i]->links; link; link = next_link(link)) {
            if (!link->reference || !link->symbol)
                continue;
            const struct symbol *first = graph_lookup(graph, link->symbol->definition->key);
            void **place = index_place(&r->arena, &r->uses, hash_pointer(first), NULL, NULL);

            *place = arena_copy(&r->arena, &(struct use){link, *place}, 1, sizeof(struct use));
        }
    return index_get(&r->uses, hash_pointer(graph_lookup(graph, key)), NULL, NULL);
}

/* Of the references to a shared GUID, only one with the copy's path beside it means the copy. */
static bool means_symbol(const struct graph *graph, const struct link *link,
                         const struct symbol *symbol)
{
    const struct fallback *path = link->reference->fallback;

    return !graph_lookup(graph, symbol->definition->key)->next ||
           (path && str_eq(path->key.text, symbol->asset->entry->path));
}

static bool write_key(struct repairer *r, struct edit *edit, const struct graph *graph,
                      const struct symbol *symbol, struct str id)
{
    struct str old = written_name(symbol->definition);
    size_t refusals = edit->refusals.count;

    edit_replace_name(edit, symbol->file->entry->path, file_quoting(symbol->file),
                      symbol->definition->span, old, id);
    for (const struct use *use = uses_of(r, graph, symbol->definition->key); use; use = use->next)
        if (means_symbol(graph, use->link, symbol) &&
            may_change(r, edit, use->link->from->entry->path))
            rewrite_name(edit, use->link, old, id);
    return edit->refusals.count == refusals;
}

/* A key's references are many changes, and must not be left half made. */
static bool change_key(struct repairer *r, struct edit *edit, const struct graph *graph,
                       const struct finding *finding, const struct repair *repair)
{
    struct str path = repair_path(finding, repair);
    const struct symbol *symbol = symbol_at(graph, path, repair->span);
    struct str id = repair->text;
    struct entropy entropy;

    if (symbol && !id.len && draw_entropy(edit, &entropy))
        id = draw_id(&edit->arena, symbol->definition, &entropy);
    if (!symbol || !symbol->asset || !id.len)
        return edit_refuse(edit, path, finding->span, "only the engine can give it a new id");
    r->trial.tree = r->tree;
    if (write_key(r, &r->trial, graph, symbol, id))
        return write_key(r, edit, graph, symbol, id);
    const struct refusal *last = &r->trial.refusals.items[r->trial.refusals.count - 1];
    return edit_refuse(edit, last->path, last->span, "%.*s", STR_ARG(last->message));
}

static bool add_sidecar(struct edit *edit, const struct analysis *analysis, struct str asset,
                        const struct decision *decision)
{
    struct str bytes = decision->repair.old;
    struct entropy entropy;

    if (!bytes.len && draw_entropy(edit, &entropy))
        bytes = compose_sidecar(&edit->arena, analysis, decision->missing, &entropy);
    if (!bytes.len)
        return edit_refuse(edit, asset, WHOLE_FILE, "only the engine can write its sidecar");
    return edit_create(edit, str_concat(&edit->arena, asset, decision->repair.text), bytes);
}

bool plan_repair(struct repairer *r, struct edit *edit, const struct analysis *analysis,
                 const struct finding *finding, const struct decision *decision)
{
    const struct repair *repair = &decision->repair;
    struct str path = repair_path(finding, repair);

    if (decision->doubt.len)
        return edit_refuse(edit, finding->path, WHOLE_FILE, "%.*s", STR_ARG(decision->doubt));
    if (repair->type == REPAIR_SIDECAR)
        return is_on_disk(r, edit, path) && add_sidecar(edit, analysis, path, decision);
    if (!repair->type || !may_change(r, edit, path))
        return false;
    switch (repair->type) {
    case REPAIR_NAME:
        return edit_replace_name(edit, path, file_quoting(graph_file_at(analysis->graph, path)),
                                 repair->span, repair->old, repair->text);
    case REPAIR_BYTES:
        return edit_replace(edit, path, repair->span, repair->text);
    case REPAIR_MOVE:
        return is_on_disk(r, edit, path_folder(repair->text)) &&
               edit_move(edit, path, repair->text);
    case REPAIR_REMOVE:
        return edit_remove(edit, path);
    default:
        return change_key(r, edit, analysis->graph, finding, repair);
    }
}

static struct str title_of_text(struct arena *arena, const struct repair *repair, struct str name)
{
    if (str_contains(str_trim(repair->text), STR("\n")) || repair->text.len > LONGEST_SHOWN)
        return str_format(arena, "write '%.*s' anew", STR_ARG(name));
    if (repair->text.len)
        return str_format(arena, "write '%.*s'", STR_ARG(str_trim(repair->text)));
    return repair->type == REPAIR_KEY ? STR("draw a new GUID") : STR("remove the text");
}

struct str repair_title(struct arena *arena, const struct finding *finding,
                        const struct repair *repair)
{
    struct str path = repair_path(finding, repair);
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
