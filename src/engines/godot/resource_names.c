/*
 * The names inside resources that code writes in strings: a shader's uniforms, the states, nodes
 * and conditions of an AnimationTree, and a TileSet's layers of custom data. We seldom know which
 * resource a line means, so a name is at fault only if none in the project has it.
 */
#include "base/path.h"
#include "engines/godot/resolve.h"
#include "engines/godot/resource.h"
#include "engines/godot/scene_tree.h"

/* Every state machine has this state. Here it stands for the project having a tree at all. */
#define ANY_TREE STR("Start")
/* Likewise for a layer of custom data. No layer can have this name. */
#define ANY_LAYER STR("")

static void define(struct reader *r, const struct space *space, struct str name, struct span span)
{
    emit_definition(r, &(struct definition){.key = {space, .text = name}, .span = span});
}

/* The name is the last word of the declaration, before its hints, its value and any size. */
void godot_define_uniforms(struct reader *r, struct code shader)
{
    const struct token *line = shader.tokens;
    const struct token *name = NULL;
    int conditions = 0;

    for (const struct token *token = shader.tokens; token->type != TOKEN_END; token++) {
        line = token->starts_line ? token : line;
        if (token == line + 1 && token_is(line, "#"))
            conditions += str_starts(token->text, STR("if")) - token_is(token, "endif");
        if (token_is(token, "uniform") && token_is(line, "#"))
            emit_open_scope(r, &godot_uniforms, STR("")); /* a macro that declares some */
        if (name ? token->type == TOKEN_WORD && !token_is(token - 1, "[")
                 : token_is(token, "uniform")) {
            name = token;
        } else if (name && is_one_of(token_sign(token), ":=;")) {
            define(r, &godot_uniforms, name->text, name->span);
            if (token_is(line, "global") && token_is(line + 1, "uniform") && !conditions)
                godot_refer_to_global_uniform(r, literal_at(name));
            name = NULL;
        }
    }
}

struct literal godot_uniform_in_path(struct literal path)
{
    size_t slash = str_find_last(path.text, '/');
    struct str before = str_slice(path.text, 0, slash == NOT_FOUND ? 0 : slash);

    if (!str_ends(before, STR("shader_parameter")) && !str_ends(before, STR("shader_param")))
        return (struct literal){0};
    size_t end = str_find_char(path.text, slash, ':'); /* before a vector's component */
    struct literal name = literal_part(path, slash + 1, end == NOT_FOUND ? path.text.len : end);
    return str_is_word(name.text) ? name : (struct literal){0};
}

void godot_note_made_shader(struct reader *r, struct str text)
{
    for (size_t at = 0; (at = str_find(text, at, STR("uniform "))) != NOT_FOUND;) {
        at += strlen("uniform ");
        struct str type = str_slice(text, at, at + strlen("vec"));

        /* The start of a type or a precision, or of a hole for one. In prose it is a word. */
        if (!is_letter(str_at(type, 0)) ||
            str_among(type, "flo vec int boo sam mat ive uve uin usa isa low med hig"))
            emit_open_scope(r, &godot_uniforms, STR(""));
    }
}

void resource_define_names(struct resource *resource)
{
    const struct statement *s = &resource->text.statement;
    struct str key = s->name;

    if (str_starts(resource->class_name, STR("VisualShaderNode"))) {
        if (str_among(key, "parameter_name uniform_name"))
            define(resource->r, &godot_uniforms, s->value.text, s->value.span);
        godot_note_made_shader(resource->r, s->value.text);
    } else if (str_is(resource->class_name, "TileSet")) {
        if (!str_starts(key, STR("custom_data_layer_")) || !str_ends(key, STR("/name")))
            return;
        define(resource->r, &godot_tile_data, s->value.text, s->value.span);
        define(resource->r, &godot_tile_data, ANY_LAYER, s->span);
    } else if (!str_starts(resource->class_name, STR("AnimationNode"))) {
        return;
    } else if (str_is(key, "advance_condition")) {
        define(resource->r, &godot_tree_names, s->value.text, s->value.span);
    } else if (str_take_suffix(&key, STR("/node")) &&
               (str_take_prefix(&key, STR("states/")) || str_take_prefix(&key, STR("nodes/")))) {
        define(resource->r, &godot_tree_names, key, s->span);
        define(resource->r, &godot_tree_names, ANY_TREE, s->span);
    }
}

