/*
 * The autoloads and class_names that a script counts on, after GDScriptAnalyzer::reduce_identifier.
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

static const struct site global_use = {.missing = SEVERITY_WARNING};

void godot_refer_to_global(struct reader *r, const struct godot_script *script, struct literal name)
{
    emit_reference(r, &(struct reference){.site = &global_use,
                                          .key = {&godot_globals, .text = name.text},
                                          .span = name.span,
                                          .detail = script});
}

void godot_assume_globals(struct reader *r, struct code code)
{
    for (const struct token *token = code.tokens; token->type != TOKEN_END; token++)
        if (token->type == TOKEN_STRING && token->text.len && str_is_word(token->text))
            emit_definition(r, &(struct definition){.key = {&godot_globals, .text = token->text},
                                                    .span = token->span,
                                                    .is_assumed = true});
}

static bool is_global(const struct view *view, struct str name)
{
    const struct symbol *autoload =
        graph_lookup(view->graph, (struct key){&godot_autoloads, .text = name});

    return (autoload && str_is(autoload->definition->value, "*")) ||
           graph_lookup(view->graph, (struct key){&godot_classes, .text = name}) ||
           project_has_csharp_class(scenes_of(view), name);
}

/* An inner class may extend any script, and then sees the constants of that one. */
static bool may_inherit(struct scene_tree *tree, const struct script_class *class, struct str name)
{
    return class->is_open || class_declaring(class, name, ANY_MEMBER) ||
           (class->script->has_inner_class && project_declares(tree, name));
}

static bool is_unknown(struct scene_tree *tree, const struct link *link)
{
    struct str name = link->reference->key.text;

    return link->state != LINK_FOUND && !is_global(tree->view, name) &&
           !may_inherit(tree, scenes_class(tree, link->from, link->reference->detail), name);
}

struct str godot_plain_name(struct arena *arena, struct str name)
{
    char *bytes = arena_bytes(arena, name.len);
    size_t length = 0;

    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] != '_' && name.ptr[i] != '-')
            bytes[length++] = to_lower(name.ptr[i]);
    return (struct str){bytes, length};
}

/* Made only for a project in which some name is unknown. */
struct global_survey {
    struct map unknown;
    struct map scripts; /* by the plain name of the file */
    /* A blank script that is in use seems to stand in for code that is kept apart. */
    bool has_blank_script;
};

static void survey_file(struct scene_tree *tree, struct global_survey *survey,
                        const struct file *file)
{
    struct arena *arena = tree->view->arena;
    const struct godot_script *script = godot_facts_of(tree->view, file)->script;

    if (script && script->is_blank)
        survey->has_blank_script |= file->is_named;
    else if (script && !script->is_csharp && file->kind == KIND_SCRIPT &&
             !(project_has_unseen_classes(tree) &&
               godot_is_in_add_ons(tree->view->settings, file->entry->path)))
        *map_place(arena, &survey->scripts, godot_plain_name(arena, path_stem(file->entry->name))) =
            (void *)file;
    for (const struct link *link = script ? file->links : NULL; link; link = next_link(link))
        if (link->reference && link->reference->key.space == &godot_globals &&
            !godot_is_from_add_on(tree->view, link) && is_unknown(tree, link))
            map_add(arena, &survey->unknown, link->reference->key.text);
}

static const struct global_survey *survey_of(struct scene_tree *tree)
{
    const struct graph *graph = tree->view->graph;
    struct godot_cache *cache = tree->view->cache;

    if (!cache->globals) {
        cache->globals = ARENA_NEW(tree->view->arena, struct global_survey);
        for (size_t i = 0; i < graph->files.count; i++)
            survey_file(tree, cache->globals, graph->files.items[i]);
    }
    return cache->globals;
}

bool project_has_unknown_global(struct scene_tree *tree)
{
    return survey_of(tree)->unknown.index.count || survey_of(tree)->has_blank_script;
}

/*
 * A team loses one name or two, and many at once are those of an extension that is installed apart.
 * Otherwise a script that is called after the name shows it to be the project's own.
 */
static bool may_come_from_elsewhere(struct scene_tree *tree, const struct file *namesake)
{
    enum {
        MOST_LOST_NAMES = 4
    };

    return survey_of(tree)->unknown.index.count > MOST_LOST_NAMES ||
           survey_of(tree)->has_blank_script ||
           (!namesake && (!engine_classes_are_current(tree->view->settings) ||
                          project_has_unseen_classes(tree) || project_has_lost_script(tree)));
}

static struct explanation explain(const struct view *view, struct str name, bool is_hidden)
{
    return (struct explanation){
        .message = str_format(view->arena,
                              is_hidden ? "the autoload '%.*s' is not global, so this script does "
                                          "not compile"
                                        : "no autoload or class_name is called '%.*s', and Godot "
                                          "has no such class, so this script does not compile",
                              STR_ARG(name)),
        .help = is_hidden ? STR("turn on 'Global Variable' for it in the project's settings")
                          : STR("add the autoload again in the project's settings, restore the "
                                "script that had the class_name, or write the present name"),
        .cause = name,
        .has_known_cause = is_hidden,
    };
}

static struct resolution resolve_global(const struct view *view, const struct link *link)
{
    struct scene_tree *tree = scenes_of(view);
    struct str name = link->reference->key.text;

    if (is_global(view, name))
        return (struct resolution){LINK_FOUND};
    if (!is_unknown(tree, link) || !godot_has_read_settings(view))
        return (struct resolution){LINK_PROVIDED};
    bool is_hidden = graph_lookup(view->graph, (struct key){&godot_autoloads, .text = name});
    struct explanation why = explain(view, name, is_hidden);
    const struct file *namesake =
        map_get(&survey_of(tree)->scripts, godot_plain_name(view->arena, name));
    if (namesake)
        why.related[0] =
            (struct related){namesake->entry->path, WHOLE_FILE, STR("a script of that name")};
    if (is_hidden)
        return resolved_as(view, link, LINK_MISSING, &why);
    if (godot_is_from_add_on(view, link) || may_come_from_elsewhere(tree, namesake))
        return resolved_in_doubt(view, &why);
    why.doubt = "an extension or a custom build of Godot may bring it";
    return resolved_as(view, link, LINK_MISSING, &why);
}

static bool list_globals(const struct view *view, const struct link *link, name_taker *take,
                         void *context)
{
    (void)link;
    for (size_t i = 0; i < view->graph->symbols.count; i++) {
        struct key key = view->graph->symbols.items[i]->definition->key;

        if (key.space == &godot_autoloads || key.space == &godot_classes)
            take(context, key.text, view->graph->symbols.items[i]);
    }
    return true;
}

const struct space godot_globals = {
    .noun = "global name",
    .missing_rule = RULE_UNDEFINED_ID,
    .is_inner = true,
    .resolve = resolve_global,
    .resolves_last = true,
    .list_names = list_globals,
};
