/*
 * A call of a method that neither a script nor the engine has. Whatever its object is, it fails.
 *
 * A script keeps only a hash of each name that it calls, so one with such a call is read again.
 */
#include "base/nearest.h"
#include "engines/godot/classes.h"
#include "engines/godot/rereading.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

struct check {
    struct scene_tree *tree;
    struct arena arena;
    struct index other_methods;
    LIST(struct finding) findings;
    bool is_guest; /* the project is a mod or an extension, and its host may have any method */
};

static bool is_unknown(const struct check *c, uint64_t hash)
{
    return !index_has(&c->other_methods, hash) && !project_declares_hash(c->tree, hash) &&
           !engine_has_member_hash(c->tree->view->settings, hash);
}

static bool calls_unknown_method(const struct check *c, const struct godot_script *script)
{
    for (size_t i = 0; script && i < script->called_count; i++)
        if (is_unknown(c, script->called[i]))
            return true;
    return false;
}

static struct str nearest_method(const struct view *view, struct str name)
{
    struct nearest nearest = {name};

    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct godot_script *script =
            godot_facts_of(view, view->graph->files.items[i])->script;

        for (size_t k = 0; script && k < script->members.count; k++)
            if (script->members.items[k].kind == SCRIPT_METHOD)
                nearest_offer(&nearest, script->members.items[k].name, NULL);
    }
    return nearest.best;
}

static struct finding describe(const struct check *c, const struct file *file,
                               const struct token *name)
{
    enum {
        MOST_SUGGESTIONS = 20 /* since each takes a search of all methods */
    };
    const struct view *view = c->tree->view;
    struct str suggestion =
        c->findings.count < MOST_SUGGESTIONS ? nearest_method(view, name->text) : STR("");

    return (struct finding){
        .rule = RULE_UNDEFINED_ID,
        .severity = SEVERITY_WARNING,
        .path = file->entry->path,
        .span = name->span,
        .target = str_copy(view->arena, name->text),
        .message = str_format(view->arena,
                              "neither a script nor the engine has a method '%.*s', so "
                              "this line fails if it runs",
                              STR_ARG(name->text)),
        .suggestion = suggestion,
        .help = suggestion.len ? STR("")
                               : STR("write the method's present name, or write the method again"),
    };
}

/* A path from the root of the running game's tree, to a node that the project never puts there. */
static bool leads_to_host(struct scene_tree *tree, struct str path)
{
    if (!str_take_prefix(&path, STR("/root/")))
        return false;
    struct str name = str_split(&path, '/');
    return !graph_lookup(tree->view->graph, (struct key){&godot_autoloads, .text = name}) &&
           !project_scenes_named(tree, name).count;
}

static void seek_host(void *context, const struct reread_script *script)
{
    struct check *c = context;

    if (!godot_facts_of(c->tree->view, script->file)->script->is_of_game)
        return;
    for (size_t i = 0; i < script->code.count; i++)
        c->is_guest |= script->code.tokens[i].type == TOKEN_STRING &&
                       leads_to_host(c->tree, script->code.tokens[i].text);
}

/* Java, JavaScript and the plug-ins of phones write their methods so, and Godot never does. */
static bool has_capital(struct str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (is_capital(name.ptr[i]))
            return true;
    return false;
}

/*
 * The first call stands for the others. A string of the name is taken for a test of it, and a test
 * for a computed name may be one of any.
 */
static void check_calls(void *context, const struct reread_script *script)
{
    struct check *c = context;
    struct code code = script->code;
    struct map settled = find_reported_names(c->tree->view, script);

    for (size_t i = 0; i < code.count; i++) {
        const struct token *token = &code.tokens[i];

        if (token->type == TOKEN_STRING)
            map_add(script->scratch, &settled, token->text);
        else if (token_is(token, "has_method") && token_is(token + 1, "(") &&
                 token[2].type == TOKEN_WORD)
            return;
    }
    for (size_t i = 0; i < code.count; i++) {
        const struct token *name = &code.tokens[i];

        if (!script_is_public_call(code.tokens, name) || has_capital(name->text) ||
            !is_unknown(c, str_hash(name->text, 0)) ||
            !map_add(script->scratch, &settled, name->text))
            continue;
        struct finding finding = describe(c, script->file, name);
        LIST_ADD(&c->arena, &c->findings, finding);
    }
}

/* The bases of a C# class are often a library's, whose methods GDScript cannot call. */
static bool has_script_in_doubt(struct scene_tree *tree)
{
    const struct graph *graph = tree->view->graph;

    for (size_t i = 0; i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct godot_facts *facts = godot_facts_of(tree->view, file);
        const struct godot_script *script = facts->script;

        if (facts->abilities & MAKES_CLASSES && script && script->is_of_game)
            return true;
        if (script && (script->is_malformed || (!script->is_csharp && !script->is_blank &&
                                                scenes_class(tree, file, script)->is_open)))
            return true;
    }
    return false;
}

static bool knows_every_class(struct scene_tree *tree)
{
    return !has_script_in_doubt(tree) && !project_has_unseen_classes(tree) &&
           !project_has_lost_script(tree) && !godot_any_script(tree->view, LOADS_PACKS) &&
           !(project_effects(tree, true) & USES_NATIVE_CLASSES) &&
           !project_has_unknown_global(tree);
}

void godot_check_unknown_methods(const struct view *view)
{
    const struct godot_settings *settings = view->settings;
    struct check c = {scenes_of(view)};
    bool is_sure = false;

    if (settings->major < 4 || !engine_classes_are_current(settings))
        return;
    engine_index_other_methods(&c.arena, settings, &c.other_methods);
    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];

        if (!calls_unknown_method(&c, godot_facts_of(view, file)->script))
            continue;
        /* Most projects have no such call, so the project is surveyed only at the first. */
        if (!is_sure && !knows_every_class(c.tree))
            break;
        is_sure = true;
        reread_script(view, file, check_calls, &c);
    }
    if (c.findings.count)
        reread_scripts_with(view, (str_list){&STR("/root/"), 1}, seek_host, &c);
    for (size_t i = 0; !c.is_guest && i < c.findings.count; i++)
        view_report(view, &c.findings.items[i]);
    arena_free(&c.arena);
}
