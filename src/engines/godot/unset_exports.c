/*
 * An exported object or node path that a scene leaves empty, although the script counts on it.
 *
 * Most empty ones are meant to be. So a full check reports one only if it is sure to fail, or if
 * the code uses it and no scene sets it. Under --since, less proof will do if the change clears it.
 */
#include "base/path.h"
#include "engines/godot/classes.h"
#include "engines/godot/exported_values.h"
#include "engines/godot/resolve.h"
#include "tree/content.h"

/* Nodes, variables and instances multiply. Past these limits we say nothing. */
enum {
    DEEPEST_INSTANCE = 32,
    MOST_STEPS = 2000000,
    MOST_TOKENS_GRADED = 50000000
};

struct check {
    struct scene_tree *tree;
    struct arena arena;
    struct index tokens;    /* struct code, by the script's file */
    struct index mentions;  /* struct graded, by the class and the variable */
    struct index set;       /* those that some scene sets */
    struct index in_unread; /* the files that a scene whose nodes are not known refers to */
    size_t steps, tokens_graded;
    bool has_surveyed;
};

struct graded {
    struct variable_mention mention;
    const struct file *file;
};

/* One variable of one node, followed out through the scenes that instance it. */
struct descent {
    const struct script_class *class;
    const struct typed_export *export;
    place_list bare, cleared;
    bool is_filled_somewhere;
};

static void survey(struct check *c)
{
    const struct view *view = c->tree->view;

    for (size_t i = 0; !c->has_surveyed && i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct godot_facts *facts = godot_facts_of(view, file);
        bool is_unread_scene = file->kind & KIND_SCENE && !facts->scene;

        for (const struct link *link = is_unread_scene ? file->links : NULL; link;
             link = next_link(link))
            index_add(&c->arena, &c->in_unread, hash_pointer(link->to));
        for (size_t k = 0; facts->scene && k < facts->scene->node_count; k++)
            for (const struct exported_value *v = facts->scene->nodes[k].values; v; v = v->next)
                if (!v->is_empty)
                    index_add(&c->arena, &c->set, godot_name_hash(v->name));
    }
    c->has_surveyed = true;
}

/* Few variables are empty, so only the scripts that have one are read again. */
static struct code tokens_of(struct check *c, const struct file *file, enum language language)
{
    void **place = index_place(&c->arena, &c->tokens, hash_pointer(file), NULL, NULL);

    if (!*place) {
        struct str text = content_text(&c->arena, c->tree->view->graph->tree, file->entry);
        struct code code = code_scan(&c->arena, text, language);

        *place = arena_copy(&c->arena, &code, 1, sizeof code);
    }
    return *(const struct code *)*place;
}

/* An heir may replace the method that the engine would call. */
static struct variable_mention grade_in(struct check *c, const struct descent *d,
                                        const struct script_class *class)
{
    bool is_csharp = class->script->is_csharp;

    if (class->file->kind != KIND_SCRIPT || c->tokens_graded >= MOST_TOKENS_GRADED)
        return (struct variable_mention){VARIABLE_OPTIONAL};
    struct code code = tokens_of(c, class->file, is_csharp ? LANGUAGE_CSHARP : LANGUAGE_GDSCRIPT);
    struct variable_mention mention = (is_csharp ? godot_grade_field : godot_grade_variable)(
        code, d->export->name, str_is(d->export->type, "NodePath"));

    c->tokens_graded += code.count;
    if (mention.use == VARIABLE_NEEDED_AT_START && mention.method.len &&
        class_declaring(d->class, mention.method, SCRIPT_METHOD) != class)
        mention.use = VARIABLE_DEREFERENCED;
    return mention;
}

static const struct graded *grade(struct check *c, const struct descent *d)
{
    void **place = index_place(&c->arena, &c->mentions,
                               str_hash(d->export->name, hash_pointer(d->class)), NULL, NULL);

    if (*place)
        return *place;
    struct graded *best = *place = ARENA_NEW(&c->arena, struct graded);
    for (const struct script_class *class = d->class; class; class = class->base)
        for (const struct script_class *part = class; part; part = part->part) {
            struct variable_mention mention = grade_in(c, d, part);

            if (mention.use > best->mention.use)
                *best = (struct graded){mention, part->file};
        }
    return best;
}

