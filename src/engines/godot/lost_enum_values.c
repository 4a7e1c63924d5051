/* A value that a change takes out of a named enum, while GDScript still writes `Enum.VALUE`. */
#include "engines/godot/rereading.h"
#include "engines/godot/resolve.h"
#include "tree/content.h"

struct lost_value {
    const struct file *script;
    bool may_be_supplied;
};

struct check {
    const struct view *view;
    struct arena arena;
    str_list names;  /* of the values */
    struct map lost; /* by "Enum.VALUE" */
};

struct enum_value {
    struct str owner, name;
};

typedef LIST(struct enum_value) enum_values;

static struct str full_name(struct arena *arena, struct str owner, struct str name)
{
    return str_format(arena, "%.*s.%.*s", STR_ARG(owner), STR_ARG(name));
}

static enum_values values_in(struct arena *arena, struct code code)
{
    enum_values values = {0};
    const struct token *owner = NULL;

    for (size_t i = 0; i < code.count; i++) {
        const struct token *token = &code.tokens[i];

        if (token_is(token, "enum") && token[1].type == TOKEN_WORD)
            owner = token + 1;
        else if (token_is(token, "}"))
            owner = NULL;
        else if (owner && script_is_enum_value(token))
            LIST_ADD(arena, &values, (struct enum_value){owner->text, token->text});
    }
    return values;
}

static enum_values values_of(struct arena *arena, struct tree *tree, const struct file *script)
{
    struct str text = content_text(arena, tree, script->entry);

    return str_contains(text, STR("enum"))
               ? values_in(arena, code_scan(arena, text, LANGUAGE_GDSCRIPT))
               : (enum_values){0};
}

static void find_losses(void *context, struct script_change change)
{
    struct check *c = context;
    struct arena scratch = {0};
    enum_values then = values_of(&scratch, c->view->graph->base->tree, change.then);
    enum_values now = then.count ? values_of(&scratch, c->view->graph->tree, change.now) : then;
    struct map kept = {0};

    for (size_t i = 0; i < now.count; i++) {
        map_add(&scratch, &kept, now.items[i].owner);
        map_add(&scratch, &kept, full_name(&scratch, now.items[i].owner, now.items[i].name));
    }
    for (size_t i = 0; i < then.count; i++) {
        struct enum_value value = then.items[i];

        if (!map_get(&kept, value.owner) ||
            map_get(&kept, full_name(&scratch, value.owner, value.name)))
            continue;
        LIST_ADD(&c->arena, &c->names, str_copy(&c->arena, value.name));
        *map_place(&c->arena, &c->lost, full_name(&c->arena, value.owner, value.name)) =
            arena_copy(&c->arena, &(struct lost_value){change.now}, 1, sizeof(struct lost_value));
    }
    arena_free(&scratch);
}

/* Many scripts call their enum `State`, and we do not work out whose is meant. */
static void find_suppliers(void *context, const struct reread_script *script)
{
    const struct check *c = context;
    enum_values values = values_in(script->scratch, script->code);

    for (size_t i = 0; i < values.count; i++) {
        struct lost_value *lost = map_get(
            &c->lost, full_name(script->scratch, values.items[i].owner, values.items[i].name));

        if (lost)
            lost->may_be_supplied = true;
    }
}

static void report(const struct view *view, const struct file *file, const struct token *value,
                   const struct lost_value *lost)
{
    report_lost_name(view, file, value,
                     str_format(view->arena,
                                "the enum '%.*s' in '%s' has lost the value '%.*s', so this script "
                                "does not compile",
                                STR_ARG(value[-2].text), lost->script->entry->name.ptr,
                                STR_ARG(value->text)),
                     STR("write the value's present name, or add it to the enum again"));
}

/* The first use in a script stands for the others. */
static void check_uses(void *context, const struct reread_script *script)
{
    const struct check *c = context;
    struct map reported = {0};

    for (size_t i = 0; i < script->code.count; i++) {
        const struct token *value = &script->code.tokens[i];

        if (value->type != TOKEN_WORD || !token_follows_dot(script->code.tokens, value))
            continue;
        struct str name = full_name(script->scratch, value[-2].text, value->text);
        const struct lost_value *lost = map_get(&c->lost, name);
        if (lost && !lost->may_be_supplied && map_add(script->scratch, &reported, name))
            report(c->view, script->file, value, lost);
    }
}

void godot_check_lost_enum_values(const struct view *view)
{
    struct check c = {view};

    for_each_changed_script(view, find_losses, &c);
    reread_scripts_with(view, c.names, find_suppliers, &c);
    reread_scripts_with(view, c.names, check_uses, &c);
    arena_free(&c.arena);
}
