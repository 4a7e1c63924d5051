/* One step: picks the forms that fit it, and states what its arguments name. */
#include "base/nearest.h"
#include "engines/sosage/project.h"
#include "engines/sosage/signatures.h"

/* The forms that fit. Between several, the engine goes by what the first argument names. */
struct choice {
    const struct form *forms[MOST_FORMS];
    size_t count;
};

/* An unknown engine may be any from the floor on. */
static bool may_be_later(const struct settings *settings)
{
    return settings->layout == LAYOUT_1_3 && settings->engine < settings->version;
}

static bool is_available(const struct settings *settings, unsigned since, unsigned before)
{
    return (since <= settings->version || may_be_later(settings)) &&
           (!before || settings->version < before);
}

static void warn_if_later(struct context *c, const struct node *at, unsigned since,
                          const char *what)
{
    const struct settings *settings = c->settings;

    if (since <= V1_3 || settings->engine || settings->is_between_releases || !settings->floor ||
        since <= settings->floor)
        return;
    struct finding finding = sosage_later_feature(
        c->r->arena, str_format(c->r->arena, "%s '%.*s'", what, STR_ARG(at->text)), since);
    finding.span = node_mark(at);
    finding.target = at->text;
    sosage_report(c, finding);
}

static size_t most_arguments(const struct form *form)
{
    size_t count = 0;

    while (count < MOST_ARGUMENTS && form->senses[count])
        count++;
    return count;
}

static const struct sense *sense_at(const struct form *form, size_t index)
{
    size_t count = most_arguments(form);

    return form->senses[index < count ? index : count - 1];
}

static const struct form *first_form(struct str command)
{
    const struct form *form = sosage_forms;

    while (form->command &&
           (*form->command != str_at(command, 0) || !str_is(command, form->command)))
        form++;
    return form;
}

static bool is_form_of(const struct form *form, struct str command)
{
    return form->command && str_is(command, form->command);
}

static struct choice choose_forms(const struct settings *settings, const struct step *step)
{
    struct str command = step->command->text;
    struct str first = node_string(node_item(step->arguments, 0));
    size_t count = node_length(step->arguments);
    struct choice choice = {0};
    const struct form *numeric = NULL;

    for (const struct form *form = first_form(command); is_form_of(form, command); form++) {
        size_t most = most_arguments(form);
        enum sense_type type = count && most ? form->senses[0]->type : SENSE_ANY;

        if (!is_available(settings, form->since, form->before) || count + form->optional < most ||
            (count > most && !form->repeats))
            continue;
        if (type == SENSE_WORD ? str_is(first, form->senses[0]->name)
                               : type == SENSE_NUMBER && sosage_is_number(first))
            return (struct choice){{form}, 1};
        if (type == SENSE_NUMBER)
            numeric = form;
        else if (type != SENSE_WORD)
            choice.forms[choice.count++] = form;
    }
    return numeric && !choice.count ? (struct choice){{numeric}, 1} : choice;
}

static void add_usage(struct buffer *out, const struct form *form)
{
    size_t most = most_arguments(form);
    struct buffer usage = {0};

    buffer_add_char(&usage, '[');
    for (size_t i = 0; i < most && form->senses[i]->type != SENSE_ANY; i++)
        buffer_format(&usage, "%s %s%s", i ? "," : "", form->senses[i]->name,
                      i + form->optional >= most ? "?" : "");
    buffer_add(&usage, STR(" ]"));
    if (!str_contains(buffer_str(out), buffer_str(&usage)))
        buffer_format(out, "%s%.*s", out->len ? " or " : "write ", STR_ARG(buffer_str(&usage)));
    buffer_free(&usage);
}

