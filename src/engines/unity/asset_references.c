/* An AssetReference loads only what an Addressables group lists, by itself or by its folder. */
#include "base/path.h"
#include "engines/unity/document.h"
#include "engines/unity/evidence.h"

bool unity_is_addressable_entry(const struct link *link)
{
    const struct unity_use *use = link->reference ? unity_use_of(link->reference) : NULL;

    return use && strcmp(use->field, "m_GUID") == 0;
}

/* False if there is no group, or if one may be among the files that could not be read. */
static bool list_entries(const struct view *view, struct index *entries)
{
    const struct graph *graph = view->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];

        if (file->unread && str_contains(file->entry->path, STR("AssetGroups/")))
            return false;
        for (const struct link *link = file->is_entry_point ? file->links : NULL; link;
             link = next_link(link))
            if (link->to && unity_is_addressable_entry(link))
                index_add(view->arena, entries, hash_pointer(link->to->entry));
    }
    return entries->count;
}

/* Before Addressables 2, the built-in group holds all of Resources and the scenes of the build. */
static bool is_addressable(const struct index *entries, const struct file *asset)
{
    for (const struct entry *entry = asset->entry; entry; entry = entry->parent)
        if (index_has(entries, hash_pointer(entry)) || str_is(entry->name, "Resources"))
            return true;
    return asset->kind == KIND_SCENE && asset->reached_by && asset->reached_by->reference &&
           asset->reached_by->site->tag == UNITY_IN_BUILD;
}

struct resolution unity_resolve_asset_reference(const struct view *view, const struct link *link)
{
    struct evidence *e = view->cache;

    if (link->state != LINK_FOUND || !link->to || link->site != &unity_asset_reference_site)
        return as_looked_up(link);
    if (!e->has_listed_addressables)
        e->are_addressables_known = list_entries(view, &e->addressables);
    e->has_listed_addressables = true;
    if (!e->are_addressables_known || is_addressable(&e->addressables, link->to))
        return as_looked_up(link);
    return resolved_as(
        view, link, LINK_NOT_LOADED,
        &(struct explanation){
            .severity = SEVERITY_WARNING,
            .message = str_format(view->arena,
                                  "'%s' is in no Addressables group, so this reference cannot load "
                                  "it, unless a build script adds it to one",
                                  link->to->entry->name.ptr),
            .help = STR("tick 'Addressable' in its inspector, and commit the group that changes"),
            .cause = link->to->entry->path,
        });
}
