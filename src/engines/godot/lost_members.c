/*
 * A member that a change takes away, while GDScript still uses it on an object that we cannot tell.
 * Whatever that object is, the use fails if nothing has the name any more.
 *
 * Such uses are too many to keep, so the scripts are read again when a name is lost.
 */
#include "engines/godot/classes.h"
#include "engines/godot/rereading.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"
#include "tree/content.h"

enum {
    SCRIPT_PROPERTY = SCRIPT_EXPORT | SCRIPT_VARIABLE
};

struct lost_member {
    const struct script_member *member;
    const struct file *script; /* as the base has it */
    struct str heir;           /* the new member that stands where it stood, if there is one */
    bool may_be_supplied;
};

struct check {
    const struct view *view;
    struct arena arena;
    str_list names, variables; /* all that are lost, and the variables among them */
    struct map lost;           /* by name */
    struct index other_methods;
};

static bool is_anywhere(struct check *c, const struct script_member *member)
{
    const struct godot_settings *settings = c->view->settings;
    struct str name = member->name;

    /* Of Godot 3 we know too few of the engine's properties, and its signals are strings. */
    if (settings->major < 4 && member->kind != SCRIPT_METHOD)
        return true;
    if (project_declares(scenes_of(c->view), name) || engine_has_member(c->view->settings, name))
        return true;
    if (!c->other_methods.count)
        engine_index_other_methods(&c->arena, c->view->settings, &c->other_methods);
    return index_has(&c->other_methods, str_hash(name, 0)) ||
           (member->kind & SCRIPT_PROPERTY &&
            engine_may_have_property(&c->arena, c->view->settings, &c->other_methods, name));
}

static struct str heir_of(const struct godot_script *then, const struct godot_script *now,
                          size_t index)
{
    if (now->members.count != then->members.count)
        return STR("");
    const struct script_member *former = &then->members.items[index];
    const struct script_member *member = &now->members.items[index];

    return member->kind == former->kind && member->parameter_count == former->parameter_count &&
                   !script_member_named(then, member->name, ANY_MEMBER)
               ? member->name
               : STR("");
}

static void find_losses(void *context, struct script_change change)
{
    struct check *c = context;
    const struct godot_script *then = godot_facts_of(c->view, change.then)->script;

    for (size_t i = 0; i < then->members.count; i++) {
        struct lost_member lost = {&then->members.items[i], change.then};

        if (!(lost.member->kind & (SCRIPT_METHOD | SCRIPT_SIGNAL | SCRIPT_PROPERTY)) ||
            is_anywhere(c, lost.member))
            continue;
        lost.heir = heir_of(then, godot_facts_of(c->view, change.now)->script, i);
        LIST_ADD(&c->arena, &c->names, lost.member->name);
        if (lost.member->kind & SCRIPT_PROPERTY)
            LIST_ADD(&c->arena, &c->variables, lost.member->name);
        *map_place(&c->arena, &c->lost, lost.member->name) =
            arena_copy(&c->arena, &lost, 1, sizeof lost);
    }
}

/* A dictionary's key is read with a dot too, and the variables of an inner class are not kept. */
static bool may_supply_property(struct code code, const struct token *name)
{
    if (name->type == TOKEN_STRING)
        return true;
    return name != code.tokens &&
           (token_is(name - 1, "var") ||
            (is_one_of(token_sign(name - 1), "{,") && token_is(name + 1, "=")));
}

static void find_suppliers(void *context, const struct reread_script *script)
{
    const struct check *c = context;

    for (size_t i = 0; i < script->code.count; i++) {
        const struct token *name = &script->code.tokens[i];
        struct lost_member *lost = map_get(&c->lost, name->text);

        if (lost && lost->member->kind & SCRIPT_PROPERTY)
            lost->may_be_supplied |= may_supply_property(script->code, name);
    }
}