static const char *help_for_unknown(struct context *c, struct str command)
{
    struct nearest nearest = {.wanted = command};

    if (c->settings->layout < LAYOUT_1_3 &&
        (first_form(command)->command || str_among(command, "func skip include")))
        return "it came with Sosage 1.3, and this game is laid out for 1.2";
    if (str_is(command, "func"))
        return "functions work only in actions and verbs; write the steps out, or trigger an "
               "action";
    if (str_among(command, "skip include"))
        return "write 'skip', the steps to leave out, 'include', and then a step that runs";
    nearest_offer(&nearest, STR("func"), NULL);
    for (const struct form *form = sosage_forms; form->command; form++)
        nearest_offer(&nearest, str_from(form->command), NULL);
    return nearest.best.len ? did_you_mean(c->r->arena, nearest.best).ptr
                            : "check its spelling, or remove the step";
}

static void reject_step(struct context *c, const struct step *step)
{
    struct str command = step->command->text;
    size_t count = node_length(step->arguments);
    struct buffer out = {0};

    for (const struct form *form = first_form(command); is_form_of(form, command); form++)
        if (is_available(c->settings, form->since, form->before))
            add_usage(&out, form);
    struct str usage = buffer_finish(&out, c->r->arena);
    if (!usage.len)
        sosage_reject(c, SEVERITY_ERROR, step->command, help_for_unknown(c, command),
                      "'%.*s' is not a command here, so the game quits at this step",
                      STR_ARG(command));
    else if (node_string(step->arguments).len)
        sosage_reject(c, SEVERITY_ERROR, step->command, usage.ptr,
                      "the arguments of '%.*s' need brackets, or the game quits at this step",
                      STR_ARG(command));
    else
        sosage_reject(c, SEVERITY_ERROR, step->command, usage.ptr,
                      "'%.*s' cannot take %zu argument%s, so the game quits at this step",
                      STR_ARG(command), count, plural(count));
    c->notes->hides_steps |= !c->is_idle && str_among(command, "emit load timer");
}

void sosage_read_load(struct context *c, const struct node *room, const struct node *origin)
{
    static const struct asset room_file = {"data/rooms", ".yaml", &sosage_room_site};
    struct reference reference = sosage_file_reference(c, &room_file, room);

    reference.detail = sosage_new_use(c, &sosage_room_name);
    emit_reference(c->r, &reference);
    if (origin) {
        struct use *use = sosage_new_use(c, &sosage_origin);

        use->is_dependent = true;
        sosage_refer(c, use, STR(""), origin);
    }
}

/* A step's reading in one of its forms. */
struct attempt {
    const struct step *step;
    struct use *subject; /* null unless the first argument names an item */
    struct condition condition;
};

static void judge_value(struct context *c, const struct attempt *attempt, enum sense_type type,
                        const struct node *value)
{
    struct finding finding = sosage_judge_value(c->r->arena, type, value);

    if (!attempt->subject || finding.rule == RULE_NONE) {
        sosage_report(c, finding);
        return;
    }
    struct proviso *proviso = ARENA_NEW(c->r->keep, struct proviso);
    *proviso = (struct proviso){attempt->condition, finding_copy(c->r->keep, &finding),
                                attempt->subject->provisos};
    attempt->subject->provisos = proviso;
}

static void read_member(struct context *c, const struct attempt *attempt, const struct sense *sense,
                        const struct node *name)
{
    struct use *use = sosage_new_use(c, sense);

    if (!attempt->subject)
        return;
    use->is_dependent = true;
    use->condition = attempt->condition;
    sosage_refer(c, use, node_string(node_item(attempt->step->arguments, 0)), name);
    if (sense->space == &sosage_states && str_starts(node_string(name), STR("inventory")))
        sosage_note_feature(c, FEATURE_INVENTORY, node_mark(name));
}

static bool is_built_in(const struct sense *sense, const struct node *name)
{
    return sense->built_in && str_among(node_string(name), sense->built_in);
}

/* An argument of a function stands for nothing until a call gives it. */
static bool is_placeholder(const struct context *c, const struct node *name)
{
    return c->is_idle && str_starts(node_string(name), STR("ARG"));
}

