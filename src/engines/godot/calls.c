/*
 * The nodes, groups, input actions and audio buses that a script asks for, and those that it makes.
 */
#include "engines/godot/calls.h"

#include "base/path.h"

enum {
    LONGEST_TYPE = 16 /* in tokens */
};

static const struct site named_in_string = {.missing = SEVERITY_WARNING};

struct str calls_receiver_of(const struct call_reader *c, const struct token *word)
{
    const struct token *end = receiver_end_of(c, word);

    if (!end)
        return STR("");
    return end->type == TOKEN_WORD ? end->text : STR("?");
}

bool calls_is_on_self(const struct call_reader *c, const struct token *word)
{
    struct str receiver = calls_receiver_of(c, word);

    return !receiver.len || str_among(receiver, "self this");
}

struct str calls_type_around(const struct call_reader *c, const struct token *first,
                             const struct token *last)
{
    if (c->script->is_csharp)
        return token_is(first + 1, "<") && token_is(first + 3, ">") ? first[2].text : STR("");
    bool is_cast = token_is(last + 1, "as") && last[2].type == TOKEN_WORD;
    const struct token *after = last + (is_cast ? 3 : 1);

    if (first - c->first < 5 || !token_is(first - 1, "=") ||
        !(after->starts_line || after->type == TOKEN_END))
        return STR("");
    if (is_cast)
        return last[2].text;
    return token_is(first - 3, ":") && token_is(first - 5, "var") ? first[-2].text : STR("");
}

static bool is_run_by_ready(struct call_reader *c, const struct token *at)
{
    if (!c->next_in_ready)
        return false;
    while (c->next_in_ready <= at)
        flow_take(&c->flow, c->next_in_ready++);
    return flow_runs_at_start(&c->flow);
}

void calls_add_lookup(struct call_reader *c, const struct token *at, struct literal path,
                      struct node_lookup lookup)
{
    lookup.script = c->script;
    lookup.always_runs = at < c->always_runs_until;
    lookup.is_run_by_ready = is_run_by_ready(c, at);
    if (c->is_own_code)
        LIST_ADD(c->r->arena, &c->uses, (struct pending_use){&godot_node_paths, path, lookup});
}

static void look_up_literal(struct call_reader *c, const struct token *word,
                            const struct token *open)
{
    const struct token *path = call_literal(open, 0);

    if (path && calls_is_on_self(c, word))
        calls_add_lookup(
            c, path, literal_at(path),
            (struct node_lookup){LOOKUP_BY_CODE, .type = calls_type_around(c, word, path + 1)});
}

static void read_get_node(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *path = call_literal(open, 0);

    if (path && (!calls_is_on_self(c, word) || str_starts(path->text, STR("/"))))
        names_read_node_path(c, word, open);
    if (path && token_is(path + 1, ")"))
        names_read_member_after(c, path + 1);
    look_up_literal(c, word, open);
    c->script->follows_paths |= token_is(open, "(") && open[1].type == TOKEN_WORD &&
                                is_one_of(token_sign(open + 2), ")[") && calls_is_on_self(c, word);
}

static void read_set(struct call_reader *c, const struct token *word, const struct token *open)
{
    names_read_set(c, word, open);
    own_settings_read_set(c, word, open);
    if (call_literal(open, 0))
        LIST_ADD(c->r->arena, &c->assigned, godot_name_hash(call_literal(open, 0)->text));
}

static void read_test(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct token *name = call_literal(open, 0);

    (void)word;
    if (name)
        map_add(c->r->arena, &c->tested, node_name_of(path_name(name->text)));
}

static void read_node_test(struct call_reader *c, const struct token *word,
                           const struct token *open)
{
    read_test(c, word, open);
    look_up_literal(c, word, open);
}

static void read_group_call(struct call_reader *c, const struct token *word,
                            const struct token *open)
{
    shared_read_group(c, word, open);
    names_read_group_call(c, word, open);
}

static void read_search(struct call_reader *c, const struct token *word, const struct token *open)
{
    read_test(c, word, open);
    names_read_search(c, word, open);
}

static void give_name(struct call_reader *c, const struct token *value, bool is_whole)
{
    size_t length = 0;

    if (value->type != TOKEN_STRING && value->type != TOKEN_TEMPLATE) {
        c->script->effects |= COMPUTES_NODE_NAMES;
        return;
    }
    while (length < value->text.len && !is_one_of(value->text.ptr[length], "%{"))
        length++;
    is_whole &= length == value->text.len;
    if (!length)
        c->script->effects |= COMPUTES_NODE_NAMES;
    else
        LIST_ADD(c->r->keep, &c->script->given_names,
                 (struct given_name){str_copy(c->r->keep, str_slice(value->text, 0, length)),
                                     !is_whole});
}

