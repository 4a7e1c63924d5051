/* What a GDScript declares and extends, after gdscript_parser.cpp. */
#include "base/path.h"
#include "engines/godot/calls.h"
#include "engines/godot/classes.h"

/* A custom build of the engine may have classes that we cannot know, so a miss only warns. */
static const struct site base_class = {.noun = "script", .missing = SEVERITY_WARNING};

#define COMPILED .tag = USE_RESOURCE, .consequence = "so this script does not compile"

static const struct site base_file = {"script", GODOT_WANTS(KIND_SCRIPT), COMPILED};
/* For where a cycle fails. */
static const struct site acyclic_base_file = {"script", GODOT_WANTS(KIND_SCRIPT), COMPILED,
                                              .is_inclusion = true};

struct gdscript_reader {
    struct call_reader calls;
    bool is_built_in;
    bool is_exported, is_onready; /* by the annotations since the last declaration */
    bool has_base, has_class_name;
};

struct godot_script *script_add(struct reader *r)
{
    struct godot_script *script = ARENA_NEW(r->keep, struct godot_script);

    script->next = godot_facts(r)->script;
    godot_facts(r)->script = script;
    return script;
}

void script_add_member(struct reader *r, struct godot_script *script, enum member_kind kind,
                       struct str name, struct span span)
{
    LIST_ADD(r->arena, &script->members,
             (struct script_member){kind, .name = str_copy(r->keep, name)});
    if (r->inner_names && span_is_set(span))
        emit_definition(r,
                        &(struct definition){.key = {&godot_members, r->path, name}, .span = span});
}

const struct script_member *script_member_named(const struct godot_script *script, struct str name,
                                                unsigned kinds)
{
    for (size_t i = 0; i < script->members.count; i++)
        if (script->members.items[i].kind & kinds && str_eq(script->members.items[i].name, name))
            return &script->members.items[i];
    return NULL;
}

struct str script_type_of(const struct godot_script *script, struct str variable)
{
    for (size_t i = 0; i < script->typed_exports.count; i++)
        if (str_eq(script->typed_exports.items[i].name, variable))
            return script->typed_exports.items[i].type;
    return STR("");
}

/* The list grew in the scratch arena, so that the facts keep none of its slack. */
void script_keep_members(struct reader *r, struct godot_script *script)
{
    script->members.items = arena_copy(r->keep, script->members.items, script->members.count,
                                       sizeof *script->members.items);
    script->members.capacity = script->members.count;
}

/* Returns whether there is a name to declare. */
static bool declare(struct gdscript_reader *g, enum member_kind kind, const struct token *name)
{
    g->is_exported = g->is_onready = false;
    if (name->type != TOKEN_WORD || name->starts_line)
        return false;
    /* The scripts that are built into one scene would share a scope. */
    script_add_member(g->calls.r, g->calls.script, kind, name->text,
                      g->is_built_in ? WHOLE_FILE : name->span);
    return true;
}

static void read_extends(struct gdscript_reader *g, const struct token *base)
{
    struct reader *r = g->calls.r;
    struct godot_script *script = g->calls.script;

    script->is_malformed |= g->has_base;
    g->has_base = true;
    if (base->type != TOKEN_WORD && base->type != TOKEN_STRING)
        return;
    if (base->type == TOKEN_WORD &&
        !str_eq(engine_class_named(r->settings, base->text).name, base->text))
        emit_reference(r, &(struct reference){.site = &base_class,
                                              .key = {&godot_classes, .text = base->text},
                                              .span = base->span,
                                              .detail = script});
    if (token_is(base + 1, ".")) /* an inner class, whose members are not kept */
        return;
    if (base->type == TOKEN_WORD)
        script->base = str_copy(r->keep, base->text);
    else
        script->base_path = base->span;
}

/* An inner class may extend a file too. */
static void refer_to_base(struct gdscript_reader *g, const struct token *path)
{
    struct reader *r = g->calls.r;
    bool is_whole_script = !g->calls.script->has_inner_class && !token_is(path + 1, ".");

    godot_refer(r,
                godot_settings(r)->major < 4 || is_whole_script ? &acyclic_base_file : &base_file,
                (struct literal){path->text, path->span}, path_folder(r->path));
}

static void read_class_name(struct gdscript_reader *g, const struct token *name)
{
    if (name->type != TOKEN_WORD || name->starts_line || g->has_class_name || g->is_built_in)
        return;
    g->has_class_name = g->calls.r->facts.is_entry_point = true;
    emit_definition(g->calls.r, &(struct definition){.key = {&godot_classes, .text = name->text},
                                                     .span = name->span});
}

/* The next token, or for an opening bracket the one after its match. It stops at the end. */
static const struct token *token_after(const struct token *token)
{
    int depth = token_depth_change(token) > 0;

    for (token++; depth && token->type != TOKEN_END; token++)
        depth += token_depth_change(token);
    return token;
}