static void read_argument(struct context *c, const struct attempt *attempt,
                          const struct sense *sense, const struct node *value)
{
    if (is_placeholder(c, value) || is_built_in(sense, value))
        return;
    if (sense->type == SENSE_NUMBER || sense->type == SENSE_BOOLEAN)
        judge_value(c, attempt, sense->type, value);
    else if (sense->type == SENSE_TEXT)
        sosage_refer_to_line(c, value, true);
    else if (sense->type == SENSE_MEMBER)
        read_member(c, attempt, sense, value);
    else if (sense->type == SENSE_DEFINITION && !c->is_idle)
        sosage_define(c, (struct key){.space = sense->space, .text = node_string(value)},
                      node_mark(value), sense->traits);
    else if (sense->space)
        sosage_refer(c, sosage_new_use(c, sense), STR(""), value);
}

/* A dialog or an action may still have a menu's name, so the reference stays, but cannot fail. */
static bool opens_menu(struct context *c, const struct node *name)
{
    const struct menus *menu = sosage_menu_named(node_string(name));

    if (!menu || !is_available(c->settings, menu->since, menu->before))
        return false;
    warn_if_later(c, name, menu->since, "the menu");
    sosage_note_feature(c, menu->feature, node_mark(name));
    return true;
}

/* The engine reads a phone number's file by itself, on entering a room that does not list it. */
static void use_phone_file(struct context *c, const struct node *name)
{
    static const struct site site = {.missing = SEVERITY_OFF};
    static const struct asset file = {"data/actions", ".yaml", &site};
    struct reference reference = sosage_file_reference(c, &file, name);

    emit_reference(c->r, &reference);
}

static struct use *read_subject(struct context *c, const struct step *step,
                                const struct choice *choice)
{
    const struct node *name = node_item(step->arguments, 0);
    const struct sense *sense = choice->forms[0]->senses[0];

    if (!name || sense->space != &sosage_items || is_placeholder(c, name))
        return NULL;
    for (size_t i = 0; i < choice->count; i++)
        if (is_built_in(choice->forms[i]->senses[0], name))
            return NULL;
    struct use *use = sosage_new_use(c, sense);
    for (size_t i = 0; i < choice->count; i++)
        use->traits |= choice->forms[i]->senses[0]->traits;
    if (str_is(step->command->text, "trigger"))
        use->is_idle |= opens_menu(c, name);
    sosage_refer(c, use, STR(""), name);
    return use;
}

static void read_arguments(struct context *c, const struct step *step, const struct choice *choice)
{
    struct attempt attempt = {step, read_subject(c, step, choice), {0}};
    size_t count = node_length(step->arguments);

    /* With a name that is built in, or yet to be given, nothing chooses between several forms. */
    if (!count || (!attempt.subject && choice->count > 1))
        return;
    for (size_t i = 0; i < choice->count; i++) {
        const struct form *form = choice->forms[i];
        bool has_subject = form->senses[0]->space == &sosage_items;

        attempt.condition.has = form->senses[0]->traits;
        for (size_t k = has_subject; k < count; k++)
            read_argument(c, &attempt, sense_at(form, k), node_item(step->arguments, k));
        attempt.condition.lacks |= attempt.condition.has;
    }
}

void sosage_read_step(struct context *c, const struct step *step)
{
    struct choice choice = choose_forms(c->settings, step);
    const struct node *first = node_item(step->arguments, 0);

    c->pasted_from = step->pasted_from;
    if (!choice.count) {
        reject_step(c, step);
    } else if (choice.forms[0]->senses[0] == &sosage_room_name) {
        sosage_read_load(c, first, node_item(step->arguments, 1));
    } else {
        warn_if_later(c, step->command, choice.forms[0]->since, "this form of");
        sosage_note_feature(c, choice.forms[0]->feature, node_mark(step->command));
        read_arguments(c, step, &choice);
        if (choice.forms[0]->senses[1] && choice.forms[0]->senses[1]->duty == DUTY_PHONE_NUMBER)
            use_phone_file(c, node_item(step->arguments, 1));
    }
    if (c->item && c->settings->version < V1_3 && str_is(step->command->text, "move"))
        LIST_ADD(c->r->keep, &c->item->moved, str_copy(c->r->keep, node_string(first)));
    c->pasted_from = WHOLE_FILE;
}
