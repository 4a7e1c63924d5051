/*
 * A method or signal that a change takes away, while GDScript still uses it on an object that we
 * cannot tell. Whatever that object is, the use fails if nothing has the name any more.
 *
 * Such uses are too many to keep, so the scripts are read again when a name is lost.
 */
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"
#include "tree/content.h"

struct lost_member {
    const struct script_member *member;
    const struct file *script; /* as the base has it */
};

struct check {
    const struct view *view;
    struct arena arena;
    str_list names;
    struct map lost; /* by name */
    struct index other_methods;
};

static bool is_anywhere(struct check *c, struct str name)
{
    if (project_declares(scenes_of(c->view), name) || engine_has_member(c->view->settings, name))
        return true;
    if (!c->other_methods.count)
        engine_index_other_methods(&c->arena, c->view->settings, &c->other_methods);
    return index_has(&c->other_methods, str_hash(name, 0));
}

static void find_losses_of(struct check *c, const struct file *former,
                           const struct godot_script *script)
{
    for (size_t i = 0; i < script->members.count; i++) {
        struct lost_member lost = {&script->members.items[i], former};

        if (!(lost.member->kind & (SCRIPT_METHOD | SCRIPT_SIGNAL)) ||
            is_anywhere(c, lost.member->name))
            continue;
        LIST_ADD(&c->arena, &c->names, lost.member->name);
        *map_place(&c->arena, &c->lost, lost.member->name) =
            arena_copy(&c->arena, &lost, 1, sizeof lost);
    }
}

/* A script that is gone, or does not compile, has a fault of its own that explains its losses. */
static void find_losses(struct check *c, const struct file *file)
{
    const struct file *former = graph_former_file(c->view->graph, file);
    const struct godot_script *now = godot_facts_of(c->view, file)->script;
    const struct godot_script *then = godot_facts_of(c->view, former)->script;

    if (now && then && now != then && file->kind == KIND_SCRIPT && !now->is_csharp &&
        !now->is_malformed)
        find_losses_of(c, former, then);
}

/* `door.open()` and `door.call("open")`, or `door.opened.connect(...)` and `await door.opened`. */
static bool is_use(struct code code, const struct token *name, enum member_kind kind)
{
    if (name->type == TOKEN_STRING)
        return kind == SCRIPT_METHOD && name - code.tokens >= 2 && token_is(name - 1, "(") &&
               str_among(name[-2].text, "call call_deferred callv rpc");
    if (!token_follows_dot(code.tokens, name))
        return false;
    if (kind == SCRIPT_METHOD)
        return token_is(name + 1, "(");
    return (token_is(name + 1, ".") && str_among(name[2].text, METHODS_OF_A_SIGNAL)) ||
           (name - code.tokens >= 3 && token_is(name - 3, "await") && name[1].starts_line);
}

static bool is_test(struct code code, const struct token *name)
{
    return name->type == TOKEN_STRING &&
           (token_is(name + 1, "in") ||
            (name - code.tokens >= 2 && str_among(name[-2].text, "get has_method has_signal")));
}

static void report(const struct view *view, const struct file *file, const struct token *name,
                   const struct lost_member *lost)
{
    const char *noun = lost->member->kind == SCRIPT_METHOD ? "method" : "signal";
    struct finding finding = {
        .rule = RULE_UNDEFINED_ID,
        .severity = SEVERITY_WARNING,
        .path = file->entry->path,
        .span = name->span,
        .target = str_copy(view->arena, name->text),
        .message = str_format(view->arena,
                              "'%s' has lost the %s '%.*s', and no other script has it, so this "
                              "line fails if it runs",
                              lost->script->entry->name.ptr, noun, STR_ARG(name->text)),
        .help = str_format(view->arena, "write the %s's present name, or declare it again", noun),
    };

    view_report(view, &finding);
}

static bool mentions_a_loss(const struct check *c, struct str text)
{
    for (size_t i = 0; i < c->names.count; i++)
        if (str_contains(text, c->names.items[i]))
            return true;
    return false;
}

/* The first use stands for the others. A name that has a finding, or is tested for, is left out. */
static void check_uses(struct check *c, struct arena *scratch, const struct file *file)
{
    struct str text = content_text(scratch, c->view->graph->tree, file->entry);
    struct map settled = {0};

    if (!mentions_a_loss(c, text))
        return;
    struct code code = code_scan(scratch, text, LANGUAGE_GDSCRIPT);
    for (const struct link *link = file->links; link; link = link->next)
        if (link->reference && link->reference->key.space == &godot_code_names &&
            link->state == LINK_MISSING)
            map_add(scratch, &settled, link->reference->key.text);
    for (size_t i = 0; i < code.count; i++)
        if (is_test(code, &code.tokens[i]))
            map_add(scratch, &settled, code.tokens[i].text);
    for (size_t i = 0; i < code.count; i++) {
        const struct token *name = &code.tokens[i];
        const struct lost_member *lost = map_get(&c->lost, name->text);

        if (lost && is_use(code, name, lost->member->kind) &&
            map_add(scratch, &settled, name->text))
            report(c->view, file, name, lost);
    }
}

/* The table of Godot 3 lacks the methods of most classes, so any name could be the engine's. */
void godot_check_lost_members(const struct view *view)
{
    const struct godot_settings *settings = view->settings;
    struct check c = {view};
    struct arena scratch = {0};

    if (!view->graph->base || settings->major < 4)
        return;
    for (size_t i = 0; i < view->graph->files.count; i++)
        find_losses(&c, view->graph->files.items[i]);
    for (size_t i = 0; c.names.count && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct godot_script *script = godot_facts_of(view, file)->script;

        if (script && file->kind == KIND_SCRIPT && !script->is_csharp && !script->is_malformed)
            check_uses(&c, &scratch, file);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    arena_free(&c.arena);
}