static bool has_condition(const struct token *token)
{
    for (; token->type != TOKEN_END && !token->starts_line; token++)
        if (token->type != TOKEN_STRING && token->text.len <= strlen("func") &&
            str_among(token->text, "if and or func & | [ {"))
            return true;
    return token_is(token - 1, "(");
}

/* The first token of the next statement, or the end. `token` is outside brackets. */
static const struct token *end_of_statement(const struct token *token)
{
    do
        token = token_after(token);
    while (token->type != TOKEN_END && !token->starts_line);
    return token;
}

static void note_handler(struct gdscript_reader *g, const struct token *name)
{
    struct reader *r = g->calls.r;

    if (name->type != TOKEN_WORD || !str_starts(name->text, HANDLER_START))
        return;
    const struct token *body = end_of_statement(name);
    if (!token_is(body, "pass") && !token_is(body - 1, "pass"))
        LIST_ADD(r->keep, &g->calls.script->handlers,
                 (struct handler){str_copy(r->keep, name->text), name->span});
}

/* The parameters with defaults come last, and `...rest` takes any number. */
static void count_parameters(struct script_member *method, const struct token *open)
{
    bool is_new = true;
    bool has_default = false;

    for (const struct token *token = open + 1;
         method->parameter_count < UINT8_MAX && token->type != TOKEN_END && !token_is(token, ")");
         token = token_after(token)) {
        if (is_new && token_is(token, ".")) {
            method->parameter_count = UINT8_MAX;
        } else if (is_new && token->type == TOKEN_WORD) {
            method->parameter_count++;
            method->required_count += !has_default;
            is_new = false;
        } else if (!is_new && !has_default && token_is(token, "=")) {
            method->required_count--;
            has_default = true;
        }
        is_new |= token_is(token, ",");
    }
}

static void declare_with_parameters(struct gdscript_reader *g, enum member_kind kind,
                                    const struct token *name)
{
    struct godot_script *script = g->calls.script;

    if (declare(g, kind, name) && token_is(name + 1, "("))
        count_parameters(&script->members.items[script->members.count - 1], name + 1);
}

static const struct token *type_of_export(const struct gdscript_reader *g, const struct token *name)
{
    if (token_is(name + 1, ":") && name[2].type == TOKEN_WORD && !token_is(name + 3, "."))
        return name + 2;
    if (token_is(name + 1, ":") && token_is(name + 2, "=") && token_is(name + 3, "NodePath"))
        return name + 3;
    return name - g->calls.first >= 5 && token_is(name - 5, "export") && token_is(name - 2, ")")
               ? name - 3
               : NULL;
}

static void note_export(struct gdscript_reader *g, const struct token *name)
{
    struct arena *keep = g->calls.r->keep;
    const struct token *type = name->type == TOKEN_WORD ? type_of_export(g, name) : NULL;

    if (!type)
        return;
    const struct token *after = (type > name ? type : name) + 1;
    bool is_plain = after->type == TOKEN_END || after->starts_line ||
                    (token_is(after, "=") && token_is(after + 1, "null")) ||
                    (token_is(after, "(") && token_is(after + 1, ")"));
    LIST_ADD(keep, &g->calls.script->typed_exports,
             (struct typed_export){str_copy(keep, name->text), str_copy(keep, type->text),
                                   .has_default = !is_plain});
}

static void declare_variable(struct gdscript_reader *g, const struct token *name)
{
    struct reader *r = g->calls.r;
    struct godot_script *script = g->calls.script;
    struct str class = name->type == TOKEN_WORD ? variable_class(r, name) : STR("");

    if (g->is_onready || class.len)
        map_add(r->arena, &g->calls.holders, name->text);
    if (g->is_exported)
        note_export(g, name);
    if (declare(g, g->is_exported ? SCRIPT_EXPORT : SCRIPT_VARIABLE, name) && class.len)
        script->members.items[script->members.count - 1].class = str_copy(r->keep, class);
}

/* The values of an enum that has no name are constants of the script. */
static void declare_values(struct gdscript_reader *g, const struct token *open)
{
    for (const struct token *token = open + 1; token->type != TOKEN_END && !token_is(token, "}");
         token = token_after(token))
        if (script_is_enum_value(token))
            script_add_member(g->calls.r, g->calls.script, SCRIPT_CONSTANT, token->text,
                              WHOLE_FILE);
}