static void read_set_name(struct call_reader *c, const struct token *word, const struct token *open)
{
    (void)word;
    give_name(c, open + 1, call_literal(open, 0));
}

static const struct callee {
    struct str name;
    callee_reader *read;
    unsigned effects;
} callees[] = {
    {STR_INIT("get_node"), read_get_node},
    {STR_INIT("get_node_or_null"), read_node_test},
    {STR_INIT("has_node"), read_node_test},
    {STR_INIT("find_child"), read_search},
    {STR_INIT("find_node"), read_search},
    {STR_INIT("connect"), names_read_connect},
    {STR_INIT("disconnect"), names_read_connect},
    {STR_INIT("is_connected"), names_read_connect},
    {STR_INIT("emit"), names_read_emit},
    {STR_INIT("emit_signal"), names_read_emit_signal},
    {STR_INIT("yield"), names_read_yield},
    {STR_INIT("Callable"), names_read_callable},
    {STR_INIT("funcref"), names_read_callable},
    {STR_INIT("call_deferred"), names_read_call},
    {STR_INIT("rpc"), names_read_call},
    {STR_INIT("play"), names_read_animation},
    {STR_INIT("play_backwards"), names_read_animation},
    {STR_INIT("queue"), names_read_animation},
    {STR_INIT("set"), read_set},
    {STR_INIT("set_deferred"), read_set},
    {STR_INIT("tween_property"), names_read_tween},
    {STR_INIT("interpolate_property"), names_read_tween},
    {STR_INIT("tr"), shared_read_translation},
    {STR_INIT("atr"), shared_read_translation},
    {STR_INIT("translate"), shared_read_translation},
    {STR_INIT("add_translation"), .effects = ADDS_TRANSLATIONS},
    {STR_INIT("global_shader_parameter_set"), shared_read_global_uniform},
    {STR_INIT("global_shader_parameter_get"), shared_read_global_uniform},
    {STR_INIT("global_shader_parameter_add"), shared_read_add_global_uniform},
    {STR_INIT("set_type_variation"), .effects = BUILDS_THEMES},
    {STR_INIT("set_stylebox"), .effects = BUILDS_THEMES},
    {STR_INIT("get_editor_theme"), .effects = BUILDS_THEMES},
    {STR_INIT("add_source"), .effects = CHANGES_TILE_SETS},
    {STR_INIT("create_tile"), .effects = CHANGES_TILE_SETS},
    {STR_INIT("set_source_id"), .effects = CHANGES_TILE_SETS},
    {STR_INIT("set_tile_set"), .effects = CHANGES_TILE_SETS},
    {STR_INIT("set_tileset"), .effects = CHANGES_TILE_SETS},
    {STR_INIT("travel"), shared_read_travel},
    {STR_INIT("add_transition"), .effects = BUILDS_TREES},
    {STR_INIT("connect_node"), .effects = BUILDS_TREES},
    {STR_INIT("set_shader_parameter"), shared_read_uniform},
    {STR_INIT("set_shader_param"), shared_read_uniform},
    {STR_INIT("get_custom_data"), shared_read_tile_data},
    {STR_INIT("set_custom_data"), shared_read_tile_data},
    {STR_INIT("has_custom_data"), read_test},
    {STR_INIT("get_custom_data_layer_by_name"), read_test},
    {STR_INIT("set_custom_data_layer_name"), .effects = NAMES_TILE_DATA},
    {STR_INIT("add_autoload_singleton"), .effects = ADDS_AUTOLOADS},
    {STR_INIT("register_singleton"), .effects = ADDS_AUTOLOADS},
    {STR_INIT("has_animation"), read_test},
    {STR_INIT("add_animation"), .effects = ADDS_ANIMATIONS | SETS_FRAMES},
    {STR_INIT("rename_animation"), .effects = ADDS_ANIMATIONS | SETS_FRAMES},
    {STR_INIT("add_animation_library"), .effects = ADDS_ANIMATIONS},
    {STR_INIT("set_sprite_frames"), .effects = SETS_FRAMES},
    {STR_INIT("add_to_group"), shared_read_add_to_group},
    {STR_INIT("is_in_group"), shared_read_group},
    {STR_INIT("get_nodes_in_group"), shared_read_group},
    {STR_INIT("get_first_node_in_group"), shared_read_group},
    {STR_INIT("call_group"), read_group_call},
    {STR_INIT("get_setting"), own_settings_read_get},
    {STR_INIT("set_setting"), own_settings_read_set},
    {STR_INIT("has_setting"), own_settings_read_set},
    {STR_INIT("has_group"), read_test},
    {STR_INIT("has_signal"), read_test},
    {STR_INIT("has_method"), read_test},
    {STR_INIT("get"), read_test},
    {STR_INIT("get_singleton"), .effects = USES_NATIVE_CLASSES},
    {STR_INIT("get_interface"), .effects = USES_NATIVE_CLASSES},
    {STR_INIT("create_callback"), .effects = USES_NATIVE_CLASSES},
    {STR_INIT("create_object"), .effects = USES_NATIVE_CLASSES},
    {STR_INIT("type_exists"), .effects = USES_NATIVE_CLASSES},
    {STR_INIT("class_exists"), .effects = USES_NATIVE_CLASSES},
    {STR_INIT("set_name"), read_set_name},
    {STR_INIT("add_child"), .effects = ADDS_CHILDREN},
    {STR_INIT("add_sibling"), .effects = ADDS_CHILDREN},
    {STR_INIT("add_child_below_node"), .effects = ADDS_CHILDREN},
    {STR_INIT("replace_by"), .effects = ADDS_CHILDREN | MOVES_NODES},
    {STR_INIT("reparent"), .effects = ADDS_CHILDREN | MOVES_NODES},
    {STR_INIT("remove_child"), .effects = MOVES_NODES},
    {STR_INIT("set_script"), .effects = SETS_SCRIPTS},
    {STR_INIT("add_user_signal"), .effects = ADDS_SIGNALS},
    {STR_INIT("is_action"), shared_read_action},
    {STR_INIT("is_action_pressed"), shared_read_action},
    {STR_INIT("is_action_released"), shared_read_action},
    {STR_INIT("is_action_just_pressed"), shared_read_action},
    {STR_INIT("is_action_just_released"), shared_read_action},
    {STR_INIT("get_action_strength"), shared_read_action},
    {STR_INIT("get_action_raw_strength"), shared_read_action},
    {STR_INIT("get_action_list"), shared_read_action},
    {STR_INIT("action_press"), shared_read_action},
    {STR_INIT("action_release"), shared_read_action},
    {STR_INIT("action_get_events"), shared_read_action},
    {STR_INIT("action_add_event"), shared_read_action},
    {STR_INIT("action_erase_events"), shared_read_action},
    {STR_INIT("get_axis"), shared_read_axes},
    {STR_INIT("get_vector"), shared_read_axes},
    {STR_INIT("has_action"), read_test},
    {STR_INIT("add_action"), shared_read_add_action},
    {STR_INIT("get_bus_index"), shared_read_bus},
    {STR_INIT("set_bus_name"), .effects = ADDS_BUSES},
};

