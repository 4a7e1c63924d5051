/*
 * Scripts that the engine refuses: on an object of another class, with a constructor that needs
 * arguments, in a C# file of another name, or under the name of an autoload.
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/exported_values.h"
#include "engines/godot/resolve.h"

/* A node, a resource or an autoload, to which the engine attaches a script when it loads a file. */
struct bearer {
    const struct file *file;
    struct span span;
    const char *noun;
    const char *remedy; /* for a script of another class, other than to change the script */
    struct str name;
    struct str type; /* empty if it is not known */
    const struct script_class *class;
};

static void report_refused(const struct view *view, const struct bearer *bearer,
                           struct finding finding)
{
    finding.rule = RULE_TYPE_MISMATCH;
    finding.only_matters_if_used = true;
    finding.path = bearer->file->entry->path;
    finding.span = bearer->span;
    finding.target = bearer->name;
    if (bearer->class->file != bearer->file)
        finding_relate(
            view->arena, &finding,
            (struct related){bearer->class->file->entry->path, WHOLE_FILE, STR("the script")});
    view_report(view, &finding);
}

static bool extends_other_class(const struct view *view, const struct bearer *bearer)
{
    return bearer->type.len &&
           !engine_class_is(view->settings, bearer->type, bearer->class->native) &&
           str_eq(engine_class_named(view->settings, bearer->type).name, bearer->type);
}

static void report_other_class(const struct view *view, const struct bearer *bearer)
{
    /* A later version may have put the one class under the other. */
    bool is_certain = engine_classes_are_current(view->settings);

    report_refused(
        view, bearer,
        (struct finding){
            .severity = is_certain ? SEVERITY_ERROR : SEVERITY_WARNING,
            .message = str_format(view->arena,
                                  "the %s '%.*s' is of type %.*s, but its script extends %.*s, so "
                                  "the %s gets no script",
                                  bearer->noun, STR_ARG(bearer->name), STR_ARG(bearer->type),
                                  STR_ARG(bearer->class->native), bearer->noun),
            .help = str_format(view->arena, "make the script extend %.*s, or %s",
                               STR_ARG(bearer->type), bearer->remedy),
        });
}

static bool needs_arguments(const struct script_class *class)
{
    class = class_declaring(class, STR("_init"), SCRIPT_METHOD);
    const struct script_member *constructor =
        class ? script_member_named(class->script, STR("_init"), SCRIPT_METHOD) : NULL;

    return constructor && constructor->required_count;
}

/* Godot 3 also takes a class of the file's name from any other file. */
static bool is_misnamed(const struct view *view, const struct script_class *class)
{
    const struct godot_settings *settings = view->settings;

    return class->script && class->script->is_misnamed &&
           (settings->major >= 4 ||
            !project_has_csharp_class(scenes_of(view), path_stem(class->file->entry->name)));
}

static void report_misnamed(const struct view *view, const struct bearer *bearer)
{
    const struct entry *file = bearer->class->file->entry;

    report_refused(view, bearer,
                   (struct finding){
                       .severity = SEVERITY_WARNING,
                       .cause = file->path,
                       .message = str_format(
                           view->arena, "'%s' has no class '%.*s', so the %s '%.*s' gets no script",
                           file->name.ptr, STR_ARG(path_stem(file->name)), bearer->noun,
                           STR_ARG(bearer->name)),
                       .help = STR("give the class and its file the same name, in the same case"),
                   });
}

static void check_bearer(const struct view *view, const struct bearer *bearer)
{
    if (bearer->class && is_misnamed(view, bearer->class))
        report_misnamed(view, bearer);
    if (!bearer->class || bearer->class->is_open)
        return;
    if (extends_other_class(view, bearer))
        report_other_class(view, bearer);
    else if (needs_arguments(bearer->class))
        report_refused(
            view, bearer,
            (struct finding){
                .severity = SEVERITY_WARNING,
                .cause = bearer->class->file->entry->path,
                .message = str_format(view->arena,
                                      "the script of the %s '%.*s' needs arguments for '_init', "
                                      "but the engine passes none, so the %s gets no script",
                                      bearer->noun, STR_ARG(bearer->name), bearer->noun),
                .help = STR("give each parameter of '_init' a default value"),
            });
}

