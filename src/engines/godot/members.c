/* The resolver for signals, methods and exported variables. */
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* One member, asked of one node. */
struct member_question {
    struct str name;
    unsigned kind;
    const struct symbol *symbol;       /* of the first script that has it */
    const struct script_class *script; /* of the last node that was asked */
};

static unsigned kind_needed(const struct member_need *need)
{
    if (need->use == MEMBER_AS_PROPERTY)
        return SCRIPT_EXPORT;
    if (need->use == MEMBER_AS_ANIMATED || need->use == MEMBER_AS_REPLICATED)
        return SCRIPT_EXPORT | SCRIPT_VARIABLE;
    return need->use == MEMBER_AS_SIGNAL ? SCRIPT_SIGNAL : SCRIPT_METHOD;
}

static const struct symbol *member_symbol(const struct view *view, const struct script_class *class,
                                          struct str name)
{
    return class ? graph_lookup(view->graph,
                                (struct key){&godot_members, class->file->entry->path, name})
                 : NULL;
}

/* The editor names a new handler so, and no class of the engine has such a method. */
static bool is_handler_name(struct str name)
{
    return str_starts(name, STR("_on_")) || str_starts(name, STR("on_")) ||
           str_starts(name, STR("On"));
}

static enum presence ask_engine(const struct view *view, struct str type,
                                const struct member_question *q)
{
    if (q->kind == SCRIPT_METHOD && is_handler_name(q->name) &&
        engine_class_named(view->settings, type).name.len)
        return ABSENT;
    if (engine_class_has(view->settings, type, q->name, q->kind == SCRIPT_SIGNAL))
        return PRESENT;
    return engine_class_named(view->settings, type).name.len &&
                   engine_class_is_current(view->settings, type)
               ? ABSENT
               : UNKNOWN;
}

/* A script's `_set` takes any name, and C# gives the engine fields that we do not list. */
static enum presence ask_for_property(struct scene_tree *tree, struct found_node found,
                                      struct str name)
{
    const struct godot_settings *settings = tree->view->settings;

    if (engine_has_member(tree->view->settings, name))
        return PRESENT;
    for (const struct script_class *class = found.script; class; class = class->base)
        if (!class->script || class->script->is_csharp)
            return UNKNOWN;
    return class_declaring(found.script, STR("_set"), SCRIPT_METHOD) ||
                   !engine_class_named(settings, found.type).name.len ||
                   !engine_class_is_current(settings, found.type)
               ? UNKNOWN
               : ABSENT;
}

static enum presence ask_node(struct scene_tree *tree, struct node_place place, void *context)
{
    struct member_question *q = context;
    struct found_node found = scenes_find_node(tree, place);
    const struct script_class *class = class_declaring(found.script, q->name, q->kind);

    q->script = found.script;
    if (class) {
        q->symbol = member_symbol(tree->view, class, q->name);
        return PRESENT;
    }
    if (found.presence != PRESENT || q->kind == SCRIPT_EXPORT)
        return UNKNOWN;
    if (found.script && (found.script->is_open ||
                         (q->kind == SCRIPT_SIGNAL && found.script->effects & ADDS_SIGNALS)))
        return UNKNOWN;
    if (q->kind & SCRIPT_VARIABLE)
        return ask_for_property(tree, found, q->name);
    /* The root of an imported model is of a plain class that the scene does not name. */
    return ask_engine(tree->view,
                      found.type.len || !found.script ? found.type : found.script->native, q);
}

/* A signal is connected as the scene is made, but a method is looked for only when it is called. */
static bool may_get_script_later(struct scene_tree *tree, const struct link *link,
                                 const struct script_class *class)
{
    const struct member_need *need = link->reference->detail;

    if (need->use == MEMBER_AS_SIGNAL)
        return false;
    if (class)
        return class->effects & SETS_SCRIPTS;
    return project_sets_scripts_in(tree, link->from) &&
           code_may_attach(tree, link->reference->key.text);
}

static struct explanation explain(const struct view *view, const struct link *link,
                                  struct found_node found)
{
    static const struct {
        const char *noun, *before, *after, *help;
    } wordings[] = {
        [MEMBER_AS_SIGNAL] = {"signal", "its connection to", "is dropped",
                              "declare the signal again, or remove this line"},
        [MEMBER_AS_HANDLER] = {"method", "the signal", "calls nothing",
                               "write the method, or remove this line"},
        [MEMBER_IN_TRACK] = {"method", "a key of the animation", "fails",
                             "write the method, or remove the key in the animation editor"},
        [MEMBER_AS_ANIMATED] = {"property", "a track of the animation", "does nothing",
                                "change the track's path in the animation editor, or remove it"},
        [MEMBER_AS_REPLICATED] = {"property", "the synchronizer", "fails",
                                  "remove it in the Replication panel, and add the present one"},
    };
    const struct member_need *need = link->reference->detail;
    struct str node = scene_node_label(godot_facts_of(view, link->from)->scene, need->node);
    struct explanation why = {
        .message =
            str_format(view->arena, "the node '%.*s' has no %s '%.*s', so %s '%.*s' %s",
                       STR_ARG(node), wordings[need->use].noun, STR_ARG(link->reference->key.text),
                       wordings[need->use].before, STR_ARG(need->user), wordings[need->use].after),
        .help = found.script || kind_needed(need) & SCRIPT_VARIABLE
                    ? str_from(wordings[need->use].help)
                    : STR("the node has no script: attach it again, or remove this use"),
    };

