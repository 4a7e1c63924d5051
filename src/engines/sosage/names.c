/* Resolves the names in one file, in the order written: a member depends on its owner. */
#include "base/unicode.h"
#include "engines/sosage/judge.h"
#include "rules/advice.h"

enum {
    MOST_CHOICE_DIGITS = 7
};

static bool holds(struct condition condition, const struct symbol *subject)
{
    unsigned traits = meaning_of(subject)->traits;

    return (!condition.has || traits & condition.has) && !(traits & condition.lacks);
}

static void unbind(struct link *link, enum link_state state)
{
    link->symbol = NULL;
    link->to = NULL;
    link->state = state;
    link->is_settled = true;
}

static void report_provisos(struct world *world, const struct question *question)
{
    struct arena *arena = &world->graph->arena;

    for (const struct proviso *proviso = question->use->provisos; proviso;
         proviso = proviso->next) {
        if (!holds(proviso->condition, question->link->symbol))
            continue;
        struct finding finding = sosage_describe_junk(arena, proviso->sense, &proviso->value);
        finding.path = question->link->from->entry->path;
        if (span_is_set(question->use->pasted_from))
            finding_relate(arena, &finding,
                           sosage_pasted_place(world->settings, question->use->pasted_from));
        graph_report(world->graph, &finding);
    }
}

/* graph_link has left the key's first definition at the link, whether it is in scope or not. */
static const struct symbol *look_up(const struct world *world, const struct question *question)
{
    const struct link *link = question->link;
    const struct symbol *found =
        sosage_find_among(world, link->symbol, question->use->traits, question->vantage);

    if (!found && question->use->traits & TRAIT_POSE)
        found = sosage_find_player_pose(world, link->reference->key.text, link->from);
    return found;
}

/* A choice that was taken sets the signal that is its dialog's id and its number. */
static bool is_choice_signal(const struct world *world, const struct question *question)
{
    struct key key = question->link->reference->key;

    if (key.space != &sosage_signals)
        return false;
    key.space = &sosage_items;
    for (int i = 0; i < MOST_CHOICE_DIGITS && is_digit(str_at(key.text, key.text.len - 1)); i++) {
        key.text.len--;
        if (sosage_find(world, key, TRAIT_DIALOG, question->vantage))
            return true;
    }
    return false;
}

static bool is_live(const struct world *world, const struct question *question)
{
    const struct file *file = question->link->from;

    return !question->use->is_idle && (file->is_named || residence_of(world, file)->rooms.count);
}

static void answer(struct world *world, const struct question *question)
{
    struct link *link = question->link;
    const struct symbol *found = look_up(world, question);

    unbind(link, LINK_OPEN);
    if (found)
        link_bind(link, found);
    if (!is_live(world, question))
        return;
    if (found) {
        report_provisos(world, question);
        sosage_check_duty(world, question);
    } else if (question->use->sense->severity != SEVERITY_OFF &&
               !is_choice_signal(world, question) && !sosage_may_be_hidden(world, question)) {
        struct finding finding = sosage_describe_miss(world, question);
        const struct symbol *elsewhere = sosage_find_elsewhere(world, question);

        graph_report(world->graph, &finding);
        link->state = LINK_MISSING;
        if (elsewhere)
            link_bind(link, elsewhere);
    }
}

/*
 * `owner` is the last link before this one that does not itself depend on another. False if the
 * name depends on one that leads nowhere, or is for another form of its step.
 */
static bool put_question(const struct world *world, struct link *link, const struct use *use,
                         const struct link *owner, struct question *question)
{
    *question = (struct question){link, use,
                                  sosage_vantage(world, link->from, use->item, use->sense->reach)};
    if (use->is_dependent && use->sense->reach == REACH_NEW_ROOM) {
        if (!owner || !owner->to || !residence_of(world, owner->to)->notes)
            return false;
        question->vantage = sosage_vantage(world, owner->to, NULL, REACH_NEW_ROOM);
    } else if (use->is_dependent) {
        if (!owner || !owner->symbol || !holds(use->condition, owner->symbol) ||
            !sosage_is_visible(world, owner->symbol, question->vantage))
            return false;
        question->owner = owner->symbol;
    }
    return true;
}

static void judge_name(struct world *world, struct link *link, const struct use *use,
                       const struct link *owner)
{
    struct question question;

    if (put_question(world, link, use, owner, &question))
        answer(world, &question);
    else
        unbind(link, LINK_OPEN);
}

static struct str help_for_line(struct arena *arena, const struct finding *miss, struct str locale)
{
    if (!miss->target.len)
        return STR("write a text here, or give the empty one an entry too");
    if (miss->related_count)
        return str_format(arena, "an entry is nearly the same: make its '%.*s' text match exactly",
                          STR_ARG(locale));
    return str_format(arena, "add an entry to its 'lines', with exactly this as the '%.*s' text",
                      STR_ARG(locale));
}

/* With one locale, the engine looks nothing up. */
static void judge_line(struct world *world, struct link *link)
{
    const struct translations *translations = world->translations;
    const struct site *site = link->reference->site;
    struct arena *arena = &world->graph->arena;

    if (link->state != LINK_MISSING)
        return;
    if (!translations || !translations->is_whole || translations->locales.count < 2 ||
        site->missing == SEVERITY_OFF) {
        unbind(link, LINK_OPEN);
        return;
    }
    struct finding finding = describe_miss(world->graph, link);
    finding.message =
        str_format(arena, "locale.yaml has no entry for '%.*s', so %s",
                   STR_ARG(utf8_clip(finding.target, 200)),
                   site->missing == SEVERITY_ERROR
                       ? "the game quits on it in every language but the first"
                       : "the game quits if it ever shows it in another language than the first");
    finding.help = help_for_line(arena, &finding, translations->locales.items[0]);
    link->is_settled = true;
    graph_report(world->graph, &finding);
}

void sosage_judge_names(struct world *world, const struct file *file)
{
    const struct facts *facts = residence_of(world, file)->facts;
    const struct link *owner = NULL;

    for (struct link *link = file->links; link; link = link->next) {
        const struct use *use = sosage_use_of(facts, link);

        if (!link->reference)
            continue;
        if (link->reference->key.space == &sosage_lines)
            judge_line(world, link);
        else if (use && use->sense->space)
            judge_name(world, link, use, owner);
        if (use && !use->is_dependent)
            owner = link;
    }
}

bool sosage_offer_for(const struct world *world, const struct link *wanted, name_taker *take,
                      void *context)
{
    const struct facts *facts = residence_of(world, wanted->from)->facts;
    const struct use *use = sosage_use_of(facts, wanted);
    const struct link *owner = NULL;
    struct link *link = wanted->from->links;
    struct question question;

    if (!use || !use->sense->space)
        return false;
    for (; link != wanted; link = link->next) {
        const struct use *earlier = sosage_use_of(facts, link);

        if (earlier && !earlier->is_dependent)
            owner = link;
    }
    if (put_question(world, link, use, owner, &question))
        sosage_list_answers(world, &question, take, context);
    return true;
}
