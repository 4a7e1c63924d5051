/* Where code names a signal, a method, an animation or a node of some object. */
#include "engines/godot/calls.h"
#include "engines/godot/classes.h"

enum {
    MOST_NAMES = 20000 /* in a script, since each may cost a search of its function */
};

static const struct site named_in_code = {.missing = SEVERITY_WARNING};

/* Null if the name is not one to check. C# reaches its members under names that are generated. */
static struct pending_name *add_name(struct call_reader *c, enum code_name_kind kind,
                                     const struct token *name, const struct token *receiver_end)
{
    bool is_member = kind == NAME_OF_SIGNAL || kind == NAME_OF_METHOD || kind == NAME_OF_MEMBER;

    if (!name || c->names.count >= MOST_NAMES || !name->text.len ||
        name->text.len > LONGEST_NODE_PATH || (c->script->is_csharp && kind != NAME_OF_ANIMATION) ||
        (is_member && !str_is_word(name->text)))
        return NULL;
    LIST_ADD(c->r->arena, &c->names,
             (struct pending_name){kind, name, receiver_end, c->is_own_code});
    return &c->names.items[c->names.count - 1];
}

/* For a name whose object is not known. */
static struct pending_name *add_loose_name(struct call_reader *c, enum code_name_kind kind,
                                           const struct token *name)
{
    struct pending_name *added = add_name(c, kind, name, NULL);

    if (added)
        added->is_own_code = false; /* so no object is asked */
    return added;
}

static struct pending_name *add_first_argument(struct call_reader *c, enum code_name_kind kind,
                                               const struct token *word, const struct token *open)
{
    return add_name(c, kind, call_literal(open, 0), receiver_end_of(c, word));
}

/* An object and then a name, from the argument at `index` on. */
static void add_pair(struct call_reader *c, enum code_name_kind kind, const struct token *open,
                     size_t index)
{
    const struct token *name = call_literal(open, index + 1);
    const struct token *comma = name;

    while (comma && !token_is(comma, ","))
        comma--;
    /* Of `a if b else c`, only the end would be read. */
    for (const struct token *token = call_argument(open, index); comma && token < comma; token++)
        if (token_is(token, "if"))
            return;
    if (comma)
        add_name(c, kind, name, comma - 1);
}

static void add_emission(struct call_reader *c, const struct token *signal,
                         const struct token *open, size_t first_argument, bool is_on_self)
{
    enum {
        MOST_ARGUMENTS = 16
    };
    struct emission emission = {str_copy(c->r->keep, signal->text), signal->span,
                                .is_on_self = is_on_self};

    for (const struct token *argument;
         emission.argument_count < MOST_ARGUMENTS &&
         (argument = call_argument(open, first_argument + (size_t)emission.argument_count)) &&
         !token_is(argument, ")");)
        emission.argument_count++;
    LIST_ADD(c->r->keep, &c->script->emissions, emission);
}

/* `door.opened` or `opened` before the call. `signal` is a key in the engine's connection lists. */
static struct pending_name *add_signal_before(struct call_reader *c, const struct token *word)
{
    const struct token *signal = receiver_end_of(c, word);

    if (godot_settings(c->r)->major < 4 || !signal || signal->type != TOKEN_WORD ||
        token_is(signal, "signal"))
        return NULL;
    struct pending_name *added = add_name(c, NAME_OF_SIGNAL, signal, receiver_end_of(c, signal));
    if (added)
        added->is_bare = !receiver_end_of(c, signal);
    return added;
}

void names_read_emit_signal(struct call_reader *c, const struct token *word,
                            const struct token *open)
{
    add_first_argument(c, NAME_OF_SIGNAL, word, open);
    if (call_literal(open, 0))
        add_emission(c, call_literal(open, 0), open, 1, !receiver_end_of(c, word));
}

void names_read_emit(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *signal = receiver_end_of(c, word);

    add_signal_before(c, word);
    if (signal)
        add_emission(c, signal, open, 0, !receiver_end_of(c, signal));
}