    if (found.script && found.script->file != link->from)
        why.related[0] =
            (struct related){found.script->file->entry->path, WHOLE_FILE, STR("the node's script")};
    return why;
}

static struct resolution resolve_on_node(const struct view *view, const struct link *link)
{
    const struct member_need *need = link->reference->detail;
    struct scene_tree *tree = scenes_of(view);
    struct node_place place = {link->from, need->node};
    struct member_question q = {link->reference->key.text, kind_needed(need)};

    scenes_begin(tree);
    enum presence presence = ask_node(tree, place, &q);
    struct explanation why;

    if (presence == PRESENT && need->is_unbound &&
        scenes_is_handler_unfit(
            tree, scenes_find_node(tree, (struct node_place){link->from, need->other_end}),
            need->user, q.script, q.name, &why))
        return resolved_as(view, link, LINK_MISSING, &why);
    /* Its scripts lack the member, but a later version of the engine may have it. */
    bool is_in_doubt = presence == UNKNOWN && q.kind != SCRIPT_EXPORT && q.script &&
                       !q.script->is_open && !engine_classes_are_current(view->settings);
    /* A scene that instances or inherits this one may give the node another script. */
    if (presence == ABSENT)
        presence = scenes_test_outer_scenes(tree, place, ask_node, &q);
    if (q.symbol)
        return resolved_to(q.symbol);
    if (presence != ABSENT && !is_in_doubt)
        return (struct resolution){presence == PRESENT ? LINK_FOUND : LINK_PROVIDED};
    scenes_begin(tree);
    struct found_node found = scenes_find_node(tree, place);
    if (scenes_find_node(tree, (struct node_place){link->from, need->other_end}).presence == ABSENT)
        return (struct resolution){LINK_EXCUSED};
    if (may_get_script_later(tree, link, found.script))
        return (struct resolution){LINK_PROVIDED};
    why = explain(view, link, found);
    return is_in_doubt ? resolved_in_doubt(view, &why)
                       : resolved_as(view, link, LINK_MISSING, &why);
}

static struct resolution resolve_member(const struct view *view, const struct link *link)
{
    struct str name = link->reference->key.text;

    if (link->reference->detail)
        return resolve_on_node(view, link);
    if (link->symbol)
        return as_looked_up(link);
    const struct script_class *class = scenes_class_of_file(scenes_of(view), link->from);
    const struct symbol *inherited =
        member_symbol(view, class_declaring(class, name, SCRIPT_METHOD | SCRIPT_SIGNAL), name);
    return inherited ? resolved_to(inherited) : (struct resolution){LINK_IGNORED};
}

/* The engine's classes have hundreds of methods and few signals, so only the signals are listed. */
static bool list_members(const struct view *view, const struct link *link, name_taker *take,
                         void *context)
{
    const struct member_need *need = link->reference->detail;
    struct scene_tree *tree = scenes_of(view);
    unsigned kinds = need ? kind_needed(need) : SCRIPT_METHOD | SCRIPT_SIGNAL;

    scenes_begin(tree);
    struct found_node found =
        need ? scenes_find_node(tree, (struct node_place){link->from, need->node})
             : (struct found_node){.script = scenes_class_of_file(tree, link->from)};
    for (const struct script_class *class = found.script; class && class->script;
         class = class->base)
        for (const struct script_class *part = class; part; part = part->part)
            for (size_t i = 0; i < part->script->members.count; i++) {
                struct script_member member = part->script->members.items[i];

                if (member.kind & kinds)
                    take(context, member.name, member_symbol(view, part, member.name));
            }
    for (struct str type = kinds == SCRIPT_SIGNAL ? found.type : STR(""); type.len;) {
        struct engine_class class = engine_class_named(view->settings, type);

        while (class.signals.len)
            take(context, str_split(&class.signals, ' '), NULL);
        type = class.base;
    }
    return true;
}

const struct space godot_members = {
    .noun = "member",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .why_not_renamed = godot_why_not_renamed,
    .resolve = resolve_member,
    .resolves_last = true,
    .list_names = list_members,
};
