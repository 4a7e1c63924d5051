/*
 * A change drops the last connection to a method whose name does not mark it as a handler.
 * handlers.c has the others, which it can tell by their names.
 */
#include "engines/godot/rereading.h"
#include "engines/godot/resolve.h"
#include "engines/godot/scene_tree.h"

struct dropped {
    const struct file *scene, *script;
    struct str signal;
    struct span declaration;
    bool is_used_in_code;
};

struct check {
    struct scene_tree *tree;
    struct arena arena;
    struct map named; /* the members that scenes still name, gathered on first need */
    str_list methods;
    struct map dropped; /* by those methods */
};

static const struct member_need *need_of(const struct link *link)
{
    return link->reference && link->reference->key.space == &godot_members ? link->reference->detail
                                                                           : NULL;
}

static bool is_named_by_scene(struct check *c, struct str method)
{
    const struct graph *graph = c->tree->view->graph;

    /* The empty key marks the map as filled. */
    if (map_add(&c->arena, &c->named, STR("")))
        for (size_t i = 0; i < graph->files.count; i++)
            for (const struct link *link = graph->files.items[i]->links; link;
                 link = next_link(link))
                if (need_of(link))
                    map_add(&c->arena, &c->named, link->reference->key.text);
    return map_get(&c->named, method);
}

/* A connection that went with one of its nodes was meant to go. */
static void consider(struct check *c, const struct file *scene, struct str method,
                     const struct member_need *need)
{
    if (need->use != MEMBER_AS_HANDLER || godot_is_handler_name(method) ||
        is_named_by_scene(c, method) || map_get(&c->dropped, method))
        return;
    scenes_begin(c->tree);
    struct found_node sender =
        scenes_find_node(c->tree, (struct node_place){scene, need->other_end});
    struct found_node receiver = scenes_find_node(c->tree, (struct node_place){scene, need->node});
    const struct script_class *class = class_declaring(receiver.script, method, SCRIPT_METHOD);
    if (!class || sender.presence != PRESENT)
        return;
    struct dropped dropped = {scene, class->file, need->user};
    *map_place(&c->arena, &c->dropped, method) = arena_copy(&c->arena, &dropped, 1, sizeof dropped);
    LIST_ADD(&c->arena, &c->methods, method);
}

static void find_mentions(void *context, const struct reread_script *script)
{
    const struct check *c = context;

    for (size_t i = 1; i < script->code.count; i++) {
        const struct token *token = &script->code.tokens[i];
        struct dropped *dropped = map_get(&c->dropped, token->text);

        if (dropped && !token_is(token - 1, "func"))
            dropped->is_used_in_code = true;
        else if (dropped && script->file == dropped->script)
            dropped->declaration = token->span;
    }
}

static void report(const struct view *view, struct str method, const struct dropped *dropped)
{
    struct finding finding = {
        .rule = RULE_UNCONNECTED_HANDLER,
        .path = dropped->script->entry->path,
        .span = dropped->declaration,
        .target = str_copy(view->arena, method),
        .message = str_format(
            view->arena,
            "'%.*s' was connected to the signal '%.*s', but nothing connects it or calls it now",
            STR_ARG(method), STR_ARG(dropped->signal)),
    };

    finding_relate(view->arena, &finding,
                   (struct related){dropped->scene->entry->path, WHOLE_FILE,
                                    STR("the scene that had the connection")});
    view_report(view, &finding);
}

void godot_check_dropped_connections(const struct view *view)
{
    const struct graph *graph = view->graph;
    struct check c = {scenes_of(view)};

    for (size_t i = 0; graph->base && i < graph->files.count; i++) {
        const struct file *file = graph->files.items[i];
        const struct file *former =
            godot_facts_of(view, file)->scene ? graph_former_file(graph, file) : NULL;

        for (const struct link *link = former ? former->links : NULL; link; link = next_link(link))
            if (need_of(link))
                consider(&c, file, link->reference->key.text, need_of(link));
    }
    reread_scripts_with(view, c.methods, find_mentions, &c);
    for (size_t i = 0; i < c.methods.count; i++) {
        const struct dropped *dropped = map_get(&c.dropped, c.methods.items[i]);

        if (span_is_set(dropped->declaration) && !dropped->is_used_in_code)
            report(view, c.methods.items[i], dropped);
    }
    arena_free(&c.arena);
}
