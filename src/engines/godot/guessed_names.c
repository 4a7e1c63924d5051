/*
 * A string that may name an input action, a bus, a group or an animation, since the call, variable
 * or property that takes it speaks of one. It is at fault only if a change takes that name away.
 */
#include "engines/godot/calls.h"

const struct site godot_guessed_site = {.missing = SEVERITY_WARNING};

/* `@export_group` has nothing to do with groups of nodes. */
static const struct topic {
    struct str start; /* of a word in a name */
    const struct space *space;
} topics[] = {
    {STR_INIT("action"), &godot_actions},  {STR_INIT("input"), &godot_actions},
    {STR_INIT("bus"), &godot_buses},       {STR_INIT("group"), &godot_groups},
    {STR_INIT("anim"), &godot_code_names}, {STR_INIT("export"), NULL},
};

/* The first word that has a topic decides. Null if the name suggests nothing. */
static const struct space *space_suggested_by(struct str name)
{
    for (size_t at = 0; at < name.len; at++)
        for (size_t i = 0; i < COUNT_OF(topics) && name_has_word_at(name, at); i++)
            if (to_lower(name.ptr[at]) == topics[i].start.ptr[0] &&
                str_eq_nocase(str_slice(name, at, at + topics[i].start.len), topics[i].start))
                return topics[i].space;
    return NULL;
}

static void refer(struct reader *r, const struct space *space, struct literal name)
{
    if (space && space != &godot_code_names && !str_is(name.text, "Master"))
        emit_reference(r, &(struct reference){.site = &godot_guessed_site,
                                              .key = {space, .text = name.text},
                                              .span = name.span});
}

void godot_guess_in_property(struct reader *r, struct str property, struct literal value)
{
    if (value.text.len && str_is_word(value.text))
        refer(r, space_suggested_by(property), value);
}

/* A call that we know comes before its arguments, so it has claimed them by now. */
static bool is_claimed(const struct call_reader *c, const struct token *string)
{
    for (size_t i = c->uses.count;
         i-- > 0 && c->uses.items[i].name.span.start >= string->span.start;)
        if (spans_equal(c->uses.items[i].name.span, string->span))
            return true;
    return c->names.count && c->names.items[c->names.count - 1].name == string;
}

static bool is_whole_word(const struct token *string)
{
    return string->type == TOKEN_STRING && string->text.len && str_is_word(string->text) &&
           (string[1].starts_line || string[1].type == TOKEN_END ||
            is_one_of(token_sign(string + 1), ",)"));
}

/* `Buffer.is_action_held("jump")`, `InputBuffer.take("jump")` or `const MUSIC_BUS := "Music"`. */
void calls_guess_name(struct call_reader *c, const struct token *string)
{
    enum {
        LONGEST_LEAD = 6 /* in tokens */
    };

    if (!is_whole_word(string) || is_claimed(c, string))
        return;
    for (const struct token *token = string;
         token != c->first && !token->starts_line && string - token < LONGEST_LEAD;) {
        if ((--token)->type == TOKEN_STRING)
            return;
        const struct space *space =
            token->type == TOKEN_WORD ? space_suggested_by(token->text) : NULL;
        /* An animator's other methods take other names, such as those of its signals. */
        if (space == &godot_code_names && !token_is(token + 1, "."))
            names_add_loose_animation(c, string);
        refer(c->r, space, literal_at(string));
        if (space)
            return;
    }
}
