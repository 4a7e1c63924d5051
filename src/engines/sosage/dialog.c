/* Dialogs: a list of entries that the engine turns into a graph (read_dialog, Dialog.cpp). */
#include "engines/sosage/signatures.h"

/* A line, or a set of choices. */
struct turn {
    const struct node *entry;
    struct turn *next;               /* that a line runs on into */
    LIST(const struct node *) gotos; /* the names of its targets */
    bool is_reached;
};

struct dialog {
    struct context *c;
    struct str scope;
    LIST(struct turn *) turns; /* the first is the dialog's start */
    struct turn *open;         /* the turn that still needs a way on */
    const struct node *target; /* that waits for the next turn */
    struct map targets;        /* to their turns */
    struct map idle_targets;   /* those that name no turn */
    bool is_faulty;
};

static struct turn *add_turn(struct dialog *d, const struct node *entry)
{
    struct turn *turn = ARENA_NEW(d->c->r->arena, struct turn);

    turn->entry = entry;
    LIST_ADD(d->c->r->arena, &d->turns, turn);
    if (d->open)
        d->open->next = turn;
    d->open = turn;
    return turn;
}

static void name_turn(struct dialog *d, struct turn *turn)
{
    const struct node *target = d->target;

    d->target = NULL;
    if (!target)
        return;
    void **place = map_place(d->c->r->arena, &d->targets, target->text);
    d->is_faulty |= *place != NULL;
    if (!*place)
        *place = turn;
    if (str_is(target->text, "end"))
        sosage_report(d->c, (struct finding){
                                .rule = RULE_DUPLICATE_ID,
                                .span = node_mark(target),
                                .target = target->text,
                                .message = STR("the target 'end' is built in and ends the dialog, "
                                               "so nothing can go to this one"),
                                .help = STR("give it another name"),
                            });
    else
        emit_definition(d->c->r, &(struct definition){
                                     .key = {&sosage_targets, d->scope, target->text},
                                     .span = node_mark(target),
                                 });
}

static void add_goto(struct dialog *d, struct turn *from, const struct node *name)
{
    if (node_is_scalar(name))
        LIST_ADD(d->c->r->arena, &from->gotos, name);
    else
        d->is_faulty = true;
}

static void await_turn(struct dialog *d, const struct node *target)
{
    if (d->target)
        map_add(d->c->r->arena, &d->idle_targets, d->target->text);
    d->target = node_string(target).len ? target : NULL;
}

static void read_entry(struct dialog *d, const struct node *entry)
{
    const struct node *choices = node_get(entry, "choices");
    const struct node *way_on = node_get(entry, "goto");

    if (choices || node_get(entry, "line")) {
        struct turn *turn = add_turn(d, entry);

        name_turn(d, turn);
        for (size_t i = 0; i < node_length(choices); i++)
            add_goto(d, turn, node_get(node_item(choices, i), "goto"));
    }
    if (choices)
        d->open = NULL;
    if (node_get(entry, "target"))
        await_turn(d, node_get(entry, "target"));
    if (way_on && d->open)
        add_goto(d, d->open, way_on);
    else if (way_on)
        sosage_reject(d->c, SEVERITY_ERROR, way_on, "remove it, or put a line before it",
                      "a 'goto' must follow a line, or the game quits when it loads this dialog");
    if (way_on)
        d->open = NULL;
}

static void refer_to_target(struct dialog *d, const struct node *name)
{
    static const struct site site = {
        .consequence = "so the game crashes when the dialog gets here",
        .help = "add an entry 'target: NAME' before a line of this dialog, or go to 'end'",
        .is_weak = true,
    };
    static const struct site idle_site = {
        .noun = "target with a line after it",
        .consequence = "so the game crashes when the dialog gets here",
        .help = "a target names the line or choices that follow it; put one after it",
        .is_weak = true,
    };

    if (str_is(name->text, "end"))
        return;
    d->is_faulty |= !map_get(&d->targets, name->text);
    emit_reference(d->c->r, &(struct reference){
                                .site = map_get(&d->idle_targets, name->text) ? &idle_site : &site,
                                .key = {&sosage_targets, d->scope, name->text},
                                .span = node_mark(name),
                            });
}

static void mark_reached(struct dialog *d, struct turn *start)
{
    LIST(struct turn *) waiting = {0};

    LIST_ADD(d->c->r->arena, &waiting, start);
    while (waiting.count) {
        struct turn *turn = waiting.items[--waiting.count];

        for (; turn && !turn->is_reached; turn = turn->next) {
            turn->is_reached = true;
            for (size_t i = 0; i < turn->gotos.count; i++)
                LIST_ADD(d->c->r->arena, &waiting,
                         map_get(&d->targets, turn->gotos.items[i]->text));
        }
    }
}