/* `.connect(method)`, `.connect("signal", method)`, or `.connect("signal", self, "method")`. */
static const struct token *unbound_handler(const struct token *open)
{
    const struct token *last = open + 1;

    if (last->type == TOKEN_STRING && token_is(last + 1, ","))
        last += 2;
    if (token_is(last, "self") && (token_is(last + 1, ",") || token_is(last + 1, ".")))
        last += 2;
    return last->type != TOKEN_END && token_is(last + 1, ")") ? last : NULL;
}

/* A merge that keeps a connection and drops its method leaves a script that does not compile. */
static void add_bare_handler(struct call_reader *c, const struct token *word)
{
    if (word && word->type == TOKEN_WORD && str_starts(word->text, HANDLER_START) &&
        !c->script->is_csharp && receiver_ending_at(c, word).kind == RECEIVER_GLOBAL)
        add_name(c, NAME_OF_METHOD, word, NULL);
}

/* With one argument, it is the method of a signal and not that of an object. */
void names_read_connect(struct call_reader *c, const struct token *word, const struct token *open)
{
    struct pending_name *signal = call_argument(open, 1)
                                      ? add_first_argument(c, NAME_OF_SIGNAL, word, open)
                                      : add_signal_before(c, word);

    c->minds_connections |= !token_is(word, "connect");
    if (signal && token_is(word, "connect"))
        signal->handler = unbound_handler(open);
    if (godot_settings(c->r)->major < 4)
        add_pair(c, NAME_OF_METHOD, open, 1);
    else
        add_bare_handler(c, call_argument(open, call_literal(open, 0) ? 1 : 0));
}

void names_read_yield(struct call_reader *c, const struct token *word, const struct token *open)
{
    (void)word;
    add_pair(c, NAME_OF_SIGNAL, open, 0);
}

void names_read_callable(struct call_reader *c, const struct token *word, const struct token *open)
{
    (void)word;
    add_pair(c, NAME_OF_METHOD, open, 0);
}

/* On a Callable the string is an argument, so it is a name only on an object that we know. */
void names_read_call(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *end = receiver_end_of(c, word);

    add_first_argument(c, !end || token_is(end, "self") ? NAME_OF_METHOD : NAME_OF_MEMBER, word,
                       open);
}

/* Any node may be in the group, and the engine passes over one that lacks the method. */
void names_read_group_call(struct call_reader *c, const struct token *word,
                           const struct token *open)
{
    struct pending_name *added = add_loose_name(c, NAME_OF_METHOD, call_literal(open, 1));

    (void)word;
    if (added)
        added->is_on_node = true;
}

void names_read_set(struct call_reader *c, const struct token *word, const struct token *open)
{
    add_first_argument(c, NAME_OF_MEMBER, word, open);
}

void names_read_tween(struct call_reader *c, const struct token *word, const struct token *open)
{
    (void)word;
    add_pair(c, NAME_OF_MEMBER, open, 0);
}

void names_read_animation(struct call_reader *c, const struct token *word, const struct token *open)
{
    add_first_argument(c, NAME_OF_ANIMATION, word, open);
}

void names_read_set_animation(struct call_reader *c, const struct token *word)
{
    if (word[2].type == TOKEN_STRING && (word[3].starts_line || word[3].type == TOKEN_END) &&
        receiver_end_of(c, word))
        add_name(c, NAME_OF_ANIMATION, word + 2, receiver_end_of(c, word));
}

void names_add_loose_animation(struct call_reader *c, const struct token *string)
{
    add_loose_name(c, NAME_OF_ANIMATION, string);
}

void names_read_node_path(struct call_reader *c, const struct token *word, const struct token *open)
{
    add_first_argument(c, NAME_OF_PATH, word, open);
}

void names_add_path(struct call_reader *c, const struct token *path)
{
    add_name(c, NAME_OF_PATH, path, NULL);
}

