/* The last word on findings: what the engine ignores, and advice that only Godot needs. */
#include "engines/godot/refine.h"

static bool is_ignored_by_engine(const struct pass *pass, const struct finding *finding)
{
    const struct file *file = graph_file_at(pass->graph, finding->path);
    const struct reading *reading = file_reading(file, pass->part);

    if (reading && file->scheme && !file->asset)
        return finding->rule != RULE_ORPHAN_META;
    if (reading && reading->role == GODOT_TABLE &&
        (finding->rule == RULE_MISSING_TRANSLATION || finding->rule == RULE_SYNTAX_ERROR))
        return godot_import_of(pass, file)->has_other_importer;
    return file && !file->is_content && finding->rule == RULE_UNPORTABLE_PATH &&
           godot_why_skipped(pass->graph, file->entry).len;
}

static void advise_on_stale_uid(const struct pass *pass, struct finding *finding)
{
    struct graph *graph = pass->graph;
    const struct reference *reference = finding->link->reference;
    struct key key = {&godot_uids, .text = godot_uid_of(pass, finding->link->to)};

    if (!key.text.len) {
        finding->help = STR("save both files again in the editor, and commit what it writes");
        return;
    }
    finding->help = STR("save this file again in the editor");
    if (!span_is_set(reference->span))
        return;
    finding->help =
        str_format(&graph->arena, "write '%.*s', or %s", STR_ARG(key.text), finding->help.ptr);
    /* If the UID changed only now, it is the file that should get its old one back. */
    if (!graph_lookup(graph, key)->next &&
        !(graph->base && graph_lookup(graph->base, reference->key)))
        finding->repair = repair_name(reference->span, reference->written, key.text);
}

void godot_review(const struct pass *pass, struct finding *finding)
{
    if (is_ignored_by_engine(pass, finding))
        finding->severity = SEVERITY_OFF;
    if (finding->rule == RULE_STALE_REFERENCE && finding->link && finding->link->fallback &&
        finding->link->reference->key.space == &godot_uids)
        advise_on_stale_uid(pass, finding);
}
