/*
 * Before Unity 4.3, a project wrote no .meta files unless it was told to, and kept its GUIDs in
 * Library. Such a project works as long as that folder goes with it, but we cannot read them.
 */
#include "engines/unity/unity.h"

static bool has_metas(struct tree *tree, const struct entry *assets)
{
    const struct listing *listing = tree_list(tree, assets);

    for (const struct entry *e = listing->entries; e != listing_end(listing); e++)
        if (str_ends(e->name, UNITY_META))
            return true;
    return false;
}

bool unity_note_library_guids(struct plan *plan, const struct unity_settings *settings)
{
    const struct entry *map = tree_below(plan->tree, plan->root, STR("Library/guidmapper"));

    if (!settings->is_project || settings->editor_version.len || !tree_is_file(plan->tree, map) ||
        has_metas(plan->tree, tree_child(plan->tree, plan->root, STR("Assets"))))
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