/* Of a binary resource only the header is read. */
static bool has_unread_resource(const struct view *view)
{
    struct godot_cache *cache = view->cache;

    for (size_t i = 0; !cache->has_sought_unread && i < view->graph->readings.count; i++) {
        const struct reading *reading = view->graph->readings.items[i];

        cache->has_unread_resource |=
            reading->part == view->part &&
            ((reading->role == GODOT_BINARY_RESOURCE &&
              path_has_extension(reading->file->entry->name, ".material .vs")) ||
             (reading->file->unread &&
              (reading->role == GODOT_SHADER || reading->role == GODOT_TEXT_RESOURCE)));
    }
    cache->has_sought_unread = true;
    return cache->has_unread_resource;
}

bool godot_may_be_in_unseen_resource(const struct view *view, const struct link *link)
{
    const struct godot_settings *settings = view->settings;

    return godot_is_from_add_on(view, link) || settings->has_blind_spot ||
           has_unread_resource(view) || project_has_unread_scene(scenes_of(view));
}

/* A game may have settings under "parameters/" too, or its own method `travel`. */
static bool may_mean_no_tree(struct scene_tree *tree)
{
    return !graph_lookup(tree->view->graph, (struct key){&godot_tree_names, .text = ANY_TREE}) ||
           project_declares(tree, STR("travel"));
}

static struct resolution resolve_name(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);
    struct key key = link->reference->key;
    bool is_uniform = key.space == &godot_uniforms;

    if (link->state == LINK_FOUND)
        return as_looked_up(link);
    struct explanation why = {
        .message = str_format(view->arena,
                              is_uniform ? "no shader has a uniform '%.*s', so this sets nothing"
                                         : "no AnimationTree has a state, node or condition "
                                           "'%.*s', so this does nothing",
                              STR_ARG(key.text)),
        .help = STR("write its present name, or remove this use"),
    };
    if (link->state == LINK_OPEN || godot_may_be_in_unseen_resource(view, link) ||
        (!is_uniform && (project_effects(tree, false) & BUILDS_TREES || may_mean_no_tree(tree))))
        return resolved_in_doubt(view, &why);
    return resolved_as(view, link, LINK_MISSING, &why);
}

static struct resolution resolve_tile_data(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);

    if (link->state == LINK_FOUND)
        return as_looked_up(link);
    struct explanation why = {
        .message = str_format(view->arena,
                              "no TileSet has a layer of custom data '%.*s', so this call fails",
                              STR_ARG(link->reference->key.text)),
        .help = STR("write its present name, or add the layer to the TileSet again"),
    };
    /* With no such layer anywhere, the method is another class's or the TileSet is binary. */
    if (!graph_lookup(view->graph, (struct key){&godot_tile_data, .text = ANY_LAYER}) ||
        godot_may_be_in_unseen_resource(view, link) ||
        project_effects(tree, false) & NAMES_TILE_DATA ||
        project_declares(tree, STR("get_custom_data")))
        return resolved_in_doubt(view, &why);
    return resolved_as(view, link, LINK_MISSING, &why);
}

const struct space godot_tile_data = {
    .noun = "layer of custom data",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_tile_data,
    .resolves_last = true,
};

const struct space godot_uniforms = {
    .noun = "uniform",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_name,
    .resolves_last = true,
};

const struct space godot_tree_names = {
    .noun = "state",
    .missing_rule = RULE_UNDEFINED_ID,
    .built_in = "Start End",
    .is_inner = true,
    .resolve = resolve_name,
    .resolves_last = true,
};
