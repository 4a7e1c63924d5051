/*
 * A variable that a change takes from a script, while that script or an heir still uses it with no
 * object before it. The heir no longer compiles, and the editor says so only when it is opened.
 */
#include "engines/godot/classes.h"
#include "engines/godot/rereading.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

struct lost_variable {
    struct str name;
    const struct file *script;
};

struct check {
    struct scene_tree *tree;
    struct arena arena;
    str_list names;
    LIST(struct lost_variable) lost;
};

static bool is_global(const struct view *view, struct str name)
{
    return engine_has_member(view->settings, name) ||
           graph_lookup(view->graph, (struct key){&godot_autoloads, .text = name});
}

/* A name with a capital has a check of its own, in globals.c. */
static void find_losses(void *context, struct script_change change)
{
    enum {
        MOST_LOSSES = 200 /* since each costs a search of every heir */
    };
    struct check *c = context;
    const struct view *view = c->tree->view;
    const struct godot_script *then = godot_facts_of(view, change.then)->script;

    for (size_t i = 0; i < then->members.count && c->lost.count < MOST_LOSSES; i++) {
        struct script_member member = then->members.items[i];

        if (!(member.kind & (SCRIPT_EXPORT | SCRIPT_VARIABLE)) || is_capital(member.name.ptr[0]) ||
            class_declaring(scenes_class_of_file(c->tree, change.now), member.name, ANY_MEMBER) ||
            is_global(view, member.name))
            continue;
        LIST_ADD(&c->arena, &c->names, member.name);
        LIST_ADD(&c->arena, &c->lost, (struct lost_variable){member.name, change.now});
    }
}

/* The first use; null if there is none, or if the script gives the name a meaning anywhere. */
static const struct token *find_bare_use(struct code code, struct str name)
{
    const struct token *first = NULL;
    bool is_in_heading = false; /* of a function or a signal, or in an enum */
    int depth = 0;

    for (const struct token *token = code.tokens; token < code.tokens + code.count; token++) {
        char sign = token_sign(token);

        depth += is_in_heading ? is_one_of(sign, "({") - is_one_of(sign, ")}") : 0;
        if (!depth && (is_one_of(sign, ")}") || token->starts_line))
            is_in_heading = false;
        if (token->type != TOKEN_WORD || token_follows_dot(code.tokens, token))
            continue;
        is_in_heading |= str_among(token->text, "func signal set enum");
        if (token == code.tokens || !str_eq(token->text, name) ||
            is_one_of(token_sign(token - 1), "$%/"))
            continue;
        if (is_in_heading || str_among(token[-1].text, "var const for") ||
            (is_one_of(token_sign(token - 1), "{,") && token_sign(token + 1) == '='))
            return NULL;
        first = first ? first : token;
    }
    return first;
}

/* An inner class may have other bases than its file. */
static void check_uses(void *context, const struct reread_script *script)
{
    const struct check *c = context;
    const struct view *view = c->tree->view;
    const struct script_class *class = scenes_class_of_file(c->tree, script->file);
    struct map reported = find_reported_names(view, script);

    for (size_t i = 0; !class->is_open && !class->script->has_inner_class && i < c->lost.count;
         i++) {
        struct lost_variable lost = c->lost.items[i];

        if (!class_extends(class, lost.script) || class_declaring(class, lost.name, ANY_MEMBER))
            continue;
        const struct token *use = find_bare_use(script->code, lost.name);
        if (use && map_add(script->scratch, &reported, lost.name))
            report_lost_name(
                view, script->file, use,
                str_format(view->arena,
                           "'%s' has lost the variable '%.*s', so this script does not compile",
                           lost.script->entry->name.ptr, STR_ARG(lost.name)),
                STR("write the variable's present name, or declare it again"));
    }
}

void godot_check_lost_variables(const struct view *view)
{
    struct check c = {scenes_of(view)};

    for_each_changed_script(view, find_losses, &c);
    reread_scripts_with(view, c.names, check_uses, &c);
    arena_free(&c.arena);
}
