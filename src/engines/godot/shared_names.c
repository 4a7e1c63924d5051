/*
 * The calls that name something which the whole project shares: an input action, a bus, a group, a
 * uniform, a translation, a layer of a tile's data or a part of an AnimationTree.
 */
#include "engines/godot/calls.h"

static void add_action_use(struct call_reader *c, const struct token *name)
{
    if (name && name->text.len)
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_actions, literal_at(name)});
}

/* Games wrap these calls in classes of their own, which may change the name before they ask. */
void shared_read_action(struct call_reader *c, const struct token *word, const struct token *open)
{
    struct str receiver = str_lower(c->r->arena, calls_receiver_of(c, word));

    if (str_among(receiver, "input inputmap e ev evt") || str_ends(receiver, STR("event")))
        add_action_use(c, call_literal(open, 0));
}

void shared_read_axes(struct call_reader *c, const struct token *word, const struct token *open)
{
    for (size_t i = 0; i < 4 && str_is(calls_receiver_of(c, word), "Input"); i++)
        add_action_use(c, call_literal(open, i));
}

void shared_read_add_action(struct call_reader *c, const struct token *word,
                            const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (!str_is(calls_receiver_of(c, word), "InputMap"))
        return;
    if (name)
        emit_definition(c->r, &(struct definition){.key = {&godot_actions, .text = name->text},
                                                   .span = name->span,
                                                   .rank = 1});
    else
        c->script->effects |= COMPUTES_ACTIONS;
}

void shared_assume_actions(struct call_reader *c)
{
    for (const struct token *token = c->first; token->type != TOKEN_END; token++)
        if (token->type == TOKEN_STRING && token->text.len && str_is_word(token->text) &&
            is_one_of(token_sign(token + 1), ":,]"))
            emit_definition(c->r, &(struct definition){.key = {&godot_actions, .text = token->text},
                                                       .span = token->span,
                                                       .rank = 2,
                                                       .is_assumed = true});
}

void shared_read_bus(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (name && str_is(calls_receiver_of(c, word), "AudioServer"))
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_buses, literal_at(name)});
}

void shared_read_group(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    (void)word;
    if (name)
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_groups, literal_at(name)});
}

void shared_read_add_to_group(struct call_reader *c, const struct token *word,
                              const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    (void)word;
    if (name)
        godot_define_group(c->r, literal_at(name));
    else
        c->script->effects |= COMPUTES_GROUPS;
}

void shared_read_uniform(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (name && receiver_end_of(c, word) && !calls_is_on_self(c, word) && str_is_word(name->text))
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_uniforms, literal_at(name)});
}

void shared_read_global_uniform(struct call_reader *c, const struct token *word,
                                const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (name && str_is(calls_receiver_of(c, word), "RenderingServer"))
        LIST_ADD(c->r->arena, &c->uses,
                 (struct pending_use){&godot_global_uniforms, literal_at(name)});
}

void shared_read_add_global_uniform(struct call_reader *c, const struct token *word,
                                    const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    (void)word;
    if (name)
        godot_define_global_uniform(c->r, literal_at(name));
    else
        c->script->effects |= COMPUTES_GLOBAL_UNIFORMS;
}

/* Other classes have a method `translate` too, and a game's own class may have its own `tr`. */
void shared_read_translation(struct call_reader *c, const struct token *word,
                             const struct token *open)
{
    const struct token *key = call_literal(open, 0);

    if (key && (str_eq_nocase(word->text, STR("translate"))
                    ? str_is(calls_receiver_of(c, word), "TranslationServer")
                    : calls_is_on_self(c, word)))
        godot_refer_to_key_in_code(c->r, literal_at(key));
}

/* As a tween or `set` takes it. */
void shared_read_uniform_path(struct call_reader *c, const struct token *string)
{
    struct literal name = godot_uniform_in_path(literal_at(string));

    if (name.text.len && !token_is(string + 1, "+"))
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_uniforms, name});
}

void shared_read_tile_data(struct call_reader *c, const struct token *word,
                           const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (name && name->text.len && !calls_is_on_self(c, word))
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_tile_data, literal_at(name)});
}

static void add_tree_name(struct call_reader *c, struct literal name)
{
    /* The points of a blend space have numbers for names. */
    if (name.text.len && !is_digit(name.text.ptr[0]) &&
        !str_among(name.text, godot_tree_names.built_in))
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_tree_names, name});
}

/* Games give the same name to methods of their own, which mostly take a path or an object. */
void shared_read_travel(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (name && !calls_is_on_self(c, word) && str_is_word(name->text))
        add_tree_name(c, literal_at(name));
}

/* "parameters/NODE/SETTING" or "parameters/conditions/NAME", unless code fills in the name. */
void shared_read_tree_parameter(struct call_reader *c, const struct token *string)
{
    struct str rest = string->text;

    if (!str_take_prefix(&rest, STR("parameters/")))
        return;
    bool is_condition = str_take_prefix(&rest, STR("conditions/"));
    size_t start = string->text.len - rest.len;
    struct str name = str_split(&rest, '/');
    if (is_condition == !rest.len && str_is_word(name) && !token_is(string + 1, "+"))
        add_tree_name(c, literal_part(literal_at(string), start, start + name.len));
}
