/*
 * Which object an expression of GDScript stands for, as far as its text tells: a node by its path,
 * an autoload, a new instance of a scene, or else its declared class. It is read backwards, from
 * the call that needs it.
 */
#include "base/path.h"
#include "engines/godot/calls.h"
#include "engines/godot/classes.h"

/* Past these limits the object is not known. */
enum {
    LONGEST_CHAIN = 8,      /* of calls and variables */
    LONGEST_FUNCTION = 1000 /* in tokens */
};

/* The script's own variables and constants, gathered when the first is asked about. */
struct variables {
    struct map declared; /* the token of the name */
    struct map assigned;
};

struct expression {
    struct receiver receiver;
    const struct token *start;
    bool is_scene; /* a loaded scene, which is an object only once it is instantiated */
};

const struct token *receiver_end_of(const struct call_reader *c, const struct token *word)
{
    return token_follows_dot(c->first, word) ? word - 2 : NULL;
}

/* The bracket that closes a long list of parameters often stands at the margin too. */
static bool is_unindented(const struct call_reader *c, const struct token *token)
{
    return token == c->first ||
           (token->starts_line && (token->type == TOKEN_WORD || token_sign(token) == '@') &&
            ends_line(token->text.ptr[-1]));
}

static bool is_declared_here(const struct call_reader *c, const struct token *name)
{
    return name != c->first && (token_is(name - 1, "var") || token_is(name - 1, "const"));
}

static bool is_assigned_here(const struct token *name)
{
    return token_sign(name + 1) == '=' && token_sign(name + 2) != '=';
}

/* A scene may give an exported variable another value, so that counts as an assignment. */
static struct variables *variables_of(struct call_reader *c)
{
    struct arena *arena = c->r->arena;
    bool is_top_level = false;
    bool is_exported = false;

    if (c->variables)
        return c->variables;
    c->variables = ARENA_NEW(arena, struct variables);
    for (const struct token *token = c->first; token->type != TOKEN_END; token++) {
        if (token->starts_line)
            is_top_level = is_unindented(c, token);
        if (!(is_top_level || token[1].initial == '=') || token->type != TOKEN_WORD)
            continue;
        bool is_declared = is_top_level && is_declared_here(c, token);
        if (is_declared)
            *map_place(arena, &c->variables->declared, token->text) = (void *)token;
        if (is_declared ? is_exported : is_assigned_here(token))
            map_add(arena, &c->variables->assigned, token->text);
        if (is_top_level)
            is_exported = !is_declared && (is_exported || str_starts(token->text, STR("export")));
    }
    return c->variables;
}

static struct expression read_back(struct call_reader *c, const struct token *last, unsigned depth);

/* What `var name = VALUE` holds, if the value is one line and has at most a cast behind it. */
static struct expression initial_value(struct call_reader *c, const struct token *name,
                                       unsigned depth)
{
    const struct token *equals = NULL;
    const struct token *last = name;

    for (; last[1].type != TOKEN_END && !last[1].starts_line; last++) {
        if (last - name > LONGEST_FUNCTION)
            return (struct expression){0};
        if (!equals && token_is(last + 1, "="))
            equals = last + 1;
    }
    if (!equals || last == equals)
        return (struct expression){0};
    if (token_is(last - 1, "as"))
        last -= 2;
    struct expression value = read_back(c, last, depth + 1);
    return value.start == equals + 1 ? value : (struct expression){0};
}

/* A setter has a parameter too. */
static bool is_function(const struct token *token)
{
    return token_is(token, "func") || (token_is(token, "set") && token_is(token + 1, "("));
}

static const struct token *find_parameter(const struct token *func, const struct token *use)
{
    for (const struct token *token = func + 1; token != use && !is_function(token); token++) {
        if (token_is(token, ")") && (token_is(token + 1, ":") || token_is(token + 1, "-")))
            return NULL;
        if (token->type == TOKEN_WORD && str_eq(token->text, use->text))
            return token;
    }
    return NULL;
}

/*
 * The nearest place before the use, in its function, that gives the name a value. That is the use
 * itself if we cannot tell, and null if there is none.
 */
static const struct token *find_local(const struct call_reader *c, const struct token *use)
{
    for (const struct token *token = use; !is_unindented(c, token);) {
        if (use - --token > LONGEST_FUNCTION)
            return use;
        const struct token *parameter = is_function(token) ? find_parameter(token, use) : NULL;
        if (parameter)
            return parameter;
        if (token->initial == use->initial && str_eq(token->text, use->text) &&
            (is_declared_here(c, token) || is_assigned_here(token) ||
             (token != c->first && token_is(token - 1, "for"))))
            return token;
    }
    return NULL;
}

/* Empty if the name is not declared with one. In `if name: Class.go()` a dot follows. */
static struct str declared_type(const struct token *name)
{
    if (token_sign(name + 1) != ':')
        return STR("");
    if (token_sign(name + 2) == '=' && name[3].type == TOKEN_WORD &&
        is_capital(name[3].text.ptr[0]) && token_sign(name + 4) == '.' &&
        token_is(name + 5, "new") && token_sign(name + 6) == '(' && token_sign(name + 7) == ')' &&
        (name[8].starts_line || name[8].type == TOKEN_END))
        return name[3].text;
    return name[2].type == TOKEN_WORD && token_sign(name + 3) != '.' ? name[2].text : STR("");
}