/* What the scene itself says of the node, whether it makes the node or changes it. */
static const struct scene_node *own_node(struct scene_tree *tree, struct node_place place)
{
    const struct indexed_scene *scene = scenes_index(tree, place.scene);
    const struct scene_node *node = scene ? map_get(&scene->changes, place.path) : NULL;

    return node || !scene ? node : map_get(&scene->nodes, place.path);
}

static bool was_set_in_base(const struct view *view, struct node_place place, struct str name)
{
    struct scene_tree *base = scenes_in_base(scenes_of(view), &place);
    const struct scene_node *node = base ? own_node(base, place) : NULL;
    const struct exported_value *value = node ? exported_value_named(node->values, name) : NULL;
    return value && !value->is_empty;
}

/* A scene often leaves a variable for its instances to fill in. */
static void descend(struct check *c, struct descent *d, struct node_place place, bool is_cleared,
                    unsigned depth)
{
    const place_list *instances = &c->tree->instances[place.scene->index];
    const struct scene_node *node = own_node(c->tree, place);
    const struct exported_value *value =
        node ? exported_value_named(node->values, d->export->name) : NULL;

    if ((value && !value->is_empty) ||
        index_has(&c->tree->heirs, heir_hash(place.scene, d->export->name)) ||
        (depth && node && node->script) || depth > DEEPEST_INSTANCE || c->steps++ > MOST_STEPS) {
        d->is_filled_somewhere = true;
        return;
    }
    is_cleared |= was_set_in_base(c->tree->view, place, d->export->name);
    bool is_outermost = place.scene->is_reached || (is_cleared && !instances->count);
    for (size_t i = 0; i < instances->count && is_outermost; i++)
        is_outermost = !instances->items[i].scene->is_reached;
    if (is_outermost)
        LIST_ADD(&c->arena, is_cleared ? &d->cleared : &d->bare, place);
    for (size_t i = 0; i < instances->count && c->steps <= MOST_STEPS; i++)
        descend(c, d, scenes_place_in_instance(&c->arena, instances->items[i], place.path),
                is_cleared, depth + 1);
}

/* The node that stands for the place in its scene: itself, or the instance that holds it. */
static struct span span_of_place(struct scene_tree *tree, struct node_place place)
{
    const struct scene_node *node;

    while (!(node = own_node(tree, place)) && place.path.len)
        place.path = path_folder(place.path);
    return node ? node->span : WHOLE_FILE;
}

static void report(struct check *c, const struct descent *d, struct node_place place,
                   bool is_cleared)
{
    const struct view *view = c->tree->view;
    const struct graded *graded = grade(c, d);
    struct str node = scene_node_label(godot_facts_of(view, place.scene)->scene, place.path);
    struct finding finding = {
        .rule = RULE_EMPTY_REFERENCE,
        .path = place.scene->entry->path,
        .span = span_of_place(c->tree, place),
        .target = d->export->name,
        .cause =
            str_format(view->arena, "%s\n%s", graded->file->entry->path.ptr, d->export->name.ptr),
        .label = str_copy(view->arena, node),
        .message =
            str_format(view->arena,
                       is_cleared ? "this change clears '%s', and '%s' never tests it for null"
                                  : "'%s' is not assigned, but '%s' uses it without a test "
                                    "for null",
                       d->export->name.ptr, graded->file->entry->name.ptr),
        .help = STR("assign it in the Inspector; if it may stay empty, test it in the script"),
    };

    finding_relate(
        view->arena, &finding,
        (struct related){graded->file->entry->path, graded->mention.span, STR("where it is used")});
    view_report(view, &finding);
}

/* A scene that was not read may fill the variable in, if it has this one as an instance. */
static void drop_those_in_unread(const struct check *c, place_list *places)
{
    size_t kept = 0;

    for (size_t i = 0; i < places->count; i++)
        if (!index_has(&c->in_unread, hash_pointer(places->items[i].scene)))
            places->items[kept++] = places->items[i];
    places->count = kept;
}

