/*
 * Before Unity 4.3, a project wrote no .meta files unless it was told to, and kept its GUIDs in
 * Library. Such a project works as long as that folder goes with it, but we cannot read them.
 */
#include "base/version.h"
#include "engines/unity/unity.h"

static bool seek_meta(void *context, const struct entry *entry)
{
    bool *is_found = context;

    *is_found |= str_ends(entry->name, UNITY_META);
    return !*is_found;
}

/* Accepts a null graph. */
static bool has_metas(const struct graph *graph)
{
    bool is_found = false;

    if (graph)
        tree_walk(graph->tree, tree_child(graph->tree, graph->root, STR("Assets")), seek_meta,
                  &is_found);
    return is_found;
}

bool unity_note_library_guids(struct plan *plan, const struct unity_settings *settings)
{
    bool may_be_old =
        !settings->editor_version.len || version_compare(settings->editor_version, STR("4.3")) < 0;

    if (!settings->is_project || !may_be_old)
        return false;
    const struct entry *map = tree_below(plan->tree, plan->root, STR("Library/guidmapper"));
    if (!tree_is_file(plan->tree, map) || has_metas(plan->graph) || has_metas(plan->graph->base))
        return false;
    plan_add_with(plan, map, ROLE_NONE,
                  (struct file_traits){.unread = GAP_UNSUPPORTED, .is_entry_point = true});
    plan_open_space(plan, &unity_guids);
    plan_report(plan, &(struct finding){
                          .rule = RULE_PARTLY_CHECKED,
                          .severity = SEVERITY_WARNING,
                          .path = map->path,
                          .message = STR("this project keeps its GUIDs in Library and not in .meta "
                                         "files, so no reference by GUID was checked"),
                          .help = STR("turn on meta files under Edit > Project Settings > Editor, "
                                      "and commit those that the editor writes"),
                      });
    return true;
}
