/*
 * A file that a change renames or removes, while code still passes its bare name to a function that
 * makes a path of it: `play("jump")`, where `play` loads "res://sounds/%s.wav".
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/rereading.h"
#include "engines/godot/resolve.h"

enum {
    MOST_COMPARISONS = 2000000 /* of a lost file with a pattern; past them we say nothing */
};

/* A lost file that fitted a script's pattern. */
struct lost_middle {
    const struct file *file, *builder;
    struct span pattern;
    const struct lost_middle *next;
};

struct check {
    const struct view *view;
    struct arena arena;
    LIST(const struct file *) lost;
    struct map present; /* the paths of today's files, without their extensions */
    struct map by_middle;
    str_list middles;
    size_t comparisons;
};

/* The game may write data files itself. */
static void find_lost_files(struct check *c)
{
    const struct graph *graph = c->view->graph;

    for (size_t i = 0; i < graph->base->files.count; i++) {
        const struct file *file = graph->base->files.items[i];
        struct str path = file->entry->path;

        if (!file->scheme && file->kind && !(file->kind & (KIND_DATA | KIND_FOLDER)) &&
            !tree_find(graph->tree, path) && !tree_find_obstacle(graph->tree, path) &&
            !graph_is_generated(graph, path))
            LIST_ADD(&c->arena, &c->lost, file);
    }
    for (size_t i = 0; c->lost.count && i < graph->files.count; i++)
        if (!graph->files.items[i]->scheme)
            map_add(&c->arena, &c->present,
                    path_less_extension(graph->files.items[i]->entry->path));
}

/* A pattern that does not show its extension may now mean a namesake with another. */
static struct str middle_of(const struct check *c, const struct pattern *pattern, struct str path)
{
    struct str rest = path_less_extension(path);

    if (pattern->is_anywhere ||
        (pattern->end.len ? !str_ends(path, pattern->end) : !!map_get(&c->present, rest)))
        return STR("");
    return str_take_prefix(&rest, pattern->start) ? rest : STR("");
}

static void match(struct check *c, const struct file *script, struct pattern pattern)
{
    for (size_t i = 0; i < c->lost.count && ++c->comparisons < MOST_COMPARISONS; i++) {
        struct str middle = middle_of(c, &pattern, c->lost.items[i]->entry->path);

        if (!middle.len)
            continue;
        void **place = map_place(&c->arena, &c->by_middle, middle);
        struct lost_middle lost = {c->lost.items[i], script, pattern.span, *place};
        if (!*place)
            LIST_ADD(&c->arena, &c->middles, middle);
        *place = arena_copy(&c->arena, &lost, 1, sizeof lost);
    }
}

/* A folder that the script names may be the start of a path too. */
static void match_patterns(struct check *c, const struct file *script)
{
    const struct godot_facts *facts = godot_facts_of(c->view, script);

    if (!facts->script)
        return;
    for (size_t i = 0; i < facts->patterns.count; i++)
        match(c, script, facts->patterns.items[i]);
    for (const struct link *link = script->links; link; link = next_link(link))
        if (link->reference && link->site != &godot_start_of_path_site && link->to &&
            link->to->entry->type == ENTRY_FOLDER)
            match(c, script,
                  (struct pattern){str_concat(&c->arena, link->to->entry->path, STR("/")),
                                   .span = link->reference->span});
}

static void report(const struct view *view, const struct file *script, const struct token *name,
                   const struct lost_middle *lost)
{
    struct finding finding = {
        .rule = RULE_MISSING_ASSET,
        .severity = SEVERITY_WARNING,
        .path = script->entry->path,
        .span = name->span,
        .target = str_copy(view->arena, name->text),
        .message = str_format(view->arena,
                              "'%.*s' is gone, so nothing is loaded if '%.*s' makes its path from "
                              "this name",
                              STR_ARG(view_show_path(view, lost->file->entry->path)),
                              STR_ARG(name[-2].text)),
        .help = STR("write the file's present name, or bring it back"),
    };

    finding_relate(
        view->arena, &finding,
        (struct related){lost->builder->entry->path, lost->pattern, STR("the path starts here")});
    view_report(view, &finding);
}

static bool is_global(const struct view *view, const struct token *name)
{
    return !is_one_of(token_sign(name - 1), "$%/") &&
           (graph_lookup(view->graph, (struct key){&godot_autoloads, .text = name->text}) ||
            graph_lookup(view->graph, (struct key){&godot_classes, .text = name->text}));
}

/* `$Sprite.play("jump")` is the engine's own method, unless an autoload or a class has it. */
static bool is_engine_call(const struct view *view, struct code code, const struct token *method)
{
    return token_follows_dot(code.tokens, method) &&
           engine_has_member(view->settings, method->text) && !is_global(view, method - 2);
}

/* is_engine_call looks back as far as the sign in `$Sprite.play(`, five tokens before the name. */
static void check_calls(void *context, const struct reread_script *script)
{
    const struct check *c = context;

    for (size_t i = 5; i < script->code.count; i++) {
        const struct token *name = &script->code.tokens[i];
        const struct lost_middle *lost = token_is(name - 1, "(") && call_literal(name - 1, 0)
                                             ? map_get(&c->by_middle, name->text)
                                             : NULL;

        if (!lost || is_engine_call(c->view, script->code, name - 2))
            continue;
        while (lost && !script_member_named(godot_facts_of(c->view, lost->builder)->script,
                                            name[-2].text, SCRIPT_METHOD))
            lost = lost->next;
        if (lost)
            report(c->view, script->file, name, lost);
    }
}

void godot_check_lost_path_middles(const struct view *view)
{
    struct check c = {view};

    if (!view->graph->base)
        return;
    find_lost_files(&c);
    for (size_t i = 0; c.lost.count && i < view->graph->files.count; i++)
        match_patterns(&c, view->graph->files.items[i]);
    reread_scripts_with(view, c.middles, check_calls, &c);
    arena_free(&c.arena);
}
