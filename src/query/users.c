/* The references that concern a target, directly or by a detour. */
#include "query/target.h"
#include "query/walk.h"

static bool stands_for(const struct edge *edge)
{
    return edge->type == EDGE_STANDS_FOR;
}

/* `aliases` has the target's nodes as its starts, and then all that stands for one of them. */
static bool is_target(const struct walk *aliases, const struct web_node *node)
{
    return aliases->is_seen[node->index] && !aliases->way[node->index];
}

static bool concerns_target(const struct web_project *project, const struct walk *aliases,
                            struct mention *mention)
{
    const struct link *link = mention->link;
    const struct web_node *to = link->to ? project->nodes[link->to->index] : NULL;

    if (to && is_target(aliases, to)) {
        bool is_renamed = link->symbol && file_subject(link->symbol->file) != link->to;

        mention->detour = is_renamed ? DETOUR_NAME : DETOUR_NONE;
        return true;
    }
    if (link->relies_on && is_target(aliases, project->nodes[link->relies_on->index])) {
        mention->detour = DETOUR_RELIANCE;
        return true;
    }
    mention->detour = DETOUR_STAND_IN;
    return to && to != mention->from && aliases->is_seen[to->index] &&
           (node_is_file(to) || link_type(link) != EDGE_WEAK);
}

static void add_users_in(struct web *web, const struct web_project *project,
                         const struct walk *aliases, mention_list *users)
{
    for (size_t i = 0; i < project->graph->files.count; i++) {
        if (is_target(aliases, project->nodes[i]))
            continue;
        for (const struct link *link = project->graph->files.items[i]->links; link;
             link = link->next) {
            struct mention mention = {link, project->nodes[i]};

            if (concerns_target(project, aliases, &mention))
                LIST_ADD(&web->arena, users, mention);
        }
    }
}

mention_list target_users(struct web *web, const struct target *target)
{
    struct walk aliases = {.follows = stands_for, .is_backward = true};
    mention_list users = {0};

    if (target->is_id || !target->nodes.count)
        return target->mentions;
    walk_from(web, &aliases, &target->nodes);
    for (size_t i = 0; i < web->projects.count; i++)
        add_users_in(web, &web->projects.items[i], &aliases, &users);
    for (size_t i = 0; i < target->mentions.count; i++) {
        const struct mention *mention = &target->mentions.items[i];

        if (!mention->link->to ||
            (mention->link->symbol && !symbol_names_asset(mention->link->symbol)))
            LIST_ADD(&web->arena, &users, *mention);
    }
    return users;
}
