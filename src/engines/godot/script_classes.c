/* Joins each script to the scripts that it extends, and resolves the names of classes. */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

/* So many C# classes of one name are not all parts of one. */
enum {
    MOST_PARTS_OF_A_CLASS = 64
};

static struct script_class *class_for(struct scene_tree *tree, const struct file *file,
                                      const struct godot_script *script)
{
    void **place = index_place(tree->view->arena, &tree->classes, hash_pointer(script), NULL, NULL);

    if (!*place) {
        struct script_class class = {file, script, .is_open = true, .is_linked = !script};

        *place = arena_copy(tree->view->arena, &class, 1, sizeof class);
    }
    return *place;
}

static const struct godot_script *script_of(const struct view *view, const struct file *file)
{
    const struct reading *reading = file_reading(file, view->part);
    bool is_code = reading && (reading->role == GODOT_SCRIPT || reading->role == GODOT_CSHARP);

    return is_code ? godot_facts_of(view, file)->script : NULL;
}

typedef LIST(struct script_class *) class_list;

/* Namespaces are not told apart, so the members of a class's namesakes count as its own. */
static const class_list *csharp_classes_named(struct scene_tree *tree, struct str name)
{
    const struct graph *graph = tree->view->graph;
    struct arena *arena = tree->view->arena;

    for (size_t i = tree->has_csharp_classes ? 0 : graph->files.count; i-- > 0;) {
        const struct file *file = graph->files.items[i];

        for (const struct godot_script *s = script_of(tree->view, file); s && s->is_csharp;
             s = s->next) {
            void **place = map_place(arena, &tree->csharp_classes, s->name);
            class_list *list = *place = *place ? *place : ARENA_NEW(arena, class_list);
            struct script_class *class = class_for(tree, file, s);

            LIST_ADD(arena, list, class);
        }
    }
    tree->has_csharp_classes = true;
    return map_get(&tree->csharp_classes, name);
}

bool project_has_csharp_class(struct scene_tree *tree, struct str name)
{
    return csharp_classes_named(tree, name);
}

static void link_class(struct scene_tree *tree, struct script_class *class, unsigned depth);

static void stand_on(struct scene_tree *tree, struct script_class *class, struct script_class *base,
                     unsigned depth)
{
    /* A class is open until it is linked, so one that extends itself stays so. */
    link_class(tree, base, depth + 1);
    size_t length = 0;
    const struct script_class *above = base;
    do {
        if (above == class || ++length > MOST_BASES)
            return;
        above = above->base;
    } while (above);
    class->base = base;
    class->native = base->native;
    class->effects |= base->effects;
    class->is_open = base->is_open;
}

const struct file *script_of_class_name(const struct view *view, struct str name)
{
    const struct symbol *named =
        graph_lookup(view->graph, (struct key){&godot_classes, .text = name});

    return named && !named->next ? named->file : NULL;
}

const struct file *script_base_file(const struct view *view, const struct file *file,
                                    const struct godot_script *script)
{
    if (!span_is_set(script->base_path))
        return script_of_class_name(view, script->base);
    for (const struct link *link = file->links; link; link = next_link(link))
        if (link->reference && spans_equal(link->reference->span, script->base_path))
            return link->to;
    return NULL;
}

static void link_gdscript(struct scene_tree *tree, struct script_class *class, unsigned depth)
{
    const struct file *file = script_base_file(tree->view, class->file, class->script);
    struct str native = engine_class_named(tree->view->settings, class->script->base).name;

    if (file) {
        stand_on(tree, class, class_for(tree, file, script_of(tree->view, file)), depth);
    } else if (native.len && str_eq(native, class->script->base)) {
        class->native = native;
        class->is_open = false;
    }
}