/* One finding stands for all that an unreachable turn leads to. */
static void report_unreached(struct dialog *d)
{
    for (size_t i = 0; i < d->turns.count; i++) {
        struct turn *turn = d->turns.items[i];

        if (i && !turn->is_reached)
            sosage_report(d->c, (struct finding){
                                    .rule = RULE_UNREACHABLE,
                                    .span = node_mark(turn->entry->members[0].key),
                                    .target = d->c->item->id,
                                    .message = STR("nothing in the dialog leads to this part"),
                                    .help = STR("put a 'target' before it and a 'goto' to that, "
                                                "or remove it"),
                                });
        mark_reached(d, turn);
    }
}

static void read_lines(const struct visit *visit)
{
    struct dialog d = {.c = context_of(visit)};

    d.scope = sosage_scope_of(d.c, visit->node);
    add_turn(&d, visit->node);
    for (size_t i = 0; i < visit->node->count; i++)
        read_entry(&d, node_item(visit->node, i));
    await_turn(&d, NULL);
    if (d.open && visit->node->count)
        sosage_reject(d.c, SEVERITY_ERROR, d.open->entry, "add '- goto: end' after it",
                      "the dialog has nowhere to go after this, so the game crashes");
    for (size_t i = 0; i < d.turns.count; i++)
        for (size_t k = 0; k < d.turns.items[i]->gotos.count; k++)
            refer_to_target(&d, d.turns.items[i]->gotos.items[k]);
    if (!d.is_faulty)
        report_unreached(&d);
}

/* A third item is a signal, but one that reads like prose is the rest of the text. */
static void check_commas(struct context *c, const struct node *line)
{
    const struct node *text = node_item(line, 1);
    const struct node *next = node_item(line, 2);
    struct str rest = node_string(next);

    if (!rest.len || text->is_quoted || next->is_quoted)
        return;
    if (line->count > 3 || str_contains(rest, STR(" ")) || is_one_of(rest.ptr[rest.len - 1], ".!?"))
        sosage_reject(c, SEVERITY_WARNING, next, "put quotes around a text that holds a comma",
                      "the text ends at the comma, so '%.*s' is never said", STR_ARG(rest));
}

static void read_line(const struct visit *visit)
{
    struct context *c = context_of(visit);
    const struct node *signal = node_item(visit->node, 2);

    sosage_read_tuple(visit);
    check_commas(c, visit->node);
    if (visit->node->count != 3 || !node_string(signal).len || visit->walk->version < V1_3)
        return;
    if (visit->walk->version >= V1_5 && str_starts(signal->text, STR("ACH_"))) {
        sosage_refer(c, sosage_new_use(c, &sosage_achievement), STR(""), signal);
        sosage_note_feature(c, FEATURE_ACHIEVEMENT, node_mark(signal));
    } else {
        sosage_define(c, (struct key){.space = &sosage_signals, .text = signal->text},
                      node_mark(signal), TRAIT_NAME);
    }
}

static const struct sense awaited = {
    .type = SENSE_NAME,
    .space = &sosage_signals,
    .traits = TRAIT_NAME,
    .reach = REACH_VISITED,
    .severity = SEVERITY_WARNING,
    .consequence = "this choice is never offered",
    .built_in = "said",
};
static const struct sense barring = {
    .type = SENSE_NAME,
    .space = &sosage_signals,
    .traits = TRAIT_NAME,
    .reach = REACH_VISITED,
    .severity = SEVERITY_OFF,
    .built_in = "said",
};

#define NAME_OF(sense) \
    (&(const struct shape){.type = SHAPE_TEXT, .visit = sosage_read_name, .data = (sense)})

static const struct shape line = {
    .type = SHAPE_LIST,
    .least_items = 2,
    .visit = read_line,
    .data = (const struct shape *const[]){NAME_OF(&sosage_speaker), &sosage_text},
};
static const struct field choice_fields[] = {
    NEED("line", &sosage_text),
    NEED("goto", &sosage_word),
    {"once", &sosage_boolean, SEVERITY_ERROR, .before = V1_3},
    {"if", NAME_OF(&awaited), .since = V1_3},
    {"unless", NAME_OF(&barring), .since = V1_3},
    {"displayed", &sosage_boolean, .since = V1_3},
    {0},
};
static const struct shape choice = {.type = SHAPE_MAP, .fields = choice_fields};
static const struct shape choices = {.type = SHAPE_LIST, .least_items = 1, .item = &choice};
static const struct shape lines = {
    .type = SHAPE_LIST,
    .least_items = 1,
    .visit = read_lines,
    .item = MAP_OF(MAY("choices", &choices), MAY("line", &line), MAY("target", &sosage_word),
                   MAY("goto", &sosage_word)),
};

static void read_end(const struct visit *visit)
{
    if (visit->node->text.len)
        sosage_read_name(visit);
}

static const struct shape end = {
    .type = SHAPE_TEXT, .visit = read_end, .data = &sosage_action_name};

const struct shape sosage_dialog = {MAP_MEMBERS(NEED("lines", &lines), MAY("end", &end))};
