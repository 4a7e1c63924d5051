/* What some steps demand of the item that they name. */
#include "engines/sosage/lookup.h"

static void warn(struct world *world, const struct link *link, enum rule rule, struct str message,
                 const char *help)
{
    struct finding finding = finding_at(link, rule, SEVERITY_WARNING);

    finding.message = message;
    finding.help = str_from(help);
    finding_relate(world->view->arena, &finding, place_of(link->symbol, STR("it is defined here")));
    view_report(world->view, &finding);
}

static void check_walker(struct world *world, const struct link *link)
{
    unsigned traits = meaning_of(link->symbol)->traits;

    if (traits & TRAIT_BODY && !(traits & TRAIT_WALKS))
        warn(world, link, RULE_SCHEMA_ERROR,
             str_format(world->view->arena, "'%.*s' is sent walking, but has no 'walk' skin",
                        STR_ARG(link->reference->written)),
             "give the character a 'walk', or place it with 'move'");
}

static void check_visited(struct world *world, const struct name_lookup *lookup)
{
    const struct link *link = lookup->link;
    struct viewpoint here = sosage_viewpoint(world, link->from, lookup->use->item, REACH_ROOM);

    if (world->has_lost_steps || !link->from->is_reached ||
        sosage_is_visible(world, link->symbol, here) ||
        sosage_may_precede(world, link->symbol, link->from))
        return;
    warn(world, link, RULE_NOT_LOADED,
         str_format(world->view->arena,
                    "no room with '%.*s' can be entered before this step, so it fails",
                    STR_ARG(link->reference->written)),
         "list the item in init.yaml, or emit a signal here and receive it in the item's room");
}

static void check_listed(struct world *world, const struct link *link)
{
    for (const struct symbol *symbol = graph_lookup(world->graph, link->reference->key); symbol;
         symbol = symbol->next) {
        const struct file_info *info = info_of(world, symbol->file);

        if (meaning_of(symbol)->traits & TRAIT_ACTION && (info->is_global || info->rooms.count))
            return;
    }
    if (!world->has_lost_rooms && !map_get(&world->lost_items, link->reference->key.text))
        warn(world, link, RULE_NOT_LOADED,
             str_format(world->view->arena,
                        "nothing lists the action '%.*s', so the game quits if the phone is opened "
                        "before the next room",
                        STR_ARG(link->reference->written)),
             "list it under 'actions' in this room or in init.yaml");
}

/* In 1.2 a character has no position in a room until a step gives it one. */
static void check_origin(struct world *world, const struct link *link)
{
    const struct item *origin = meaning_of(link->symbol)->item;

    if (!origin || world->has_lost_player)
        return;
    for (size_t i = 0; i < origin->moved.count; i++)
        if (map_get(&world->player_ids, origin->moved.items[i]))
            return;
    if (!map_add(world->view->arena, &world->unplaced,
                 str_concat(world->view->arena, link->symbol->file->entry->path, origin->id)))
        return;
    view_report(world->view,
                &(struct finding){
                    .rule = RULE_SCHEMA_ERROR,
                    .severity = SEVERITY_WARNING,
                    .path = link->symbol->file->entry->path,
                    .span = origin->span,
                    .target = origin->id,
                    .message = str_format(world->view->arena,
                                          "the origin '%.*s' does not move the player, so the game "
                                          "quits unless an action that it triggers does",
                                          STR_ARG(origin->id)),
                    .help = STR("start it with 'move: [ character, x, y, facing right ]'"),
                });
}

static bool must_place_player(const struct world *world, const struct sense *sense)
{
    return sense->reach == REACH_NEW_ROOM && world->settings->version < V1_3;
}

bool sosage_has_requirement(const struct world *world, const struct sense *sense)
{
    return sense->requirement || must_place_player(world, sense);
}

void sosage_check_requirement(struct world *world, const struct name_lookup *lookup)
{
    const struct sense *sense = lookup->use->sense;

    if (sense->requirement == REQUIRES_WALKER)
        check_walker(world, lookup->link);
    else if (sense->requirement == REQUIRES_VISITED)
        check_visited(world, lookup);
    else if (sense->requirement == REQUIRES_PHONE_NUMBER)
        check_listed(world, lookup->link);
    else if (must_place_player(world, sense))
        check_origin(world, lookup->link);
}
