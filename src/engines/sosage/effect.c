/* Lists of steps: their shape, pasted functions (parse_function), and `skip` (Action.cpp). */
#include "engines/sosage/signatures.h"

/* Calls multiply a function's steps, so a small file could otherwise stand for an endless one. */
enum {
    MOST_PASTED_VALUES = 200000
};

struct effect {
    struct context *c;
    LIST(struct step) steps;
    bool is_faulty; /* a step is left out, and was reported */
};

/* Of equal keys the engine keeps the first, and that is another finding. */
static bool is_step(const struct node *node)
{
    if (!node_is(node, NODE_MAP) || !node->count)
        return false;
    for (size_t i = 1; i < node->count; i++)
        if (!str_eq(node->members[i].key->text, node->members[0].key->text))
            return false;
    return true;
}

static struct step step_of(const struct node *node)
{
    return (struct step){node->members[0].key, node->members[0].value, WHOLE_FILE};
}

static void reject_shape(struct context *c, const struct node *node)
{
    c->notes->hides_steps = true;
    if (node_is(node, NODE_MAP) && node->count > 1)
        sosage_reject(c, SEVERITY_ERROR, node->members[1].key, "start each step with its own '- '",
                      "this step has several commands, so the game quits when it loads it");
    else
        sosage_reject(c, SEVERITY_ERROR, node, "write it as '- command: [ arguments ]'",
                      "this is not a step, so the game quits when it loads it");
}

/* The node as if it were written at the call. */
static struct node *moved_to(struct arena *arena, const struct node *node, const struct node *call)
{
    struct node *copy = arena_copy(arena, node, 1, sizeof *node);

    copy->span = node_mark(call);
    return copy;
}

/* Null if the call does not give it. */
static const struct node *fill_in(struct context *c, const struct node *argument,
                                  const struct node *call)
{
    const struct node *name = node_item(call, 0);
    struct str text = node_string(argument);

    if (!str_take_prefix(&text, STR("ARG")))
        return moved_to(c->r->arena, argument, name);
    int index = sosage_atoi(text);
    const struct node *given = index < 0 ? NULL : node_item(call, (size_t)index + 1);
    if (!given)
        sosage_reject(c, SEVERITY_ERROR, name, "add the argument after the function's name",
                      "the function '%.*s' uses %.*s, which this call does not give",
                      STR_ARG(name->text), STR_ARG(argument->text));
    return given;
}

static bool paste_step(struct effect *effect, struct step step, const struct node *call)
{
    struct context *c = effect->c;
    size_t count = node_length(step.arguments);
    struct member *members = ARENA_ARRAY(c->r->arena, struct member, count);
    struct node *arguments = moved_to(c->r->arena, step.arguments, node_item(call, 0));
    bool is_whole = true;

    c->pasted_from = step.pasted_from = node_mark(step.command);
    for (size_t i = 0; is_whole && i < count; i++) {
        members[i].value = fill_in(c, node_item(step.arguments, i), call);
        is_whole = members[i].value;
    }
    c->pasted_from = WHOLE_FILE;
    if (count)
        arguments->members = members;
    step.command = moved_to(c->r->arena, step.command, node_item(call, 0));
    step.arguments = arguments;
    if (is_whole)
        LIST_ADD(c->r->arena, &effect->steps, step);
    return is_whole;
}

static bool may_paste(struct context *c, const struct node *call, size_t values)
{
    bool had_room = c->pasted_values <= MOST_PASTED_VALUES;

    c->pasted_values += values;
    if (had_room && c->pasted_values > MOST_PASTED_VALUES)
        emit_too_large(c->r, node_mark(call),
                       str_format(c->r->arena, "its functions paste in more than %d values",
                                  MOST_PASTED_VALUES));
    return c->pasted_values <= MOST_PASTED_VALUES;
}

