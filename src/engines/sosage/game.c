/* Checks of rooms and items that need the whole game. */
#include "base/path.h"
#include "engines/sosage/lookup.h"

static struct finding finding_on(const struct symbol *symbol, enum rule rule,
                                 enum severity severity)
{
    return (struct finding){
        .rule = rule,
        .severity = severity,
        .path = symbol->file->entry->path,
        .span = symbol->definition->span,
        .target = symbol->definition->key.text,
    };
}

static void check_room(struct world *world, const struct file *room)
{
    const struct file_info *info = info_of(world, room);
    struct arena *arena = world->view->arena;
    struct str name = path_stem(room->entry->name);
    struct finding finding = {.path = room->entry->path, .target = name};

    if (!room->is_reached && !world->has_lost_steps) {
        finding.rule = RULE_UNREACHABLE;
        finding.message =
            str_format(arena, "no step that can run loads the room '%.*s'", STR_ARG(name));
        finding.help =
            str_format(arena, "add a step 'load: [ %.*s, origin ]' to another room, or remove it",
                       STR_ARG(name));
    } else if (world->settings->version < V1_3 && info->notes && !info->player.len &&
               world->players.count && !world->has_lost_player && !info->notes->hides_items) {
        finding.rule = RULE_SCHEMA_ERROR;
        finding.severity = SEVERITY_WARNING;
        finding.message = STR("this room does not list the player, whom Sosage 1.2 needs in each");
        finding.help =
            str_format(arena, "add '%.*s' to its 'characters'", STR_ARG(world->players.items[0]));
    } else {
        return;
    }
    view_report(world->view, &finding);
}

/* The path of an image in the locale with this index: NAME.LOCALE.png. */
static struct str variant_path(const struct world *world, const struct link *link, size_t locale)
{
    struct str stem =
        link->state == LINK_WRONG_CASE ? link->to->entry->path : link->reference->key.text;

    str_take_suffix(&stem, STR(".png"));
    return str_format(world->view->arena, "%.*s.%.*s.png", STR_ARG(stem),
                      STR_ARG(world->translations->locales.items[locale]));
}

static void imply_variants(const struct world *world, const struct link *link,
                           struct derivation *out)
{
    for (size_t i = 1; i < world->translations->locales.count; i++) {
        const struct file *variant = graph_file_at(world->graph, variant_path(world, link, i));

        if (!variant)
            continue;
        imply_traits(out, variant, (struct file_traits){.formats = &sosage_images});
        imply_use(out, link->from, variant);
        if (link->to)
            imply_companion(out, link->to, variant);
    }
}

void sosage_derive_game(const struct world *world, struct derivation *out)
{
    for (size_t i = 0; i < world->graph->files.count; i++) {
        const struct file *file = world->graph->files.items[i];

        if (info_of(world, file)->is_behind_link)
            imply_traits(out, file, (struct file_traits){.unread = GAP_UNSUPPORTED});
        for (const struct link *link = file->links; link && world->translations;
             link = next_link(link))
            if (link->site == &sosage_localized_site)
                imply_variants(world, link, out);
    }
}

/* A translated image is optional, and counts only if every later locale has one. */
static void check_variants(struct world *world, const struct link *link)
{
    struct str lacking = {0};
    bool has_any = false;

    for (size_t i = 1; i < world->translations->locales.count; i++) {
        struct str path = variant_path(world, link, i);

        if (graph_file_at(world->graph, path))
            has_any = true;
        else if (!graph_is_generated(world->graph, path))
            lacking = path;
    }
    if (!has_any || !lacking.len)
        return;
    struct finding finding = finding_at(link, RULE_MISSING_TRANSLATION, SEVERITY_WARNING);
    finding.message =
        str_format(world->view->arena,
                   "there is no '%.*s', so the engine uses none of this image's translations",
                   STR_ARG(path_name(lacking)));
    finding.help = STR("add one for each locale but the first, if only as a copy");
    view_report(world->view, &finding);
}

static void report_behind_link(const struct world *world, const struct file *file)
{
    view_report(
        world->view,
        &(struct finding){
            .rule = RULE_PARTLY_CHECKED,
            .path = file->entry->path,
            .message = STR("this file was not checked, since the game reaches it through a link"),
            .help = STR("move it to where the link is, or link to the file and not its folder"),
        });
}

static void check_global(struct world *world, const struct link *link)
{
    struct key key = item_key(link->reference->written);
    const struct symbol *symbol = graph_lookup(world->graph, key);

    while (symbol && (symbol->file != link->to || !(meaning_of(symbol)->traits & TRAIT_LOCALIZED)))
        symbol = symbol->next;
    if (!symbol)
        return;
    struct finding finding = finding_at(link, RULE_SCHEMA_ERROR, SEVERITY_ERROR);
    finding.message = str_format(
        world->view->arena,
        "the %s '%.*s' cannot be global: it needs the locales, which are read later, so the game "
        "quits at start-up",
        sosage_section_noun(meaning_of(symbol)->item->section), STR_ARG(key.text));
    finding.help = STR("list it in each room that needs it instead");
    view_report(world->view, &finding);
}