struct str godot_pascal_case(struct arena *arena, struct str name)
{
    char *bytes = arena_bytes(arena, name.len);
    size_t length = 0;

    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] != '_')
            bytes[length++] =
                (char)(name.ptr[i] -
                       (name.ptr[i] >= 'a' && (!i || name.ptr[i - 1] == '_') ? 'a' - 'A' : 0));
    return (struct str){bytes, length};
}

void godot_index_calls(struct arena *arena, struct godot_settings *settings)
{
    for (size_t i = 0; i < COUNT_OF(callees); i++) {
        struct str names[] = {callees[i].name, godot_pascal_case(arena, callees[i].name)};

        for (size_t k = 0; k < COUNT_OF(names); k++) {
            *map_place(arena, &settings->callees, names[k]) = (void *)&callees[i];
            sieve_add(&settings->sieve, names[k]);
        }
    }
    sieve_add_all(
        &settings->sieve,
        "$ % name Name script animation frames sprite_frames Frames SpriteFrames tile_set TileSet");
}

static void read_call(struct call_reader *c, const struct token *word, const struct token *open)
{
    const struct callee *callee = map_get(&godot_settings(c->r)->callees, word->text);

    /* In GDScript, a name in C#'s spelling is that of some script's own method. */
    if (!callee || (!c->script->is_csharp && !str_eq(word->text, callee->name)))
        return;
    /* An annotation may have a method's name, as `@rpc("any_peer")` has. */
    if (word != c->first && token_sign(word - 1) == '@' && !c->script->is_csharp)
        return;
    c->script->effects |= callee->effects;
    if (callee->read)
        callee->read(c, word, open);
}

