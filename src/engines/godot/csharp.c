/* What a C# file declares, as Godot's source generators show it to the engine. */
#include "syntax/csharp.h"

#include "base/path.h"
#include "engines/godot/calls.h"

static void add_csharp_member(struct reader *r, struct godot_script *script,
                              const struct csharp_member *member)
{
    struct str name = member->name;

    if (member->kind == MEMBER_METHOD) {
        script_add_member(r, script, SCRIPT_METHOD, name, member->span);
        if (godot_is_handler_name(name) && !member->attributes.count &&
            !(member->modifiers & CSHARP_OVERRIDE))
            LIST_ADD(r->keep, &script->handlers,
                     (struct handler){str_copy(r->keep, name), member->span});
    } else if (csharp_attribute(&member->attributes, "Signal")) {
        if (godot_settings(r)->major >= 4)
            str_take_suffix(&name, STR("EventHandler"));
        script_add_member(r, script, SCRIPT_SIGNAL, name, member->span);
    } else if (csharp_attribute(&member->attributes, "Export")) {
        script_add_member(r, script, SCRIPT_EXPORT, name, member->span);
    }
}

/* By a firm convention, the name of an interface starts with an I and a second capital. */
static bool is_interface_name(struct str name)
{
    return str_at(name, 0) == 'I' && to_lower(str_at(name, 1)) != str_at(name, 1) &&
           to_lower(str_at(name, 2)) == str_at(name, 2);
}

static struct godot_script *add_csharp_class(struct reader *r, const struct csharp_file *file,
                                             const struct csharp_type *type)
{
    struct godot_script *script = script_add(r);

    script->is_csharp = true;
    /* Classes are known by name alone, and `Entity<T>` is another class than `Entity`. */
    script->is_malformed = file->is_malformed || type->has_conditional_bases ||
                           (type->bases.count && type->bases.items[0].arity &&
                            !is_interface_name(type->bases.items[0].name));
    script->name = str_copy(r->keep, type->name);
    if (type->bases.count && !is_interface_name(type->bases.items[0].name))
        script->base = str_copy(r->keep, type->bases.items[0].name);
    for (size_t i = 0; i < type->members.count; i++)
        add_csharp_member(r, script, &type->members.items[i]);
    script_keep_members(r, script);
    return script;
}

void godot_read_csharp(struct reader *r, struct str source, struct script_code code)
{
    struct csharp_file file = csharp_parse(r->arena, source);
    const struct csharp_type *main = NULL;
    size_t count = 0;

    for (size_t i = 0; i < file.types.count; i++) {
        const struct csharp_type *type = file.types.items[i];

        count += type->kind == TYPE_CLASS;
        if (type->kind == TYPE_CLASS && !main && !type->outer &&
            str_eq(type->name, path_stem(r->path)))
            main = type;
        else if (type->kind == TYPE_CLASS)
            add_csharp_class(r, &file, type);
    }
    struct godot_script *script = main ? add_csharp_class(r, &file, main) : script_add(r);
    script->is_csharp = true;
    struct call_reader calls = calls_begin(r, script, code.code);
    calls.is_own_code = main && count == 1;
    for (size_t i = 0; i < code.cue_count; i++)
        calls_read(&calls, code.cues[i].token, false);
    calls_finish(&calls);
}