static void check_file(struct world *world, const struct file *file)
{
    unsigned role = info_of(world, file)->role;

    if (info_of(world, file)->is_behind_link)
        report_behind_link(world, file);
    if (role == ROLE_ROOM)
        check_room(world, file);
    for (const struct link *link = file->links; link; link = next_link(link)) {
        const struct site *site = link->site;

        if (site == &sosage_localized_site && world->translations)
            check_variants(world, link);
        else if (site == &sosage_listing_site && role == ROLE_INIT)
            check_global(world, link);
    }
}

/* The phone's menu splits a label at a space, into the name and the number (Menu.cpp). */
static void check_phone_label(struct world *world, const struct symbol *symbol)
{
    const struct item *action = meaning_of(symbol)->item;
    const struct symbol *line =
        graph_lookup(world->graph, (struct key){.space = &sosage_lines, .text = action->label});
    struct finding finding = finding_on(symbol, RULE_SCHEMA_ERROR, SEVERITY_ERROR);

    if (span_is_set(action->label_span))
        finding.span = action->label_span;
    if (str_contains(action->label, STR(" "))) {
        if (!line || !line->definition->detail)
            return;
        finding_relate(world->view->arena, &finding,
                       (struct related){finding.path, finding.span, STR("the label")});
        finding.path = line->file->entry->path;
        finding.span = *(const struct span *)line->definition->detail;
    }
    finding.message = str_format(world->view->arena,
                                 "the phone number '%.*s' needs a label with a space in it, or the "
                                 "game quits when the phone is opened",
                                 STR_ARG(action->id));
    finding.help = STR("write the label as a name, a space and a number, in every language");
    view_report(world->view, &finding);
}

static void check_phone_file(struct world *world, const struct symbol *symbol)
{
    struct arena *arena = world->view->arena;
    struct str path =
        str_format(arena, "data/actions/%.*s.yaml", STR_ARG(symbol->definition->key.text));
    struct str full_path = path_join(arena, world->settings->root, path);
    struct finding finding = finding_on(symbol, RULE_MISSING_ASSET, SEVERITY_WARNING);

    if (tree_find(world->graph->tree, full_path) || graph_is_generated(world->graph, full_path))
        return;
    finding.message = str_format(
        arena, "this phone number has no '%s', so the game quits on a save made in another room",
        path.ptr);
    finding.help = STR("move the action to that file, and list it by name");
    view_report(world->view, &finding);
}

static void report_shared_id(struct world *world, const struct symbol *symbol,
                             const struct symbol *first)
{
    struct finding finding = finding_on(symbol, RULE_DUPLICATE_ID, SEVERITY_WARNING);

    finding.message = str_format(world->view->arena,
                                 "another room defines '%.*s' too, so the two share one state and "
                                 "one position",
                                 STR_ARG(finding.target));
    finding.help = STR("rename one; or, if they are the same thing, give it a file that both list");
    finding_relate(world->view->arena, &finding, place_of(first, STR("the other definition")));
    view_report(world->view, &finding);
}

static void check_id(struct world *world, const struct symbol *symbol)
{
    bool is_phone_number = map_get(&world->phone_numbers, symbol->definition->key.text);
    const struct symbol *first_inline = NULL;

    if (!is_phone_number && !symbol->next)
        return;
    for (; symbol; symbol = symbol->next) {
        const struct meaning *meaning = meaning_of(symbol);

        if (!meaning->item || meaning->is_derived || !symbol->file->is_reached)
            continue;
        bool is_inline = span_is_set(meaning->item->span);
        if (is_phone_number && meaning->item->section == SECTION_ACTIONS) {
            check_phone_label(world, symbol);
            if (is_inline)
                check_phone_file(world, symbol);
        }
        if (!is_inline || !(meaning->traits & (TRAIT_OBJECT | TRAIT_CHARACTER)))
            continue;
        if (!first_inline)
            first_inline = symbol;
        else if (first_inline->file != symbol->file)
            report_shared_id(world, symbol, first_inline);
    }
}

void sosage_check_game(struct world *world)
{
    const struct graph *graph = world->graph;

    sosage_check_names(world);
    for (size_t i = 0; i < graph->files.count; i++)
        check_file(world, graph->files.items[i]);
    for (size_t i = 0; i < graph->symbols.count; i++)
        if (graph->symbols.items[i]->definition->key.space == &sosage_items)
            check_id(world, graph->symbols.items[i]);
}
