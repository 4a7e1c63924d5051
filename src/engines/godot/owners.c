/*
 * The words before a dot in GDScript, and the names of types. One with a capital that the script
 * does not declare must be an autoload or a class_name. An autoload, and a variable that holds a
 * node, is also asked for the member behind the dot. A function that is called with nothing before
 * it must be the script's own, a base's or the engine's.
 */
#include "engines/godot/calls.h"
#include "engines/godot/classes.h"

#define DECLARING_WORDS "var const enum class class_name func signal for"

struct owner_reader {
    struct call_reader *calls;
    struct map used;
    LIST(const struct token *) first_uses;
    struct index asked; /* an owner together with a member, or a function alone */
    struct index seen_calls;
    LIST(uint64_t) called; /* see struct godot_script */
};

/* A parameter or a value of an enum looks like an argument, so that counts as well. */
static bool may_be_declaration(const struct token *word)
{
    if (word[-1].type == TOKEN_WORD)
        return str_among(word[-1].text, DECLARING_WORDS);
    return is_one_of(token_sign(word - 1), "(,{") && is_one_of(token_sign(word + 1), ",):=}");
}

/* `line` is the first token of the word's line. A colon also starts a block and a key's value. */
static bool is_type(const struct token *line, const struct token *word)
{
    if (word - line < 3)
        return false;
    if (token_sign(word - 1) == ':')
        return token_is(word - 3, "var") ||
               (token_is(line, "func") && is_one_of(token_sign(word - 3), "(,"));
    return token_is(word - 1, "as") || token_is(word - 1, "is") ||
           (token_sign(word - 1) == '>' && token_sign(word - 2) == '-') ||
           (token_sign(word - 1) == '[' && token_is(word - 2, "Array"));
}

/* In `owner.first.second`, both members are asked for. */
static void ask_for_member(struct owner_reader *o, const struct token *owner)
{
    uint64_t hash = str_hash(owner->text, 0);

    for (const struct token *last = owner; last <= owner + 2; last += 2) {
        if (token_sign(last + 1) != '.' || last[2].type != TOKEN_WORD)
            return;
        hash = str_hash(last[2].text, hash);
        if (index_add(o->calls->r->arena, &o->asked, hash))
            names_read_member_after(o->calls, last);
    }
}

/* A lambda may have a name too, but cannot be called by it. */
static void ask_for_function(struct owner_reader *o, const struct token *word)
{
    struct call_reader *c = o->calls;

    if (c->is_own_code && !engine_has_member(c->r->settings, word->text) &&
        !is_digit(word->initial) && token_sign(word - 1) != '@' && !word[1].starts_line &&
        !token_is(word - 1, "func") && !token_is(word, "func") &&
        index_add(c->r->arena, &o->asked, str_hash(word->text, 0)) &&
        !script_member_named(c->script, word->text, ANY_MEMBER))
        names_add_function(c, word);
}

static void note_call(struct owner_reader *o, const struct token *method)
{
    struct reader *r = o->calls->r;
    uint64_t hash = str_hash(method->text, 0);

    if (index_add(r->arena, &o->seen_calls, hash) && !engine_has_member_hash(r->settings, hash))
        LIST_ADD(r->arena, &o->called, hash);
}

static void read_capital(struct owner_reader *o, const struct token *line, const struct token *word)
{
    struct reader *r = o->calls->r;
    bool is_owner = token_sign(word + 1) == '.';

    if (may_be_declaration(word))
        map_add(r->arena, &o->calls->capitals, word->text);
    if ((!is_owner && !is_type(line, word)) || token_is(word - 1, "extends"))
        return;
    /* The engine's own names are kept too, so that each is looked up only once. */
    void **first = map_place(r->arena, &o->used, word->text);
    if (!*first) {
        *first = engine_has_type(r->settings, word->text) ? (void *)o : (void *)word;
        if (*first != o)
            LIST_ADD(r->arena, &o->first_uses, word);
    }
    if (is_owner && *first != o)
        ask_for_member(o, word);
}

static void read_word(struct owner_reader *o, const struct token *line, const struct token *word)
{
    char before = word[-1].initial;
    char after = word[1].initial;
    bool is_member = before == '.' && token_follows_dot(o->calls->first, word);

    if (is_member && after == '=' && word[2].initial != '=' && word - line >= 2 &&
        !token_is(word - 2, "self"))
        LIST_ADD(o->calls->r->arena, &o->calls->assigned, godot_name_hash(word->text));
    if (is_member && o->calls->script->is_of_game && godot_settings(o->calls->r)->major >= 4 &&
        script_is_public_call(o->calls->first, word))
        note_call(o, word);
    if (is_member || before == '$' || before == '%' || before == '/')
        return;
    if (is_capital(word->initial))
        read_capital(o, line, word);
    else if (after == '(')
        ask_for_function(o, word);
    else if (after == ':' && variable_class(o->calls->r, word).len)
        map_add(o->calls->r->arena, &o->calls->holders, word->text);
    else if (after == '.' &&
             (map_get(&o->calls->holders, word->text) ||
              map_get(&godot_settings(o->calls->r)->lower_case_autoloads, word->text)))
        ask_for_member(o, word);
}

struct word_in_line {
    const struct token *line, *word;
};

/* Which tokens matter cannot be predicted, so each is written down, and counted only if it does. */
static size_t list_words(struct code code, struct word_in_line *words)
{
    static const bool may_follow_name[256] = {
        ['.'] = true, ['='] = true, ['('] = true, [':'] = true};
    size_t line = 0;
    size_t count = 0;

    for (size_t i = 1; i < code.count; i++) {
        const struct token *token = &code.tokens[i];
        bool stands_out =
            is_capital(token->initial) | may_follow_name[(unsigned char)token[1].initial];

        line = token->starts_line ? i : line;
        words[count] = (struct word_in_line){&code.tokens[line], token};
        count += (token->type == TOKEN_WORD) & stands_out;
    }
    return count;
}

void owners_read(struct call_reader *c, struct code code)
{
    struct owner_reader o = {c};
    struct word_in_line *words = arena_room(c->r->arena, code.count, sizeof *words);
    size_t count = list_words(code, words);

    for (size_t i = 0; i < count; i++) {
        const struct token *word = words[i].word;

        c->is_own_code = !c->inner_start || word < c->inner_start || word >= c->inner_end;
        read_word(&o, words[i].line, word);
    }
    c->script->called =
        arena_copy(c->r->keep, o.called.items, o.called.count, sizeof *o.called.items);
    c->script->called_count = o.called.count;
    if (c->script->effects & ADDS_AUTOLOADS)
        godot_assume_globals(c->r, code);
    for (size_t i = 0; i < o.first_uses.count && !c->script->is_malformed; i++)
        if (!map_get(&c->capitals, o.first_uses.items[i]->text))
            godot_refer_to_global(c->r, c->script, literal_at(o.first_uses.items[i]));
}