static bool paste_function(struct effect *effect, const struct step *call)
{
    static const struct site site = {
        .consequence = "so the game quits when it loads this step",
        .help = "add it to 'functions' in init.yaml",
        .is_weak = true,
    };
    struct context *c = effect->c;
    const struct node *name = node_item(call->arguments, 0);

    if (!node_is_scalar(name)) {
        sosage_reject(
            c, SEVERITY_ERROR, call->command, "write [ function, arguments... ]",
            "'func' needs a function's name, or the game crashes when it loads this step");
        return false;
    }
    struct str key = sosage_function_key(c->r->arena, name->text);
    const struct node *body = map_get(&c->settings->functions, key);
    emit_reference(c->r, &(struct reference){
                             .site = &site,
                             .key = {.space = &sosage_functions, .text = key},
                             .span = node_mark(name),
                             .written = name->text,
                         });
    for (size_t i = 0; i < node_length(body); i++) {
        const struct node *step = node_item(body, i);

        if (!may_paste(c, name, step->count) || !is_step(step) ||
            !may_paste(c, name, step_of(step).arguments->count) ||
            !paste_step(effect, step_of(step), call->arguments))
            return false;
    }
    return body;
}

static struct effect gather(const struct visit *visit, bool pastes)
{
    struct effect effect = {.c = context_of(visit)};

    for (size_t i = 0; i < node_length(visit->node); i++) {
        const struct node *node = node_item(visit->node, i);

        if (!is_step(node)) {
            reject_shape(effect.c, node);
            effect.is_faulty = true;
            continue;
        }
        struct step step = step_of(node);
        if (pastes && str_is(step.command->text, "func"))
            effect.is_faulty |= !paste_function(&effect, &step);
        else
            LIST_ADD(effect.c->r->arena, &effect.steps, step);
    }
    return effect;
}

static void read_idle_step(struct context *c, const struct step *step)
{
    c->is_idle = true;
    sosage_read_step(c, step);
    c->is_idle = false;
}

/* Returns the step that runs next, which may be past the end. */
static size_t skip_from(const struct effect *effect, size_t skip)
{
    const struct step *steps = effect->steps.items;
    size_t next = skip;

    while (next < effect->steps.count && !str_is(steps[next].command->text, "include"))
        read_idle_step(effect->c, &steps[next++]);
    if (next + 1 >= effect->steps.count && !effect->is_faulty)
        sosage_reject(effect->c, SEVERITY_ERROR, steps[skip].command,
                      "end what is skipped with 'include', and put a step after that",
                      "this 'skip' runs past the last step, so the game crashes");
    return next + 1;
}

static void read_effect(const struct visit *visit, bool pastes, bool may_skip)
{
    bool is_later = visit->walk->version >= V1_3;
    struct effect effect = gather(visit, pastes && is_later);

    if (!effect.steps.count && !effect.is_faulty)
        sosage_reject(effect.c, SEVERITY_ERROR, visit->node,
                      "list its steps, each as '- command: [ arguments ]'",
                      "'%s' has no steps, so the game quits when it runs", visit->key);
    for (size_t i = 0; i < effect.steps.count; i++) {
        if (may_skip && is_later && str_is(effect.steps.items[i].command->text, "skip"))
            i = skip_from(&effect, i);
        if (i < effect.steps.count)
            sosage_read_step(effect.c, &effect.steps.items[i]);
    }
}

static void read_steps(const struct visit *visit)
{
    read_effect(visit, true, true);
}

static void read_plain_steps(const struct visit *visit)
{
    read_effect(visit, false, true);
}

static void read_alternatives(const struct visit *visit)
{
    read_effect(visit, false, false);
}

/* A function's steps are checked at each call. Here they only show where its names are written. */
static void read_function_steps(const struct visit *visit)
{
    struct effect effect = gather(visit, false);

    for (size_t i = 0; i < effect.steps.count; i++)
        read_idle_step(effect.c, &effect.steps.items[i]);
}

const struct shape sosage_steps = {.visit = read_steps};
const struct shape sosage_plain_steps = {.visit = read_plain_steps};
const struct shape sosage_alternatives = {.visit = read_alternatives};
const struct shape sosage_function_steps = {.type = SHAPE_LIST, .visit = read_function_steps};