static void judge(struct check *c, struct descent *d, struct node_place origin)
{
    uint32_t name = godot_name_hash(d->export->name);

    descend(c, d, origin, false, 0);
    if ((!d->bare.count && !d->cleared.count) || c->steps > MOST_STEPS)
        return;
    survey(c);
    enum variable_use use =
        project_assigns(c->tree, name) ? VARIABLE_OPTIONAL : grade(c, d)->mention.use;
    if (use == VARIABLE_UNUSED || use == VARIABLE_OPTIONAL)
        return;
    /*
     * One script often serves nodes of several sorts, and each sort leaves other variables empty.
     */
    bool may_be_set = index_has(&c->set, name) || project_has_unread_scene(c->tree);
    if (use < (may_be_set ? VARIABLE_NEEDED_AT_START : VARIABLE_DEREFERENCED))
        d->bare.count = 0;
    drop_those_in_unread(c, &d->bare);
    if (!d->is_filled_somewhere && was_set_in_base(c->tree->view, origin, d->export->name)) {
        report(c, d, origin, true);
        return;
    }
    if (!d->is_filled_somewhere && d->bare.count && !d->cleared.count) {
        report(c, d, origin, false);
        return;
    }
    for (size_t i = 0; i < d->cleared.count && i < MOST_RELATED; i++)
        report(c, d, d->cleared.items[i], true);
    for (size_t i = 0; i < d->bare.count && i < MOST_RELATED; i++)
        report(c, d, d->bare.items[i], false);
}

static bool holds_object(const struct view *view, const struct typed_export *export)
{
    return !export->has_default && export->type.len &&
           (str_is(export->type, "NodePath") ||
            str_eq(engine_class_named(view->settings, export->type).name, export->type) ||
            graph_lookup(view->graph, (struct key){&godot_classes, .text = export->type}) ||
            project_has_csharp_class(scenes_of(view), export->type));
}

/* A script that replaces another on an instance takes over the values from the instanced scene. */
static bool may_inherit_value(struct check *c, struct node_place place, struct str name)
{
    for (unsigned depth = 0; depth < DEEPEST_INSTANCE && c->steps++ < MOST_STEPS; depth++) {
        const struct indexed_scene *scene = scenes_index(c->tree, place.scene);
        const struct scene_node *node = own_node(c->tree, place);
        const struct exported_value *value = node ? exported_value_named(node->values, name) : NULL;
        struct str above = place.path;

        if (!scene || (depth && value))
            return !scene || !value->is_empty;
        while (!(node = map_get(&scene->nodes, above)) && above.len)
            above = path_folder(above);
        if (!node || node->instance == NO_INSTANCE)
            return above.len != place.path.len;
        place =
            (struct node_place){scenes_instanced_by(scene, node), path_below(place.path, above)};
    }
    return true;
}

static void check_node(struct check *c, const struct file *scene, const struct scene_node *node)
{
    const struct script_class *class = scenes_attached_class(c->tree, scene, node->script);
    struct node_place place = {scene, node->path};

    if (!class || class->is_open)
        return;
    for (const struct script_class *part = class; part; part = part->base)
        for (size_t i = 0; i < part->script->typed_exports.count && c->steps++ < MOST_STEPS; i++) {
            const struct typed_export *export = &part->script->typed_exports.items[i];

            if (holds_object(c->tree->view, export) &&
                (node->type.len || !may_inherit_value(c, place, export->name)))
                judge(c, &(struct descent){class, export}, place);
        }
}

void godot_check_unset_exports(const struct view *view)
{
    struct check c = {scenes_of(view)};

    scenes_gather(c.tree);
    for (size_t i = 0; i < view->graph->files.count; i++) {
        const struct file *file = view->graph->files.items[i];
        const struct scene *scene =
            file->is_reached || view->graph->base ? godot_facts_of(view, file)->scene : NULL;

        for (size_t k = 0; scene && k < scene->node_count; k++)
            if (scene->nodes[k].script)
                check_node(&c, file, &scene->nodes[k]);
    }
    arena_free(&c.arena);
}
