#include "query/referrers.h"

#include "graph/walk.h"
#include "query/target.h"

static bool is_alias(const struct edge *edge)
{
    return edge->type == EDGE_ALIAS;
}

/* `aliases` has the target's nodes as its starts, and then all that stands for one of them. */
static bool is_target(const struct asset_walk *aliases, const struct asset_node *node)
{
    return aliases->is_seen[node->index] && !aliases->way[node->index];
}

static bool concerns_target(const struct asset_project *project, const struct asset_walk *aliases,
                            struct referrer *referrer)
{
    const struct link *link = referrer->link;
    const struct asset_node *to = link->to ? project->nodes[link->to->index] : NULL;

    if (to && is_target(aliases, to)) {
        bool is_renamed = link->symbol && file_subject(link->symbol->file) != link->to;

        referrer->indirection = is_renamed ? INDIRECT_NAME : DIRECT;
        return true;
    }
    if (link->relies_on && is_target(aliases, project->nodes[link->relies_on->index])) {
        referrer->indirection = INDIRECT_RELIANCE;
        return true;
    }
    referrer->indirection = INDIRECT_ALIAS;
    return to && to != referrer->from && aliases->is_seen[to->index] &&
           (asset_is_file(to) || link_type(link) != EDGE_WEAK);
}

static void add_users_in(struct asset_graph *assets, const struct asset_project *project,
                         const struct asset_walk *aliases, referrer_list *users)
{
    for (size_t i = 0; i < project->graph->files.count; i++) {
        if (is_target(aliases, project->nodes[i]))
            continue;
        for (const struct link *link = project->graph->files.items[i]->links; link;
             link = next_link(link)) {
            struct referrer referrer = {link, project->nodes[i]};

            if (concerns_target(project, aliases, &referrer))
                LIST_ADD(&assets->arena, users, referrer);
        }
    }
}

referrer_list target_referrers(struct asset_graph *assets, const struct target *target)
{
    struct asset_walk aliases = {.follows = is_alias, .is_backward = true};
    referrer_list users = {0};

    if (target->is_id || !target->nodes.count)
        return target->referrers;
    walk_from(assets, &aliases, &target->nodes);
    for (size_t i = 0; i < assets->projects.count; i++)
        add_users_in(assets, &assets->projects.items[i], &aliases, &users);
    for (size_t i = 0; i < target->referrers.count; i++) {
        const struct referrer *referrer = &target->referrers.items[i];

        if (!referrer->link->to ||
            (referrer->link->symbol && !symbol_names_asset(referrer->link->symbol)))
            LIST_ADD(&assets->arena, &users, *referrer);
    }
    return users;
}

void locate_referrers(struct asset_graph *assets, referrer_list *referrers)
{
    bookmark_list bookmarks = {0};

    for (size_t i = 0; i < referrers->count; i++) {
        struct referrer *referrer = &referrers->items[i];
        const struct link *link = referrer->link;
        struct place *place = &referrer->place;

        place->path = link->from->entry->path;
        place->shown_path = link->from->entry == referrer->from->entry
                                ? asset_name(assets, referrer->from)
                                : assets_show_path(assets, referrer->from->tree, place->path);
        place->location.span = link->reference ? link_shown_key(link).span : WHOLE_FILE;
        if (span_is_set(place->location.span))
            LIST_ADD(&assets->arena, &bookmarks,
                     (struct bookmark){referrer->from->tree, link->from->entry, &place->location});
    }
    locate_all(&assets->arena, &bookmarks, assets->jobs);
}
