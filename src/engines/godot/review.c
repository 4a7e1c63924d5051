/* Faults in files that are not the engine's own business. */
#include "engines/godot/resolve.h"

void godot_review(const struct view *view, struct finding *finding)
{
    const struct file *file = graph_file_at(view->graph, finding->path);
    const struct reading *reading = file_reading(file, view->part);
    enum rule rule = finding->rule;

    /* A table that another importer reads need not be a table of translations. */
    if (reading && reading->role == GODOT_TABLE &&
        godot_import_of(view, file)->has_other_importer &&
        (rule == RULE_MISSING_TRANSLATION || rule == RULE_SYNTAX_ERROR))
        finding->severity = SEVERITY_OFF;
    /* A model or font whose import is turned off cannot fail to import. */
    if (reading && reading->role == GODOT_MODEL && godot_import_of(view, file)->is_not_imported &&
        (rule == RULE_MISSING_ASSET || rule == RULE_CASE_MISMATCH || rule == RULE_SYNTAX_ERROR))
        finding->severity = SEVERITY_WARNING;
    /* A game may keep data of its own in a .tres file, since every export ships those. */
    if (reading && reading->role == GODOT_TEXT_RESOURCE && rule == RULE_SYNTAX_ERROR &&
        godot_is_only_opened(view, file))
        finding->severity = SEVERITY_WARNING;
    if (rule == RULE_UNPORTABLE_PATH && file && !file->is_content &&
        godot_why_skipped(view, file->entry).len)
        finding->severity = SEVERITY_OFF;
}