/* `add_child.call_deferred(x)` and `call_deferred("add_child", x)` are as common as the call. */
static void read_deferred(struct call_reader *c, struct str name)
{
    if (str_eq(name, STR("add_child")) || str_eq(name, STR("add_sibling")) ||
        str_eq(name, STR("AddChild")))
        c->script->effects |= ADDS_CHILDREN;
    else if (str_eq(name, STR("reparent")))
        c->script->effects |= ADDS_CHILDREN | MOVES_NODES;
    else if (str_eq(name, STR("add_to_group")))
        c->script->effects |= COMPUTES_GROUPS;
}

static void read_assignment(struct call_reader *c, const struct token *word)
{
    const struct token *value = word + 2;
    bool is_member = calls_receiver_of(c, word).len;

    if (value->type == TOKEN_END)
        return;
    if (str_is(word->text, "script") && is_member)
        c->script->effects |= SETS_SCRIPTS;
    if (str_is(word->text, c->script->is_csharp ? "TileSet" : "tile_set") &&
        (word == c->first || !token_is(word - 1, "var")))
        c->script->effects |= CHANGES_TILE_SETS;
    if (str_is(word->text, "animation"))
        names_read_set_animation(c, word);
    if (str_among(word->text,
                  godot_settings(c->r)->major < 4 ? "frames Frames" : "sprite_frames SpriteFrames"))
        c->script->effects |= SETS_FRAMES;
    if (str_is(word->text, c->script->is_csharp ? "Name" : "name") &&
        (is_member || value->type == TOKEN_STRING || c->script->is_csharp))
        give_name(c, value, !token_is(value + 1, "+"));
}

static void read_word(struct call_reader *c, const struct token *word)
{
    const struct token *next = word + 1;

    if (next->type != TOKEN_SIGN)
        return;
    if (next->text.ptr[0] == '<' && c->script->is_csharp && str_starts(word->text, STR("GetNode")))
        while (next->type != TOKEN_END && !token_is(next, "(") && next - word < LONGEST_TYPE)
            next++;
    if (str_at(next->text, 0) == '(')
        read_call(c, word, next);
    else if (is_one_of(token_sign(next), "=!") && token_is(next + 1, "="))
        compared_names_read(c, word);
    else if (str_at(next->text, 0) == '=')
        read_assignment(c, word);
    else
        read_deferred(c, word->text);
}

/* `"name" in object` tests for a member. */
static void read_string(struct call_reader *c, const struct token *string)
{
    read_deferred(c, string->text);
    calls_guess_name(c, string);
    shared_read_tree_parameter(c, string);
    shared_read_uniform_path(c, string);
    godot_note_made_shader(c->r, string->text);
    if (str_starts(string->text, STR("shader_globals/")))
        c->script->effects |= COMPUTES_GLOBAL_UNIFORMS;
    if (token_is(string + 1, "in"))
        map_add(c->r->arena, &c->tested, string->text);
}

struct call_reader calls_begin(struct reader *r, struct godot_script *script, struct code code)
{
    return (struct call_reader){r,
                                script,
                                code.tokens,
                                .is_own_code = true,
                                .always_runs_until = code.tokens,
                                .taken_until = code.tokens};
}

void calls_read(struct call_reader *c, const struct token *token, bool starts_statement)
{
    if (token < c->taken_until)
        return;
    if (token->type == TOKEN_WORD)
        read_word(c, token);
    else if (token->type == TOKEN_STRING || token->type == TOKEN_TEMPLATE)
        read_string(c, token);
    else if (token->type == TOKEN_SIGN && !c->script->is_csharp)
        shorthands_read(c, token, starts_statement);
}

bool calls_test_for(const struct call_reader *c, struct str path)
{
    while (path.len && c->tested.index.count)
        if (map_get(&c->tested, node_name_of(str_split(&path, '/'))))
            return true;
    return false;
}

void calls_finish(struct call_reader *c)
{
    c->script->assigned =
        arena_copy(c->r->keep, c->assigned.items, c->assigned.count, sizeof *c->assigned.items);
    c->script->assigned_count = c->assigned.count;
    if (c->script->is_malformed)
        return;
    names_finish(c);
    if (c->script->effects & COMPUTES_ACTIONS)
        shared_assume_actions(c);
    for (size_t i = 0; i < c->uses.count; i++) {
        struct pending_use *use = &c->uses.items[i];

        use->lookup.is_optional = calls_test_for(c, use->name.text);
        if (use->space == &godot_node_paths)
            scene_look_up(c->r, use->name, use->lookup);
        else if (use->space == &godot_buses)
            godot_refer_to_bus(c->r, use->name);
        else if (!use->lookup.is_optional)
            emit_reference(c->r, &(struct reference){.site = &named_in_string,
                                                     .key = {use->space, .text = use->name.text},
                                                     .span = use->name.span});
    }
}
