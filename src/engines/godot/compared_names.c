/*
 * `if body.name == "Player"` is how many games tell who has entered an area. Renaming that node
 * switches the branch off, and the engine has nothing to say about it.
 */
#include "engines/godot/calls.h"
#include "engines/godot/scene_tree.h"

/* Items, resources and players have a `name` too, so only the usual words for a node count. */
#define NODE_VARIABLES \
    "body _body area _area collider Collider owner Owner current_scene CurrentScene"
#define NODE_GETTERS "get_parent get_collider get_owner GetParent"

static bool is_node(const struct call_reader *c, const struct token *last)
{
    if (!last)
        return false;
    if (token_is(last, ")"))
        return last - c->first >= 2 && str_among(last[-2].text, NODE_GETTERS);
    return last->type == TOKEN_WORD && str_among(last->text, NODE_VARIABLES);
}

/* The engine numbers nodes whose names clash, so a name that ends in a digit may be its work. */
static bool is_fixed_name(const struct token *string)
{
    struct str name = string->text;

    return string->type == TOKEN_STRING && is_letter(str_at(name, 0)) &&
           !is_digit(str_at(name, name.len - 1)) && !str_is(name, "root") &&
           !is_one_of(token_sign(string + 1), "+%.");
}

void compared_names_read(struct call_reader *c, const struct token *word)
{
    if (str_is(word->text, c->script->is_csharp ? "Name" : "name") && is_fixed_name(word + 3) &&
        is_node(c, receiver_end_of(c, word)))
        LIST_ADD(c->r->arena, &c->uses,
                 (struct pending_use){&godot_compared_names, literal_at(word + 3)});
}

static struct resolution resolve_compared_name(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);
    struct str name = link->reference->key.text;

    if (project_has_node(tree, name))
        return (struct resolution){LINK_FOUND};
    if (project_has_unread_scene(tree) || godot_is_from_add_on(view, link))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message = str_format(view->arena,
                              "no scene has a node '%.*s', so this test always has the same result",
                              STR_ARG(name)),
        .help = STR("write the node's present name, or test for a group or a class, which outlives "
                    "a rename"),
    };
    return project_effects(tree, true) & COMPUTES_NODE_NAMES || project_has_model(tree)
               ? resolved_in_doubt(view, &why)
               : resolved_as(view, link, LINK_MISSING, &why);
}

const struct space godot_compared_names = {
    .noun = "node",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_compared_name,
    .resolves_last = true,
};