/* Elsewhere a search is often a test, but a variable that is set once counts on the node. */
void names_read_search(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    if (name && word < c->always_runs_until && !str_contains(name->text, STR("*")) &&
        !str_contains(name->text, STR("?")))
        add_first_argument(c, NAME_OF_NODE, word, open);
}

/* The table of the engine's classes has no constants, and those start with a capital. */
void names_read_member_after(struct call_reader *c, const struct token *last)
{
    const struct token *name = last + 2;

    if (!token_is(last + 1, ".") || name->type != TOKEN_WORD)
        return;
    if (!token_is(name + 1, ".") || !str_among(name[2].text, METHODS_OF_A_SIGNAL))
        add_name(c, NAME_OF_MEMBER, name, last);
}

void names_add_function(struct call_reader *c, const struct token *word)
{
    add_name(c, NAME_OF_FUNCTION, word, NULL);
}

/* A variable or a parameter stands somewhere with no dot after it, as where it is declared. */
static bool may_be_variable(struct call_reader *c, struct str name)
{
    /* The empty key marks the map as filled. */
    if (map_add(c->r->arena, &c->undotted, STR("")))
        for (const struct token *token = c->first + 1; token->type != TOKEN_END; token++)
            if (token->type == TOKEN_WORD && token_sign(token + 1) != '.' &&
                token_sign(token - 1) != '.' && !token_is(token - 1, "await"))
                map_add(c->r->arena, &c->undotted, token->text);
    return map_get(&c->undotted, name);
}

/* Whether only a base class can have it. A capital marks a global, which has a check of its own. */
static bool is_left_to_base(struct call_reader *c, struct pending_name use)
{
    struct str name = use.name->text;

    return use.is_own_code && !is_capital(name.ptr[0]) && !str_among(name, "self super") &&
           !script_member_named(c->script, name, ANY_MEMBER) &&
           !map_get(&godot_settings(c->r)->lower_case_autoloads, name) && !may_be_variable(c, name);
}

/* The script has the signal, and it remains to see whether the handler fits. */
static bool connects_own_signal(const struct call_reader *c, struct pending_name use)
{
    return use.is_own_code && use.handler &&
           script_member_named(c->script, use.name->text, SCRIPT_SIGNAL);
}

void names_finish(struct call_reader *c)
{
    struct reader *r = c->r;

    for (size_t i = 0; i < c->names.count; i++) {
        struct pending_name use = c->names.items[i];
        struct code_name name = {use.kind, c->script, .is_on_node = use.is_on_node};

        /* Versions of the engine move such names between classes, so any class will do. */
        if ((use.kind == NAME_OF_METHOD || use.kind == NAME_OF_MEMBER) &&
            engine_has_member(r->settings, use.name->text))
            continue;
        if (use.kind != NAME_OF_NODE && calls_test_for(c, use.name->text))
            continue;
        if (use.is_bare && !is_left_to_base(c, use) && !connects_own_signal(c, use))
            continue;
        if (use.kind == NAME_OF_FUNCTION || use.is_bare)
            name.receiver.kind = RECEIVER_SELF;
        else if (use.is_own_code && !c->script->is_csharp)
            name.receiver = receiver_ending_at(c, use.receiver_end);
        if (!name.receiver.kind && !code_name_stands_alone(use.kind))
            continue;
        name.is_sure_to_connect = !c->minds_connections;
        if (use.handler)
            name.handler = str_copy(r->keep, use.handler->text);
        name.receiver.path = str_copy(r->keep, name.receiver.path);
        name.receiver.member = str_copy(r->keep, name.receiver.member);
        name.receiver.name = str_copy(r->keep, name.receiver.name);
        emit_reference(r,
                       &(struct reference){.site = &named_in_code,
                                           .key = {&godot_code_names, r->path, use.name->text},
                                           .span = use.name->span,
                                           .detail = arena_copy(r->keep, &name, 1, sizeof name)});
    }
}