/* `door.open()` and `door.call("open")`, or `door.opened.connect(...)` and `await door.opened`. */
static bool is_use(struct code code, const struct token *name, enum member_kind kind)
{
    if (name->type == TOKEN_STRING)
        return kind == SCRIPT_METHOD && name - code.tokens >= 2 && token_is(name - 1, "(") &&
               str_among(name[-2].text, "call call_deferred callv rpc");
    if (!token_follows_dot(code.tokens, name))
        return false;
    if (kind != SCRIPT_SIGNAL)
        return token_is(name + 1, "(") == (kind == SCRIPT_METHOD);
    return (token_is(name + 1, ".") && str_among(name[2].text, METHODS_OF_A_SIGNAL)) ||
           (name - code.tokens >= 3 && token_is(name - 3, "await") && name[1].starts_line);
}

/* A change that puts another object before the name has moved the variable, perhaps into data. */
static bool was_so_in_base(const struct view *view, const struct reread_script *script,
                           const struct token *name)
{
    const struct file *former = graph_former_file(view->graph, script->file);
    struct str use =
        str_format(script->scratch, "%.*s.%.*s", STR_ARG(name[-2].text), STR_ARG(name->text));

    return former &&
           str_contains(content_text(script->scratch, view->graph->base->tree, former->entry), use);
}

static bool is_test(struct code code, const struct token *name)
{
    return name->type == TOKEN_STRING &&
           (token_is(name + 1, "in") ||
            (name - code.tokens >= 2 && str_among(name[-2].text, "get has_method has_signal")));
}

static const char *noun_of(enum member_kind kind)
{
    if (kind & SCRIPT_PROPERTY)
        return "variable";
    return kind == SCRIPT_METHOD ? "method" : "signal";
}

static void report(const struct view *view, const struct file *file, const struct token *name,
                   const struct lost_member *lost)
{
    const char *noun = noun_of(lost->member->kind);

    report_lost_name(
        view, file, name,
        str_format(view->arena,
                   "'%s' has lost the %s '%.*s', and no other script has it, so this "
                   "line fails if it runs",
                   lost->script->entry->name.ptr, noun, STR_ARG(name->text)),
        str_format(view->arena, "write the %s's present name, or declare it again", noun));
}

/* A test makes it safe to remove a member, but hides a rename. */
static void report_test(const struct view *view, const struct file *file, const struct token *name,
                        const struct lost_member *lost)
{
    report_lost_name(
        view, file, name,
        str_format(view->arena, "no script has the %s '%.*s' any more, so this test always fails",
                   noun_of(lost->member->kind), STR_ARG(name->text)),
        str_format(view->arena, "'%s' now has '%.*s' in its place: write that, or remove the test",
                   lost->script->entry->name.ptr, STR_ARG(lost->heir)));
}

/* The first use stands for the others. A name that has a finding, or is tested for, is left out. */
static void check_uses(void *context, const struct reread_script *script)
{
    const struct check *c = context;
    struct code code = script->code;
    struct map settled = find_reported_names(c->view, script);

    for (size_t i = 0; i < code.count; i++) {
        const struct token *name = &code.tokens[i];
        const struct lost_member *lost = is_test(code, name) ? map_get(&c->lost, name->text) : NULL;

        if (lost && map_add(script->scratch, &settled, name->text) && lost->heir.len &&
            !(lost->member->kind & SCRIPT_PROPERTY))
            report_test(c->view, script->file, name, lost);
    }
    for (size_t i = 0; i < code.count; i++) {
        const struct token *name = &code.tokens[i];
        const struct lost_member *lost = map_get(&c->lost, name->text);

        if (lost && !lost->may_be_supplied && is_use(code, name, lost->member->kind) &&
            map_add(script->scratch, &settled, name->text) &&
            (!(lost->member->kind & SCRIPT_PROPERTY) || was_so_in_base(c->view, script, name)))
            report(c->view, script->file, name, lost);
    }
}

void godot_check_lost_members(const struct view *view)
{
    struct check c = {view};

    for_each_changed_script(view, find_losses, &c);
    reread_scripts_with(view, c.variables, find_suppliers, &c);
    reread_scripts_with(view, c.names, check_uses, &c);
    arena_free(&c.arena);
}