/* Returns whether the rest of the statement is still part of the script's top level. */
static bool read_top_level_word(struct gdscript_reader *g, const struct token *word)
{
    if (token_follows_dot(g->calls.first, word))
        return true;
    if (str_is(word->text, "var")) {
        if (g->is_onready && !has_condition(word + 1))
            g->calls.always_runs_until = end_of_statement(word);
        declare_variable(g, word + 1);
    } else if (str_is(word->text, "func")) {
        declare_with_parameters(g, SCRIPT_METHOD, word + 1);
        note_handler(g, word + 1);
        if (token_is(word + 1, "_ready") && word->starts_line && !g->is_built_in)
            g->calls.next_in_ready = word;
        return false;
    } else if (str_is(word->text, "signal")) {
        declare_with_parameters(g, SCRIPT_SIGNAL, word + 1);
    } else if (str_is(word->text, "enum") && token_is(word + 1, "{")) {
        declare_values(g, word + 1);
    } else if (str_is(word->text, "const") || str_is(word->text, "enum")) {
        declare(g, SCRIPT_CONSTANT, word + 1);
    } else if (str_is(word->text, "class")) {
        declare(g, SCRIPT_CONSTANT, word + 1);
        g->calls.is_own_code = false;
        g->calls.script->has_inner_class = true;
        if (!g->calls.inner_start)
            g->calls.inner_start = word;
        return false;
    } else if (str_is(word->text, "extends")) {
        read_extends(g, word + 1);
    } else if (str_is(word->text, "class_name")) {
        read_class_name(g, word + 1);
    } else if (godot_settings(g->calls.r)->major < 4) {
        g->is_onready |= str_is(word->text, "onready");
        g->is_exported |= str_is(word->text, "export");
    } else if (word != g->calls.first && token_is(word - 1, "@")) {
        g->is_onready |= str_is(word->text, "onready");
        g->is_exported |= str_starts(word->text, STR("export")) &&
                          !str_among(word->text, "export_group export_subgroup export_category");
    }
    return true;
}

static bool may_start_declaration(const struct godot_settings *settings, const struct token *token)
{
    return str_among(token->text,
                     "func var @ const signal extends class_name static enum class pass") ||
           (settings->major < 4 &&
            str_among(token->text, "onready export tool remote master puppet slave sync "
                                   "remotesync mastersync puppetsync"));
}

static void read_top_level_statement(struct gdscript_reader *g, const struct token *token)
{
    if (!g->calls.is_own_code)
        g->calls.inner_end = token;
    g->calls.is_own_code = true;
    g->calls.next_in_ready = NULL;
    g->calls.script->is_malformed |= !may_start_declaration(g->calls.r->settings, token);
    while (token->type != TOKEN_WORD || read_top_level_word(g, token)) {
        token = token_after(token);
        if (token->type == TOKEN_END || token->starts_line)
            break;
    }
}

/* A word's text lies in the source, so the byte before it tells whether its line is indented. */
static void begin_statement(struct gdscript_reader *g, const struct token *token)
{
    if (token->type != TOKEN_WORD && token->type != TOKEN_SIGN)
        return;
    if (token == g->calls.first || ends_line(token->text.ptr[-1]))
        read_top_level_statement(g, token);
    else if (g->calls.is_own_code && token_is(token, "func") && token[1].type == TOKEN_WORD)
        g->calls.script->is_malformed = true; /* a method that is indented by mistake */
}

void godot_index_declarations(struct word_sieve *sieve)
{
    sieve_add_all(sieve, "func signal extends");
}

void godot_read_gdscript(struct reader *r, struct script_code cued, bool is_built_in)
{
    struct code code = cued.code;
    struct godot_script *script = script_add(r);
    struct gdscript_reader g = {calls_begin(r, script, code), is_built_in};

    for (size_t i = 0; i < cued.cue_count; i++) {
        const struct token *token = cued.cues[i].token;
        bool starts_statement =
            token == code.tokens || (!cued.cues[i].is_in_brackets && token->starts_line);

        if (starts_statement)
            begin_statement(&g, token);
        else if (token->type == TOKEN_STRING && !token->starts_line &&
                 token_is(token - 1, "extends"))
            refer_to_base(&g, token);
        script->is_malformed |= token->type == TOKEN_TEMPLATE; /* a string that is never closed */
        if (!g.calls.is_own_code && token->type == TOKEN_WORD && token[1].type == TOKEN_WORD &&
            str_among(token->text, "extends func signal"))
            script_add_member(r, script, SCRIPT_INNER, token[1].text, WHOLE_FILE);
        calls_read(&g.calls, token, starts_statement);
    }
    script->is_malformed |= cued.has_unmatched_bracket || (!is_built_in && r->facts.finding_count);
    if (!g.has_base && code.count)
        script->base = godot_settings(r)->major < 4 ? STR("Reference") : STR("RefCounted");
    script->is_blank = !code.count;
    script->is_of_game = !godot_holds_examples(r);
    if (!g.calls.is_own_code)
        g.calls.inner_end = code.tokens + code.count;
    script_keep_members(r, script);
    owners_read(&g.calls, code);
    calls_finish(&g.calls);
    if (r->inner_names && !is_built_in && !script->is_malformed)
        script_name_member_uses(r, script, code);
}