struct str variable_class(const struct reader *r, const struct token *name)
{
    struct str type = declared_type(name);

    return is_capital(str_at(type, 0)) && !engine_has_type(r->settings, type) ? type : STR("");
}

/* `owner.word`. Only one such step is followed. */
static struct expression read_member(struct call_reader *c, const struct token *word,
                                     unsigned depth)
{
    struct expression value = read_back(c, receiver_end_of(c, word), depth + 1);

    if (value.is_scene || value.receiver.member.len)
        return (struct expression){0};
    value.receiver.member = word->text;
    return value;
}

static struct expression read_variable(struct call_reader *c, const struct token *word,
                                       unsigned depth)
{
    const struct token *owner = receiver_end_of(c, word);

    if (owner && !token_is(owner, "self"))
        return read_member(c, word, depth);
    if (!owner && is_capital(word->text.ptr[0]) && !map_get(&c->capitals, word->text))
        return (struct expression){{RECEIVER_GLOBAL, .name = word->text}, word};
    const struct token *local = owner ? NULL : find_local(c, word);
    const struct token *name = local ? local : map_get(&variables_of(c)->declared, word->text);
    bool keeps_value =
        local ? is_declared_here(c, local) : !map_get(&variables_of(c)->assigned, word->text);
    struct expression value = {0};

    if (keeps_value)
        value = name ? initial_value(c, name, depth)
                     : (struct expression){{RECEIVER_GLOBAL, .name = word->text}};
    if (keeps_value && name && !local)
        value.receiver.variable = godot_name_hash(word->text);
    /*
     * A value that is known only by its class may be of a narrower one, which the variable names.
     */
    bool is_vague =
        !value.receiver.kind || value.receiver.member.len ||
        (value.receiver.kind == RECEIVER_TYPED && name && variable_class(c->r, name).len);
    if (name && is_vague && declared_type(name).len)
        value = (struct expression){{RECEIVER_TYPED, .name = declared_type(name)}};
    value.start = owner ? owner : word;
    return value;
}

static struct receiver moved_along(struct arena *arena, struct receiver from, struct str path)
{
    if (str_take_prefix(&path, STR("/root/")))
        return (struct receiver){RECEIVER_TREE, path};
    if (from.kind == RECEIVER_TYPED || from.member.len || !path.len || path.ptr[0] == '/' ||
        from.path.len + path.len > LONGEST_NODE_PATH)
        return (struct receiver){RECEIVER_UNKNOWN};
    from.path = from.path.len ? path_join(arena, from.path, path) : path;
    return from;
}

/* `argument` is a string, or empty for a call that has none. */
static struct expression read_call(struct call_reader *c, const struct token *word,
                                   struct literal argument, unsigned depth)
{
    const struct token *owner = receiver_end_of(c, word);

    if (!owner && argument.text.len && str_among(word->text, "preload load"))
        return (struct expression){{RECEIVER_INSTANCE, .scene = argument.span}, word, true};
    bool makes_instance = str_among(word->text, "instantiate instance");
    if (!makes_instance && !str_among(word->text, "get_node get_node_or_null get_parent"))
        return (struct expression){0};
    struct expression value =
        owner ? read_back(c, owner, depth + 1) : (struct expression){{RECEIVER_OWN}, word};
    if (value.is_scene != makes_instance)
        return (struct expression){0};
    value.is_scene = false;
    if (!makes_instance)
        value.receiver = moved_along(c->r->arena, value.receiver,
                                     token_is(word, "get_parent") ? STR("..") : argument.text);
    return value;
}

static bool is_root_of_tree(const struct call_reader *c, const struct token *last)
{
    if (last - c->first > 2 && token_is(last, ")") && token_is(last - 2, "get_root"))
        last -= 2;
    return last - c->first > 3 && (token_is(last, "root") || token_is(last, "get_root")) &&
           token_is(last - 4, "get_tree");
}

static struct expression read_back(struct call_reader *c, const struct token *last, unsigned depth)
{
    const struct shorthand *shorthand = index_get(&c->shorthands, hash_pointer(last), NULL, NULL);
    struct receiver own = {RECEIVER_OWN};

    if (shorthand)
        return (struct expression){moved_along(c->r->arena, own, shorthand->path),
                                   shorthand->start};
    if (token_is(last, "self"))
        return (struct expression){own, last};
    if (is_root_of_tree(c, last))
        return (struct expression){{RECEIVER_TREE}};
    if (depth > LONGEST_CHAIN || last - c->first < 3)
        return (struct expression){0};
    if (last->type == TOKEN_WORD)
        return read_variable(c, last, depth);
    if (token_is(last, ")") && token_is(last - 1, "("))
        return read_call(c, last - 2, (struct literal){0}, depth);
    if (token_is(last, ")") && last[-1].type == TOKEN_STRING && token_is(last - 2, "("))
        return read_call(c, last - 3, literal_at(last - 1), depth);
    return (struct expression){0};
}

struct receiver receiver_ending_at(struct call_reader *c, const struct token *last)
{
    if (!last)
        return (struct receiver){RECEIVER_OWN};
    struct expression value = read_back(c, last, 0);
    return value.is_scene ? (struct receiver){RECEIVER_UNKNOWN} : value.receiver;
}
