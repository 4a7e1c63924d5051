/* Resolves the names in one file, in the order written: a member depends on its owner. */
#include "base/unicode.h"
#include "engines/sosage/lookup.h"

enum {
    MOST_CHOICE_DIGITS = 7
};

static bool holds(struct condition condition, const struct symbol *subject)
{
    unsigned traits = meaning_of(subject)->traits;

    return (!condition.has || traits & condition.has) && !(traits & condition.lacks);
}

static void report_conditional_faults(struct world *world, const struct name_lookup *lookup)
{
    struct arena *arena = world->view->arena;

    for (const struct conditional_fault *conditional_fault = lookup->use->conditional_faults;
         conditional_fault; conditional_fault = conditional_fault->next) {
        if (!holds(conditional_fault->condition, lookup->link->symbol))
            continue;
        struct finding finding =
            sosage_describe_junk(arena, conditional_fault->sense, &conditional_fault->value);
        finding.path = lookup->link->from->entry->path;
        if (span_is_set(lookup->use->pasted_from))
            finding_relate(arena, &finding,
                           sosage_pasted_place(world->settings, lookup->use->pasted_from));
        view_report(world->view, &finding);
    }
}

/* graph_link has left the key's first definition at the link, whether it is in scope or not. */
static const struct symbol *look_up(const struct world *world, const struct name_lookup *lookup)
{
    const struct link *link = lookup->link;
    const struct symbol *found =
        sosage_find_among(world, link->symbol, lookup->use->traits, lookup->viewpoint);

    if (!found && lookup->use->traits & TRAIT_POSE)
        found = sosage_find_player_pose(world, link->reference->key.text, link->from);
    return found;
}

/* A choice that was taken sets the signal that is its dialog's id and its number. */
static bool is_choice_signal(const struct world *world, const struct name_lookup *lookup)
{
    struct key key = lookup->link->reference->key;

    if (key.space != &sosage_signals)
        return false;
    key.space = &sosage_items;
    for (int i = 0; i < MOST_CHOICE_DIGITS && is_digit(str_at(key.text, key.text.len - 1)); i++) {
        key.text.len--;
        if (sosage_find(world, key, TRAIT_DIALOG, lookup->viewpoint))
            return true;
    }
    return false;
}

static bool is_live(const struct world *world, const struct name_lookup *lookup)
{
    const struct file *file = lookup->link->from;

    return !lookup->use->is_idle && (file->is_named || info_of(world, file)->rooms.count);
}

static bool may_be_unfit(const struct world *world, const struct use *use,
                         const struct symbol *found)
{
    for (const struct conditional_fault *fault = use->conditional_faults; fault;
         fault = fault->next)
        if (holds(fault->condition, found))
            return true;
    return sosage_has_requirement(world, use->sense);
}

static struct resolution resolve_lookup(struct world *world, const struct name_lookup *lookup)
{
    const struct symbol *found = look_up(world, lookup);

    if (found && may_be_unfit(world, lookup->use, found))
        LIST_ADD(world->view->arena, &world->suspects, lookup->link);
    if (found)
        return resolved_to(found);
    if (!is_live(world, lookup) || lookup->use->sense->severity == SEVERITY_OFF)
        return (struct resolution){LINK_IGNORED};
    if (is_choice_signal(world, lookup))
        return (struct resolution){LINK_PROVIDED};
    if (sosage_may_be_hidden(world, lookup))
        return (struct resolution){LINK_OPEN};
    return sosage_explain_miss(world, lookup);
}

/* The last link before this one that does not itself depend on another, or null. */
static const struct link *owner_of(const struct link *link)
{
    const struct link *first = file_reading(link->from, link->part)->links;

    while (link != first) {
        const struct use *use = (--link)->reference->detail;

        if (use && !use->is_dependent)
            return link;
    }
    return NULL;
}