static void check_node(const struct view *view, const struct file *file, const struct scene *scene,
                       const struct scene_node *node)
{
    struct scene_tree *tree = scenes_of(view);
    struct bearer bearer = {file,
                            node->script->span,
                            "node",
                            "change the node's type",
                            scene_node_label(scene, node->path),
                            node->type,
                            scenes_attached_class(tree, file, node->script)};

    if (!node->is_new || node->instance != NO_INSTANCE) {
        scenes_begin(tree);
        bearer.type = scenes_find_node(tree, (struct node_place){file, node->path}).type;
    }
    check_bearer(view, &bearer);
}

static void check_resource(const struct view *view, const struct file *file,
                           const struct scripted_resource *resource)
{
    const struct link *link = &file_reading(file, view->part)->links[resource->script];

    if (link->state == LINK_FOUND && link->to && link->to->kind == KIND_SCRIPT)
        check_bearer(view, &(struct bearer){
                               file, resource->span, "resource", "give the resource another script",
                               resource->id.len ? resource->id : file->entry->name, resource->type,
                               scenes_class_of_file(scenes_of(view), link->to)});
}

void godot_check_attachments(const struct view *view)
{
    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct godot_facts *facts = godot_facts_of(view, file);

        for (size_t k = 0; facts->scene && k < facts->scene->node_count; k++)
            if (facts->scene->nodes[k].script)
                check_node(view, file, facts->scene, &facts->scene->nodes[k]);
        for (const struct scripted_resource *r = facts->scripted; r; r = r->next)
            check_resource(view, file, r);
    }
}

/* The engine makes a node of whichever class the script extends, so only no node at all fails. */
static void check_autoloaded_script(const struct view *view, const struct symbol *autoload)
{
    struct scene_tree *tree = scenes_of(view);

    scenes_begin(tree);
    const struct file *file = scenes_autoload_file(tree, autoload);
    if (!file || file->kind != KIND_SCRIPT)
        return;
    const struct script_class *class = scenes_class_of_file(tree, file);
    check_bearer(view, &(struct bearer){autoload->file, autoload->definition->span, "autoload",
                                        "take it off the autoloads", autoload->definition->key.text,
                                        engine_class_is(view->settings, class->native, STR("Node"))
                                            ? STR("")
                                            : STR("Node"),
                                        class});
}

static void report_hidden_autoload(const struct view *view, const struct symbol *class,
                                   const struct symbol *autoload)
{
    struct finding finding = {
        .rule = RULE_NAME_COLLISION,
        .severity = SEVERITY_ERROR,
        .path = class->file->entry->path,
        .span = class->definition->span,
        .target = class->definition->key.text,
        .message = str_format(view->arena,
                              "the class_name '%.*s' is also the name of an autoload, so this "
                              "script does not compile",
                              STR_ARG(class->definition->key.text)),
        .help = STR("remove the class_name, or rename the class or the autoload"),
    };

    finding_relate(view->arena, &finding,
                   (struct related){autoload->file->entry->path, autoload->definition->span,
                                    STR("the autoload")});
    view_report(view, &finding);
}

void godot_check_autoloads(const struct view *view)
{
    for (size_t i = 0; i < view->graph->symbols.count; i++) {
        const struct symbol *autoload = view->graph->symbols.items[i];
        const struct definition *definition = autoload->definition;

        if (definition->key.space != &godot_autoloads)
            continue;
        check_autoloaded_script(view, autoload);
        if (!str_is(definition->value, "*"))
            continue;
        for (const struct symbol *class = graph_lookup(
                 view->graph, (struct key){&godot_classes, .text = definition->key.text});
             class; class = class->next)
            report_hidden_autoload(view, class, autoload);
    }
}