/* Of a partial class any one part may name the base, and the others may name interfaces. */
static void link_csharp(struct scene_tree *tree, struct script_class *class, unsigned depth)
{
    const class_list *parts = csharp_classes_named(tree, class->script->name);
    struct str base = {0};

    if (parts->count > MOST_PARTS_OF_A_CLASS)
        return;
    for (size_t i = 0; i < parts->count; i++) {
        struct script_class part = {parts->items[i]->file, parts->items[i]->script,
                                    .part = class->part};
        struct str name = part.script->base;

        if (part.script != class->script)
            class->part = arena_copy(tree->view->arena, &part, 1, sizeof part);
        class->effects |= part.script->effects;
        if (part.script->is_malformed || (name.len && base.len && !str_eq(name, base)))
            return;
        base = name.len ? name : base;
    }
    const class_list *bases = base.len ? csharp_classes_named(tree, base) : NULL;
    /* Namespaces are not followed, so of two classes with this name either may be meant. */
    if (bases && engine_class_named(tree->view->settings, base).name.len)
        return;
    if (bases) {
        stand_on(tree, class, bases->items[0], depth);
    } else {
        class->native = engine_class_named(tree->view->settings, base).name;
        class->is_open = !class->native.len;
    }
}

static void link_class(struct scene_tree *tree, struct script_class *class, unsigned depth)
{
    if (class->is_linked || depth > MOST_BASES)
        return;
    class->is_linked = true;
    class->effects = class->script->effects;
    if (class->script->is_misnamed)
        return;
    if (class->script->is_csharp)
        link_csharp(tree, class, depth);
    else
        link_gdscript(tree, class, depth);
    class->is_open |= class->script->is_malformed;
}

struct script_class *scenes_class(struct scene_tree *tree, const struct file *file,
                                  const struct godot_script *script)
{
    struct script_class *class = class_for(tree, file, script);

    link_class(tree, class, 0);
    return class;
}

struct script_class *scenes_class_of_file(struct scene_tree *tree, const struct file *file)
{
    const struct godot_script *script = script_of(tree->view, file);

    /* The engine takes the class that is named after the file. */
    if (script && script->is_csharp && !script->is_misnamed &&
        !str_eq(script->name, path_stem(file->entry->name)))
        script = NULL;
    return scenes_class(tree, file, script);
}

struct script_class *scenes_attached_class(struct scene_tree *tree, const struct file *scene,
                                           const struct attachment *attachment)
{
    if (attachment->reference >= 0)
        return scenes_class_of_file(
            tree, file_reading(scene, tree->view->part)->links[attachment->reference].to);
    if (attachment->reference == NO_INSTANCE && !attachment->built_in)
        return NULL;
    return scenes_class(tree, scene, attachment->built_in);
}

bool class_extends(const struct script_class *class, const struct file *script)
{
    while (class && class->file != script)
        class = class->base;
    return class;
}

const struct script_class *class_declaring(const struct script_class *class, struct str name,
                                           unsigned kinds)
{
    for (; class && class->script; class = class->base)
        for (const struct script_class *part = class; part; part = part->part)
            if (script_member_named(part->script, name, kinds))
                return part;
    return NULL;
}

/* A script can also extend an autoload, or a class or constant of its own. */
static struct resolution resolve_base(const struct view *view, const struct link *link)
{
    const struct godot_script *script = link->reference->detail;
    struct str name = link->reference->key.text;

    if (link->state != LINK_MISSING || !script)
        return as_looked_up(link);
    if (script->is_malformed ||
        graph_lookup(view->graph, (struct key){&godot_autoloads, .text = name}) ||
        class_declaring(&(struct script_class){.script = script}, name, SCRIPT_CONSTANT))
        return (struct resolution){LINK_PROVIDED};
    struct explanation why = {
        .message = str_format(view->arena,
                              "no script has the class_name '%.*s', and Godot has no such "
                              "class, so this script does not compile",
                              STR_ARG(name)),
        .help = STR("restore the script or the add-on that declares it, or extend another class"),
    };
    if (!engine_classes_are_current(view->settings) || project_has_unseen_classes(scenes_of(view)))
        return resolved_in_doubt(view, &why);
    why.doubt = "a custom build of Godot may bring it";
    return resolved_as(view, link, LINK_MISSING, &why);
}

const struct space godot_classes = {
    .noun = "script",
    .key_noun = "class_name",
    .missing_rule = RULE_UNDEFINED_ID,
    .duplicate_rule = RULE_NAME_COLLISION,
    .duplicate_help = "only one of them compiles: give the others another class_name",
    .why_not_renamed = godot_why_not_renamed,
    .resolve = resolve_base,
    .resolves_last = true,
};