/* Null unless the link names something whose meaning depends on the room. Accepts a null world. */
static const struct use *scoped_use(const struct world *world, const struct link *link)
{
    const struct use *use = world ? sosage_use_of(world->view, link) : NULL;

    return use && use->sense->space ? use : NULL;
}

/* False if the name depends on one that leads nowhere, or is for another form of its step. */
static bool start_lookup(const struct world *world, const struct link *link, const struct use *use,
                         struct name_lookup *lookup)
{
    const struct link *owner = use->is_dependent ? owner_of(link) : NULL;

    *lookup = (struct name_lookup){
        link, use, sosage_viewpoint(world, link->from, use->item, use->sense->reach)};
    if (use->is_dependent && use->sense->reach == REACH_NEW_ROOM) {
        if (!owner || !owner->to || !info_of(world, owner->to)->notes)
            return false;
        lookup->viewpoint = sosage_viewpoint(world, owner->to, NULL, REACH_NEW_ROOM);
    } else if (use->is_dependent) {
        if (!owner || !owner->symbol || !holds(use->condition, owner->symbol) ||
            !sosage_is_visible(world, owner->symbol, lookup->viewpoint))
            return false;
        lookup->owner = owner->symbol;
    }
    return true;
}

struct resolution sosage_resolve_name(const struct view *view, const struct link *link)
{
    const struct use *use = scoped_use(view->cache, link);
    struct name_lookup lookup;

    if (!use)
        return as_looked_up(link);
    if (!start_lookup(view->cache, link, use, &lookup))
        return (struct resolution){LINK_EXCUSED};
    return resolve_lookup(view->cache, &lookup);
}

bool sosage_list_names(const struct view *view, const struct link *link, name_taker *take,
                       void *context)
{
    const struct use *use = scoped_use(view->cache, link);
    struct name_lookup lookup;

    if (use && start_lookup(view->cache, link, use, &lookup))
        sosage_list_visible(view->cache, &lookup, take, context);
    return use;
}

void sosage_check_names(struct world *world)
{
    for (size_t i = 0; i < world->suspects.count; i++) {
        const struct link *link = world->suspects.items[i];
        const struct use *use = link->state == LINK_FOUND ? scoped_use(world, link) : NULL;
        struct name_lookup lookup;

        if (use && start_lookup(world, link, use, &lookup) && is_live(world, &lookup)) {
            report_conditional_faults(world, &lookup);
            sosage_check_requirement(world, &lookup);
        }
    }
}

static struct explanation explain_untranslated(struct arena *arena, const struct reference *line,
                                               struct str locale)
{
    struct explanation why = {
        .message = str_format(
            arena, "locale.yaml has no entry for '%.*s', so %s",
            STR_ARG(utf8_clip(line->written, 200)),
            line->site->missing == SEVERITY_ERROR
                ? "the game quits on it in every language but the first"
                : "the game quits if it ever shows it in another language than the first"),
        .help =
            str_format(arena, "add an entry to its 'lines', with exactly this as the '%.*s' text",
                       STR_ARG(locale)),
        .help_if_near =
            str_format(arena, "make that entry's '%.*s' text match exactly", STR_ARG(locale)).ptr,
        .has_known_cause = !line->written.len,
    };

    if (!line->written.len)
        why.help = STR("write a text here, or give the empty one an entry too");
    return why;
}

struct resolution sosage_resolve_line(const struct view *view, const struct link *link)
{
    const struct world *world = view->cache;

    if (!world || link->state != LINK_MISSING)
        return as_looked_up(link);
    const struct translations *translations = world->translations;
    if (!translations || !translations->is_whole)
        return (struct resolution){LINK_OPEN};
    /* With one locale, the engine looks nothing up. */
    if (translations->locales.count < 2 || link->site->is_mention)
        return (struct resolution){LINK_IGNORED};
    struct explanation why =
        explain_untranslated(view->arena, link->reference, translations->locales.items[0]);
    return resolved_as(view, link, LINK_MISSING, &why);
}
